/* A gate's test fails if its lower bound is over the tolerance, and passes if its upper bound is
 * within it. Where the bounds do not decide, or few units differ, it weighs each unit's excess
 * over the tolerance instead: the side that outweighs the other wins, and a handful of events
 * decides nothing.
 *
 * The pairs needed take the estimate as normal, with an error that shrinks as the root of the
 * pairs. That is a rough guide, as it goes by the square of an estimate that is still uncertain. */
#include "sim/report/stats/decide.h"

#include <math.h>
#include <stddef.h>

#include "sim/report/stats/resample.h"
#include "sim/report/stats/tails.h"

/* Pairs needed are for this chance of a decision, were the truth just as it is now estimated. */
static const double POWER = 0.8;
static const double GROWTH_MIN = 1.25;
static const double GROWTH_STEP = 1.02;
enum { PAIRS_MAX = 1000000 };

/* With fewer units that differ, a gate does not go by bootstrap bounds alone. */
enum { DENSE_UNITS_MIN = 30 };

/* A gate with no unit over its tolerance passes once that rules out this share of them being so. */
static const double UNSEEN_SHARE = 1.0 / 3;

/* The first bounds a harm to a whole match at one in fifty. The second bounds a harm to one bot at
 * one in 240, at which even standing still all match costs only 0.25 s a bot-minute. */
enum { RUN_PAIRS_MIN = 149, RUN_BOT_MATCHES_MIN = 718 };

/* The units on one side of a tolerance, by how far they are from it. */
typedef struct Side {
    int count;
    double total, squares, largest;
} Side;

typedef struct Balance {
    Side over, within;
} Balance;

/* An estimate's distance from its threshold, and any margin of equivalence around that. */
typedef struct Prospect {
    double gap, error, margin;
} Prospect;

static double decision_chance(Prospect prospect, double critical, double growth)
{
    const double error = prospect.error / sqrt(growth);
    const double gap = fabs(prospect.gap) / error;
    /* An estimate is undecided if its size, in errors, is between `near` and `critical`. */
    const double near = fmin(fmax(prospect.margin / error - critical, 0), critical);
    return 1 - (ns_normal_below(critical - gap) - ns_normal_below(near - gap)) -
           (ns_normal_below(-near - gap) - ns_normal_below(-critical - gap));
}

static int more_pairs(const NsPaired *paired, Prospect prospect, double least_growth)
{
    const double critical = ns_normal_critical(paired->miss_chance);
    double growth = fmax(least_growth, GROWTH_MIN);
    while (paired->pairs > 0 && growth * paired->pairs <= PAIRS_MAX) {
        if (prospect.error == 0 || decision_chance(prospect, critical, growth) >= POWER) {
            return (int)ceil((growth - 1) * paired->pairs - 1e-9);
        }
        growth *= GROWTH_STEP;
    }
    return 0;
}

bool ns_is_equivalent(const NsPaired *paired, double margin)
{
    return paired->differing_units >= ns_signs_needed(paired->miss_chance) &&
           paired->ratio_interval.low >= 1 / margin && paired->ratio_interval.high <= margin;
}

bool ns_is_within(const NsPaired *paired, double diff)
{
    return paired->differing_units >= ns_signs_needed(paired->miss_chance) &&
           paired->diff_interval.low >= -diff && paired->diff_interval.high <= diff;
}

bool ns_differs_too_seldom(const NsSample *sample, const NsPaired *paired, double margin)
{
    const int signs = ns_signs_needed(paired->miss_chance);
    double largest = 0;
    for (int i = 0; i < sample->pairs; i++) {
        largest = fmax(largest, fmax(fabs(sample->arm[i]), fabs(sample->baseline[i])));
    }
    /* Twice the count that would have been seen bounds the true one. */
    return sample->clusters == NULL && paired->differing_pairs < signs && largest > 0 &&
           2 * signs * largest <= (1 - 1 / margin) * paired->baseline_mean * sample->pairs;
}

int ns_more_pairs_for_verdict(const NsPaired *paired, double margin)
{
    if (paired->direction != 0 || paired->differing_units == 0 || paired->units < 2 ||
        ns_is_equivalent(paired, margin)) {
        return 0;
    }
    const Prospect prospect =
        paired->log_ratio_error > 0
            ? (Prospect){log(paired->ratio), paired->log_ratio_error, log(margin)}
            : (Prospect){paired->diff, paired->diff_error, 0};
    return more_pairs(paired, prospect,
                      (double)ns_signs_needed(paired->miss_chance) / paired->differing_units);
}

