#include "sim/report/drawing/plot/plot.h"

#include "sim/report/drawing/plot/panel.h"
#include "sim/report/drawing/plot/sheet.h"

static const float MARGIN_U = 64.0f;

enum { RAMP_STEPS = 12, RAMP_STEP_PX = 8 };

NsStoreys ns_plot_storeys(const NsMap *map, const NsAgent *agent)
{
    return ns_find_storeys(map->mesh.areas.items, map->mesh.areas.count, agent->crouch_height_u);
}

void ns_write_storey_heading(const NsCanvas *canvas, const NsStoreys *storeys, int storey)
{
    fprintf(canvas->out,
            "<text x=\"4\" y=\"-8\" font-size=\"14\" font-weight=\"bold\">Storey %d of %d</text>\n"
            "<text x=\"226\" y=\"-8\" text-anchor=\"end\">height %.10g</text>\n",
            storey + 1, storeys->count, ns_canvas_height(canvas, storeys->items[storey].low_z));
}

static void write_heading(const void *context, NsCanvas *canvas, int index)
{
    const NsPanel *panel = context;
    FILE *out = canvas->out;
    const NsStorey *storey = &panel->storeys->items[index];
    const double low = ns_canvas_height(canvas, storey->low_z);
    const double high = ns_canvas_height(canvas, storey->high_z);
    const int steps = low < high ? RAMP_STEPS : 1;
    ns_write_storey_heading(canvas, panel->storeys, index);
    const float span = ns_min((storey->high_z - storey->low_z) / panel->agent->step_u, 1.0f);
    for (int i = 0; i < steps; i++) {
        fprintf(out, "<path fill=\"%s\" d=\"M%d-18h%dv11h-%dz\"/>",
                ns_height_colour(span * (float)i / (RAMP_STEPS - 1)).text, 232 + i * RAMP_STEP_PX,
                RAMP_STEP_PX, RAMP_STEP_PX);
    }
    if (low < high) {
        fprintf(out, "<text x=\"%d\" y=\"-8\">%.10g</text>\n", 238 + steps * RAMP_STEP_PX, high);
    }
}

static void draw_storey(const void *context, NsCanvas *canvas, int storey)
{
    NsPanel panel = *(const NsPanel *)context;
    panel.canvas = canvas;
    panel.storey = storey;
    if (storey > 0) {
        ns_draw_lower_storeys(&panel);
    }
    ns_draw_raised_ground(&panel);
    ns_draw_areas(&panel);
    ns_draw_walls(canvas,
                  ns_storey_cutter(panel.map, panel.agent, panel.storeys, storey, canvas->view));
    ns_draw_links(&panel);
    ns_draw_entities(&panel);
}

void ns_plot_map(FILE *out, const NsMap *map, const NsAgent *agent, const NsStoreys *storeys,
                 int first, int count)
{
    NsReach *reach = NS_NEW(NsReach, map->mesh.areas.count);
    ns_mesh_reach(&map->mesh, agent, reach);
    char subtitle[64];
    snprintf(subtitle, sizeof subtitle, "%d areas, %s; %s geometry", map->facts.areas,
             map->mesh_path != NULL ? "stored" : "baked", map->inferred ? "inferred" : "real");
    const NsPanel panel = {.map = map, .agent = agent, .storeys = storeys, .reach = reach};
    const NsSheet sheet = {.title = map->name,
                           .subtitle = subtitle,
                           .frame = map->frame,
                           .view = ns_box_grown(map->mesh.index.bounds, MARGIN_U, 0.0f),
                           .panel_kind = "storey",
                           .first = first,
                           .count = count,
                           .draw = draw_storey,
                           .write_heading = write_heading,
                           .context = &panel};
    ns_sheet_write(&sheet, out);
    free(reach);
}
