/* A storey's solids, cut at the height where they stop a body. That height follows the ground. */
#include <string.h>

#include "sim/plot/panel.h"

static const float CELL_MIN_U = 16.0f;
static const float LEVEL_STEP_U = 4.0f;

/* Gives a triangle's cut some width. */
static const float SWELL_U = 0.1f;

/* Further than SPREAD_CELLS from the storey's ground, its main level is used. */
enum { CELLS_ACROSS_MAX = 512, SPREAD_CELLS = 4, CUT_CORNERS_MAX = 64 };

/* The height of the ground at each cell of the view. */
typedef struct Levels {
    NsBox view;
    float cell_u;
    int columns, rows;
    float *z;
} Levels;

typedef struct Cells {
    int first_column, last_column, first_row, last_row;
} Cells;

static int cell_at(float offset_u, float cell_u, int count)
{
    return (int)ns_clamp(offset_u / cell_u, 0.0f, (float)(count - 1));
}

static Cells cells_under(const Levels *levels, NsBox box)
{
    const NsBox offsets = ns_box_moved(box, ns_scale(levels->view.min, -1.0f));
    return (Cells){cell_at(offsets.min.x, levels->cell_u, levels->columns),
                   cell_at(offsets.max.x, levels->cell_u, levels->columns),
                   cell_at(offsets.min.y, levels->cell_u, levels->rows),
                   cell_at(offsets.max.y, levels->cell_u, levels->rows)};
}

static NsVec3 cell_corner(const Levels *levels, int column, int row)
{
    return ns_along(levels->view.min, ns_vec((float)column, (float)row, 0.0f), levels->cell_u);
}

static float *level_at(const Levels *levels, int column, int row)
{
    return &levels->z[row * levels->columns + column];
}

/* The highest ground nearby counts, so that what an area stands on is not taken for a wall. */
static void raise_to_area(const Levels *levels, const NsArea *area, float margin_u)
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
                *z = ns_max(*z, LEVEL_STEP_U * roundf(ground.z / LEVEL_STEP_U));
            }
        }
    }
}

