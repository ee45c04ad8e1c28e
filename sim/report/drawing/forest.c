/* Ratios and their intervals on one logarithmic axis. Places are percentages, so it fits any width.
 */
#include "sim/report/drawing/forest.h"

#include "sim/report/document/html.h"
#include "sim/report/verdict/cells.h"
#include "sim/report/verdict/table.h"

/* The axis runs from the inverse of one of these up to it, with ticks at its square root too. */
static const double REACHES[] = {1.44, 2.25, 4, 9, 25};

typedef struct Forest {
    FILE *out;
    const NsReport *report;
    NsArena *arena;
    double reach;
} Forest;

static double percent_at(const Forest *forest, double ratio)
{
    return 50 + 50 * log(fmin(fmax(ratio, 1 / forest->reach), forest->reach)) / log(forest->reach);
}

static double tick_at(const Forest *forest, int tick)
{
    return pow(forest->reach, (tick - 2) / 2.0);
}

static bool is_plotted(const NsReport *report, const NsTable *table, int metric)
{
    return report->results->metrics.items[metric].sense != NS_NEUTRAL &&
           table->comparisons[metric].per_match.pairs > 0 &&
           !ns_comparison_is_all_zero(&table->comparisons[metric]);
}

/* Returns 0 if there is nothing to plot. */
static double choose_reach(const NsReport *report)
{
    double widest = 0;
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        for (int metric = 0; metric < report->results->metrics.count; metric++) {
            const NsPaired *paired = &contrast->whole.comparisons[metric].per_match;
            if (contrast->arm != contrast->baseline && contrast->verdict != NS_VERDICT_IDENTICAL &&
                is_plotted(report, &contrast->whole, metric)) {
                widest = fmax(fmax(widest, report->spec.margin),
                              fmax(paired->ratio, paired->ratio_interval.high));
                widest = fmax(widest, 1 / fmin(paired->ratio, paired->ratio_interval.low));
            }
        }
    }
    int choice = 0;
    while (choice + 1 < NS_COUNT_OF(REACHES) && REACHES[choice] < widest) {
        choice++;
    }
    return widest > 0 ? REACHES[choice] : 0;
}

static void draw_ratio(const Forest *forest, const NsPaired *paired)
{
    FILE *out = forest->out;
    const NsInterval interval = paired->ratio_interval;
    const bool bounded = !isnan(interval.low);
    if (bounded) {
        fprintf(out, "<line class=\"span\" x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"12\" y2=\"12\"/>",
                percent_at(forest, interval.low),
                percent_at(forest, isnan(interval.high) ? INFINITY : interval.high));
    }
    fprintf(out, "<circle%s cx=\"%.1f%%\" cy=\"12\" r=\"4\"/>", bounded ? "" : " class=\"open\"",
            percent_at(forest, paired->ratio));
    if (fmin(paired->ratio, interval.low) < 1 / forest->reach) {
        fputs("<text class=\"beyond\" x=\"-9\" y=\"17\">&#8249;</text>", out);
    }
    if (paired->ratio > forest->reach || (bounded && !(interval.high <= forest->reach))) {
        fputs("<text class=\"beyond\" x=\"100%\" dx=\"9\" y=\"17\">&#8250;</text>", out);
    }
}

static void write_row(const Forest *forest, const char *label, bool higher_is_better,
                      const NsComparison *comparison)
{
    const NsPaired *paired = &comparison->per_match;
    const char *tone = ns_html_tone(ns_verdict_tone(comparison->verdict));
    const double band = percent_at(forest, forest->report->spec.margin) - 50;
    ns_markup(forest->out, "<div class=\"row %s\"><span>%s%s</span><svg aria-hidden=\"true\">",
              tone, label, higher_is_better ? " (more is better)" : "");
    fprintf(forest->out, "<rect x=\"%.1f%%\" width=\"%.1f%%\" height=\"24\"/>", 50 - band,
            2 * band);
    for (int percent = 0; percent <= 100; percent += 25) {
        fprintf(forest->out, "<line%s x1=\"%d%%\" x2=\"%d%%\" y2=\"24\"/>",
                percent == 50 ? " class=\"one\"" : "", percent, percent);
    }
    if (!isnan(paired->ratio)) {
        draw_ratio(forest, paired);
    }
    ns_markup(forest->out, "</svg><span>%s%s <span class=\"mark %s\">%s</span></span></div>\n",
              isnan(paired->ratio)
                  ? ns_cell_diff(forest->arena, paired->diff, paired->diff_interval)
                  : ns_cell_ratio(forest->arena, paired->ratio, paired->ratio_interval),
              isnan(paired->ratio) ? " from zero" : "", tone, ns_verdict_name(comparison->verdict));
}

static void write_axis(const Forest *forest)
{
    FILE *out = forest->out;
    fputs("<div class=\"row\"><span></span><svg>", out);
    for (int tick = 0; tick <= 4; tick++) {
        fprintf(out, "<text x=\"%d%%\" y=\"15\">x%.*g</text>", 25 * tick, tick < 2 ? 2 : 3,
                tick_at(forest, tick));
    }
    fputs("</svg><span></span></div>\n", out);
}

static void write_maps(const Forest *forest, const NsContrast *contrast)
{
    const NsReport *report = forest->report;
    const int metric = ns_results_metric(report->results, "stuck_episodes");
    if (report->results->maps.count < 2 || metric < 0 ||
        !is_plotted(report, &contrast->whole, metric)) {
        return;
    }
    ns_markup(forest->out, "<h4>stuck_episodes by map</h4>\n");
    for (int i = 0; i < contrast->groups.count; i++) {
        const NsTable *group = &contrast->groups.items[i];
        if (group->by == NS_BY_MAP && is_plotted(report, group, metric)) {
            write_row(forest, group->label, false, &group->comparisons[metric]);
        }
    }
}

void ns_draw_forest(FILE *out, const NsReport *report, NsArena *arena)
{
    const Forest forest = {out, report, arena, choose_reach(report)};
    if (forest.reach == 0) {
        return;
    }
    ns_markup(out, "<h2>Ratios to the baseline</h2>\n");
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsContrast *contrast = &report->contrasts.items[i];
        int rows = 0;
        for (int metric = 0; metric < report->results->metrics.count; metric++) {
            const NsResultMetric *kind = &report->results->metrics.items[metric];
            if (contrast->verdict != NS_VERDICT_IDENTICAL &&
                is_plotted(report, &contrast->whole, metric)) {
                if (rows++ == 0) {
                    ns_markup(out, "<h3>%s</h3>\n", contrast->title);
                }
                write_row(&forest, kind->name, kind->sense == NS_HIGHER_IS_BETTER,
                          &contrast->whole.comparisons[metric]);
            }
        }
        if (rows > 0) {
            write_maps(&forest, contrast);
            write_axis(&forest);
        }
    }
    fprintf(out,
            "<p class=\"aside\">Lines are %.4g %% intervals, each standing alone; a hollow dot has "
            "none. The grey band is within x%g.</p>\n",
            100 * (1 - report->inference.miss_chance), report->spec.margin);
}
