#include "sim/report/verdict/verdicts.h"

#include "sim/report/runs/derived.h"
#include "sim/report/verdict/table.h"
#include "sim/report/verdict/tolerances.h"

const char *const NS_GROUPING_NAMES[] = {"map", "tier", "spawn", NULL};
const char *const NS_INTERVAL_NAMES[] = {"studentized", "percentile", NULL};

const char *ns_verdict_name(NsVerdict verdict)
{
    static const char *const NAMES[] = {[NS_VERDICT_INCONCLUSIVE] = "inconclusive",
                                        [NS_VERDICT_BETTER] = "better",
                                        [NS_VERDICT_WORSE] = "worse",
                                        [NS_VERDICT_HIGHER] = "higher",
                                        [NS_VERDICT_LOWER] = "lower",
                                        [NS_VERDICT_EQUIVALENT] = "equivalent",
                                        [NS_VERDICT_IDENTICAL] = "identical",
                                        [NS_VERDICT_NOT_MODELLED] = "not modelled",
                                        [NS_VERDICT_MIXED] = "mixed"};
    return NAMES[verdict];
}

/* A pair, and the group that it is in. */
typedef struct Member {
    int map, spawn, tier;
    int pair;
} Member;

static int order_groups(const Member *a, const Member *b)
{
    return a->map != b->map       ? NS_ORDER(a->map, b->map)
           : a->spawn != b->spawn ? NS_ORDER(a->spawn, b->spawn)
                                  : NS_ORDER(a->tier, b->tier);
}

static int order_members(const void *first, const void *second)
{
    const Member *a = first;
    const Member *b = second;
    return order_groups(a, b) != 0 ? order_groups(a, b) : NS_ORDER(a->pair, b->pair);
}

static const char *label_of(NsReport *report, NsGrouping by, const Member *group)
{
    const NsResults *results = report->results;
    if (by == NS_BY_TIER) {
        return ns_tier_label(&report->arena, results, group->tier);
    }
    const char *map = results->maps.items[group->map].name;
    return by == NS_BY_MAP ? map
                           : ns_arena_printf(&report->arena, "%s, spawn %d", map, group->spawn);
}

/* A rule that re-paths by raising fell_off makes that count rise by design. So the row is better or
 * worse only if the events that are not a rule's own are so too. */
static void allow_for_own_events(NsReport *report, NsTable *table)
{
    const NsResults *results = report->results;
    const int own = ns_results_metric(results, NS_FALLS_BY_RULE);
    if (own < 0 || ns_comparison_is_all_zero(&table->comparisons[own])) {
        return;
    }
    const int metric = ns_results_metric(results, "fell_off");
    NsComparison *all = &table->comparisons[metric];
    const NsComparison *others =
        &table->comparisons[ns_results_metric(results, NS_FALLS_NOT_BY_RULE)];
    if (all->verdict != NS_VERDICT_WORSE && all->verdict != NS_VERDICT_BETTER) {
        return;
    }
    all->note = "some of these are a rule's own actions; " NS_FALLS_NOT_BY_RULE " has the rest";
    all->is_firm &= others->is_firm;
    if (all->verdict != others->verdict) {
        /* Where it decides the arm's verdict, it must stay as open as those others are. */
        const bool is_open = others->verdict == NS_VERDICT_INCONCLUSIVE &&
                             !ns_comparison_is_all_zero(others) &&
                             ns_metric_decides(results, &results->metrics.items[metric]);
        all->verdict = others->verdict == NS_VERDICT_WORSE ? NS_VERDICT_WORSE
                       : is_open                           ? NS_VERDICT_INCONCLUSIVE
                       : all->per_match.diff > 0           ? NS_VERDICT_HIGHER
                                                           : NS_VERDICT_LOWER;
    }
}

