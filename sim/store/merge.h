/* Joining the shards of one run. */
#ifndef NS_STORE_MERGE_H
#define NS_STORE_MERGE_H

#include "sim/store/gather.h"

typedef struct NsMerge {
    NsGathering gathering; /* the caller gives its sources and its stop */
    int planned_matches;
    const char *missing; /* names the shards that it lacks; NULL if the run is whole */
    NsArena arena;
} NsMerge;

/* Into `draft`, an empty file. Release with ns_merge_free, even after a failure. */
bool ns_merge(NsMerge *merge, const char *draft, NsError *error);
void ns_merge_free(NsMerge *merge);

#endif
