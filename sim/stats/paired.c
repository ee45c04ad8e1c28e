#include "sim/stats/paired.h"

#include "nav/base/memory.h"
#include "nav/base/random.h"

static const double CONFIDENCE = 0.95;
static const NsInterval UNBOUNDED = {NAN, NAN};

/* With fewer pairs that differ, a percentile interval is far too narrow to stand in. */
enum { FALL_BACK_PAIRS_MIN = 10 };

typedef struct Sums {
    double a, b, aa, bb, ab, dd;
} Sums;

typedef struct Estimate {
    double value, error;
} Estimate;

static void add_pair(Sums *sums, double b, double a)
{
    sums->a += a;
    sums->b += b;
    sums->aa += a * a;
    sums->bb += b * b;
    sums->ab += a * b;
    sums->dd += (a - b) * (a - b);
}

/* A difference of sums that is only their rounding is zero. */
static double root_of_excess(double larger, double smaller, double scale)
{
    return larger - smaller > 1e-11 * larger ? sqrt((larger - smaller) * scale) : 0.0;
}

static Estimate estimate_diff(Sums sums, double n)
{
    const double mean = (sums.a - sums.b) / n;
    return (Estimate){mean, root_of_excess(sums.dd, n * mean * mean, 1.0 / (n * (n - 1)))};
}

/* The error is the delta method's: the spread of a / mean(a) - b / mean(b). */
static Estimate estimate_log_ratio(Sums sums, double n)
{
    if (sums.a <= 0 || sums.b <= 0) {
        return (Estimate){sums.b > 0 ? -INFINITY : INFINITY, 0.0};
    }
    return (Estimate){log(sums.a / sums.b),
                      root_of_excess(sums.aa / (sums.a * sums.a) + sums.bb / (sums.b * sums.b),
                                     2 * sums.ab / (sums.a * sums.b), n / (n - 1))};
}

static int order_doubles(const void *a, const void *b)
{
    return NS_ORDER(*(const double *)a, *(const double *)b);
}

static double quantile(const double *sorted, double share)
{
    return sorted[(int)(share * (NS_BOOTSTRAP_DRAWS - 1) + 0.5)];
}

static NsInterval studentized(Estimate whole, const Estimate *draws, double *scratch)
{
    for (int i = 0; i < NS_BOOTSTRAP_DRAWS; i++) {
        const double deviation = fabs(draws[i].value - whole.value);
        scratch[i] = draws[i].error > 0 ? deviation / draws[i].error : INFINITY;
    }
    ns_sort(scratch, NS_BOOTSTRAP_DRAWS, sizeof *scratch, order_doubles);
    const double reach = quantile(scratch, CONFIDENCE) * whole.error;
    return isfinite(reach) ? (NsInterval){whole.value - reach, whole.value + reach} : UNBOUNDED;
}

static NsInterval percentile(const Estimate *draws, double *scratch)
{
    for (int i = 0; i < NS_BOOTSTRAP_DRAWS; i++) {
        scratch[i] = draws[i].value;
    }
    ns_sort(scratch, NS_BOOTSTRAP_DRAWS, sizeof *scratch, order_doubles);
    const NsInterval interval = {quantile(scratch, (1 - CONFIDENCE) / 2),
                                 quantile(scratch, (1 + CONFIDENCE) / 2)};
    return interval.high < INFINITY && interval.low < interval.high ? interval : UNBOUNDED;
}

static NsInterval bound(NsPaired *result, Estimate (*estimate)(Sums, double), Sums whole,
                        const Sums *resamples, NsIntervalMethod method)
{
    const Estimate observed = estimate(whole, result->pairs);
    /* Pairs with no spread would give an interval of no width, and false certainty. */
    if (observed.error == 0) {
        return UNBOUNDED;
    }
    Estimate *draws = NS_NEW(Estimate, NS_BOOTSTRAP_DRAWS);
    double *scratch = NS_NEW(double, NS_BOOTSTRAP_DRAWS);
    for (int i = 0; i < NS_BOOTSTRAP_DRAWS; i++) {
        draws[i] = estimate(resamples[i], result->pairs);
    }
    NsInterval interval = method == NS_INTERVAL_PERCENTILE ? percentile(draws, scratch)
                                                           : studentized(observed, draws, scratch);
    if (isnan(interval.low) && method == NS_INTERVAL_STUDENTIZED &&
        result->differing_pairs >= FALL_BACK_PAIRS_MIN) {
        interval = percentile(draws, scratch);
        result->fell_back |= !isnan(interval.low);
    }
    free(scratch);
    free(draws);
    return interval;
}

