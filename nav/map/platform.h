/* Movers as something to ride: where they stop, and what calls them. */
#ifndef NS_MAP_PLATFORM_H
#define NS_MAP_PLATFORM_H

#include "nav/map/map.h"

/* The two offsets that it goes between. A lift rests at the first. */
static inline NsVec3 ns_platform_stop(const NsMover *mover, int stop)
{
    return mover->kind == NS_MOVER_BOBBING ? ns_along(mover->rest, mover->end, stop == 0 ? -1 : 1)
           : stop == 0                     ? mover->rest
                                           : mover->end;
}

/* Whether it is a solid lift or bobbing platform. */
static inline bool ns_is_platform(const NsMover *mover)
{
    return (mover->kind == NS_MOVER_LIFT || mover->kind == NS_MOVER_BOBBING) &&
           mover->volume.solid_count > 0;
}

/* All the room that it sweeps. */
NsBox ns_platform_shaft(const NsMover *mover);

/* Where a body stands in the middle of it, at no offset. */
NsVec3 ns_platform_deck(const NsMap *map, const NsMover *mover, const NsAgent *agent);

/* From a call until it is back where it was, ready for another. */
float ns_platform_round_trip_s(const NsMover *mover);

/* The longest that waiting for it and riding it should take. */
static inline float ns_platform_patience_s(const NsMover *mover)
{
    return 1.5f * ns_platform_round_trip_s(mover) + 4.0f;
}

/* The nearest switch or button that calls it, of those that a body can touch on the level of
 * `feet`. Empty if there is none. */
NsBox ns_platform_caller(const NsMap *map, int mover, const NsAgent *agent, NsVec3 feet);

static inline NsVec3 ns_box_nearest(NsBox box, NsVec3 point)
{
    return ns_vec(ns_clamp(point.x, box.min.x, box.max.x), ns_clamp(point.y, box.min.y, box.max.y),
                  ns_clamp(point.z, box.min.z, box.max.z));
}

#endif
