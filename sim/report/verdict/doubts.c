#include "sim/report/verdict/doubts.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/base/shell.h"
#include "nav/base/text.h"
#include "sim/report/verdict/tolerances.h"

/* Rates allow for a small difference in length. They cannot allow for a large one, as trouble may
 * come late in a match. */
static const double LENGTH_RATIO_MAX = 1.25;

/* Fewer events than this can halve by chance. */
static const double ACTIVITY_MIN = 30;

/* Of an arm's matches. A server that hangs or crashes leaves no whole match. */
static const double MISSING_SHARE_MAX = 0.1;

/* By map. Release with free. */
static bool *maps_of(const NsSelection *selection)
{
    bool *is_selected = NS_NEW(bool, selection->results->maps.count);
    for (int i = 0; i < selection->pairs.count; i++) {
        is_selected[selection->results->pairs.items[selection->pairs.items[i]].map] = true;
    }
    return is_selected;
}

static NsDoubt doubt_about_map(const NsResultMap *map, NsArena *arena)
{
    if (map->other_task != NULL) {
        return (NsDoubt){
            NS_DOUBT_NO_VERDICT,
            ns_arena_printf(arena, "the runs are not pairs on %s: %s", map->name, map->other_task),
            "Play both runs with the same spawns, goals and settings. To test a mesh, play it as "
            "an arm of one run, with --try-mesh"};
    }
    if (map->has_made_up_walls && !map->inference_was_asked) {
        return (NsDoubt){
            NS_DOUBT_NO_VERDICT,
            ns_arena_printf(arena, "no geometry was found for %s, so its walls are inferred",
                            map->name),
            "Give its real geometry with --geometry FILE, or accept these walls with --geometry "
            "inferred (in a scenario, as the map's \"geometry\")"};
    }
    return (NsDoubt){0};
}

/* A log that has lost most of its kills may as well have lost its troubles. */
static NsDoubt doubt_about_activity(NsSelection *selection, NsArena *arena)
{
    const NsResults *results = selection->results;
    const NsUsualTolerance *usual = NULL;
    if (cJSON_GetArraySize(ns_json_get(results->scenario, "logged")) > 0) {
        return (NsDoubt){0};
    }
    for (int i = 0; (usual = ns_usual_tolerance_at(i)) != NULL; i++) {
        const int metric = ns_results_metric(results, usual->metric);
        if (usual->role != NS_ROLE_ACTIVITY || metric < 0) {
            continue;
        }
        const NsSample sample = ns_selection_sample(selection, metric);
        const double had = ns_sum(sample.baseline, sample.pairs);
        if (had >= ACTIVITY_MIN && ns_sum(sample.arm, sample.pairs) < had / 2) {
            return (NsDoubt){
                NS_DOUBT_NO_CREDIT,
                ns_arena_printf(arena, "this arm logs under half of the baseline's %s",
                                usual->metric),
                results->imported
                    ? "If its bots do play, and its log is whole, import again with --logged"
                    : "If its bots do play, and its log is whole, run again with the same -o and "
                      "--logged"};
        }
    }
    return (NsDoubt){0};
}

static NsDoubt doubt_about_missing_matches(const NsSelection *selection, NsArena *arena)
{
    int surplus = 0;
    for (int i = 0; i < selection->pairs.count; i++) {
        const NsResultMatch *matches =
            selection->results->pairs.items[selection->pairs.items[i]].matches;
        surplus += matches[selection->baseline].played - matches[selection->arm].played;
    }
    if (surplus <= MISSING_SHARE_MAX * selection->pairs.count) {
        return (NsDoubt){0};
    }
    return (NsDoubt){
        NS_DOUBT_NO_CREDIT,
        ns_arena_printf(
            arena,
            "this arm has %d whole matches fewer than the baseline, and they may be its worst",
            surplus),
        "Log every match of both arms to its end"};
}

/* A try that fails is played again until it goes well, which hides whatever made it fail. */
static NsDoubt doubt_about_failed_tries(NsSelection *selection, NsArena *arena)
{
    const int metric = ns_results_metric(selection->results, NS_FAILED_TRIES);
    const NsSample sample = metric >= 0 ? ns_selection_sample(selection, metric) : (NsSample){0};
    const double surplus = ns_sum(sample.arm, sample.pairs) - ns_sum(sample.baseline, sample.pairs);
    if (surplus <= fmax(MISSING_SHARE_MAX * sample.pairs, 1)) {
        return (NsDoubt){0};
    }
    return (NsDoubt){
        NS_DOUBT_NO_CREDIT,
        ns_arena_printf(arena,
                        "this arm's runner failed %.0f times more than the baseline's, perhaps in "
                        "its worst matches",
                        surplus),
        "Find out why it fails, and play the run again"};
}

