/* A patch of level floor on which a body needs no sweeps. Between any two places in it, a level
 * move would meet no solid of the world, and a fall would find ground without changing its height.
 */
#ifndef NS_WORLD_CLEARING_H
#define NS_WORLD_CLEARING_H

#include "nav/world/nearby.h"

enum { NS_CLEARING_BLOCKS = 2 };

/* Feet must be at least `least_u` in front of each plane. */
typedef struct NsSides {
    NsEight x, y, z, distance_u, least_u;
} NsSides;

/* Zeroed, it holds nothing. */
typedef struct NsClearing {
    float z, half_width_u, top_u; /* of the feet and the hull that it is for */
    NsSides sides[NS_CLEARING_BLOCKS];
} NsClearing;

/* Looks for one round `feet`. `nearby` has just swept a hull down from there onto the solid
 * `ground`, without changing its height, and the clearing is for that shape and falls of that
 * depth. If there is none, the last is kept. */
void ns_clearing_find(NsClearing *clearing, const NsWorld *world, const NsAgent *agent,
                      const NsNearby *nearby, NsVec3 feet, int ground);

NS_INLINE bool ns_clearing_holds(const NsClearing *clearing, NsBox hull, NsVec3 from, NsVec3 to)
{
    if (from.z != clearing->z || to.z != from.z || hull.max.z != clearing->top_u ||
        hull.max.x != clearing->half_width_u) {
        return false;
    }
    NsSigns outside = {0};
    for (int i = 0; i < NS_CLEARING_BLOCKS; i++) {
        /* In a sweep's order, so that both round alike. */
        const NsSides *s = &clearing->sides[i];
        outside |=
            (NsSigns)(s->x * from.x + s->y * from.y + s->z * to.z - s->distance_u - s->least_u) |
            (NsSigns)(s->x * to.x + s->y * to.y + s->z * to.z - s->distance_u - s->least_u);
    }
    return ns_sign_bits(&outside) == 0;
}

#endif
