/* Writes a run's matches. Whenever it stops, the file holds only whole matches. */
#ifndef NS_STUDY_STORE_WRITER_H
#define NS_STUDY_STORE_WRITER_H

#include "sim/study/pending.h"
#include "sim/study/store/database.h"
#include "sim/study/store/imported.h"

typedef struct NsWriter {
    NsDatabase db;
    const NsStudy *study;
    int metrics[NS_METRICS_MAX]; /* those that are measured */
    int metric_count;
    sqlite3_stmt *add_match, *add_value, *add_event;
} NsWriter;

/* Describes the run in `path`, an empty file that is of no use until the first commit. Failures go
 * to `error`, now and later. Call ns_writer_finish even after a failure. */
bool ns_writer_begin(NsWriter *writer, const char *path, const NsStudy *study, NsError *error);

/* Likewise, to add to results that were begun with this study's maps, arms and metrics. Other
 * processes can read them meanwhile; this one must not, as closing the file would drop SQLite's
 * locks. */
bool ns_writer_reopen(NsWriter *writer, const char *path, const NsStudy *study, NsError *error);

/* The matches that it lacks. */
NsPending ns_writer_pending(NsWriter *writer);

/* Adds the study's match of that index. */
bool ns_writer_add(NsWriter *writer, int index, const NsOutcome *outcome);

/* The same, from a game's log of that one match. A digest of 0 is none. It commits. */
bool ns_writer_add_logged(NsWriter *writer, int index, const NsImported *log, int failed_tries,
                          uint64_t digest);

/* Records the study's present size, in a run that may look at its results `looks` times. */
bool ns_writer_resize(NsWriter *writer, int looks);

/* Stores all that those have done since the last commit, or none of it. */
bool ns_writer_commit(NsWriter *writer);

/* Commits and closes. */
bool ns_writer_finish(NsWriter *writer);

#endif
