/* Makes a mesh for a map that has only geometry. */
#ifndef NS_RECAST_BAKE_H
#define NS_RECAST_BAKE_H

#include "nav/formats/map.h"

/* Fills and indexes the map's mesh from the solids that are `in_mesh`. */
bool ns_bake_mesh(NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent, NsError *error);

/* Adds links for drops off the mesh's free edges, and for the climbs back up. */
void ns_bake_ledges(NsMesh *mesh, const NsWorld *world, const NsAgent *agent, float max_drop_u);

#endif
