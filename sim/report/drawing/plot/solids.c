/* Draws solids and volumes. */
#include <string.h>

#include "sim/report/drawing/plot/panel.h"
#include "sim/report/drawing/plot/plot.h"

/* Further than this from the storey's ground, its main level is used. */
enum { SPREAD_CELLS = 4 };

NsWallCutter ns_storey_cutter(const NsMap *map, const NsAgent *agent, const NsStoreys *storeys,
                              int storey, NsBox view)
{
    const NsMesh *mesh = &map->mesh;
    NsLevels levels = ns_levels_new(view);
    /* A mesh keeps a body's width from ledges. Inferred walls stand right on its edge. */
    const float margin_u = map->inferred ? 0.0f : 2 * agent->half_width_u;
    for (int i = 0; i < mesh->areas.count; i++) {
        if (ns_storey_of(storeys, ns_mesh_area(mesh, i)) == storey) {
            ns_levels_raise(&levels, ns_mesh_area(mesh, i), margin_u);
        }
    }
    for (int i = 0; i < SPREAD_CELLS && !map->inferred; i++) {
        ns_levels_spread(&levels);
    }
    /* Inferred walls elsewhere are another storey's. */
    if (!map->inferred) {
        ns_levels_fill(&levels, storeys->items[storey].main_z);
    }
    return (NsWallCutter){.world = &map->world,
                          .levels = levels,
                          .knee_u = agent->step_u + NS_LEVEL_STEP_U,
                          .head_u = agent->crouch_height_u - NS_LEVEL_STEP_U};
}

/* The areas on top, and the walls, are drawn over this. */
void ns_draw_raised_ground(const NsPanel *panel)
{
    const NsWorld *world = &panel->map->world;
    const NsTree *real = &world->layers[NS_LAYER_REAL];
    const NsStorey *storey = &panel->storeys->items[panel->storey];
    const float z = storey->main_z + panel->agent->step_u + NS_LEVEL_STEP_U;
    if (panel->map->inferred || storey->high_z < z) {
        return;
    }
    ns_canvas_begin(panel->canvas, NS_INK_RAISED_GROUND, NULL);
    for (int i = 0; i < real->solids.count; i++) {
        const NsCut cut = ns_cut_solid(world, &real->solids.items[i], panel->canvas->view, z);
        ns_canvas_polygon(panel->canvas, cut.corners, cut.count);
    }
    ns_canvas_end(panel->canvas, "solid at height %.10g", ns_canvas_height(panel->canvas, z));
}

/* Solids that follow each other with one ink and one name share a shape. */
typedef struct Pen {
    NsCanvas *canvas;
    NsInk ink; /* NS_INK_COUNT while no shape is open */
    const char *name;
} Pen;

static void lift(Pen *pen)
{
    if (pen->ink != NS_INK_COUNT) {
        ns_canvas_end(pen->canvas, "%s", pen->name);
    }
    pen->ink = NS_INK_COUNT;
}

static void draw_cut(void *context, NsWallKind wall, const char *name, const NsCut *cut)
{
    static const NsInk INKS[] = {[NS_WALL_CLIP] = NS_INK_CLIP,
                                 [NS_WALL_SOLID] = NS_INK_SOLID,
                                 [NS_WALL_INFERRED] = NS_INK_INFERRED_WALL,
                                 [NS_WALL_FIXED_PROP] = NS_INK_FIXED_PROP,
                                 [NS_WALL_DOOR] = NS_INK_DOOR};
    const NsInk ink = INKS[wall];
    Pen *pen = context;
    if (ink != pen->ink || strcmp(name, pen->name) != 0) {
        lift(pen);
        ns_canvas_begin(pen->canvas, ink, NULL);
        pen->ink = ink;
        pen->name = name;
    }
    ns_canvas_polygon(pen->canvas, cut->corners, cut->count);
}

void ns_draw_walls(NsCanvas *canvas, NsWallCutter cutter)
{
    Pen pen = {canvas, NS_INK_COUNT, ""};
    ns_cut_walls(cutter, draw_cut, &pen);
    lift(&pen);
}
