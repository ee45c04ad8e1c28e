/* The sentences that every report carries, whatever its format. */
#include <string.h>

#include "sim/core/scene/agent_figures.h"
#include "sim/report/document/document.h"
#include "sim/report/runs/derived.h"
#include "sim/report/verdict/verdicts.h"

/* The short report shows a note, leaves out a detail, and alone has a caution. */
#define ADD_DETAIL(report, ...)                                                                    \
    NS_PUSH((report)->notes, ns_arena_printf(&(report)->arena, __VA_ARGS__))
#define ADD_CAUTION(report, ...)                                                                   \
    ns_add_text_once(&(report)->cautions, ns_arena_printf(&(report)->arena, __VA_ARGS__))
#define ADD_NOTE(report, ...) add_note(report, ns_arena_printf(&(report)->arena, __VA_ARGS__))

static void add_note(NsReport *report, const char *text)
{
    NS_PUSH(report->notes, text);
    ns_add_text_once(&report->cautions, text);
}

enum { TITLE_MAPS_MAX = 12, SHORT_WARNINGS_MAX = 8 };

static double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(ns_json_get(object, key));
}

static const char *players_of(const NsResults *results, NsArena *arena)
{
    const char *first = results->arms.items[0].runner;
    bool is_one = true;
    for (int i = 0; i < results->arms.count && first != NULL; i++) {
        const char *runner = results->arms.items[i].runner;
        is_one &= runner != NULL && strcmp(runner, first) == 0;
    }
    return first == NULL ? ""
                         : ns_arena_printf(arena, ", played by %s", is_one ? first : "runners");
}

static const char *title_of(const NsResults *results, NsArena *arena)
{
    const cJSON *scenario = results->scenario;
    const char *mode = cJSON_GetStringValue(ns_json_get(scenario, "mode"));
    const char *title = results->imported ? "imported logs" : mode != NULL ? mode : "played";
    bool all_inferred = results->maps.count > 2;
    for (int i = 0; i < results->maps.count; i++) {
        all_inferred &= results->maps.items[i].inferred;
    }
    for (int i = 0; i < results->maps.count && i < TITLE_MAPS_MAX; i++) {
        const NsResultMap *map = &results->maps.items[i];
        title = ns_arena_printf(arena, "%s%s%s%s", title, i == 0 ? " on " : ", ", map->name,
                                map->inferred && !all_inferred ? " (inferred geometry)" : "");
    }
    if (results->maps.count > TITLE_MAPS_MAX) {
        title =
            ns_arena_printf(arena, "%s and %d more", title, results->maps.count - TITLE_MAPS_MAX);
    }
    title = all_inferred ? ns_arena_printf(arena, "%s (all inferred geometry)", title) : title;
    const double bots = number_at(scenario, "bots");
    const char *seed = results->passes > 0
                           ? ns_arena_printf(arena, "%d passes pooled", results->passes)
                           : ns_arena_printf(arena, "seed %.0f", number_at(scenario, "seed"));
    return isnan(bots) ? title
                       : ns_arena_printf(arena, "%s: %g bot%s, up to %g s, %s%s", title, bots,
                                         bots == 1 ? "" : "s", number_at(scenario, "seconds"), seed,
                                         players_of(results, arena));
}

static void add_runner_notes(NsReport *report)
{
    const NsResults *results = report->results;
    const char *players = NULL;
    for (int i = 0; i < results->arms.count; i++) {
        const NsResultArm *arm = &results->arms.items[i];
        const double failed = ns_results_total(results, NS_EVERY_MAP, i, NS_FAILED_TRIES);
        if (arm->runner != NULL) {
            players = ns_joined(&report->arena, players, ", ",
                                ns_arena_printf(&report->arena, "%s by %s (hash %s)", arm->label,
                                                arm->runner, arm->runner_hash));
        }
        if (failed > 0) {
            ADD_NOTE(report,
                     "%s: warning: its runner failed %.0f time%s, and those matches were played "
                     "again. If trouble makes it fail, the figures understate that trouble.",
                     arm->label, failed, failed == 1 ? "" : "s");
        }
    }
    if (players != NULL) {
        ADD_DETAIL(report,
                   "Nothing was simulated: %s. The simulator's settings, props and shoves took no "
                   "part, and only what the logs show is reported or gated.",
                   players);
    }
    if (players != NULL && ns_results_metric(results, "stalled_s") < 0) {
        ADD_NOTE(report, "The logs have neither stalls nor positions, so an arm that only raises "
                         "fewer events cannot be told from one that is stuck less.");
    }
    if (results->from_game && ns_results_metric(results, "lost_s") >= 0 &&
        ns_results_metric(results, "progress_ratio") < 0) {
        ADD_NOTE(report, "The positions came without goals, so a bot that stands still on purpose "
                         "counts as stalled.");
    }
}

