/* A cache of the solids round one body, so that its many short sweeps need not search the world. */
#ifndef NS_SPACE_NEARBY_H
#define NS_SPACE_NEARBY_H

#include "nav/base/box_set.h"
#include "nav/space/world.h"

enum { NS_NEARBY_BLOCKS_MAX = 16 };

typedef struct NsNearbyBlock {
    NsBoxBlock bounds;
    NsEight hints[4]; /* the plane that last ruled each out, moved out by the hull */
    NsSigns ids;
} NsNearbyBlock;

/* Zero it before use. */
typedef struct NsNearby {
    NsBox region;
    NsBox hull; /* that the hints are for */
    bool valid, round;
    int real_blocks, blocks; /* the inferred solids come last; too many are not listed */
    int ground;              /* 1 + the place in the list of what last stopped a fall; or 0 */
    NsNearbyBlock listed[NS_NEARBY_BLOCKS_MAX];
} NsNearby;

static inline int ns_nearby_id(const NsNearby *nearby, int place)
{
    return nearby->listed[(unsigned)place / NS_EIGHT].ids[(unsigned)place % NS_EIGHT];
}

/* Makes the list hold all that a body-sized hull can meet within `room`, and some of what lies
 * ahead of a body with this velocity. False if that is too many to list. */
bool ns_nearby_cover(NsNearby *nearby, const NsWorld *world, NsBox room, NsVec3 velocity);

/* Gives what ns_world_sweep gives, faster over a run of short moves by a body-sized hull. */
NsHit ns_world_sweep_body(const NsWorld *world, NsNearby *nearby, const NsSweep *real);

/* The same for a run of sweeps by any hulls, each about `stride` from the last. All the world's
 * solids must be in its real layer. */
NsHit ns_world_sweep_near(const NsWorld *world, NsNearby *nearby, const NsSweep *sweep,
                          NsVec3 stride);

#endif
