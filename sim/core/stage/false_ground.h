/* A bake for too small a radius, or too high a climb, joins up ground that the body cannot get to.
 * A mesh that leaves that out has lost nothing. */
#ifndef NS_CORE_STAGE_FALSE_GROUND_H
#define NS_CORE_STAGE_FALSE_GROUND_H

#include "nav/map/lost_ground.h"
#include "sim/core/stage/stage.h"

/* Among the fates of `from_mesh`, makes such lost areas never reached. `to_reach` is by the areas
 * of `to_mesh`. */
void ns_stage_discount_false_ground(const NsStage *stage, int from_mesh, int to_mesh,
                                    const NsReach *to_reach, NsAreaFate *fates);

#endif
