#include "sim/report/stats/checks.h"

#include <math.h>

#include "nav/base/memory.h"
#include "sim/report/stats/decide.h"

static const NsInference USUAL = {NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE};
static const NsInference PERCENTILE = {NS_INTERVAL_PERCENTILE, NS_USUAL_MISS_CHANCE};
static const NsTolerance TOLERANCE = {.ratio = 1.1};

enum { FIRST_LOOK_PAIRS = 51, FOLLOWED_PAIRS_MAX = 20000, BREAKDOWN_GROUPS = 50 };

#define QUESTION(name) static NS_QUESTION(name)

/* These gates test the study's four counts, with no floor and no least number of pairs. */
static NsGateSpec spec_for(int looks)
{
    return (NsGateSpec){ns_shared_between(USUAL, looks), NS_SIMULATED_COUNTS, 0};
}

static NsLooks looks_at(const NsSimulatedStudy *study)
{
    return (NsLooks){FIRST_LOOK_PAIRS, study->pairs, 0};
}

static NsPaired compare(const NsSimulatedStudy *study, NsSimulatedStudyMetric metric, int pairs,
                        NsInference inference)
{
    const NsSample sample = ns_simulated_sample(study, metric, pairs);
    return ns_paired(&sample, inference);
}

static NsAnswer holds(NsInterval interval, double truth)
{
    return isnan(interval.low) ? NS_ANSWER_LEFT_OUT
                               : ns_answer(interval.low <= truth && truth <= interval.high);
}

static NsAnswer covers(NsPaired paired, double ratio)
{
    return holds(paired.ratio_interval, ratio);
}

QUESTION(difference_covered)
{
    return holds(compare(study, NS_SIMULATED_STUCK, study->pairs, USUAL).diff_interval,
                 NS_SIMULATED_STUCK_MEAN * (design->ratio - 1));
}

QUESTION(covered)
{
    return covers(compare(study, NS_SIMULATED_STUCK, study->pairs, USUAL), study->own_ratio);
}

QUESTION(covered_by_percentile)
{
    return covers(compare(study, NS_SIMULATED_STUCK, study->pairs, PERCENTILE), study->own_ratio);
}

QUESTION(covered_in_breakdown)
{
    const NsInference shared = ns_shared_between(USUAL, BREAKDOWN_GROUPS);
    return covers(compare(study, NS_SIMULATED_STUCK, study->pairs, shared), study->own_ratio);
}

QUESTION(covered_over_spawns)
{
    NsSample sample = ns_simulated_sample(study, NS_SIMULATED_STUCK, study->pairs);
    sample.clusters = study->spawns;
    return covers(ns_paired(&sample, USUAL), design->ratio);
}

QUESTION(told_apart)
{
    return ns_answer(compare(study, NS_SIMULATED_STUCK, study->pairs, USUAL).direction != 0);
}

QUESTION(rare_told_apart)
{
    return ns_answer(compare(study, NS_SIMULATED_NO_PATH, study->pairs, USUAL).direction != 0);
}

static bool has_verdict(const NsPaired *paired)
{
    return paired->direction != 0 || ns_is_equivalent(paired, TOLERANCE.ratio);
}

static NsPaired verdict_when_stopped(const NsSimulatedStudy *study)
{
    const int looks = ns_look_count(looks_at(study));
    NsPaired paired = {0};
    for (int look = 0; look < looks && (look == 0 || !has_verdict(&paired)); look++) {
        const int pairs = ns_look_repeats(looks_at(study), look);
        paired = compare(study, NS_SIMULATED_STUCK, pairs, ns_shared_between(USUAL, looks));
    }
    return paired;
}

QUESTION(stops_told_apart)
{
    return ns_answer(verdict_when_stopped(study).direction != 0);
}

QUESTION(stops_equivalent)
{
    const NsPaired paired = verdict_when_stopped(study);
    return ns_answer(ns_is_equivalent(&paired, TOLERANCE.ratio));
}

static NsGateTest gate_stuck(const NsSimulatedStudy *study, int pairs, int looks)
{
    const NsSample sample = ns_simulated_sample(study, NS_SIMULATED_STUCK, pairs);
    return ns_gate_test(&sample, TOLERANCE, spec_for(looks));
}