static NsDoubt doubt_about_lengths(NsSelection *selection, NsArena *arena)
{
    if (selection->results->metrics.count == 0) {
        return (NsDoubt){0};
    }
    const NsSample sample = ns_selection_sample(selection, 0);
    const double ratio =
        ns_selection_minutes(selection, &sample, 1) / ns_selection_minutes(selection, &sample, 0);
    if (!(ratio > LENGTH_RATIO_MAX || ratio < 1 / LENGTH_RATIO_MAX)) {
        return (NsDoubt){0};
    }
    return (NsDoubt){
        NS_DOUBT_NO_CREDIT,
        ns_arena_printf(arena, "this arm played x%.2f as long as the baseline", ratio),
        "Log matches of the same length, with the same number of bots, under both arms"};
}

static const NsResultPair *find_unpaired_spawn(const NsSelection *selection)
{
    const NsResultPair *pairs = selection->results->pairs.items;
    for (int i = 0; i < selection->pairs.count;) {
        const NsResultPair *first = &pairs[selection->pairs.items[i]];
        bool has_baseline = false;
        bool has_pair = false;
        for (; i < selection->pairs.count && pairs[selection->pairs.items[i]].map == first->map &&
               pairs[selection->pairs.items[i]].spawn == first->spawn;
             i++) {
            const NsResultMatch *matches = pairs[selection->pairs.items[i]].matches;
            has_baseline |= matches[selection->baseline].played;
            has_pair |= matches[selection->baseline].played && matches[selection->arm].played;
        }
        if (has_baseline && !has_pair) {
            return first;
        }
    }
    return NULL;
}

static NsDoubt doubt_about_gaps(const NsSelection *selection, NsArena *arena)
{
    static const char PLAY_ALL[] = "Play the arm at every map and spawn that the baseline has";
    const NsResults *results = selection->results;
    if (ns_results_are_incomplete(results)) {
        return (NsDoubt){NS_DOUBT_NO_PASS, "a run is incomplete",
                         "Finish it, by running it again with the same -o"};
    }
    if (results->lacks_old_map) {
        return (NsDoubt){NS_DOUBT_NO_PASS, "one of the baseline's maps has no pair", PLAY_ALL};
    }
    if (results->has_untested_arm) {
        return (NsDoubt){NS_DOUBT_NO_PASS, "an arm of the new run is not in the old one",
                         "Play that arm in the old run too, or leave it out with --arms"};
    }
    for (int i = 0; i < results->maps.count && !results->imported && !results->is_two_runs; i++) {
        const NsResultMap *map = &results->maps.items[i];
        if (map->task_hash == NULL &&
            map->grounds[selection->arm].mesh != map->grounds[selection->baseline].mesh) {
            return (NsDoubt){NS_DOUBT_NO_PASS,
                             "an older navsweep left out the spawns that an arm's mesh cut off",
                             "Play the run again with this navsweep"};
        }
    }
    const NsResultPair *pair = find_unpaired_spawn(selection);
    return pair == NULL
               ? (NsDoubt){0}
               : (NsDoubt){NS_DOUBT_NO_PASS,
                           ns_arena_printf(arena, "the baseline's spawn %d on %s has no pair",
                                           pair->spawn, results->maps.items[pair->map].name),
                           PLAY_ALL};
}

NsDoubt ns_doubt_of(NsSelection *selection, NsArena *arena)
{
    const NsResults *results = selection->results;
    bool *is_selected = maps_of(selection);
    NsDoubt doubt = {0};
    for (int i = 0; i < results->maps.count && doubt.level == NS_DOUBT_NONE; i++) {
        doubt = is_selected[i] ? doubt_about_map(&results->maps.items[i], arena) : doubt;
    }
    free(is_selected);
    if (results->from_game) {
        doubt = doubt.level == NS_DOUBT_NONE ? doubt_about_lengths(selection, arena) : doubt;
        doubt =
            doubt.level == NS_DOUBT_NONE ? doubt_about_missing_matches(selection, arena) : doubt;
        doubt = doubt.level == NS_DOUBT_NONE ? doubt_about_failed_tries(selection, arena) : doubt;
        doubt = doubt.level == NS_DOUBT_NONE ? doubt_about_activity(selection, arena) : doubt;
    }
    return doubt.level == NS_DOUBT_NONE ? doubt_about_gaps(selection, arena) : doubt;
}

