#include "nav/plan/route.h"

#include <float.h>

/* The side with fewer open areas is the cheaper one to widen, but a forward step costs more. */
enum { BACKWARD_PER_FORWARD = 3 };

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

typedef struct Search {
    const NsMesh *mesh;
    NsFrontier *forward;
    NsBackwardSearch *backward; /* or NULL */
    NsPrices prices;
    float rounding; /* a factor for all that adding costs up in another order can change */
    float limit;    /* A* will find no route that costs more */
} Search;

static void note_meeting(Search *search, int area)
{
    const NsSearchNode *ahead = &search->forward->nodes[area];
    if (ahead->search == search->forward->search &&
        ns_backward_cost(search->backward, area) < INFINITY) {
        const float most = ahead->cost + search->backward->areas[area].most;
        search->limit = ns_min(search->limit, most * search->rounding);
    }
}

/* Whether the route that A* will find can go through `area`. Leaving out those that it cannot does
 * not change the order of the others, so ties fall as they would have. */
static bool may_lead_on(Search *search, int area)
{
    NsBackwardSearch *backward = search->backward;
    const float cost_so_far = search->forward->nodes[area].cost;
    note_meeting(search, area);
    for (;;) {
        const float rest = ns_backward_cost(backward, area);
        if (cost_so_far + ns_min(rest, backward->radius) > search->limit) {
            return false;
        }
        if (rest <= backward->radius || backward->open_count == 0 ||
            backward->open_count > BACKWARD_PER_FORWARD * search->forward->heap_count) {
            return true;
        }
        ns_backward_search_step(backward, search->mesh, &search->prices);
        for (int i = 0; i < backward->batch_count; i++) {
            note_meeting(search, backward->batch[i]);
        }
    }
}

static void find(NsRoute *route, Search *search, int start_area, int goal_area, NsVec3 goal)
{
    const NsMesh *mesh = search->mesh;
    NsFrontier *frontier = search->forward;
    float nearest_u = ns_distance(ns_mesh_area(mesh, start_area)->centre, goal);
    route->start_area = route->end_area = start_area;
    ns_frontier_restart(frontier);
    ns_frontier_reach(frontier, start_area, NS_NO_NODE, 0.0f, nearest_u);
    int area = NS_NO_NODE;
    while ((area = ns_frontier_pop(frontier)) != NS_NO_NODE && area != goal_area) {
        if (search->backward != NULL && !may_lead_on(search, area)) {
            continue;
        }
        const NsArea *here = ns_mesh_area(mesh, area);
        const float cost_so_far = frontier->nodes[area].cost;
        const NsLink *link = &mesh->links.items[here->first_link];
        for (int i = here->first_link, end = i + here->link_count; i < end; i++, link++) {
            /* Pricing is dear, and is spared where even the link's length would be too much. */
            const float least = link->ladder == NS_NO_LADDER ? link->length_u : 0.0f;
            const float step = ns_frontier_improves(frontier, link->to, cost_so_far + least)
                                   ? search->prices.of_link(search->prices.context, link)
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

void ns_route_find(NsRoute *route, const NsMesh *mesh, NsFrontier *frontier, int start_area,
                   int goal_area, NsVec3 goal, NsLinkCost *cost, const void *context)
{
    Search search = {
        .mesh = mesh, .forward = frontier, .prices = {.of_link = cost, .context = context}};
    find(route, &search, start_area, goal_area, goal);
}

void ns_route_find_both_ways(NsRoute *route, const NsMesh *mesh, NsFrontier *frontier,
                             int start_area, NsBackwardSearch *backward, NsVec3 goal,
                             const NsPrices *prices)
{
    const float rounding = 1.0f + 2 * FLT_EPSILON * (float)mesh->areas.count;
    Search search = {mesh, frontier, backward, *prices, rounding, INFINITY};
    find(route, &search, start_area, backward->goal_area, goal);
}
