/* Two runs as one set of results, so that each arm can be paired with itself across builds. */
#ifndef NS_REPORT_RUNS_RUNS_H
#define NS_REPORT_RUNS_RUNS_H

#include "sim/study/store/results.h"

/* Each arm that both have becomes two: the old, then the new. Matches pair by map name, spawn and
 * repeat. Its warnings name every difference in maps and settings. It borrows from both, and is
 * released with ns_results_free, even after a failure. */
bool ns_runs_pair(NsResults *both, const NsResults *old, const NsResults *new, NsError *error);

/* Call it first. A map of `old` whose file has been renamed since takes its name in `new`. */
void ns_runs_follow_renames(NsResults *old, const NsResults *new);

/* Parts of ns_runs_pair. Ground is weighed only if both were loaded with theirs. */
void ns_runs_compare_tasks(NsResults *both, const NsResults *old, const NsResults *new);
void ns_runs_name_differences(NsResults *both, const NsResults *old, const NsResults *new);

#endif
