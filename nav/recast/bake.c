#include "nav/recast/bake.h"

#include "nav/recast/bridge.h"

/* Recast keeps heights in 13 bits, and its memory grows with the cells. */
enum { HEIGHT_CELLS_MAX = 8191, PLAN_CELLS_MAX = 16 << 20 };

/* A cell's ground type is 1 + these bits. */
enum { GROUND_ODD_SQUARE = 1, GROUND_CROUCH = 2, GROUND_STAIRS = 4, GROUND_RAMP = 8 };

typedef struct Bake {
    NsMap *map;
    const NsAgent *agent;
    NsWorld world; /* the solids that the mesh knows of; borrows the map's planes and infos */
    NS_LIST(NsRecastPolygon) polygons;
} Bake;

static bool is_hurt(const NsMap *map, NsBox hull, NsVec3 feet)
{
    for (int i = 0; i < map->hazards.count; i++) {
        const NsHazard *hazard = &map->hazards.items[i];
        if (hazard->damage_per_s > 0.0f &&
            ns_world_volume_touches(&map->world, &hazard->volume, hull, feet)) {
            return true;
        }
    }
    return false;
}

/* The surface under a point that Recast has rounded to its cells. */
static NsHit find_surface(const Bake *bake, NsVec3 *point)
{
    const NsVec3 above = ns_raised(*point, bake->agent->step_u);
    const NsVec3 below = ns_raised(*point, -bake->agent->step_u);
    const NsHit hit = ns_world_sweep(&bake->world, ns_hull(0.0f, 0.0f, 0.0f), above, below);
    if (ns_hit_something(hit) && !hit.starts_inside) {
        *point = ns_hit_position(hit, above, below);
    }
    return hit;
}

/* Recast keeps a circle clear of walls, which leaves the hull's corners in them. */
static bool hull_fits(const Bake *bake, NsVec3 point)
{
    const NsAgent *agent = bake->agent;
    const NsBox upper = ns_hull(agent->half_width_u, agent->step_u,
                                agent->crouch_height_u - bake->map->bake.cell_height_u);
    NsVec3 rest;
    return !ns_world_sweep(&bake->world, upper, point, point).starts_inside ||
           ns_world_settle(&bake->world, agent, ns_agent_hull(agent, true), point,
                           2 * agent->step_u, &rest);
}

static int classify(void *context, NsVec3 point, float headroom_u)
{
    const Bake *bake = context;
    const NsHit hit = find_surface(bake, &point);
    /* Recast sees only surfaces, so it finds floor inside large solids. */
    if (hit.starts_inside || !hull_fits(bake, point) ||
        is_hurt(bake->map, ns_agent_hull(bake->agent, false), point)) {
        return NS_GROUND_NONE;
    }
    const NsSolidKind kind =
        ns_hit_something(hit) ? bake->world.infos.items[hit.solid].kind : NS_SOLID_PLAIN;
    /* A chequerboard of types keeps areas as small as those of a game's own mesh. */
    const float size_u = bake->map->bake.area_size_u;
    const int square = (int)floorf(point.x / size_u) + (int)floorf(point.y / size_u);
    return 1 + (square % 2 != 0 ? GROUND_ODD_SQUARE : 0) +
           (headroom_u < bake->agent->height_u ? GROUND_CROUCH : 0) +
           (kind == NS_SOLID_STAIRS ? GROUND_STAIRS : 0) +
           (kind == NS_SOLID_RAMP ? GROUND_RAMP : 0);
}

static void add_polygon(void *context, const NsRecastPolygon *found)
{
    Bake *bake = context;
    NsRecastPolygon polygon = *found;
    for (int i = 0; i < polygon.corner_count; i++) {
        find_surface(bake, &polygon.corners[i]);
    }
    NS_PUSH(bake->polygons, polygon);
    NsArea area =
        ns_area_make((uint32_t)bake->polygons.count, polygon.corners, polygon.corner_count);
    const int bits = polygon.ground_type - 1;
    area.flags =
        (bits & GROUND_CROUCH ? NS_AREA_CROUCH : 0u) | (bits & GROUND_STAIRS ? NS_AREA_STAIRS : 0u);
    NS_PUSH(bake->map->mesh.areas, area);
}

/* Whether the mesh ends somewhere round this corner of a polygon. */
static bool corner_is_walled(const Bake *bake, int start, int corner)
{
    const NsVec3 pivot = bake->polygons.items[start].corners[corner];
    int here = start;
    for (int turns = 0; turns < bake->polygons.count; turns++) {
        here = bake->polygons.items[here].neighbours[corner];
        if (here == start || here == NS_NO_AREA) {
            break;
        }
        const NsRecastPolygon *polygon = &bake->polygons.items[here];
        for (int i = 0; i < polygon->corner_count; i++) {
            corner = ns_plan_distance(polygon->corners[i], pivot) == 0.0f ? i : corner;
        }
    }
    return here != start;
}

