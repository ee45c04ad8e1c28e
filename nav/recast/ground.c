/* Gives Recast a map's triangles, tells it what each cell of ground is, and takes its polygons. */
#include <stdatomic.h>

#include "nav/base/load_progress.h"
#include "nav/base/parallel.h"
#include "nav/base/trig.h"
#include "nav/map/platform.h"
#include "nav/recast/steps.h"
#include "nav/space/nearby.h"

enum { ODD_SQUARE = 1, CROUCH = 2, STAIRS = 4, RAMP = 8, TRIGGER = 16, AREA_TYPE_SHIFT = 5 };

/* Recast goes east along each row, and through every floor of a cell in turn. */
static const NsVec3 EASTWARD = {8.0f, 0.0f, 0.0f};
static const float STOREY_U = 64.0f;
enum { STOREYS = 16 };

/* In all the tiles that are baked at once, which bounds the memory that threads add. */
enum { CELLS_AT_ONCE_MAX = 1 << 20 };

/* One row of tiles, which is baked apart from the others. */
typedef struct Ground {
    const NsBake *bake;
    NsPolygons polygons; /* numbered within the row */
    const char *failed_stage;
    int first_of_tile;
    /* What each of Recast's ground types stands for: the bits above, and an area type. */
    int meanings[NS_GROUND_TYPE_MAX + 1];
    int type_count;
    bool out_of_types;
    NsNearby *nearby;        /* by storey, wrapping round */
    NsBoxSet volumes;        /* round the hazards and the triggers */
    atomic_int *stages_done; /* in all the rows */
} Ground;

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

/* Ground there comes and goes, or has a platform come down on it. */
static bool is_in_shaft(const NsMap *map, NsBox body)
{
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        if (ns_is_platform(mover) && ns_box_overlaps(ns_platform_shaft(mover), body)) {
            return true;
        }
    }
    return false;
}

/* `nearby` may be NULL. */
static NsHit find_surface(const NsWorld *world, NsNearby *nearby, const NsAgent *agent,
                          NsVec3 *point)
{
    const NsSweep fall = ns_sweep(ns_hull(0.0f, 0.0f, 0.0f), ns_raised(*point, agent->step_u),
                                  ns_raised(*point, -agent->step_u));
    const NsHit hit = nearby != NULL ? ns_world_sweep_near(world, nearby, &fall, EASTWARD)
                                     : ns_world_sweep_trees(world, &fall);
    if (ns_hit_something(hit) && !hit.starts_inside) {
        *point = ns_hit_position(hit, fall.from, fall.to);
    }
    return hit;
}

NsHit ns_find_surface(const NsWorld *world, const NsAgent *agent, NsVec3 *point)
{
    return find_surface(world, NULL, agent, point);
}

/* Recast keeps a circle clear of walls, which leaves the hull's corners in them. */
static bool hull_fits(const NsBake *bake, NsNearby *nearby, NsVec3 point)
{
    const NsAgent *agent = bake->agent;
    const NsBox upper = ns_hull(agent->half_width_u, agent->step_u,
                                agent->crouch_height_u - bake->grid.cell_height_u);
    const NsSweep still = ns_sweep(upper, point, point);
    NsVec3 rest;
    return !ns_world_sweep_near(&bake->world, nearby, &still, EASTWARD).starts_inside ||
           ns_world_settle(&bake->world, agent, ns_agent_hull(agent, true), point,
                           2 * agent->step_u, &rest);
}

static NsBoxSet list_volumes(NsArena *arena, const NsMap *map)
{
    const NsBoxSet volumes = ns_box_set_make(arena, map->hazards.count + map->triggers.count);
    for (int i = 0; i < map->hazards.count; i++) {
        ns_box_set_put(volumes, i, map->hazards.items[i].volume.bounds);
    }
    for (int i = 0; i < map->triggers.count; i++) {
        ns_box_set_put(volumes, map->hazards.count + i, map->triggers.items[i].volume.bounds);
    }
    return volumes;
}

static int type_for(Ground *ground, int meaning)
{
    for (int type = 1; type <= ground->type_count; type++) {
        if (ground->meanings[type] == meaning) {
            return type;
        }
    }
    if (ground->type_count == NS_GROUND_TYPE_MAX) {
        ground->out_of_types = true;
        return NS_GROUND_NONE;
    }
    ground->meanings[++ground->type_count] = meaning;
    return ground->type_count;
}

