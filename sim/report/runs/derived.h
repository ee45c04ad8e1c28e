/* Metrics that are counted from the events when a report is made. */
#ifndef NS_REPORT_RUNS_DERIVED_H
#define NS_REPORT_RUNS_DERIVED_H

#include "sim/study/questions.h"
#include "sim/study/store/results.h"

/* Adds METRIC_in_NAME for each region and, if `after_s` is over 0, METRIC_after_action for what
 * follows the same bot's rule action within that time. The incidents must be loaded. Where a rule
 * raised some of the fell_off events, it also adds the two parts of that. */
bool ns_results_derive(NsResults *results, const NsQuestions *questions, double after_s,
                       NsError *error);

#define NS_AFTER_ACTION "after_action"
#define NS_FALLS_BY_RULE "fell_off_by_rule"
#define NS_FALLS_NOT_BY_RULE "fell_off_not_by_rule"

/* Zero it, and give it every incident in turn. */
typedef struct NsActionClock {
    const NsIncident *last;
    double latest_s, earlier_s;
} NsActionClock;

/* Since the same bot's last action, or infinity. What a rule raises as its action, on the same
 * tick, does not follow that action. */
double ns_since_action_s(NsActionClock *clock, const NsIncident *incident);

enum { NS_ANY_ARM = -1 };
bool ns_results_have_actions(const NsResults *results, int arm);

/* The kinds in a game's log that navsweep does not know and that the baseline never has, as a new
 * rule's actions would be. The list lives in `arena`. */
NsTextList ns_results_unknown_actions(const NsResults *results, int baseline, NsArena *arena);

#endif
