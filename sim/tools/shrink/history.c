#include "sim/tools/shrink/history.h"

#include <string.h>

#include "sim/core/adjustments.h"
#include "sim/parts/entities/doors.h"
#include "sim/tools/replay/replay.h"

static const float LOOK_BACK_S = 45.0f;
static const float AHEAD_U[NS_PLACES_AHEAD] = {150.0f, 500.0f};

NsVec3 ns_rounded(NsVec3 vector, float per_unit)
{
    return ns_vec(roundf(vector.x * per_unit) / per_unit, roundf(vector.y * per_unit) / per_unit,
                  roundf(vector.z * per_unit) / per_unit);
}

/* Its class and weapon are not kept by number, so they are found again from their figures. */
static void find_loadout(const NsPlay *play, const NsBot *bot, NsDrillBot *found)
{
    const NsGame *game = play->stage->game;
    const NsProfile *own = &bot->profile;
    found->class_index = NS_DRILL_JUGGERNAUT;
    for (int i = game->class_count - 1; i >= 0; i--) {
        const NsProfile *other = &game->classes[i];
        if (other->run_u_per_s == own->run_u_per_s && other->health == own->health &&
            other->mass_kg == own->mass_kg && other->jump_u_per_s == own->jump_u_per_s &&
            other->agent.height_u == own->agent.height_u &&
            other->agent.half_width_u == own->agent.half_width_u) {
            found->class_index = i;
        }
    }
    for (int i = game->weapon_count - 1; i >= 0; i--) {
        NsProfile armed = *own;
        armed.weapon = game->weapons[i];
        const NsWeapon other = ns_profile_adjusted(armed, play->settings).weapon;
        if (other.kind == own->weapon.kind && other.speed_factor == own->weapon.speed_factor &&
            other.exposure_cost == own->weapon.exposure_cost &&
            other.seclusion_cost == own->weapon.seclusion_cost) {
            found->weapon = i;
        }
    }
}

static void note_movers(NsMoment *moment, const NsPlay *play, NsArena *arena)
{
    NS_LIST(NsDrillMover) movers = {0};
    for (int i = 0; i < play->stage->map->movers.count; i++) {
        const NsMoverState *state = &ns_movers_of(play)[i];
        const NsMover *mover = state->mover;
        const double elapsed_s =
            mover->kind == NS_MOVER_BOBBING
                ? fmod(ns_seconds(play->profile, play->scene.tick), mover->travel_s)
                : state->elapsed_us / 1e6;
        const int wait_ticks = state->use_tick > 0 ? state->use_tick - play->scene.tick : 0;
        const NsDrillMover noted = {i, state->phase, (float)(round(elapsed_s * 1000) / 1000),
                                    state->corner, (float)ns_seconds(play->profile, wait_ticks)};
        if (mover->leader == i &&
            (noted.phase != (mover->starts_at_end ? NS_MOVER_AT_END : NS_MOVER_AT_REST) ||
             noted.elapsed_s != 0.0f || noted.corner != 0 || wait_ticks > 0)) {
            NS_PUSH(movers, noted);
        }
    }
    moment->movers = ns_arena_keep(arena, movers.items);
    moment->mover_count = movers.count;
}

static void note_scene(NsMoment *moment, const NsPlay *play, NsArena *arena)
{
    const NsScene *scene = &play->scene;
    const NsDoorState *states = ns_doors_of(play);
    NsVec3 *props = NS_ARENA_NEW(arena, NsVec3, scene->prop_count);
    float *doors = NS_ARENA_NEW(arena, float, play->stage->map->doors.count);
    for (int i = 0; i < scene->prop_count; i++) {
        props[i] = scene->prop_states[i].position;
    }
    for (int i = 0; i < play->stage->map->doors.count; i++) {
        doors[i] = (float)states[i].stage / (float)states[i].door->last_stage;
    }
    moment->props = props;
    moment->doors = doors;
    note_movers(moment, play, arena);
}

static void note_before_think(NsHistory *history, const NsPlay *play, const NsBot *bot)
{
    NsMoment moment = {.tick = play->scene.tick,
                       .bot = {.position = bot->body.position,
                               .velocity = bot->body.velocity,
                               .facing_degrees = roundf(ns_degrees_2d(bot->view.facing)),
                               .number = bot->number,
                               .carries_ghost = bot->body.carries_ghost},
                       .can_start = bot->body.on_ground || ns_body_swims(&bot->body),
                       .look_left_s = bot->view.life_s};
    find_loadout(play, bot, &moment.bot);
    if (bot->body.speed_factor != bot->profile.weapon.speed_factor) {
        moment.bot.speed_factor = bot->body.speed_factor;
    }
    moment.bot.health = bot->health < bot->profile.health ? ceilf(bot->health) : 0.0f;
    if (bot->index == history->bot) {
        note_scene(&moment, play, &history->arena);
    }
    NS_PUSH(history->moments[bot->index], moment);
}