NS_HOT static int classify(void *context, NsVec3 point, float headroom_u, int area_type)
{
    Ground *ground = context;
    const NsBake *bake = ground->bake;
    int meaning = (area_type == NS_AREA_TYPE_MAX ? NS_TYPE_GROUND : area_type) << AREA_TYPE_SHIFT;
    const NsBox hull = ns_agent_hull(bake->agent, false);
    if (bake->settings.values[NS_BAKE_FIT_HULL] != 0) {
        NsNearby *nearby = &ground->nearby[(unsigned)(int)(point.z / STOREY_U) % STOREYS];
        const NsHit hit = find_surface(&bake->world, nearby, bake->agent, &point);
        /* Recast sees only surfaces, so it finds floor inside large solids. */
        if (hit.starts_inside || !hull_fits(bake, nearby, point)) {
            return NS_GROUND_NONE;
        }
        const NsSolidKind kind =
            ns_hit_something(hit) ? bake->world.infos.items[hit.solid].kind : NS_SOLID_PLAIN;
        meaning |= (headroom_u < bake->agent->height_u ? CROUCH : 0) |
                   (kind == NS_SOLID_STAIRS ? STAIRS : 0) | (kind == NS_SOLID_RAMP ? RAMP : 0);
    }
    const NsBox body = ns_box_moved(hull, point);
    NsBoxSearch volumes = ns_box_search(ground->volumes, body);
    const bool is_at_volume = ns_box_search_next(&volumes) >= 0;
    if ((is_at_volume && is_hurt(bake->map, hull, point)) || is_in_shaft(bake->map, body)) {
        return NS_GROUND_NONE;
    }
    meaning |= is_at_volume && ns_trigger_at(bake->map, bake->agent, point) != NULL ? TRIGGER : 0;
    /* A chequerboard of types keeps areas as small as those of a game's own mesh. */
    const float size_u = bake->settings.values[NS_BAKE_AREA_SIZE_U];
    if (size_u > 0.0f && ((int)floorf(point.x / size_u) + (int)floorf(point.y / size_u)) % 2 != 0) {
        meaning |= ODD_SQUARE;
    }
    return type_for(ground, meaning);
}

static void add_polygon(void *context, const NsPolygon *found, const NsVec3 *detail)
{
    Ground *ground = context;
    const NsBake *bake = ground->bake;
    NsPolygon polygon = *found;
    const int meaning = ground->meanings[found->area_type];
    polygon.area_type = meaning >> AREA_TYPE_SHIFT;
    polygon.flags =
        (meaning & CROUCH ? NS_AREA_CROUCH : 0u) | (meaning & STAIRS ? NS_AREA_STAIRS : 0u);
    for (int i = 0; i < polygon.corner_count; i++) {
        ns_find_surface(&bake->world, bake->agent, &polygon.corners[i]);
        polygon.neighbours[i] += polygon.neighbours[i] >= 0 ? ground->first_of_tile : 0;
    }
    polygon.first_detail = ground->polygons.detail.count;
    for (int i = 0; i < polygon.detail_count; i++) {
        NsVec3 point = detail[i];
        ns_find_surface(&bake->world, bake->agent, &point);
        NS_PUSH(ground->polygons.detail, point);
    }
    NS_PUSH(ground->polygons.list, polygon);
}

static void note_stages(const NsBake *bake, int done)
{
    ns_note_load_step(
        &(NsLoadStep){bake->map->path, "baking the mesh", bake->world.infos.count, done,
                      NS_RECAST_STAGES * bake->grid.tile_columns * bake->grid.tile_rows});
}

static void advance(void *context)
{
    const Ground *ground = context;
    note_stages(ground->bake, ++*ground->stages_done);
}

static NsPointList all_triangles(const NsWorld *world)
{
    NsPointList triangles = {0};
    for (int id = 0; id < world->infos.count; id++) {
        if (world->infos.items[id].in_mesh && !world->infos.items[id].is_triangle) {
            ns_convex_triangles(&world->shapes.items[id], world->planes.items, &triangles);
        }
    }
    for (int i = 0; i < world->triangles.count; i++) {
        NS_PUSH(triangles, world->triangles.items[i]);
    }
    return triangles;
}

/* Those that the bake of these tiles of a row can see, in their order. */
static void select_triangles(const NsRecastJob *job, const NsPointList *all, int row, int column,
                             int columns, NsPointList *selected)
{
    const NsBakeGrid *grid = &job->grid;
    const float width_u = (float)grid->tile_width_cells * grid->cell_u;
    const float depth_u = (float)grid->tile_depth_cells * grid->cell_u;
    const NsVec3 corner = {grid->bounds.min.x + (float)column * width_u,
                           grid->bounds.max.y - (float)row * depth_u, 0};
    const NsBox seen = ns_box_grown(
        ns_box_between(corner, ns_add(corner, ns_vec((float)columns * width_u, -depth_u, 0))),
        (float)(ns_recast_border_cells(job) + 1) * grid->cell_u, 0);
    selected->count = 0;
    for (int i = 0; i < all->count; i += 3) {
        if (ns_box_overlaps_2d(seen, ns_box_of_points(&all->items[i], 3))) {
            for (int k = 0; k < 3; k++) {
                NS_PUSH(*selected, all->items[i + k]);
            }
        }
    }
}

