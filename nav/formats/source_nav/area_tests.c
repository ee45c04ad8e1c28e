#include "nav/formats/source_nav/area_tests.h"

#include <inttypes.h>

static const float STAIRS_SIZE_MIN_U = 20.0f, STAIRS_FLATNESS_MIN = 0.95f;
static const float SAMPLE_U = 5.0f, SAMPLE_REACH_U = 59.0f, TREAD_NORMAL_Z_MIN = 0.97f;
static const float RISER_MIN_U = 5.1f, RISER_MAX_U = 18.0f + NS_SKIN_U;

enum { SAMPLES_MAX = 1024 };

/* In the order in which they overrule each other. */
typedef enum Stairs { MAYBE_STAIRS, STAIRS, NOT_STAIRS } Stairs;

static Stairs test_line(const NsWorld *world, const NsArea *area, NsVec3 from, NsVec3 to)
{
    from = ns_area_nearest(area, from);
    to = ns_area_nearest(area, to);
    if (fabsf(to.z - from.z) <= RISER_MAX_U) {
        return MAYBE_STAIRS;
    }
    const int samples = (int)ns_min(ns_distance_2d(from, to) / SAMPLE_U, SAMPLES_MAX) + 1;
    Stairs answer = MAYBE_STAIRS;
    float last_z = 0.0f;
    for (int i = 0; i <= samples; i++) {
        const NsVec3 above =
            ns_raised(ns_lerp(from, to, (float)i / (float)samples), SAMPLE_REACH_U);
        const NsVec3 below = ns_raised(above, -2 * SAMPLE_REACH_U);
        const NsHit hit = ns_world_sweep(world, ns_hull(0.0f, 0.0f, 0.0f), above, below);
        const float z = ns_hit_position(hit, above, below).z;
        const float riser_u = i > 0 ? fabsf(z - last_z) : 0.0f;
        if (!ns_hit_something(hit) || hit.starts_inside || hit.normal.z < TREAD_NORMAL_Z_MIN ||
            world->infos.items[hit.solid].is_triangle || riser_u > RISER_MAX_U) {
            return NOT_STAIRS;
        }
        answer = riser_u >= RISER_MIN_U ? STAIRS : answer;
        last_z = z;
    }
    return answer;
}

static NsVec3 normal_at(const NsArea *area, int corner)
{
    const NsVec3 at = ns_area_corner(area, corner);
    return ns_unit(ns_cross(ns_sub(ns_area_corner(area, corner + 1), at),
                            ns_sub(ns_area_corner(area, corner + 3), at)));
}

/* It tries the four edges and the two midlines. */
static bool is_stairs(const NsWorld *world, const NsArea *area)
{
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    if (ns_max(size.x, size.y) <= STAIRS_SIZE_MIN_U ||
        ns_dot(normal_at(area, 0), normal_at(area, 2)) < STAIRS_FLATNESS_MIN) {
        return false;
    }
    const NsBox inner = ns_box_grown(area->bounds, -SAMPLE_U, 0.0f);
    Stairs answer = MAYBE_STAIRS;
    for (int i = 0; i < 3; i++) {
        const NsVec3 at = ns_lerp(inner.min, inner.max, (float)i / 2);
        const Stairs east =
            test_line(world, area, ns_vec(inner.min.x, at.y, 0), ns_vec(inner.max.x, at.y, 0));
        const Stairs south =
            test_line(world, area, ns_vec(at.x, inner.min.y, 0), ns_vec(at.x, inner.max.y, 0));
        answer = east > answer ? east : answer;
        answer = south > answer ? south : answer;
    }
    return answer == STAIRS;
}

void ns_nav_find_stairs(NsMesh *mesh, const NsWorld *world)
{
    for (int i = 0; i < mesh->areas.count; i++) {
        NsArea *area = &mesh->areas.items[i];
        area->flags =
            is_stairs(world, area) ? NS_AREA_STAIRS : area->flags & ~(uint32_t)NS_AREA_STAIRS;
    }
}

/* `blockers` has a name for each area that is blocked. */
static void mark_blocked(const NsMap *map, const NsVolume *volume, const char **blockers)
{
    const NsVec3 zero = {0};
    NsAreaQuery query = ns_area_query(&map->mesh.index, volume->bounds);
    for (int i; (i = ns_area_query_next(&query)) != NS_NO_AREA;) {
        if (blockers[i] == NULL &&
            ns_world_volume_touches(&map->world, volume,
                                    ns_area_block_box(ns_mesh_area(&map->mesh, i)), zero)) {
            blockers[i] = map->world.infos.items[volume->first_solid].name;
        }
    }
}

static void find_blockers(const NsMap *map, const char **blockers)
{
    for (int layer = NS_LAYER_REAL; layer <= NS_LAYER_CLIP; layer++) {
        const NsTree *tree = &map->world.layers[layer];
        for (int i = 0; i < tree->solids.count; i++) {
            const NsSolid *solid = &tree->solids.items[i];
            const NsSolidInfo *info = &map->world.infos.items[solid->id];
            if (info->in_mesh && !info->never_blocks_areas && !info->is_triangle) {
                mark_blocked(map, &(NsVolume){solid->bounds, solid->id, 1}, blockers);
            }
        }
    }
    for (int i = 0; i < map->wiring.entities.count; i++) {
        const NsIoEntity *io = &map->wiring.entities.items[i];
        if (io->kind != NS_IO_NAV_BLOCKER || io->starts_disabled || io->inputs != 0 ||
            io->teams != NS_BOTH_TEAMS || io->volume.solid_count == 0) {
            continue;
        }
        NsAreaQuery query = ns_area_query(&map->mesh.index, io->volume.bounds);
        for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
            if (ns_box_overlaps(io->volume.bounds, ns_mesh_area(&map->mesh, area)->bounds)) {
                blockers[area] = io->name;
            }
        }
    }
}

void ns_nav_block_areas(NsMap *map)
{
    NsMesh *mesh = &map->mesh;
    const char **blockers = NS_NEW(const char *, mesh->areas.count);
    find_blockers(map, blockers);
    for (int i = 0; i < mesh->links.count; i++) {
        mesh->links.items[i].closed |= blockers[mesh->links.items[i].to] != NULL;
    }
    int count = 0;
    int example = 0;
    for (int i = mesh->areas.count - 1; i >= 0; i--) {
        count += blockers[i] != NULL;
        example = blockers[i] != NULL ? i : example;
    }
    if (count > 0) {
        const NsArea *area = ns_mesh_area(mesh, example);
        ns_map_add_count(map, NULL, "blocked_areas", count);
        NS_MAP_WARN(map,
                    "Areas that the game blocks are left out of routes: %d, such as area %" PRIu32
                    " at (%.0f, %.0f, %.0f), by %s.",
                    count, area->id, (double)area->centre.x, (double)area->centre.y,
                    (double)area->centre.z, blockers[example]);
    }
    free(blockers);
}
