#include "sim/report/stats/decide.h"
#include "sim/report/stats/simulated.h"
#include "tests/support/support.h"

enum { PAIRS = 400 };

static const NsInference USUAL = {NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE};
static const NsInference ONE_OF_FOUR = {NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE / 4};
static const NsTolerance TENTH_MORE = {.ratio = 1.1};

static const double NONE[PAIRS];
static const double ONE[PAIRS] = {[2] = 1};
static const double FEW[PAIRS] = {1, [4] = 1, 1, [9] = 2};

typedef struct Values {
    double at[PAIRS];
} Values;

static Values constant(double value)
{
    Values values;
    for (int i = 0; i < PAIRS; i++) {
        values.at[i] = value;
    }
    return values;
}

/* The same skewed counts, scaled, with a noise of up to 1 that `seed` picks. */
static Values many(double scale, int seed)
{
    NsRandom shared = ns_random_seeded(0);
    NsRandom own = ns_random_seeded(seed);
    Values values;
    for (int i = 0; i < PAIRS; i++) {
        const int root = ns_random_below(&shared, 6);
        values.at[i] = scale * root * root + ns_random_below(&own, 2);
    }
    return values;
}

static const NsGateSpec ALONE = {{NS_INTERVAL_STUDENTIZED, NS_USUAL_MISS_CHANCE}, 1, 0};

static NsGateTest gate(const double *baseline, const double *arm, int pairs)
{
    return ns_gate_test(&(NsSample){baseline, arm, pairs, NULL}, TENTH_MORE,
                        (NsGateSpec){ONE_OF_FOUR, 1, 0});
}

TEST(the_gate_goes_by_its_bounds)
{
    const Values baseline = many(1, 1);
    NsGateTest test = gate(baseline.at, many(1.3, 2).at, 100);
    assert_true(test.outcome == NS_GATE_FAIL && test.bounds.low > 1.1 && test.note == NULL);
    test = gate(baseline.at, many(1.05, 2).at, 100);
    assert_true(test.outcome == NS_GATE_PASS && test.bounds.high <= 1.1 && test.more_pairs == 0);
    test = gate(baseline.at, many(1.11, 2).at, 100);
    assert_true(test.outcome == NS_GATE_UNDECIDED && test.more_pairs > 0 && !test.on_difference);
    assert_between(1.1, test.bounds.low, test.bounds.high);
}

TEST(a_floor_fails_a_fall)
{
    const Values baseline = many(1, 1);
    const struct {
        Values arm;
        NsGateOutcome outcome;
    } cases[] = {{many(0.7, 2), NS_GATE_FAIL},
                 {constant(0), NS_GATE_FAIL},
                 {many(2, 2), NS_GATE_PASS},
                 {baseline, NS_GATE_PASS}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        assert_int_equal(ns_gate_test(&(NsSample){baseline.at, cases[i].arm.at, 51, NULL},
                                      (NsTolerance){.ratio = 0.9, .is_minimum = true}, ALONE)
                             .outcome,
                         cases[i].outcome);
    }
}

TEST(none_or_nearly_none_to_many_fails_and_back_passes)
{
    const Values skewed = many(1, 1);
    const Values threes = constant(3);
    const double *const rises[] = {skewed.at, threes.at};
    const double *const lows[] = {NONE, ONE, FEW};
    for (int rise = 0; rise < NS_COUNT_OF(rises); rise++) {
        for (int low = 0; low < NS_COUNT_OF(lows); low++) {
            for (int pairs = 24; pairs <= PAIRS; pairs *= 4) {
                const NsGateTest test = gate(lows[low], rises[rise], pairs);
                assert_int_equal(test.outcome, NS_GATE_FAIL);
                assert_int_equal(test.on_difference, lows[low] == NONE);
                assert_int_equal(gate(rises[rise], lows[low], pairs).outcome, NS_GATE_PASS);
            }
        }
    }
}

TEST(a_zero_baseline_is_allowed_the_difference)
{
    const Values arm = constant(3);
    const NsSample sample = {NONE, arm.at, 40, NULL};
    assert_int_equal(ns_gate_test(&sample, (NsTolerance){.ratio = 1.1, .diff = 3}, ALONE).outcome,
                     NS_GATE_PASS);
    assert_int_equal(ns_gate_test(&sample, (NsTolerance){.ratio = 1.1, .diff = 2.9}, ALONE).outcome,
                     NS_GATE_FAIL);
}

