/* Infers a floor and walls for a track that has route nodes or ghosts, but no geometry.
 *
 * Walls stand wherever there is no more road, so junctions and crossings are open in every
 * variant. A JSON overlay's solids stand on it, and a slot that is off it is left out. No road
 * is inferred from ghosts alone. */
#ifndef NS_TRACK_ROAD_ROAD_H
#define NS_TRACK_ROAD_ROAD_H

#include "nav/map/map.h"
#include "nav/space/world.h"
#include "nav/track/line.h"

enum { NS_ROAD_SLABS_MAX = 30000 };

/* Adds one road that carries all the lines. False if that takes more than NS_ROAD_SLABS_MAX
 * pieces, or thousands of them lie on each other. */
bool ns_road_infer(NsWorld *world, const NsLine *lines, int count);

/* Gives a map with no geometry one road for every route of every variant and arm, and for the
 * ghost of a variant that has no nodes. */
bool ns_map_infer_road(NsMap *map, NsError *error);

#endif
