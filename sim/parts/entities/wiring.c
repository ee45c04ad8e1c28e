#include "sim/parts/entities/wiring.h"

#include <limits.h>
#include <string.h>

#include "sim/parts/entities/doors.h"

/* Outputs may go round in a circle, or multiply. So only this many wait at once, beyond one for
 * each that the map has, and only this many are delivered in a tick. */
enum { QUEUE_SPARE = 256, DELIVERIES_MAX = 256 };

static const float TOUCH_U = 1.0f;

static const NsWiring *wiring_of(const NsPlay *play)
{
    return &play->stage->map->wiring;
}

static int tick_after(const NsPlay *play, float seconds)
{
    return isfinite(seconds) ? ns_play_after(play, seconds) : INT_MAX;
}

void ns_wiring_fire(NsWiringState *wiring, const NsPlay *play, const NsIoState *state,
                    NsIoEvent event, int activator)
{
    const int end = state->entity->first_output + state->entity->output_count;
    const int room = wiring_of(play)->outputs.count + QUEUE_SPARE;
    for (int i = state->entity->first_output; i < end && wiring->queued < room; i++) {
        const NsOutput *output = &wiring_of(play)->outputs.items[i];
        if (output->event != event ||
            (output->times > 0 && wiring->times_fired[i] >= output->times)) {
            continue;
        }
        wiring->times_fired[i] += output->times > 0;
        /* The map has been running through any freeze. */
        const float past_s = event == NS_ON_SPAWN ? play->clock_s : 0.0f;
        const NsPendingInput pending = {ns_play_after(play, output->delay_s - past_s), i,
                                        activator};
        int place = wiring->queued++;
        for (; place > 0 && wiring->queue[place - 1].due_tick > pending.due_tick; place--) {
            wiring->queue[place] = wiring->queue[place - 1];
        }
        wiring->queue[place] = pending;
    }
}

static bool can_block_areas(const NsPlay *play, const NsIoEntity *entity)
{
    return entity->kind == NS_IO_NAV_BLOCKER ||
           (entity->kind == NS_IO_BRUSH && entity->door != NS_NO_INDEX &&
            play->mesh->is_source_nav);
}

/* Where there are no teams, a blocker for one of them blocks nobody. */
static void block_areas(const NsWiringState *wiring, const NsPlay *play)
{
    const NsMap *map = play->stage->map;
    memset(wiring->blocked_teams, 0, (size_t)play->mesh->areas.count);
    for (int i = 0; i < wiring->count; i++) {
        const NsIoEntity *entity = wiring->states[i].entity;
        const bool is_brush = entity->kind == NS_IO_BRUSH;
        if (!wiring->states[i].blocks_areas ||
            (!play->has_teams && entity->teams != NS_BOTH_TEAMS)) {
            continue;
        }
        const NsVolume *volume = is_brush ? map->doors.items[entity->door].leaves : &entity->volume;
        NsAreaQuery query = ns_area_query(&play->mesh->index, volume->bounds);
        for (int k; volume->solid_count > 0 && (k = ns_area_query_next(&query)) != NS_NO_AREA;) {
            const NsArea *area = ns_mesh_area(play->mesh, k);
            if (is_brush ? ns_world_volume_touches(&map->world, volume, ns_area_block_box(area),
                                                   ns_vec(0, 0, 0))
                         : ns_box_overlaps(volume->bounds, area->bounds)) {
                wiring->blocked_teams[k] |= (uint8_t)entity->teams;
            }
        }
    }
}

static NsMoverPhase phase_of(const NsPlay *play, const NsIoEntity *entity)
{
    NsMoverPhase phase = NS_MOVER_AT_REST;
    if (entity->mover != NS_NO_INDEX) {
        phase = ns_movers_of(play)[entity->mover].phase;
    } else if (entity->door != NS_NO_INDEX) {
        const NsDoorState *door = &ns_doors_of(play)[entity->door];
        const bool is_there = door->stage == door->wanted_stage;
        phase = door->wanted_stage != 0 ? is_there ? NS_MOVER_AT_END : NS_MOVER_GOING
                : is_there              ? NS_MOVER_AT_REST
                                        : NS_MOVER_RETURNING;
    }
    /* Opposite phases are two apart. */
    return entity->is_reversed ? (NsMoverPhase)((phase + 2) % 4) : phase;
}

