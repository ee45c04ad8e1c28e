/* From points to planes, and from planes to faces. */
#ifndef NS_WORLD_CONVEX_H
#define NS_WORLD_CONVEX_H

#include "nav/base/memory.h"
#include "nav/world/solid.h"

enum { NS_CONVEX_POINTS_MAX = 32, NS_CONVEX_PLANES_MAX = 255 };

/* Writes the planes of the convex hull of `points`, less those of its bounding box. `bevelled`
 * adds the planes through its edges that make a swept box exact there. Returns their number, or -1
 * if the points enclose no volume or need too many. */
int ns_convex_planes(const NsVec3 *points, int count, bool bevelled,
                     NsPlane planes[NS_CONVEX_PLANES_MAX]);

/* The unit cross product. False if the two are parallel. */
bool ns_normal_to(NsVec3 a, NsVec3 b, NsVec3 *normal);

typedef NS_LIST(NsVec3) NsPointList;

/* Appends the solid's surface, three points a triangle, anticlockwise from outside. */
void ns_convex_triangles(const NsSolid *solid, const NsPlane *planes, NsPointList *triangles);

#endif
