#include "sim/report/report.h"

#include <string.h>

#include "sim/report/summary/summary.h"
#include "sim/report/verdict/cells.h"

/* Of more maps or arms than this, the lesser parts start folded. */
enum { NS_UNFOLDED_MAX = 3 };

typedef struct Job {
    const NsReport *report;
    NsDocDetail detail;
    NsDocument document;
} Job;

static void set_columns(NsDocSection *section, const NsDocColumn *columns, int count)
{
    memcpy(section->columns, columns, (size_t)count * sizeof *columns);
    section->column_count = count;
}

/* A terminal is too narrow for the arms' labels. */
static void choose_columns(const Job *job, const NsContrast *contrast, NsDocSection *section)
{
    const NsResults *results = job->report->results;
    const bool alone = contrast->arm == contrast->baseline;
    NsDocColumn baseline = {results->arms.items[contrast->baseline].label, NS_COLUMN_NUMBER};
    NsDocColumn arm = {results->arms.items[contrast->arm].label, NS_COLUMN_NUMBER};
    if (job->detail == NS_DETAIL_FULL) {
        baseline.heading = results->is_two_runs ? "old" : "baseline";
        arm.heading = results->is_two_runs ? "new" : "arm";
    }
    if (job->detail == NS_DETAIL_BRIEF) {
        const NsDocColumn columns[] = {{"Per match", NS_COLUMN_TEXT},
                                       baseline,
                                       arm,
                                       {"Paired", NS_COLUMN_TEXT},
                                       {"Verdict", NS_COLUMN_VERDICT}};
        set_columns(section, columns, alone ? 2 : NS_COUNT_OF(columns));
    } else if (alone) {
        const NsDocColumn columns[] = {
            {job->detail == NS_DETAIL_FULL ? "" : "metric", NS_COLUMN_TEXT},
            {"per match", NS_COLUMN_NUMBER},
            {"per bot-minute", NS_COLUMN_NUMBER}};
        set_columns(section, columns, NS_COUNT_OF(columns));
    } else if (job->detail == NS_DETAIL_FULL) {
        /* What a line has no room for goes below, so the verdict comes early. */
        const NsDocColumn columns[] = {{"per match", NS_COLUMN_TEXT},
                                       baseline,
                                       arm,
                                       {"ratio", NS_COLUMN_TEXT},
                                       {"verdict", NS_COLUMN_VERDICT},
                                       {"difference", NS_COLUMN_TEXT},
                                       {"per bot-minute", NS_COLUMN_TEXT},
                                       {"to decide it", NS_COLUMN_TEXT}};
        set_columns(section, columns, NS_COUNT_OF(columns));
    } else {
        const NsDocColumn columns[] = {{"per match", NS_COLUMN_TEXT},
                                       baseline,
                                       arm,
                                       {"ratio", NS_COLUMN_TEXT},
                                       {"difference", NS_COLUMN_TEXT},
                                       {"per bot-minute", NS_COLUMN_TEXT},
                                       {"verdict", NS_COLUMN_VERDICT}};
        set_columns(section, columns, NS_COUNT_OF(columns));
    }
}

static NsDocRow row_of(Job *job, const NsResultMetric *metric, const NsComparison *comparison,
                       bool alone)
{
    NsArena *arena = &job->document.arena;
    const NsPaired *paired = &comparison->per_match;
    const NsTone tone = ns_verdict_tone(comparison->verdict);
    const char *arm = ns_cell_mean(arena, paired->arm_mean);
    if (alone) {
        const bool lacks_mean = job->detail == NS_DETAIL_BRIEF
                                    ? paired->pairs == 0
                                    : comparison->verdict == NS_VERDICT_NOT_MODELLED;
        return (NsDocRow){{metric->name, lacks_mean ? ns_verdict_name(comparison->verdict) : arm,
                           ns_cell_mean(arena, comparison->arm_rate)},
                          tone};
    }
    const char *baseline = ns_cell_mean(arena, paired->baseline_mean);
    const char *ratio = ns_cell_ratio(arena, paired->ratio, paired->ratio_interval);
    const char *diff = ns_cell_diff(arena, paired->diff, paired->diff_interval);
    if (job->detail == NS_DETAIL_FULL) {
        NsComparison bare = *comparison;
        bare.more_pairs = 0;
        const char *cost =
            comparison->more_pairs > 0
                ? ns_arena_printf(arena, "about %d more pairs", comparison->more_pairs)
                : "";
        return (NsDocRow){{metric->name, baseline, arm, ratio,
                           ns_cell_verdict(&job->document, &bare), diff,
                           ns_cell_rates(arena, comparison), cost},
                          tone};
    }
    const char *verdict = ns_cell_verdict(&job->document, comparison);
    if (job->detail == NS_DETAIL_BRIEF) {
        const bool as_ratio = metric->sense != NS_NEUTRAL && !isnan(paired->ratio_interval.low);
        return (NsDocRow){{metric->name, baseline, arm, as_ratio ? ratio : diff, verdict}, tone};
    }
    return (NsDocRow){
        {metric->name, baseline, arm, ratio, diff, ns_cell_rates(arena, comparison), verdict},
        tone};
}

