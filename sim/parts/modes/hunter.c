#include "sim/parts/modes/hunter.h"

#include "sim/core/mode.h"

static const float THREAT_U = 1000.0f;
static const float ROAM_MIN_U = 128.0f;
static const float CROWDED_U = 32.0f;

/* Ours: the game's figures for these were not at hand. */
static const float HEARING_U = 1500.0f;
static const float ENGAGE_U = 400.0f;
static const float COVER_GIVE_UP_S = 10.0f;
static const float COVER_REST_S = 5.0f;
static const float ARRIVED_U = 40.0f;

enum { COVER_AREAS_MAX = 48, COVER_LOOKS_MAX = 12, ROAM_TRIES = 10 };

static bool has_reached(const NsBot *bot, NsVec3 place)
{
    return ns_within(bot->body.position, place, ARRIVED_U);
}

static bool is_listed(const int *areas, int count, int area)
{
    for (int i = 0; i < count; i++) {
        if (areas[i] == area) {
            return true;
        }
    }
    return false;
}

/* Outward over level links, for the first area whose centre the enemy cannot see. */
static bool find_cover(const NsPlay *play, const NsBot *bot, const NsBot *enemy, NsVec3 *cover)
{
    const NsVec3 threat = ns_body_eye(&enemy->body);
    int areas[COVER_AREAS_MAX] = {bot->area};
    int looks = 0;
    for (int head = 0, count = bot->area != NS_NO_AREA; head < count && looks < COVER_LOOKS_MAX;
         head++) {
        const NsArea *area = ns_mesh_area(play->mesh, areas[head]);
        if (head % (COVER_AREAS_MAX / COVER_LOOKS_MAX) == 1 &&
            ns_within(area->centre, bot->body.position,
                      (float)play->settings->values[NS_SET_COVER_RANGE])) {
            looks++;
            if (!ns_world_sees(play->scene.world, threat,
                               ns_raised(area->centre, bot->profile.eye_u)) &&
                ns_stage_stand(play->stage, area->centre, true, cover)) {
                return true;
            }
        }
        for (int i = 0; i < area->link_count && count < COVER_AREAS_MAX; i++) {
            const NsLink *link = ns_mesh_link(play->mesh, areas[head], i);
            if (fabsf(link->rise_u) <= bot->profile.agent.step_u &&
                play->reach[link->to] == NS_REACH_INSIDE && !is_listed(areas, count, link->to)) {
                areas[count++] = link->to;
            }
        }
    }
    return false;
}

static void wait_in_cover(const NsPlay *play, NsFighter *fighter, NsOrder *order)
{
    order->go = false;
    fighter->task_tick = ns_play_after(
        play,
        ns_random_between(&fighter->choice, (float)play->settings->values[NS_SET_COVER_WAIT_MIN],
                          (float)play->settings->values[NS_SET_COVER_WAIT_MAX]));
}

bool ns_hunter_take_cover(NsPlay *play, NsFighter *fighter, NsBot *bot, NsOrder *order)
{
    if (fighter->task == NS_TASK_COVER) {
        if (order->go && has_reached(bot, order->destination)) {
            wait_in_cover(play, fighter, order);
        }
        if (!ns_play_due(play, fighter->task_tick)) {
            return true;
        }
        fighter->task = NS_TASK_NONE;
        fighter->cover_tick = ns_play_after(play, COVER_REST_S);
    }
    const bool threatened =
        !ns_play_due(play, fighter->fired_on_tick) || !ns_play_due(play, fighter->reload_tick);
    if (!threatened || fighter->enemy == NS_NO_BOT || !ns_play_due(play, fighter->cover_tick) ||
        !ns_within(bot->body.position, play->bots[fighter->enemy].body.position, THREAT_U)) {
        return false;
    }
    fighter->cover_tick = ns_play_after(play, COVER_REST_S);
    NsVec3 cover;
    if (!find_cover(play, bot, &play->bots[fighter->enemy], &cover)) {
        return false;
    }
    fighter->task = NS_TASK_COVER;
    fighter->task_tick = ns_play_after(play, COVER_GIVE_UP_S);
    ns_mode_send(
        bot, order,
        (NsOrder){.go = true, .destination = cover, .route = NS_ROUTE_RETREAT, .skip_ahead = true});
    if (has_reached(bot, cover)) {
        wait_in_cover(play, fighter, order);
    }
    ns_play_note(play, ns_play_event_toward(play, bot, "cover", cover));
    return true;
}

