/* The warning that goes with a map's list of what is not modelled. */
#ifndef NS_FORMATS_UNMODELLED_H
#define NS_FORMATS_UNMODELLED_H

#include "nav/map/map.h"

static inline void ns_map_warn_of_unmodelled(NsMap *map)
{
    if (map->unmodelled.count > 0) {
        NS_MAP_WARN(map,
                    "Things that could affect a route are not modelled: %d, which map info lists, "
                    "such as %s.",
                    map->unmodelled.count, map->unmodelled.items[0]);
    }
}

#endif
