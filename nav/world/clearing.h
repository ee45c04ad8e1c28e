/* A patch of level floor on which a body needs no sweeps. Between any two places in it, a level
 * move would meet no solid of the world, and a fall would find ground without changing its height.
 */
#ifndef NS_WORLD_CLEARING_H
#define NS_WORLD_CLEARING_H

#include "nav/world/nearby.h"

enum { NS_CLEARING_BLOCKS = 2 };

/* The feet at which x * feet.x + y * feet.y >= least_u in every lane. Zeroed, it holds nothing. */
typedef struct NsClearing {
    NsEight x[NS_CLEARING_BLOCKS], y[NS_CLEARING_BLOCKS], least_u[NS_CLEARING_BLOCKS];
    float z, half_width_u, top_u; /* of the feet and the hull that it is for */
} NsClearing;

/* Looks for one round `feet`, from which `nearby` has just swept a fall of `depth_u` onto `ground`.
 * It is for falls of that depth, by a square hull. If there is none, the last is kept. */
void ns_clearing_find(NsClearing *clearing, const NsWorld *world, const NsNearby *nearby,
                      NsVec3 feet, float depth_u, NsHit ground);

NS_INLINE bool ns_clearing_holds(const NsClearing *clearing, NsBox hull, NsVec3 from, NsVec3 to)
{
    NsSigns outside = {0};
    for (int i = 0; i < NS_CLEARING_BLOCKS; i++) {
        const NsEight *x = &clearing->x[i];
        const NsEight *y = &clearing->y[i];
        outside |= (NsSigns)(*x * from.x + *y * from.y - clearing->least_u[i]) |
                   (NsSigns)(*x * to.x + *y * to.y - clearing->least_u[i]);
    }
    return from.z == clearing->z && to.z == clearing->z && hull.max.z == clearing->top_u &&
           hull.max.x == clearing->half_width_u && ns_sign_bits(&outside) == 0;
}

#endif
