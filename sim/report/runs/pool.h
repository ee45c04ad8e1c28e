/* Several passes of one study, each with its own seed or maps, as one set of results. */
#ifndef NS_REPORT_RUNS_POOL_H
#define NS_REPORT_RUNS_POOL_H

#include "sim/study/store/results.h"

/* A later pass's repeats are numbered on from the earlier's. It refuses passes that share matches,
 * or whose arms, settings, maps or builds differ. They need their incidents. It borrows from them,
 * and is released with ns_results_free, even after a failure. */
bool ns_runs_pool(NsResults *all, const NsResults *passes, int count, NsError *error);

/* Part of the above. Why two passes cannot be pooled, or NULL. */
const char *ns_runs_why_not_pooled(NsArena *arena, const NsResults *first, const NsResults *second);

#endif
