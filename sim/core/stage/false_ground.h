/* A bake for too small a radius, or too high a climb, joins up ground that the body cannot get to.
 * A mesh that leaves that out has lost nothing. */
#ifndef NS_CORE_STAGE_FALSE_GROUND_H
#define NS_CORE_STAGE_FALSE_GROUND_H

#include "nav/map/lost_ground.h"
#include "nav/space/walk_search.h"
#include "sim/core/stage/stage.h"

/* For the baseline's body, which may jump unless it stays on foot. It has no destination yet. */
NsWalkSearch ns_stage_walk_search(const NsStage *stage);

/* Among the fates of `from_mesh`, makes such lost areas never reached. `to_reach` is by the areas
 * of `to_mesh`. */
void ns_stage_discount_false_ground(const NsStage *stage, int from_mesh, int to_mesh,
                                    const NsReach *to_reach, NsAreaFate *fates);

#endif