static Balance weigh_units(const NsSample *sample, NsTolerance tolerance, bool on_difference)
{
    Balance balance = {0};
    const double sign = tolerance.is_minimum ? -1 : 1;
    for (int first = 0; first < sample->pairs;) {
        const NsUnit unit = ns_unit_at(sample, first);
        const double allowed = on_difference ? unit.baseline + sign * tolerance.diff * unit.pairs
                                             : unit.baseline * tolerance.ratio;
        const double size = fabs(unit.arm - allowed);
        /* 11 is at 1.1 times 10, whatever the rounding. */
        if (size > 1e-12 * fabs(allowed)) {
            Side *side = sign * (unit.arm - allowed) > 0 ? &balance.over : &balance.within;
            side->count++;
            side->total += size;
            side->squares += size * size;
            side->largest = fmax(side->largest, size);
        }
        first += unit.pairs;
    }
    return balance;
}

/* A sign test that heeds sizes, and is the exact one if they are equal. Each side's total is taken
 * as a gamma of its mean and variance, and `other` is granted one more unit, a large one. */
static bool outweighs(Side side, Side other, double miss_chance)
{
    if (side.count < ns_signs_needed(miss_chance)) {
        return false;
    }
    if (other.count == 0) {
        return true;
    }
    const double unseen = fmax(other.largest, side.total / side.count);
    const double other_total = other.total + unseen;
    const double scale = side.squares / side.total;
    const double other_scale = (other.squares + unseen * unseen) / other_total;
    return 2 * ns_beta_below(other_scale / (scale + other_scale), side.total / scale,
                             other_total / other_scale) <=
           miss_chance;
}

static NsGateOutcome judge_balance(Balance balance, double miss_chance)
{
    if (outweighs(balance.over, balance.within, miss_chance)) {
        return NS_GATE_FAIL;
    }
    return outweighs(balance.within, balance.over, miss_chance) ? NS_GATE_PASS : NS_GATE_UNDECIDED;
}

static NsGateOutcome judge_bounds(NsInterval bounds, double limit, bool is_minimum)
{
    if (is_minimum ? bounds.high < limit : bounds.low > limit) {
        return NS_GATE_FAIL;
    }
    return (is_minimum ? bounds.low >= limit : bounds.high <= limit) ? NS_GATE_PASS
                                                                     : NS_GATE_UNDECIDED;
}

static int clean_units_needed(double miss_chance)
{
    return (int)ceil(log(miss_chance / 2) / log(1 - UNSEEN_SHARE));
}

static const char *explain(NsGateOutcome outcome, const NsPaired *paired, Balance balance)
{
    if (outcome == NS_GATE_FAIL) {
        return "the pairs beyond the tolerance clearly outweigh the rest";
    }
    if (outcome == NS_GATE_UNDECIDED) {
        if (paired->units < clean_units_needed(paired->miss_chance)) {
            return paired->units < paired->pairs ? "too few spawns to tell"
                                                 : "too few pairs to tell";
        }
        return "too few events or differences to tell";
    }
    if (paired->differing_pairs == 0) {
        return paired->arm_mean == 0 ? "none in either arm" : "equal in every pair";
    }
    if (balance.over.count > 0) {
        return "the pairs within the tolerance clearly outweigh the rest";
    }
    if (paired->arm_mean == 0) {
        return "none in this arm";
    }
    return paired->units < paired->pairs ? "within the tolerance at every spawn"
                                         : "within the tolerance in every pair";
}

static int more_pairs_for_balance(const NsPaired *paired, Balance balance)
{
    const double gap = balance.over.total - balance.within.total;
    const int leading = gap > 0 ? balance.over.count : balance.within.count;
    const double signs = ns_signs_needed(paired->miss_chance);
    if (balance.over.count == 0) {
        const double clean = clean_units_needed(paired->miss_chance);
        return more_pairs(paired, (Prospect){0}, clean / fmax(paired->units, 1));
    }
    return more_pairs(paired,
                      (Prospect){gap, sqrt(balance.over.squares + balance.within.squares), 0},
                      signs / fmax(leading, 1));
}

/* A ratio that asks for an improvement has no floor. */
static bool floor_is_wider(NsTolerance tolerance, double baseline_mean)
{
    return ns_tolerance_allows_no_change(tolerance) &&
           tolerance.diff > fabs(tolerance.ratio - 1) * baseline_mean;
}

