/* Deciding from paired samples: equivalence, gates, and when to look at a growing run. */
#ifndef NS_REPORT_STATS_DECIDE_H
#define NS_REPORT_STATS_DECIDE_H

#include "sim/report/stats/paired.h"

/* Whether the ratio is shown to lie between 1 / `margin` and `margin`. */
bool ns_is_equivalent(const NsPaired *paired, double margin);

/* Whether the difference is shown to be no more than `diff`, either way. */
bool ns_is_within(const NsPaired *paired, double diff);

/* Where too few pairs differ for either of those: whether the pairs are so many that the mean would
 * stay within the margin, even if each such pair changed by the largest value seen. */
bool ns_differs_too_seldom(const NsSample *sample, const NsPaired *paired, double margin);

/* About how many more pairs would show a direction or equivalence; 0 if there is no telling. */
int ns_more_pairs_for_verdict(const NsPaired *paired, double margin);

/* An arm is allowed whichever of the two is more. */
typedef struct NsTolerance {
    double ratio;    /* to the baseline's mean */
    double diff;     /* from that mean, so that a rare event need not be measured to a tenth */
    bool is_minimum; /* higher is better, so the ratio is the least allowed */
    bool is_purpose; /* an arm that is shown to be worse fails, unless it is measured within this */
} NsTolerance;

/* Otherwise it asks for an improvement. */
static inline bool ns_tolerance_allows_no_change(NsTolerance tolerance)
{
    return tolerance.is_minimum ? tolerance.ratio <= 1 : tolerance.ratio >= 1;
}

/* If so many pairs show no harm, it strikes at most this share of pairs, at 95 % confidence. */
double ns_unseen_share(int pairs);

/* That a pass needs, so that a harm in one match of twenty is not missed; or, of a
 * real game's logs, one in four. */
enum { NS_PASS_PAIRS_MIN = 59, NS_LOG_PAIRS_MIN = 10 };

/* That a run plays before it stops on a pass. They are cheap there, so it asks for more. */
int ns_run_pairs_min(int bots);

/* The same, where a pair is one trip. These bound a harm at one trip in 830, at which even a trip
 * that times out costs about the floor on time lost. */
enum { NS_LONE_TRIPS_MIN = 2500 };

typedef struct NsGateSpec {
    NsInference inference; /* already shared between a run's looks */
    /* Any one test can fail a gate, so a failure allows for them all. A pass needs all of them to
     * pass, so it allows for none. */
    int tests;
    int least_pairs; /* for a pass */
} NsGateSpec;

typedef enum NsGateOutcome { NS_GATE_UNDECIDED, NS_GATE_PASS, NS_GATE_FAIL } NsGateOutcome;

typedef struct NsGateTest {
    NsGateOutcome outcome;
    bool on_difference; /* otherwise `value` and `bounds` are ratios */
    double value;
    NsInterval bounds; /* an end that the pairs cannot give is NaN */
    int more_pairs;    /* about how many would decide it; 0 if it is, or there is no telling */
    const char *note;  /* how it was decided, where the bounds do not say; or NULL */
} NsGateTest;

NsGateTest ns_gate_test(const NsSample *sample, NsTolerance tolerance, NsGateSpec spec);

/* With an outcome that its bounds did not give, so they are dropped. */
NsGateTest ns_gate_overruled(NsGateTest test, NsGateOutcome outcome, const char *note);

/* A run that goes on until it is decided looks after `first` repeats, and then at each doubling up
 * to `last`. Sharing the inference between the looks keeps its error rate. They count from 0. */
typedef struct NsLooks {
    int first, last;
    int least; /* the fewest on which a gate can pass, or 0; one look is moved to there */
} NsLooks;

int ns_look_count(NsLooks looks);
int ns_look_repeats(NsLooks looks, int look);

#endif
