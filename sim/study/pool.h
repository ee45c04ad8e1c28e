/* Plays the matches that are due on worker threads, and hands them over in order. */
#ifndef NS_STUDY_POOL_H
#define NS_STUDY_POOL_H

#include "nav/base/parallel.h"
#include "sim/study/pending.h"
#include "sim/study/runner.h"

typedef struct NsWorkers {
    const NsRunner *runner;
    int threads;
    atomic_bool *stop; /* which a signal handler may set, to end with NS_FAULT_INTERRUPTED */
} NsWorkers;

/* Called on the caller's thread, while the workers play on. False stops the run. */
typedef bool NsBatchSink(void *context, const NsPlayed *played, int count, NsError *error);

/* If the runner fails, a game is interrupted, or a plug-in crashes or will not return, every
 * finished match is still handed over, with gaps, and the error names the match. After a plug-in,
 * see sim/registry/plugin/guard.h for what must follow. */
bool ns_pool_run(const NsPending *pending, const NsWorkers *workers, NsBatchSink *sink,
                 void *context, NsError *error);

#endif
