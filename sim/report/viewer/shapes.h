/* Convex shapes for the viewer, as compact text. page/shapes.js reads it.
 *
 * Numbers are written as in series.h, and each point as its change from the last. A 0 begins a
 * shape, and is followed by the change of its id, the number of its look, and 1 if it takes the
 * next name or 0 if it keeps the last. Then come its faces: a count and that many points, or -1 and
 * two corners of a box. A face of two points is a line. */
#ifndef NS_REPORT_VIEWER_SHAPES_H
#define NS_REPORT_VIEWER_SHAPES_H

#include "nav/space/world.h"
#include "sim/report/viewer/series.h"

/* A zeroed set is empty. */
typedef struct NsShapes {
    NsSeries series;
    NsTextList looks, names;
    NsArena arena;
} NsShapes;

/* `look` says what kind of thing it is, and page/scenery.js has a colour for each. It must last.
 * `name` is copied, and may be NULL. */
void ns_shapes_begin(NsShapes *shapes, long long id, const char *look, const char *name);

/* Anticlockwise from outside. */
void ns_shapes_add_face(NsShapes *shapes, const NsVec3 *corners, int count);
void ns_shapes_add_box(NsShapes *shapes, NsBox box);

/* Begins a shape too, with the solid's id and name. */
void ns_shapes_add_solid(NsShapes *shapes, const NsWorld *world, int id, bool is_clip);

/* The plane that a solid which is a triangle lies in, facing either way. */
NsPlane ns_shapes_triangle_plane(const NsWorld *world, const NsSolid *solid);

/* Gives them as data, and leaves the set empty. */
cJSON *ns_shapes_finish(NsShapes *shapes);

#endif