static void add_walk_links(const Bake *bake)
{
    for (int from = 0; from < bake->polygons.count; from++) {
        const NsRecastPolygon *polygon = &bake->polygons.items[from];
        for (int i = 0; i < polygon->corner_count; i++) {
            const int next = (i + 1) % polygon->corner_count;
            const NsVec3 a = polygon->corners[i];
            const NsVec3 b = polygon->corners[next];
            if (polygon->neighbours[i] != NS_NO_AREA) {
                ns_mesh_add_link(&bake->map->mesh, from, polygon->neighbours[i], a, b,
                                 ns_left_of(ns_heading(b, a)), corner_is_walled(bake, from, i),
                                 corner_is_walled(bake, from, next), ns_lerp(a, b, 0.5f));
            }
        }
    }
}

/* So that classes taller than the one baked for keep out of low places. */
static void measure_headroom(const Bake *bake)
{
    NsMesh *mesh = &bake->map->mesh;
    const float reach_u = 4 * bake->agent->height_u;
    for (int i = 0; i < mesh->links.count; i++) {
        NsVec3 floor = ns_mesh_area(mesh, mesh->links.items[i].to)->centre;
        find_surface(bake, &floor);
        const NsHit roof = ns_world_sweep(&bake->world, ns_hull(0.0f, 0.0f, 0.0f), floor,
                                          ns_raised(floor, reach_u));
        mesh->links.items[i].headroom_u =
            ns_max(roof.fraction * reach_u, bake->agent->crouch_height_u);
    }
}

static bool run_recast(Bake *bake, const NsPointList *triangles, NsError *error)
{
    const NsBakeSettings *settings = &bake->map->bake;
    if (triangles->count == 0) {
        return NS_FAIL(error, "there are none to make a mesh from (is this file an overlay?)");
    }
    NsBox bounds = bake->world.bounds;
    bounds.max.z += bake->agent->height_u;
    const NsVec3 size = ns_sub(bounds.max, bounds.min);
    if (size.x * size.y / (settings->cell_u * settings->cell_u) > (float)PLAN_CELLS_MAX ||
        size.z / settings->cell_height_u > (float)HEIGHT_CELLS_MAX) {
        return NS_FAIL(error,
                       "they span %g x %g x %g u, too much to bake; raise bake.cell or "
                       "bake.cell_height",
                       (double)size.x, (double)size.y, (double)size.z);
    }
    const NsRecastJob job = {triangles->items,
                             triangles->count / 3,
                             bounds,
                             settings->cell_u,
                             settings->cell_height_u,
                             bake->agent,
                             bake,
                             classify,
                             add_polygon};
    const char *failed_stage =
        ns_min(size.x, size.y) > 2 * bake->agent->half_width_u ? ns_recast_build(&job) : NULL;
    if (failed_stage != NULL) {
        return NS_FAIL(error, "Recast failed while %s; try a larger bake.area_size", failed_stage);
    }
    return bake->polygons.count > 0 ||
           NS_FAIL(error, "they give no ground that is wide and level enough to walk on");
}

bool ns_bake_mesh(NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent, NsError *error)
{
    (void)chosen;
    Bake bake = {.map = map, .agent = agent};
    bake.world.planes = map->world.planes;
    bake.world.infos = map->world.infos;
    NsTree *known = &bake.world.layers[NS_LAYER_REAL];
    NsPointList triangles = {0};
    for (int id = 0; id < map->world.infos.count; id++) {
        const NsSolid solid = map->world.shapes.items[id];
        const NsSolidInfo *info = &map->world.infos.items[id];
        if (info->in_mesh) {
            NS_PUSH(known->solids, solid);
        }
        if (info->in_mesh && !info->is_triangle) {
            ns_convex_triangles(&solid, map->world.planes.items, &triangles);
        }
    }
    for (int i = 0; i < map->world.triangles.count; i++) {
        NS_PUSH(triangles, map->world.triangles.items[i]);
    }
    ns_world_index(&bake.world);
    const bool ok = run_recast(&bake, &triangles, error);
    if (ok) {
        add_walk_links(&bake);
        ns_mesh_index(&map->mesh);
        ns_bake_ledges(&map->mesh, &bake.world, agent, map->bake.max_drop_u);
        measure_headroom(&bake);
    }
    ns_tree_free(known);
    free(triangles.items);
    free(bake.polygons.items);
    return ok;
}
