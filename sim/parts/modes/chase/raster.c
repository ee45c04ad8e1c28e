#include "sim/parts/modes/chase/raster.h"

#include "nav/base/units.h"
#include "nav/map/storeys.h"

/* Ground that is cut off and smaller than this has no room for a chase. */
enum { PART_CELLS_MIN = 9 };

/* The way between two cells is walked in this many strides, so that a ledge is not a slope. */
enum { STRIDES = 4 };

/* Any body in the cell must be out of harm, not just one at its centre. */
static bool is_safe(const NsStage *stage, const NsCells *cells, NsVec3 feet)
{
    const float slack_u = cells->side_u / 2 - stage->profile.agent.half_width_u - NS_SKIN_U;
    bool safe = true;
    for (int i = NS_STRAIGHT_STEPS; i < NS_CELL_STEPS; i++) {
        const NsVec3 offset = {(float)NS_STEPS[i].x, (float)NS_STEPS[i].y, 0.0f};
        safe &= !ns_stage_is_unsafe(stage, ns_along(feet, offset, slack_u));
    }
    return safe;
}

/* Of two floors in a cell, the lower is kept. */
static void offer_floor(const NsStage *stage, NsCells *cells, int cell, float z)
{
    NsVec3 feet;
    if ((cells->kinds[cell] == NS_CELL_BLOCKED ||
         z < cells->floors_z[cell] - stage->profile.agent.step_u) &&
        ns_stage_stand(stage, ns_at_height(ns_cell_centre(cells, cell), z), false, &feet) &&
        is_safe(stage, cells, feet)) {
        cells->kinds[cell] = NS_CELL_GROUND;
        cells->floors_z[cell] = feet.z;
    }
}

static int largest_storey(const NsStage *stage, const NsStoreys *storeys)
{
    const NsMesh *mesh = &stage->map->mesh;
    double sizes_u2[NS_STOREYS_MAX] = {0};
    int largest = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        const int storey = ns_storey_of(storeys, area);
        sizes_u2[storey] += stage->reach[0][i] == NS_REACH_INSIDE ? ns_area_size_u2(area) : 0;
        largest = sizes_u2[storey] > sizes_u2[largest] ? storey : largest;
    }
    return largest;
}

static void lay_floors_on_mesh(NsStage *stage, NsCells *cells)
{
    const NsMesh *mesh = &stage->map->mesh;
    const NsAgent *agent = &stage->profile.agent;
    const NsStoreys storeys =
        ns_find_storeys(mesh->areas.items, mesh->areas.count, agent->height_u);
    const int storey = largest_storey(stage, &storeys);
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        NsCellQuery query =
            ns_cell_query(cells, ns_box_grown(area->bounds, agent->half_width_u, 0));
        for (int cell; ns_storey_of(&storeys, area) == storey &&
                       (cell = ns_cell_query_next(&query)) != NS_NO_CELL;) {
            const NsVec3 centre = ns_cell_centre(cells, cell);
            const NsVec3 spot = ns_area_nearest(area, centre);
            if (ns_distance_2d(spot, centre) <= agent->half_width_u) {
                offer_floor(stage, cells, cell, spot.z);
            }
        }
    }
    if (storeys.count > 1) {
        NS_STAGE_WARN(stage,
                      "%s: a grid has one layer, so the chase keeps to storey %d of %d, which has "
                      "the most ground. Spawns and goals elsewhere move to its nearest cell.",
                      stage->map->name, storey + 1, storeys.count);
    }
}

static bool can_walk(const NsStage *stage, NsVec3 from, NsVec3 to)
{
    const NsWorld *world = &stage->map->world;
    const NsAgent *agent = &stage->profile.agent;
    const NsBox hull = ns_agent_hull(agent, true);
    const int strides = from.z == to.z ? 1 : STRIDES;
    NsVec3 feet = from;
    for (int i = 1; i <= strides; i++) {
        const NsVec3 lifted = ns_raised(feet, agent->step_u);
        const NsVec3 ahead = ns_at_height(ns_lerp(from, to, (float)i / (float)strides), lifted.z);
        const NsVec3 below = ns_raised(ahead, -2 * agent->step_u);
        const NsHit landing = ns_world_sweep(world, hull, ahead, below);
        if (ns_hit_something(ns_world_sweep(world, hull, lifted, ahead)) ||
            !ns_world_is_ground(world, agent, landing)) {
            return false;
        }
        feet = ns_hit_position(landing, ahead, below);
    }
    return fabsf(feet.z - to.z) <= agent->step_u;
}

