/* Settles a bake's settings, and the cells and tiles that they give. */
#include "nav/base/units.h"
#include "nav/recast/steps.h"

/* Recast keeps heights in 13 bits, and its memory grows with the cells of a tile. */
enum { HEIGHT_CELLS_MAX = 8191, TILE_CELLS_MAX = 16 << 20, TILE_SIDE_MAX = 65535 };

/* These bound a bake's time. Beyond the first, a cell that the scenario left open grows. */
enum { USUAL_CELLS_MAX = 16 << 20, CHOSEN_CELLS_MAX = 256 << 20, TILES_MAX = 1 << 18 };

/* Cells that are fitted to an agent can be many, and tiles bake them faster in far less memory. */
enum { FITTED_TILE_CELLS_MAX = 2 << 20 };

enum { TILE_SIDE_MIN = 8, LARGE_MAP_TILE_SIDE = 256, RADIUS_CELLS_MAX = 127 };

static const float CELL_MIN_U = 0.1f;
static const float CELL_MAX_U = 256.0f;
static const float ISLAND_SIDE_MIN_U = 16.0f;
static const float FITTED_CELL_MIN_U = 0.8f;
static const float FITTED_GRADE_MAX = 1.75f; /* 60 degrees */
static const float CELLS_TO_A_CLIMB = 2.0f;
static const float DEMO_RADIUS_U = 19.2f;
static const float OVER_ROUNDING = 1.000001f;
static const float COARSER = 1.25f;

const char *ns_bake_frame_hint(const NsMap *map)
{
    return map->frame.unit_u != 1.0f || map->frame.y_up ? "; are its scale and up axis right?" : "";
}

/* To follow a bake's lengths, which are in the game's own unit. */
static const char *unit_of(const NsBake *bake)
{
    return bake->agent->unit_u == bake->map->frame.metre_u ? " m" : "";
}

static void fill(NsBakeSettings *settings, NsBakeKey key, float value)
{
    if (!settings->given[key]) {
        ns_bake_set(settings, key, value);
    }
}

/* The longest part that is at most `most_u`, of those that a length has a whole number of. */
static float whole_part(float length_u, float most_u)
{
    return length_u / ceilf(length_u / most_u - 0.01f);
}

/* Recast rounds the radius up to whole cells, and takes ground for a ledge if it rises by more than
 * the climb across two of them. */
static float cell_for(const NsAgent *agent, float most_u)
{
    const float slope_cell_u =
        agent->step_u / (CELLS_TO_A_CLIMB * ns_min(ns_agent_steepest(agent), FITTED_GRADE_MAX));
    most_u =
        ns_min(ns_min(most_u, agent->half_width_u / 2), ns_max(slope_cell_u, FITTED_CELL_MIN_U));
    return whole_part(agent->half_width_u, most_u) * OVER_ROUNDING;
}

/* For a map that gives only the coarsest cells. What RecastDemo counts in cells keeps its size
 * beside the body, which is four of the demo's cells wide. */
static void fit_cells(NsBakeSettings *settings, const NsBakeSettings *chosen, const NsAgent *agent)
{
    static const NsBakeKey IN_CELLS[] = {NS_BAKE_REGION_MIN_CELLS, NS_BAKE_REGION_MERGE_CELLS};
    float *values = settings->values;
    if (agent->fits_bake && !settings->given[NS_BAKE_CELL_U]) {
        values[NS_BAKE_CELL_U] = cell_for(agent, values[NS_BAKE_CELL_U]);
        const float scale =
            roundf(ns_min(agent->half_width_u, DEMO_RADIUS_U) / values[NS_BAKE_CELL_U]) / 2;
        for (int i = 0; i < NS_COUNT_OF(IN_CELLS); i++) {
            values[IN_CELLS[i]] *= chosen->given[IN_CELLS[i]] ? 1 : scale;
        }
    }
    if (agent->fits_bake && !settings->given[NS_BAKE_CELL_HEIGHT_U]) {
        /* Recast rounds the climb down to whole cells. */
        const float most_u = ns_min(values[NS_BAKE_CELL_HEIGHT_U], agent->step_u / 4);
        values[NS_BAKE_CELL_HEIGHT_U] = whole_part(agent->step_u, most_u) / OVER_ROUNDING;
    }
    settings->given[NS_BAKE_CELL_U] = settings->given[NS_BAKE_CELL_HEIGHT_U] = true;
}