typedef struct Rows {
    NsRecastJob job;
    NsPointList triangles;
    Ground *grounds;
} Rows;

static void bake_row(void *context, int row)
{
    const Rows *rows = context;
    Ground *ground = &rows->grounds[row];
    NsRecastJob job = rows->job;
    const int columns = job.grid.tile_columns;
    NsPointList of_row = {0};
    NsPointList of_tile = {0};
    job.context = ground;
    ground->nearby = NS_NEW(NsNearby, STOREYS);
    select_triangles(&job, &rows->triangles, row, 0, columns, &of_row);
    for (int column = 0; column < columns && ground->failed_stage == NULL; column++) {
        select_triangles(&job, &of_row, row, column, 1, &of_tile);
        job.triangles = of_tile.items;
        job.triangle_count = of_tile.count / 3;
        ground->first_of_tile = ground->polygons.list.count;
        ground->failed_stage =
            of_tile.count > 0 ? ns_recast_build(&job, row * columns + column) : NULL;
        *ground->stages_done += of_tile.count > 0 ? 0 : NS_RECAST_STAGES;
    }
    free(ground->nearby);
    free(of_row.items);
    free(of_tile.items);
}

static void append_row(NsPolygons *all, const NsPolygons *row)
{
    const int first = all->list.count;
    for (int i = 0; i < row->list.count; i++) {
        NsPolygon polygon = row->list.items[i];
        polygon.id = (uint32_t)(first + i) + 1;
        polygon.first_detail += all->detail.count;
        for (int k = 0; k < polygon.corner_count; k++) {
            polygon.neighbours[k] += polygon.neighbours[k] >= 0 ? first : 0;
        }
        NS_PUSH(all->list, polygon);
    }
    for (int i = 0; i < row->detail.count; i++) {
        NS_PUSH(all->detail, row->detail.items[i]);
    }
}

static int threads_for(const NsBakeGrid *grid)
{
    const int64_t room =
        CELLS_AT_ONCE_MAX / ((int64_t)grid->tile_width_cells * grid->tile_depth_cells);
    return room < 1 ? 1 : room < ns_core_count() ? (int)room : ns_core_count();
}

bool ns_bake_polygons(NsBake *bake, NsError *error)
{
    const NsBakeSettings *settings = &bake->settings;
    NsArena scratch = {0};
    atomic_int stages_done = 0;
    note_stages(bake, 0);
    Rows rows = {
        {.settings = settings,
         .ground_normal_z_min =
             settings->given[NS_BAKE_AGENT_SLOPE_DEGREES]
                 ? ns_cos(settings->values[NS_BAKE_AGENT_SLOPE_DEGREES] * NS_RADIANS_PER_DEGREE)
                 : bake->agent->ground_normal_z_min,
         .grid = bake->grid,
         .classify = classify,
         .emit = add_polygon,
         .advance = advance},
        all_triangles(&bake->map->world),
        NS_ARENA_NEW(&scratch, Ground, bake->grid.tile_rows)};
    const NsBoxSet volumes = list_volumes(&scratch, bake->map);
    for (int i = 0; i < bake->grid.tile_rows; i++) {
        rows.grounds[i] = (Ground){.bake = bake, .volumes = volumes, .stages_done = &stages_done};
    }
    ns_in_parallel(threads_for(&bake->grid), bake->grid.tile_rows, bake_row, &rows);
    const char *failed_stage = NULL;
    bool out_of_types = false;
    for (int i = 0; i < bake->grid.tile_rows; i++) {
        Ground *row = &rows.grounds[i];
        append_row(&bake->polygons, &row->polygons);
        ns_polygons_free(&row->polygons);
        failed_stage = failed_stage != NULL ? failed_stage : row->failed_stage;
        out_of_types |= row->out_of_types;
    }
    ns_arena_free(&scratch);
    free(rows.triangles.items);
    if (failed_stage == NS_RECAST_TOO_MANY_FLOORS) {
        return NS_FAIL(error,
                       "more than %d floors lie above one another, which is Recast's limit%s",
                       NS_RECAST_FLOORS_MAX, ns_bake_frame_hint(bake->map));
    }
    if (failed_stage != NULL) {
        bake->is_beyond_recast = true;
        return NS_FAIL(
            error,
            "Recast failed while %s; try another bake.tile_size, bake.area_size or bake.partition",
            failed_stage);
    }
    return !out_of_types ||
           NS_FAIL(error,
                   "its volumes have too many area types for bake.fit_hull or bake.area_size");
}
