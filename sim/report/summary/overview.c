/* The short report's table: the metrics that matter, and then one of them on each map. */
#include <string.h>

#include "nav/base/names.h"
#include "sim/report/runs/derived.h"
#include "sim/report/summary/summary.h"
#include "sim/report/verdict/table.h"
#include "sim/report/verdict/tolerances.h"

/* Besides those that were asked for. The verdict's sentence names every metric that decides it. */
enum { ROWS_MAX = 8 };

/* Why a metric gets a row, from the weakest reason to the strongest. */
typedef enum Reason { NONE, USUAL, CHANGED, DECIDES, HARMED, LEADS, ASKED } Reason;

/* The first of these that is not zero throughout stands for each map. */
static const char *const LEADING[] = {"goal_difference", "failures",  "mean_lap_s",
                                      "lost_s",          "stalled_s", "stuck_episodes",
                                      "stuck",           "crashes",   NULL};

static bool is_blank(const NsReport *report, int metric)
{
    bool blank = true;
    for (int i = 0; i < report->contrasts.count; i++) {
        const NsComparison *comparison = &report->contrasts.items[i].whole.comparisons[metric];
        blank &= comparison->per_match.pairs == 0 || ns_comparison_is_all_zero(comparison);
    }
    return blank;
}

/* -1 if no metric has a better direction. */
static int find_leading(const NsReport *report)
{
    const NsResults *results = report->results;
    for (int takes_blank = 0; takes_blank < 2; takes_blank++) {
        for (int i = 0; LEADING[i] != NULL; i++) {
            const int metric = ns_results_metric(results, LEADING[i]);
            if (metric >= 0 && (takes_blank || !is_blank(report, metric))) {
                return metric;
            }
        }
    }
    for (int i = 0; i < results->metrics.count; i++) {
        if (results->metrics.items[i].sense != NS_NEUTRAL) {
            return i;
        }
    }
    return -1;
}

static Reason reason_in(const NsResults *results, const NsContrast *contrast, int metric)
{
    const NsResultMetric *kind = &results->metrics.items[metric];
    const NsComparison *comparison = &contrast->whole.comparisons[metric];
    const bool decides = ns_metric_decides(results, kind);
    for (int i = 0; i < contrast->gates.count; i++) {
        const NsGateResult *gate = &contrast->gates.items[i];
        if (gate->metric == metric && (gate->is_asked || gate->test.outcome == NS_GATE_FAIL)) {
            return HARMED;
        }
    }
    if (comparison->is_neglected || (decides && comparison->verdict == NS_VERDICT_WORSE)) {
        return HARMED;
    }
    if (comparison->is_firm || comparison->withheld != NS_VERDICT_INCONCLUSIVE) {
        return decides ? DECIDES : kind->sense != NS_NEUTRAL ? CHANGED : NONE;
    }
    return NONE;
}

/* Those that the game's developers put in every table, and what the mode is played for. */
static bool is_usual(const NsReport *report, const NsResultMetric *metric)
{
    const NsUsualTolerance *usual = ns_usual_tolerance_of(metric->name);
    /* Time lost takes in time stalled. */
    if (strcmp(metric->name, "stalled_s") == 0 &&
        ns_results_metric(report->results, "lost_s") >= 0) {
        return false;
    }
    return ns_name_index(NS_NAMES("stuck", "stuck_episodes", "lost_s", "kills"), metric->name) >=
               0 ||
           (report->results->arms.count == 1 && metric->sense != NS_NEUTRAL) ||
           ns_metric_decides(report->results, metric) ||
           (usual != NULL && usual->role == NS_ROLE_ACTIVITY &&
            ns_usual_tolerance_applies(usual, report->results));
}

static Reason reason_for(const NsReport *report, int metric)
{
    const NsResults *results = report->results;
    const NsResultMetric *kind = &results->metrics.items[metric];
    const bool is_part =
        ns_name_index(NS_NAMES(NS_FALLS_BY_RULE, NS_FALLS_NOT_BY_RULE), kind->name) >= 0;
    /* A region, or --after, is shown even where it finds nothing. */
    if (!is_part && strcmp(kind->name, kind->counts) != 0) {
        return !is_blank(report, metric) || strcmp(kind->counts, "stuck") == 0 ? ASKED : NONE;
    }
    Reason reason = is_part                                               ? DECIDES
                    : is_usual(report, kind) && !is_blank(report, metric) ? USUAL
                                                                          : NONE;
    for (int i = 0; i < report->contrasts.count; i++) {
        const Reason own = reason_in(results, &report->contrasts.items[i], metric);
        reason = own > reason ? own : reason;
    }
    const bool is_split =
        strcmp(kind->name, "fell_off") == 0 && ns_results_metric(results, NS_FALLS_BY_RULE) >= 0;
    return is_split && reason < HARMED ? NONE : reason;
}

