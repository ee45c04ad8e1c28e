/* Questions about the usual gate, on simulated studies. */
#include "sim/report/stats/checks.h"

#include "nav/base/memory.h"
#include "sim/report/stats/decide.h"

static const NsInference USUAL = {NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE};

enum { FIRST_LOOK_PAIRS = 40, ARMS = 40 };

/* The usual tolerances, with their floors for one bot's minute. */
static const struct {
    NsSimulatedStudyMetric metric;
    NsTolerance tolerance;
} TESTS[] = {{NS_SIMULATED_STALLED_S, {1.1, 0.25, false, false}},
             {NS_SIMULATED_PROGRESS, {0.95, 0.01, true, true}},
             {NS_SIMULATED_FALLS, {1.1, 0.005, false, false}}};

typedef struct Gate {
    int bots, tests;
} Gate;

/* Matches last a minute. The pairs that meet a local edit are judged on time lost alone, so that no
 * other test hides its errors. */
static Gate gate_for(const NsDesign *design)
{
    return design->identical_share > 0 ? (Gate){1, 1} : (Gate){30, NS_COUNT_OF(TESTS)};
}

static NsGateOutcome look(Gate gate, const NsSimulatedStudy *study, int pairs, int looks,
                          int least_pairs)
{
    const NsGateSpec spec = {ns_shared_between(USUAL, looks), gate.tests, least_pairs};
    NsGateOutcome outcome = NS_GATE_PASS;
    for (int i = 0; i < gate.tests && outcome != NS_GATE_FAIL; i++) {
        const NsSample sample = ns_simulated_sample(study, TESTS[i].metric, pairs);
        NsTolerance tolerance = TESTS[i].tolerance;
        tolerance.diff *= TESTS[i].metric == NS_SIMULATED_PROGRESS ? 1 : gate.bots;
        const NsGateOutcome own = ns_gate_test(&sample, tolerance, spec).outcome;
        outcome = own == NS_GATE_PASS ? outcome : own;
    }
    return outcome;
}

static NsGateOutcome run(Gate gate, const NsSimulatedStudy *study)
{
    const int least = gate.bots == 1 ? NS_LONE_TRIPS_MIN : ns_run_pairs_min(gate.bots);
    const NsLooks plan = {gate.bots == 1 ? least : FIRST_LOOK_PAIRS, study->pairs, least};
    const int looks = ns_look_count(plan);
    NsGateOutcome outcome = NS_GATE_UNDECIDED;
    for (int i = 0; i < looks && outcome == NS_GATE_UNDECIDED; i++) {
        outcome = look(gate, study, ns_look_repeats(plan, i), looks, least);
    }
    return outcome;
}

NS_QUESTION(ns_run_passes)
{
    return ns_answer(run(gate_for(design), study) == NS_GATE_PASS);
}

NS_QUESTION(ns_run_fails)
{
    return ns_answer(run(gate_for(design), study) == NS_GATE_FAIL);
}

NS_QUESTION(ns_stored_run_passes)
{
    return ns_answer(look(gate_for(design), study, study->pairs, 1, NS_PASS_PAIRS_MIN) ==
                     NS_GATE_PASS);
}

NS_QUESTION(ns_any_arm_is_told_apart)
{
    const NsInference shared = ns_shared_between(USUAL, ARMS * NS_COUNT_OF(TESTS));
    bool any = false;
    for (int i = 0; i < ARMS && !any; i++) {
        NsSimulatedStudy other = ns_simulated_draw(design, random);
        for (int k = 0; k < NS_COUNT_OF(TESTS); k++) {
            NsSample sample = ns_simulated_sample(study, TESTS[k].metric, study->pairs);
            sample.arm = other.arm[TESTS[k].metric];
            any |= ns_paired(&sample, shared).direction != 0;
        }
        ns_simulated_free(&other);
    }
    return ns_answer(any);
}