static NsDocTable table_of(Job *job, const NsContrast *contrast, const NsTable *figures,
                           const char *label)
{
    NsArena *arena = &job->document.arena;
    NsDocTable table = {.label = label,
                        .extent = ns_cell_pairs(arena, contrast, figures),
                        .remark = ns_table_zeros(arena, job->report, figures),
                        .is_folded = contrast->groups.count > NS_UNFOLDED_MAX};
    const NsIntList rows = ns_table_rows(job->report, contrast, figures);
    for (int i = 0; i < rows.count; i++) {
        const NsResultMetric *metric = &job->report->results->metrics.items[rows.items[i]];
        NS_PUSH(table.rows, row_of(job, metric, &figures->comparisons[rows.items[i]],
                                   contrast->arm == contrast->baseline));
        table.main_rows += metric->sense != NS_NEUTRAL;
    }
    const int lesser = rows.count - table.main_rows;
    table.lesser_title = ns_arena_printf(arena, "%d metric%s with no better direction", lesser,
                                         ns_plural(lesser, "s"));
    free(rows.items);
    return table;
}

static NsDocTest test_of(const NsGateResult *gate)
{
    return (NsDocTest){gate->name, gate->summary,
                       gate->test.outcome == NS_GATE_PASS   ? NS_TEST_PASSED
                       : !ns_gate_result_counts(gate)       ? NS_TEST_SKIPPED
                       : gate->test.outcome == NS_GATE_FAIL ? NS_TEST_FAILED
                                                            : NS_TEST_UNDECIDED};
}

static NsDocSection section_of(Job *job, const NsContrast *contrast)
{
    const NsResults *results = job->report->results;
    NsDocSection section = {
        .name = results->arms.items[contrast->arm].name,
        .title = contrast->title,
        .verdict = contrast->arm != contrast->baseline ? ns_verdict_name(contrast->verdict) : NULL,
        .tone = ns_verdict_tone(contrast->verdict),
        .headline = contrast->headline,
        .finding = contrast->finding};
    choose_columns(job, contrast, &section);
    NS_PUSH(section.tables, table_of(job, contrast, &contrast->whole, section.name));
    for (int i = 0; i < contrast->groups.count; i++) {
        const NsTable *group = &contrast->groups.items[i];
        /* Pictures need a breakdown by map, so it is there unasked. */
        if (job->report->spec.by[group->by] &&
            (job->detail != NS_DETAIL_ILLUSTRATED || group->by != NS_BY_MAP ||
             results->maps.count > 1)) {
            NS_PUSH(section.tables, table_of(job, contrast, group, group->label));
        }
    }
    for (int i = 0; i < contrast->gates.count; i++) {
        NS_PUSH(section.tests, test_of(&contrast->gates.items[i]));
    }
    return section;
}

void ns_report_write(const NsReport *report, const NsDocWriter *writer,
                     const NsIllustrator *illustrator, FILE *out)
{
    Job job = {report, writer->detail, {.kind = NS_DOC_REPORT, .title = report->title}};
    NsDocument *document = &job.document;
    document->gate = report->spec.gate ? report->gate_summary : NULL;
    document->gate_tone = report->gate == NS_GATE_PASS   ? NS_TONE_GOOD
                          : report->gate == NS_GATE_FAIL ? NS_TONE_BAD
                                                         : NS_TONE_WARY;
    for (int i = 0; i < report->contrasts.count; i++) {
        NS_PUSH(document->sections, section_of(&job, &report->contrasts.items[i]));
    }
    if (writer->short_report != NS_SHORT_NEVER && report->spec.summarises) {
        ns_report_add_summary(report, document);
    }
    for (int i = 0; i < report->notes.count; i++) {
        if (!ns_has_text(&document->cautions, report->notes.items[i])) {
            NS_PUSH(document->notes, report->notes.items[i]);
        }
    }
    if (writer->detail == NS_DETAIL_DATA) {
        ns_report_add_data(report, document);
    } else if (writer->detail == NS_DETAIL_ILLUSTRATED) {
        ns_report_add_pictures(report, illustrator, document);
    }
    writer->write(document, out);
    ns_document_free(document);
}
