/* Some of the pairs of an arm and its baseline, and one metric's values in them. */
#ifndef NS_REPORT_VERDICT_SELECTION_H
#define NS_REPORT_VERDICT_SELECTION_H

#include "sim/report/stats/paired.h"
#include "sim/study/store/results.h"

typedef struct NsSelection {
    const NsResults *results;
    int arm, baseline;
    bool over_spawns;
    NsIntList pairs; /* indices among the results' */
    /* Of the last sample: the baseline's, then the arm's. A log without bot_minutes has its
     * matches' lengths as their minutes, or else zeros. */
    double *values[2], *minutes[2];
    int *sampled, *clusters; /* the pair and the spawn of each */
    NsArena arena;
} NsSelection;

/* It starts with every pair. */
NsSelection ns_selection_make(const NsResults *results, int arm, int baseline, bool over_spawns);
void ns_selection_free(NsSelection *selection);

typedef struct NsPairCounts {
    int pairs, identical_pairs, unpaired_matches;
} NsPairCounts;

NsPairCounts ns_selection_count(const NsSelection *selection);

/* The metric over those pairs that both arms played and that can show it. It lasts until the next.
 */
NsSample ns_selection_sample(NsSelection *selection, int metric);

/* Why the metric cannot be compared over these pairs, given its sample; or NULL. */
const char *ns_selection_why_not_modelled(const NsSelection *selection, int metric,
                                          const NsSample *sample);

/* Whether an arm that a game played has none of what its baseline has, and nothing says that it
 * logs them. */
bool ns_selection_is_silent(const NsSelection *selection, int metric, const NsSample *sample);

/* Of the last sample, on one side. */
double ns_selection_minutes(const NsSelection *selection, const NsSample *sample, int side);

/* Zeroes the last sample's identical pairs, and their minutes, which leaves its difference as it
 * was and makes its ratio that of the others. Returns how many they are. */
int ns_selection_zero_identical(NsSelection *selection, const NsSample *sample);

/* Turns the last sample into rates a minute. False if that would show nothing new. */
bool ns_selection_to_rates(NsSelection *selection, const NsSample *sample);

/* Whether it is a total, rather than a mean or a ratio. */
bool ns_metric_grows_with_time(const NsResultMetric *metric);

#endif
