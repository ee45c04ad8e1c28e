/* Writes a run to a new database. Whenever it stops, the file holds only whole matches. */
#ifndef NS_STORE_WRITER_H
#define NS_STORE_WRITER_H

#include "sim/store/database.h"
#include "sim/sweep/plan.h"

typedef struct NsWriter {
    NsDatabase db;
    const NsPlan *plan;
    int metrics[NS_METRICS_MAX]; /* those that are measured */
    int metric_count;
    sqlite3_stmt *add_match, *add_value, *add_event;
} NsWriter;

/* `path` is an empty file that the caller has just made. Failures go to `error`, now and later.
 * Call ns_writer_finish even after a failure. */
bool ns_writer_begin(NsWriter *writer, const char *path, const NsPlan *plan, NsError *error);

/* Stores `count` consecutive matches of the plan in one transaction. */
bool ns_writer_add(NsWriter *writer, int first, const NsOutcome *outcomes, int count);

/* Records that the plan has grown, in a run that may look at its results `looks` times. */
bool ns_writer_replan(NsWriter *writer, int looks);

bool ns_writer_finish(NsWriter *writer);

#endif
