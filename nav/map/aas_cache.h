/* What has been worked out about an AAS so far, which all threads share. */
#ifndef NS_MAP_AAS_CACHE_H
#define NS_MAP_AAS_CACHE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#include "nav/base/memory.h"

enum { NS_AAS_CELLS = 1 << 17 };

typedef struct NsAasCache {
    pthread_mutex_t lock; /* for the next two */
    NsArena arena;
    struct NsAasGraph *graph;             /* see nav/plan/aas_routes.c */
    _Atomic uint64_t cells[NS_AAS_CELLS]; /* see aas_floor.c */
} NsAasCache;

#endif