TEST(a_floor_lets_a_rare_event_pass)
{
    const NsSample sample = {ONE, FEW, PAIRS, NULL};
    assert_int_equal(ns_gate_test(&sample, TENTH_MORE, ALONE).outcome, NS_GATE_UNDECIDED);
    const NsGateTest test = ns_gate_test(&sample, (NsTolerance){.ratio = 1.1, .diff = 0.5}, ALONE);
    assert_true(test.outcome == NS_GATE_PASS && test.on_difference);
    assert_false(
        ns_gate_test(&sample, (NsTolerance){.ratio = 0.5, .diff = 0.5}, ALONE).on_difference);
}

TEST(a_pass_needs_its_least_pairs_and_a_failure_does_not)
{
    const NsGateSpec spec = {USUAL, 1, NS_PASS_PAIRS_MIN};
    const Values threes = constant(3);
    const NsGateTest early = ns_gate_test(&(NsSample){NONE, NONE, 58, NULL}, TENTH_MORE, spec);
    assert_true(early.outcome == NS_GATE_UNDECIDED && early.more_pairs == 1);
    assert_int_equal(ns_gate_test(&(NsSample){NONE, NONE, 59, NULL}, TENTH_MORE, spec).outcome,
                     NS_GATE_PASS);
    assert_int_equal(ns_gate_test(&(NsSample){NONE, threes.at, 12, NULL}, TENTH_MORE, spec).outcome,
                     NS_GATE_FAIL);
    assert_between(0.05, ns_unseen_share(NS_PASS_PAIRS_MIN),
                   ns_unseen_share(NS_PASS_PAIRS_MIN - 1));
    assert_between(0.02, ns_unseen_share(ns_run_pairs_min(30)),
                   ns_unseen_share(ns_run_pairs_min(30) - 1));
    assert_true(60 * ns_unseen_share(ns_run_pairs_min(1)) <= 0.25);
}

TEST(no_change_passes_only_with_enough_pairs)
{
    const Values same = many(1, 1);
    assert_contains(gate(NONE, NONE, 20).note, "none in either arm");
    assert_contains(gate(same.at, same.at, 20).note, "equal in every pair");
    assert_contains(gate(ONE, NONE, 20).note, "none in this arm");
    const double *const cases[][2] = {{NONE, NONE}, {same.at, same.at}, {ONE, NONE}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        const NsGateTest early = gate(cases[i][0], cases[i][1], 3);
        assert_int_equal(early.outcome, NS_GATE_UNDECIDED);
        assert_int_equal(early.more_pairs, 10);
        assert_int_equal(gate(cases[i][0], cases[i][1], 13).outcome, NS_GATE_PASS);
    }
    const int two_spawns[40] = {[39] = 1};
    assert_contains(ns_gate_test(&(NsSample){NONE, NONE, 40, two_spawns}, TENTH_MORE, ALONE).note,
                    "too few spawns");
}

TEST(a_handful_of_events_decides_nothing)
{
    const double one_long_stall[PAIRS] = {100};
    const double *const cases[][2] = {
        {NONE, ONE}, {NONE, FEW}, {ONE, FEW}, {FEW, ONE}, {NONE, one_long_stall}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        const NsGateTest test = gate(cases[i][0], cases[i][1], PAIRS);
        assert_true(test.outcome == NS_GATE_UNDECIDED && test.more_pairs > 0);
    }
    /* One long stall may as well have been three. */
    assert_int_equal(gate(one_long_stall, constant(5).at, 51).outcome, NS_GATE_UNDECIDED);
    Values trapped_once = constant(5);
    trapped_once.at[7] = 100;
    assert_int_equal(gate(constant(5).at, trapped_once.at, PAIRS).outcome, NS_GATE_UNDECIDED);
    trapped_once.at[7] = 6;
    assert_int_equal(gate(constant(5).at, trapped_once.at, PAIRS).outcome, NS_GATE_PASS);
}

