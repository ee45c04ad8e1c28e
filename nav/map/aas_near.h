/* What bots ask of an AAS by the dozen on every think, all of it close to one point. What is found
 * out about each small cell of the map is kept, and any thread may ask. */
#ifndef NS_MAP_AAS_NEAR_H
#define NS_MAP_AAS_NEAR_H

#include "nav/map/aas.h"

#define NS_AAS_DROP_MAX_U 80.0f

/* As ns_aas_trace for a crouched player, straight down by at most that, to within 0.01 u. */
NsAasHit ns_aas_drop(const NsAas *aas, NsVec3 from, float depth_u);

/* The area that a bot routes from: the one that it is in or, if that has no links, one close by. */
int ns_aas_start_area(const NsAas *aas, NsVec3 feet);

#endif
