#include "nav/world/world.h"

#include <assert.h>

#include "nav/world/brush.h"

/* The solids round a body are gathered this far out, and for this many more moves like its last. */
static const float NEARBY_PLAN_U = 12.0f, NEARBY_HEIGHT_U = 34.0f;
static const float NEARBY_MOVES = 14.0f, NEARBY_AHEAD_MAX_U = 128.0f;

/* A sweep's reach can be this much less and still hold all that it can hit, after any rounding. It
 * then leaves out the floor that a body rests on. */
static const float RESTING_U = NS_SKIN_U / 5;

bool ns_world_add_solid(NsWorld *world, unsigned layers, NsBox bounds, const NsPlane *planes,
                        int plane_count, NsSolidInfo info)
{
    if (world->infos.count == NS_SOLIDS_MAX || world->planes.count + plane_count >= NS_PLANES_MAX) {
        world->full = true;
        return false;
    }
    const NsSolid solid = {bounds, world->infos.count, (uint32_t)world->planes.count & 0xFFFFFFu,
                           (uint32_t)plane_count & 0xFFu};
    for (int i = 0; i < plane_count; i++) {
        NS_PUSH(world->planes, planes[i]);
    }
    while (world->planes.count % NS_LANES != 0) {
        NS_PUSH(world->planes, NS_NO_PLANE);
    }
    NS_PUSH(world->infos, info);
    NS_PUSH(world->shapes, solid);
    for (unsigned layer = 0; layer < NS_LAYER_COUNT; layer++) {
        if (layers & (1u << layer)) {
            NS_PUSH(world->layers[layer].solids, solid);
        }
    }
    return true;
}

bool ns_world_add(NsWorld *world, unsigned layers, const NsVec3 *points, int count,
                  NsSolidInfo info)
{
    NsPlane planes[NS_CONVEX_PLANES_MAX];
    /* Inferred solids meet points, which need no bevels. */
    const int plane_count =
        ns_convex_planes(points, count, layers & (NS_BLOCKS_ALL | NS_BLOCKS_BODIES), planes);
    return plane_count >= 0 && ns_world_add_solid(world, layers, ns_box_of_points(points, count),
                                                  planes, plane_count, info);
}

bool ns_world_add_box(NsWorld *world, NsBox box, NsSolidInfo info)
{
    return ns_world_add_solid(world, 1u << NS_LAYER_REAL, box, NULL, 0, info);
}

void ns_world_add_triangle(NsWorld *world, unsigned layers, const NsVec3 corners[3],
                           NsSolidInfo info)
{
    NsBrush brush;
    info.is_triangle = true;
    if (ns_brush_from_triangle(&brush, corners)) {
        ns_world_add_solid(world, layers, brush.bounds, brush.planes, brush.plane_count, info);
    }
    for (int i = 0; i < 3 && info.in_mesh && !world->full; i++) {
        NS_PUSH(world->triangles, corners[i]);
    }
}

bool ns_world_volume_touches(const NsWorld *world, const NsVolume *volume, NsBox hull, NsVec3 feet)
{
    if (!ns_box_overlaps(volume->bounds, ns_box_moved(hull, feet))) {
        return false;
    }
    NsHit hit = ns_no_hit();
    const NsSweep still = ns_sweep(hull, feet, feet);
    for (int i = 0; i < volume->solid_count; i++) {
        ns_solid_sweep(&world->shapes.items[volume->first_solid + i], world->planes.items, &still,
                       &hit);
    }
    return volume->solid_count == 0 || hit.starts_inside;
}

void ns_world_index(NsWorld *world)
{
    world->bounds = ns_box_empty();
    for (int layer = 0; layer < NS_LAYER_COUNT; layer++) {
        NsTree *tree = &world->layers[layer];
        ns_tree_build(tree);
        world->bounds = ns_box_union(world->bounds, tree->bounds);
    }
}

void ns_world_free(NsWorld *world)
{
    for (int layer = 0; layer < NS_LAYER_COUNT; layer++) {
        ns_tree_free(&world->layers[layer]);
    }
    free(world->planes.items);
    free(world->infos.items);
    free(world->shapes.items);
    free(world->triangles.items);
    *world = (NsWorld){0};
}

static NsLayer inferred_layer(const NsWorld *world, NsBox hull)
{
    const float half_width_u = ns_max(hull.max.x, hull.max.y);
    return half_width_u >= 0.75f * world->inferred_half_width_u   ? NS_LAYER_BODY
           : half_width_u >= 0.25f * world->inferred_half_width_u ? NS_LAYER_PROBE
                                                                  : NS_LAYER_SIGHT;
}

/* What is left of a hull once all height and the agent's width are built into the solids. Walls are
 * only guessed to within a few units, so a box that is a little wider counts as the agent. */
static NsBox inferred_hull(const NsWorld *world, NsBox hull)
{
    const float x = ns_max(hull.max.x - 1.25f * world->inferred_half_width_u, 0.0f);
    const float y = ns_max(hull.max.y - 1.25f * world->inferred_half_width_u, 0.0f);
    return ns_box(ns_vec(-x, -y, hull.min.z), ns_vec(x, y, hull.min.z));
}