static void send(const NsPlay *play, const NsIoEntity *entity, bool open, int activator)
{
    if (activator != NS_NO_BOT) {
        ns_scene_note_influence(&play->scene, activator); /* A door opens away from it. */
    }
    if (entity->mover != NS_NO_INDEX) {
        ns_mover_send(&ns_movers_of(play)[entity->mover], play, open != entity->is_reversed);
    } else if (entity->door != NS_NO_INDEX) {
        ns_door_send(&ns_doors_of(play)[entity->door], open != entity->is_reversed,
                     activator != NS_NO_BOT ? &play->bots[activator].body : NULL);
    }
}

static void set_enabled(const NsWiringState *wiring, const NsPlay *play, NsIoState *state, bool on)
{
    const NsIoEntity *entity = state->entity;
    if (state->is_enabled == on) {
        return;
    }
    state->is_enabled = on;
    if (entity->kind == NS_IO_BRUSH) {
        send(play, entity, !on, NS_NO_BOT);
    } else if (entity->kind == NS_IO_TIMER) {
        state->due_tick = tick_after(play, entity->wait_s);
    }
    /* The game never looks again at an area that it found clear of brushes. */
    const bool blocks = on && entity->kind == NS_IO_NAV_BLOCKER;
    if (blocks != state->blocks_areas) {
        state->blocks_areas = blocks;
        block_areas(wiring, play);
    }
}

static void kill_entity(const NsWiringState *wiring, NsPlay *play, NsIoState *state)
{
    const NsIoEntity *entity = state->entity;
    const NsMovingSolid nothing = {.volume = {.bounds = ns_box_empty()}};
    set_enabled(wiring, play, state, false);
    state->is_killed = true;
    if (entity->mover != NS_NO_INDEX) {
        NsMoverState *mover = &ns_movers_of(play)[entity->mover];
        mover->phase = NS_MOVER_AT_REST;
        ns_scene_set_moving(&play->scene, mover->solid, nothing);
    } else if (entity->door != NS_NO_INDEX) {
        NsDoorState *door = &ns_doors_of(play)[entity->door];
        ns_door_set(&play->scene, door, 1.0f);
        ns_scene_set_moving(&play->scene, door->solid, nothing);
    }
}

/* A relay is deaf until its last output has gone. */
static float rest_s(const NsPlay *play, const NsIoEntity *entity)
{
    float longest_s = 0.0f;
    for (int i = 0; i < entity->output_count; i++) {
        longest_s =
            ns_max(longest_s, wiring_of(play)->outputs.items[entity->first_output + i].delay_s);
    }
    return entity->kind != NS_IO_RELAY ? entity->wait_s
           : entity->refires_at_once   ? 0.0f
                                       : longest_s + play->profile->tick_s;
}

static void trigger(NsWiringState *wiring, NsPlay *play, NsIoState *state, int activator)
{
    const NsIoEntity *entity = state->entity;
    if (state->is_enabled && entity->kind >= NS_IO_TRIGGER &&
        (entity->kind == NS_IO_TIMER || ns_play_due(play, state->due_tick))) {
        state->due_tick = tick_after(play, rest_s(play, entity));
        ns_wiring_fire(wiring, play, state, NS_ON_TRIGGER, activator);
        if (entity->acts_once) {
            kill_entity(wiring, play, state);
        }
    }
}

