/* What a report needs from a database. */
#ifndef NS_STORE_RESULTS_H
#define NS_STORE_RESULTS_H

#include <cjson/cJSON.h>

#include "nav/base/memory.h"
#include "sim/settings/module.h"

typedef struct NsResultMap {
    const char *name, *hash;
    bool inferred, hazards_known, spawns_derived;
    int closed_links;
} NsResultMap;

typedef struct NsResultMetric {
    const char *name;
    NsSense sense;
} NsResultMetric;

typedef struct NsResultMatch {
    bool played;
    unsigned long long digest;
    double *values; /* by metric */
} NsResultMatch;

typedef struct NsResultPair {
    int map;
    NsResultMatch *matches; /* by arm */
} NsResultPair;

typedef struct NsResults {
    const char *build;
    cJSON *scenario;
    int planned_matches, played_matches;
    NS_LIST(const char *) arms, warnings;
    NS_LIST(NsResultMap) maps;
    NS_LIST(NsResultMetric) metrics;
    NS_LIST(NsResultPair) pairs; /* by map, spawn and repeat */
    NsArena arena;
} NsResults;

/* Release with ns_results_free, even after a failure. */
bool ns_results_load(NsResults *results, const char *path, NsError *error);
void ns_results_free(NsResults *results);

#endif
