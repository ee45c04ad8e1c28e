/* The tables that a game's developers would otherwise make by hand, from each match's metrics. */
#include <string.h>

#include "nav/base/names.h"
#include "sim/core/activities.h"
#include "sim/report/runs/derived.h"
#include "sim/report/summary/summary.h"

static const char *const TROUBLES[] = {"stuck",          "stuck_episodes", "lost_s",
                                       "fall_deaths",    "crashes",        "fell_off",
                                       NS_FALLS_BY_RULE, "no_path",        NULL};

static double total_of(const NsResults *results, const char *metric)
{
    double total = 0;
    for (int arm = 0; arm < results->arms.count; arm++) {
        total += ns_results_total(results, NS_EVERY_MAP, arm, metric);
    }
    return total;
}

/* A grid with no rows is dropped. */
static void keep(NsDocument *document, NsDocGrid grid)
{
    if (grid.rows.count > 0) {
        NS_PUSH(document->counts, grid);
    }
}

static void add_totals(const NsReport *report, NsArena *arena, NsDocGrid *grid, int map, int metric)
{
    const NsResults *results = report->results;
    NsDocCell *cells = ns_grid_add_row(
        grid, arena, map == NS_EVERY_MAP ? "all maps" : results->maps.items[map].name);
    for (int column = 0; column < grid->column_count; column++) {
        const int arm = ns_summary_arm(report, column);
        const NsContrast *contrast = ns_summary_contrast(report, arm);
        NsSelection selection =
            ns_selection_make(results, contrast->arm, contrast->baseline, false);
        NS_KEEP_IF(selection.pairs, map == NS_EVERY_MAP ||
                                        results->pairs.items[selection.pairs.items[i]].map == map);
        const NsSample sample = ns_selection_sample(&selection, metric);
        const double *values = arm == contrast->arm ? sample.arm : sample.baseline;
        int some = 0;
        for (int i = 0; i < sample.pairs; i++) {
            some += values[i] > 0;
        }
        cells[column] = sample.pairs == 0
                            ? (NsDocCell){.number = "-"}
                            : (NsDocCell){.number = ns_arena_printf(arena, "%.0f",
                                                                    ns_sum(values, sample.pairs)),
                                          .text = ns_summary_share(arena, some, sample.pairs)};
        ns_selection_free(&selection);
    }
}

static void add_totals_by_map(const NsReport *report, NsDocument *document)
{
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    NsDocGrid grid = ns_summary_grid(report, arena, "Totals by map", "In all");
    for (const char *const *name = TROUBLES; *name != NULL; name++) {
        const int metric = ns_results_metric(results, *name);
        if (total_of(results, *name) == 0) {
            continue;
        }
        ns_grid_add_heading(&grid, ns_metric_label(arena, &results->metrics.items[metric]));
        for (int map = 0; map < results->maps.count; map++) {
            add_totals(report, arena, &grid, map, metric);
        }
        if (results->maps.count > 1) {
            add_totals(report, arena, &grid, NS_EVERY_MAP, metric);
        }
    }
    keep(document, grid);
}

static void add_group_rows(const NsReport *report, NsArena *arena, NsDocGrid *grid, NsGrouping by,
                           int metric)
{
    const NsContrast *first = report->contrasts.items;
    for (int i = 0; i < first->groups.count; i++) {
        NsDocCell *cells = first->groups.items[i].by == by
                               ? ns_grid_add_row(grid, arena, first->groups.items[i].label)
                               : NULL;
        for (int column = 0; cells != NULL && column < grid->column_count; column++) {
            const int arm = ns_summary_arm(report, column);
            cells[column] = ns_summary_cell(
                arena, report, arm, &ns_summary_contrast(report, arm)->groups.items[i], metric);
        }
    }
}

static void add_means_by(const NsReport *report, NsDocument *document, NsGrouping by)
{
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    const NsContrast *first = report->contrasts.items;
    int groups = 0;
    for (int i = 0; i < first->groups.count; i++) {
        groups += first->groups.items[i].by == by;
    }
    NsDocGrid grid = ns_summary_grid(
        report, arena, ns_arena_printf(arena, "By %s", NS_GROUPING_NAMES[by]), "Per match");
    for (const char *const *name = NS_NAMES("stuck", "stuck_episodes", "lost_s");
         *name != NULL && groups > 1; name++) {
        const int metric = ns_results_metric(results, *name);
        if (total_of(results, *name) > 0) {
            ns_grid_add_heading(&grid, ns_metric_label(arena, &results->metrics.items[metric]));
            add_group_rows(report, arena, &grid, by, metric);
        }
    }
    keep(document, grid);
}

