#include "sim/core/scene/scene.h"

#include "nav/space/clip.h"

/* Enough to ride up a ramp in one tick, too little to climb a stair. */
static const float PROP_LIFT_U = 4.0f;
static const float THIN_PROBE_U = 1.0f; /* in half width */
static const float CELL_HALF_WIDTHS = 4.0f;

static const float BLOCKER_CELL_U = 24.0f, BLOCKER_STOREY_U = 128.0f;

enum { NO_BODY = -1, FEW_BODIES_MAX = 64, BLOCKER_COUNT = 8192 };

static void put_prop(NsScene *scene, int prop, NsVec3 position)
{
    scene->prop_states[prop].position = position;
    scene->boxes[prop] = ns_box_moved(scene->props[prop].hull, position);
    ns_box_set_put(scene->prop_set, prop, scene->boxes[prop]);
}

NsScene ns_scene_make(NsArena *arena, const NsWorld *world, const NsProfile *profile,
                      const NsProp *props, int prop_count, int body_count)
{
    NsScene scene = {
        .world = world,
        .profile = profile,
        .props = props,
        .prop_states = NS_ARENA_NEW(arena, NsPropState, prop_count),
        .boxes = NS_ARENA_NEW(arena, NsBox, prop_count + body_count),
        .buckets =
            ns_buckets_make(arena, body_count, CELL_HALF_WIDTHS * profile->agent.half_width_u),
        .prop_set = ns_box_set_make(arena, prop_count),
        .body_set = ns_box_set_make(arena, body_count <= FEW_BODIES_MAX ? body_count : 0),
        .blockers = NS_ARENA_NEW(arena, NsBlocker, BLOCKER_COUNT),
        .influence_ticks = NS_ARENA_NEW(arena, int, body_count),
        .prop_count = prop_count};
    for (int i = 0; i < prop_count; i++) {
        put_prop(&scene, i, props[i].position);
    }
    for (int i = 0; i < body_count; i++) {
        ns_scene_set_body(&scene, i, ns_box_empty());
    }
    return scene;
}

int ns_scene_add_moving(NsScene *scene, NsArena *arena, int count)
{
    const NsMovingSolids before = scene->moving;
    const int total = before.count + count;
    scene->moving = (NsMovingSolids){NS_ARENA_NEW(arena, NsMovingSolid, total), total, 0,
                                     ns_box_set_make(arena, total)};
    for (int i = 0; i < before.count; i++) {
        ns_scene_set_moving(scene, i, before.items[i]);
    }
    return before.count;
}

void ns_scene_set_moving(NsScene *scene, int index, NsMovingSolid solid)
{
    scene->moving.breakable_count += solid.is_breakable - scene->moving.items[index].is_breakable;
    scene->moving.items[index] = solid;
    ns_box_set_put(scene->moving.bounds, index, ns_box_moved(solid.volume.bounds, solid.offset));
}

bool ns_scene_is_breakable(const NsScene *scene, int solid)
{
    for (int i = 0; i < scene->moving.count; i++) {
        if (ns_volume_has_solid(&scene->moving.items[i].volume, solid)) {
            return scene->moving.items[i].is_breakable;
        }
    }
    return false;
}

void ns_scene_add_liquids(NsScene *scene, NsArena *arena, const NsLiquid *liquids, int count)
{
    scene->liquids = liquids;
    scene->liquid_set = ns_box_set_make(arena, count);
    for (int i = 0; i < count; i++) {
        ns_box_set_put(scene->liquid_set, i, liquids[i].volume.bounds);
    }
}

NS_HOT const NsLiquid *ns_scene_liquid_at(const NsScene *scene, NsVec3 point)
{
    const NsLiquid *worst = NULL;
    NsBoxSearch search = ns_box_search(scene->liquid_set, ns_box(point, point));
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        const NsLiquid *liquid = &scene->liquids[i];
        if ((worst == NULL || liquid->kind > worst->kind) &&
            ns_world_volume_holds(scene->world, &liquid->volume, point)) {
            worst = liquid;
        }
    }
    return worst;
}

/* Round bodies add up their pushes in the buckets' order. */
static bool uses_buckets(const NsScene *scene)
{
    return scene->body_set.block_count == 0 || scene->bodies_are_round;
}

void ns_scene_set_body(NsScene *scene, int body, NsBox box)
{
    scene->boxes[scene->prop_count + body] = box;
    if (!uses_buckets(scene)) {
        ns_box_set_put(scene->body_set, body, box);
        return;
    }
    if (box.min.x > box.max.x) {
        ns_buckets_remove(&scene->buckets, body);
        return;
    }
    scene->widest_body_u =
        ns_max(scene->widest_body_u, ns_max(box.max.x - box.min.x, box.max.y - box.min.y));
    ns_buckets_put(&scene->buckets, body, box.min);
}

