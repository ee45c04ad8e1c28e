#include "sim/plot/cuts.h"

static const float CELL_MIN_U = 16.0f;

/* Gives a triangle's cut some width. */
static const float SWELL_U = 0.1f;

enum { CELLS_ACROSS_MAX = 512 };

typedef struct Cells {
    int first_column, last_column, first_row, last_row;
} Cells;

static int cell_at(float offset_u, float cell_u, int count)
{
    return (int)ns_clamp(offset_u / cell_u, 0.0f, (float)(count - 1));
}

static Cells cells_under(const NsLevels *levels, NsBox box)
{
    const NsBox offsets = ns_box_moved(box, ns_scale(levels->view.min, -1.0f));
    return (Cells){cell_at(offsets.min.x, levels->cell_u, levels->columns),
                   cell_at(offsets.max.x, levels->cell_u, levels->columns),
                   cell_at(offsets.min.y, levels->cell_u, levels->rows),
                   cell_at(offsets.max.y, levels->cell_u, levels->rows)};
}

static NsVec3 cell_corner(const NsLevels *levels, int column, int row)
{
    return ns_along(levels->view.min, ns_vec((float)column, (float)row, 0.0f), levels->cell_u);
}

static float *level_at(const NsLevels *levels, int column, int row)
{
    return &levels->z[row * levels->columns + column];
}

NsLevels ns_levels_new(NsBox view)
{
    const NsVec3 size = ns_sub(view.max, view.min);
    NsLevels levels = {.view = view,
                       .cell_u = ns_max(CELL_MIN_U, ns_max(size.x, size.y) / CELLS_ACROSS_MAX)};
    levels.columns = (int)(size.x / levels.cell_u) + 1;
    levels.rows = (int)(size.y / levels.cell_u) + 1;
    levels.z = NS_NEW(float, levels.columns *levels.rows);
    for (int i = 0; i < levels.columns * levels.rows; i++) {
        levels.z[i] = -INFINITY;
    }
    return levels;
}

void ns_levels_raise_at(const NsLevels *levels, NsVec3 ground)
{
    const Cells cells = cells_under(levels, ns_box(ground, ground));
    float *z = level_at(levels, cells.first_column, cells.first_row);
    *z = ns_max(*z, NS_LEVEL_STEP_U * roundf(ground.z / NS_LEVEL_STEP_U));
}

void ns_levels_raise(const NsLevels *levels, const NsArea *area, float margin_u)
{
    const float reach_u = margin_u + 0.71f * levels->cell_u;
    const Cells cells = cells_under(levels, ns_box_grown(area->bounds, reach_u, 0.0f));
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            const NsVec3 centre = ns_lerp(cell_corner(levels, column, row),
                                          cell_corner(levels, column + 1, row + 1), 0.5f);
            const NsVec3 ground = ns_area_nearest(area, centre);
            float *z = level_at(levels, column, row);
            if (ns_plan_distance(ground, centre) <= reach_u) {
                *z = ns_max(*z, NS_LEVEL_STEP_U * roundf(ground.z / NS_LEVEL_STEP_U));
            }
        }
    }
}

void ns_levels_spread(NsLevels *levels)
{
    NsLevels before = *levels;
    levels->z = NS_NEW(float, levels->columns * levels->rows);
    for (int row = 0; row < levels->rows; row++) {
        for (int column = 0; column < levels->columns; column++) {
            float z = *level_at(&before, column, row);
            if (z == -INFINITY) {
                z = ns_max(ns_max(*level_at(&before, column - (column > 0), row),
                                  *level_at(&before, column + (column + 1 < levels->columns), row)),
                           ns_max(*level_at(&before, column, row - (row > 0)),
                                  *level_at(&before, column, row + (row + 1 < levels->rows))));
            }
            *level_at(levels, column, row) = z;
        }
    }
    free(before.z);
}

void ns_levels_fill(const NsLevels *levels, float z)
{
    for (int i = 0; i < levels->columns * levels->rows; i++) {
        levels->z[i] = levels->z[i] == -INFINITY ? z : levels->z[i];
    }
}

/* With no room for another corner, it is left a little too large. */
static void trim(NsCut *cut, NsPlane plane)
{
    NsCut kept = {.count = 0};
    NsVec3 last = cut->corners[cut->count - 1];
    for (int i = 0; i < cut->count; last = cut->corners[i++]) {
        const float last_u = ns_dot(plane.normal, last) - plane.distance_u - SWELL_U;
        const float out_u = ns_dot(plane.normal, cut->corners[i]) - plane.distance_u - SWELL_U;
        if (kept.count + 2 > NS_CUT_CORNERS_MAX) {
            return;
        }
        if ((last_u > 0.0f) != (out_u > 0.0f)) {
            kept.corners[kept.count++] = ns_lerp(last, cut->corners[i], last_u / (last_u - out_u));
        }
        kept.corners[kept.count] = cut->corners[i];
        kept.count += out_u <= 0.0f;
    }
    *cut = kept;
}

NsCut ns_cut_solid(const NsWorld *world, const NsSolid *solid, NsBox window, float z)
{
    const NsBox bounds = solid->bounds;
    const float west = ns_max(window.min.x, bounds.min.x);
    const float east = ns_min(window.max.x, bounds.max.x);
    const float south = ns_max(window.min.y, bounds.min.y);
    const float north = ns_min(window.max.y, bounds.max.y);
    NsCut cut = {{{west, south, z}, {east, south, z}, {east, north, z}, {west, north, z}}, 4};
    cut.count = west <= east && south <= north && z >= bounds.min.z && z <= bounds.max.z ? 4 : 0;
    for (int i = 0; i < solid->plane_count && cut.count > 0; i++) {
        trim(&cut, world->planes.items[solid->first_plane + i]);
    }
    return cut;
}

