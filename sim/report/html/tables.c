#include "sim/report/html/page.h"

static void write_row(NsPage *page, const char *metric, const NsComparison *comparison, bool alone)
{
    NsArena *arena = &page->arena;
    const NsPaired *paired = &comparison->per_match;
    ns_html(page, "<tr><th>%s</th><td class=\"number\">%s</td><td class=\"number\">%s</td>", metric,
            alone && comparison->verdict == NS_VERDICT_NOT_MODELLED
                ? ns_verdict_name(comparison->verdict)
                : ns_cell_mean(arena, paired->baseline_mean),
            ns_cell_mean(arena, alone ? comparison->arm_rate : paired->arm_mean));
    if (!alone) {
        ns_html(page, "<td>%s</td><td>%s</td><td>%s</td><td class=\"mark %s\">%s</td>",
                ns_cell_ratio(arena, paired->ratio, paired->ratio_interval),
                ns_cell_diff(arena, paired->diff, paired->diff_interval),
                ns_cell_rates(arena, comparison), ns_html_tone(comparison->verdict),
                ns_cell_verdict(arena, comparison, &page->footnotes));
    }
    ns_html(page, "</tr>\n");
}

static void write_table(NsPage *page, const NsContrast *contrast, const NsTable *table,
                        const int *metrics, int count)
{
    const NsResults *results = page->report->results;
    const bool alone = contrast->arm == contrast->baseline;
    if (count == 0) {
        return;
    }
    ns_html(page,
            "<div class=\"scroll\"><table class=\"figures%s\"><thead><tr><th>%s</th>"
            "<th class=\"number\">%s</th><th class=\"number\">%s</th>",
            alone ? " narrow" : "", alone ? "metric" : "per match",
            alone ? "per match" : results->arms.items[contrast->baseline].label,
            alone ? "per bot-minute" : results->arms.items[contrast->arm].label);
    if (!alone) {
        ns_html(page, "<th>ratio</th><th>difference</th><th>per bot-minute</th><th>verdict</th>");
    }
    ns_html(page, "</tr></thead><tbody>\n");
    for (int i = 0; i < count; i++) {
        write_row(page, results->metrics.items[metrics[i]].name, &table->comparisons[metrics[i]],
                  alone);
    }
    ns_html(page, "</tbody></table></div>\n");
}

static void write_tables(NsPage *page, const NsContrast *contrast, const NsTable *table)
{
    const NsIntList rows = ns_table_rows(page->report, contrast, table);
    const char *zeros = ns_table_zeros(&page->arena, page->report, table);
    int judged = 0;
    while (judged < rows.count &&
           page->report->results->metrics.items[rows.items[judged]].sense != NS_NEUTRAL) {
        judged++;
    }
    write_table(page, contrast, table, rows.items, judged);
    if (zeros != NULL) {
        ns_html(page, "<p class=\"aside\">%s.</p>\n", zeros);
    }
    if (judged < rows.count) {
        ns_html(page, "<details><summary>%d metric%s with no better direction</summary>\n",
                rows.count - judged, ns_plural(rows.count - judged, "s"));
        write_table(page, contrast, table, rows.items + judged, rows.count - judged);
        ns_html(page, "</details>\n");
    }
    free(rows.items);
}

void ns_html_write_tables(NsPage *page)
{
    const NsReport *report = page->report;
    ns_html(page, "<h2>Figures</h2>\n");
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        ns_html(page, "<h3>%s <small>%s</small></h3>\n", contrast->title,
                ns_cell_pairs(&page->arena, contrast, &contrast->whole));
        write_tables(page, contrast, &contrast->whole);
        for (int k = 0; k < contrast->groups.count; k++) {
            const NsTable *group = &contrast->groups.items[k];
            if (group->by == NS_BY_MAP && report->results->maps.count == 1) {
                continue;
            }
            ns_html(page, "<details%s><summary><b>%s</b> <small>%s</small></summary>\n",
                    contrast->groups.count <= NS_HTML_UNFOLDED_MAX ? " open" : "", group->label,
                    ns_cell_pairs(&page->arena, contrast, group));
            write_tables(page, contrast, group);
            ns_html(page, "</details>\n");
        }
    }
}