NS_INLINE int list_few(const NsScene *scene, const NsBox *box, int *found)
{
    int count = 0;
    NsBoxSearch search = ns_box_search(scene->body_set, *box);
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        found[count++] = i;
    }
    return count;
}

static int list_many(const NsScene *scene, NsBox box, int *found)
{
    const float margin_u = scene->widest_body_u + NS_SKIN_U;
    const int candidates = ns_buckets_search(
        &scene->buckets, ns_box(ns_sub(box.min, ns_vec(margin_u, margin_u, 0.0f)), box.max));
    int count = 0;
    for (int i = 0; i < candidates; i++) {
        if (ns_box_overlaps(scene->boxes[scene->prop_count + found[i]], box)) {
            found[count++] = found[i];
        }
    }
    return count;
}

NS_INLINE int bodies_in(const NsScene *scene, NsBox box, const int **bodies)
{
    int *found = scene->buckets.found;
    *bodies = found;
    return uses_buckets(scene) ? list_many(scene, box, found) : list_few(scene, &box, found);
}

NS_HOT int ns_scene_bodies_in(const NsScene *scene, NsBox box, const int **bodies)
{
    return bodies_in(scene, box, bodies);
}

NS_INLINE bool meets_none(NsBoxSet set, NsBox box)
{
    NsBoxSearch search = ns_box_search(set, box);
    return ns_box_search_next(&search) < 0;
}

NS_HOT bool ns_scene_is_vacant(const NsScene *scene, int body, NsBox box)
{
    const int *bodies = NULL;
    const int count = scene->bodies_collide ? bodies_in(scene, box, &bodies) : 0;
    return (count == 0 || (count == 1 && *bodies == body)) &&
           meets_none(scene->moving.bounds, box) && meets_none(scene->prop_set, box);
}

NS_INLINE void sweep_box(const NsScene *scene, int box, const NsSweep *sweep, NsHit *hit)
{
    const NsSolid solid = {.bounds = scene->boxes[box], .id = scene->world->infos.count + box};
    const NsWideSweep wide = ns_widen(sweep);
    ns_clip_solid(&solid, NULL, &wide, (NsHint){NULL, 0}, hit);
}

NS_HOT static void sweep_props(const NsScene *scene, int ignored, const NsSweep *sweep, NsHit *hit)
{
    NsBoxSearch search = ns_box_search(scene->prop_set, sweep->reach);
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        if (i != ignored) {
            sweep_box(scene, i, sweep, hit);
        }
    }
}

NS_HOT static void sweep_bodies(const NsScene *scene, int ignored, const NsSweep *sweep, NsHit *hit)
{
    const int *bodies = NULL;
    const int count = bodies_in(scene, ns_reach_of_hits(sweep), &bodies);
    for (int i = 0; i < count; i++) {
        if (bodies[i] != ignored) {
            sweep_box(scene, scene->prop_count + bodies[i], sweep, hit);
        }
    }
}

/* One that has moved into a body lets go of it, so that it never traps anyone. */
NS_HOT static void sweep_moving(const NsScene *scene, bool is_box_probe, const NsSweep *sweep,
                                NsHit *hit)
{
    const NsWorld *world = scene->world;
    NsBoxSearch search = ns_box_search(scene->moving.bounds, sweep->reach);
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        const NsMovingSolid *solid = &scene->moving.items[i];
        if (is_box_probe && !solid->stops_box_probes) {
            continue;
        }
        NsSweep own = ns_sweep(sweep->hull, ns_sub(sweep->from, solid->offset),
                               ns_sub(sweep->to, solid->offset));
        own.round = sweep->round;
        own.exact = sweep->exact;
        NsHit with_solid = *hit;
        for (int piece = 0; piece < solid->volume.solid_count; piece++) {
            ns_solid_sweep(&world->shapes.items[solid->volume.first_solid + piece],
                           world->planes.items, &own, &with_solid);
        }
        *hit = with_solid.starts_inside ? *hit : with_solid;
    }
}

void ns_scene_sweep_moving(const NsScene *scene, const NsSweep *sweep, NsHit *hit)
{
    sweep_moving(scene, false, sweep, hit);
}

static inline void sweep_movables(const NsScene *scene, bool is_box_probe, int ignored_prop,
                                  const NsSweep *sweep, NsHit *hit)
{
    if (scene->moving.count > 0) {
        sweep_moving(scene, is_box_probe, sweep, hit);
    }
    if (scene->prop_count > 0) {
        sweep_props(scene, ignored_prop, sweep, hit);
    }
}

static bool is_observed(const NsScene *scene)
{
    return scene->probe_observer != NULL && scene->prober != NULL;
}

/* Where bodies are cylinders, so is any probe that stands for one. */
NS_INLINE NsSweep probe_of(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    return ns_sweep_shaped(hull, scene->bodies_are_cylinders && hull.max.x > THIN_PROBE_U, from,
                           to);
}