NsCut ns_cut_volume(const NsWorld *world, const NsVolume *volume, int piece)
{
    const NsSolid whole = {.bounds = volume->bounds};
    const NsSolid *solid =
        volume->solid_count > 0 ? &world->shapes.items[volume->first_solid + piece] : &whole;
    return ns_cut_solid(world, solid, solid->bounds, ns_box_centre(solid->bounds).z);
}

NsCut ns_cut_checkpoint(const NsWorld *world, const NsCheckpoint *checkpoint, int piece)
{
    const NsVec3 depth = ns_scale(ns_gate_normal(checkpoint), NS_GATE_HALF_DEPTH_U);
    const NsVec3 *posts = checkpoint->posts;
    if (ns_length(depth) == 0.0f) {
        return ns_cut_volume(world, &checkpoint->volume, piece);
    }
    return (NsCut){{ns_sub(posts[0], depth), ns_sub(posts[1], depth), ns_add(posts[1], depth),
                    ns_add(posts[0], depth)},
                   4};
}

static bool cut_within(const NsWallCutter *cutter, const NsSolid *solid, NsInk ink, Cells cells,
                       float z)
{
    const NsBox window =
        ns_box(cell_corner(&cutter->levels, cells.first_column, cells.first_row),
               cell_corner(&cutter->levels, cells.last_column + 1, cells.last_row + 1));
    const NsCut cut = ns_cut_solid(cutter->world, solid, window, z);
    const char *name = cutter->world->infos.items[solid->id].name;
    if (cut.count > 0) {
        cutter->take(cutter->context, ink, name != NULL ? name : "solid", &cut);
    }
    return cut.count > 0;
}

bool ns_solid_is_upright(const NsWorld *world, const NsSolid *solid)
{
    bool upright = true;
    for (int i = 0; i < solid->plane_count; i++) {
        upright &= world->planes.items[solid->first_plane + i].normal.z == 0.0f;
    }
    return upright;
}

/* Halves `cells` until one cut does for all of them. Returns whether there was any. */
static bool cut_wall(const NsWallCutter *cutter, const NsSolid *solid, NsInk ink, Cells cells,
                     float above_u)
{
    float low_z = INFINITY;
    float high_z = -INFINITY;
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            low_z = ns_min(low_z, *level_at(&cutter->levels, column, row) + above_u);
            high_z = ns_max(high_z, *level_at(&cutter->levels, column, row) + above_u);
        }
    }
    if (high_z < solid->bounds.min.z || low_z > solid->bounds.max.z) {
        return false;
    }
    if (low_z == high_z || (low_z >= solid->bounds.min.z && high_z <= solid->bounds.max.z &&
                            ns_solid_is_upright(cutter->world, solid))) {
        return cut_within(cutter, solid, ink, cells, low_z);
    }
    Cells rest = cells;
    if (cells.last_column - cells.first_column > cells.last_row - cells.first_row) {
        cells.last_column = (cells.first_column + cells.last_column) / 2;
        rest.first_column = cells.last_column + 1;
    } else {
        cells.last_row = (cells.first_row + cells.last_row) / 2;
        rest.first_row = cells.last_row + 1;
    }
    const bool found = cut_wall(cutter, solid, ink, cells, above_u);
    return cut_wall(cutter, solid, ink, rest, above_u) || found;
}

/* NS_INK_COUNT for one that is not drawn. */
static NsInk ink_of(NsSolidKind kind, unsigned layers)
{
    if (kind == NS_SOLID_INFERRED_FLOOR ||
        !(layers & (NS_BLOCKS_ALL | NS_BLOCKS_BODIES | 1u << NS_LAYER_BODY))) {
        return NS_INK_COUNT;
    }
    return kind == NS_SOLID_INFERRED_WALL                           ? NS_INK_INFERRED_WALL
           : kind == NS_SOLID_PROP                                  ? NS_INK_FIXED_PROP
           : kind == NS_SOLID_DOOR || kind == NS_SOLID_SLIDING_DOOR ? NS_INK_DOOR
           : layers & NS_BLOCKS_ALL                                 ? NS_INK_SOLID
                                                                    : NS_INK_CLIP;
}

void ns_cut_walls(const NsWallCutter *cutter)
{
    static const NsInk ORDER[] = {NS_INK_CLIP, NS_INK_SOLID, NS_INK_INFERRED_WALL,
                                  NS_INK_FIXED_PROP, NS_INK_DOOR};
    const NsWorld *world = cutter->world;
    unsigned *layers = NS_NEW(unsigned, world->shapes.count);
    for (unsigned layer = 0; layer < NS_LAYER_COUNT; layer++) {
        for (int i = 0; i < world->layers[layer].solids.count; i++) {
            layers[world->layers[layer].solids.items[i].id] |= 1u << layer;
        }
    }
    for (int pass = 0; pass < NS_COUNT_OF(ORDER); pass++) {
        for (int i = 0; i < world->shapes.count; i++) {
            const NsSolid *solid = &world->shapes.items[i];
            const NsInk ink = ink_of(world->infos.items[i].kind, layers[i]);
            if (ink != ORDER[pass] || !ns_box_overlaps_plan(solid->bounds, cutter->levels.view)) {
                continue;
            }
            const Cells cells = cells_under(&cutter->levels, solid->bounds);
            if (!cut_wall(cutter, solid, ink, cells, cutter->knee_u)) {
                cut_wall(cutter, solid, ink, cells, cutter->head_u);
            }
        }
    }
    free(layers);
}
