/* A map as an SVG page, with a panel for each storey, or for each variant of a track.
 *
 * Solids are cut just above step height over the highest ground near by, or else just below
 * crouched height. Links are drawn if they are one-way, closed, jumps, rides or swims that rise, or
 * lead to another storey. An area that is still under another is dashed, and so is the place that a
 * mover goes to. Spawns are those of the files. A track's panel has its routes, the nodes' orders,
 * widths and speeds, and the findings of `map check`. */
#ifndef NS_REPORT_DRAWING_PLOT_PLOT_H
#define NS_REPORT_DRAWING_PLOT_PLOT_H

#include <stdio.h>

#include "nav/map/diff.h"
#include "nav/map/storeys.h"
#include "nav/track/outline/track_view.h"

NsStoreys ns_plot_storeys(const NsMap *map, const NsAgent *agent);

/* Draws `count` storeys from `first`, the lowest being 0. Reach is that of `agent`. */
void ns_plot_map(FILE *out, const NsMap *map, const NsAgent *agent, const NsStoreys *storeys,
                 int first, int count);

#define NS_DIFF_TITLE "Mesh diff"

/* Draws the storeys on which two meshes differ. One of them has areas. */
void ns_plot_diff(FILE *out, const NsMeshDiff *diff, const char *subtitle, NsFrame frame,
                  const NsAgent *agent);

/* Cuts what stops a walker on one storey. */
NsWallCutter ns_storey_cutter(const NsMap *map, const NsAgent *agent, const NsStoreys *storeys,
                              int storey, NsBox view);

/* A cross on one panel. */
typedef struct NsPlotMark {
    int panel;
    NsVec3 position;
    const char *tooltip;
} NsPlotMark;

typedef struct NsTrackPlot {
    const NsMap *map;
    int count; /* of courses, each with a panel; 0 for an arena, which has one */
    NsCourse courses[NS_VARIANT_COUNT];
    const char *titles[NS_VARIANT_COUNT], *subtitles[NS_VARIANT_COUNT];
    NS_LIST(NsPlotMark) marks;
} NsTrackPlot;

void ns_plot_track(FILE *out, const NsTrackPlot *plot);

#endif