static void add_map_notes(NsReport *report, const NsResultMap *map)
{
    if (map->inferred && ns_results_metric(report->results, "laps") >= 0) {
        if (map == report->results->maps.items || !map[-1].inferred) {
            ADD_NOTE(report, "An inferred road is as wide as its nodes say, with smooth walls and "
                             "nothing on it. "
                             "The real track may be wider, or have obstacles.");
        }
    } else if (map->inferred) {
        ADD_DETAIL(
            report,
            "%s: inferred geometry, which lacks the real map's door leaves, props and pipes.%s",
            map->name, map->hazards_known ? "" : " Fall deaths are not modelled there.");
    }
    if (map->closed_links > 0) {
        ADD_DETAIL(report,
                   "%s: links left out of routing, as the inferred world cannot carry them: %d "
                   "(see navsweep map check).",
                   map->name, map->closed_links);
    }
    if (map->spawns_derived) {
        ADD_DETAIL(report, "%s: the swept spawns are derived from the mesh.", map->name);
    }
}

/* The short report counts the cars that did not finish over all the maps together. */
static void add_race_notes(NsReport *report, int map, int arm)
{
    const NsResults *results = report->results;
    const char *name = map == NS_EVERY_MAP && results->maps.count > 1
                           ? "All tracks"
                           : results->maps.items[map == NS_EVERY_MAP ? 0 : map].name;
    NsTextList *texts = map == NS_EVERY_MAP ? &report->cautions : &report->notes;
    const char *label = results->arms.items[arm].label;
    const double cars =
        ns_results_total(results, map, arm, NULL) * number_at(results->scenario, "bots");
    const double finishes = ns_results_total(results, map, arm, "finishes");
    const double laps = ns_results_total(results, map, arm, "laps");
    const double resets = ns_results_total(results, map, arm, "resets");
    if (finishes < cars && !results->inputs_differ) {
        NS_PUSH(*texts, ns_arena_printf(&report->arena,
                                        "%s: %.0f of %.0f cars of %s did not finish in %g s.", name,
                                        cars - finishes, cars, label,
                                        number_at(results->scenario, "seconds")));
    }
    if (laps > 0 && resets >= laps / 2 && map != NS_EVERY_MAP) {
        ADD_NOTE(report,
                 "%s: %s needed %.0f emergency resets in %.0f laps. A reset moves a car ahead, so "
                 "finishing does not show that the track can be driven (see navsweep spots).",
                 name, label, resets, laps);
    }
}

static void add_cause_note(NsReport *report, int arm)
{
    static const char *const CAUSES[][2] = {{"episodes_stale_goal", "stale goal"},
                                            {"episodes_above_path", "above the path"},
                                            {"episodes_path_through_solid", "path through a solid"},
                                            {"episodes_low_ceiling", "low ceiling"},
                                            {"episodes_turned_back", "sent back on arriving"},
                                            {"episodes_door", "door in the way"},
                                            {"episodes_no_path", "no path to the destination"},
                                            {"episodes_overshoot", "overshooting"},
                                            {"episodes_failed_jump", "failed jump, drop or ladder"},
                                            {"episodes_mover", "lift, door or other mover"},
                                            {"episodes_water", "in water"},
                                            {"episodes_prop", "prop"},
                                            {"episodes_another_bot", "another bot"},
                                            {"episodes_other", "with no known cause"}};
    const char *list = NULL;
    for (int i = 0; i < NS_COUNT_OF(CAUSES); i++) {
        const double count = ns_results_total(report->results, NS_EVERY_MAP, arm, CAUSES[i][0]);
        if (count > 0) {
            list = ns_joined(&report->arena, list, ", ",
                             ns_arena_printf(&report->arena, "%.0f %s", count, CAUSES[i][1]));
        }
    }
    if (list != NULL) {
        ADD_DETAIL(report, "Stuck episodes of %s, by cause: %s.",
                   report->results->arms.items[arm].label, list);
    }
}