void ns_hunter_attack(const NsPlay *play, NsFighter *fighter, NsBot *bot, NsOrder *order, int enemy)
{
    if (fighter->task != NS_TASK_ATTACK || fighter->quarry != enemy) {
        fighter->task = NS_TASK_ATTACK;
        fighter->quarry = enemy;
        const bool has_shotgun = bot->profile.weapon.pellets > 1;
        ns_mode_send(bot, order,
                     (NsOrder){.route = has_shotgun ? NS_ROUTE_FASTEST : NS_ROUTE_DEFAULT,
                               .chase = true,
                               .keep_path_when_stuck = true});
    }
    order->destination = play->bots[enemy].last_ground;
    order->go = !ns_within(bot->body.position, order->destination,
                           fighter->enemy != NS_NO_BOT ? ENGAGE_U : ARRIVED_U);
}

static bool hear_gunfire(const NsPlay *play, const NsFighter *fighters, const NsBot *bot,
                         float range_u, NsVec3 *place)
{
    bool heard = false;
    for (const NsBot *other = play->bots; other < play->bots + play->bot_count; other++) {
        if (!ns_play_due(play, fighters[other->index].loud_tick) &&
            ns_combat_is_enemy(play, bot, other) &&
            ns_within(bot->body.position, other->last_ground, range_u) &&
            !has_reached(bot, other->last_ground)) {
            range_u = ns_distance(bot->body.position, other->last_ground);
            *place = other->last_ground;
            heard = true;
        }
    }
    return heard;
}

static NsVec3 choose_roam(const NsPlay *play, NsFighter *fighter, const NsBot *bot)
{
    NsVec3 place = bot->body.position;
    for (int i = 0; i < 2 * ROAM_TRIES && ns_within(place, bot->body.position, ROAM_MIN_U); i++) {
        const NsPointList *places =
            i < ROAM_TRIES ? &play->stage->player_spawns : &play->stage->goals;
        place = places->items[ns_random_below(&fighter->choice, places->count)];
    }
    return place;
}

/* It chooses again on arrival, on getting stuck, and for gunfire that is well nearer than its goal.
 */
static void seek(const NsPlay *play, NsFighter *fighters, NsBot *bot, NsOrder *order)
{
    NsFighter *fighter = &fighters[bot->index];
    order->arrived = fighter->task == NS_TASK_SEEK && has_reached(bot, order->destination);
    const bool chooses = fighter->task != NS_TASK_SEEK || order->arrived || !order->go ||
                         bot->last_stuck_tick >= fighter->task_tick;
    const float range_u = chooses || !fighter->after_gunfire
                              ? HEARING_U
                              : ns_distance(bot->body.position, order->destination) / 2;
    NsVec3 place;
    const bool heard = hear_gunfire(play, fighters, bot, range_u, &place);
    if (!heard && !chooses) {
        return;
    }
    place = heard ? place : choose_roam(play, fighter, bot);
    fighter->task = NS_TASK_SEEK;
    fighter->task_tick = play->scene.tick;
    fighter->after_gunfire = heard;
    ns_mode_send(
        bot, order,
        (NsOrder){.go = !has_reached(bot, place), .destination = place, .skip_ahead = true});
}

void ns_hunter_think(NsPlay *play, NsFighter *fighters, NsBot *bot, NsOrder *order)
{
    NsFighter *fighter = &fighters[bot->index];
    if (fighter->known != NS_NO_BOT) {
        ns_hunter_attack(play, fighter, bot, order, fighter->known);
    } else {
        seek(play, fighters, bot, order);
    }
}

void ns_hunter_make_room(const NsPlay *play, NsBot *bot, const NsOrder *order)
{
    if (!play->has_teams || order->go || (bot->input.keys & NS_MOVE_KEYS)) {
        return;
    }
    const NsVec3 feet = bot->body.position;
    float range_u = CROWDED_U;
    NsVec3 away = {0};
    for (const NsBot *other = play->bots; other < play->bots + play->bot_count; other++) {
        if (other != bot && other->alive && other->team == bot->team &&
            ns_within(feet, other->body.position, range_u)) {
            range_u = ns_distance(feet, other->body.position);
            away = ns_heading(other->body.position, feet);
        }
    }
    bot->input.keys |= ns_keys_toward(bot->view.facing, away);
}
