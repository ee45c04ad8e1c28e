#include "nav/plan/backward.h"

#include <string.h>

/* A batch aims for one in this many of the open areas. Larger ones expand more areas twice. */
enum { BATCH_SHARE = 4 };
static const float BAND_GROWTH = 1.4f, BAND_SHARE_MIN = 1.0f / 64;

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
    const int count = mesh->areas.count;
    /* Each has a spare place at its end. */
    return (NsBackwardSearch){.areas = NS_ARENA_NEW(arena, NsBackwardArea, count + 1),
                              .open = NS_ARENA_NEW(arena, int, count + 1),
                              .batch = NS_ARENA_NEW(arena, int, count + 1),
                              .area_count = count,
                              .goal_area = NS_NO_AREA};
}

void ns_backward_search_restart(NsBackwardSearch *search, int goal_area)
{
    if (++search->search == 0) {
        memset(search->areas, 0, (size_t)search->area_count * sizeof *search->areas);
        search->search = 1;
    }
    search->goal_area = search->open[0] = goal_area;
    search->open_count = goal_area != NS_NO_AREA;
    search->radius = search->band = 0.0f;
    if (goal_area != NS_NO_AREA) {
        search->areas[goal_area] = (NsBackwardArea){0.0f, 0.0f, search->search, search->search};
    }
}

static void take_batch(NsBackwardSearch *search)
{
    const float furthest = search->radius + search->band;
    float radius = INFINITY;
    int taken = 0;
    int left = 0;
    for (int i = 0, count = search->open_count; i < count; i++) {
        const int area = search->open[i];
        const float cost = search->areas[area].cost;
        const bool stays = cost > furthest;
        search->batch[taken] = search->open[left] = area;
        taken += !stays;
        left += stays;
    }
    for (int i = 0; i < left; i++) {
        radius = ns_min(radius, search->areas[search->open[i]].cost);
    }
    /* Costs may be of any size, so the band feels its way. */
    const bool is_large = (taken - 1) * BATCH_SHARE > search->open_count;
    search->band = is_large ? search->band / BAND_GROWTH
                            : search->band * BAND_GROWTH + 1.0f + search->radius * BAND_SHARE_MIN;
    search->batch_count = taken;
    search->open_count = left;
    search->radius = radius;
}

/* Whether a way is better could not be predicted, so one that is not goes to the spare record. */
static inline void offer(NsBackwardSearch *search, int area, float cost, float most)
{
    const bool improves = cost < ns_backward_cost(search, area);
    const float radii[] = {INFINITY, cost};
    const int spare = search->area_count;
    search->open[search->open_count] = area;
    search->open_count += improves & (search->areas[area].opened != search->search);
    search->radius = ns_min(search->radius, radii[improves]);
    search->areas[spare + improves * (area - spare)] =
        (NsBackwardArea){cost, most, search->search, search->search};
}

static inline void expand(NsBackwardSearch *search, const NsMesh *mesh, const NsPrices *prices,
                          int area, NsAreaPrice price)
{
    const NsBackwardArea own = search->areas[area];
    float *lengths_u = prices->walks->lengths_u;
    search->areas[area].opened = 0;
    for (int i = mesh->first_entrances[area], end = mesh->first_entrances[area + 1]; i < end; i++) {
        const int from = mesh->entrances[i].from;
        float length_u = lengths_u[i];
        float step = ns_priced(price, length_u);
        if (length_u <= 0.0f) {
            const NsLink *link = &mesh->links.items[mesh->entrances[i].link];
            length_u = link->length_u;
            if (lengths_u[i] == 0.0f) {
                lengths_u[i] = is_walk(link, &prices->walks->agent) ? length_u : -1.0f;
            }
            step = ns_backward_cost(search, from) > own.cost
                       ? prices->of_link(prices->context, link)
                       : -1.0f;
        }
        if (step >= 0.0f) {
            offer(search, from, own.cost + step, own.most + ns_max(step, length_u));
        }
    }
}

void ns_backward_search_step(NsBackwardSearch *search, const NsMesh *mesh, const NsPrices *prices)
{
    take_batch(search);
    NsBackwardSearch own = *search; /* which can stay in registers */
    /* Each price is begun an area early, as it is long in coming. */
    NsAreaPrice next = prices->of_area(prices->context, own.batch[0]);
    for (int i = 0; i < own.batch_count; i++) {
        const NsAreaPrice price = next;
        if (i + 1 < own.batch_count) {
            next = prices->of_area(prices->context, own.batch[i + 1]);
        }
        expand(&own, mesh, prices, own.batch[i], price);
    }
    *search = own;
}
