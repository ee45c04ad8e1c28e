/* Playing a study into a database: all of it, or in growing stages until it is decided. */
#ifndef NS_STUDY_RUN_H
#define NS_STUDY_RUN_H

#include "sim/study/pool.h"
#include "sim/study/store/database.h"

enum { NS_STAGES_MAX = 32 };

typedef struct NsRun NsRun;

/* After each stage but the last, `is_decided` is asked about the results stored so far. */
typedef struct NsStopping {
    int repeats[NS_STAGES_MAX]; /* that have been played by the end of each stage */
    int stage_count;
    bool (*is_decided)(const NsRun *run, bool *decided, NsError *error);
    const void *context;
} NsStopping;

struct NsRun {
    NsScenario scenario;
    NsStudy study;
    const char *path; /* results that are there already are resumed, */
    bool force;       /* or else replaced */
    bool is_one_off;  /* its command cannot resume it */
    NsWorkers workers;
    NsStopping stopping;
    NsBusyHandler *on_busy; /* its context is the workers' `stop`; may be NULL, as may the next */
    void (*on_progress)(const NsRun *run);
    void *progress_context;
    int played, due; /* matches, so far and by the end of this stage */
    int held;        /* that were stored before it began */
};

/* Loads a scenario or a map, to be played in one stage: by the simulator, unless the caller
 * gives the workers another runner, as it must if the overrides name any. The run must not be
 * moved. Release with ns_run_free, even after a failure. */
bool ns_run_load(NsRun *run, const char *path, const NsOverrides *overrides, NsError *error);
void ns_run_free(NsRun *run);

/* The end of ns_run_load, for a run whose scenario the caller has loaded. */
bool ns_run_build(NsRun *run, NsError *error);

/* Callbacks come on the caller's thread. However it ends, the finished matches are stored. */
bool ns_run_play(NsRun *run, NsError *error);

#endif
