/* How long a run goes on: until its gate, or one metric's verdict, is decided. */
#ifndef NS_LIBRARY_DECISION_H
#define NS_LIBRARY_DECISION_H

#include "sim/library/request.h"
#include "sim/study/run.h"

typedef struct NsDecision {
    NsReportRequest request;
    bool until_decided; /* a gate always is */
    const char *metric; /* NULL for the usual one, */
    double max_pairs;   /* and 0 for the usual budget */
} NsDecision;

/* Whether its gate may choose lone trips, as NsOverrides has it. A budget that would do for whole
 * matches may be far too few of those. */
bool ns_decision_allows_lone_trips(const NsDecision *decision);

/* Gives a loaded run its stages, and checks that its report could be made, so that it is not played
 * in vain. The run borrows `decision`. */
bool ns_run_set_decision(NsRun *run, const NsDecision *decision, NsError *error);

#endif
