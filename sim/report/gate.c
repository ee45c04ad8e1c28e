/* Whether an arm is within its tolerances. */

#include <string.h>

#include "sim/report/cells.h"
#include "sim/report/table.h"

static const NsGateRule USUAL_RULES[] = {{.metric = "stuck_episodes", .ratio = NS_USUAL_TOLERANCE},
                                         {.metric = "stalled_s", .ratio = NS_USUAL_TOLERANCE},
                                         {.metric = "fall_deaths", .ratio = NS_USUAL_TOLERANCE},
                                         {.metric = "no_path", .ratio = NS_USUAL_TOLERANCE},
                                         {.metric = "crashes", .ratio = NS_USUAL_TOLERANCE},
                                         {.metric = "mean_lap_s", .ratio = NS_USUAL_TOLERANCE}};

const char *ns_gate_outcome_name(NsGateOutcome outcome)
{
    return outcome == NS_GATE_PASS ? "pass" : outcome == NS_GATE_FAIL ? "fail" : "undecided";
}

static NsSense sense_of(const NsGateRule *rule, NsSense of_metric)
{
    return rule->sense != NS_NEUTRAL ? rule->sense
           : of_metric != NS_NEUTRAL ? of_metric
           : rule->ratio < 1         ? NS_HIGHER_IS_BETTER
                                     : NS_LOWER_IS_BETTER;
}

/* A first fall death in a new log must not pass because the old one had none to store. */
static const NsResultMetric *find_unpaired(const NsResults *results, const char *name)
{
    for (int i = 0; i < results->unpaired_metrics.count; i++) {
        if (strcmp(results->unpaired_metrics.items[i].name, name) == 0) {
            return &results->unpaired_metrics.items[i];
        }
    }
    return NULL;
}

bool ns_gates_check(const NsResults *results, const NsQuestions *questions, NsError *error)
{
    bool ok = true;
    for (int i = 0; i < questions->gates.count && ok; i++) {
        const NsGateRule *rule = &questions->gates.items[i];
        const NsResultMetric *metric = find_unpaired(results, rule->metric);
        const int index =
            metric == NULL ? ns_results_require_metric(results, rule->metric, error) : -1;
        metric = index >= 0 ? &results->metrics.items[index] : metric;
        ok = metric != NULL &&
             (metric->sense != -sense_of(rule, metric->sense) ||
              NS_FAIL(error, "%s is better %s, so it takes a \"%s_ratio\"", rule->metric,
                      metric->sense > 0 ? "higher" : "lower", metric->sense > 0 ? "min" : "max"));
    }

    return ok || NS_FAIL_WITHIN(error, "%s: gate", results->path);
}

static const char *figure(NsArena *arena, const NsGateTest *test, double value)
{
    const NsInterval none = {NAN, NAN};
    return test->on_difference ? ns_cell_diff(arena, value, none)
                               : ns_cell_ratio(arena, value, none);
}

static const char *summarise(NsArena *arena, const NsGateResult *gate)
{
    const NsGateTest *test = &gate->test;
    const bool is_floor = gate->tolerance.is_floor;
    const double worst = is_floor ? test->bounds.low : test->bounds.high;
    const double best = is_floor ? test->bounds.high : test->bounds.low;
    const char *limit = test->on_difference ? figure(arena, test, gate->tolerance.diff)
                                            : ns_arena_printf(arena, "x%g", gate->tolerance.ratio);
    const char *text = ns_gate_outcome_name(test->outcome);
    if (test->outcome == NS_GATE_UNDECIDED) {
        text = ns_arena_printf(arena, "undecided: cannot exclude %s",
                               isfinite(worst) ? figure(arena, test, worst)
                               : is_floor      ? "any fall"
                                               : "any rise");
    } else if (isfinite(test->outcome == NS_GATE_PASS ? worst : best)) {
        text = ns_arena_printf(arena, "%s: at %s %s", text,
                               (test->outcome == NS_GATE_PASS) == is_floor ? "least" : "most",
                               figure(arena, test, test->outcome == NS_GATE_PASS ? worst : best));
    }
    text = ns_arena_printf(arena, "%s (measured %s, tolerance %s)", text,
                           figure(arena, test, test->value), limit);
    if (test->more_pairs > 0) {
        text = ns_arena_printf(arena, "%s; about %d more pairs", text, test->more_pairs);
    }
    return test->note != NULL ? ns_arena_printf(arena, "%s; %s", text, test->note) : text;
}

