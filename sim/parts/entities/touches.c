/* What a Source map's doors, buttons and triggers do when a bot touches them. */
#include "sim/core/bot.h"
#include "sim/parts/entities/doors.h"
#include "sim/parts/entities/wiring.h"

enum Touch { OUTSIDE, INSIDE, HURT_BY_LAST_PULSE };

/* A body that has run into a solid is left about this near to it. */
static const float CONTACT_U = 0.25f;
static const float PULSE_S = 0.5f;

/* Mappers often sink a way out into the floor, and the game frees the player from that. */
static const float EXIT_LIFT_U = 4.0f;
enum { EXIT_TRIES = 9 };

static NsBox hull_of(const NsBot *bot)
{
    return ns_agent_hull(&bot->profile.agent, bot->body.crouched);
}

static void hurt(NsPlay *play, const NsIoState *state, NsBot *bot)
{
    ns_bot_hurt(play, bot, state->damage_per_s * PULSE_S, "hazard", state->entity->name);
}

static void teleport(NsPlay *play, const NsIoEntity *entity, NsBot *bot)
{
    NsBody *body = &bot->body;
    const NsVec3 exit =
        entity->has_landmark ? ns_add(body->position, entity->vector) : entity->vector;
    NsVec3 feet = exit;
    for (int i = 0; i < EXIT_TRIES; i++) {
        const NsVec3 raised = ns_raised(exit, EXIT_LIFT_U * (float)i);
        if (!ns_world_sweep(play->scene.world, hull_of(bot), raised, raised).starts_inside) {
            feet = raised;
            break;
        }
    }
    ns_bot_launch(play, bot, feet, body->velocity, 0.0f);
    if (!entity->has_landmark && ns_length(entity->facing) > 0.0f) {
        bot->view = ns_view_make(entity->facing);
    }
    body->trigger = entity->trigger;
    body->triggered_tick = play->scene.tick;
}

static void add_velocity(NsPlay *play, NsBot *bot, NsVec3 change)
{
    NsBody *body = &bot->body;
    body->velocity = ns_add(body->velocity, change);
    if (change.z > 0.0f) {
        const NsVec3 lifted = ns_raised(body->position, body->on_ground ? 1.0f : 0.0f);
        const NsHit hit = ns_scene_move(&play->scene, bot->index, &body->nearby, hull_of(bot),
                                        body->position, lifted);
        ns_bot_launch(play, bot, ns_hit_position(hit, body->position, lifted), body->velocity,
                      0.0f);
    }
}

/* It carries the body along in plan, and accelerates it up or down. */
static void push(NsPlay *play, const NsIoEntity *entity, NsBot *bot)
{
    NsBody *body = &bot->body;
    const float tick_s = play->profile->tick_s;
    const NsVec3 to = ns_along(body->position, ns_flattened(entity->vector), tick_s);
    body->position = ns_hit_position(
        ns_scene_move(&play->scene, bot->index, &body->nearby, hull_of(bot), body->position, to),
        body->position, to);
    ns_scene_set_body(&play->scene, bot->index, ns_body_box(body));
    add_velocity(play, bot, ns_vec(0.0f, 0.0f, entity->vector.z * tick_s));
}

static void leave(NsWiringState *wiring, NsPlay *play, NsIoState *state, NsBot *bot)
{
    const bool is_owed = state->is_enabled && bot->alive;
    if (is_owed && state->entity->kind == NS_IO_HURT && state->touches[bot->index] == INSIDE) {
        hurt(play, state, bot);
    } else if (is_owed && state->entity->kind == NS_IO_PUSH) {
        add_velocity(play, bot, ns_flattened(state->entity->vector));
    }
    ns_scene_note_influence(&play->scene, bot->index);
    state->touches[bot->index] = OUTSIDE;
    wiring->touch_counts[bot->index]--;
    state->touchers--;
    if (!state->is_killed) {
        ns_wiring_fire(wiring, play, state, NS_ON_END_TOUCH, bot->index);
    }
    if (!state->is_killed && state->touchers == 0) {
        ns_wiring_fire(wiring, play, state, NS_ON_END_TOUCH_ALL, bot->index);
    }
}

static void enter(NsWiringState *wiring, const NsPlay *play, NsIoState *state, int bot)
{
    state->touches[bot] = INSIDE;
    wiring->touch_counts[bot]++;
    ns_wiring_fire(wiring, play, state, NS_ON_START_TOUCH, bot);
    if (state->touchers++ == 0) {
        ns_wiring_fire(wiring, play, state, NS_ON_START_TOUCH_ALL, bot);
    }
    if (state->touchers == 1 && state->entity->kind == NS_IO_HURT &&
        ns_play_due(play, state->due_tick)) {
        state->damage_per_s = 0.0f;
    }
}

