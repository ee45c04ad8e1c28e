/* The units of a sample, which are its pairs or its clusters, and sums over resamples of them.
 *
 * Intervals are symmetric and studentized: of the mean difference, and of the log of the ratio
 * of means. One that is stricter than 95 %, or whose units are spawns, is never narrower than
 * Student's. A direction or an equivalence needs as many differing units as an exact sign test
 * would. A difference's low end is cut where the count would be zero, and is then no bound. */
#ifndef NS_REPORT_STATS_RESAMPLE_H
#define NS_REPORT_STATS_RESAMPLE_H

#include "sim/report/stats/paired.h"

/* Sums over units. A unit has n pairs, whose arm and baseline total a and b; d is a - b. */
typedef struct NsSums {
    double a, b, aa, bb, ab, dd;
    double units, n, nn, dn;
} NsSums;

typedef struct NsUnit {
    double baseline, arm; /* totals */
    int pairs;
} NsUnit;

/* The unit that starts at pair `first`. */
NsUnit ns_unit_at(const NsSample *sample, int first);

/* A weight of -1 takes the unit out again. */
void ns_sums_add(NsSums *sums, NsUnit unit, double weight);

enum { NS_BUNDLES_MAX = 1024 };

/* NS_BOOTSTRAP_DRAWS resamples of the sample's `units` units. Release with free.
 *
 * If `count` is less than `units`, they are dealt at random into that many bundles, which are
 * resampled whole. A bundle keeps its units' squares, so a resample's standard error is still that
 * of single units. `as_units` gets the sample's sums with each bundle taken as one unit. */
NsSums *ns_resample(const NsSample *sample, int units, int count, NsSums *as_units);

#endif