/* A lock keeps a door from opening, but not from closing. */
static void move_door(const NsPlay *play, const NsIoState *state, NsIoInput input, int activator)
{
    const NsMoverPhase phase = phase_of(play, state->entity);
    NsMoverState *mover =
        state->entity->mover != NS_NO_INDEX ? &ns_movers_of(play)[state->entity->mover] : NULL;
    const bool stops =
        input == NS_INPUT_STOP || (input == NS_INPUT_TOGGLE && phase != NS_MOVER_AT_REST);
    if (stops && mover != NULL && mover->mover->kind == NS_MOVER_TRAIN) {
        mover->phase = NS_MOVER_AT_REST;
    } else if (input == NS_INPUT_CLOSE ||
               (state->is_enabled && input == NS_INPUT_TOGGLE && phase == NS_MOVER_AT_END)) {
        send(play, state->entity, false, activator);
    } else if (state->is_enabled && (input == NS_INPUT_OPEN || !stops)) {
        send(play, state->entity, true, activator);
    }
}

void ns_wiring_give(NsWiringState *wiring, NsPlay *play, NsIoState *state, NsIoInput input,
                    int activator)
{
    const NsIoKind kind = state->entity->kind;
    if (state->is_killed) {
        return;
    }
    if (kind == NS_IO_DOOR && (input <= NS_INPUT_TOGGLE || input == NS_INPUT_STOP)) {
        move_door(play, state, input, activator);
    } else if (input == NS_INPUT_TOGGLE || input == NS_INPUT_ENABLE || input == NS_INPUT_DISABLE) {
        set_enabled(wiring, play, state,
                    input == NS_INPUT_TOGGLE ? !state->is_enabled : input == NS_INPUT_ENABLE);
    } else if (input == NS_INPUT_TRIGGER) {
        trigger(wiring, play, state, activator);
    } else if (input == NS_INPUT_BREAK && kind == NS_IO_BREAKABLE) {
        send(play, state->entity, true, activator);
    } else if (input == NS_INPUT_KILL) {
        kill_entity(wiring, play, state);
    }
}

static void watch_door(NsWiringState *wiring, const NsPlay *play, NsIoState *state)
{
    static const NsIoEvent EVENTS[] = {[NS_MOVER_AT_REST] = NS_ON_FULLY_CLOSED,
                                       [NS_MOVER_GOING] = NS_ON_OPEN,
                                       [NS_MOVER_AT_END] = NS_ON_FULLY_OPEN,
                                       [NS_MOVER_RETURNING] = NS_ON_CLOSE};
    const NsIoEntity *entity = state->entity;
    const NsMoverPhase phase = phase_of(play, entity);
    const bool is_door = entity->kind == NS_IO_DOOR;
    if (phase != state->phase) {
        state->phase = phase;
        state->due_tick =
            is_door && phase == NS_MOVER_AT_END ? tick_after(play, entity->wait_s) : INT_MAX;
        if (is_door || phase == NS_MOVER_AT_END) {
            ns_wiring_fire(wiring, play, state, is_door ? EVENTS[phase] : NS_ON_BREAK, NS_NO_BOT);
        }
    } else if (ns_play_due(play, state->due_tick)) {
        send(play, entity, false, NS_NO_BOT);
    }
}

static void step(void *context, NsPlay *play)
{
    NsWiringState *wiring = context;
    for (int i = 0; i < wiring->watched.count; i++) {
        NsIoState *state = &wiring->states[wiring->watched.items[i]];
        const NsIoKind kind = state->entity->kind;
        if (state->touchers > 0) {
            ns_wiring_tend_trigger(wiring, play, state);
        } else if (kind <= NS_IO_BREAKABLE && !state->is_killed) {
            watch_door(wiring, play, state);
        } else if (kind == NS_IO_TIMER && ns_play_due(play, state->due_tick)) {
            trigger(wiring, play, state, NS_NO_BOT);
        }
    }
    for (int i = 0;
         i < DELIVERIES_MAX && wiring->queued > 0 && ns_play_due(play, wiring->queue[0].due_tick);
         i++) {
        const NsPendingInput next = wiring->queue[0];
        const NsOutput *output = &wiring_of(play)->outputs.items[next.output];
        memmove(wiring->queue, wiring->queue + 1, (size_t)--wiring->queued * sizeof next);
        ns_wiring_give(wiring, play, &wiring->states[output->target], output->input,
                       next.activator);
    }
}

