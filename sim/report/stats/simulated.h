/* Simulated studies whose truth is known. checks.h describes the model. */
#ifndef NS_REPORT_STATS_SIMULATED_H
#define NS_REPORT_STATS_SIMULATED_H

#include "nav/base/random.h"
#include "sim/report/stats/paired.h"

#define NS_SIMULATED_STUCK_MEAN 6.6

typedef enum NsSimulatedStudyMetric {
    NS_SIMULATED_STUCK,
    NS_SIMULATED_STALLED_S,
    NS_SIMULATED_FALLS,
    NS_SIMULATED_NO_PATH,
    NS_SIMULATED_COUNTS,
    NS_SIMULATED_PROGRESS = NS_SIMULATED_COUNTS,
    NS_SIMULATED_METRICS
} NsSimulatedStudyMetric;

typedef struct NsDesign {
    int spawns, repeats;
    double ratio;   /* of the arm's mean to the baseline's, over all possible spawns */
    bool close;     /* the arms share each match's luck too, and differ by counting noise alone */
    bool steady;    /* the arm has no luck by match, so its tail is lighter than the baseline's */
    bool varied;    /* three maps, and the ratio varies by map and by spawn */
    bool uneven;    /* a spawn has `repeats` pairs, or a half, a quarter or an eighth as many */
    double slowing; /* the share of its progress that the arm loses */
    double jam_chance; /* unless 0, the arm is the baseline but for a long jam in so many matches */
    double identical_share; /* of the pairs, whose counts are zero, as a gate takes them */
} NsDesign;

typedef struct NsSimulatedStudy {
    int pairs;
    int *spawns; /* of each pair, in order */
    double *baseline[NS_SIMULATED_METRICS], *arm[NS_SIMULATED_METRICS];
    double own_ratio; /* the truth for these spawns */
} NsSimulatedStudy;

NsSimulatedStudy ns_simulated_draw(const NsDesign *design, NsRandom *random);
void ns_simulated_free(NsSimulatedStudy *study);

/* The first `pairs` pairs, without clusters. */
NsSample ns_simulated_sample(const NsSimulatedStudy *study, NsSimulatedStudyMetric metric,
                             int pairs);

#endif
