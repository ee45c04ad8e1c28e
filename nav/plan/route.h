/* Finds a route, the links to take from one area of a mesh to another, by A*. */
#ifndef NS_PLAN_ROUTE_H
#define NS_PLAN_ROUTE_H

#include "nav/plan/backward.h"
#include "nav/plan/frontier.h"

enum { NS_ROUTE_LINKS_MAX = 254 };

typedef struct NsRoute {
    int start_area, end_area;
    bool complete; /* otherwise it ends at the reached area whose centre is nearest the goal */
    int link_count;
    const NsLink *links[NS_ROUTE_LINKS_MAX];
} NsRoute;

/* `frontier` has a node for each area. `goal_area` may be NS_NO_AREA. Of a route that is too long
 * to hold, the beginning is kept. */
void ns_route_find(NsRoute *route, const NsMesh *mesh, NsFrontier *frontier, int start_area,
                   int goal_area, NsVec3 goal, NsLinkCost *cost, const void *context);

/* Gives the very route that ns_route_find does, for less work. It carries `backward` on as far as
 * that needs, and its goal is the route's. */
void ns_route_find_both_ways(NsRoute *route, const NsMesh *mesh, NsFrontier *frontier,
                             int start_area, NsBackwardSearch *backward, NsVec3 goal,
                             const NsPrices *prices);

#endif
