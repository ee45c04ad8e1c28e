/* For a pull request: the verdicts, then one table in the style of the game's own studies. */
#include "sim/report/cells.h"
#include "sim/report/markup.h"

typedef struct Page {
    const NsReport *report;
    FILE *out;
    NsFootnotes footnotes;
    NsArena arena;
} Page;

static void write_rows(Page *page, const NsContrast *contrast, const NsTable *table)
{
    NsArena *arena = &page->arena;
    const NsIntList rows = ns_table_rows(page->report, contrast, table);
    for (int i = 0; i < rows.count; i++) {
        const NsResultMetric *metric = &page->report->results->metrics.items[rows.items[i]];
        const NsComparison *comparison = &table->comparisons[rows.items[i]];
        const NsPaired *paired = &comparison->per_match;
        fputs("| ", page->out);
        ns_write_markdown(page->out, metric->name);
        if (contrast->arm == contrast->baseline) {
            fprintf(page->out, " | %s |\n",
                    paired->pairs > 0 ? ns_cell_mean(arena, paired->arm_mean)
                                      : ns_verdict_name(comparison->verdict));
            continue;
        }
        const bool as_ratio = metric->sense != NS_NEUTRAL && !isnan(paired->ratio_interval.low);
        const bool stands_out =
            comparison->verdict == NS_VERDICT_BETTER || comparison->verdict == NS_VERDICT_WORSE;
        fprintf(page->out, " | %s | %s | %s | %s%s%s |\n",
                ns_cell_mean(arena, paired->baseline_mean), ns_cell_mean(arena, paired->arm_mean),
                as_ratio ? ns_cell_ratio(arena, paired->ratio, paired->ratio_interval)
                         : ns_cell_diff(arena, paired->diff, paired->diff_interval),
                stands_out ? "**" : "", ns_cell_verdict(arena, comparison, &page->footnotes),
                stands_out ? "**" : "");
    }
    free(rows.items);
}

static void write_table(Page *page, const NsContrast *contrast)
{
    FILE *out = page->out;
    const NsResultArm *arms = page->report->results->arms.items;
    const bool alone = contrast->arm == contrast->baseline;
    fputs("\n| Per match | ", out);
    ns_write_markdown(out, arms[contrast->baseline].label);
    if (!alone) {
        fputs(" | ", out);
        ns_write_markdown(out, arms[contrast->arm].label);
    }
    fputs(alone ? " |\n|---|--:|\n" : " | Paired | Verdict |\n|---|--:|--:|---|---|\n", out);
    for (int i = -1; i < contrast->groups.count; i++) {
        const NsTable *table = i < 0 ? &contrast->whole : &contrast->groups.items[i];
        fputs("| **", out);
        ns_write_markdown(out, i < 0 ? arms[contrast->arm].name : table->label);
        fprintf(out, "**: %s %s\n", ns_cell_pairs(&page->arena, contrast, table),
                alone ? "| |" : "| | | | |");
        write_rows(page, contrast, table);
    }
}

static void write_line(FILE *out, const char *lead, const char *text)
{
    fputs(lead, out);
    ns_write_markdown(out, text);
    fputc('\n', out);
}

static void write_contrast(Page *page, const NsContrast *contrast)
{
    const NsReport *report = page->report;
    FILE *out = page->out;
    write_line(out, "\n### ",
               contrast->arm == contrast->baseline
                   ? contrast->title
                   : ns_arena_printf(&page->arena, "%s: %s", contrast->title,
                                     ns_verdict_name(contrast->verdict)));
    write_line(out, "\n", contrast->headline);
    write_table(page, contrast);
    const char *zeros = ns_table_zeros(&page->arena, report, &contrast->whole);
    if (zeros != NULL) {
        write_line(out, "\n", zeros);
    }
    for (int i = 0; i < contrast->gates.count; i++) {
        const NsGateResult *gate = &contrast->gates.items[i];
        write_line(out, i == 0 ? "\n- Gate on " : "- Gate on ",
                   ns_arena_printf(&page->arena, "%s: %s", gate->name, gate->summary));
    }
}

void ns_report_write_markdown(const NsReport *report, FILE *out)
{
    Page page = {.report = report, .out = out};
    write_line(out, "navsweep: ", report->title);
    if (report->spec.gate) {
        write_line(out, "\n**Gate:** ", report->gate_summary);
    }
    for (int i = 0; i < report->contrasts.count; i++) {
        write_contrast(&page, &report->contrasts.items[i]);
    }
    fputs(page.footnotes.count + report->notes.count > 0 ? "\nNotes:\n\n" : "", out);
    for (int i = 0; i < page.footnotes.count; i++) {
        write_line(out, ns_arena_printf(&page.arena, "- (%d) ", i + 1), page.footnotes.items[i]);
    }
    for (int i = 0; i < report->notes.count; i++) {
        write_line(out, "- ", report->notes.items[i]);
    }
    free(page.footnotes.items);
    ns_arena_free(&page.arena);
}
