/* SVG shapes at world positions, seen from above, and the legend of the kinds that were drawn.
 * Plots and a report's pictures both draw on it. */
#ifndef NS_REPORT_DRAWING_CANVAS_H
#define NS_REPORT_DRAWING_CANVAS_H

#include <stdio.h>

#include "nav/base/error.h"
#include "nav/base/frame.h"
#include "nav/base/units.h"

/* In the order of the legend. */
typedef enum NsInk {
    NS_INK_AREA,
    NS_INK_AREA_OUTSIDE,
    NS_INK_AREA_STRANDED,
    NS_INK_AREA_COVERED,
    NS_INK_LOWER_STOREY,
    NS_INK_RAISED_GROUND,
    NS_INK_SOLID,
    NS_INK_CLIP,
    NS_INK_INFERRED_WALL,
    NS_INK_FIXED_PROP,
    NS_INK_PROP,
    NS_INK_DOOR,
    NS_INK_OPEN_DOOR,
    NS_INK_LIFT,
    NS_INK_TRAVEL,
    NS_INK_BUTTON,
    NS_INK_SWITCH,
    NS_INK_WATER,
    NS_INK_HAZARD,
    NS_INK_HEALING,
    NS_INK_STOREY_LINK,
    NS_INK_CLOSED_LINK,
    NS_INK_ONE_WAY,
    NS_INK_GAP,
    NS_INK_SWIM,
    NS_INK_RIDE,
    NS_INK_LADDER,
    NS_INK_JUMP_PAD,
    NS_INK_TELEPORTER,
    NS_INK_ITEM,
    NS_INK_SPAWN,
    NS_INK_SPAWN_TEAM_0,
    NS_INK_SPAWN_TEAM_1,
    NS_INK_GHOST,
    NS_INK_CAPTURE,
    NS_INK_GOAL,
    NS_INK_JUGGERNAUT,
    NS_INK_WIDTH,
    NS_INK_ROUTE,
    NS_INK_AGGRESSIVE_ROUTE,
    NS_INK_SAFE_ROUTE,
    NS_INK_GHOST_LAP,
    NS_INK_NODE,
    NS_INK_SET_SPEED,
    NS_INK_CHECKPOINT,
    NS_INK_DERIVED_CHECKPOINT,
    NS_INK_FINISH,
    NS_INK_SLOT,
    NS_INK_RED_GOAL,
    NS_INK_BLUE_GOAL,
    NS_INK_BALL,
    NS_INK_TURBO,
    NS_INK_FUEL,
    NS_INK_TROUBLE,
    NS_INK_UNCHANGED,
    NS_INK_REMOVED,
    NS_INK_ADDED,
    NS_INK_CUT_OFF,
    NS_INK_JOINED,
    NS_INK_CHANGED,
    NS_INK_OLD_SHAPE,
    NS_INK_LINK_REMOVED,
    NS_INK_LINK_ADDED,
    NS_INK_LINK_CHANGED,
    NS_INK_COUNT,
} NsInk;

/* Pixels count from the top left of `view`. */
typedef struct NsCanvas {
    FILE *out;
    NsFrame frame; /* for the figures that users read */
    NsBox view;
    float px_per_u;
    bool is_coarse; /* outlines are in whole pixels, which keeps a page of many maps small */
    bool used[NS_INK_COUNT];
} NsCanvas;

NsVec3 ns_canvas_pixel(const NsCanvas *canvas, NsVec3 point);

/* In the map's own coordinates, rounded to about a u. Print them with "%.10g". */
double ns_canvas_height(const NsCanvas *canvas, float z_u);
NsCoordinates ns_canvas_coordinates(const NsCanvas *canvas, NsVec3 point);

/* A difference in height, rounded likewise. */
NsFigure ns_canvas_rise(const NsCanvas *canvas, float rise_u);

/* A shape is begun, given any number of outlines, and ended. `fill` replaces the ink's, unless it
 * is NULL. The tooltip is plain text. */
void ns_canvas_begin(NsCanvas *canvas, NsInk ink, const char *fill);
void ns_canvas_end(NsCanvas *canvas, const char *tooltip_format, ...) NS_PRINTF(2, 3);

void ns_canvas_polygon(NsCanvas *canvas, const NsVec3 *corners, int count);
void ns_canvas_box(NsCanvas *canvas, NsBox box);
void ns_canvas_line(NsCanvas *canvas, NsVec3 from, NsVec3 to);
void ns_canvas_line_on(NsCanvas *canvas, NsVec3 to);
void ns_canvas_circle(NsCanvas *canvas, NsVec3 centre, float radius_u);

/* An open arrowhead, which is `length_u` long and twice `half_width_u` wide. */
void ns_canvas_chevron(NsCanvas *canvas, NsVec3 tip, NsVec3 heading, float length_u,
                       float half_width_u);

/* A short one is drawn out far enough to be seen. */
void ns_canvas_arrow(NsCanvas *canvas, NsVec3 from, NsVec3 to, NsVec3 direction);

/* The sign that the legend has for `ink`, whatever the scale. */
void ns_canvas_sign(NsCanvas *canvas, NsInk ink, NsVec3 centre);

/* Plain text, between shapes. */
void ns_canvas_label(NsCanvas *canvas, NsVec3 centre, const char *colour, const char *text);

void ns_canvas_write_styles(FILE *out);

/* Writes rows from y = 0 down, and returns their height. */
float ns_canvas_write_legend(const NsCanvas *canvas, FILE *out, float width_px);

#endif
