#include "sim/report/summary/summary.h"

#include <string.h>

#include "sim/report/runs/derived.h"
#include "sim/report/verdict/cells.h"
#include "sim/report/verdict/tolerances.h"

int ns_summary_arm(const NsReport *report, int column)
{
    const int baseline = report->results->is_two_runs ? 0 : report->spec.baseline;
    return column == 0 ? baseline : column - (column <= baseline);
}

const NsContrast *ns_summary_contrast(const NsReport *report, int arm)
{
    const NsContrast *contrast = report->contrasts.items;
    while (contrast->arm != arm && contrast->baseline != arm) {
        contrast++;
    }
    return contrast;
}

NsDocGrid ns_summary_grid(const NsReport *report, NsArena *arena, const char *title,
                          const char *corner)
{
    const int count = report->results->arms.count;
    const char **headings = NS_ARENA_NEW(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        headings[i] = report->results->arms.items[ns_summary_arm(report, i)].label;
    }
    return (NsDocGrid){
        .title = title, .corner = corner, .headings = headings, .column_count = count};
}

/* A gain on one map must not be shown as such where the arm as a whole gets no credit for one. */
static bool denies_credit(const NsResults *results, const NsTable *whole)
{
    bool denies = whole->doubt.level >= NS_DOUBT_NO_CREDIT || whole->loss.description != NULL;
    for (int i = 0; i < results->metrics.count; i++) {
        denies |= whole->comparisons[i].is_neglected;
    }
    return denies;
}

/* Only what could bear on the arm's verdict is called better or worse. */
static void mark(NsDocCell *cell, const NsResults *results, const NsContrast *contrast,
                 const NsTable *table, int metric)
{
    const NsComparison *comparison = &table->comparisons[metric];
    const NsResultMetric *kind = &results->metrics.items[metric];
    const bool is_judged = ns_metric_is_judged(results, kind);
    const bool is_neglected = comparison->is_neglected && table->doubt.level != NS_DOUBT_NO_VERDICT;
    const NsVerdict verdict = is_neglected ? NS_VERDICT_WORSE : comparison->verdict;
    if (is_judged && comparison->per_match.direction == (int)kind->sense &&
        denies_credit(results, &contrast->whole) &&
        (verdict == NS_VERDICT_INCONCLUSIVE || table != &contrast->whole)) {
        cell->text = NS_NOT_CREDITED;
    } else if (comparison->is_firm &&
               (is_neglected || (is_judged && ns_verdict_tone(verdict) != NS_TONE_PLAIN))) {
        cell->text = ns_verdict_name(verdict);
        cell->tone = ns_verdict_tone(verdict);
    } else if (comparison->is_firm) {
        cell->text = comparison->per_match.direction > 0 ? "more" : "fewer";
    }
}

NsDocCell ns_summary_cell(NsArena *arena, const NsReport *report, int arm, const NsTable *table,
                          int metric)
{
    const NsContrast *contrast = ns_summary_contrast(report, arm);
    const NsComparison *comparison = &table->comparisons[metric];
    const NsPaired *paired = &comparison->per_match;
    const bool is_baseline = arm == contrast->baseline;
    NsDocCell cell = {
        .number = ns_cell_mean(arena, is_baseline ? paired->baseline_mean : paired->arm_mean)};
    /* An arm that never acted has nothing to count from, which is not the same as none. */
    if (strstr(report->results->metrics.items[metric].name, NS_AFTER_ACTION) != NULL &&
        !(ns_results_have_actions(report->results, contrast->baseline) &&
          ns_results_have_actions(report->results, arm))) {
        return ns_results_have_actions(report->results, arm) ? cell : (NsDocCell){.number = "-"};
    }
    if (comparison->verdict == NS_VERDICT_NOT_MODELLED && (!is_baseline || paired->pairs == 0)) {
        cell.text = ns_verdict_name(comparison->verdict);
    } else if (is_baseline || paired->pairs == 0) {
        return cell;
    } else if (paired->differing_pairs == 0) {
        cell.text = "same";
    } else {
        /* A difference with an interval says more than a ratio with none. */
        const bool as_ratio =
            paired->baseline_mean > 0 && paired->ratio >= 0 &&
            (!isnan(paired->ratio_interval.low) || isnan(paired->diff_interval.low));
        cell.change = as_ratio ? ns_cell_ratio(arena, paired->ratio, paired->ratio_interval)
                               : ns_cell_diff(arena, paired->diff, paired->diff_interval);
        mark(&cell, report->results, contrast, table, metric);
    }
    return cell;
}

const char *ns_summary_share(NsArena *arena, int some, int matches)
{
    return ns_arena_printf(arena, "in %d of %d match%s", some, matches, ns_plural(matches, "es"));
}

void ns_report_add_summary(const NsReport *report, NsDocument *document)
{
    for (int i = 0; i < report->cautions.count; i++) {
        NS_PUSH(document->cautions, report->cautions.items[i]);
    }
    ns_summary_add_overview(report, document);
    ns_summary_add_places(report, document);
    document->is_short = !report->spec.full;
    if (report->spec.full) {
        ns_summary_add_counts(report, document);
        ns_summary_add_event_counts(report, document);
    }
}