/* Any failure fails the gate, and it passes only when all its tests do. */
static NsGateOutcome gate(const NsSimulatedStudy *study, int pairs, int looks)
{
    NsGateOutcome outcome = NS_GATE_PASS;
    for (NsSimulatedStudyMetric metric = 0; metric < NS_SIMULATED_COUNTS && outcome != NS_GATE_FAIL;
         metric++) {
        const NsSample sample = ns_simulated_sample(study, metric, pairs);
        const NsGateOutcome own = ns_gate_test(&sample, TOLERANCE, spec_for(looks)).outcome;
        outcome = own == NS_GATE_PASS ? outcome : own;
    }
    return outcome;
}

QUESTION(gate_fails)
{
    return ns_answer(gate(study, study->pairs, 1) == NS_GATE_FAIL);
}

QUESTION(gate_stops_failed)
{
    const int looks = ns_look_count(looks_at(study));
    NsGateOutcome outcome = NS_GATE_UNDECIDED;
    for (int look = 0; look < looks && outcome == NS_GATE_UNDECIDED; look++) {
        outcome = gate(study, ns_look_repeats(looks_at(study), look), looks);
    }
    return ns_answer(outcome == NS_GATE_FAIL);
}

/* These ask the one test alone. The rare metrics' being undecided would hide a false pass, and
 * their failing would take the credit for a catch. */
QUESTION(stuck_fails)
{
    return ns_answer(gate_stuck(study, study->pairs, 1).outcome == NS_GATE_FAIL);
}

QUESTION(stuck_passes)
{
    return ns_answer(gate_stuck(study, study->pairs, 1).outcome == NS_GATE_PASS);
}

QUESTION(stuck_ever_passes)
{
    const int looks = ns_look_count(looks_at(study));
    bool passes = false;
    for (int look = 0; look < looks && !passes; look++) {
        const int pairs = ns_look_repeats(looks_at(study), look);
        passes = gate_stuck(study, pairs, looks).outcome == NS_GATE_PASS;
    }
    return ns_answer(passes);
}

QUESTION(rare_passes)
{
    const NsSample sample = ns_simulated_sample(study, NS_SIMULATED_FALLS, study->pairs);
    return ns_answer(ns_gate_test(&sample, TOLERANCE, spec_for(1)).outcome == NS_GATE_PASS);
}

/* Follows the advice of an undecided study. If `as_estimated`, the pairs of the larger one are
 * drawn from the first's, whose estimate is then the truth; otherwise it is the first, extended. */
static NsAnswer follow_advice(const NsSimulatedStudy *first, const NsDesign *design,
                              NsRandom *random, bool gated, bool as_estimated)
{
    const NsPaired paired = compare(first, NS_SIMULATED_STUCK, first->pairs, USUAL);
    const int more = gated ? gate_stuck(first, first->pairs, 1).more_pairs
                           : ns_more_pairs_for_verdict(&paired, TOLERANCE.ratio);
    if (more == 0 || more > FOLLOWED_PAIRS_MAX) {
        return NS_ANSWER_LEFT_OUT;
    }
    NsDesign larger = *design;
    larger.spawns += more;
    NsSimulatedStudy study = ns_simulated_draw(&larger, random);
    for (int i = 0; i < (as_estimated ? study.pairs : first->pairs); i++) {
        const int pair = as_estimated ? ns_random_below(random, first->pairs) : i;
        study.baseline[NS_SIMULATED_STUCK][i] = first->baseline[NS_SIMULATED_STUCK][pair];
        study.arm[NS_SIMULATED_STUCK][i] = first->arm[NS_SIMULATED_STUCK][pair];
    }
    bool decided = false;
    if (gated) {
        decided = gate_stuck(&study, study.pairs, 1).outcome != NS_GATE_UNDECIDED;
    } else {
        const NsPaired after = compare(&study, NS_SIMULATED_STUCK, study.pairs, USUAL);
        decided = has_verdict(&after);
    }
    ns_simulated_free(&study);
    return ns_answer(decided);
}

QUESTION(verdict_as_advised)
{
    return follow_advice(study, design, random, false, true);
}

QUESTION(gate_as_advised)
{
    return follow_advice(study, design, random, true, true);
}

QUESTION(verdict_when_extended)
{
    return follow_advice(study, design, random, false, false);
}

/* clang-format off */
#define REPORTED {0, 1}
#define COVERS {0.94, 1}
#define SELDOM {0, 0.05}
#define PAIRS(count, truth) {.spawns = (count), .repeats = 1, .ratio = (truth)}
#define CLOSE(count, truth) {.spawns = (count), .repeats = 1, .ratio = (truth), .close = true}
#define STEADY(count, truth) {.spawns = (count), .repeats = 1, .ratio = (truth), .steady = true}
#define MOSTLY {0.95, 1}
#define RUN(...) {.spawns = 3333, .repeats = 1, __VA_ARGS__}
#define LOCAL(one_in, truth) \
    {.spawns = 20000, .repeats = 1, .ratio = (truth), .close = true, .identical_share = 1 - 1.0 / (one_in)}
