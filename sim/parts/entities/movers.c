/* When doors, lifts, buttons, bobbing platforms and trains move, and what sets them going. */
#include "sim/parts/entities/movers.h"

#include <limits.h>

#include "nav/base/trig.h"
#include "sim/core/bot.h"

extern const NsEntityKind NS_ENTITY_MOVER;

/* A body that has run into a solid is left about this near to it. */
static const float TOUCH_U = 0.25f;
static const float SHOT_RANGE_U = 8192.0f;
static const float DURATION_MAX_S = 2000.0f; /* so that its microseconds fit in an int */
/* A mover sets off this long after it is used. */
enum { START_DELAY_US = 50000 };

typedef struct Movers {
    NsMoverState *states;
    NsBoxSet reaches; /* by mover and then by switch: where a body may set it off */
    int *ready_ticks; /* by switch */
} Movers;

static int microseconds(float seconds)
{
    return (int)(ns_min(seconds, DURATION_MAX_S) * 1000) * 1000;
}

static int travel_us(const NsMover *mover)
{
    const int whole_us = microseconds(mover->travel_s);
    return whole_us > 0 ? whole_us : 1000;
}

static NsBox reach_of(const NsMover *mover)
{
    const NsBox track = ns_box_union(ns_box_moved(mover->bounds, mover->rest),
                                     ns_box_moved(mover->bounds, mover->end));
    return (mover->kind == NS_MOVER_LIFT && !mover->finishes_trips) ||
                   mover->kind == NS_MOVER_BUTTON
               ? ns_box_union(mover->trigger, track)
               : mover->trigger;
}

static NsVec3 swung(const NsMover *mover, double time_s)
{
    const double turns = time_s / mover->travel_s - mover->phase;
    return ns_along(mover->rest, mover->end, ns_direction(2 * M_PI * turns).y);
}

static void *create(NsPlay *play)
{
    const NsMap *map = play->stage->map;
    const int count = map->movers.count;
    if (count == 0) {
        return NULL;
    }
    const int first_solid = ns_scene_add_moving(&play->scene, &play->arena, count);
    Movers *movers = NS_ARENA_NEW(&play->arena, Movers, 1);
    *movers = (Movers){NS_ARENA_NEW(&play->arena, NsMoverState, count),
                       ns_box_set_make(&play->arena, count + map->switches.count),
                       NS_ARENA_NEW(&play->arena, int, map->switches.count)};
    for (int i = 0; i < count; i++) {
        const NsMover *mover = &map->movers.items[i];
        NsMoverState *state = &movers->states[i];
        *state =
            (NsMoverState){.mover = mover, .solid = first_solid + i, .next_in_team = NS_NO_MOVER};
        if (mover->leader != i) {
            state->next_in_team = movers->states[mover->leader].next_in_team;
            movers->states[mover->leader].next_in_team = i;
        }
        state->phase = mover->starts_at_end ? NS_MOVER_AT_END : NS_MOVER_AT_REST;
        ns_mover_put(&play->scene, state,
                     mover->kind == NS_MOVER_BOBBING ? swung(mover, 0)
                     : mover->starts_at_end          ? mover->end
                                                     : mover->rest);
        ns_box_set_put(movers->reaches, i, mover->is_wired ? ns_box_empty() : reach_of(mover));
    }
    for (int i = 0; i < map->switches.count; i++) {
        ns_box_set_put(movers->reaches, count + i, map->switches.items[i].volume.bounds);
    }
    return movers;
}

NsMoverState *ns_movers_of(const NsPlay *play)
{
    const Movers *movers = ns_entities_of(play, &NS_ENTITY_MOVER);
    return movers != NULL ? movers->states : NULL;
}

static NsMoverState *leader_of(const Movers *movers, int mover)
{
    return &movers->states[movers->states[mover].mover->leader];
}

static void enter(NsMoverState *state, NsMoverPhase phase, int elapsed_us)
{
    state->phase = phase;
    state->elapsed_us = elapsed_us;
}