TEST(outcomes_bounds_and_notes_always_fit_together)
{
    NsRandom random = ns_random_seeded(3);
    int outcomes[3] = {0};
    for (int i = 0; i < 600; i++) {
        const NsDesign design = {.spawns = i % 50,
                                 .repeats = 1 + i % 3,
                                 .ratio = pow(ns_random_below(&random, 5), 2) / 4,
                                 .close = ns_random_chance(&random, 0.5)};
        NsSimulatedStudy study = ns_simulated_draw(&design, &random);
        NsSample sample = ns_simulated_sample(
            &study, ns_random_below(&random, NS_SIMULATED_METRICS), study.pairs);
        sample.clusters = ns_random_chance(&random, 0.5) ? study.spawns : NULL;
        const NsInference inference = {ns_random_below(&random, 2),
                                       0.05 / pow(4, ns_random_below(&random, 6))};
        const NsGateTest test =
            ns_gate_test(&sample, TENTH_MORE, (NsGateSpec){inference, 1 + i % 4, 0});
        const double limit = test.on_difference ? 0 : 1.1;
        outcomes[test.outcome]++;
        assert_true(study.pairs == 0 || isfinite(test.value));
        if (isnan(test.bounds.low)) {
            assert_non_null(test.note);
        } else {
            assert_true(isfinite(test.bounds.low) && isfinite(test.bounds.high));
            assert_int_equal(test.outcome == NS_GATE_FAIL, test.bounds.low > limit);
            assert_int_equal(test.outcome == NS_GATE_PASS, test.bounds.high <= limit);
        }
        assert_true(test.outcome != NS_GATE_FAIL || test.value > limit);
        assert_true(test.outcome != NS_GATE_PASS || test.value <= limit + 1e-9);
        assert_true(test.outcome == NS_GATE_UNDECIDED ||
                    (test.more_pairs == 0 && study.pairs >= 6));
        ns_simulated_free(&study);
    }
    assert_true(outcomes[0] > 50 && outcomes[1] > 50 && outcomes[2] > 20);
}

TEST(equivalence_needs_a_narrow_interval_from_enough_pairs)
{
    const Values baseline = many(1, 1);
    const Values arm = many(1, 2);
    const NsPaired paired = ns_paired(&(NsSample){baseline.at, arm.at, 100, NULL}, USUAL);
    assert_true(ns_is_equivalent(&paired, 1.1));
    assert_false(ns_is_equivalent(&paired, 1.005));
    assert_int_equal(ns_more_pairs_for_verdict(&paired, 1.1), 0);
    const NsPaired few = ns_paired(
        &(NsSample){(double[]){100, 101, 102, 99, 97}, (double[]){101, 99, 103, 98, 99}, 5, NULL},
        USUAL);
    assert_true(few.ratio_interval.high < 1.1 && !ns_is_equivalent(&few, 1.1));
    assert_true(ns_more_pairs_for_verdict(&few, 1.1) > 0);
}

/* The textbook's sizes for 80 % power: (1.96 + 0.84) errors to a difference, and (1.96 + 1.28) to
 * each side of a margin. */
TEST(pairs_needed_are_the_textbooks)
{
    NsPaired paired = {.pairs = 100,
                       .units = 100,
                       .differing_units = 100,
                       .ratio = exp(0.5),
                       .ratio_interval = {0.6, 4.4},
                       .log_ratio_error = 0.5,
                       .miss_chance = 0.05};
    assert_between(100 + ns_more_pairs_for_verdict(&paired, 1.1), 784, 802);
    paired.ratio = 1;
    const double errors = (1.96 + 1.2816) * 0.5 / log(1.1);
    assert_between(100 + ns_more_pairs_for_verdict(&paired, 1.1), 0.9 * 100 * errors * errors,
                   1.02 * 100 * errors * errors);
    assert_int_equal(ns_more_pairs_for_verdict(&paired, 1), 0);
}

TEST(looks_double_and_end_at_the_limit)
{
    const NsLooks plain = {3, 20, 0};
    const NsLooks gated = {3, 50, 15};
    assert_int_equal(ns_look_count(plain), 4);
    assert_int_equal(ns_look_count(gated), 5);
    const int expected[2][4] = {{3, 6, 12, 20}, {3, 6, 15, 30}};
    for (int look = 0; look < 4; look++) {
        assert_int_equal(ns_look_repeats(plain, look), expected[0][look]);
        assert_int_equal(ns_look_repeats(gated, look), expected[1][look]);
    }
    assert_int_equal(ns_look_count((NsLooks){4, 4, 15}), 1);
    assert_int_equal(ns_look_count((NsLooks){1, 8, 0}), 4);
    assert_int_equal(ns_look_count((NsLooks){1, INT32_MAX, 0}), 32);
}

RUN_TESTS(CASE(a_floor_lets_a_rare_event_pass),
          CASE(a_pass_needs_its_least_pairs_and_a_failure_does_not),
          CASE(the_gate_goes_by_its_bounds), CASE(a_floor_fails_a_fall),
          CASE(none_or_nearly_none_to_many_fails_and_back_passes),
          CASE(a_zero_baseline_is_allowed_the_difference),
          CASE(no_change_passes_only_with_enough_pairs), CASE(a_handful_of_events_decides_nothing),
          CASE(outcomes_bounds_and_notes_always_fit_together),
          CASE(equivalence_needs_a_narrow_interval_from_enough_pairs),
          CASE(pairs_needed_are_the_textbooks), CASE(looks_double_and_end_at_the_limit))
