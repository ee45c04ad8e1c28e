/* A search from a goal, against the links. It tells A* what the rest of a route must cost, which
 * the straight line does not where costs are many times lengths. It only gives bounds, so it needs
 * no strict order: it expands areas in batches, as delta-stepping does, and has no heap. */
#ifndef NS_PLAN_BACKWARD_H
#define NS_PLAN_BACKWARD_H

#include "nav/map/mesh.h"

/* The cost of taking a link, at least its length unless it is a ladder; negative refuses it. */
typedef float NsLinkCost(const void *context, const NsLink *link);

/* What entering an area makes of a link's own cost. */
typedef struct NsAreaPrice {
    float factor, added;
    float scale; /* negative refuses it */
} NsAreaPrice;

static inline float ns_priced(NsAreaPrice price, float cost)
{
    return price.scale < 0.0f ? -1.0f : (cost * price.factor + price.added) * price.scale;
}

/* Most links are walks: `agent` can take them without a jump, a ladder or a toll. Their lengths are
 * noted as searches meet them, as the links themselves are too large to stay in the cache. */
typedef struct NsWalks {
    NsAgent agent;
    float *lengths_u; /* by entrance; 0 until it is known, and negative for any other link */
} NsWalks;

NsWalks ns_walks_make(NsArena *arena, const NsMesh *mesh, const NsAgent *agent);

/* Whether they are all walks for `agent` too. */
bool ns_walks_suit(const NsWalks *walks, const NsAgent *agent);

typedef struct NsPrices {
    NsLinkCost *of_link; /* for a walk, this must be its length at its area's price */
    NsAreaPrice (*of_area)(const void *context, int area);
    const void *context;
    const NsWalks *walks;
} NsPrices;

typedef struct NsBackwardArea {
    float cost;      /* of the best way on so far */
    float most;      /* of that way, with no link taken for less than its length */
    uint32_t search; /* the one that last reached it */
    uint32_t opened; /* the same, until it is expanded */
} NsBackwardArea;

/* It may serve many routes, for as long as no price changes. */
typedef struct NsBackwardSearch {
    NsBackwardArea *areas;
    int *open, *batch;
    int area_count, open_count, batch_count;
    uint32_t search;
    float radius; /* costs up to this are final, and no other area's will be less */
    float band;   /* how far beyond the radius the next batch reaches */
    int goal_area;
} NsBackwardSearch;

NsBackwardSearch ns_backward_search_make(NsArena *arena, const NsMesh *mesh);

/* `goal_area` may be NS_NO_AREA. */
void ns_backward_search_restart(NsBackwardSearch *search, int goal_area);

/* Expands the cheapest of the open areas, of which there must be one, and leaves them in `batch`.
 */
void ns_backward_search_step(NsBackwardSearch *search, const NsMesh *mesh, const NsPrices *prices);

/* Infinite if the area has not been reached. */
static inline float ns_backward_cost(const NsBackwardSearch *search, int area)
{
    const float costs[] = {INFINITY, search->areas[area].cost};
    return costs[search->areas[area].search == search->search];
}

#endif
