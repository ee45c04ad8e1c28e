#include "sim/report/spots/episodes.h"

#include <stdio.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "sim/core/episode.h"

static const float CAR_SCALE = 4.0f;

float ns_spot_scale(const NsResults *results)
{
    const char *mode = cJSON_GetStringValue(ns_json_get(results->scenario, "mode"));
    return mode != NULL && ns_name_index(NS_NAMES("race", "autoball"), mode) >= 0 ? CAR_SCALE
                                                                                  : 1.0f;
}

unsigned ns_spot_kinds_measured(const NsResults *results)
{
    static const char *const METRICS[NS_SPOT_KINDS] = {
        "stuck", "stalled_s", "fell_off", "fall_deaths", "crashes", NULL, "lost_s", "other_deaths"};
    unsigned kinds = 0;
    for (unsigned kind = 0; kind < NS_SPOT_KINDS; kind++) {
        kinds |= (unsigned)(METRICS[kind] != NULL && ns_results_metric(results, METRICS[kind]) >= 0)
                 << kind;
    }
    return kinds;
}

static bool is_paired(const NsSpots *spots, const NsResultPair *pair, int arm)
{
    const int baseline = ns_spots_baseline_of(spots, arm);
    bool paired = baseline != arm && pair->matches[baseline].played;
    for (int other = 0; other < spots->results->arms.count && baseline == arm; other++) {
        paired |= other != arm && ns_spots_baseline_of(spots, other) == arm &&
                  pair->matches[other].played;
    }
    return paired && pair->matches[arm].played;
}

/* A map with no pair at all has nothing to bias, and its spots are still worth seeing. */
static bool is_counted(const NsSpots *spots, const NsResultPair *pair, int arm)
{
    return spots->map_has_pairs[pair->map] ? is_paired(spots, pair, arm)
                                           : pair->matches[arm].played;
}

void ns_spots_count_matches(NsSpots *spots)
{
    const NsResults *results = spots->results;
    spots->map_has_pairs = NS_ARENA_NEW(&spots->arena, bool, results->maps.count);
    spots->matches = NS_ARENA_NEW(&spots->arena, int, results->maps.count * results->arms.count);
    for (int i = 0; i < results->pairs.count; i++) {
        const NsResultPair *pair = &results->pairs.items[i];
        for (int arm = 0; arm < results->arms.count; arm++) {
            spots->map_has_pairs[pair->map] |= is_paired(spots, pair, arm);
        }
    }
    for (int i = 0; i < results->pairs.count; i++) {
        const NsResultPair *pair = &results->pairs.items[i];
        for (int arm = 0; arm < results->arms.count; arm++) {
            const bool counted = is_counted(spots, pair, arm);
            *ns_spots_matches(spots, pair->map, arm) += counted;
            spots->left_out_matches += pair->matches[arm].played && !counted;
        }
    }
}

static bool is_same_bot(const NsIncident *a, const NsIncident *b)
{
    return a->pair == b->pair && a->arm == b->arm && a->bot == b->bot;
}

static bool is_same_place(const NsResultMap *map, float scale, NsVec3 a, NsVec3 b)
{
    return ns_distance_2d(a, b) <= scale * NS_SPOT_RADIUS_U &&
           fabsf(a.z - b.z) <= scale * map->agent_height_u;
}

/* Some rules act by raising fell_off, which catches no bot. They give their name as its cause; a
 * log may give only an action at the same instant. */
static bool is_rules_own_fall(const NsResults *results, int index)
{
    const NsIncident *event = ns_incident_at(results, index);
    if (event->kind != NS_INCIDENT_FELL_OFF ||
        results->pairs.items[event->pair].matches[event->arm].own_falls == 0) {
        return false;
    }
    if (event->cause != NULL) {
        char metric[256];
        snprintf(metric, sizeof metric, "%s_actions", event->cause);
        return ns_results_metric(results, metric) >= 0;
    }
    bool found = false;
    for (int i = index > 0 ? index - 1 : 0; i <= index + 1 && i < results->incidents.count; i++) {
        const NsIncident *other = ns_incident_at(results, i);
        found |= other->kind == NS_INCIDENT_ACTION && is_same_bot(other, event) &&
                 other->time_s == event->time_s;
    }
    return found;
}

NsEpisodeReader ns_episode_reader(const NsSpots *spots)
{
    return (NsEpisodeReader){.spots = spots,
                             .kinds = ns_spot_kinds_measured(spots->results),
                             .scale = ns_spot_scale(spots->results)};
}

bool ns_episode_read(NsEpisodeReader *reader, NsEpisode *episode)
{
    const NsResults *results = reader->spots->results;
    double end_s = 0;
    *episode = (NsEpisode){0};
    for (; reader->next_event < results->incidents.count; reader->next_event++) {
        const NsIncident *event = ns_incident_at(results, reader->next_event);
        const NsResultPair *pair = &results->pairs.items[event->pair];
        if (!(reader->kinds >> event->kind & 1u) || !is_counted(reader->spots, pair, event->arm) ||
            is_rules_own_fall(results, reader->next_event)) {
            continue;
        }
        if (!event->has_position) {
            reader->unplaced_events++;
            continue;
        }
        const bool same_bot = reader->first != NULL && is_same_bot(reader->first, event);
        if (episode->event == NULL) {
            reader->visitor += !same_bot;
            reader->first = event;
            *episode = (NsEpisode){.event = event, .visitor = reader->visitor};
            end_s = event->time_s;
        } else if (!same_bot || ns_begins_episode(event->time_s - end_s) ||
                   !is_same_place(&results->maps.items[pair->map], reader->scale,
                                  reader->first->position, event->position)) {
            break;
        }
        end_s = fmax(end_s, event->time_s + event->length_s);
        episode->stalled_s += event->kind == NS_INCIDENT_STALL ? event->length_s : 0.0f;
        episode->kinds |= 1u << event->kind;
        if (episode->event->blocker == NULL && event->blocker != NULL) {
            episode->event = event;
        }
    }
    return episode->event != NULL;
}
