/* Plays a plan's matches on worker threads, and hands them over in order. */
#ifndef NS_SWEEP_POOL_H
#define NS_SWEEP_POOL_H

#include "sim/sweep/plan.h"

enum { NS_THREADS_MAX = 1024 };

/* Called on the caller's thread with `count` consecutive outcomes, the first being match `first`.
 * False stops the run. */
typedef bool NsBatchSink(void *context, int first, const NsOutcome *outcomes, int count,
                         NsError *error);

/* Setting `stop`, as a signal handler may, ends the run early with NS_FAULT_INTERRUPTED.
 * If a plug-in crashes or will not return, every finished match is still handed over, with gaps,
 * and the error names the match; see sim/plugin/guard.h for what must follow. */
bool ns_pool_run(const NsPlan *plan, int threads, atomic_bool *stop, NsBatchSink *sink,
                 void *context, NsError *error);

#endif
