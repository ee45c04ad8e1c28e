/* Capture the ghost: one round, no respawning, won by capture or elimination.
 *
 * The carrier makes for its team's nearest capture zone, or follows a teammate while an enemy is
 * nearer that zone. One teammate escorts it and the others go ahead. A team with no zone scores
 * at the other's base. Bots keep to the objective while they fight, and even-numbered ones are
 * team 0. */
#include "sim/core/mode.h"
#include "sim/parts/modes/hunter.h"

extern const NsMode NS_MODE_CTG;

static const float FINAL_APPROACH_U = 100.0f;
static const float PICK_UP_U = 48.0f;
static const float HALT_U = 100.0f;
static const float ESCORT_U = 270.0f;
static const float CAUGHT_UP_U = 48.0f;
static const float OUT_OF_SIGHT_S = 3.0f;
static const float GLANCE_S = 0.5f; /* after seeing the carrier, until it looks again */
static const float BOOT_S = 3.3f;
static const float REPATH_MIN_S = 1.0f;
static const float REPATH_MAX_S = 2.0f;

enum { PICKUPS, CAPTURES, METRIC_COUNT };

static const NsMetric METRICS[METRIC_COUNT] = {
    [PICKUPS] = {"pickups", NS_NEUTRAL, "Times that the ghost was picked up"},
    [CAPTURES] = {"captures", NS_NEUTRAL, "Rounds won by capture"},
};

typedef enum Role { NO_ROLE, FETCH, GRAB, CARRY, CARRY_ALONE, SHADOW, ESCORT, SCOUT, CHASE } Role;

typedef struct Player {
    Role role;
    int subject; /* the bot, zone or ghost position that the role is about */
    int repath_tick, lost_sight_tick;

    NsRandom timing;
} Player;

typedef struct Ctg {
    NsPlay *play;
    double *metrics;
    Player *players;
    NsFighter *fighters;
    NsVec3 ghost; /* while it is loose */
    int drops;
    int carrier, booted_tick;
    int living[NS_TEAM_COUNT];
    bool captured;
} Ctg;

static void *create(NsPlay *play)
{
    Ctg *ctg = NS_ARENA_NEW(&play->arena, Ctg, 1);
    ctg->play = play;
    ctg->metrics = play->metrics + ns_first_metric_of(&NS_MODE_CTG.module);
    ctg->players = NS_ARENA_NEW(&play->arena, Player, play->bot_count);
    ctg->fighters = ns_combat_create(play);
    ctg->carrier = NS_NO_BOT;
    ns_stage_find_place(play->stage, play->stage->spawns.items[play->spawn], NULL, 0, &ctg->ghost);
    for (int i = 0; i < play->bot_count; i++) {
        ctg->players[i].timing = ns_random_stream(play->seed, "repath", i, 0);
        ctg->living[play->bots[i].team]++;
    }
    return ctg;
}

/* Keeps the order, and so the path, for as long as the role and its subject are the same. */
static void assign(const Ctg *ctg, NsBot *bot, NsOrder *order, Role role, int subject,
                   NsOrder wanted)
{
    Player *player = &ctg->players[bot->index];
    ns_mode_steer(bot, order, player->role != role || player->subject != subject, wanted);
    player->role = role;
    player->subject = subject;
}

/* The living bot of `team`, other than the carrier, that is nearest to `point`. */
static int nearest_of(const Ctg *ctg, int team, NsVec3 point, float within_u)
{
    int nearest = NS_NO_BOT;
    for (int i = team; i < ctg->play->bot_count; i += NS_TEAM_COUNT) {
        const NsBot *bot = &ctg->play->bots[i];
        if (bot->alive && i != ctg->carrier && ns_distance(bot->body.position, point) < within_u) {
            nearest = i;
            within_u = ns_distance(bot->body.position, point);
        }
    }
    return nearest;
}

static int nearest_zone(const Ctg *ctg)
{
    const NsBot *carrier = &ctg->play->bots[ctg->carrier];
    const NsMarkerList *zones = &ctg->play->stage->captures;
    int nearest = 0;
    float nearest_u = INFINITY;
    for (int i = 0; i < zones->count; i++) {
        const float distance_u = ns_distance(carrier->body.position, zones->items[i].position);
        if (zones->items[i].team != 1 - carrier->team && distance_u < nearest_u) {
            nearest = i;
            nearest_u = distance_u;
        }
    }
    return nearest;
}

static void fetch(Ctg *ctg, NsBot *bot, NsOrder *order)
{
    const bool final = ns_mode_is_beside(ctg->play, bot, ctg->ghost, FINAL_APPROACH_U);
    assign(ctg, bot, order, final ? GRAB : FETCH, ctg->drops,
           (NsOrder){.go = true,
                     .destination = ctg->ghost,
                     .route = final ? NS_ROUTE_FASTEST : NS_ROUTE_DEFAULT,
                     .skip_ahead = !final});
    if (ns_mode_is_beside(ctg->play, bot, ctg->ghost, PICK_UP_U)) {
        ctg->carrier = bot->index;
        bot->body.speed_factor = ctg->play->profile->ghost_speed_factor;
        bot->body.carries_ghost = true;
        ctg->booted_tick = ns_play_after(ctg->play, BOOT_S);
        order->go = false;
        ctg->metrics[PICKUPS]++;
        ns_play_note(ctg->play, ns_play_event(ctg->play, bot, "pickup"));
    }
}

