/* A bar with the time left, on standard error. In a log it is a plain line now and then. */
#ifndef NS_CLI_PROGRESS_H
#define NS_CLI_PROGRESS_H

#include "nav/base/load_progress.h"
#include "sim/study/run.h"

typedef struct NsProgress {
    int total, done;
    const char *unit; /* "matches" */
    bool quiet, terminal;
    double started_s, shown_s;
} NsProgress;

NsProgress ns_progress_begin(int total, const char *unit, bool quiet);
void ns_progress_show(NsProgress *progress, int done);

/* ns_run_play, with its matches shown. It outwaits any reader of its results. */
bool ns_play_with_progress(NsRun *run, NsProgress *progress, NsError *error);

double ns_progress_seconds(const NsProgress *progress);

/* Clears the bar, and returns the seconds since the beginning. */
double ns_progress_end(const NsProgress *progress);

/* For ns_on_load_step. It says nothing of a load that is small and quick. */
void ns_show_load_step(const NsLoadStep *step);

#endif
