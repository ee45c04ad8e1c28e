/* Whether every arm is within its tolerances. */
#include <string.h>

#include "nav/base/json.h"
#include "sim/core/mode.h"
#include "sim/report/verdict/tolerances.h"
#include "sim/report/verdict/verdicts.h"

static const char LOST_GROUND[] = "lost_ground";

static NsSense sense_of(const NsGateRule *rule, NsSense of_metric)
{
    return rule->sense != NS_NEUTRAL ? rule->sense
           : of_metric != NS_NEUTRAL ? of_metric
           : rule->ratio < 1         ? NS_HIGHER_IS_BETTER
                                     : NS_LOWER_IS_BETTER;
}

/* A first fall death in a new log must not pass because the old one had none to store. */
static const NsResultMetric *find_metric(const NsResults *results, const char *name)
{
    for (int i = 0; i < results->unpaired_metrics.count; i++) {
        if (strcmp(results->unpaired_metrics.items[i].name, name) == 0) {
            return &results->unpaired_metrics.items[i];
        }
    }
    const int index = ns_results_metric(results, name);
    return index >= 0 ? &results->metrics.items[index] : NULL;
}

static bool is_counted_by(const NsMode *mode, const char *metric)
{
    bool counts = mode->has_combat && strcmp(metric, "kills") == 0;
    for (int i = 0; i < mode->module.metric_count; i++) {
        counts |= strcmp(mode->module.metrics[i].name, metric) == 0;
    }
    return counts;
}

/* Another mode's metric is stored as zero, which would pass any test. */
static bool check_mode(const NsResults *results, const char *metric, NsError *error)
{
    const char *played = cJSON_GetStringValue(ns_json_get(results->scenario, "mode"));
    const char *wanted = NULL;
    for (int i = 0; ns_mode_at(i) != NULL && played != NULL && !results->from_game; i++) {
        const char *name = ns_mode_at(i)->module.name;
        if (is_counted_by(ns_mode_at(i), metric)) {
            if (strcmp(name, played) == 0) {
                return true;
            }
            wanted = wanted != NULL ? wanted : name;
        }
    }
    return wanted == NULL || NS_FAIL(error, "%s is not counted in %s; play it with --mode %s",
                                     metric, played, wanted);
}

static bool check_rule(const NsResults *results, const NsGateRule *rule, NsError *error)
{
    if (strcmp(rule->metric, LOST_GROUND) == 0) {
        return (rule->sense != NS_HIGHER_IS_BETTER && rule->ratio <= 1) ||
               NS_FAIL(error, "%s takes the largest share that may be lost, such as 0.05",
                       LOST_GROUND);
    }
    const NsResultMetric *metric = find_metric(results, rule->metric);
    if (metric == NULL) {
        return ns_results_require_metric(results, rule->metric, error) >= 0;
    }
    if (!check_mode(results, rule->metric, error)) {
        return false;
    }
    return metric->sense != -sense_of(rule, metric->sense) ||
           NS_FAIL(error, "%s is better %s, so it takes a \"%s_ratio\"", rule->metric,
                   metric->sense > 0 ? "higher" : "lower", metric->sense > 0 ? "min" : "max");
}

bool ns_gates_check(const NsResults *results, const NsQuestions *questions, NsError *error)
{
    for (int i = 0; i < questions->gates.count; i++) {
        if (!check_rule(results, &questions->gates.items[i], error)) {
            return NS_FAIL_WITHIN(error, "%s: gate", results->path);
        }
    }
    return true;
}

static const NsGateRule *rule_for(const NsQuestions *questions, const char *metric)
{
    for (int i = 0; i < questions->gates.count; i++) {
        if (strcmp(questions->gates.items[i].metric, metric) == 0) {
            return &questions->gates.items[i];
        }
    }
    return NULL;
}

/* Those that the user names take the place of the usual ones. Release with free(list.items). */
typedef NS_LIST(NsGateRule) Rules;
static Rules choose_rules(NsReport *report, const NsQuestions *questions)
{
    const NsResults *results = report->results;
    Rules rules = {0};
    for (int i = 0; i < questions->gates.count; i++) {
        if (strcmp(questions->gates.items[i].metric, LOST_GROUND) != 0) {
            NS_PUSH(rules, questions->gates.items[i]);
        }
    }
    const bool is_usual = rules.count == 0 || questions->keeps_usual_gates;
    report->has_usual_gate = is_usual;
    const bool gates_own = report->spec.strict || (is_usual && !ns_results_have_referee(results));
    const NsUsualTolerance *usual = NULL;
    for (int i = 0; (usual = ns_usual_tolerance_at(i)) != NULL; i++) {
        /* A log need not have them all, but an older simulation cannot pass without progress. */
        const bool is_there = find_metric(results, usual->metric) != NULL ||
                              (!results->from_game && strcmp(usual->metric, "progress_ratio") == 0);
        if ((usual->role == NS_ROLE_OWN_COUNT ? gates_own : is_usual) && is_there &&
            ns_usual_tolerance_applies(usual, results) && !rule_for(questions, usual->metric)) {
            NS_PUSH(rules, ((NsGateRule){usual->metric, usual->ratio, NAN, NS_NEUTRAL}));
        }
    }
    return rules;
}