static void test_gate(NsReport *report, const NsContrast *contrast, NsSelection *selection,
                      NsGateResult *gate, NsInference inference)
{
    gate->test = (NsGateTest){.value = NAN, .bounds = {NAN, NAN}};
    if (gate->metric < 0) {
        gate->summary = "undecided: cannot exclude harm, as only one of the runs has this metric";
        return;
    }
    const NsComparison *comparison = &contrast->whole.comparisons[gate->metric];
    const NsTolerance tolerance = gate->tolerance;
    if (!gate->testable) {
        gate->summary = ns_arena_printf(&report->arena, "%s: %s",
                                        ns_verdict_name(comparison->verdict), comparison->note);
        return;
    }
    if (comparison->verdict == NS_VERDICT_IDENTICAL &&
        (tolerance.is_floor ? tolerance.ratio <= 1 : tolerance.ratio >= 1)) {
        gate->test = (NsGateTest){.outcome = NS_GATE_PASS, .value = 1, .bounds = {1, 1}};
        gate->summary = "pass: identical";
        return;
    }
    const NsSample sample = ns_selection_sample(selection, gate->metric);
    gate->test = ns_gate_test(&sample, tolerance, inference);
    /* An arm that ends rounds sooner logs fewer events. */
    if (gate->test.outcome == NS_GATE_PASS && !tolerance.is_floor && !gate->test.on_difference &&
        comparison->arm_rate > comparison->baseline_rate * comparison->per_match.ratio &&
        ns_selection_to_rates(selection, &sample)) {
        NsGateTest by_rate = ns_gate_test(&sample, tolerance, inference);
        if (by_rate.outcome != NS_GATE_PASS) {
            by_rate.outcome = NS_GATE_UNDECIDED;
            by_rate.note = "per bot-minute, as this arm plays for less time";
            gate->test = by_rate;
        }
    }
    gate->test.more_pairs = report->spec.over_spawns ? 0 : gate->test.more_pairs;
    gate->needs_pairs = gate->test.outcome == NS_GATE_UNDECIDED;
    gate->summary = summarise(&report->arena, gate);
}

static bool skips_a_map(const NsResults *results, const NsContrast *contrast)
{
    bool skips = results->lacks_old_map;
    for (int i = 0; i < results->pairs.count;) {
        bool has_baseline = false;
        bool has_pair = false;
        const int map = results->pairs.items[i].map;
        for (; i < results->pairs.count && results->pairs.items[i].map == map; i++) {
            const NsResultMatch *matches = results->pairs.items[i].matches;
            has_baseline |= matches[contrast->baseline].played;
            has_pair |= matches[contrast->baseline].played && matches[contrast->arm].played;
        }
        skips |= has_baseline && !has_pair;
    }
    return skips;
}

/* Why harm could lie outside the pairs' figures, or NULL. */
static const char *blind_spot(const NsResults *results, const NsContrast *contrast, int metric)
{
    if (contrast->loses_ground) {
        return "this arm cannot reach ground that the baseline can";
    }
    if (ns_results_are_incomplete(results)) {
        return "a run is incomplete";
    }
    if (skips_a_map(results, contrast)) {
        return "one of the baseline's maps has no pair";
    }
    return results->has_unplaced_events && results->metrics.items[metric].map != NS_EVERY_MAP
               ? "some events have no position"
               : NULL;
}

static bool can_be_tested(const NsComparison *comparison)
{
    return comparison->per_match.pairs > 0 && comparison->verdict != NS_VERDICT_NOT_MODELLED;
}

