#include "sim/body/scene.h"

/* Enough to ride up a ramp in one tick, too little to climb a stair. */
static const float PROP_LIFT_U = 4.0f;
static const float CELL_HALF_WIDTHS = 4.0f;

enum { NO_BODY = -1 };

NsScene ns_scene_make(NsArena *arena, const NsWorld *world, const NsProfile *profile,
                      const NsProp *props, int prop_count, int body_count)
{
    NsScene scene = {.world = world,
                     .profile = profile,
                     .props = props,
                     .prop_states = NS_ARENA_NEW(arena, NsPropState, prop_count),
                     .boxes = NS_ARENA_NEW(arena, NsBox, prop_count + body_count),
                     .buckets = ns_buckets_make(arena, body_count,
                                                CELL_HALF_WIDTHS * profile->agent.half_width_u),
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

void ns_scene_set_body(NsScene *scene, int body, NsBox box)
{
    scene->boxes[scene->prop_count + body] = box;
    if (box.min.x > box.max.x) {
        ns_buckets_remove(&scene->buckets, body);
        return;
    }
    scene->widest_body_u =
        ns_max(scene->widest_body_u, ns_max(box.max.x - box.min.x, box.max.y - box.min.y));
    ns_buckets_put(&scene->buckets, body, box.min);
}

int ns_scene_bodies_in(const NsScene *scene, NsBox box, const int **bodies)
{
    const float margin_u = scene->widest_body_u + NS_SKIN_U;
    const int candidates = ns_buckets_search(
        &scene->buckets, ns_box(ns_sub(box.min, ns_vec(margin_u, margin_u, 0.0f)), box.max));
    int *found = scene->buckets.found;
    int count = 0;
    for (int i = 0; i < candidates; i++) {
        if (ns_box_overlaps(scene->boxes[scene->prop_count + found[i]], box)) {
            found[count++] = found[i];
        }
    }
    *bodies = found;
    return count;
}

static void sweep_box(const NsScene *scene, int box, const NsSweep *sweep, NsHit *hit)
{
    const NsSolid solid = {.bounds = scene->boxes[box], .id = scene->world->infos.count + box};
    ns_solid_sweep(&solid, NULL, sweep, hit);
}

static NsHit sweep_props(const NsScene *scene, int ignored, NsSweep sweep, NsHit hit)
{
    for (int i = 0; i < scene->prop_count; i++) {
        if (ns_box_overlaps(scene->boxes[i], sweep.reach) && i != ignored) {
            sweep_box(scene, i, &sweep, &hit);
        }
    }
    return hit;
}

static NsHit sweep_bodies(const NsScene *scene, int ignored, NsSweep sweep, NsHit hit)
{
    const int *bodies = NULL;
    const int count = ns_scene_bodies_in(scene, sweep.reach, &bodies);
    for (int i = 0; i < count; i++) {
        if (bodies[i] != ignored) {
            sweep_box(scene, scene->prop_count + bodies[i], &sweep, &hit);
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
    NsHit hit =
        sweep_doors(scene, hull.max.x > 0.0f, sweep, ns_world_sweep(scene->world, hull, from, to));
    hit = sweep_props(scene, NS_NO_PROP, sweep, hit);
    if (scene->probe_observer != NULL && scene->prober != NULL) {
        scene->probe_observer->see(scene->probe_observer->context, *scene->prober, &sweep, hit);
    }
    return hit;
}

NsHit ns_scene_move(const NsScene *scene, int body, NsNearby *nearby, NsBox hull, NsVec3 from,
                    NsVec3 to)
{
    NsSweep sweep = ns_sweep(hull, from, to);
    sweep.round = scene->bodies_are_discs;
    NsHit hit = ns_world_sweep_body(scene->world, nearby, &sweep);
    if (scene->prop_count > 0 || scene->door_count > 0) {
        hit = sweep_props(scene, NS_NO_PROP, sweep, sweep_doors(scene, false, sweep, hit));
    }
    return scene->bodies_collide && !scene->bodies_are_discs ? sweep_bodies(scene, body, sweep, hit)
                                                             : hit;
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
    const NsHit hit =
        sweep_bodies(scene, NO_BODY, sweep,
                     sweep_props(scene, prop, sweep,
                                 sweep_doors(scene, false, sweep,
                                             ns_world_sweep(scene->world, hull, *position, to))));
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