/* Where there are no teams, a trigger for one of them fires for anyone, but acts on no body. */
static bool is_in(const NsPlay *play, const NsIoState *state, const NsBot *bot)
{
    const NsIoEntity *entity = state->entity;
    const bool passes = play->has_teams
                            ? (entity->teams >> bot->team & 1u) != 0
                            : entity->teams == NS_BOTH_TEAMS || entity->kind == NS_IO_TRIGGER;
    return state->is_enabled && passes &&
           ns_world_volume_touches(play->scene.world, &entity->volume, hull_of(bot),
                                   bot->body.position);
}

static void touch_trigger(NsWiringState *wiring, NsPlay *play, NsIoState *state, NsBot *bot)
{
    const NsIoEntity *entity = state->entity;
    if (state->touches[bot->index] == OUTSIDE) {
        enter(wiring, play, state, bot->index);
    }
    if (entity->kind == NS_IO_TRIGGER) {
        ns_wiring_give(wiring, play, state, NS_INPUT_TRIGGER, bot->index);
    } else if (entity->kind == NS_IO_TELEPORT) {
        teleport(play, entity, bot);
    } else if (entity->kind == NS_IO_PUSH && entity->acts_once) {
        add_velocity(play, bot, entity->vector);
        ns_wiring_give(wiring, play, state, NS_INPUT_KILL, bot->index);
    } else if (entity->kind == NS_IO_PUSH) {
        push(play, entity, bot);
    }
}

static bool is_against(const NsPlay *play, const NsIoEntity *entity, const NsBot *bot)
{
    NsMovingSolid solid = {.volume = entity->volume};
    if (entity->mover != NS_NO_INDEX) {
        solid = play->scene.moving.items[ns_movers_of(play)[entity->mover].solid];
    } else if (entity->door != NS_NO_INDEX) {
        solid = play->scene.moving.items[ns_doors_of(play)[entity->door].solid];
    }
    return ns_world_volume_touches(play->scene.world, &solid.volume,
                                   ns_box_grown(hull_of(bot), CONTACT_U, CONTACT_U),
                                   ns_sub(bot->body.position, solid.offset));
}

NS_HOT void ns_wiring_touch(void *state, NsPlay *play, NsBot *bot)
{
    NsWiringState *wiring = state;
    for (int i = 0; wiring->touch_counts[bot->index] > 0 && i < wiring->watched.count; i++) {
        NsIoState *own = &wiring->states[wiring->watched.items[i]];
        if (own->touches[bot->index] != OUTSIDE && !is_in(play, own, bot)) {
            leave(wiring, play, own, bot);
        }
    }
    NsBoxSearch search = ns_box_search(wiring->reaches, ns_body_box(&bot->body));
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        NsIoState *own = &wiring->states[i];
        const NsIoEntity *entity = own->entity;
        ns_scene_note_influence(&play->scene, bot->index);
        if (ns_io_is_trigger(entity)) {
            if (is_in(play, own, bot)) {
                touch_trigger(wiring, play, own, bot);
            }
        } else if ((own->phase == NS_MOVER_AT_REST || entity->toggles) &&
                   is_against(play, entity, bot)) {
            ns_wiring_give(wiring, play, own,
                           entity->kind == NS_IO_DOOR ? NS_INPUT_TOGGLE : NS_INPUT_TRIGGER,
                           bot->index);
        }
    }
}

/* All who are in a hurt volume share its clock. */
void ns_wiring_tend_trigger(NsWiringState *wiring, NsPlay *play, NsIoState *state)
{
    const NsIoEntity *entity = state->entity;
    const bool pulses = entity->kind == NS_IO_HURT && ns_play_due(play, state->due_tick);
    if (pulses) {
        state->due_tick = ns_play_after(play, PULSE_S);
        state->damage_per_s = entity->doubles_up_to_per_s > 0.0f && state->damage_per_s > 0.0f
                                  ? ns_min(2 * state->damage_per_s, entity->doubles_up_to_per_s)
                                  : entity->damage_per_s;
    }
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        if (state->touches[i] != OUTSIDE && !bot->alive) {
            leave(wiring, play, state, bot);
        } else if (state->touches[i] != OUTSIDE && pulses) {
            state->touches[i] = HURT_BY_LAST_PULSE;
            hurt(play, state, bot);
        }
    }
}
