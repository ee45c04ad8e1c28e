/* Warns of a map on which the baseline's matches are hardly the game. */
#include "nav/base/json.h"
#include "sim/report/document/document.h"
#include "sim/report/verdict/verdicts.h"

/* Of the bots in a match. Where bots respawn, they are of the lives, or of the journeys to items.
 */
static const double FALLEN_SHARE = 1.0 / 3;
static const double STRANDED_SHARE = 0.2;

static const double LOST_TIME_SHARE = 1.0 / 3;
static const double ARRIVED_SHARE = 0.5;
static const double REACHABLE_SHARE = 0.4;

typedef struct BaselinePlay {
    NsReport *report;
    int map, arm;
    const char *reasons;
} BaselinePlay;

static double total(const BaselinePlay *play, const char *metric)
{
    return ns_results_total(play->report->results, play->map, play->arm, metric);
}

#define ADD_REASON(play, ...)                                                                      \
    ((play)->reasons = ns_joined(&(play)->report->arena, (play)->reasons, "; ",                    \
                                 ns_arena_printf(&(play)->report->arena, __VA_ARGS__)))

static void look_at_matches(BaselinePlay *play)
{
    const double matches = total(play, NULL);
    const double bots = cJSON_GetNumberValue(ns_json_get(play->report->results->scenario, "bots"));
    const double falls = total(play, "fall_deaths");
    const double stranded = total(play, "stranded");
    const double lost_s = total(play, "lost_s");
    const double played_s = 60 * total(play, "bot_minutes");
    const double trips = total(play, "trips");
    const double other_ends = total(play, "kills") + total(play, "goals_reached");
    if (falls > FALLEN_SHARE * fmax(bots * matches, falls + other_ends)) {
        ADD_REASON(play, "bots fall to their deaths %.2f times a match each",
                   falls / matches / bots);
    }
    if (stranded > STRANDED_SHARE * fmax(bots * matches, other_ends)) {
        ADD_REASON(play, "bots are stranded %.2f times a match each", stranded / matches / bots);
    }
    if (lost_s > LOST_TIME_SHARE * played_s) {
        ADD_REASON(play, "bots make no progress for %.0f %% of the time", 100 * lost_s / played_s);
    }
    if (total(play, "arrivals") < ARRIVED_SHARE * trips) {
        ADD_REASON(play, "only %.0f %% of trips arrive", 100 * total(play, "arrivals") / trips);
    }
}

/* A polygon over rough ground is stored as many areas with one id, and counts once. */
static void look_at_ground(BaselinePlay *play)
{
    const NsGround *ground = &play->report->results->maps.items[play->map].grounds[play->arm];
    const NsBytes reach = ground->reach;
    int count = 0;
    int reached = 0;
    for (int i = 0; i < reach.count; i++) {
        if (i == 0 || i >= ground->area_count || ground->areas[i].id != ground->areas[i - 1].id) {
            count++;
            reached += reach.items[i] != NS_STORED_UNREACHED;
        }
    }
    if (reached < REACHABLE_SHARE * count) {
        ADD_REASON(play, "only %.0f %% of the mesh's areas are reachable", 100.0 * reached / count);
    }
}

void ns_report_add_degenerate_notes(NsReport *report)
{
    const NsResults *results = report->results;
    /* A drill is meant to be failed. */
    if (results->from_game || ns_results_metric(results, "failures") >= 0) {
        return;
    }
    const char *maps = NULL;
    for (int map = 0; map < results->maps.count; map++) {
        BaselinePlay play = {report, map, report->spec.baseline, NULL};
        look_at_matches(&play);
        look_at_ground(&play);
        if (play.reasons != NULL) {
            const char *note = ns_arena_printf(
                &report->arena,
                "%s: warning: this run says little about the map. Under %s, %s (see navsweep map "
                "check).",
                results->maps.items[map].name, results->arms.items[play.arm].label, play.reasons);
            NS_PUSH(report->notes, note);
            report->is_degenerate = true;
            maps = ns_joined(&report->arena, maps, ", or about ",
                             ns_arena_printf(&report->arena, "%s (%s)",
                                             results->maps.items[map].name, play.reasons));
        }
    }
    if (maps != NULL) {
        const char *caution = ns_arena_printf(
            &report->arena,
            "Even %s plays so badly that this run says little about %s; see navsweep map check.",
            results->arms.items[report->spec.baseline].label, maps);
        NS_PUSH(report->cautions, caution);
    }
}