static void spread(Levels *levels)
{
    Levels before = *levels;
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

static Levels find_levels(const NsPanel *panel)
{
    const NsMesh *mesh = &panel->map->mesh;
    const NsVec3 size = ns_sub(panel->canvas->view.max, panel->canvas->view.min);
    Levels levels = {.view = panel->canvas->view,
                     .cell_u = ns_max(CELL_MIN_U, ns_max(size.x, size.y) / CELLS_ACROSS_MAX)};
    levels.columns = (int)(size.x / levels.cell_u) + 1;
    levels.rows = (int)(size.y / levels.cell_u) + 1;
    const int count = levels.columns * levels.rows;
    levels.z = NS_NEW(float, count);
    for (int i = 0; i < count; i++) {
        levels.z[i] = -INFINITY;
    }
    /* A mesh keeps a body's width from ledges. Inferred walls stand right on its edge. */
    const float margin_u = panel->map->inferred ? 0.0f : 2 * panel->agent->half_width_u;
    for (int i = 0; i < mesh->areas.count; i++) {
        if (ns_panel_has_area(panel, i)) {
            raise_to_area(&levels, ns_mesh_area(mesh, i), margin_u);
        }
    }
    for (int i = 0; i < SPREAD_CELLS && !panel->map->inferred; i++) {
        spread(&levels);
    }
    /* Inferred walls elsewhere are another storey's. */
    const float elsewhere_z =
        panel->map->inferred ? -INFINITY : panel->storeys->items[panel->storey].main_z;
    for (int i = 0; i < count; i++) {
        levels.z[i] = levels.z[i] == -INFINITY ? elsewhere_z : levels.z[i];
    }
    return levels;
}

typedef struct Cut {
    NsVec3 corners[CUT_CORNERS_MAX];
    int count;
} Cut;

/* With no room for another corner, it is left a little too large. */
static void trim(Cut *cut, NsPlane plane)
{
    Cut kept = {.count = 0};
    NsVec3 last = cut->corners[cut->count - 1];
    for (int i = 0; i < cut->count; last = cut->corners[i++]) {
        const float last_u = ns_dot(plane.normal, last) - plane.distance_u - SWELL_U;
        const float out_u = ns_dot(plane.normal, cut->corners[i]) - plane.distance_u - SWELL_U;
        if (kept.count + 2 > CUT_CORNERS_MAX) {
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

/* The solid at height `z`, within `window` in plan. It has no corners if there is nothing there. */
static Cut cut_solid(const NsWorld *world, const NsSolid *solid, NsBox window, float z)
{
    const NsBox bounds = solid->bounds;
    const float west = ns_max(window.min.x, bounds.min.x);
    const float east = ns_min(window.max.x, bounds.max.x);
    const float south = ns_max(window.min.y, bounds.min.y);
    const float north = ns_min(window.max.y, bounds.max.y);
    Cut cut = {{{west, south, z}, {east, south, z}, {east, north, z}, {west, north, z}}, 4};
    cut.count = west <= east && south <= north && z >= bounds.min.z && z <= bounds.max.z ? 4 : 0;
    for (int i = 0; i < solid->plane_count && cut.count > 0; i++) {
        trim(&cut, world->planes.items[solid->first_plane + i]);
    }
    return cut;
}

void ns_outline_volume(const NsPanel *panel, const NsVolume *volume)
{
    const NsWorld *world = &panel->map->world;
    if (volume->solid_count == 0) {
        ns_canvas_box(panel->canvas, volume->bounds);
    }
    for (int i = 0; i < volume->solid_count; i++) {
        const NsSolid *solid = &world->shapes.items[volume->first_solid + i];
        const Cut cut = cut_solid(world, solid, solid->bounds, ns_box_centre(solid->bounds).z);
        if (cut.count > 0) {
            ns_canvas_polygon(panel->canvas, cut.corners, cut.count);
        }
    }
}

/* The areas on top, and the walls, are drawn over this. */
void ns_draw_raised_ground(const NsPanel *panel)
{
    const NsWorld *world = &panel->map->world;
    const NsTree *real = &world->layers[NS_LAYER_REAL];
    const NsStorey *storey = &panel->storeys->items[panel->storey];
    const float z = storey->main_z + panel->agent->step_u + LEVEL_STEP_U;
    if (panel->map->inferred || storey->high_z < z) {
        return;
    }
    ns_canvas_begin(panel->canvas, NS_INK_RAISED_GROUND, NULL);
    for (int i = 0; i < real->solids.count; i++) {
        const Cut cut = cut_solid(world, &real->solids.items[i], panel->canvas->view, z);
        if (cut.count > 0) {
            ns_canvas_polygon(panel->canvas, cut.corners, cut.count);
        }
    }
    ns_canvas_end(panel->canvas, "solid at height %g", ns_canvas_figure(panel->canvas, z));
}

/* Solids that follow each other with one ink and one name share a shape. */
typedef struct Pen {
    const NsPanel *panel;
    Levels levels;
    NsInk ink; /* NS_INK_COUNT while no shape is open */
    const char *name;
} Pen;

static void lift(Pen *pen)
{
    if (pen->ink != NS_INK_COUNT) {
        ns_canvas_end(pen->panel->canvas, "%s", pen->name);
    }
    pen->ink = NS_INK_COUNT;
}

static bool draw_cut(Pen *pen, const NsSolid *solid, NsInk ink, Cells cells, float z)
{
    const NsWorld *world = &pen->panel->map->world;
    const NsBox window =
        ns_box(cell_corner(&pen->levels, cells.first_column, cells.first_row),
               cell_corner(&pen->levels, cells.last_column + 1, cells.last_row + 1));
    const Cut cut = cut_solid(world, solid, window, z);
    if (cut.count == 0) {
        return false;
    }
    const char *name = world->infos.items[solid->id].name;
    name = name != NULL ? name : "solid";
    if (ink != pen->ink || strcmp(name, pen->name) != 0) {
        lift(pen);
        ns_canvas_begin(pen->panel->canvas, ink, NULL);
        pen->ink = ink;
        pen->name = name;
    }
    ns_canvas_polygon(pen->panel->canvas, cut.corners, cut.count);
    return true;
}

static bool is_upright(const NsWorld *world, const NsSolid *solid)
{
    bool upright = true;
    for (int i = 0; i < solid->plane_count; i++) {
        upright &= world->planes.items[solid->first_plane + i].normal.z == 0.0f;
    }
    return upright;
}

/* Halves `cells` until one cut does for all of them. Returns whether anything was drawn. */
static bool draw_solid(Pen *pen, const NsSolid *solid, NsInk ink, Cells cells, float above_u)
{
    float low_z = INFINITY;
    float high_z = -INFINITY;
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            low_z = ns_min(low_z, *level_at(&pen->levels, column, row) + above_u);
            high_z = ns_max(high_z, *level_at(&pen->levels, column, row) + above_u);
        }
    }
    if (high_z < solid->bounds.min.z || low_z > solid->bounds.max.z) {
        return false;
    }
    if (low_z == high_z || (low_z >= solid->bounds.min.z && high_z <= solid->bounds.max.z &&
                            is_upright(&pen->panel->map->world, solid))) {
        return draw_cut(pen, solid, ink, cells, low_z);
    }
    Cells rest = cells;
    if (cells.last_column - cells.first_column > cells.last_row - cells.first_row) {
        cells.last_column = (cells.first_column + cells.last_column) / 2;
        rest.first_column = cells.last_column + 1;
    } else {
        cells.last_row = (cells.first_row + cells.last_row) / 2;
        rest.first_row = cells.last_row + 1;
    }
    const bool drawn = draw_solid(pen, solid, ink, cells, above_u);
    return draw_solid(pen, solid, ink, rest, above_u) || drawn;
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

void ns_draw_solids(const NsPanel *panel)
{
    static const NsInk ORDER[] = {NS_INK_CLIP, NS_INK_SOLID, NS_INK_INFERRED_WALL,
                                  NS_INK_FIXED_PROP, NS_INK_DOOR};
    const NsWorld *world = &panel->map->world;
    unsigned *layers = NS_NEW(unsigned, world->shapes.count);
    for (unsigned layer = 0; layer < NS_LAYER_COUNT; layer++) {
        for (int i = 0; i < world->layers[layer].solids.count; i++) {
            layers[world->layers[layer].solids.items[i].id] |= 1u << layer;
        }
    }
    Pen pen = {panel, find_levels(panel), NS_INK_COUNT, ""};
    for (int pass = 0; pass < NS_COUNT_OF(ORDER); pass++) {
        for (int i = 0; i < world->shapes.count; i++) {
            const NsSolid *solid = &world->shapes.items[i];
            const NsInk ink = ink_of(world->infos.items[i].kind, layers[i]);
            if (ink != ORDER[pass] || !ns_box_overlaps_plan(solid->bounds, pen.levels.view)) {
                continue;
            }
            /* What clears the knees may yet stop the head. */
            const Cells cells = cells_under(&pen.levels, solid->bounds);
            if (!draw_solid(&pen, solid, ink, cells, panel->agent->step_u + LEVEL_STEP_U)) {
                draw_solid(&pen, solid, ink, cells, panel->agent->crouch_height_u - LEVEL_STEP_U);
            }
        }
    }
    lift(&pen);
    free(pen.levels.z);
    free(layers);
}
