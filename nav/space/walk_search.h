/* Whether a body can walk somewhere, by the solids alone and with no mesh. It is round, and takes
 * any slope that rises by less than its step in a pace. */
#ifndef NS_SPACE_WALK_SEARCH_H
#define NS_SPACE_WALK_SEARCH_H

#include "nav/space/world.h"

typedef struct NsWalkSearch {
    const NsWorld *world;
    const NsAgent *agent;
    bool squeezes;       /* by half a pace, so that it misses no opening that it just fits */
    const NsBox *within; /* or NULL */
    bool (*has_arrived)(const void *context, NsVec3 feet);
    const void *context;
    NsPointList visited; /* by the last search; release with free(visited.items) */
} NsWalkSearch;

/* The distance between the places that are tried. */
static inline float ns_walk_pace_u(const NsAgent *agent)
{
    return agent->half_width_u / 4;
}

/* False only if it has tried all the ground round `from`, and never arrived. */
bool ns_walk_may_arrive(NsWalkSearch *search, NsVec3 from);

#endif
