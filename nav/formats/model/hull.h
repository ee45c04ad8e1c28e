/* The convex hull of any number of points. */
#ifndef NS_FORMATS_MODEL_HULL_H
#define NS_FORMATS_MODEL_HULL_H

#include "nav/space/world.h"

/* Writes planes that enclose the points, and returns how many; 0 if the points are in a line. Flat
 * ones are made a few times `tolerance` thick. A hull of over 128 corners comes out a little large.
 */
int ns_hull_planes(const NsVec3 *points, int count, float tolerance,
                   NsPlane planes[NS_CONVEX_PLANES_MAX]);

/* As ns_world_add, for a hull that may be flat or have many corners. It blocks everything. */
void ns_world_add_hull(NsWorld *world, const NsVec3 *points, int count, NsSolidInfo info);

#endif
