/* Travel times and routes over an AAS, as Quake III's bots reckon them. Within a cluster a route
 * keeps to that cluster; between clusters it goes from portal to portal. Answers are worked out
 * when they are first asked for and kept with the AAS, and any thread may ask. */
#ifndef NS_PLAN_AAS_ROUTES_H
#define NS_PLAN_AAS_ROUTES_H

#include "nav/map/map.h"

enum { NS_AAS_NO_ROUTE = 0 };

/* The routes under one choice of which areas may be entered. They last as long as the AAS. */
typedef struct NsAasRoutes NsAasRoutes;

/* `allowed` is the contents that are not shunned, of those that usually are. The areas of a mover
 * are closed if its ns_aas_mover_bit is in `closed`. */
NsAasRoutes *ns_aas_routes(const NsAas *aas, const NsMap *map, unsigned allowed, uint64_t closed);

static inline uint64_t ns_aas_mover_bit(int mover)
{
    return (uint64_t)1 << (unsigned)mover % 64;
}

/* From `feet` in `area`, or from its way out if that is NULL; or NS_AAS_NO_ROUTE. */
int ns_aas_time_cs(NsAasRoutes *routes, int area, const NsVec3 *feet, int goal);

/* The link out of `area` that gets to `goal` soonest, or NS_AAS_NO_LINK. It is never `not_link`,
 * and never one into `not_area`. */
int ns_aas_best_link(NsAasRoutes *routes, int area, int goal, int not_link, int not_area);

#endif
