/* What a mover does to the bodies that are on it or in its way. */
#include "sim/parts/entities/movers.h"

static const float RIDING_U = 0.25f;

typedef struct Pushed {
    NsBot *bot;
    NsVec3 from;
} Pushed;

int ns_mover_of_solid(const NsMap *map, int solid)
{
    for (int i = 0; i < map->movers.count; i++) {
        if (ns_volume_has_solid(&map->movers.items[i].volume, solid)) {
            return i;
        }
    }
    return NS_NO_MOVER;
}

int ns_mover_under(const NsPlay *play, const NsBody *body, float depth_u)
{
    const NsScene *scene = &play->scene;
    const NsSweep down = ns_sweep(ns_agent_hull(&body->profile->agent, body->crouched),
                                  body->position, ns_raised(body->position, -depth_u));
    NsBoxSearch near = ns_box_search(scene->moving.bounds, down.reach);
    if (ns_box_search_next(&near) < 0) {
        return NS_NO_MOVER;
    }
    NsHit hit = ns_world_sweep_trees(scene->world, &down);
    ns_scene_sweep_moving(scene, &down, &hit);
    return ns_mover_of_solid(play->stage->map, hit.solid);
}

void ns_mover_put(NsScene *scene, NsMoverState *state, NsVec3 offset)
{
    const NsMover *mover = state->mover;
    state->offset = offset;
    /* The box probes of a Source bot see another game's door only when it is open, or stays shut.
     */
    const bool is_seen = mover->is_wired ? !mover->passes_probes
                                         : mover->kind != NS_MOVER_DOOR ||
                                               ns_within(offset, mover->end, 0.0f) ||
                                               mover->trigger.min.x > mover->trigger.max.x;
    ns_scene_set_moving(scene, state->solid,
                        (NsMovingSolid){mover->volume, offset, .stops_box_probes = is_seen});
}

static bool is_inside(const NsScene *scene, const NsMoverState *state, const NsBody *body,
                      NsVec3 feet)
{
    return ns_world_volume_touches(scene->world, &state->mover->volume,
                                   ns_agent_hull(&body->profile->agent, body->crouched),
                                   ns_sub(feet, state->offset));
}

static bool has_room(const NsScene *scene, const NsMoverState *state, NsBody *body, NsVec3 feet)
{
    return !is_inside(scene, state, body, feet) &&
           !ns_scene_move(scene, body->body, &body->nearby,
                          ns_agent_hull(&body->profile->agent, body->crouched), feet, feet)
                .starts_inside;
}

static void shift(NsScene *scene, NsBody *body, NsVec3 feet)
{
    body->position = feet;
    ns_scene_set_body(scene, body->body, ns_body_box(body));
}

static int list_near(NsPlay *play, const NsMoverState *state, NsVec3 offset, Pushed *near)
{
    const NsBox swept =
        ns_box_union(ns_mover_bounds(state), ns_box_moved(state->mover->bounds, offset));
    const int *bodies = NULL;
    const int count = ns_scene_bodies_in(&play->scene, swept, &bodies);
    for (int i = 0; i < count; i++) {
        near[i] = (Pushed){ns_play_bot(play, bodies[i]), play->bots[bodies[i]].body.position};
    }
    return count;
}

int ns_mover_push(NsPlay *play, NsMoverState *state, NsVec3 offset)
{
    NsScene *scene = &play->scene;
    const int index = (int)(state->mover - play->stage->map->movers.items);
    const NsVec3 before = state->offset;
    Pushed near[NS_BOTS_MAX];
    bool rides[NS_BOTS_MAX];
    const int count =
        state->mover->volume.solid_count > 0 ? list_near(play, state, offset, near) : 0;
    for (int i = 0; i < count; i++) {
        const NsBody *body = &near[i].bot->body;
        rides[i] = body->on_ground && ns_mover_under(play, body, RIDING_U) == index;
    }
    ns_mover_put(scene, state, offset);
    for (int i = 0; i < count; i++) {
        NsBody *body = &near[i].bot->body;
        const NsVec3 carried = ns_add(body->position, ns_sub(offset, before));
        const bool is_struck = is_inside(scene, state, body, body->position);
        if ((rides[i] || is_struck) && has_room(scene, state, body, carried)) {
            shift(scene, body, carried);
        } else if (is_struck) {
            for (int undone = 0; undone < i; undone++) {
                shift(scene, &near[undone].bot->body, near[undone].from);
            }
            ns_mover_put(scene, state, before);
            ns_scene_note_influence(scene, body->body);
            return near[i].bot->index;
        }
    }
    return NS_NO_BOT;
}
