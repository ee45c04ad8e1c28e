/* Short drops straight down through an AAS, which bots make by the dozen on every think. What is
 * found out about each small cell of the map is kept, and any thread may ask. */
#ifndef NS_MAP_AAS_FLOOR_H
#define NS_MAP_AAS_FLOOR_H

#include "nav/map/aas.h"

#define NS_AAS_DROP_MAX_U 80.0f

/* As ns_aas_trace for a crouched player, down by at most that. */
NsAasHit ns_aas_drop(const NsAas *aas, NsVec3 from, float depth_u);

#endif
