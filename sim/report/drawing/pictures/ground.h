/* A map's ground from above, written once and then used by each picture of it. */
#ifndef NS_REPORT_DRAWING_PICTURES_GROUND_H
#define NS_REPORT_DRAWING_PICTURES_GROUND_H

#include "nav/map/storeys.h"
#include "sim/report/drawing/canvas.h"
#include "sim/report/drawing/pictures/pictures.h"

/* Pictures are this many pixels wide, so that whole ones are fine enough. */
enum { NS_PICTURE_WIDTH_PX = 2000 };

typedef struct NsGroundView {
    NsPictureJob *job;
    int map;
    bool has_ground, is_for_cars;
    NsStoreys storeys; /* one, unless there are areas */
    int *outlines;     /* by arm: the first arm with the same ground */
    NsCanvas canvas;
    int height_px;
} NsGroundView;

/* Writes the outlines. The view also takes in `spots_bounds`. */
NsGroundView ns_ground_view_define(NsPictureJob *job, int map, NsBox spots_bounds);

/* Of its routes or, with none, its outlines. Empty for a mesh. */
NsBox ns_track_bounds(const NsGround *ground);
void ns_draw_track(NsCanvas *canvas, const NsGround *ground);

/* Those that reach into a span of heights. */
void ns_draw_outlines(NsCanvas *canvas, const NsGround *ground, NsSpan heights);

/* Begins a figure with the arm's ground in it. `wide` is for narrow screens. */
void ns_ground_view_open(const NsGroundView *view, int arm, int storey, const char *caption,
                         bool wide);
void ns_ground_view_close(const NsGroundView *view);

/* Names the colour of each kind of feature that the map has. */
void ns_ground_view_write_key(const NsGroundView *view);

/* "Storey 2 of 4, z 160 to 200", or a track's name */
const char *ns_ground_view_storey_name(const NsGroundView *view, int storey);

#endif