static void add_metric_rows(const NsReport *report, NsDocument *document, int leading)
{
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    Reason *reasons = NS_ARENA_NEW(arena, Reason, results->metrics.count);
    bool *is_shown = NS_ARENA_NEW(arena, bool, results->metrics.count);
    for (int i = 0; i < results->metrics.count; i++) {
        reasons[i] = i == leading ? LEADS : reason_for(report, i);
    }
    for (int reason = ASKED, rows = 0; reason > NONE; reason--) {
        for (int i = 0; i < results->metrics.count; i++) {
            if ((int)reasons[i] == reason && rows < ROWS_MAX) {
                is_shown[i] = true;
                rows += reason != ASKED;
            }
        }
    }
    for (int i = 0; i < results->metrics.count; i++) {
        NsDocCell *cells = is_shown[i]
                               ? ns_grid_add_row(&document->overview, arena,
                                                 ns_metric_label(arena, &results->metrics.items[i]))
                               : NULL;
        for (int column = 0; cells != NULL && column < results->arms.count; column++) {
            const int arm = ns_summary_arm(report, column);
            cells[column] =
                ns_summary_cell(arena, report, arm, &ns_summary_contrast(report, arm)->whole, i);
        }
    }
}

/* A map's row shows one metric, and must not hide that another is worse there. */
static void add_other_harm(NsArena *arena, NsDocCell *cell, const NsResults *results,
                           const NsTable *table)
{
    const char *labels = NULL;
    for (int i = 0; i < results->metrics.count && cell->tone != NS_TONE_BAD; i++) {
        const NsResultMetric *metric = &results->metrics.items[i];
        if (ns_metric_decides(results, metric) &&
            table->comparisons[i].verdict == NS_VERDICT_WORSE) {
            labels = ns_joined(arena, labels, ", ", ns_metric_label(arena, metric));
        }
    }
    if (labels != NULL) {
        cell->text =
            ns_joined(arena, cell->text, "; ", ns_arena_printf(arena, "worse on %s", labels));
        cell->tone = NS_TONE_BAD;
    }
}

static void add_map_rows(const NsReport *report, NsDocument *document, int metric)
{
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    const NsContrast *first = report->contrasts.items;
    ns_grid_add_heading(&document->overview,
                        ns_arena_printf(arena, "By map: %s",
                                        ns_metric_label(arena, &results->metrics.items[metric])));
    for (int i = 0; i < first->groups.count && first->groups.items[i].by == NS_BY_MAP; i++) {
        NsDocCell *cells =
            ns_grid_add_row(&document->overview, arena, first->groups.items[i].label);
        for (int column = 0; column < results->arms.count; column++) {
            const int arm = ns_summary_arm(report, column);
            const NsContrast *contrast = ns_summary_contrast(report, arm);
            cells[column] = ns_summary_cell(arena, report, arm, &contrast->groups.items[i], metric);
            if (arm != contrast->baseline) {
                add_other_harm(arena, &cells[column], results, &contrast->groups.items[i]);
            }
        }
    }
}

static bool has_mark(const NsDocGrid *grid, const char *mark)
{
    bool found = false;
    for (int i = 0; i < grid->rows.count; i++) {
        const NsDocCell *cells = grid->rows.items[i].cells;
        for (int k = 0; cells != NULL && k < grid->column_count; k++) {
            found |= cells[k].text != NULL && strcmp(cells[k].text, mark) == 0;
        }
    }
    return found;
}

static const char *key_to(NsArena *arena, const NsReport *report, const NsDocGrid *grid)
{
    const NsResults *results = report->results;
    return ns_arena_printf(
        arena,
        "x is the ratio to %s, and + or - the difference, with a %.3g %% interval in brackets. "
        "Only a change that is too large for chance is marked.%s%s",
        results->is_two_runs ? "the old run" : results->arms.items[report->spec.baseline].label,
        100 * (1 - report->inference.miss_chance),
        has_mark(grid, "more") || has_mark(grid, "fewer")
            ? " Rows marked \"more\" or \"fewer\" do not decide the verdict."
            : "",
        has_mark(grid, NS_NOT_CREDITED)
            ? " A gain is " NS_NOT_CREDITED
              " if the figures are in doubt, or the arm may have bought it with a loss."
            : "");
}

void ns_summary_add_overview(const NsReport *report, NsDocument *document)
{
    const NsResults *results = report->results;
    const int leading = find_leading(report);
    document->overview = ns_summary_grid(report, &document->arena, NULL, "Per match");
    add_metric_rows(report, document, leading);
    if (results->maps.count > 1 && leading >= 0) {
        add_map_rows(report, document, leading);
    }
    if (results->arms.count > 1 && document->overview.rows.count > 0) {
        document->overview.remark = key_to(&document->arena, report, &document->overview);
    }
}
