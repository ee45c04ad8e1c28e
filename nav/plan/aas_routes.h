/* Travel times and routes over an AAS, as Quake III's bots reckon them. Within a cluster a route
 * keeps to that cluster; between clusters it goes from portal to portal. Answers are worked out
 * when they are first asked for and kept with the AAS, and any thread may ask. */
#ifndef NS_PLAN_AAS_ROUTES_H
#define NS_PLAN_AAS_ROUTES_H

#include "nav/map/map.h"

enum { NS_AAS_NO_ROUTE = 0 };

/* The routes under one choice of which areas may be entered. They last as long as the AAS. */
typedef struct NsAasRoutes NsAasRoutes;

/* Some of a map's movers. Zeroed, it is empty. */
typedef struct NsMoverSet {
    uint64_t words[NS_MOVERS_MAX / 64];
} NsMoverSet;

static inline bool ns_mover_set_has(const NsMoverSet *set, int mover)
{
    return (set->words[mover / 64] >> mover % 64 & 1u) != 0;
}

static inline void ns_mover_set_put(NsMoverSet *set, int mover, bool is_in)
{
    set->words[mover / 64] ^= (uint64_t)(ns_mover_set_has(set, mover) != is_in) << mover % 64;
}

bool ns_mover_set_is_empty(const NsMoverSet *set);

/* `allowed` is the contents that are not shunned, of those that usually are. The areas of the
 * movers in `closed`, which may be NULL, are not entered. */
NsAasRoutes *ns_aas_routes(const NsAas *aas, const NsMap *map, unsigned allowed,
                           const NsMoverSet *closed);

/* From `feet` in `area`, or from its way out if that is NULL; or NS_AAS_NO_ROUTE. */
int ns_aas_time_cs(NsAasRoutes *routes, int area, const NsVec3 *feet, int goal);

/* The link out of `area` that gets to `goal` soonest, or NS_AAS_NO_LINK. It is never `not_link`,
 * and never one into `not_area`. */
int ns_aas_best_link(NsAasRoutes *routes, int area, int goal, int not_link, int not_area);

#endif
