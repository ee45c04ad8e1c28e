/* Which metrics decide a verdict and the usual gate, and how much harm each is allowed. */
#ifndef NS_REPORT_VERDICT_TOLERANCES_H
#define NS_REPORT_VERDICT_TOLERANCES_H

#include "sim/report/verdict/selection.h"

typedef enum NsMetricRole {
    NS_ROLE_TIME_LOST,
    NS_ROLE_MISHAP,
    NS_ROLE_PURPOSE,   /* what the mode is played for */
    NS_ROLE_ACTIVITY,  /* of both teams, so a fall shows only that the game is not being played */
    NS_ROLE_OWN_COUNT, /* the follower's */
} NsMetricRole;

typedef struct NsUsualTolerance {
    const char *metric;
    NsMetricRole role;
    bool floor_is_per_minute; /* a bot-minute; otherwise it is of a match's value */
    double ratio;             /* under 1 where higher is better */
    double floor;             /* a change this small is allowed, whatever its ratio */
    const char *const *modes; /* ending with NULL; NULL for all */
} NsUsualTolerance;

/* NULL after the last. */
const NsUsualTolerance *ns_usual_tolerance_at(int index);

/* NULL if it has none. */
const NsUsualTolerance *ns_usual_tolerance_of(const char *metric);

/* In the metric's own units, for a match of the last sample. A region has none: a place is named
 * because it matters. */
double ns_usual_floor(const NsSelection *selection, const NsSample *sample, const char *metric);

/* Whether it is the metric's first for these results' mode. */
bool ns_usual_tolerance_applies(const NsUsualTolerance *usual, const NsResults *results);

/* A game's log may have nothing but what its bots say of themselves, which must then decide. */
bool ns_results_have_referee(const NsResults *results);

/* Whether a follower could raise or hide it. */
bool ns_metric_is_own_count(const NsResultMetric *metric);

/* Whether a change in it is called better or worse, and not just more or fewer. */
bool ns_metric_is_judged(const NsResults *results, const NsResultMetric *metric);

/* Whether an arm's verdict rests on it. */
bool ns_metric_decides(const NsResults *results, const NsResultMetric *metric);

#endif
