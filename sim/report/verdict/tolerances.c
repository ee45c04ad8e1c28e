#include "sim/report/verdict/tolerances.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "sim/study/questions.h"

#define RISE NS_USUAL_TOLERANCE
#define FALL 0.95
#define GAME_FALL 0.75

/* For the figures that are ratios to the shortest path, which no gate tests unasked. */
static const double SHORTEST_PATH_FLOOR = 0.01;

/* The floors of a bot-minute are alike in the time that they cost a bot: a fall death is taken as
 * most of a minute, a crash as a dozen seconds, and a follower's trouble as five. */
static const NsUsualTolerance USUAL[] = {
    {"lost_s", NS_ROLE_TIME_LOST, true, RISE, 0.25, NULL},
    {"stalled_s", NS_ROLE_TIME_LOST, true, RISE, 0.25, NULL},
    /* As for a lap's time, so that a car may brake for a corner. */
    {"progress_ratio", NS_ROLE_PURPOSE, false, 0.9, 0.01, NS_NAMES("race")},
    {"progress_ratio", NS_ROLE_PURPOSE, false, FALL, 0.01, NULL},
    {"fall_deaths", NS_ROLE_MISHAP, true, RISE, 0.005, NULL},
    {"other_deaths", NS_ROLE_MISHAP, true, RISE, 0.005, NULL},
    {"crashes", NS_ROLE_MISHAP, true, RISE, 0.02, NULL},
    {"mean_lap_s", NS_ROLE_PURPOSE, false, RISE, 0, NULL},
    {"arrivals", NS_ROLE_PURPOSE, true, FALL, 0.01, NS_NAMES("trips")},
    {"catches", NS_ROLE_PURPOSE, true, FALL, 0.01, NS_NAMES("chase")},
    {"laps", NS_ROLE_PURPOSE, false, FALL, 0.02, NS_NAMES("race")},
    {"wins", NS_ROLE_PURPOSE, false, FALL, 0.07, NS_NAMES("autoball")},
    {"losses", NS_ROLE_PURPOSE, false, RISE, 0.07, NS_NAMES("autoball")},
    {"failures", NS_ROLE_PURPOSE, false, RISE, 0.02, NS_NAMES("drill")},
    {"items", NS_ROLE_ACTIVITY, true, FALL, 0.01, NS_NAMES("items")},
    {"pickups", NS_ROLE_ACTIVITY, false, GAME_FALL, 0.25, NS_NAMES("ctg")},
    {"captures", NS_ROLE_ACTIVITY, false, GAME_FALL, 0.25, NS_NAMES("ctg")},
    {"juggernauts", NS_ROLE_ACTIVITY, false, GAME_FALL, 0.25, NS_NAMES("jgr")},
    {"kills", NS_ROLE_ACTIVITY, false, GAME_FALL, 0.25, NS_NAMES("dm", "tdm")},
    {"stuck_episodes", NS_ROLE_OWN_COUNT, true, RISE, 0.05, NULL},
    {"no_path", NS_ROLE_OWN_COUNT, true, RISE, 0.05, NULL},
    {"fell_off", NS_ROLE_OWN_COUNT, true, RISE, 0.05, NULL},
    {"resets", NS_ROLE_OWN_COUNT, true, RISE, 0.05, NULL},
};

const NsUsualTolerance *ns_usual_tolerance_at(int index)
{
    return index < NS_COUNT_OF(USUAL) ? &USUAL[index] : NULL;
}

const NsUsualTolerance *ns_usual_tolerance_of(const char *metric)
{
    for (int i = 0; i < NS_COUNT_OF(USUAL); i++) {
        if (strcmp(USUAL[i].metric, metric) == 0) {
            return &USUAL[i];
        }
    }
    return NULL;
}

double ns_usual_floor(const NsSelection *selection, const NsSample *sample, const char *metric)
{
    const NsUsualTolerance *usual = ns_usual_tolerance_of(metric);
    if (usual == NULL) {
        return ns_name_index(NS_NAMES("travel_time_ratio", "distance_ratio"), metric) >= 0
                   ? SHORTEST_PATH_FLOOR
                   : 0;
    }
    const bool has_minutes = ns_results_metric(selection->results, "bot_minutes") >= 0;
    const double floor =
        !usual->floor_is_per_minute ? usual->floor
        : has_minutes ? usual->floor * ns_selection_minutes(selection, sample, 0) / sample->pairs
                      : 0;
    /* A gain that is rare anyway could otherwise vanish within its floor. */
    const double mean = ns_sum(sample->baseline, sample->pairs) / sample->pairs;
    return usual->ratio < 1 ? fmax(fmin(floor, mean / 2), floor / 5) : floor;
}

static bool is_for_mode(const NsUsualTolerance *usual, const NsResults *results)
{
    const char *mode = cJSON_GetStringValue(ns_json_get(results->scenario, "mode"));
    /* A game that logs arrivals, say, has them as its purpose, whatever we call its mode. */
    const bool is_purpose = results->from_game && usual->role != NS_ROLE_ACTIVITY &&
                            strcmp(usual->metric, "progress_ratio") != 0;
    return usual->modes == NULL || is_purpose ||
           (mode != NULL && ns_name_index(usual->modes, mode) >= 0);
}

bool ns_usual_tolerance_applies(const NsUsualTolerance *usual, const NsResults *results)
{
    const NsUsualTolerance *first = ns_usual_tolerance_of(usual->metric);
    return is_for_mode(usual, results) && (first == usual || !is_for_mode(first, results));
}

bool ns_results_have_referee(const NsResults *results)
{
    return ns_results_metric(results, "stalled_s") >= 0;
}

/* A trip's time limit goes by the follower's own first path. */
bool ns_metric_is_own_count(const NsResultMetric *metric)
{
    const NsUsualTolerance *usual = ns_usual_tolerance_of(metric->counts);
    return usual != NULL
               ? usual->role == NS_ROLE_OWN_COUNT
               : ns_name_index(NS_NAMES("stuck", "recoveries", "timeouts"), metric->counts) >= 0;
}

/* A character controller is made to slide along walls, and turns at no cost. */
static bool is_matter_of_style(const NsResults *results, const NsResultMetric *metric)
{
    if (ns_name_index(NS_NAMES("turning_per_1000u", "wall_contacts_per_1000u"), metric->name) < 0) {
        return false;
    }
    const char *body =
        cJSON_GetStringValue(ns_json_get(ns_json_get(results->scenario, "set"), "body.kind"));
    return body != NULL && strcmp(body, "cylinder") == 0;
}

bool ns_metric_is_judged(const NsResults *results, const NsResultMetric *metric)
{
    return metric->sense != NS_NEUTRAL && !is_matter_of_style(results, metric) &&
           !(ns_metric_is_own_count(metric) && ns_results_have_referee(results));
}

bool ns_metric_decides(const NsResults *results, const NsResultMetric *metric)
{
    return ns_metric_is_judged(results, metric) && strcmp(metric->name, metric->counts) == 0;
}
