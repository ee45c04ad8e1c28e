#include "sim/stats/paired.h"
#include "tests/support/support.h"

enum { PAIRS = 40, STUDIES = 400 };

static const double PI = 3.141592653589793;

static double uniform(NsRandom *random)
{
    return (ns_random_bits(random) + 0.5) / 4294967296.0;
}

static double normal(NsRandom *random)
{
    const double radius = sqrt(-2 * log(uniform(random)));
    return radius * cos(2 * PI * uniform(random));
}

static double poisson(NsRandom *random, double mean)
{
    int count = 0;
    for (double time = -log(uniform(random)); time < mean; count++) {
        time -= log(uniform(random));
    }
    return count;
}

TEST(on_normal_data_it_gives_students_interval)
{
    NsRandom random = ns_random_seeded(4);
    double baseline[PAIRS];
    double arm[PAIRS];
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < PAIRS; i++) {
        baseline[i] = 100 + 20 * normal(&random);
        arm[i] = baseline[i] - 2 + normal(&random);
        sum += arm[i] - baseline[i];
        squares += (arm[i] - baseline[i]) * (arm[i] - baseline[i]);
    }
    const double reach = 2.023 * sqrt((squares - sum * sum / PAIRS) / (PAIRS - 1) / PAIRS);
    for (NsIntervalMethod method = NS_INTERVAL_STUDENTIZED; method <= NS_INTERVAL_PERCENTILE;
         method++) {
        const NsPaired result = ns_paired(&(NsSample){baseline, arm, PAIRS, NULL},
                                          (NsInference){method, NS_USUAL_MISS_CHANCE});
        assert_near(result.diff, sum / PAIRS, 1e-9);
        assert_near(result.diff_interval.low, result.diff - reach, 0.1 * reach);
        assert_near(result.diff_interval.high, result.diff + reach, 0.1 * reach);
        assert_between(result.ratio, result.ratio_interval.low, result.ratio_interval.high);
        assert_int_equal(result.direction, -1);
    }
}

/* Counts with a shared pair effect and a heavy tail (a squared normal is a gamma of shape 0.5). */
static NsPaired study(NsRandom *random, double mean, double ratio)
{
    double counts[2][PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        const double shared = 0.5 + uniform(random);
        for (int side = 0; side < 2; side++) {
            const double z = normal(random);
            counts[side][i] = poisson(random, mean * shared * z * z * (side ? ratio : 1));
        }
    }
    return ns_paired(&(NsSample){counts[0], counts[1], PAIRS, NULL},
                     (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE});
}

TEST(intervals_cover_on_heavy_tailed_counts)
{
    NsRandom random = ns_random_seeded(5);
    double ratio_covered = 0;
    double diff_covered = 0;
    for (int i = 0; i < STUDIES; i++) {
        const NsPaired result = study(&random, 6.6, 0.5);
        ratio_covered += result.ratio_interval.low <= 0.5 && 0.5 <= result.ratio_interval.high;
        diff_covered += result.diff_interval.low <= -3.3 && -3.3 <= result.diff_interval.high;
    }
    assert_between(ratio_covered / STUDIES, 0.92, 0.98);
    assert_between(diff_covered / STUDIES, 0.92, 0.98);
}

TEST(equal_arms_are_seldom_told_apart_however_rare_the_events)
{
    const double means[] = {0.1, 0.3, 6.6};
    NsRandom random = ns_random_seeded(6);
    for (int k = 0; k < NS_COUNT_OF(means); k++) {
        double alarms = 0;
        for (int i = 0; i < STUDIES; i++) {
            alarms += study(&random, means[k], 1).direction != 0;
        }
        assert_between(alarms / STUDIES, 0, 0.065);
    }
}

TEST(degenerate_samples_get_no_false_certainty)
{
    const double zeros[8] = {0};
    const double ones[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    const double some[8] = {3, 0, 0, 5, 0, 0, 0, 0};
    NsPaired result = ns_paired(&(NsSample){zeros, zeros, 8, NULL},
                                (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE});
    assert_true(isnan(result.ratio) && isnan(result.diff_interval.low) && result.direction == 0);
    result = ns_paired(&(NsSample){zeros, some, 8, NULL},
                       (NsInference){NS_INTERVAL_PERCENTILE, NS_USUAL_MISS_CHANCE});
    assert_true(isnan(result.ratio) && isnan(result.ratio_interval.high) && result.direction == 0);
    result = ns_paired(&(NsSample){some, zeros, 8, NULL},
                       (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE});
    assert_true(result.ratio == 0 && isnan(result.ratio_interval.high) && result.direction == 0);
    result = ns_paired(&(NsSample){ones, zeros, 8, NULL},
                       (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE});
    assert_true(isnan(result.diff_interval.low) && result.direction == -1);
    assert_int_equal(ns_paired(&(NsSample){ones, zeros, 5, NULL},
                               (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE})
                         .direction,
                     0);
    assert_true(isnan(ns_paired(&(NsSample){ones, some, 1, NULL},
                                (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE})
                          .diff_interval.low));
    assert_true(isnan(ns_paired(&(NsSample){ones, some, 0, NULL},
                                (NsInference){NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE})
                          .arm_mean));
}

TEST(rate_values_average_to_the_rate)
{
    double counts[3] = {2, 4, 12};
    assert_true(ns_rate_values(counts, (const double[]){1, 2, 3}, 3));
    assert_near((counts[0] + counts[1] + counts[2]) / 3, 3, 1e-12);
    assert_near(counts[2], 4.5, 1e-12);
    assert_false(ns_rate_values(counts, (const double[]){0, 0, 0}, 3));
}

RUN_TESTS(CASE(on_normal_data_it_gives_students_interval),
          CASE(intervals_cover_on_heavy_tailed_counts),
          CASE(equal_arms_are_seldom_told_apart_however_rare_the_events),
          CASE(degenerate_samples_get_no_false_certainty), CASE(rate_values_average_to_the_rate))
