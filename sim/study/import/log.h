/* Event logs and traces from a real game, read into what a database stores. See docs/real-games.md.
 */
#ifndef NS_STUDY_IMPORT_LOG_H
#define NS_STUDY_IMPORT_LOG_H

#include "sim/study/import/names.h"

#define NS_MATCH_END "match_end"
#define NS_POSITION "position"
#define NS_TRACE_ARM "game"

/* The one match that a runner was asked for. Its log need not name it, and may name no other. */
typedef struct NsExpectedMatch {
    const char *arm, *map;
    const char *own_map; /* another name for it */
    int spawn, repeat;
    double seconds;
} NsExpectedMatch;

typedef struct NsLog NsLog;

/* Lists end with NULL. */
typedef struct NsLogOptions {
    const char *const *paths;
    const char *const *logged;   /* kinds that the game logs, even if none happened; may be "A,B" */
    const char *const *distinct; /* names that are no misspelling of another */
    char decimal_mark;           /* '.', ',' or 0 to tell it from each file */
    bool drop_unfinished;

    /* For what a trace or a server's own log does not say. The pointers may be NULL. */
    const char *const *trace_arms; /* none, one for all, or one for each path */
    const char *trace_map;
    const char *only_drawn_map; /* if the file's name does not say either */
    int trace_spawn;

    const NsExpectedMatch *expected; /* NULL unless the log is a runner's */

    /* Called once the logs' maps are listed, to fill in those that have files. May be NULL. */
    bool (*find_maps)(NsLog *log, void *context, NsError *error);
    void *context;
} NsLogOptions;

typedef enum NsLogForm { NS_LOG_EVENTS, NS_LOG_TRACE, NS_LOG_SOURCE } NsLogForm;

struct NsLog {
    NsLogOptions options;
    NsImported stored;
    NsLogNames arms, maps, kinds, bots, texts, states;
    NsLogNames declared_kinds, ignored_columns;
    void *match_tree;
    NS_LIST(NsLoggedMatch *) matches; /* unfinished ones too */
    int highest_bot;                  /* of those given as numbers */
    int unpaired_matches;             /* that some arm has no counterpart of */
    NsLogForm form;                   /* of all the files */
    NsLoggedEventList positions;      /* until they are judged */
    bool is_judged, has_goals;        /* it had positions; it has columns for their goals */
    const char *misfit;               /* the warning that no event is near its mesh, or NULL */
    NsArena arena;
};

/* Fills `log->stored`. Borrows the options' lists. Release with ns_log_free, even after a
 * failure. */
bool ns_log_read(NsLog *log, const NsLogOptions *options, NsError *error);
void ns_log_free(NsLog *log);

/* Adds the metrics that count these kinds, listed as in the options, to a JSON array. */
void ns_list_logged_metrics(cJSON *metrics, const char *const *kinds);

#endif