static bool check(const NsBake *bake, NsError *error)
{
    const float *values = bake->settings.values;
    if (ns_min(values[NS_BAKE_CELL_U], values[NS_BAKE_CELL_HEIGHT_U]) < CELL_MIN_U ||
        ns_max(values[NS_BAKE_CELL_U], values[NS_BAKE_CELL_HEIGHT_U]) > CELL_MAX_U) {
        return NS_FAIL(error, "bake.cell and bake.cell_height must be from %g to %g%s",
                       (double)(CELL_MIN_U / bake->agent->unit_u),
                       (double)(CELL_MAX_U / bake->agent->unit_u), unit_of(bake));
    }
    if (values[NS_BAKE_CORNERS] < 3) {
        return NS_FAIL(error, "bake.corners must be from 3 to %d", NS_AREA_CORNERS_MAX);
    }
    if (values[NS_BAKE_TILE_CELLS] > 0 && values[NS_BAKE_TILE_CELLS] < TILE_SIDE_MIN) {
        return NS_FAIL(error, "bake.tile_size must be 0, or at least %d", TILE_SIDE_MIN);
    }
    if (values[NS_BAKE_AREA_SIZE_U] > 0 && values[NS_BAKE_AREA_SIZE_U] < values[NS_BAKE_CELL_U]) {
        return NS_FAIL(error, "bake.area_size must be 0, or at least bake.cell");
    }
    return values[NS_BAKE_AGENT_RADIUS_U] / values[NS_BAKE_CELL_U] <= RADIUS_CELLS_MAX ||
           NS_FAIL(error, "bake.agent_radius must be at most %d times bake.cell", RADIUS_CELLS_MAX);
}

static float cells_covering(NsVec3 size, float cell_u)
{
    return size.x * size.y / (cell_u * cell_u);
}

/* Not beyond the point where a cell hides a doorway or a step. */
static void coarsen(NsBake *bake, const NsBakeSettings *chosen, NsVec3 size)
{
    float *values = bake->settings.values;
    const float cell_u = values[NS_BAKE_CELL_U];
    const float cell_height_u = values[NS_BAKE_CELL_HEIGHT_U];
    while (!chosen->given[NS_BAKE_CELL_U] &&
           cells_covering(size, values[NS_BAKE_CELL_U]) > USUAL_CELLS_MAX &&
           values[NS_BAKE_CELL_U] < bake->agent->half_width_u) {
        /* A whole number of cells to the radius, or erosion would round it up. */
        const float parts = ceilf(bake->agent->half_width_u / values[NS_BAKE_CELL_U] - 0.01f) - 1;
        values[NS_BAKE_CELL_U] = bake->agent->half_width_u / ns_max(parts, 1);
    }
    while (!chosen->given[NS_BAKE_CELL_HEIGHT_U] &&
           size.z / values[NS_BAKE_CELL_HEIGHT_U] > HEIGHT_CELLS_MAX &&
           values[NS_BAKE_CELL_HEIGHT_U] * COARSER <= bake->agent->step_u / 2) {
        values[NS_BAKE_CELL_HEIGHT_U] *= COARSER;
    }
    const bool is_fitted = bake->agent->fits_bake && !bake->map->bake.given[NS_BAKE_CELL_U];
    if (!chosen->given[NS_BAKE_TILE_CELLS] && values[NS_BAKE_TILE_CELLS] == 0 &&
        cells_covering(size, cell_u) >
            (float)(is_fitted ? FITTED_TILE_CELLS_MAX : TILE_CELLS_MAX)) {
        values[NS_BAKE_TILE_CELLS] = LARGE_MAP_TILE_SIDE;
    }
    if (values[NS_BAKE_CELL_U] != cell_u || values[NS_BAKE_CELL_HEIGHT_U] != cell_height_u) {
        const double unit_u = bake->agent->unit_u;
        ns_add_text_once(
            &bake->map->warnings,
            ns_arena_printf(&bake->map->arena,
                            "%s is so large that it was baked with bake.cell %.3g%s and "
                            "bake.cell_height %.3g%s, which may close narrow ways%s%s",
                            bake->map->geometry_path, values[NS_BAKE_CELL_U] / unit_u,
                            unit_of(bake), values[NS_BAKE_CELL_HEIGHT_U] / unit_u, unit_of(bake),
                            ns_bake_frame_hint(bake->map),
                            ns_bake_frame_hint(bake->map)[0] != '\0' ? "" : "."));
    }
}

