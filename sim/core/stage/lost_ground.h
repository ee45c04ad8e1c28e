/* How much of the ground that one mesh reaches, another does not. */
#ifndef NS_CORE_STAGE_LOST_GROUND_H
#define NS_CORE_STAGE_LOST_GROUND_H

#include "nav/map/lost_ground.h"
#include "sim/core/stage/stage.h"

typedef struct NsMeshPair {
    const NsStage *stage; /* without its scattered props */
    const NsMesh *from, *to;
    const NsReach *from_reach, *to_reach; /* by area */
} NsMeshPair;

/* As ns_share_lost gives it. */
double ns_share_of_ground_lost(const NsMeshPair *pair);

/* Part of that: lost areas that the body cannot get to become never reached. `ground` has the areas
 * of `from`, and then their lost parts. */
void ns_discount_false_ground(const NsMeshPair *pair, const NsMesh *ground, NsAreaFate *fates);

#endif
