/* What has been worked out about an AAS so far, which all threads share. */
#ifndef NS_MAP_AAS_CACHE_H
#define NS_MAP_AAS_CACHE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#include "nav/map/aas.h"

enum {
    NS_AAS_FLOOR_SLOTS = 1 << 17,
    NS_AAS_SUBTREE_SLOTS = 1 << 16,
    NS_AAS_DROP_NODES_MAX = 1 << 16,
    NS_AAS_DROP_ROOT_SLOTS = 1 << 13
};

typedef struct NsAasCache {
    pthread_mutex_t lock; /* for the next two */
    NsArena arena;
    struct NsAasGraph *graph; /* see nav/plan/aas_graph.h */

    /* See aas_near.c. */
    pthread_mutex_t subtree_lock; /* for adding one */
    NsArena subtree_arena;
    _Atomic(const struct NsAasSubtree *) subtrees[NS_AAS_SUBTREE_SLOTS];
    _Atomic uint64_t floors[NS_AAS_FLOOR_SLOTS];
    int drop_roots[NS_AAS_DROP_ROOT_SLOTS]; /* by the tree's hash; 0 for none */
    int drop_node_count;
    NsAasNode *drop_nodes; /* never zeroed, so that the unused part takes no memory */
} NsAasCache;

#endif