static NsVec3 place_ahead(const NsPath *path, int goal, float distance_u)
{
    int index = goal;
    while (index + 1 < path->count &&
           (distance_u > 0.0f || path->points[index].kind != NS_POINT_ON_GROUND)) {
        distance_u -= ns_distance(path->points[index].position, path->points[index + 1].position);
        index++;
    }
    return path->points[index].position;
}

static const NsPlanning *note_planning(NsHistory *history, const NsMesh *mesh,
                                       const NsMoment *moment, const NsIntent *intent)
{
    NsPlanning *planning = NS_ARENA_NEW(&history->arena, NsPlanning, 1);
    *planning =
        (NsPlanning){moment->tick, moment->order, intent->path->points[0].position, NULL, 0};
    NS_LIST(NsDrillCost) costs = {0};
    for (int i = 0; i < mesh->areas.count && intent->added_cost != NULL; i++) {
        const NsDrillCost cost = {ns_rounded(ns_mesh_area(mesh, i)->centre, 10.0f),
                                  intent->added_cost(intent->planner, i)};
        if (cost.cost > 0.0f) {
            NS_PUSH(costs, cost);
        }
    }
    planning->costs = ns_arena_keep(&history->arena, costs.items);
    planning->cost_count = costs.count;
    return planning;
}

static void note_after_think(NsHistory *history, NsMoment *moment, NsMatch *match, const NsBot *bot)
{
    moment->order = *ns_match_order(match, bot);
    moment->keys = bot->mode_keys;
    moment->fighting = bot->fighting;
    moment->looks = bot->view.priority == NS_LOOK_ENEMY && bot->view.life_s > moment->look_left_s;
    moment->enemy = bot->view.target;
    const NsIntent intent = ns_match_intent(match, bot);
    if (bot->index != history->bot || intent.path == NULL || intent.path->count == 0) {
        return;
    }
    /* A path starts where the bot stood when it was made. */
    const NsPlanning *last = history->last_planning;
    if (last == NULL || last->order.order_id != moment->order.order_id ||
        !ns_within(last->from, intent.path->points[0].position, 0.0f)) {
        history->last_planning =
            note_planning(history, ns_match_play(match)->mesh, moment, &intent);
    }
    moment->planning = history->last_planning;
    for (int i = 0; i < NS_PLACES_AHEAD; i++) {
        moment->ahead[i] = place_ahead(intent.path, intent.goal_index, AHEAD_U[i]);
    }
}

static void note_events(NsHistory *history, const NsPlay *play)
{
    for (int i = 0; i < play->new_events.count; i++) {
        const NsEvent *event = &play->new_events.items[i];
        if (strcmp(event->kind, "shove") == 0) {
            NS_PUSH(history->shoves, *event);
        } else if (strcmp(event->kind, "respawn") == 0 && event->tick < history->event_tick) {
            history->moments[event->bot].count = 0;
        }
    }
}

static bool observe(void *context, NsMatch *match)
{
    NsHistory *history = context;
    const NsPlay *play = ns_match_play(match);
    const int next_tick = play->scene.tick;
    const int think_ticks = play->profile->think_ticks;
    history->clock_s = play->clock_s;
    if (next_tick < history->first_tick || next_tick > history->last_tick + 1) {
        return true;
    }
    note_events(history, play);
    for (int i = 0; i < play->bot_count; i++) {
        const NsBot *bot = &play->bots[i];
        NsMomentList *moments = &history->moments[i];
        if (moments->count > 0 && moments->items[moments->count - 1].tick == next_tick - 1) {
            note_after_think(history, &moments->items[moments->count - 1], match, bot);
        }
        if (bot->alive && i % think_ticks == next_tick % think_ticks &&
            next_tick <= history->last_tick) {
            note_before_think(history, play, bot);
        }
    }
    return true;
}

void ns_history_record(NsHistory *history, const NsMatchSpec *spec, int bot, int event_tick,
                       float until_s, NsOutcome *outcome)
{
    const NsProfile *profile = &spec->stage->profile;
    *history = (NsHistory){.spec = spec,
                           .bot = bot,
                           .event_tick = event_tick,
                           .first_tick = event_tick - ns_ticks(profile, LOOK_BACK_S),
                           .last_tick = event_tick + ns_ticks(profile, until_s)};
    history->moments =
        NS_ARENA_NEW(&history->arena, NsMomentList, spec->settings->values[NS_SET_BOTS]);
    ns_match_observe(spec, observe, history, outcome);
    /* A match may end between a moment and its think. */
    for (int i = 0; i < spec->settings->values[NS_SET_BOTS]; i++) {
        NsMomentList *moments = &history->moments[i];
        moments->count -=
            moments->count > 0 && moments->items[moments->count - 1].tick >= outcome->ticks;
    }
}

void ns_history_free(NsHistory *history)
{
    for (int i = 0; history->spec != NULL && i < history->spec->settings->values[NS_SET_BOTS];
         i++) {
        free(history->moments[i].items);
    }
    free(history->shoves.items);
    ns_arena_free(&history->arena);
    *history = (NsHistory){0};
}