static void add_edit_notes(NsReport *report, const NsResultArm *arm)
{
    enum { SHOWN_MAX = 8 };
    const cJSON *edits = NULL;
    cJSON_ArrayForEach(edits, ns_json_get(arm->entry, "edits"))
    {
        const int count = cJSON_GetArraySize(edits);
        const char *list = NULL;
        for (int i = 0; i < count && i < SHOWN_MAX; i++) {
            const char *edit = cJSON_GetStringValue(cJSON_GetArrayItem(edits, i));
            list = edit != NULL ? ns_joined(&report->arena, list, ", ", edit) : list;
        }
        if (list != NULL && edits->string != NULL) {
            ADD_NOTE(report, "%s: the mesh of %s has these edits: %s%s.", edits->string, arm->label,
                     list,
                     count > SHOWN_MAX
                         ? ns_arena_printf(&report->arena, " and %d more", count - SHOWN_MAX)
                         : "");
        }
    }
}

static void add_contrast_notes(NsReport *report, const NsContrast *contrast)
{
    const char *arm = report->results->arms.items[contrast->arm].name;
    if (contrast->routing_only) {
        ADD_NOTE(report,
                 "%s: the verdict is on routing only. The world is inferred from all the arms' "
                 "meshes or routes, so it cannot tell which fits the real map better.",
                 arm);
    }
    /* A graver doubt is in the arm's own sentence. */
    const NsDoubt *doubt = &contrast->whole.doubt;
    if (doubt->level == NS_DOUBT_NO_PASS) {
        ADD_CAUTION(report, "Harm could have gone unseen, as %s. %s.", doubt->reason,
                    doubt->remedy);
    }
    if (contrast->whole.unpaired_matches > 0) {
        ADD_NOTE(report, "%s: unpaired matches left out: %d.", arm,
                 contrast->whole.unpaired_matches);
    }
}

static void add_method_notes(NsReport *report)
{
    const NsReportSpec *spec = &report->spec;
    const int looks = report->results->looks;
    ADD_DETAIL(report,
               "Intervals are %.4g %% %s bootstraps of %s (%d draws). They cover %s, and each "
               "stands alone: %s one in twenty misses.",
               100 * (1 - report->inference.miss_chance), NS_INTERVAL_NAMES[spec->method],
               spec->over_spawns ? "whole spawns" : "pairs", NS_BOOTSTRAP_DRAWS,
               spec->over_spawns ? "other spawns like these, on these maps"
                                 : "these maps and spawns only",
               looks > 1 ? "at most" : "about");
    if (looks > 1) {
        ADD_DETAIL(
            report,
            "The run went on until it was decided, with up to %d looks. The intervals are wider "
            "to allow for that, and an effect that stopped it early is likely to be overstated.",
            looks);
    }
}

static void add_inference_caution(NsReport *report)
{
    const NsResults *results = report->results;
    const char *maps = NULL;
    bool lacks_hazards = false;
    for (int i = 0; i < results->maps.count && ns_results_metric(results, "laps") < 0; i++) {
        const NsResultMap *map = &results->maps.items[i];
        if (map->inferred || map->has_made_up_walls) {
            maps = ns_joined(&report->arena, maps, ", ", map->name);
            lacks_hazards |= !map->hazards_known;
        }
    }
    if (maps != NULL) {
        ADD_CAUTION(report,
                    "This is in inferred geometry on %s: the walls are made from the mesh, with no "
                    "doors, props or pipes, and the real map may differ.%s",
                    maps, lacks_hazards ? " Fall deaths are not modelled there." : "");
    }
}