static void bootstrap(NsPaired *result, const double *baseline, const double *arm, Sums whole,
                      NsIntervalMethod method)
{
    Sums *resamples = NS_NEW(Sums, NS_BOOTSTRAP_DRAWS);
    NsRandom random = ns_random_stream(0, "bootstrap", 0, 0);
    for (int draw = 0; draw < NS_BOOTSTRAP_DRAWS; draw++) {
        for (int i = 0; i < result->pairs; i++) {
            const int pair = ns_random_below(&random, result->pairs);
            add_pair(&resamples[draw], baseline[pair], arm[pair]);
        }
    }
    result->diff_interval = bound(result, estimate_diff, whole, resamples, method);
    const NsInterval logs = bound(result, estimate_log_ratio, whole, resamples, method);
    if (isfinite(exp(logs.high))) {
        result->ratio_interval = (NsInterval){exp(logs.low), exp(logs.high)};
    }
    free(resamples);
}

static bool excludes(NsInterval interval, double value)
{
    return interval.low > value || interval.high < value;
}

/* The exact two-sided sign test of `against` pairs out of `count` going the other way. */
static bool signs_agree(int against, int count)
{
    double tail = 0;
    for (int k = 0; k <= against; k++) {
        tail += exp(lgamma(count + 1) - lgamma(k + 1) - lgamma(count - k + 1) - count * log(2));
    }
    return 2 * tail <= 1 - CONFIDENCE;
}

static int find_direction(const NsPaired *result, int higher_pairs)
{
    const int differing = result->differing_pairs;
    const bool has_diff = !isnan(result->diff_interval.low);
    const bool has_ratio = !isnan(result->ratio_interval.low);
    if (differing < NS_DIFFERING_PAIRS_MIN || result->diff == 0 ||
        (has_diff && !excludes(result->diff_interval, 0)) ||
        (has_ratio && !excludes(result->ratio_interval, 1))) {
        return 0;
    }
    /* Sparse counts make the bootstrap too sure, and leave one of its intervals unbounded. */
    const bool sparse = !has_diff || !has_ratio || result->fell_back;
    if (sparse &&
        !signs_agree(result->diff > 0 ? differing - higher_pairs : higher_pairs, differing)) {
        return 0;
    }
    return result->diff > 0 ? 1 : -1;
}

NsPaired ns_paired(const NsSample *sample, NsInference inference)
{
    const double *baseline = sample->baseline;
    const double *arm = sample->arm;
    const int pairs = sample->pairs;
    const NsIntervalMethod method = inference.method;
    NsPaired result = {pairs, 0, NAN, NAN, NAN, NAN, UNBOUNDED, UNBOUNDED, false, 0};
    Sums whole = {0};
    int higher = 0;
    for (int i = 0; i < pairs; i++) {
        add_pair(&whole, baseline[i], arm[i]);
        result.differing_pairs += arm[i] != baseline[i];
        higher += arm[i] > baseline[i];
    }
    if (pairs > 0) {
        result.baseline_mean = whole.b / pairs;
        result.arm_mean = whole.a / pairs;
        result.diff = (whole.a - whole.b) / pairs;
        result.ratio = whole.b > 0 ? whole.a / whole.b : NAN;
    }
    if (pairs > 1 && result.differing_pairs > 0) {
        bootstrap(&result, baseline, arm, whole, method);
    }
    result.direction = find_direction(&result, higher);
    return result;
}

bool ns_rate_values(double *counts, const double *exposures, int pairs)
{
    double count = 0;
    double exposure = 0;
    for (int i = 0; i < pairs; i++) {
        count += counts[i];
        exposure += exposures[i];
    }
    for (int i = 0; i < pairs && exposure > 0; i++) {
        const double rate = count / exposure;
        counts[i] = rate + (counts[i] - rate * exposures[i]) * pairs / exposure;
    }
    return exposure > 0;
}