/* So many laps or trips, or one situation: an arm that is done sooner has not had less of it. */
static bool has_fixed_task(const NsResults *results)
{
    return !results->from_game && (ns_results_metric(results, "laps") >= 0 ||
                                   ns_results_metric(results, "failures") >= 0 ||
                                   cJSON_GetNumberValue(ns_json_get(
                                       ns_json_get(results->scenario, "set"), "trips.limit")) > 0);
}

/* An arm that ends rounds sooner logs fewer troubles, so they are scaled to the baseline's time.
 * Its gains are not, as bots that die early must not seem to arrive as often. */
static void equalise_exposure(NsSelection *selection, const NsSample *sample,
                              const NsGateResult *gate)
{
    const NsResults *results = selection->results;
    const double scale =
        ns_selection_minutes(selection, sample, 0) / ns_selection_minutes(selection, sample, 1);
    const NsUsualTolerance *usual = ns_usual_tolerance_of(gate->name);
    if (isfinite(scale) && scale > 0 && !has_fixed_task(results) &&
        ns_metric_grows_with_time(&results->metrics.items[gate->metric]) &&
        (usual == NULL || usual->floor_is_per_minute || results->from_game) &&
        (results->from_game || !gate->tolerance.is_minimum)) {
        for (int i = 0; i < sample->pairs; i++) {
            selection->values[1][i] *= scale;
        }
    }
}

static bool is_equal_throughout(const NsSample *sample)
{
    return memcmp(sample->arm, sample->baseline, (size_t)sample->pairs * sizeof(double)) == 0;
}

/* A bot that stops circling meets the usual stalls. They are part of the time lost, so they are no
 * harm if that falls. */
static bool loses_less_time(NsSelection *selection, NsInference inference)
{
    const NsGateResult lost = {.name = "lost_s",
                               .metric = ns_results_metric(selection->results, "lost_s")};
    if (lost.metric < 0) {
        return false;
    }
    const NsSample sample = ns_selection_sample(selection, lost.metric);
    equalise_exposure(selection, &sample, &lost);
    return ns_paired(&sample, inference).direction < 0;
}

/* Whether its ratio is of the pairs that differ, so that harm where a change matters is not watered
 * down by the pairs where it does not. Counts are too coarse for that. */
static bool is_local(const NsGateResult *gate)
{
    return !gate->is_asked && (ns_usual_tolerance_of(gate->name)->role == NS_ROLE_TIME_LOST ||
                               strcmp(gate->name, "progress_ratio") == 0);
}

static NsGateTest test_selection(NsSelection *selection, const NsGateRule *rule, NsGateSpec spec,
                                 NsGateResult *gate)
{
    const NsSample sample = ns_selection_sample(selection, gate->metric);
    if (sample.pairs == 0) {
        return (NsGateTest){.value = NAN, .bounds = {NAN, NAN}};
    }
    gate->tolerance.diff =
        isnan(rule->diff) ? ns_usual_floor(selection, &sample, rule->metric) : rule->diff;
    const int identical = is_local(gate) ? ns_selection_zero_identical(selection, &sample) : 0;
    gate->ratio_pairs = identical > 0 ? sample.pairs - identical : 0;
    equalise_exposure(selection, &sample, gate);
    const NsGateTest test = ns_gate_test(&sample, gate->tolerance, spec);
    if (test.outcome != NS_GATE_PASS && !gate->is_asked && strcmp(gate->name, "stalled_s") == 0 &&
        loses_less_time(selection, spec.inference)) {
        return ns_gate_overruled(test, NS_GATE_PASS, "less time is lost in all");
    }
    return test;
}

/* Gains on other maps must not pay for harm on one. A map can only fail the gate. */
static void test_each_map(NsReport *report, NsSelection *selection, const NsGateRule *rule,
                          NsGateSpec spec, NsGateResult *gate)
{
    const NsResults *results = report->results;
    const NsIntList all = selection->pairs;
    spec.tests *= results->maps.count;
    for (int first = 0, end = 0; end < all.count && gate->test.outcome != NS_GATE_FAIL;
         first = end) {
        const int map = results->pairs.items[all.items[first]].map;
        while (end < all.count && results->pairs.items[all.items[end]].map == map) {
            end++;
        }
        selection->pairs = (NsIntList){all.items + first, end - first, 0};
        NsGateResult own = *gate;
        own.test = test_selection(selection, rule, spec, &own);
        if (own.test.outcome == NS_GATE_FAIL) {
            own.summary = ns_arena_printf(&report->arena, "%s; this is on %s alone",
                                          ns_gate_describe_test(&report->arena, &own),
                                          results->maps.items[map].name);
            *gate = own;
        }
    }
    selection->pairs = all;
}

