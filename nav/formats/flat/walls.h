/* The walls of a mesh that reaches them: every stretch of an area's edge that is no portal.
 *
 * A squeeze inside one polygon, between two portals that are wide enough, closes nothing; map
 * check lists the links that a bot then fails to cross. */
#ifndef NS_FORMATS_FLAT_WALLS_H
#define NS_FORMATS_FLAT_WALLS_H

#include "nav/map/map.h"

/* The edge that the portal lies along, and how far off it the portal's further end is, in 2D. */
int ns_flat_edge_under(const NsArea *area, const NsVec3 portal[2], float *off_u);

/* Narrows each lane to where the hull is clear of all walls. Closes the links that have no such
 * place, and returns how many of those join two polygons. */
int ns_flat_fit_lanes(NsMesh *mesh, const NsAgent *agent);

/* Gives each area a floor, and each wall a solid as tall as the agent. */
void ns_flat_infer_world(NsMap *map, const NsAgent *agent);

#endif