typedef enum Ending { BY_CAPTURE, BY_OTHER_RULE, BY_CLOCK, ENDING_COUNT } Ending;

static const char *other_ending(const char *mode)
{
    static const char *const ENDINGS[][2] = {
        {"ctg", "a team was eliminated"},    {"dm", "the score limit"},
        {"tdm", "the score limit"},          {"jgr", "the score limit"},
        {"race", "no car was still racing"}, {"trips", "no bot had a trip left"}};
    for (int i = 0; i < NS_COUNT_OF(ENDINGS) && mode != NULL; i++) {
        if (strcmp(mode, ENDINGS[i][0]) == 0) {
            return ENDINGS[i][1];
        }
    }
    return "before the time limit";
}

static int count_endings(const NsResults *results, int arm, Ending ending)
{
    const cJSON *physics = ns_json_get(ns_json_get(results->scenario, "profile"), "physics");
    const double tick_s = cJSON_GetNumberValue(ns_json_get(physics, "tick_s"));
    const double limit_s = cJSON_GetNumberValue(ns_json_get(results->scenario, "seconds"));
    const int captures = ns_results_metric(results, "captures");
    int count = 0;
    for (int i = 0; i < results->pairs.count; i++) {
        const NsResultMatch *match = &results->pairs.items[i].matches[arm];
        if (match->played) {
            /* A log does not give its time limit. */
            const bool is_early = results->from_game || (match->ticks + 0.5) * tick_s < limit_s;
            count += ending == (captures >= 0 && match->values[captures] > 0 ? BY_CAPTURE
                                : is_early                                   ? BY_OTHER_RULE
                                                                             : BY_CLOCK);
        }
    }
    return count;
}

static void add_endings(const NsReport *report, NsDocument *document)
{
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    const char *mode = cJSON_GetStringValue(ns_json_get(results->scenario, "mode"));
    const char *const labels[ENDING_COUNT] = {
        "a capture", results->from_game ? "no capture" : other_ending(mode), "the time limit"};
    if (results->from_game && ns_results_metric(results, "captures") < 0) {
        return;
    }
    NsDocGrid grid = ns_summary_grid(report, arena, "How rounds ended", "Rounds");
    for (int ending = 0; ending < ENDING_COUNT; ending++) {
        NsDocCell *cells = ns_grid_add_row(&grid, arena, labels[ending]);
        int total = 0;
        for (int column = 0; column < grid.column_count; column++) {
            const int count =
                count_endings(results, ns_summary_arm(report, column), (Ending)ending);
            cells[column].number = ns_arena_printf(arena, "%d", count);
            total += count;
        }
        grid.rows.count -= total == 0;
    }
    ns_arena_keep(arena, grid.rows.count == 0 ? grid.rows.items : NULL);
    keep(document, grid);
}

static void add_activities(const NsReport *report, NsDocument *document)
{
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    NsDocGrid grid = ns_summary_grid(report, arena, "What the bot was doing when it got stuck",
                                     "Stuck episodes");
    for (int i = 0; i < NS_ACTIVITIES.metric_count; i++) {
        const NsMetric *metric = &NS_ACTIVITIES.metrics[i];
        NsDocCell *cells = total_of(results, metric->name) > 0
                               ? ns_grid_add_row(&grid, arena, ns_activity_words(metric))
                               : NULL;
        for (int column = 0; cells != NULL && column < grid.column_count; column++) {
            cells[column].number =
                ns_arena_printf(arena, "%.0f",
                                ns_results_total(results, NS_EVERY_MAP,
                                                 ns_summary_arm(report, column), metric->name));
        }
    }
    keep(document, grid);
}

void ns_summary_add_counts(const NsReport *report, NsDocument *document)
{
    add_totals_by_map(report, document);
    add_means_by(report, document, NS_BY_MAP);
    add_means_by(report, document, NS_BY_TIER);
    add_endings(report, document);
    add_activities(report, document);
}