static void leave_undecided(NsReport *report, NsGateResult *gate, NsDoubt doubt)
{
    gate->test.outcome = NS_GATE_UNDECIDED;
    gate->test.more_pairs = 0;
    gate->needs_pairs = false;
    gate->remedy = doubt.remedy;
    gate->summary =
        ns_arena_printf(&report->arena, "undecided: cannot exclude harm, as %s", doubt.reason);
}

/* Why harm could lie outside this metric's figures. */
static NsDoubt doubt_about(NsSelection *selection, const NsTable *whole, int metric)
{
    const NsResults *results = selection->results;
    if (whole->doubt.level != NS_DOUBT_NONE || metric < 0) {
        return whole->doubt;
    }
    const NsSample sample = ns_selection_sample(selection, metric);
    if (ns_selection_is_silent(selection, metric, &sample)) {
        return (NsDoubt){
            NS_DOUBT_NO_PASS, "this arm has none, and may not log them",
            results->imported
                ? "If its build does log them, import again with --logged"
                : "If its build does log them, run again with the same -o and --logged"};
    }
    return results->has_unplaced_events && results->metrics.items[metric].map != NS_EVERY_MAP
               ? (NsDoubt){NS_DOUBT_NO_PASS, "some events have no position",
                           "Log a position with every event, or gate no region"}
               : (NsDoubt){0};
}

/* The same matches can only have the same figures, unless two builds measure them differently. */
static bool is_identical(NsSelection *selection, const NsTable *whole, const NsGateResult *gate)
{
    if (whole->identical_pairs < whole->pairs || !ns_tolerance_allows_no_change(gate->tolerance)) {
        return false;
    }
    if (gate->metric < 0) {
        return true;
    }
    const NsSample sample = ns_selection_sample(selection, gate->metric);
    return is_equal_throughout(&sample);
}

static void test_metric(NsReport *report, NsSelection *selection, const NsTable *whole,
                        const NsGateRule *rule, NsGateSpec spec, NsGateResult *gate)
{
    const NsResults *results = report->results;
    if (is_identical(selection, whole, gate)) {
        const int lacking = spec.least_pairs - whole->pairs;
        gate->test = (NsGateTest){.outcome = lacking > 0 ? NS_GATE_UNDECIDED : NS_GATE_PASS,
                                  .value = 1,
                                  .bounds = {1, 1},
                                  .more_pairs = lacking > 0 ? lacking : 0};
        gate->summary = lacking > 0 ? "undecided: identical, but in too few pairs to rule out a "
                                      "rare harm"
                                    : "pass: identical";
    } else if (gate->metric < 0) {
        leave_undecided(report, gate,
                        results->from_game
                            ? (NsDoubt){NS_DOUBT_NO_PASS, "only one of the runs has this metric",
                                        results->imported
                                            ? "If both games log it, import both with --logged"
                                            : "If both games log it, play both with --logged"}
                            : (NsDoubt){NS_DOUBT_NO_PASS, "a run does not have this metric",
                                        "Play that run again with this navsweep, or choose the "
                                        "metrics to gate with --tolerance"});
        return;
    } else {
        gate->test = test_selection(selection, rule, spec, gate);
        gate->test.more_pairs = report->spec.over_spawns ? 0 : gate->test.more_pairs;
        gate->summary = ns_gate_describe_test(&report->arena, gate);
        if (results->maps.count > 1 && results->metrics.items[gate->metric].map == NS_EVERY_MAP) {
            test_each_map(report, selection, rule, spec, gate);
        }
    }
    gate->needs_pairs = gate->test.outcome == NS_GATE_UNDECIDED;
    const NsDoubt doubt = doubt_about(selection, whole, gate->metric);
    if (doubt.level == NS_DOUBT_NO_VERDICT ||
        (doubt.level != NS_DOUBT_NONE && gate->test.outcome != NS_GATE_FAIL)) {
        leave_undecided(report, gate, doubt);
    }
}