/* One that is under way turns back, and one that waits begins its wait again. */
static void use(NsMoverState *state, const NsPlay *play)
{
    const int left_us = travel_us(state->mover) - (state->elapsed_us > 0 ? state->elapsed_us : 0);
    if (state->mover->kind == NS_MOVER_BOBBING || state->mover->kind == NS_MOVER_TRAIN) {
        return;
    }
    switch (state->phase) {
    case NS_MOVER_AT_REST:
        enter(state, NS_MOVER_GOING, -START_DELAY_US - play->profile->tick_us);
        break;
    case NS_MOVER_AT_END:
        state->elapsed_us = 0;
        break;
    default:
        enter(state, state->phase == NS_MOVER_GOING ? NS_MOVER_RETURNING : NS_MOVER_GOING, left_us);
    }
}

void ns_mover_send(NsMoverState *state, const NsPlay *play, bool to_end)
{
    if (state->mover->kind == NS_MOVER_TRAIN) {
        state->phase = to_end ? NS_MOVER_GOING : NS_MOVER_RETURNING;
    } else if (state->phase == (to_end ? NS_MOVER_AT_REST : NS_MOVER_AT_END)) {
        enter(state, to_end ? NS_MOVER_GOING : NS_MOVER_RETURNING, 0);
    } else if (state->phase == (to_end ? NS_MOVER_RETURNING : NS_MOVER_GOING)) {
        use(state, play);
    }
}

static void fire(const Movers *movers, const NsPlay *play, NsTargets targets)
{
    for (int i = 0; i < targets.count; i++) {
        NsMoverState *target = &movers->states[targets.items[i].mover];
        if (target->mover->finishes_trips &&
            (target->phase != NS_MOVER_AT_REST || target->use_tick > 0)) {
            continue;
        }
        if (targets.items[i].delay_s > 0.0f) {
            target->use_tick = ns_play_after(play, targets.items[i].delay_s);
        } else {
            use(target, play);
        }
    }
}

static bool touches(const NsPlay *play, const NsMoverState *state, const NsBody *body)
{
    const NsBox hull = ns_agent_hull(&body->profile->agent, body->crouched);
    return state->mover->volume.solid_count > 0 &&
           ns_world_volume_touches(play->scene.world, &state->mover->volume,
                                   ns_box_grown(hull, TOUCH_U, TOUCH_U),
                                   ns_sub(body->position, state->offset));
}

static void touch_mover(const Movers *movers, const NsPlay *play, int index, const NsBody *body)
{
    const NsMover *mover = movers->states[index].mover;
    NsMoverState *leader = leader_of(movers, index);
    const bool in_trigger = ns_box_overlaps(mover->trigger, ns_body_box(body));
    const bool is_used =
        mover->kind == NS_MOVER_DOOR     ? in_trigger && leader->phase != NS_MOVER_GOING
        : mover->kind == NS_MOVER_BUTTON ? leader->phase == NS_MOVER_AT_REST && !mover->is_shot &&
                                               touches(play, &movers->states[index], body)
        : leader->phase == NS_MOVER_AT_END ? touches(play, &movers->states[index], body)
                                           : in_trigger && leader->phase == NS_MOVER_AT_REST;
    if (is_used) {
        use(leader, play);
    }
}

static void touch_switch(const Movers *movers, const NsPlay *play, int index, const NsBody *body)
{
    const NsSwitch *touched = &play->stage->map->switches.items[index];
    if (ns_play_due(play, movers->ready_ticks[index]) &&
        ns_world_volume_touches(play->scene.world, &touched->volume,
                                ns_agent_hull(&body->profile->agent, body->crouched),
                                body->position)) {
        movers->ready_ticks[index] =
            isfinite(touched->wait_s) ? ns_play_after(play, touched->wait_s) + 1 : INT_MAX;
        fire(movers, play, touched->targets);
    }
}

