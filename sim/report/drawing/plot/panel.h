/* What is drawn on one storey's picture, in the order that it is drawn. */
#ifndef NS_REPORT_DRAWING_PLOT_PANEL_H
#define NS_REPORT_DRAWING_PLOT_PANEL_H

#include "nav/map/map.h"
#include "nav/map/reach.h"
#include "nav/map/storeys.h"
#include "nav/track/outline/cuts.h"
#include "sim/report/drawing/canvas.h"

typedef struct NsPanel {
    NsCanvas *canvas;
    const NsMap *map;
    const NsAgent *agent;
    const NsStoreys *storeys;
    const NsReach *reach;
    int storey;
} NsPanel;

static inline bool ns_panel_has_area(const NsPanel *panel, int area)
{
    return ns_storey_of(panel->storeys, ns_mesh_area(&panel->map->mesh, area)) == panel->storey;
}

/* Its number and its lowest height, above a panel. */
void ns_write_storey_heading(const NsCanvas *canvas, const NsStoreys *storeys, int storey);

void ns_draw_lower_storeys(const NsPanel *panel);
void ns_draw_raised_ground(const NsPanel *panel);
void ns_draw_areas(const NsPanel *panel);
void ns_draw_links(const NsPanel *panel);
void ns_draw_entities(const NsPanel *panel);

/* Releases the cutter's levels. */
void ns_draw_walls(NsCanvas *canvas, NsWallCutter cutter);
/* The colour of reachable ground, from 0 for a storey's lowest to 1 for its highest. */
typedef struct NsColour {
    char text[8];
} NsColour;
NsColour ns_height_colour(float share);

#endif