static bool lay_tiles(NsBake *bake, NsBox bounds, int cells_max)
{
    const float *values = bake->settings.values;
    const NsVec3 size = ns_sub(bounds.max, bounds.min);
    const float cell_u = values[NS_BAKE_CELL_U];
    const int side = (int)values[NS_BAKE_TILE_CELLS];
    const int width = (int)ns_max(size.x / cell_u + 0.5f, 1);
    const int depth = (int)ns_max(size.y / cell_u + 0.5f, 1);
    NsBakeGrid *grid = &bake->grid;
    *grid = (NsBakeGrid){bounds, cell_u, values[NS_BAKE_CELL_HEIGHT_U], 1, 1, width, depth};
    if (side > 0) {
        grid->tile_columns = (width + side - 1) / side;
        grid->tile_rows = (depth + side - 1) / side;
        grid->tile_width_cells = grid->tile_depth_cells = side;
    }
    return cells_covering(size, cell_u) <= (float)(side > 0 ? cells_max : TILE_CELLS_MAX) &&
           (int64_t)grid->tile_columns * grid->tile_rows <= TILES_MAX &&
           grid->tile_width_cells <= TILE_SIDE_MAX && grid->tile_depth_cells <= TILE_SIDE_MAX &&
           size.z / grid->cell_height_u <= HEIGHT_CELLS_MAX;
}

bool ns_bake_split_into_tiles(NsBake *bake, const NsBakeSettings *chosen)
{
    float *side = &bake->settings.values[NS_BAKE_TILE_CELLS];
    if (chosen->given[NS_BAKE_TILE_CELLS] || *side != 0) {
        return false;
    }
    *side = LARGE_MAP_TILE_SIDE;
    return lay_tiles(bake, bake->grid.bounds, TILE_CELLS_MAX);
}

/* A file's own sizes make the mesh that its game has, whatever body then walks it. */
static void warn_of_other_sizes(const NsBake *bake, const NsBakeSettings *chosen)
{
    NsMap *map = bake->map;
    const struct {
        NsBakeKey key;
        const char *setting, *figure;
        float own_u;
    } sizes[] = {
        {NS_BAKE_AGENT_RADIUS_U, "bake.agent_radius", "radius", bake->agent->half_width_u},
        {NS_BAKE_AGENT_HEIGHT_U, "bake.agent_height", "height", bake->agent->crouch_height_u},
        {NS_BAKE_AGENT_CLIMB_U, "bake.agent_climb", "step", bake->agent->step_u}};
    for (int i = 0; i < NS_COUNT_OF(sizes) && map->frame.metre_u > 0; i++) {
        const float baked_u = map->bake.values[sizes[i].key];
        if (map->bake.given[sizes[i].key] && !chosen->given[sizes[i].key] &&
            fabsf(baked_u - sizes[i].own_u) > CELL_MIN_U) {
            ns_add_text_once(
                &map->warnings,
                ns_arena_printf(&map->arena,
                                "%s bakes its mesh for a %s of %s, but the agent's is %s. To make "
                                "them agree, use --agent or --set %s.",
                                map->path, sizes[i].figure,
                                ns_length_text(map->frame, baked_u).text,
                                ns_length_text(map->frame, sizes[i].own_u).text, sizes[i].setting));
        }
    }
}

bool ns_bake_lay_grid(NsBake *bake, const NsBakeSettings *chosen, NsBox bounds, NsError *error)
{
    NsBakeSettings *settings = &bake->settings;
    *settings = bake->map->bake;
    for (NsBakeKey key = 0; key < NS_BAKE_KEY_COUNT; key++) {
        if (chosen->given[key]) {
            ns_bake_set(settings, key, chosen->values[key]);
        }
    }
    warn_of_other_sizes(bake, chosen);
    fit_cells(settings, chosen, bake->agent);
    fill(settings, NS_BAKE_AGENT_HEIGHT_U, bake->agent->crouch_height_u);
    fill(settings, NS_BAKE_AGENT_RADIUS_U, bake->agent->half_width_u);
    fill(settings, NS_BAKE_AGENT_CLIMB_U, bake->agent->step_u);
    if (!check(bake, error)) {
        return false;
    }
    bounds.max.z += bake->agent->height_u;
    bounds = settings->bounds != NULL ? *settings->bounds : bounds;
    const NsVec3 size = ns_sub(bounds.max, bounds.min);
    coarsen(bake, chosen, size);
    fill(settings, NS_BAKE_REGION_MIN_CELLS,
         floorf(ISLAND_SIDE_MIN_U / settings->values[NS_BAKE_CELL_U]));
    const double unit_u = bake->agent->unit_u;
    return lay_tiles(bake, bounds,
                     chosen->given[NS_BAKE_CELL_U] ? CHOSEN_CELLS_MAX : USUAL_CELLS_MAX) ||
           NS_FAIL(error,
                   "they span %g x %g%s and are %g%s high, too much to bake; raise bake.cell, "
                   "bake.cell_height or bake.tile_size%s",
                   size.x / unit_u, size.y / unit_u, unit_of(bake), size.z / unit_u, unit_of(bake),
                   ns_bake_frame_hint(bake->map));
}
