#include "nav/plan/backward.h"

NsWalks ns_walks_make(NsArena *arena, const NsMesh *mesh, const NsAgent *agent)
{
    return (NsWalks){*agent, NS_ARENA_NEW(arena, float, mesh->links.count)};
}

bool ns_walks_suit(const NsWalks *walks, const NsAgent *agent)
{
    const NsAgent *least = &walks->agent;
    return agent->crouch_height_u <= least->crouch_height_u && agent->step_u >= least->step_u &&
           agent->max_jump_u >= least->max_jump_u && agent->death_drop_u >= least->death_drop_u;
}

static bool is_walk(const NsLink *link, const NsAgent *agent)
{
    return ns_link_passable(link, agent) && link->ladder == NS_NO_LADDER &&
           link->rise_u < agent->step_u && link->toll_u == 0.0f;
}

NsBackwardSearch ns_backward_search_make(NsArena *arena, const NsMesh *mesh)
{
    return (NsBackwardSearch){ns_frontier_make(arena, mesh->areas.count),
                              NS_ARENA_NEW(arena, NsBackwardArea, mesh->areas.count), 0.0f,
                              NS_NO_AREA};
}

void ns_backward_search_restart(NsBackwardSearch *search, int goal_area, const NsPrices *prices)
{
    search->goal_area = goal_area;
    search->radius = 0.0f;
    ns_frontier_restart(&search->frontier);
    if (goal_area != NS_NO_AREA) {
        ns_frontier_reach(&search->frontier, goal_area, NS_NO_NODE, 0.0f, 0.0f);
        search->areas[goal_area] =
            (NsBackwardArea){0.0f, prices->of_area(prices->context, goal_area)};
    }
}

int ns_backward_search_step(NsBackwardSearch *search, const NsMesh *mesh, const NsPrices *prices)
{
    NsFrontier *frontier = &search->frontier;
    const int area = ns_frontier_pop(frontier);
    const NsBackwardArea own = search->areas[area];
    const float radius = search->radius = frontier->nodes[area].cost;
    float *lengths_u = prices->walks->lengths_u;
    for (int i = mesh->first_entrances[area], end = mesh->first_entrances[area + 1]; i < end; i++) {
        const int from = mesh->entrances[i].from;
        const NsLink *link = &mesh->links.items[mesh->entrances[i].link];
        if (lengths_u[i] == 0.0f) {
            lengths_u[i] = is_walk(link, &prices->walks->agent) ? link->length_u : -1.0f;
        }
        const bool walks = lengths_u[i] >= 0.0f;
        if (!walks && !ns_frontier_improves(frontier, from, radius)) {
            continue;
        }
        const float step =
            walks ? ns_priced(own.price, lengths_u[i]) : prices->of_link(prices->context, link);
        if (step >= 0.0f && ns_frontier_improves(frontier, from, radius + step)) {
            ns_frontier_reach(frontier, from, NS_NO_NODE, radius + step, 0.0f);
            search->areas[from].most =
                own.most + ns_max(step, walks ? lengths_u[i] : link->length_u);
            search->areas[from].price = prices->of_area(prices->context, from);
        }
    }
    return area;
}
