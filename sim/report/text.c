#include <math.h>
#include <string.h>

#include "nav/base/json.h"
#include "sim/report/report.h"

enum { COLUMNS = 7, CELL_MAX = 96, WRAP_COLUMNS = 100 };

typedef struct Row {
    char cells[COLUMNS][CELL_MAX];
} Row;

typedef NS_LIST(Row) Table;
typedef NS_LIST(const char *) Footnotes;

void ns_write_plain(FILE *out, const char *text)
{
    for (; *text != '\0'; text++) {
        fputc((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text, out);
    }
}

static void write_bullet(FILE *out, const char *text)
{
    fputs("  -", out);
    for (size_t column = 3; *text != '\0'; text += *text == ' ') {
        char word[CELL_MAX];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(text, " "), text);
        if (column + 1 + strlen(word) > WRAP_COLUMNS) {
            fputs("\n   ", out);
            column = 3;
        }
        fputc(' ', out);
        ns_write_plain(out, word);
        column += 1 + strlen(word);
        text += strlen(word);
    }
    fputc('\n', out);
}

/* Enough for about three figures of a number of this size. */
static int decimals_for(double size)
{
    return size >= 100 ? 0 : size >= 10 ? 1 : size >= 0.1 || size == 0 ? 2 : 3;
}

static void format_mean(char *cell, double value)
{
    snprintf(cell, CELL_MAX, isnan(value) ? "-" : "%.*f", decimals_for(value), value);
}

static void format_ratio(char *cell, double ratio, NsInterval interval)
{
    snprintf(cell, CELL_MAX,
             isnan(ratio)          ? "-"
             : isnan(interval.low) ? "x%.2f"
             : interval.high > 999 ? "x%.2f [%.2f, >999]"
                                   : "x%.2f [%.2f, %.2f]",
             ratio, interval.low, interval.high);
}

static void format_diff(char *cell, double diff, NsInterval interval)
{
    const int decimals =
        decimals_for(fmax(fabs(diff), fmax(fabs(interval.low), fabs(interval.high))));
    snprintf(cell, CELL_MAX,
             isnan(diff)           ? "-"
             : isnan(interval.low) ? "%+.*f"
                                   : "%+.*f [%+.*f, %+.*f]",
             decimals, diff, decimals, interval.low, decimals, interval.high);
}

static void format_rates(char *cell, const NsComparison *comparison)
{
    const int decimals = decimals_for(fmax(comparison->baseline_rate, comparison->arm_rate) / 10);
    snprintf(cell, CELL_MAX, isnan(comparison->baseline_rate) ? "-" : "%.*f -> %.*f", decimals,
             comparison->baseline_rate, decimals, comparison->arm_rate);
}

static void format_verdict(char *cell, const NsComparison *comparison, Footnotes *footnotes)
{
    int index = 0;
    while (index < footnotes->count && footnotes->items[index] != comparison->note) {
        index++;
    }
    if (comparison->note != NULL && index == footnotes->count) {
        NS_PUSH(*footnotes, comparison->note);
    }
    snprintf(cell, CELL_MAX, comparison->note != NULL ? "%s (%d)" : "%s",
             ns_verdict_name(comparison->verdict), index + 1);
}