static void break_down(NsReport *report, NsContrast *contrast, NsSelection *selection,
                       NsGrouping by)
{
    const NsResults *results = report->results;
    const int count = results->pairs.count;
    Member *members = NS_NEW(Member, count);
    for (int i = 0; i < count; i++) {
        const NsResultPair *pair = &results->pairs.items[i];
        members[i] =
            (Member){by == NS_BY_TIER ? -1 : pair->map, by == NS_BY_SPAWN ? pair->spawn : -1,
                     by == NS_BY_TIER ? pair->tier : -1, i};
    }
    ns_sort(members, count, sizeof *members, order_members);
    int groups = 0;
    for (int i = 0; i < count; i++) {
        groups += i == 0 || order_groups(&members[i - 1], &members[i]) != 0;
    }
    for (int next = 0; next < count;) {
        const Member *first = &members[next];
        selection->pairs.count = 0;
        for (; next < count && order_groups(first, &members[next]) == 0; next++) {
            NS_PUSH(selection->pairs, members[next].pair);
        }
        NsTable table = groups == 1 ? contrast->whole : (NsTable){.is_brief = !report->spec.by[by]};
        if (groups > 1) {
            ns_table_fill(&table, report, selection, groups);
            allow_for_own_events(report, &table);
        }
        table.by = by;
        table.map = first->map;
        table.spawn = first->spawn;
        table.tier = first->tier;
        table.label = label_of(report, by, first);
        NS_PUSH(contrast->groups, table);
    }
    free(members);
}

static bool is_routing_only(const NsReport *report, int arm, int baseline)
{
    bool differs = false;
    for (int i = 0; i < report->results->maps.count && !report->results->is_two_runs; i++) {
        const NsResultMap *map = &report->results->maps.items[i];
        differs |= map->inferred && map->grounds[arm].mesh != map->grounds[baseline].mesh;
    }
    return differs;
}

static void judge(NsReport *report, NsContrast *contrast, NsSelection *selection)
{
    ns_table_fill(&contrast->whole, report, selection, 1);
    allow_for_own_events(report, &contrast->whole);
    const NsReportSpec *spec = &report->spec;
    const bool is_summarised[NS_GROUPING_COUNT] = {[NS_BY_MAP] = spec->summarises,
                                                   [NS_BY_TIER] = spec->summarises && spec->full &&
                                                                  ns_tiers_matter(report->results)};
    for (int by = 0; by < NS_GROUPING_COUNT; by++) {
        if (spec->by[by] || is_summarised[by]) {
            break_down(report, contrast, selection, (NsGrouping)by);
        }
    }
    contrast->rests_on_one_match = ns_report_name_outliers(report, contrast);
    ns_report_add_headline(report, contrast);
}

static void add_contrast(NsReport *report, int arm, int baseline)
{
    const NsResultArm *arms = report->results->arms.items;
    NsContrast contrast = {.arm = arm,
                           .baseline = baseline,
                           .routing_only = is_routing_only(report, arm, baseline),
                           .whole = {.map = -1, .spawn = -1, .tier = -1}};
    contrast.title = arm == baseline ? ns_arena_printf(&report->arena, "%s alone", arms[arm].label)
                     : report->results->is_two_runs
                         ? ns_arena_printf(&report->arena, "%s, new against old", arms[arm].name)
                         : ns_arena_printf(&report->arena, "%s against %s", arms[arm].label,
                                           arms[baseline].label);
    NsSelection selection =
        ns_selection_make(report->results, arm, baseline, report->spec.over_spawns);
    if (report->spec.gate_only) {
        ns_table_survey(&contrast.whole, report, &selection);
    } else {
        judge(report, &contrast, &selection);
    }
    ns_selection_free(&selection);
    NS_PUSH(report->contrasts, contrast);
}

void ns_report_build(NsReport *report, const NsResults *results, const NsReportSpec *spec)
{
    *report = (NsReport){.results = results,
                         .spec = *spec,
                         .inference = ns_shared_between(
                             (NsInference){spec->method, NS_USUAL_MISS_CHANCE}, results->looks)};
    ns_report_add_degenerate_notes(report);
    for (int arm = 0; arm < results->arms.count; arm++) {
        if (results->is_two_runs ? arm % 2 == 1
                                 : arm != spec->baseline || results->arms.count == 1) {
            add_contrast(report, arm, results->is_two_runs ? arm - 1 : spec->baseline);
        }
    }
    if (spec->gate_only) {
        return;
    }
    if (!results->is_two_runs) {
        NsSelection selection =
            ns_selection_make(results, spec->baseline, spec->baseline, spec->over_spawns);
        ns_table_fill(&report->baseline_alone, report, &selection, 1);
        ns_selection_free(&selection);
    }
    ns_report_add_notes(report);
}

void ns_report_free(NsReport *report)
{
    for (int i = 0; i < report->contrasts.count; i++) {
        free(report->contrasts.items[i].groups.items);
        free(report->contrasts.items[i].gates.items);
    }
    free(report->contrasts.items);
    free(report->notes.items);
    free(report->cautions.items);
    ns_arena_free(&report->arena);
    *report = (NsReport){0};
}
