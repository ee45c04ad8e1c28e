/* The gate's outcome in sentences. */
#include "sim/report/verdict/verdicts.h"

#include <limits.h>

#include "sim/report/verdict/cells.h"

enum { GROWTH_MAX = 100 };

const char *ns_gate_outcome_name(NsGateOutcome outcome)
{
    return outcome == NS_GATE_PASS ? "pass" : outcome == NS_GATE_FAIL ? "fail" : "undecided";
}

static const char *figure(NsArena *arena, const NsGateTest *test, double value)
{
    const NsInterval none = {NAN, NAN};
    return test->on_difference ? ns_cell_diff(arena, value, none)
                               : ns_cell_ratio(arena, value, none);
}

const char *ns_gate_describe_test(NsArena *arena, const NsGateResult *gate)
{
    const NsGateTest *test = &gate->test;
    const bool is_minimum = gate->tolerance.is_minimum;
    const double worst = is_minimum ? test->bounds.low : test->bounds.high;
    const double best = is_minimum ? test->bounds.high : test->bounds.low;
    const char *limit =
        test->on_difference
            ? figure(arena, test, is_minimum ? 0 - gate->tolerance.diff : gate->tolerance.diff)
            : ns_arena_printf(arena, "x%g", gate->tolerance.ratio);
    const char *text = ns_gate_outcome_name(test->outcome);
    if (test->outcome == NS_GATE_UNDECIDED && isfinite(worst)) {
        text = ns_arena_printf(arena, "undecided: cannot exclude %s", figure(arena, test, worst));
    } else if (isfinite(test->outcome == NS_GATE_PASS ? worst : best)) {
        text = ns_arena_printf(arena, "%s: at %s %s", text,
                               (test->outcome == NS_GATE_PASS) == is_minimum ? "least" : "most",
                               figure(arena, test, test->outcome == NS_GATE_PASS ? worst : best));
    }
    const char *where =
        gate->ratio_pairs > 0 && !test->on_difference
            ? ns_arena_printf(arena, " in the %d pairs that differ", gate->ratio_pairs)
            : "";
    text = ns_arena_printf(arena, "%s (measured %s%s, tolerance %s)", text,
                           figure(arena, test, test->value), where, limit);
    if (test->more_pairs > 0) {
        text = ns_arena_printf(arena, "%s; about %d more pairs", text, test->more_pairs);
    }
    return test->note != NULL ? ns_arena_printf(arena, "%s; %s", text, test->note) : text;
}

typedef struct Tally {
    int outcomes[3], not_modelled;
    int fewest_pairs, more_pairs;
    const char *remedy;
} Tally;

static Tally tally_tests(const NsReport *report)
{
    Tally tally = {.fewest_pairs = INT_MAX};
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        if (contrast->whole.pairs < tally.fewest_pairs) {
            tally.fewest_pairs = contrast->whole.pairs;
        }
        for (int k = 0; k < contrast->gates.count; k++) {
            const NsGateResult *gate = &contrast->gates.items[k];
            tally.outcomes[gate->test.outcome] += ns_gate_result_counts(gate);
            tally.not_modelled += !ns_gate_result_counts(gate);
            tally.remedy =
                tally.remedy == NULL && ns_gate_result_counts(gate) ? gate->remedy : tally.remedy;
            if (gate->test.more_pairs > tally.more_pairs) {
                tally.more_pairs = gate->test.more_pairs;
            }
        }
    }
    return tally;
}

static const char *ask_for_pairs(NsReport *report, const Tally *tally)
{
    NsArena *arena = &report->arena;
    /* An estimate that happens to lie on its tolerance asks for any number. */
    const char *pairs =
        tally->more_pairs > 0 && tally->more_pairs / GROWTH_MAX <= tally->fewest_pairs
            ? ns_arena_printf(arena, "about %d more pairs", tally->more_pairs)
            : "more pairs";
    if (report->spec.over_spawns) {
        return "Play more spawns";
    }
    if (report->results->passes > 0 && !report->results->imported) {
        return ns_arena_printf(arena, "Add a pass of %s, with a new --seed", pairs);
    }
    if (report->results->imported) {
        return ns_arena_printf(arena, "Log %s", pairs);
    }
    return report->results->is_two_runs
               ? ns_arena_printf(arena, "Give both runs %s with --repeats", pairs)
               : ns_arena_printf(arena,
                                 "Play %s: run it again with the same -o and --gate, raising "
                                 "--max-pairs if that stopped it",
                                 pairs);
}

void ns_gate_sum_up(NsReport *report)
{
    NsArena *arena = &report->arena;
    const Tally tally = tally_tests(report);
    const char *ending = "";
    if (tally.outcomes[NS_GATE_FAIL] > 0) {
        report->gate = NS_GATE_FAIL;
    } else if (tally.outcomes[NS_GATE_UNDECIDED] > 0) {
        report->gate = NS_GATE_UNDECIDED;
        ending = ns_arena_printf(
            arena, ". %s.", tally.remedy != NULL ? tally.remedy : ask_for_pairs(report, &tally));
    } else {
        report->gate = NS_GATE_PASS;
        ending = ns_arena_printf(
            arena, ". In %d pairs, %s.%s", tally.fewest_pairs,
            ns_unseen_harm(arena, tally.fewest_pairs),
            report->has_usual_gate
                ? ""
                : " Only the named metrics were tested; --tolerance usual adds the rest.");
    }
    report->gate_summary = ns_arena_printf(
        arena, "%s (%d failed, %d undecided, %d passed%s)%s", ns_gate_outcome_name(report->gate),
        tally.outcomes[NS_GATE_FAIL], tally.outcomes[NS_GATE_UNDECIDED],
        tally.outcomes[NS_GATE_PASS],
        tally.not_modelled > 0 ? ns_arena_printf(arena, ", %d not modelled", tally.not_modelled)
                               : "",
        ending);
}
