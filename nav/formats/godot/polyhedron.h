/* Convex solids that can be cut by planes. Lengths are in metres. */
#ifndef NS_FORMATS_GODOT_POLYHEDRON_H
#define NS_FORMATS_GODOT_POLYHEDRON_H

#include "nav/formats/godot/shape.h"

typedef struct NsPolyhedronSide {
    NsPlane plane;
    int first_corner, corner_count;
} NsPolyhedronSide;

typedef struct NsPolyhedron {
    NS_LIST(NsPolyhedronSide) sides;
    NsPointList corners;
    NsBox bounds;
} NsPolyhedron;

/* These live in `store`, and count against its limit. Each is NULL if it would have no volume. */
const NsPolyhedron *ns_polyhedron_box(NsGodotStore *store, NsBox box);
const NsPolyhedron *ns_polyhedron_hull(NsGodotStore *store, const NsVec3 *points, int count);

/* The part of `solid`, which may be NULL, that is behind the plane. */
const NsPolyhedron *ns_polyhedron_cut(NsGodotStore *store, const NsPolyhedron *solid,
                                      NsPlane plane);

const NsGodotShape *ns_polyhedron_shape(NsArena *arena, const NsPolyhedron *solid);

#endif
