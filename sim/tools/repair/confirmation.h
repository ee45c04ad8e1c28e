/* What a run of the whole repair, on seeds that its search never saw, says of it. */
#ifndef NS_TOOLS_REPAIR_CONFIRMATION_H
#define NS_TOOLS_REPAIR_CONFIRMATION_H

#include "sim/report/verdict/verdicts.h"

typedef enum NsRepairOutcome {
    NS_REPAIR_UNTESTED, /* there is no edit, or the work was interrupted */
    NS_REPAIR_CONFIRMED,
    NS_REPAIR_UNCONFIRMED,
    NS_REPAIR_HARMFUL,
} NsRepairOutcome;

enum { NS_CONFIRMED_METRICS_MAX = 8 };

typedef struct NsConfirmedMetric {
    const char *name;
    NsComparison comparison;
} NsConfirmedMetric;

/* It borrows from the report. */
typedef struct NsConfirmation {
    NsRepairOutcome outcome;
    const char *reason; /* why it is not confirmed: a metric's name, or a phrase */
    const NsReport *report;
    NsConfirmedMetric metrics[NS_CONFIRMED_METRICS_MAX];
    int metric_count;
} NsConfirmation;

/* `journeys` names the metric that must not fall. */
NsConfirmation ns_confirmation_of(const NsReport *report, const char *journeys, NsArena *arena);

#endif
