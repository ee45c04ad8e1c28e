#include "nav/plan/route.h"

static void trace_back(NsRoute *route, const NsMesh *mesh, const NsFrontier *frontier)
{
    int length = 0;
    for (int area = route->end_area; area != route->start_area; length++) {
        area = mesh->links.items[frontier->nodes[area].via].from;
    }
    route->link_count = length < NS_ROUTE_LINKS_MAX ? length : NS_ROUTE_LINKS_MAX;
    for (int area = route->end_area; length-- > 0;) {
        const NsLink *link = &mesh->links.items[frontier->nodes[area].via];
        if (length < NS_ROUTE_LINKS_MAX) {
            route->links[length] = link;
        }
        area = link->from;
    }
}

void ns_route_find(NsRoute *route, const NsMesh *mesh, NsFrontier *frontier, int start_area,
                   int goal_area, NsVec3 goal, NsLinkCost *cost, const void *context)
{
    float nearest_u = ns_distance(ns_mesh_area(mesh, start_area)->centre, goal);
    route->start_area = route->end_area = start_area;
    ns_frontier_restart(frontier);
    ns_frontier_reach(frontier, start_area, NS_NO_NODE, 0.0f, nearest_u);
    int area = NS_NO_NODE;
    while ((area = ns_frontier_pop(frontier)) != NS_NO_NODE && area != goal_area) {
        const NsArea *here = ns_mesh_area(mesh, area);
        const float cost_so_far = frontier->nodes[area].cost;
        const NsLink *link = &mesh->links.items[here->first_link];
        for (int i = here->first_link, end = i + here->link_count; i < end; i++, link++) {
            /* Pricing is dear, and is spared where even the link's length would be too much. */
            const float least = link->ladder == NS_NO_LADDER ? link->length_u : 0.0f;
            const float step = ns_frontier_improves(frontier, link->to, cost_so_far + least)
                                   ? cost(context, link)
                                   : -1.0f;
            if (step < 0.0f || !ns_frontier_improves(frontier, link->to, cost_so_far + step)) {
                continue;
            }
            const float left_u = ns_distance(ns_mesh_area(mesh, link->to)->centre, goal);
            ns_frontier_reach(frontier, link->to, i, cost_so_far + step, left_u);
            if (left_u < nearest_u) {
                nearest_u = left_u;
                route->end_area = link->to;
            }
        }
    }
    route->complete = area != NS_NO_NODE;
    route->end_area = route->complete ? goal_area : route->end_area;
    trace_back(route, mesh, frontier);
}