/* A grid has no edges, so a thin wall or a ledge between two cells takes the higher one. */
static void block_barriers(const NsStage *stage, NsCells *cells)
{
    for (int cell = 0; cell < ns_cell_count(cells); cell++) {
        for (int i = 0; i < NS_STRAIGHT_STEPS / 2 && cells->kinds[cell] == NS_CELL_GROUND; i++) {
            const int next = ns_cell_beside(cells, cell, NS_STEPS[i]);
            if (ns_cell_kind(cells, next) == NS_CELL_GROUND &&
                !can_walk(stage, ns_cell_centre(cells, cell), ns_cell_centre(cells, next))) {
                cells->kinds[cells->floors_z[next] > cells->floors_z[cell] ? next : cell] =
                    NS_CELL_BLOCKED;
            }
        }
    }
}

/* Lists the ground that is joined to `start`, and returns how much there is. */
static int flood(const NsCells *cells, int start, bool *seen, int *part)
{
    int count = 0;
    part[count++] = start;
    seen[start] = true;
    for (int head = 0; head < count; head++) {
        for (int i = 0; i < NS_STRAIGHT_STEPS; i++) {
            const int next = ns_cell_beside(cells, part[head], NS_STEPS[i]);
            if (ns_cell_kind(cells, next) == NS_CELL_GROUND && !seen[next]) {
                seen[next] = true;
                part[count++] = next;
            }
        }
    }
    return count;
}

typedef struct Census {
    int open, largest_part;
} Census;

static Census block_pockets(NsCells *cells)
{
    bool *seen = NS_NEW(bool, ns_cell_count(cells));
    int *part = NS_NEW(int, ns_cell_count(cells));
    Census census = {0};
    for (int cell = 0; cell < ns_cell_count(cells); cell++) {
        const int size = cells->kinds[cell] == NS_CELL_GROUND && !seen[cell]
                             ? flood(cells, cell, seen, part)
                             : 0;
        for (int i = 0; i < size && size < PART_CELLS_MIN; i++) {
            cells->kinds[part[i]] = NS_CELL_BLOCKED;
        }
        census.open += size < PART_CELLS_MIN ? 0 : size;
        census.largest_part = size > census.largest_part ? size : census.largest_part;
    }
    free(part);
    free(seen);
    return census;
}

/* The lines between cells are at whole multiples of their side. */
static NsCells outline_over(NsBox bounds, float side_u)
{
    NsCells cells = {.origin = {floorf(bounds.min.x / side_u) * side_u,
                                floorf(bounds.min.y / side_u) * side_u, 0.0f},
                     .side_u = side_u};
    const NsCellStep last = ns_cell_place(&cells, bounds.max);
    cells.columns = last.x + 1;
    cells.rows = last.y + 1;
    return cells;
}

bool ns_stage_rasterise(NsStage *stage, float side_u, NsError *error)
{
    const NsMap *map = stage->map;
    const float body_u = 2 * stage->profile.agent.half_width_u;
    NsCells *cells = NS_ARENA_NEW(&stage->arena, NsCells, 1);
    *cells = map->cells != NULL ? *map->cells : outline_over(map->mesh.index.bounds, side_u);
    if (cells->side_u < body_u + 4 * NS_SKIN_U) {
        return NS_FAIL(error,
                       "%s: a body is %s wide, and does not fit in a cell of %s; give a larger "
                       "--scale",
                       map->path, ns_length_text(map->frame, body_u).text,
                       ns_length_text(map->frame, cells->side_u).text);
    }
    if ((long long)cells->columns * cells->rows > NS_CELLS_MAX) {
        return NS_FAIL(error,
                       "%s: it comes to %d by %d cells, and the limit is %d; raise "
                       "chase.cell_bodies",
                       map->path, cells->columns, cells->rows, NS_CELLS_MAX);
    }
    cells->kinds = NS_ARENA_NEW(&stage->arena, uint8_t, ns_cell_count(cells));
    cells->floors_z = NS_ARENA_NEW(&stage->arena, float, ns_cell_count(cells));
    if (map->cells == NULL) {
        lay_floors_on_mesh(stage, cells);
    }
    for (int cell = 0; map->cells != NULL && cell < ns_cell_count(cells); cell++) {
        if (map->cells->kinds[cell] == NS_CELL_GROUND) {
            offer_floor(stage, cells, cell, 0.0f);
        }
    }
    block_barriers(stage, cells);
    const Census census = block_pockets(cells);
    if (census.open == 0) {
        return NS_FAIL(error, "%s: a chase needs %d open cells that are joined, but the most is %d",
                       map->path, PART_CELLS_MIN, census.largest_part);
    }
    if (map->cells == NULL) {
        NS_STAGE_WARN(stage,
                      "%s: the chase is played on a grid of %s cells, not in the map's own "
                      "geometry. %d cells are open, and the largest joined part has %d.",
                      map->name, ns_length_text(map->frame, cells->side_u).text, census.open,
                      census.largest_part);
    }
    stage->cells = cells;
    return true;
}