/* The first setting in which two arms differ, or their mesh; or NULL. A seed is told to a runner.
 */
static const char *find_untold(const cJSON *arm, const cJSON *baseline)
{
    const cJSON *others = ns_json_get(baseline, "set");
    for (const cJSON *own = cJSON_GetArrayItem(ns_json_get(arm, "set"), 0); own != NULL;
         own = own->next) {
        if (own->string != NULL && strcmp(own->string, "reseed") != 0 &&
            !cJSON_Compare(own, ns_json_get(others, own->string), true)) {
            return own->string;
        }
    }
    for (const char *const *key = NS_NAMES("mesh", "edits"); *key != NULL; key++) {
        const cJSON *own = ns_json_get(arm, *key);
        const cJSON *other = ns_json_get(baseline, *key);
        if (own != other && !cJSON_Compare(own, other, true)) {
            return *key;
        }
    }
    return NULL;
}

NsDoubt ns_doubt_about_runner(NsSelection *selection, NsInference inference, NsArena *arena)
{
    const NsResults *results = selection->results;
    const NsResultArm *arm = &results->arms.items[selection->arm];
    const NsResultArm *baseline = &results->arms.items[selection->baseline];
    if (arm->runner == NULL || baseline->runner == NULL ||
        strcmp(arm->runner_hash, baseline->runner_hash) != 0 ||
        cJSON_IsTrue(ns_json_get(arm->entry, "runner_knows_arm"))) {
        return (NsDoubt){0};
    }
    const char *untold = find_untold(arm->entry, baseline->entry);
    for (int i = 0; i < results->metrics.count && untold != NULL; i++) {
        const NsSample sample = ns_selection_sample(selection, i);
        const NsInference each = ns_shared_between(inference, results->metrics.count);
        untold = ns_paired(&sample, each).direction != 0 ? NULL : untold;
    }
    if (untold == NULL) {
        return (NsDoubt){0};
    }
    return (NsDoubt){
        NS_DOUBT_NO_CREDIT,
        ns_arena_printf(
            arena, "one program played both arms, and nothing shows that it knows this one's %s",
            untold),
        ns_arena_printf(
            arena, "If it tells the arms apart, run again with the same -o, and add --runner %s",
            ns_shell_path(arena, ns_arena_printf(arena, "%s=%s", arm->name, arm->runner)))};
}

static double share_lost(const NsSelection *selection, int map)
{
    const NsResults *results = selection->results;
    const NsGround *grounds = results->maps.items[map].grounds;
    const bool stays_on_foot = results->arms.items[selection->arm].on_foot &&
                               !results->arms.items[selection->baseline].on_foot;
    double share = 0;
    for (int i = 0; i < results->lost_ground.count; i++) {
        const NsLostGround *lost = &results->lost_ground.items[i];
        if (lost->map == map && (lost->mesh == NS_ON_FOOT
                                     ? stays_on_foot
                                     : grounds[selection->arm].mesh == lost->mesh &&
                                           grounds[selection->baseline].mesh == lost->other_mesh)) {
            share = fmax(share, lost->share);
        }
    }
    return share;
}

/* A map with other markers is another task, and its markers cannot be matched. */
static int markers_lost(NsBytes had, NsBytes has)
{
    int count = 0;
    for (int i = 0; i < had.count && had.count == has.count; i++) {
        count += had.items[i] && !has.items[i];
    }
    return count;
}

NsLoss ns_loss_of(const NsSelection *selection, NsArena *arena)
{
    const NsResults *results = selection->results;
    bool *is_selected = maps_of(selection);
    NsLoss loss = {0};
    for (int i = 0; i < results->maps.count; i++) {
        const NsResultMap *map = &results->maps.items[i];
        const double share = share_lost(selection, i);
        const int markers = markers_lost(map->grounds[selection->baseline].usable_markers,
                                         map->grounds[selection->arm].usable_markers);
        if (!is_selected[i] || (share == 0 && markers == 0)) {
            continue;
        }
        const int decimals = share < 0.02;
        const char *ground =
            share > 0 ? ns_arena_printf(arena, "cannot reach %.*f %% of the ground%s", decimals,
                                        100 * share, markers > 0 ? ", and " : "")
                      : "";
        const char *sealed =
            markers > 0
                ? ns_arena_printf(arena, "cuts off %d of the spawns and objectives", markers)
                : "";
        loss.description =
            ns_joined(arena, loss.description, "; ",
                      ns_arena_printf(arena, "%s%s on %s", ground, sealed, map->name));
        loss.share = fmax(loss.share, share);
        loss.markers += markers;
    }
    free(is_selected);
    return loss;
}
