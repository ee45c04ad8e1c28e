/* Where a cylinder is from a convex solid. At one height of the feet, the places where its axis is
 * in the solid make a polygon, the section, and it is free wherever it is a radius from that. */
#ifndef NS_SPACE_SECTION_H
#define NS_SPACE_SECTION_H

#include "nav/space/solid.h"

/* Finds a plane that has `feet` in front, and behind it all places where the cylinder in `hull` is
 * in the solid. Its distance is measured from `feet`. The cylinder is taken `taller_u` longer at
 * each end and `wider_u` wider for the search alone. False if that one is in the solid, or is
 * wholly over or under it. */
bool ns_section_separate(const NsSolid *solid, const NsPlane *planes, NsBox hull, NsVec3 feet,
                         float taller_u, float wider_u, NsPlane *plane);

#endif
