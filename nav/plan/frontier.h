/* The open set and bookkeeping of an A* search over numbered nodes. Searches allocate nothing. */
#ifndef NS_PLAN_FRONTIER_H
#define NS_PLAN_FRONTIER_H

#include <stdint.h>

#include "nav/base/memory.h"

enum { NS_NO_NODE = -1 };

typedef struct NsSearchNode {
    float cost;
    int via;         /* what the caller says led here */
    int heap_index;  /* -1 once expanded */
    uint32_t search; /* the search that last reached it, so that none has to clear the nodes */
} NsSearchNode;

typedef struct NsFrontier {
    NsSearchNode *nodes;
    uint64_t *heap; /* the bits of cost plus estimate, then the node: ties go to the lower node */
    int node_count, heap_count;
    uint32_t search;
} NsFrontier;

NsFrontier ns_frontier_make(NsArena *arena, int node_count);
void ns_frontier_restart(NsFrontier *frontier);

static inline bool ns_frontier_improves(const NsFrontier *frontier, int node, float cost)
{
    /* One branch is easier to predict than two. */
    return (frontier->nodes[node].search != frontier->search) | (cost < frontier->nodes[node].cost);
}

/* Records a way to `node` that improves on any before. Neither figure is negative. */
void ns_frontier_reach(NsFrontier *frontier, int node, int via, float cost, float estimate);

/* The most promising open node, or NS_NO_NODE. */
int ns_frontier_pop(NsFrontier *frontier);

/* For a search whose `via` is the node before. Writes the way from just after `since` to `last`,
 * and returns how many nodes that is; 0 if they do not fit. */
int ns_frontier_trace(const NsFrontier *frontier, int since, int last, int *nodes, int capacity);

#endif
