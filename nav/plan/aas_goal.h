/* Which AAS area a bot must get to for a place that it wants. */
#ifndef NS_PLAN_AAS_GOAL_H
#define NS_PLAN_AAS_GOAL_H

#include "nav/map/map.h"

typedef struct NsAasGoal {
    int area; /* NS_AAS_SOLID if there is none */
    NsVec3 feet;
} NsAasGoal;

/* The nearest place that a player fits in, put down on the ground if that is close. Failing that,
 * it is an area from which the place can be touched. For one in mid-air, the area is that of a jump
 * pad whose flight passes it. */
NsAasGoal ns_aas_goal(const NsAas *aas, const NsMap *map, float gravity_u_per_s2, NsVec3 feet);

/* Where something that is thrown first meets the AAS, in steps of a tenth of a second. `passes`,
 * unless it is NULL, is a box in which the flight stops too. It is not `stopped` if it meets
 * neither within a few seconds. */
NsAasHit ns_aas_flight(const NsAas *aas, NsVec3 feet, NsVec3 *velocity, float gravity_u_per_s2,
                       const NsBox *passes);

#endif