static void write_table(FILE *out, const Table *table, int columns)
{
    int widths[COLUMNS] = {0};
    for (int i = 0; i < table->count; i++) {
        for (int column = 0; column < columns; column++) {
            const int width = (int)strlen(table->items[i].cells[column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (int i = 0; i < table->count; i++) {
        for (int column = 0; column < columns; column++) {
            const char *cell = table->items[i].cells[column];
            const int padding = widths[column] - (int)strlen(cell);
            const bool is_number = column == 1 || column == 2;
            fprintf(out, "  %*s", is_number ? padding : 0, "");
            ns_write_plain(out, cell);
            fprintf(out, "%*s", is_number || column + 1 == columns ? 0 : padding, "");
        }
        fputc('\n', out);
    }
}

static bool is_all_zero(const NsComparison *comparison)
{
    return comparison->per_match.baseline_mean == 0 && comparison->per_match.arm_mean == 0;
}

static Row comparison_row(const char *metric, const NsComparison *comparison, Footnotes *footnotes)
{
    const NsPaired *paired = &comparison->per_match;
    Row row;
    snprintf(row.cells[0], CELL_MAX, "%s", metric);
    format_mean(row.cells[1], paired->baseline_mean);
    format_mean(row.cells[2], paired->arm_mean);
    format_ratio(row.cells[3], paired->ratio, paired->ratio_interval);
    format_diff(row.cells[4], paired->diff, paired->diff_interval);
    format_rates(row.cells[5], comparison);
    format_verdict(row.cells[6], comparison, footnotes);
    return row;
}

static Row mean_row(const char *metric, const NsComparison *comparison)
{
    Row row = {{""}};
    snprintf(row.cells[0], CELL_MAX, "%s", metric);
    format_mean(row.cells[1], comparison->per_match.arm_mean);
    format_mean(row.cells[2], comparison->arm_rate);
    if (comparison->verdict == NS_VERDICT_NOT_MODELLED) {
        snprintf(row.cells[1], CELL_MAX, "%s", ns_verdict_name(comparison->verdict));
    }
    return row;
}

static void write_arm_heading(const NsReport *report, int arm, FILE *out)
{
    const NsArmReport *totals = &report->arms[arm];
    fputc('\n', out);
    ns_write_plain(out, report->results->arms.items[arm]);
    if (arm == report->baseline) {
        fprintf(out, " alone: %d match%s\n", totals->pairs, totals->pairs == 1 ? "" : "es");
        return;
    }
    fputs(" against ", out);
    ns_write_plain(out, report->results->arms.items[report->baseline]);
    fprintf(out, ": %d pair%s", totals->pairs, totals->pairs == 1 ? "" : "s");
    fputs(totals->routing_only ? ", routing only" : "", out);
    if (totals->identical_pairs > 0 && totals->identical_pairs == totals->pairs) {
        fputs("; every match is identical to the baseline's, so the change had no effect here",
              out);
    } else if (totals->identical_pairs > 0) {
        fprintf(out, ", %d of them identical", totals->identical_pairs);
    }
    fputc('\n', out);
}

/* Metrics that have a better direction come first. */
static void write_arm(const NsReport *report, int arm, Footnotes *footnotes, FILE *out)
{
    const NsResults *results = report->results;
    const bool alone = arm == report->baseline;
    Row heading = {
        {"per match", "baseline", "arm", "ratio", "difference", "per bot-minute", "verdict"}};
    if (alone) {
        heading = (Row){{"", "per match", "per bot-minute"}};
    }
    Table table = {0};
    NS_PUSH(table, heading);
    char zeros[512] = "";
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < results->metrics.count; i++) {
            const NsResultMetric *metric = &results->metrics.items[i];
            const NsComparison *comparison = &report->arms[arm].comparisons[i];
            const size_t used = strlen(zeros);
            if ((metric->sense == NS_NEUTRAL) != (pass == 1)) {
                continue;
            }
            if (!is_all_zero(comparison)) {
                NS_PUSH(table, alone ? mean_row(metric->name, comparison)
                                     : comparison_row(metric->name, comparison, footnotes));
            } else {
                snprintf(zeros + used, sizeof zeros - used, "%s%s",
                         used > 0 ? ", " : "Zero throughout: ", metric->name);
            }
        }
    }
    write_arm_heading(report, arm, out);
    write_table(out, &table, alone ? 3 : COLUMNS);
    if (zeros[0] != '\0') {
        write_bullet(out, zeros);
    }
    free(table.items);
}

static double scenario_number(const NsResults *results, const char *key)
{
    return cJSON_GetNumberValue(ns_json_get(results->scenario, key));
}

void ns_report_write_text(const NsReport *report, FILE *out)
{
    const NsResults *results = report->results;
    const char *mode = cJSON_GetStringValue(ns_json_get(results->scenario, "mode"));
    ns_write_plain(out, mode != NULL ? mode : "played");
    for (int i = 0; i < results->maps.count; i++) {
        fputs(i == 0 ? " on " : ", ", out);
        ns_write_plain(out, results->maps.items[i].name);
        fputs(results->maps.items[i].inferred ? " (inferred geometry)" : "", out);
    }
    const double bots = scenario_number(results, "bots");
    fprintf(out, ": %g bot%s, up to %g s, seed %.0f\n", bots, bots == 1 ? "" : "s",
            scenario_number(results, "seconds"), scenario_number(results, "seed"));
    Footnotes footnotes = {0};
    for (int arm = 0; arm < results->arms.count; arm++) {
        if (arm != report->baseline || results->arms.count == 1) {
            write_arm(report, arm, &footnotes, out);
        }
    }
    fputs(footnotes.count + report->notes.count > 0 ? "\n" : "", out);
    for (int i = 0; i < footnotes.count; i++) {
        fprintf(out, "  (%d) %s\n", i + 1, footnotes.items[i]);
    }
    for (int i = 0; i < report->notes.count; i++) {
        write_bullet(out, report->notes.items[i]);
    }
    free(footnotes.items);
}