static NsGateResult prepare_gate(NsReport *report, NsSelection *selection, const NsGateRule *rule,
                                 bool is_asked)
{
    const NsResults *results = report->results;
    const NsResultMetric *metric = find_metric(results, rule->metric);
    const NsUsualTolerance *usual = ns_usual_tolerance_of(rule->metric);
    NsGateResult gate = {
        .name = rule->metric,
        .metric = ns_results_metric(results, rule->metric),
        .tolerance = {.ratio = rule->ratio,
                      .is_minimum = sense_of(rule, metric != NULL ? metric->sense : NS_NEUTRAL) ==
                                    NS_HIGHER_IS_BETTER,
                      .is_purpose = usual != NULL && usual->role == NS_ROLE_PURPOSE},
        .is_asked = is_asked,
        .is_modelled = true,
        .test = {.value = NAN, .bounds = {NAN, NAN}}};
    if (gate.metric >= 0) {
        const NsSample sample = ns_selection_sample(selection, gate.metric);
        const char *reason = ns_selection_why_not_modelled(selection, gate.metric, &sample);
        if (reason != NULL || sample.pairs == 0) {
            gate.is_modelled = false;
            gate.summary = ns_arena_printf(&report->arena, "not modelled: %s",
                                           reason != NULL ? reason : "no pair can show it");
            gate.remedy = ns_arena_printf(&report->arena, "Take %s out of the gate", gate.name);
        }
    }
    return gate;
}

/* It is a fact of the meshes, so it takes no pairs, and holds in any geometry. */
static void test_ground(NsReport *report, NsContrast *contrast, const NsGateRule *rule)
{
    const NsLoss *loss = &contrast->whole.loss;
    if (loss->description == NULL) {
        return;
    }
    const double allowed = rule != NULL ? rule->ratio : 0;
    const NsGateOutcome outcome =
        loss->markers > 0 || loss->share > allowed ? NS_GATE_FAIL : NS_GATE_PASS;
    const NsGateResult gate = {
        .name = LOST_GROUND,
        .metric = -1,
        .tolerance = {.ratio = allowed},
        .is_modelled = true,
        .test = {.outcome = outcome, .value = loss->share, .bounds = {loss->share, loss->share}},
        .summary = ns_arena_printf(&report->arena, "%s: it %s", ns_gate_outcome_name(outcome),
                                   loss->description)};
    NS_PUSH(contrast->gates, gate);
}

/* A real server's matches are dear, so a log passes on fewer, unless its arms show no difference at
 * all. The summary says what that leaves open. */
static int least_pairs(const NsReport *report, NsSelection *selection, const NsContrast *contrast)
{
    bool differs = false;
    for (int i = 0; i < contrast->gates.count && report->results->from_game; i++) {
        if (contrast->gates.items[i].metric >= 0) {
            const NsSample sample = ns_selection_sample(selection, contrast->gates.items[i].metric);
            differs |= !is_equal_throughout(&sample);
        }
    }
    return differs                                        ? NS_LOG_PAIRS_MIN
           : report->spec.least_pairs > NS_PASS_PAIRS_MIN ? report->spec.least_pairs
                                                          : NS_PASS_PAIRS_MIN;
}

static bool gate_arm(NsReport *report, NsContrast *contrast, const NsQuestions *questions,
                     const Rules *rules, NsError *error)
{
    const NsResults *results = report->results;
    NsSelection selection =
        ns_selection_make(results, contrast->arm, contrast->baseline, report->spec.over_spawns);
    int measured = 0;
    for (int i = 0; i < rules->count; i++) {
        const NsGateRule *rule = &rules->items[i];
        const NsGateResult gate =
            prepare_gate(report, &selection, rule, rule_for(questions, rule->metric) != NULL);
        measured += gate.metric >= 0 && gate.is_modelled;
        NS_PUSH(contrast->gates, gate);
    }
    const bool can_compare = contrast->arm != contrast->baseline && measured > 0;
    const NsGateSpec spec = {report->inference, measured * report->contrasts.count,
                             least_pairs(report, &selection, contrast)};
    for (int i = 0; i < rules->count && can_compare; i++) {
        if (contrast->gates.items[i].is_modelled) {
            test_metric(report, &selection, &contrast->whole, &rules->items[i], spec,
                        &contrast->gates.items[i]);
        }
    }
    ns_selection_free(&selection);
    test_ground(report, contrast, rule_for(questions, LOST_GROUND));
    if (!report->spec.gate_only) {
        ns_report_add_headline(report, contrast);
    }
    return can_compare || NS_FAIL(error, "%s: the gate has nothing to compare: %s: %s",
                                  results->path, contrast->title,
                                  contrast->arm == contrast->baseline ? "there is only one arm"
                                  : contrast->whole.pairs == 0        ? "no pair was played by both"
                                                               : "no gated metric is measured");
}

bool ns_report_gate(NsReport *report, const NsQuestions *questions, NsError *error)
{
    bool ok = ns_gates_check(report->results, questions, error);
    const Rules rules = choose_rules(report, questions);
    for (int i = 0; i < report->contrasts.count && ok; i++) {
        ok = gate_arm(report, &report->contrasts.items[i], questions, &rules, error);
    }
    free(rules.items);
    if (ok) {
        ns_gate_sum_up(report);
    }
    return ok;
}