/* Empty if a touch does nothing to it. */
static NsBox reach_of(const NsMap *map, const NsIoEntity *entity)
{
    NsBox reach = entity->volume.bounds;
    if (entity->mover != NS_NO_INDEX) {
        const NsMover *mover = &map->movers.items[entity->mover];
        reach = ns_box_union(ns_box_moved(mover->bounds, mover->rest),
                             ns_box_moved(mover->bounds, mover->end));
    } else if (entity->door != NS_NO_INDEX && entity->kind == NS_IO_DOOR) {
        const NsDoor *door = &map->doors.items[entity->door];
        for (int i = door->either_way ? -door->last_stage : 0; i <= door->last_stage; i++) {
            reach = ns_box_union(reach, door->leaves[i].bounds);
        }
    }
    return entity->feels_touch && reach.min.x <= reach.max.x ? ns_box_grown(reach, TOUCH_U, TOUCH_U)
                                                             : ns_box_empty();
}

static bool needs_watching(const NsIoEntity *entity)
{
    return entity->kind == NS_IO_DOOR ? ns_io_acts(entity)
           : ns_io_is_trigger(entity)
               ? entity->volume.solid_count > 0
               : entity->output_count > 0 &&
                     (entity->kind == NS_IO_TIMER || entity->kind == NS_IO_BREAKABLE);
}

static void begin(NsWiringState *wiring, NsPlay *play, int index)
{
    const NsIoEntity *entity = &wiring_of(play)->entities.items[index];
    NsIoState *state = &wiring->states[index];
    *state =
        (NsIoState){.entity = entity,
                    .is_enabled = !entity->starts_disabled,
                    .blocks_areas = !entity->starts_disabled && can_block_areas(play, entity),
                    .phase = phase_of(play, entity),
                    .due_tick = entity->kind <= NS_IO_BREAKABLE ? INT_MAX
                                : entity->kind == NS_IO_TIMER   ? tick_after(play, entity->wait_s)
                                                                : 0};
    if (needs_watching(entity)) {
        wiring->watched.items[wiring->watched.count++] = index;
        state->touches = NS_ARENA_NEW(&play->arena, uint8_t, play->bot_count);
    }
    if (can_block_areas(play, entity) && wiring->blocked_teams == NULL) {
        wiring->blocked_teams = NS_ARENA_NEW(&play->arena, uint8_t, play->mesh->areas.count);
    }
    if (entity->starts_moving) {
        send(play, entity, true, NS_NO_BOT);
    }
    ns_box_set_put(wiring->reaches, index, reach_of(play->stage->map, entity));
    ns_wiring_fire(wiring, play, state, NS_ON_SPAWN, NS_NO_BOT);
}

static void *create(NsPlay *play)
{
    NsArena *arena = &play->arena;
    const int count = wiring_of(play)->entities.count;
    const int outputs = wiring_of(play)->outputs.count;
    if (count == 0) {
        return NULL;
    }
    NsWiringState *wiring = NS_ARENA_NEW(arena, NsWiringState, 1);
    *wiring = (NsWiringState){.states = NS_ARENA_NEW(arena, NsIoState, count),
                              .count = count,
                              .watched = {.items = NS_ARENA_NEW(arena, int, count)},
                              .reaches = ns_box_set_make(arena, count),
                              .touch_counts = NS_ARENA_NEW(arena, int, play->bot_count),
                              .times_fired = NS_ARENA_NEW(arena, int, outputs),
                              .queue = NS_ARENA_NEW(arena, NsPendingInput, outputs + QUEUE_SPARE)};
    for (int i = 0; i < count; i++) {
        begin(wiring, play, i);
    }
    if (wiring->blocked_teams != NULL) {
        block_areas(wiring, play);
        play->scene.blocked_teams = wiring->blocked_teams;
    }
    return wiring->watched.count + outputs > 0 ? wiring : NULL;
}

const NsEntityKind NS_ENTITY_WIRING = {
    .module = {.name = "wiring", .help = "A Source map's triggers, buttons and outputs"},
    .create = create,
    .touch = ns_wiring_touch,
    .step = step};