static NsGateTest test_once(const NsSample *sample, NsTolerance tolerance, NsInference inference)
{
    const NsPaired paired = ns_paired(sample, inference);
    NsGateTest test = {.value = paired.ratio, .bounds = paired.ratio_interval};
    double limit = tolerance.ratio;
    Prospect prospect = {log(paired.ratio / limit), paired.log_ratio_error, 0};
    if (isnan(paired.ratio) || floor_is_wider(tolerance, paired.baseline_mean)) {
        test = (NsGateTest){
            .on_difference = true, .value = paired.diff, .bounds = paired.diff_interval};
        limit = tolerance.is_minimum ? -tolerance.diff : tolerance.diff;
        prospect = (Prospect){paired.diff - limit, paired.diff_error, 0};
    }
    const NsGateOutcome by_bounds = judge_bounds(test.bounds, limit, tolerance.is_minimum);
    const bool dense = paired.differing_units >= DENSE_UNITS_MIN && !paired.fell_back;
    if (dense && by_bounds != NS_GATE_UNDECIDED) {
        test.outcome = by_bounds;
        return test;
    }
    const Balance balance = weigh_units(sample, tolerance, test.on_difference);
    const bool clean =
        balance.over.count == 0 && paired.units >= clean_units_needed(inference.miss_chance);
    test.outcome = clean ? NS_GATE_PASS : judge_balance(balance, inference.miss_chance);
    /* Bounds that say otherwise, or only stand in, are not to be trusted, so they are not shown. */
    if (test.outcome != by_bounds || paired.fell_back) {
        test.bounds = (NsInterval){NAN, NAN};
    }
    const bool bounded = !isnan(test.bounds.low);
    test.note = bounded ? NULL : explain(test.outcome, &paired, balance);
    if (test.outcome == NS_GATE_UNDECIDED) {
        test.more_pairs = bounded && dense ? more_pairs(&paired, prospect, 1)
                                           : more_pairs_for_balance(&paired, balance);
    }
    return test;
}

static bool is_measured_beyond(const NsGateTest *test, NsTolerance tolerance)
{
    const double sign = tolerance.is_minimum ? -1 : 1;
    return sign * test->value > (test->on_difference ? tolerance.diff : sign * tolerance.ratio);
}

NsGateTest ns_gate_overruled(NsGateTest test, NsGateOutcome outcome, const char *note)
{
    return (NsGateTest){outcome, test.on_difference, test.value, {NAN, NAN}, 0, note};
}

NsGateTest ns_gate_test(const NsSample *sample, NsTolerance tolerance, NsGateSpec spec)
{
    const NsInference shared = ns_shared_between(spec.inference, spec.tests);
    NsGateTest test = test_once(sample, tolerance, spec.inference);
    if (test.outcome != NS_GATE_PASS && spec.tests > 1 && is_measured_beyond(&test, tolerance)) {
        test = test_once(sample, tolerance, shared);
    }
    if (test.outcome == NS_GATE_UNDECIDED && tolerance.is_purpose &&
        is_measured_beyond(&test, tolerance) &&
        ns_paired(sample, shared).direction == (tolerance.is_minimum ? -1 : 1)) {
        return ns_gate_overruled(test, NS_GATE_FAIL,
                                 "it is shown to be worse at the mode's purpose");
    }
    const int lacking = spec.least_pairs - sample->pairs;
    if (test.outcome == NS_GATE_PASS && lacking > 0) {
        test = ns_gate_overruled(test, NS_GATE_UNDECIDED, "too few pairs to rule out a rare harm");
        test.more_pairs = lacking;
    }
    if (test.more_pairs > 0 && test.more_pairs < lacking && !is_measured_beyond(&test, tolerance)) {
        test.more_pairs = lacking;
    }
    return test;
}

double ns_unseen_share(int pairs)
{
    return 1 - pow(NS_USUAL_MISS_CHANCE, 1.0 / pairs);
}

int ns_run_pairs_min(int bots)
{
    const int pairs = (RUN_BOT_MATCHES_MIN + bots - 1) / bots;
    return pairs > RUN_PAIRS_MIN ? pairs : RUN_PAIRS_MIN;
}

int ns_look_repeats(NsLooks looks, int look)
{
    double repeats = fmax(looks.first, 1);
    for (int i = 0; i < look; i++) {
        repeats = repeats < looks.least && 4 * repeats > looks.least ? looks.least : 2 * repeats;
    }
    return (int)fmin(repeats, looks.last);
}

int ns_look_count(NsLooks looks)
{
    int count = 1;
    while (ns_look_repeats(looks, count - 1) < looks.last) {
        count++;
    }
    return count;
}
