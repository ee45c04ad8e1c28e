#ifndef NS_STORE_INCIDENTS_H
#define NS_STORE_INCIDENTS_H

#include "sim/store/database.h"
#include "sim/store/results.h"

/* Where a stored match has gone in the results. */
typedef struct NsMatchPlace {
    long long match_id;
    int pair, arm;
} NsMatchPlace;

/* The maps' frames must be loaded first. */
void ns_incidents_load(NsResults *results, NsDatabase *db, const NsMatchPlace *places, int count);

#endif
