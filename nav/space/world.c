#include "nav/space/world.h"

#include "nav/space/brush.h"

/* The floor under an area that is nearly upright is carried on along its slope without limit. */
static const float REACH_MAX_U = 64 * NS_COORDINATE_MAX_U;

bool ns_world_add_solid(NsWorld *world, unsigned layers, NsBox bounds, const NsPlane *planes,
                        int plane_count, NsSolidInfo info)
{
    if (world->infos.count == NS_SOLIDS_MAX || world->planes.count + plane_count >= NS_PLANES_MAX) {
        world->full = true;
        return false;
    }
    const NsSolid solid = {bounds, world->infos.count, (uint32_t)world->planes.count & 0xFFFFFFu,
                           (uint32_t)plane_count & 0xFFu};
    float steepest_z = 1.0f;
    for (int i = 0; i < plane_count; i++) {
        NS_PUSH(world->planes, planes[i]);
        steepest_z =
            planes[i].normal.z > 0.0f ? ns_min(steepest_z, planes[i].normal.z) : steepest_z;
    }
    NS_PUSH(world->steepest_z, steepest_z);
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
    for (int i = 0; i < count; i++) {
        if (!ns_within(points[i], ns_vec(0.0f, 0.0f, 0.0f), REACH_MAX_U)) {
            return false;
        }
    }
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

NsVolume ns_world_take_out(NsWorld *world, int first)
{
    NsVolume volume = {ns_box_empty(), first, world->infos.count - first};
    for (int layer = 0; layer < NS_LAYER_COUNT; layer++) {
        NsTree *tree = &world->layers[layer];
        while (tree->solids.count > 0 && tree->solids.items[tree->solids.count - 1].id >= first) {
            volume.bounds =
                ns_box_union(volume.bounds, tree->solids.items[--tree->solids.count].bounds);
            tree->built_count = 0;
        }
    }
    return volume;
}

bool ns_world_volume_holds(const NsWorld *world, const NsVolume *volume, NsVec3 point)
{
    for (int i = 0; i < volume->solid_count; i++) {
        const NsSolid *solid = &world->shapes.items[volume->first_solid + i];
        bool holds = ns_box_contains(solid->bounds, point);
        for (int k = 0; k < solid->plane_count && holds; k++) {
            const NsPlane plane = world->planes.items[solid->first_plane + k];
            holds = ns_dot(plane.normal, point) <= plane.distance_u;
        }
        if (holds) {
            return true;
        }
    }
    return volume->solid_count == 0 && ns_box_contains(volume->bounds, point);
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
    free(world->steepest_z.items);
    free(world->triangles.items);
    *world = (NsWorld){0};
}

/* A bit for each layer that has solids and that the hull meets. */
NS_INLINE unsigned layers_for(const NsWorld *world, NsBox hull)
{
    return (world->layers[NS_LAYER_REAL].nodes.count > 0 ? NS_BLOCKS_ALL : 0u) |
           (hull.max.x > 0.0f && world->layers[NS_LAYER_CLIP].nodes.count > 0 ? NS_BLOCKS_BODIES
                                                                              : 0u) |
           (world->inferred_half_width_u > 0.0f ? 1u << ns_world_inferred_layer(world, hull) : 0u);
}

enum { ALL_LAYERS = (1 << NS_LAYER_COUNT) - 1 };

/* A sweep, as each layer that it meets takes it. */
typedef struct Layered {
    unsigned layers;
    const NsSweep *real;
    NsSweep inferred;
} Layered;

NS_INLINE void lay(Layered *layered, const NsWorld *world, unsigned wanted, const NsSweep *real)
{
    layered->layers = layers_for(world, real->hull) & wanted;
    layered->real = real;
    if (layered->layers >> NS_LAYER_BODY != 0) {
        layered->inferred =
            ns_sweep(ns_world_inferred_hull(world, real->hull), real->from, real->to);
    }
}

static const NsSweep *sweep_for(const Layered *layered, unsigned layer)
{
    return layer < NS_LAYER_BODY ? layered->real : &layered->inferred;
}

NsHit ns_world_sweep_trees(const NsWorld *world, const NsSweep *real)
{
    NsHit hit = ns_no_hit();
    Layered layered;
    lay(&layered, world, ALL_LAYERS, real);
    while (layered.layers != 0) {
        const unsigned layer = (unsigned)ns_next_lane(&layered.layers);
        ns_tree_sweep(&world->layers[layer], world->planes.items, sweep_for(&layered, layer), false,
                      &hit);
    }
    return hit;
}

NsHit ns_world_sweep(const NsWorld *world, NsBox hull, NsVec3 from, NsVec3 to)
{
    const NsSweep sweep = ns_sweep(hull, from, to);
    return ns_world_sweep_trees(world, &sweep);
}

static bool blocks(const NsWorld *world, unsigned wanted, NsBlocker *likely, int count,
                   const NsSweep *real)
{
    NsHit hit = ns_no_hit();
    Layered layered;
    lay(&layered, world, wanted, real);
    for (int i = 0; i < count; i++) {
        const unsigned layer = likely[i] % NS_LAYER_COUNT;
        if (likely[i] != 0 && (layered.layers >> layer & 1u) &&
            (i == 0 || likely[i] != likely[0])) {
            ns_solid_sweep(&world->shapes.items[likely[i] / NS_LAYER_COUNT - 1],
                           world->planes.items, sweep_for(&layered, layer), &hit);
        }
        if (ns_hit_something(hit)) {
            likely[0] = likely[i];
            return true;
        }
    }
    while (layered.layers != 0) {
        const unsigned layer = (unsigned)ns_next_lane(&layered.layers);
        ns_tree_sweep(&world->layers[layer], world->planes.items, sweep_for(&layered, layer), true,
                      &hit);
        if (ns_hit_something(hit)) {
            likely[0] = (NsBlocker)(hit.solid + 1) * NS_LAYER_COUNT + layer;
            return true;
        }
    }
    return false;
}

bool ns_world_blocks(const NsWorld *world, NsBlocker *likely, int count, const NsSweep *real)
{
    return blocks(world, ALL_LAYERS, likely, count, real);
}

bool ns_world_real_part_blocks(const NsWorld *world, NsBlocker *likely, const NsSweep *real)
{
    return blocks(world, NS_BLOCKS_ALL | NS_BLOCKS_BODIES, likely, 1, real);
}

bool ns_world_is_ground(const NsWorld *world, const NsAgent *agent, NsHit hit)
{
    if (!ns_hit_something(hit) || hit.starts_inside) {
        return false;
    }
    return hit.normal.z >= agent->ground_normal_z_min ||
           (hit.normal.z > 0.01f && world->infos.items[hit.solid].kind == NS_SOLID_INFERRED_FLOOR);
}

NsHit ns_world_sweep_agent(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 from,
                           NsVec3 to)
{
    const NsSweep sweep = ns_sweep_shaped(hull, agent->is_cylinder, from, to);
    return ns_world_sweep_trees(world, &sweep);
}

bool ns_world_settle(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 point,
                     float range_u, NsVec3 *rest)
{
    NsAgent box = *agent;
    box.is_cylinder = 0;
    return ns_world_settle_agent(world, &box, hull, point, range_u, rest);
}

bool ns_world_settle_agent(const NsWorld *world, const NsAgent *agent, NsBox hull, NsVec3 point,
                           float range_u, NsVec3 *rest)
{
    /* From low down first, or a ceiling within range would be in the way. */
    for (int part = 0; part <= 4; part++) {
        const NsVec3 above = ns_raised(point, ns_max(range_u * (float)part / 4, 0.5f));
        const NsVec3 below = ns_raised(point, -range_u);
        const NsHit hit = ns_world_sweep_agent(world, agent, hull, above, below);
        if (ns_world_is_ground(world, agent, hit)) {
            *rest = ns_hit_position(hit, above, below);
            return true;
        }
    }
    return false;
}