NsHit ns_scene_probe(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    const NsSweep sweep = probe_of(scene, hull, from, to);
    NsHit hit = ns_world_sweep_trees(scene->world, &sweep);
    sweep_movables(scene, hull.max.x > THIN_PROBE_U, NS_NO_PROP, &sweep, &hit);
    if (is_observed(scene)) {
        scene->probe_observer->see(scene->probe_observer->context, *scene->prober, &sweep, hit);
    }
    return hit;
}

NsHit ns_scene_sweep_solids(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    const NsSweep sweep = probe_of(scene, hull, from, to);
    NsHit hit = ns_world_sweep_trees(scene->world, &sweep);
    sweep_movables(scene, false, NS_NO_PROP, &sweep, &hit);
    return hit;
}

NsBlocker *ns_scene_blocker_at(const NsScene *scene, NsVec3 place)
{
    const uint32_t x = (uint32_t)(int64_t)(place.x / BLOCKER_CELL_U);
    const uint32_t y = (uint32_t)(int64_t)(place.y / BLOCKER_CELL_U);
    const uint32_t z = (uint32_t)(int64_t)(place.z / BLOCKER_STOREY_U);
    return &scene->blockers[(x + 91 * y + 2741 * z) % BLOCKER_COUNT];
}

NS_INLINE bool movables_block(const NsScene *scene, const NsSweep *probe)
{
    NsHit hit = ns_no_hit();
    sweep_movables(scene, probe->hull.max.x > THIN_PROBE_U, NS_NO_PROP, probe, &hit);
    return ns_hit_something(hit);
}

NS_INLINE bool blocks(const NsScene *scene, NsBlocker *likely, int count, NsBox hull, NsVec3 from,
                      NsVec3 to)
{
    if (is_observed(scene)) {
        return ns_hit_something(ns_scene_probe(scene, hull, from, to));
    }
    const NsSweep sweep = probe_of(scene, hull, from, to);
    return ns_world_blocks(scene->world, likely, count, &sweep) || movables_block(scene, &sweep);
}

bool ns_scene_blocks(const NsScene *scene, NsBlocker *last, NsBox hull, NsVec3 from, NsVec3 to)
{
    return blocks(scene, last, 1, hull, from, to);
}

bool ns_scene_hides(const NsScene *scene, NsBlocker *likely, int count, NsVec3 from, NsVec3 to)
{
    return blocks(scene, likely, count, ns_hull(0.0f, 0.0f, 0.0f), from, to);
}

/* Inferred solids take no account of height, so they stop both or neither. */
bool ns_scene_blocks_only_top(const NsScene *scene, NsBox hull, float lower_top_u, NsVec3 from,
                              NsVec3 to)
{
    const NsSweep sweep = probe_of(scene, hull, from, to);
    NsBlocker blocker = 0;
    const bool may = is_observed(scene)
                         ? ns_scene_blocks(scene, &blocker, hull, from, to)
                         : lower_top_u != hull.max.z &&
                               (ns_world_real_part_blocks(scene->world, &blocker, &sweep) ||
                                movables_block(scene, &sweep));
    hull.max.z = lower_top_u;
    return may && !ns_scene_blocks(scene, &blocker, hull, from, to);
}

NS_HOT NsHit ns_scene_move(const NsScene *scene, int body, NsNearby *nearby, NsBox hull,
                           NsVec3 from, NsVec3 to)
{
    NsSweep sweep = ns_sweep(hull, from, to);
    sweep.round = scene->bodies_are_round;
    sweep.exact = scene->bodies_are_cylinders;
    NsHit hit = ns_world_sweep_body(scene->world, nearby, &sweep);
    sweep_movables(scene, false, NS_NO_PROP, &sweep, &hit);
    if (scene->bodies_collide && !scene->bodies_are_round) {
        sweep_bodies(scene, body, &sweep, &hit);
    }
    return hit;
}

NsHit ns_scene_feel(const NsScene *scene, int body, const NsSweep *sweep)
{
    NsHit hit = ns_world_sweep_trees(scene->world, sweep);
    sweep_movables(scene, false, NS_NO_PROP, sweep, &hit);
    if (scene->bodies_collide) {
        sweep_bodies(scene, body, sweep, &hit);
    }
    return hit;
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
    NsHit hit = ns_world_sweep_trees(scene->world, &sweep);
    sweep_movables(scene, false, prop, &sweep, &hit);
    const int *bodies = NULL;
    const int count = ns_scene_bodies_in(scene, ns_reach_of_hits(&sweep), &bodies);
    for (int i = 0; i < count; i++) {
        ns_scene_note_influence(scene, bodies[i]);
    }
    sweep_bodies(scene, NO_BODY, &sweep, &hit);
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
    put_prop(scene, prop, position);
    return true;
}