/* A run may store any number of warnings, so the short report has the first few. */
static void add_warning_cautions(NsReport *report)
{
    const NsResults *results = report->results;
    if (results->inputs_differ) {
        ADD_CAUTION(report, "The runs' settings or maps differ.");
    }
    for (int i = 0; i < results->unpaired_metrics.count; i++) {
        ADD_CAUTION(report, "Only one run has %s, which is not weighed.",
                    results->unpaired_metrics.items[i].name);
    }
    const int count = results->warnings.count;
    const int shown = count <= SHORT_WARNINGS_MAX + 1 ? count : SHORT_WARNINGS_MAX;
    for (int i = 0; i < shown; i++) {
        ns_add_text_once(&report->cautions, results->warnings.items[i]);
    }
    if (shown < count) {
        ADD_CAUTION(report, "The full report has %d more warnings.", count - shown);
    }
}

static void add_action_notes(NsReport *report)
{
    const NsResults *results = report->results;
    const char *kind = results->action_kind;
    ADD_NOTE(report,
             "The after_action metrics count what came within %g s after the same bot's %s %s. "
             "A rule acts where there is trouble, so they do not show a cause.",
             report->spec.after_s, kind != NULL ? kind : "rule", kind != NULL ? "event" : "action");
    const NsTextList kinds =
        ns_results_unknown_actions(results, report->spec.baseline, &report->arena);
    for (int i = 0; i < kinds.count && kind == NULL; i++) {
        ADD_NOTE(report, "%s events were not taken for actions; --after %s:%g takes them so.",
                 kinds.items[i], kinds.items[i], report->spec.after_s);
    }
    if (!ns_results_have_actions(results, NS_ANY_ARM)) {
        ADD_NOTE(report, "No such action was logged, so nothing is known of what follows one.");
    }
}

void ns_report_add_notes(NsReport *report)
{
    const NsResults *results = report->results;
    const double shoves = number_at(ns_json_get(results->scenario, "set"), "shoves.per_minute");
    report->title = title_of(results, &report->arena);
    if (results->passes > 0) {
        ADD_DETAIL(report,
                   "These passes are pooled: %s. The intervals hold only if no pass was added or "
                   "left out for what it showed.",
                   results->path);
    }
    const char *agent = ns_agent_in_words(&report->arena, results->scenario);
    if (agent != NULL && !results->from_game && results->maps.items[0].frame.metre_u > 0) {
        add_note(report, agent);
    }
    for (int arm = 0; arm < results->arms.count; arm++) {
        add_edit_notes(report, &results->arms.items[arm]);
        add_cause_note(report, arm);
    }
    for (int i = 0; i < results->warnings.count; i++) {
        ADD_DETAIL(report, "%s", results->warnings.items[i]);
    }
    for (int i = 0; i < results->maps.count; i++) {
        add_map_notes(report, &results->maps.items[i]);
        for (int arm = 0; arm < results->arms.count && ns_results_metric(results, "finishes") >= 0;
             arm++) {
            add_race_notes(report, i, arm);
        }
    }
    for (int arm = 0; arm < results->arms.count && ns_results_metric(results, "finishes") >= 0;
         arm++) {
        add_race_notes(report, NS_EVERY_MAP, arm);
    }
    add_inference_caution(report);
    add_runner_notes(report);
    if (shoves > 0 && !results->from_game) {
        ADD_NOTE(report, "Shoves, %g a bot-minute, are navsweep's invention (shoves.per_minute).",
                 shoves);
    }
    const char *shortfall = ns_results_shortfall(&report->arena, results);
    if (shortfall != NULL) {
        add_note(report, shortfall);
    }
    for (int i = 0; i < report->contrasts.count; i++) {
        add_contrast_notes(report, &report->contrasts.items[i]);
    }
    if (report->spec.after_s > 0) {
        add_action_notes(report);
    }
    add_warning_cautions(report);
    if (results->arms.count > 1) {
        add_method_notes(report);
    }
}
