/* Judging every metric over a set of pairs. */
#ifndef NS_REPORT_VERDICT_TABLE_H
#define NS_REPORT_VERDICT_TABLE_H

#include "sim/report/verdict/tolerances.h"
#include "sim/report/verdict/verdicts.h"

/* Fills the counts, the doubt and the loss. */
void ns_table_survey(NsTable *table, NsReport *report, NsSelection *selection);

/* Fills those and the comparisons. As one of several `groups`, it gets only firm verdicts. */
void ns_table_fill(NsTable *table, NsReport *report, NsSelection *selection, int groups);

/* Whether it is shown to be worse, and is measured beyond that tolerance. */
bool ns_is_beyond_tolerance(const NsComparison *comparison, const NsUsualTolerance *usual);

static inline bool ns_comparison_is_all_zero(const NsComparison *comparison)
{
    return comparison->per_match.baseline_mean == 0 && comparison->per_match.arm_mean == 0;
}

#endif
