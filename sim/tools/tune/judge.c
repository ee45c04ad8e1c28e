/* Which candidate to advise. The best of many is flattered by chance, so they share the 5 % risk of
 * a false claim (Bonferroni's rule). */
#include "nav/base/units.h"
#include "sim/report/verdict/table.h"
#include "sim/tools/tune/closed_way.h"
#include "sim/tools/tune/tune.h"

/* The first of the gate's metrics that is shown to be worse, and is beyond its tolerance; or NULL.
 * Here chance errs toward keeping the present mesh, so the risk is not shared. */
static const char *find_harm(const NsResults *results, const NsTable *table)
{
    const NsUsualTolerance *usual = NULL;
    for (int i = 0; (usual = ns_usual_tolerance_at(i)) != NULL; i++) {
        const int metric = ns_results_metric(results, usual->metric);
        if (metric >= 0 && usual->role != NS_ROLE_OWN_COUNT &&
            ns_usual_tolerance_applies(usual, results) &&
            ns_is_beyond_tolerance(&table->comparisons[metric], usual)) {
            return usual->metric;
        }
    }
    return NULL;
}

static void judge_figures(NsTuning *tuning, NsBakeCandidate *candidate, const NsTable *table,
                          double floor_s)
{
    const NsResults *results = tuning->report->results;
    const NsComparison *lost = &table->comparisons[ns_results_metric(results, "lost_s")];
    const char *harm = find_harm(results, table);
    candidate->outcome = NS_CANDIDATE_NOT_BETTER;
    if (candidate->lost_s.direction > 0 && candidate->lost_s.diff > floor_s) {
        candidate->outcome = NS_CANDIDATE_WORSE;
    } else if (candidate->lost_s.direction >= 0) {
        return;
    } else if (harm != NULL) {
        candidate->reason = ns_arena_printf(
            &tuning->arena, "%s is worse",
            ns_metric_label(&tuning->arena,
                            &results->metrics.items[ns_results_metric(results, harm)]));
    } else if (-candidate->lost_s.diff < floor_s || lost->verdict == NS_VERDICT_EQUIVALENT) {
        candidate->reason = "the gain is too small to matter";
    } else if (lost->verdict != NS_VERDICT_BETTER) {
        candidate->reason = lost->note;
    } else {
        candidate->outcome = NS_CANDIDATE_BETTER;
    }
}

static void judge(NsTuning *tuning, NsBakeCandidate *candidate, const NsStudy *study)
{
    const NsReport *report = tuning->report;
    const NsTable *table = &report->contrasts.items[candidate->arm - 1].whole;
    const int metric = ns_results_metric(report->results, "lost_s");
    NsSelection selection = ns_selection_make(report->results, candidate->arm, 0, false);
    const NsSample sample = ns_selection_sample(&selection, metric);
    candidate->lost_s = ns_paired(&sample, ns_shared_between(report->inference, tuning->played));
    candidate->lost_s_per_bot_minute = table->comparisons[metric].arm_rate;
    judge_figures(tuning, candidate, table, ns_usual_floor(&selection, &sample, "lost_s"));
    candidate->has_better_figures = candidate->outcome == NS_CANDIDATE_BETTER;
    NsVec3 way;
    if (table->loss.description != NULL) {
        candidate->outcome = NS_CANDIDATE_LOSES_GROUND;
        candidate->reason = table->loss.description;
    } else if (ns_find_closed_way(&study->stages[0], study->meshes[candidate->arm], &way)) {
        candidate->outcome = NS_CANDIDATE_CLOSES_WAY;
        candidate->reason = ns_arena_printf(&tuning->arena, "near %s",
                                            ns_point_text(study->maps[0].frame, way).text);
    }
    ns_selection_free(&selection);
}

static int order_by_merit(const void *first, const void *second)
{
    const NsBakeCandidate *a = first;
    const NsBakeCandidate *b = second;
    const int orders[] = {NS_ORDER(a->outcome, b->outcome), NS_ORDER(b->arm > 0, a->arm > 0),
                          NS_ORDER(a->lost_s.arm_mean, b->lost_s.arm_mean)};
    for (int i = 0; i < NS_COUNT_OF(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return NS_ORDER(a->rank, b->rank);
}

void ns_tuning_judge(NsTuning *tuning, const NsStudy *study, const NsReport *report)
{
    NsBakeCandidate *candidates = tuning->candidates.items;
    const NsStage *stage = &study->stages[0];
    tuning->report = report;
    tuning->share_left_out =
        (double)stage->goals_left_out / (stage->goals_left_out + stage->goals.count);
    tuning->lost_s_per_bot_minute =
        report->contrasts.items[0]
            .whole.comparisons[ns_results_metric(report->results, "lost_s")]
            .baseline_rate;
    for (int i = 0; i < tuning->candidates.count; i++) {
        if (candidates[i].arm > 0) {
            judge(tuning, &candidates[i], study);
        }
    }
    ns_sort(candidates, tuning->candidates.count, sizeof *candidates, order_by_merit);
    tuning->best = candidates[0].outcome == NS_CANDIDATE_BETTER ? &candidates[0] : NULL;
    for (int i = tuning->candidates.count - 1; i >= 0 && tuning->best == NULL; i--) {
        if (candidates[i].has_better_figures && candidates[i].outcome == NS_CANDIDATE_CLOSES_WAY) {
            tuning->best_but_for_way = &candidates[i];
        }
    }
}
