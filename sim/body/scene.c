#include "sim/body/scene.h"

/* Enough to ride up a ramp in one tick, too little to climb a stair. */
static const float PROP_LIFT_U = 4.0f;

NsScene ns_scene_make(NsArena *arena, const NsWorld *world, const NsProfile *profile,
                      const NsProp *props, int prop_count, int body_count)
{
    NsScene scene = {.world = world,
                     .profile = profile,
                     .props = props,
                     .prop_states = NS_ARENA_NEW(arena, NsPropState, prop_count),
                     .boxes = NS_ARENA_NEW(arena, NsBox, prop_count + body_count),
                     .prop_count = prop_count,
                     .body_count = body_count};
    for (int i = 0; i < prop_count; i++) {
        scene.prop_states[i].position = props[i].position;
        scene.boxes[i] = ns_box_moved(props[i].hull, props[i].position);
    }
    for (int i = 0; i < body_count; i++) {
        ns_scene_set_body(&scene, i, ns_box_empty());
    }
    return scene;
}

static NsHit sweep_boxes(const NsScene *scene, int count, int ignored, NsSweep sweep, NsHit hit)
{
    for (int i = 0; i < count; i++) {
        if (ns_box_overlaps(scene->boxes[i], sweep.reach) && i != ignored) {
            const NsSolid solid = {.bounds = scene->boxes[i], .id = scene->world->infos.count + i};
            ns_solid_sweep(&solid, NULL, &sweep, &hit);
        }
    }
    return hit;
}

/* A leaf that has swung into a body lets go of it, so that a door never traps anyone. */
static NsHit sweep_doors(const NsScene *scene, bool open_only, NsSweep sweep, NsHit hit)
{
    const NsWorld *world = scene->world;
    for (int i = 0; i < scene->door_count; i++) {
        const NsDoorState *state = &scene->doors[i];
        if (!ns_box_overlaps(state->leaf.bounds, sweep.reach) ||
            (open_only && abs(state->stage) != state->door->last_stage)) {
            continue;
        }
        NsHit with_leaf = hit;
        for (int piece = 0; piece < state->leaf.solid_count; piece++) {
            ns_solid_sweep(&world->shapes.items[state->leaf.first_solid + piece],
                           world->planes.items, &sweep, &with_leaf);
        }
        hit = with_leaf.starts_inside ? hit : with_leaf;
    }
    return hit;
}

NsHit ns_scene_probe(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    const NsSweep sweep = ns_sweep(hull, from, to);
    const NsHit hit =
        sweep_doors(scene, hull.max.x > 0.0f, sweep, ns_world_sweep(scene->world, hull, from, to));
    return sweep_boxes(scene, scene->prop_count, NS_NO_PROP, sweep, hit);
}

NsHit ns_scene_move(const NsScene *scene, int body, NsNearby *nearby, NsBox hull, NsVec3 from,
                    NsVec3 to)
{
    const NsHit hit = ns_world_sweep_nearby(scene->world, nearby, hull, from, to);
    const int count = scene->prop_count + (scene->bodies_collide ? scene->body_count : 0);
    if (count == 0 && scene->door_count == 0) {
        return hit;
    }
    const NsSweep sweep = ns_sweep(hull, from, to);
    return sweep_boxes(scene, count, scene->prop_count + body, sweep,
                       sweep_doors(scene, false, sweep, hit));
}

bool ns_scene_is_ground(const NsScene *scene, NsHit hit)
{
    return hit.solid >= scene->world->infos.count
               ? hit.normal.z > 0.0f
               : ns_world_is_ground(scene->world, &scene->profile->agent, hit);
}

int ns_scene_prop_of(const NsScene *scene, int solid)
{
    const int prop = solid - scene->world->infos.count;
    return prop >= 0 && prop < scene->prop_count ? prop : NS_NO_PROP;
}

const NsSolidInfo *ns_scene_info_of(const NsScene *scene, int solid)
{
    return solid >= 0 && solid < scene->world->infos.count ? &scene->world->infos.items[solid]
                                                           : NULL;
}

bool ns_scene_is_pushable(const NsScene *scene, int prop)
{
    return prop != NS_NO_PROP && scene->props[prop].mass_kg <= scene->profile->pushable_kg;
}

static NsHit move_prop(const NsScene *scene, int prop, NsVec3 *position, NsVec3 to)
{
    const NsBox hull = scene->props[prop].hull;
    const NsSweep sweep = ns_sweep(hull, *position, to);
    const NsHit hit = sweep_boxes(
        scene, scene->prop_count + scene->body_count, prop, sweep,
        sweep_doors(scene, false, sweep, ns_world_sweep(scene->world, hull, *position, to)));
    *position = ns_hit_position(hit, *position, to);
    return hit;
}

bool ns_scene_push(NsScene *scene, int prop, NsVec3 velocity)
{
    NsVec3 position = scene->prop_states[prop].position;
    const float floor_z = position.z - scene->profile->agent.step_u;
    move_prop(scene, prop, &position, ns_raised(position, PROP_LIFT_U));
    if (ns_hit_something(move_prop(scene, prop, &position,
                                   ns_along(position, velocity, scene->profile->tick_s))) ||
        !ns_scene_is_ground(scene,
                            move_prop(scene, prop, &position, ns_at_height(position, floor_z)))) {
        return false;
    }
    scene->prop_states[prop] = (NsPropState){position, velocity, scene->tick};
    scene->boxes[prop] = ns_box_moved(scene->props[prop].hull, position);
    return true;
}
