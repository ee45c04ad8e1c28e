/* Deciding from paired samples: equivalence, gates, and when to look at a growing run. */
#ifndef NS_STATS_DECIDE_H
#define NS_STATS_DECIDE_H

#include "sim/stats/paired.h"

/* Whether the ratio is shown to lie between 1 / `margin` and `margin`. */
bool ns_is_equivalent(const NsPaired *paired, double margin);

/* About how many more pairs would show a direction or equivalence; 0 if there is no telling. */
int ns_more_pairs_for_verdict(const NsPaired *paired, double margin);

typedef struct NsTolerance {
    double ratio;  /* to the baseline's mean */
    double diff;   /* that is allowed instead where that mean is zero */
    bool is_floor; /* higher is better, so the ratio is the least allowed */
} NsTolerance;

typedef enum NsGateOutcome { NS_GATE_UNDECIDED, NS_GATE_PASS, NS_GATE_FAIL } NsGateOutcome;

typedef struct NsGateTest {
    NsGateOutcome outcome;
    bool on_difference; /* otherwise `value` and `bounds` are ratios */
    double value;
    NsInterval bounds; /* an end that the pairs cannot give is NaN */
    int more_pairs;    /* about how many would decide it; 0 if it is, or there is no telling */
    const char *note;  /* how it was decided, where the bounds do not say; or NULL */
} NsGateTest;

/* The caller shares the inference between all of a gate's tests and looks. */
NsGateTest ns_gate_test(const NsSample *sample, NsTolerance tolerance, NsInference inference);

/* A run that goes on until it is decided looks after `first` repeats, and then now and again up to
 * `last`. Sharing the inference between the looks keeps its error rate. They count from 0. */
int ns_look_count(int first, int last);
int ns_look_repeats(int first, int last, int look);

#endif