static void take_shot(const Movers *movers, const NsPlay *play, const NsBot *bot)
{
    const NsVec3 eye = ns_body_eye(&bot->body);
    const NsHit hit = ns_scene_probe(&play->scene, ns_hull(0.0f, 0.0f, 0.0f), eye,
                                     ns_along(eye, bot->input.shot, SHOT_RANGE_U));
    const int struck = ns_mover_of_solid(play->stage->map, hit.solid);
    if (struck != NS_NO_MOVER && movers->states[struck].mover->is_shot &&
        leader_of(movers, struck)->phase == NS_MOVER_AT_REST) {
        use(leader_of(movers, struck), play);
    }
}

NS_HOT static void touch(void *state, NsPlay *play, NsBot *bot)
{
    const Movers *movers = state;
    const int count = play->stage->map->movers.count;
    NsBoxSearch search = ns_box_search(movers->reaches, ns_body_box(&bot->body));
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        ns_scene_note_influence(&play->scene, bot->index);
        if (i < count) {
            touch_mover(movers, play, i, &bot->body);
        } else {
            touch_switch(movers, play, i - count, &bot->body);
        }
    }
    if (ns_dot(bot->input.shot, bot->input.shot) > 0.0f) {
        ns_scene_note_influence(&play->scene, bot->index);
        take_shot(movers, play, bot);
    }
}

static void crush(NsPlay *play, int bot, const NsMover *mover, float damage)
{
    ns_bot_hurt_otherwise(play, ns_play_bot(play, bot), damage, "crushed", mover->name);
}

/* Nothing holds it up. */
static void bob(NsPlay *play, NsMoverState *state)
{
    const NsVec3 offset = swung(state->mover, ns_seconds(play->profile, play->scene.tick + 1) +
                                                  state->elapsed_us / 1e6);
    for (int bot; (bot = ns_mover_push(play, state, offset)) != NS_NO_BOT;) {
        crush(play, bot, state->mover, INFINITY);
    }
}

/* It waits for whoever is in its way. */
static void run_train(NsPlay *play, NsMoverState *state)
{
    const NsTrainCorner *from = &state->mover->corners[state->corner];
    if (from->next < 0) {
        return;
    }
    const NsVec3 to = state->mover->corners[from->next].offset;
    const int moved_us = state->elapsed_us + play->profile->tick_us - microseconds(from->wait_s);
    const int leg_us = microseconds(ns_distance(from->offset, to) / from->onward_u_per_s);
    const bool arrives = moved_us >= leg_us;
    if (moved_us <= 0 ||
        ns_mover_push(play, state,
                      arrives ? to : ns_lerp(from->offset, to, (float)moved_us / (float)leg_us)) ==
            NS_NO_BOT) {
        state->corner = arrives ? from->next : state->corner;
        state->elapsed_us = arrives ? 0 : state->elapsed_us + play->profile->tick_us;
    }
}

static NsVec3 offset_at(const NsMover *mover, NsMoverPhase phase, float share)
{
    return phase == NS_MOVER_GOING
               ? share < 1.0f ? ns_lerp(mover->rest, mover->end, share) : mover->end
           : share < 1.0f ? ns_lerp(mover->end, mover->rest, share)
                          : mover->rest;
}

static NsVec3 offset_on_track(const NsMoverState *state)
{
    const NsTrainCorner *from = &state->mover->corners[state->corner];
    const NsVec3 to = from->next >= 0 ? state->mover->corners[from->next].offset : from->offset;
    const float moved_u =
        ns_max((float)state->elapsed_us / 1e6f - from->wait_s, 0.0f) * from->onward_u_per_s;
    const float leg_u = ns_distance(from->offset, to);
    return moved_u < leg_u ? ns_lerp(from->offset, to, moved_u / leg_u) : to;
}

/* A wired train goes either way until it is stopped, or its track ends. */
static void drive_train(NsPlay *play, NsMoverState *state)
{
    NsMoverState back = *state;
    back.elapsed_us -= play->profile->tick_us;
    if (back.elapsed_us < 0 && back.corner > 0) {
        const NsTrainCorner *from = &state->mover->corners[--back.corner];
        back.elapsed_us =
            microseconds(ns_distance(from->offset, from[1].offset) / from->onward_u_per_s);
    }
    if (state->phase == NS_MOVER_GOING && state->mover->corners[state->corner].next >= 0) {
        run_train(play, state);
    } else if (state->phase != NS_MOVER_RETURNING || back.elapsed_us < 0) {
        state->phase = NS_MOVER_AT_REST;
    } else if (ns_mover_push(play, state, offset_on_track(&back)) == NS_NO_BOT) {
        state->corner = back.corner;
        state->elapsed_us = back.elapsed_us;
    }
}