/* Returns how many can be tested. An imported log need not have every usual metric. */
static int list_gates(const NsResults *results, NsContrast *contrast, const NsQuestions *questions)
{
    const bool is_usual = questions->gates.count == 0;
    int testable = 0;
    for (int i = 0; i < (is_usual ? NS_COUNT_OF(USUAL_RULES) : questions->gates.count); i++) {
        const NsGateRule *rule = is_usual ? &USUAL_RULES[i] : &questions->gates.items[i];
        NsGateResult gate = {.metric = ns_results_metric(results, rule->metric)};
        const NsResultMetric *metric = gate.metric >= 0 ? &results->metrics.items[gate.metric]
                                                        : find_unpaired(results, rule->metric);
        if (metric != NULL) {
            gate.name = metric->name;
            gate.tolerance = (NsTolerance){rule->ratio, rule->diff,
                                           sense_of(rule, metric->sense) == NS_HIGHER_IS_BETTER};
            gate.testable =
                gate.metric >= 0 && can_be_tested(&contrast->whole.comparisons[gate.metric]);
            gate.counts = gate.testable || gate.metric < 0 || !is_usual;
            testable += gate.testable;
            NS_PUSH(contrast->gates, gate);
        }
    }
    return testable;
}

static void sum_up(NsReport *report, int tests)
{
    int counts[3] = {0};
    int untested = 0;
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        for (int k = 0; k < contrast->gates.count; k++) {
            const NsGateResult *gate = &contrast->gates.items[k];
            counts[gate->test.outcome] += gate->counts;
            untested += !gate->counts;
        }
    }
    report->gate = counts[NS_GATE_FAIL] > 0        ? NS_GATE_FAIL
                   : counts[NS_GATE_UNDECIDED] > 0 ? NS_GATE_UNDECIDED
                                                   : NS_GATE_PASS;
    report->gate_summary = ns_arena_printf(
        &report->arena, "%s (%d failed, %d undecided, %d passed%s; bounds allow for %d test%s)",
        ns_gate_outcome_name(report->gate), counts[NS_GATE_FAIL], counts[NS_GATE_UNDECIDED],
        counts[NS_GATE_PASS],
        untested > 0 ? ns_arena_printf(&report->arena, ", %d not modelled", untested) : "", tests,
        tests == 1 ? "" : "s");
}

bool ns_report_gate(NsReport *report, const NsQuestions *questions, NsError *error)
{
    const NsResults *results = report->results;
    if (!ns_gates_check(results, questions, error)) {
        return false;
    }
    int tests = 0;
    for (int i = 0; i < report->contrasts.count; i++) {
        NsContrast *contrast = &report->contrasts.items[i];
        const int testable = list_gates(results, contrast, questions);
        if (contrast->arm == contrast->baseline || testable == 0) {
            return NS_FAIL(error, "%s: the gate has nothing to compare: %s: %s", results->path,
                           contrast->title,
                           contrast->arm == contrast->baseline ? "there is only one arm"
                           : contrast->whole.pairs == 0        ? "no pair was played by both"
                                                               : "no gated metric is measured");
        }
        tests += testable;
    }
    for (int i = 0; i < report->contrasts.count; i++) {
        NsContrast *contrast = &report->contrasts.items[i];
        NsSelection selection = ns_selection_make(report, contrast->arm, contrast->baseline);
        for (int k = 0; k < contrast->gates.count; k++) {
            test_gate(report, contrast, &selection, &contrast->gates.items[k],
                      ns_shared_between(report->inference, tests));
            NsGateResult *gate = &contrast->gates.items[k];
            const char *reason = gate->test.outcome == NS_GATE_PASS
                                     ? blind_spot(results, contrast, gate->metric)
                                     : NULL;
            if (reason != NULL) {
                gate->test.outcome = NS_GATE_UNDECIDED;
                gate->summary = ns_arena_printf(&report->arena,
                                                "undecided: cannot exclude harm, as %s", reason);
            }
        }
        ns_selection_free(&selection);
    }
    sum_up(report, tests);
    return true;
}
