/* Reading matches, their metrics and their incidents. `run` is what the same database says of its
 * run. */
#ifndef NS_STUDY_STORE_MATCHES_H
#define NS_STUDY_STORE_MATCHES_H

#include "sim/study/store/column.h"
#include "sim/study/store/results.h"

/* A query that ns_match_row reads starts with these, which are in the table's order. */
#define NS_MATCH_COLUMNS                                                                           \
    "match_id, arm_id, map_id, spawn, repeat, tier, seed, bots, ticks, bot_ticks, digest"

typedef struct NsMatchRow {
    int id, arm, map, spawn, repeat;
    int tier;                  /* -1 if it is not known */
    int last_bot;              /* that an event may name */
    unsigned long long digest; /* 0 if it has none, as most of a game's */
} NsMatchRow;

NsMatchRow ns_match_row(NsDatabase *db, sqlite3_stmt *row, const NsResults *run);

/* Of one of their events. */
double ns_event_time_s(NsDatabase *db, sqlite3_stmt *row, int column, const NsResults *run);

/* The second fills `values`, by metric, through the statement that the first gives. */
sqlite3_stmt *ns_match_values_prepare(NsDatabase *db);
void ns_match_values_read(NsDatabase *db, sqlite3_stmt *row, const NsResults *run, int match_id,
                          double *values);

/* Fills in the pairs and, if asked, the incidents. */
void ns_matches_load(NsResults *results, NsDatabase *db, unsigned extras);

/* Where a stored match has gone in the results. */
typedef struct NsMatchPlace {
    NsMatchRow match;
    int pair;
} NsMatchPlace;

/* Part of the above. The maps' frames and the matches' metrics must be loaded first. */
void ns_incidents_load(NsResults *results, NsDatabase *db, const NsMatchPlace *places, int count,
                       unsigned extras);

#endif