void ns_movers_place_team(NsPlay *play, const NsMoverState *leader)
{
    NsMoverState *states = ns_movers_of(play);
    const float share = ns_max((float)leader->elapsed_us / (float)travel_us(leader->mover), 0.0f);
    for (int i = leader->mover->leader; i != NS_NO_MOVER; i = states[i].next_in_team) {
        const NsMover *mover = states[i].mover;
        if (mover->kind == NS_MOVER_BOBBING) {
            states[i].elapsed_us = leader->elapsed_us;
        }
        ns_mover_put(&play->scene, &states[i],
                     mover->kind == NS_MOVER_BOBBING     ? swung(mover, leader->elapsed_us / 1e6)
                     : mover->kind == NS_MOVER_TRAIN     ? offset_on_track(&states[i])
                     : leader->phase == NS_MOVER_AT_REST ? mover->rest
                     : leader->phase == NS_MOVER_AT_END  ? mover->end
                                                         : offset_at(mover, leader->phase, share));
    }
}

static void arrive(const Movers *movers, const NsPlay *play, int leader)
{
    const bool at_end = movers->states[leader].phase == NS_MOVER_GOING;
    enter(&movers->states[leader], at_end ? NS_MOVER_AT_END : NS_MOVER_AT_REST, 0);
    for (int i = leader; i != NS_NO_MOVER && at_end; i = movers->states[i].next_in_team) {
        fire(movers, play, movers->states[i].mover->targets);
    }
}

static void travel(const Movers *movers, NsPlay *play, int leader)
{
    NsMoverState *team = &movers->states[leader];
    const int elapsed_us = team->elapsed_us + play->profile->tick_us;
    const float share = (float)elapsed_us / (float)travel_us(team->mover);
    for (int i = leader; i != NS_NO_MOVER && share > 0.0f; i = movers->states[i].next_in_team) {
        const NsMover *mover = movers->states[i].mover;
        const int bot =
            ns_mover_push(play, &movers->states[i], offset_at(mover, team->phase, share));
        if (bot != NS_NO_BOT) {
            crush(play, bot, mover, mover->damage);
            if (!mover->crushes) {
                use(team, play);
            }
            return;
        }
    }
    team->elapsed_us = elapsed_us;
    if (share >= 1.0f) {
        arrive(movers, play, leader);
    }
}

static void step(void *state, NsPlay *play)
{
    const Movers *movers = state;
    for (int i = 0; i < play->stage->map->movers.count; i++) {
        NsMoverState *own = &movers->states[i];
        if (own->use_tick > 0 && ns_play_due(play, own->use_tick)) {
            own->use_tick = 0;
            use(own, play);
        }
        if (own->mover->kind == NS_MOVER_BOBBING) {
            bob(play, own);
        } else if (own->mover->kind == NS_MOVER_TRAIN) {
            (own->mover->is_wired ? drive_train : run_train)(play, own);
        } else if (own->phase == NS_MOVER_AT_END) {
            own->elapsed_us +=
                isfinite(own->mover->wait_s) && !own->mover->is_wired ? play->profile->tick_us : 0;
            if (!own->mover->is_wired && own->elapsed_us >= microseconds(own->mover->wait_s)) {
                enter(own, NS_MOVER_RETURNING, 0);
            }
        } else if (own->phase != NS_MOVER_AT_REST) {
            travel(movers, play, i);
        }
    }
}

const NsEntityKind NS_ENTITY_MOVER = {
    .module = {.name = "movers",
               .help = "Sliding doors, lifts, buttons, bobbing platforms and trains"},
    .create = create,
    .touch = touch,
    .step = step};
