/* The paired bootstrap of a difference and a ratio of means. docs/statistics.md has the method. */
#ifndef NS_REPORT_STATS_PAIRED_H
#define NS_REPORT_STATS_PAIRED_H

#include <stdbool.h>

enum { NS_BOOTSTRAP_DRAWS = 4000 };

typedef enum NsIntervalMethod { NS_INTERVAL_STUDENTIZED, NS_INTERVAL_PERCENTILE } NsIntervalMethod;

typedef struct NsInference {
    NsIntervalMethod method;
    double miss_chance; /* of a two-sided interval */
} NsInference;

#define NS_USUAL_MISS_CHANCE 0.05

/* For each of several tests, or looks at growing data, so that all together keep the chance. */
static inline NsInference ns_shared_between(NsInference inference, int tests)
{
    inference.miss_chance /= tests > 1 ? tests : 1;
    return inference;
}

typedef struct NsSample {
    const double *baseline, *arm;
    int pairs;
    const int *clusters; /* if not NULL, each run of equal numbers is resampled as one */
} NsSample;

/* Both ends are NaN if the pairs cannot bound the figure. */
typedef struct NsInterval {
    double low, high;
} NsInterval;

/* A figure that does not exist is NaN. */
typedef struct NsPaired {
    int pairs, differing_pairs;
    double baseline_mean, arm_mean;
    double diff, ratio;
    NsInterval diff_interval, ratio_interval;
    bool fell_back; /* an interval is a percentile one, as the studentized one was unbounded */
    int direction;  /* +1 or -1 if the arm is shown to be higher or lower; otherwise 0 */
    int units, differing_units;         /* what was resampled: clusters if given, or else pairs */
    double diff_error, log_ratio_error; /* standard errors; 0 if there is no spread to measure */
    double miss_chance;
} NsPaired;

double ns_sum(const double *values, int count);

/* The same values always give the same result. The ratio needs values that are not negative. */
NsPaired ns_paired(const NsSample *sample, NsInference inference);

/* Replaces each count by a value whose mean over the pairs is the rate, sum(counts) /
 * sum(exposures), and whose spread is that rate's to first order. False if there is no exposure. */
bool ns_rate_values(double *counts, const double *exposures, int pairs);

#endif
