/* Judging every metric over a set of pairs. */
#ifndef NS_REPORT_TABLE_H
#define NS_REPORT_TABLE_H

#include "sim/report/report.h"

/* Some of the results' pairs, and room for one metric's values in them. */
typedef struct NsSelection {
    const NsResults *results;
    int arm, baseline;
    bool over_spawns;
    bool loses_ground; /* the arm cannot reach some that the baseline can */
    NsIntList pairs;
    double *values[2], *minutes[2]; /* the baseline's, then the arm's */
    int *clusters;
    NsArena arena;
} NsSelection;

/* It starts with every pair. */
NsSelection ns_selection_make(const NsReport *report, int arm, int baseline);
void ns_selection_free(NsSelection *selection);

/* The metric over those pairs that both arms played and that can show it. It lasts until the next.
 */
NsSample ns_selection_sample(NsSelection *selection, int metric);

/* Turns the last sample into rates a bot-minute. False if that would show nothing new. */
bool ns_selection_to_rates(NsSelection *selection, const NsSample *sample);

/* Fills the counts and comparisons. As one of several `groups`, it gets only firm verdicts. */
void ns_table_fill(NsTable *table, NsReport *report, NsSelection *selection, int groups);

/* Whether the metric is one that an arm's verdict rests on. */
bool ns_metric_is_headline(const NsResultMetric *metric);

static inline bool ns_comparison_is_all_zero(const NsComparison *comparison)
{
    return comparison->per_match.baseline_mean == 0 && comparison->per_match.arm_mean == 0;
}

#endif