static NsHit sweep_trees(const NsWorld *world, NsSweep real)
{
    NsHit hit = ns_no_hit();
    const NsBox hull = real.hull;
    ns_tree_sweep(&world->layers[NS_LAYER_REAL], world->planes.items, &real, &hit);
    if (hull.max.x > 0.0f) {
        ns_tree_sweep(&world->layers[NS_LAYER_CLIP], world->planes.items, &real, &hit);
    }
    if (world->inferred_half_width_u > 0.0f) {
        const NsSweep inferred = ns_sweep(inferred_hull(world, hull), real.from, real.to);
        ns_tree_sweep(&world->layers[inferred_layer(world, hull)], world->planes.items, &inferred,
                      &hit);
    }
    return hit;
}

NsHit ns_world_sweep(const NsWorld *world, NsBox hull, NsVec3 from, NsVec3 to)
{
    return sweep_trees(world, ns_sweep(hull, from, to));
}

bool ns_world_solid_blocks(const NsWorld *world, int solid, NsVec3 from, NsVec3 to)
{
    NsHit hit = ns_no_hit();
    const NsSweep line = ns_sweep(ns_hull(0.0f, 0.0f, 0.0f), from, to);
    ns_solid_sweep(&world->shapes.items[solid], world->planes.items, &line, &hit);
    return ns_hit_something(hit);
}

bool ns_world_is_ground(const NsWorld *world, const NsAgent *agent, NsHit hit)
{
    if (!ns_hit_something(hit) || hit.starts_inside) {
        return false;
    }
    return hit.normal.z >= agent->ground_normal_z_min ||
           (hit.normal.z > 0.01f && world->infos.items[hit.solid].kind == NS_SOLID_INFERRED_FLOOR);
}

bool ns_world_settle(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 point,
                     float range_u, NsVec3 *rest)
{
    /* From low down first, or a ceiling within range would be in the way. */
    for (int part = 0; part <= 4; part++) {
        const NsVec3 above = ns_raised(point, ns_max(range_u * (float)part / 4, 0.5f));
        const NsVec3 below = ns_raised(point, -range_u);
        const NsHit hit = ns_world_sweep(world, hull, above, below);
        if (ns_world_is_ground(world, agent, hit)) {
            *rest = ns_hit_position(hit, above, below);
            return true;
        }
    }
    return false;
}

/* Lists a layer's solids after those before, and returns the number of blocks that are then used.
 */
static int gather(const NsTree *tree, NsNearby *nearby, int *count)
{
    const int room = *count < NS_NEARBY_MAX ? NS_NEARBY_MAX - *count : 0;
    *count += ns_tree_gather(tree, nearby->region, nearby->solids + NS_NEARBY_MAX - room, room);
    return (*count + NS_LANES - 1) / NS_LANES;
}

static void fill_blocks(NsNearby *nearby, int first, int count)
{
    for (int i = first; i < count; i++) {
        ns_boxes_put(nearby->bounds, i, nearby->solids[i]->bounds);
    }
    for (int i = count; i % NS_LANES != 0; i++) {
        ns_boxes_put(nearby->bounds, i, ns_box_empty());
    }
}

static void refill(const NsWorld *world, NsNearby *nearby, const NsSweep *sweep)
{
    const NsBox around = ns_box_grown(sweep->reach, NEARBY_PLAN_U, NEARBY_HEIGHT_U);
    const NsVec3 move = ns_plan(ns_sub(sweep->to, sweep->from));
    const float moves = ns_min(NEARBY_MOVES, NEARBY_AHEAD_MAX_U / (ns_length(move) + 1.0f));
    nearby->region = ns_box_union(around, ns_box_moved(around, ns_scale(move, moves)));
    nearby->valid = true;
    int real_count = 0;
    gather(&world->layers[NS_LAYER_REAL], nearby, &real_count);
    nearby->real_blocks = gather(&world->layers[NS_LAYER_CLIP], nearby, &real_count);
    int count = nearby->real_blocks * NS_LANES;
    nearby->blocks = gather(&world->layers[NS_LAYER_BODY], nearby, &count);
    if (count <= NS_NEARBY_MAX) {
        fill_blocks(nearby, 0, real_count);
        fill_blocks(nearby, nearby->real_blocks * NS_LANES, count);
    }
}

static inline void sweep_blocks(const NsWorld *world, const NsNearby *nearby, int first, int end,
                                const NsSweep *sweep, NsHit *hit)
{
    const NsBoxes reach = ns_boxes_all(ns_box_grown(sweep->reach, -RESTING_U, -RESTING_U));
    for (int block = first; block < end; block++) {
        for (unsigned met = ns_boxes_overlap(&nearby->bounds[block], &reach); met != 0;) {
            ns_solid_sweep(nearby->solids[block * NS_LANES + ns_next_lane(&met)],
                           world->planes.items, sweep, hit);
        }
    }
}

NsHit ns_world_sweep_body(const NsWorld *world, NsNearby *nearby, const NsSweep *real)
{
    const NsBox hull = real->hull;
    assert(inferred_layer(world, hull) == NS_LAYER_BODY);
    if (!nearby->valid || !ns_box_contains(nearby->region, real->reach.min) ||
        !ns_box_contains(nearby->region, real->reach.max)) {
        refill(world, nearby, real);
    }
    if (nearby->blocks * NS_LANES > NS_NEARBY_MAX) {
        return sweep_trees(world, *real);
    }
    NsHit hit = ns_no_hit();
    sweep_blocks(world, nearby, 0, nearby->real_blocks, real, &hit);
    if (nearby->blocks > nearby->real_blocks) {
        const NsSweep inferred = ns_sweep(inferred_hull(world, hull), real->from, real->to);
        sweep_blocks(world, nearby, nearby->real_blocks, nearby->blocks, &inferred, &hit);
    }
    return hit;
}