#define SPAWNS(count, each, is_uneven) \
    {.spawns = (count), .repeats = (each), .ratio = 0.7, .varied = true, .uneven = (is_uneven)}

static const NsCalibrationCheck CHECKS[] = {
    {"cover_10", "interval covers, 10 pairs", covered, PAIRS(10, 0.7), REPORTED, 1},
    {"percentile_10", "percentile interval covers, 10 pairs", covered_by_percentile, PAIRS(10, 0.7), REPORTED, 1},
    {"cover_24", "interval covers, 24 pairs", covered, PAIRS(24, 0.7), REPORTED, 1},
    {"percentile_24", "percentile interval covers, 24 pairs", covered_by_percentile, PAIRS(24, 0.7), REPORTED, 1},
    {"cover_51", "interval covers, 51 pairs", covered, PAIRS(51, 0.7), {0.94, 0.96}, 1},
    {"percentile_51", "percentile interval covers, 51 pairs", covered_by_percentile, PAIRS(51, 0.7), REPORTED, 1},
    {"difference_51", "difference's interval covers, 51 pairs", difference_covered, PAIRS(51, 0.7), REPORTED, 1},
    {"difference_halved", "difference's interval covers, 51 pairs, x0.5", difference_covered, PAIRS(51, 0.5), REPORTED, 1},
    {"cover_3000", "interval covers, 3,000 pairs in bundles", covered, PAIRS(3000, 0.7), REPORTED, 4},
    {"cover_strict", "99.9 % interval covers, 51 pairs", covered_in_breakdown, PAIRS(51, 0.7), REPORTED, 1},
    {"cover_steady", "interval covers, 51 pairs, steady arm", covered, STEADY(51, 0.7), REPORTED, 1},
    {"over_pairs", "covers over pairs, 51 varied spawns x 4", covered, SPAWNS(51, 4, false), COVERS, 1},
    {"over_spawns", "covers over spawns, 51 varied spawns x 4", covered_over_spawns, SPAWNS(51, 4, false), COVERS, 1},
    {"over_6_spawns", "covers over spawns, 6 varied spawns x 8", covered_over_spawns, SPAWNS(6, 8, false), COVERS, 1},
    {"over_uneven_spawns", "covers over spawns, 12 varied spawns x 2 to 16", covered_over_spawns, SPAWNS(12, 16, true), COVERS, 1},
    {"verdict_aa", "A/A is better or worse, 51 pairs", told_apart, PAIRS(51, 1), SELDOM, 1},
    {"verdict_aa_rare", "A/A is better or worse, 51 pairs, mean 0.5", rare_told_apart, PAIRS(51, 1), SELDOM, 1},
    {"verdict_aa_looks", "A/A stops as better or worse", stops_told_apart, PAIRS(408, 1), SELDOM, 1},
    {"verdict_aa_looks_close", "A/A stops as better or worse, close arms", stops_told_apart, CLOSE(408, 1), SELDOM, 1},
    {"equivalent_aa_looks", "A/A stops as equivalent, close arms", stops_equivalent, CLOSE(408, 1), REPORTED, 4},
    {"equivalent_edge_looks", "x1.1 stops as equivalent, close arms", stops_equivalent, CLOSE(408, 1.1), SELDOM, 2},
    {"gate_aa", "A/A fails the gate, 51 pairs", gate_fails, PAIRS(51, 1), SELDOM, 1},
    {"gate_aa_looks", "A/A stops as a failed gate", gate_stops_failed, PAIRS(408, 1), SELDOM, 2},
    {"gate_edge", "x1.1 fails the gate, 51 pairs", gate_fails, PAIRS(51, 1.1), SELDOM, 1},
    {"gate_edge_steady", "x1.1 fails the gate, 51 pairs, steady arm", gate_fails, STEADY(51, 1.1), SELDOM, 1},
    {"gate_edge_400", "x1.1 fails the gate, 400 pairs", gate_fails, PAIRS(400, 1.1), SELDOM, 2},
    {"gate_edge_looks", "x1.1 stops as a failed gate", gate_stops_failed, PAIRS(408, 1.1), SELDOM, 2},
    {"false_pass", "x1.2 passes its test, 51 pairs", stuck_passes, PAIRS(51, 1.2), SELDOM, 1},
    {"false_pass_looks", "x1.2 passes its test at any look", stuck_ever_passes, PAIRS(408, 1.2), SELDOM, 2},
    {"false_pass_rare", "x1.2 passes its test, 51 pairs, mean 0.1", rare_passes, PAIRS(51, 1.2), SELDOM, 1},
    {"true_pass_close", "A/A passes its test, 400 pairs, close arms", stuck_passes, CLOSE(400, 1), REPORTED, 4},
    {"doubling_51", "x2 fails its test, 51 pairs", stuck_fails, PAIRS(51, 2), REPORTED, 1},
    {"doubling_all_51", "x2 in all four metrics fails the gate, 51 pairs", gate_fails, PAIRS(51, 2), REPORTED, 2},
    {"doubling_400", "x2 fails its test, 400 pairs", stuck_fails, PAIRS(400, 2), {0.95, 1}, 1},
    {"advice_verdict", "pairs needed give a verdict, truth as estimated", verdict_as_advised, PAIRS(51, 1.5), {0.7, 0.9}, 8},
    {"advice_gate", "pairs needed decide a test, truth as estimated", gate_as_advised, PAIRS(51, 2), {0.7, 0.9}, 8},
    {"advice_extended", "pairs needed give a verdict, truth x1.5", verdict_when_extended, PAIRS(51, 1.5), REPORTED, 8},
    {"run_helpful", "x0.7 passes a run's gate", ns_run_passes, RUN(.ratio = 0.7), MOSTLY, 8},
    {"run_aa", "A/A passes a run's gate", ns_run_passes, RUN(.ratio = 1), REPORTED, 8},
    {"run_aa_close", "A/A passes a run's gate, close arms", ns_run_passes, RUN(.ratio = 1, .close = true), MOSTLY, 8},
    {"run_aa_fails", "A/A fails a run's gate", ns_run_fails, RUN(.ratio = 1), SELDOM, 8},
    {"run_edge", "time lost at its floor passes a run's gate", ns_run_passes, RUN(.ratio = 1 + 7.5 / 33), SELDOM, 8},
    {"run_doubling", "x2 fails a run's gate", ns_run_fails, RUN(.ratio = 2), MOSTLY, 8},
    {"run_slow_edge", "progress x0.95 passes a run's gate", ns_run_passes, RUN(.ratio = 0.5, .slowing = 0.05), SELDOM, 8},
    {"run_slow_half", "progress x0.975 fails a run's gate", ns_run_fails, RUN(.ratio = 0.5, .slowing = 0.025), REPORTED, 8},
    {"run_slow", "progress x0.9 fails a run's gate", ns_run_fails, RUN(.ratio = 0.5, .slowing = 0.1), MOSTLY, 8},
    {"run_rare_20", "a jam in 1 match of 20 passes a run's gate", ns_run_passes, RUN(.ratio = 1, .jam_chance = 1.0 / 20), {0, 0.01}, 8},
    {"run_rare_50", "a jam in 1 match of 50 passes a run's gate", ns_run_passes, RUN(.ratio = 1, .jam_chance = 1.0 / 50), {0, 0.07}, 8},
    {"local_aa", "A/A in 1 lone trip of 5 passes the gate", ns_run_passes, LOCAL(5, 1), MOSTLY, 8},
    {"local_edge", "x1.1 in 1 lone trip of 5 passes the gate", ns_run_passes, LOCAL(5, 1.1), SELDOM, 8},
    {"local_edge_fails", "x1.1 in 1 lone trip of 5 fails the gate", ns_run_fails, LOCAL(5, 1.1), SELDOM, 8},
    {"local_rare_edge", "the floor, all in 1 trip of 100, passes", ns_run_passes, LOCAL(100, 1 + 25.0 / 33), REPORTED, 8},
    {"local_rare_harm", "1.5 floors, all in 1 trip of 100, pass", ns_run_passes, LOCAL(100, 1 + 37.5 / 33), SELDOM, 8},
    {"stored_rare_20", "a jam in 1 match of 20 passes, 59 stored pairs", ns_stored_run_passes, {.spawns = 59, .repeats = 1, .ratio = 1, .jam_chance = 1.0 / 20}, {0, 0.06}, 1},
    {"verdict_40_arms", "one of 40 A/A arms is better or worse, 40 pairs", ns_any_arm_is_told_apart, PAIRS(40, 1), SELDOM, 16},
};
/* clang-format on */

const NsCalibrationCheck *ns_calibration_check_at(int index)
{
    return index < NS_COUNT_OF(CHECKS) ? &CHECKS[index] : NULL;
}
