#include "sim/report/csv.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "sim/report/markup.h"
#include "sim/report/report.h"

void ns_csv_text(FILE *out, const char *text, char end)
{
    if (text != NULL) {
        NsArena scratch = {0};
        const char first = text[strspn(text, " ")];
        const bool is_live = first != '\0' && strchr("=+-@\t\r\n", first) != NULL;
        const char *cell =
            ns_mend_utf8(ns_arena_printf(&scratch, "%s%s", is_live ? "'" : "", text));
        csv_fwrite(out, cell, strlen(cell));
        ns_arena_free(&scratch);
    }
    fputc(end, out);
}

void ns_csv_number(FILE *out, double value, char end)
{
    if (isfinite(value)) {
        fprintf(out, "%.10g", value);
    }
    fputc(end, out);
}

static const char *gate_of(const NsContrast *contrast, const NsTable *table, int metric)
{
    for (int i = 0; i < contrast->gates.count && table == &contrast->whole; i++) {
        if (contrast->gates.items[i].metric == metric) {
            return contrast->gates.items[i].summary;
        }
    }
    return NULL;
}

static void write_row(FILE *out, const NsResults *results, const NsContrast *contrast,
                      const NsTable *table, int metric)
{
    const NsComparison *comparison = &table->comparisons[metric];
    const NsPaired *paired = &comparison->per_match;
    ns_csv_text(out, results->arms.items[contrast->arm].name, ',');
    ns_csv_text(out, results->arms.items[contrast->baseline].name, ',');
    ns_csv_text(out, results->metrics.items[metric].name, ',');
    ns_csv_text(out, table->map >= 0 ? results->maps.items[table->map].name : NULL, ',');
    const double numbers[] = {table->spawn >= 0 ? (double)table->spawn : NAN,
                              table->tier >= 0 ? (double)table->tier : NAN,
                              paired->pairs,
                              paired->baseline_mean,
                              paired->arm_mean,
                              paired->ratio,
                              paired->ratio_interval.low,
                              paired->ratio_interval.high,
                              paired->diff,
                              paired->diff_interval.low,
                              paired->diff_interval.high,
                              comparison->baseline_rate,
                              comparison->arm_rate,
                              comparison->more_pairs > 0 ? (double)comparison->more_pairs : NAN};
    for (int i = 0; i < NS_COUNT_OF(numbers); i++) {
        ns_csv_number(out, numbers[i], ',');
    }
    const bool alone = contrast->arm == contrast->baseline && paired->pairs > 0;
    ns_csv_text(out, alone ? NULL : ns_verdict_name(comparison->verdict), ',');
    ns_csv_text(out, alone ? NULL : comparison->note, ',');
    ns_csv_text(out, contrast->routing_only ? "yes" : NULL, ',');
    ns_csv_text(out, gate_of(contrast, table, metric), '\n');
}

void ns_report_write_csv(const NsReport *report, FILE *out)
{
    fputs("arm,baseline,metric,map,spawn,tier,pairs,baseline_mean,arm_mean,ratio,ratio_low,"
          "ratio_high,diff,diff_low,diff_high,baseline_per_bot_minute,arm_per_bot_minute,"
          "more_pairs,verdict,note,routing_only,gate\n",
          out);
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        for (int group = -1; group < contrast->groups.count; group++) {
            for (int metric = 0; metric < report->results->metrics.count; metric++) {
                write_row(out, report->results, contrast,
                          group < 0 ? &contrast->whole : &contrast->groups.items[group], metric);
            }
        }
    }
}