static void carry(Ctg *ctg, NsBot *bot, NsOrder *order)
{
    const int index = nearest_zone(ctg);
    const NsMarker *zone = &ctg->play->stage->captures.items[index];
    const float range_u = ns_distance(bot->body.position, zone->position);
    if (range_u <= zone->radius_u) {
        ctg->captured = true;
        ctg->metrics[CAPTURES]++;
        ns_play_note(ctg->play, ns_play_event(ctg->play, bot, "capture"));
        order->go = false;
        return;
    }
    /* Until the ghost has booted, it does not show where the enemies are. */
    const bool is_clear = ns_play_due(ctg->play, ctg->booted_tick) &&
                          nearest_of(ctg, 1 - bot->team, zone->position, range_u) == NS_NO_BOT;
    const int leader = is_clear ? NS_NO_BOT : nearest_of(ctg, bot->team, zone->position, INFINITY);
    if (leader != NS_NO_BOT) {
        NsOrder behind = ns_mode_follow(ctg->play, bot, leader, HALT_U);
        behind.route = NS_ROUTE_SAFEST;
        assign(ctg, bot, order, SHADOW, leader, behind);
    } else {
        assign(ctg, bot, order, is_clear ? CARRY : CARRY_ALONE, index,
               (NsOrder){.go = true,
                         .destination = zone->position,
                         .route = is_clear ? NS_ROUTE_FASTEST : NS_ROUTE_SAFEST,
                         .skip_ahead = true});
    }
}

static void escort(const Ctg *ctg, NsBot *bot, NsOrder *order)
{
    const NsPlay *play = ctg->play;
    Player *player = &ctg->players[bot->index];
    const NsBot *carrier = &play->bots[ctg->carrier];
    if (ns_play_after(play, OUT_OF_SIGHT_S - GLANCE_S) >= player->lost_sight_tick &&
        ns_combat_sees(play, &ctg->fighters[bot->index].screen, bot, carrier)) {
        player->lost_sight_tick = ns_play_after(play, OUT_OF_SIGHT_S);
    }
    if (ns_play_due(play, player->lost_sight_tick) ||
        nearest_of(ctg, bot->team, carrier->body.position, INFINITY) == bot->index) {
        NsOrder beside = ns_mode_follow(ctg->play, bot, ctg->carrier, ESCORT_U);
        beside.route = NS_ROUTE_SAFEST;
        assign(ctg, bot, order, ESCORT, ctg->carrier, beside);
        return;
    }
    if (ns_play_due(play, player->repath_tick)) {
        player->repath_tick =
            ns_play_after(play, ns_random_between(&player->timing, REPATH_MIN_S, REPATH_MAX_S));
        player->role = NO_ROLE;
    }
    const int index = nearest_zone(ctg);
    const NsMarker *zone = &play->stage->captures.items[index];
    assign(ctg, bot, order, SCOUT, index,
           (NsOrder){.go = !ns_within(bot->body.position, zone->position, zone->radius_u),
                     .destination = zone->position,
                     .route = NS_ROUTE_FASTEST});
}

static void chase(const Ctg *ctg, NsBot *bot, NsOrder *order)
{
    NsOrder wanted = ns_mode_follow(ctg->play, bot, ctg->carrier, CAUGHT_UP_U);
    wanted.skip_ahead = wanted.keep_path_when_stuck = true;
    assign(ctg, bot, order, CHASE, ctg->carrier, wanted);
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Ctg *ctg = state;
    const bool carrying = ctg->carrier == bot->index;
    ns_combat_think(ctg->play, ctg->fighters, bot, !carrying);
    if (!carrying && ns_hunter_take_cover(ctg->play, &ctg->fighters[bot->index], bot, order)) {
        ctg->players[bot->index].role = NO_ROLE;
    } else if (ctg->carrier == NS_NO_BOT) {
        fetch(ctg, bot, order);
    } else if (carrying) {
        carry(ctg, bot, order);
    } else if (ctg->play->bots[ctg->carrier].team == bot->team) {
        escort(ctg, bot, order);
    } else {
        chase(ctg, bot, order);
    }
    ns_hunter_make_room(ctg->play, bot, order);
}

static void on_death(void *state, NsBot *bot)
{
    Ctg *ctg = state;
    ns_combat_forget(ctg->play, ctg->fighters, bot);
    ctg->living[bot->team]--;
    if (ctg->carrier == bot->index) {
        ctg->carrier = NS_NO_BOT;
        ctg->ghost = bot->last_ground;
        ctg->drops++;
    }
}

/* A lone bot has no enemy to eliminate, and plays on for the capture. */
static bool is_over(const void *state)
{
    const Ctg *ctg = state;
    return ctg->captured || ctg->living[0] == 0 ||
           (ctg->living[1] == 0 && ctg->play->bot_count > 1);
}

const NsMode NS_MODE_CTG = {
    .module = {"ctg", "Two teams fetch, carry, escort and chase a ghost, and fight", NULL, 0,
               METRICS, METRIC_COUNT},
    .has_teams = true,
    .has_combat = true,
    .check = ns_mode_check_bases,
    .create = create,
    .think = think,
    .on_death = on_death,
    .is_over = is_over};
