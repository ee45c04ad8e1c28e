#include "sim/report/runs/derived.h"

#include <string.h>

typedef enum Weight { EACH, EPISODES, SECONDS } Weight;

static const struct {
    const char *metric;
    NsIncidentKind kind;
    Weight weight;
} COUNTS[] = {{"stuck", NS_INCIDENT_STUCK, EACH},
              {"stuck_episodes", NS_INCIDENT_STUCK, EPISODES},
              {"stalled_s", NS_INCIDENT_STALL, SECONDS},
              {"fell_off", NS_INCIDENT_FELL_OFF, EACH},
              {"fall_deaths", NS_INCIDENT_FALL_DEATH, EACH},
              {"crashes", NS_INCIDENT_CRASH, EACH},
              {"no_path", NS_INCIDENT_NO_PATH, EACH},
              {"actions", NS_INCIDENT_ACTION, EACH}};
enum { ACTIONS = NS_COUNT_OF(COUNTS) - 1 };

/* For each of COUNTS, its new metric, or -1 if the results do not measure it. */
typedef struct Columns {
    int metrics[NS_COUNT_OF(COUNTS)];
} Columns;

static Columns add_metrics(NsResults *results, const char *suffix, NsSense sense, int map)
{
    Columns columns;
    for (int i = 0; i < NS_COUNT_OF(COUNTS); i++) {
        const NsResultMetric metric = {
            ns_arena_printf(&results->arena, "%s_%s", COUNTS[i].metric, suffix), sense,
            COUNTS[i].metric, map};
        columns.metrics[i] = -1;
        if (ns_results_metric(results, COUNTS[i].metric) >= 0) {
            columns.metrics[i] = results->metrics.count;
            NS_PUSH(results->metrics, metric);
        }
    }
    return columns;
}

static void make_room(NsResults *results, int stored_metrics)
{
    for (int i = 0; i < results->pairs.count; i++) {
        for (int arm = 0; arm < results->arms.count; arm++) {
            NsResultMatch *match = &results->pairs.items[i].matches[arm];
            if (match->played) {
                match->values =
                    memcpy(NS_ARENA_NEW(&results->arena, double, results->metrics.count),
                           match->values, (size_t)stored_metrics * sizeof(double));
            }
        }
    }
}

static void count(NsResults *results, const NsIncident *incident, const Columns *columns)
{
    double *values = results->pairs.items[incident->pair].matches[incident->arm].values;
    for (int i = 0; i < NS_COUNT_OF(COUNTS); i++) {
        if (COUNTS[i].kind == incident->kind && columns->metrics[i] >= 0) {
            values[columns->metrics[i]] += COUNTS[i].weight == SECONDS ? (double)incident->length_s
                                           : COUNTS[i].weight == EPISODES ? incident->begins_episode
                                                                          : 1;
        }
    }
}

static void count_in_region(NsResults *results, const NsRegion *region, int map,
                            const Columns *columns)
{
    const NsFrame frame = results->maps.items[map].frame;
    const NsBox box = ns_box_between(ns_frame_to_world(frame, region->box.min),
                                     ns_frame_to_world(frame, region->box.max));
    int unplaced = 0;
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = ns_incident_at(results, i);
        if (results->pairs.items[incident->pair].map != map ||
            incident->kind >= NS_INCIDENT_NO_PROGRESS) {
            continue;
        }
        if (!incident->has_position) {
            unplaced++;
        } else if (region->radius > 0
                       ? ns_within(incident->position, box.min, region->radius * frame.unit_u)
                       : ns_box_contains(box, incident->position)) {
            count(results, incident, columns);
        }
    }
    if (unplaced > 0) {
        results->has_unplaced_events = true;
        NS_PUSH(results->warnings,
                ns_arena_printf(&results->arena,
                                "Events left out of the region %s for want of a position: %d.",
                                region->name, unplaced));
    }
}

double ns_since_action_s(NsActionClock *clock, const NsIncident *incident)
{
    const NsIncident *last = clock->last;
    if (last == NULL || incident->bot != last->bot || incident->arm != last->arm ||
        incident->pair != last->pair) {
        clock->latest_s = clock->earlier_s = -INFINITY;
    }
    clock->last = incident;
    if (incident->kind == NS_INCIDENT_ACTION && incident->time_s > clock->latest_s) {
        clock->earlier_s = clock->latest_s;
        clock->latest_s = incident->time_s;
    }
    return incident->time_s -
           (incident->time_s > clock->latest_s ? clock->latest_s : clock->earlier_s);
}

static void count_after_actions(NsResults *results, double after_s, const Columns *columns)
{
    NsActionClock clock = {0};
    for (int i = 0; i < results->incidents.count; i++) {
        if (ns_since_action_s(&clock, ns_incident_at(results, i)) <= after_s) {
            count(results, ns_incident_at(results, i), columns);
        }
    }
}

bool ns_results_have_actions(const NsResults *results, int arm)
{
    bool found = false;
    for (int i = 0; i < results->incidents.count && !found; i++) {
        found = ns_incident_at(results, i)->kind == NS_INCIDENT_ACTION &&
                (arm == NS_ANY_ARM || ns_incident_at(results, i)->arm == arm);
    }
    return found;
}

NsTextList ns_results_unknown_actions(const NsResults *results, int baseline, NsArena *arena)
{
    NsTextList kinds = {0};
    for (int i = 0; i < results->metrics.count; i++) {
        const char *name = results->metrics.items[i].name;
        const char *ending = strrchr(name, '_');
        if (ending != NULL && strcmp(ending, "_events") == 0 &&
            ns_results_total(results, NS_EVERY_MAP, baseline, name) == 0) {
            NS_PUSH(kinds, ns_arena_printf(arena, "%.*s", (int)(ending - name), name));
        }
    }
    ns_arena_keep(arena, kinds.items);
    return kinds;
}

/* They are neutral: a baseline with no rule has none, however often its bots get stuck. A log with
 * no action in it may have them under another name, so there it measures nothing, and not zero. */
static Columns add_after_metrics(NsResults *results)
{
    const bool is_unknown = results->from_game && results->pairs.count > 0 &&
                            !ns_results_have_actions(results, NS_ANY_ARM);
    const int map = is_unknown ? NS_NO_MAP : NS_EVERY_MAP;
    Columns columns = add_metrics(results, NS_AFTER_ACTION, NS_NEUTRAL, map);
    columns.metrics[ACTIONS] = results->metrics.count;
    NS_PUSH(results->metrics,
            ((NsResultMetric){"actions_" NS_AFTER_ACTION, NS_NEUTRAL, "actions", map}));
    return columns;
}

static bool has_own_falls(const NsResults *results)
{
    bool found = false;
    for (int i = 0; i < results->pairs.count * results->arms.count && !found; i++) {
        found = results->pairs.items[i / results->arms.count]
                    .matches[i % results->arms.count]
                    .own_falls > 0;
    }
    return found && ns_results_metric(results, "fell_off") >= 0;
}

static void split_falls(NsResults *results)
{
    const int all = ns_results_metric(results, "fell_off");
    const int own = ns_results_metric(results, NS_FALLS_BY_RULE);
    const int others = ns_results_metric(results, NS_FALLS_NOT_BY_RULE);
    for (int i = 0; i < results->pairs.count * results->arms.count; i++) {
        const NsResultMatch *match =
            &results->pairs.items[i / results->arms.count].matches[i % results->arms.count];
        if (match->played) {
            match->values[own] = match->own_falls;
            match->values[others] = match->values[all] - match->own_falls;
        }
    }
}

static int map_of(const NsResults *results, const NsRegion *region, NsError *error)
{
    if (region->map != NULL) {
        return ns_results_require_map(results, region->map, error);
    }
    return results->maps.count == 1 || NS_FAIL(error, "there are several maps, so name its own")
               ? 0
               : -1;
}

bool ns_results_derive(NsResults *results, const NsQuestions *questions, double after_s,
                       NsError *error)
{
    const int stored_metrics = results->metrics.count;
    Columns columns[NS_REGIONS_MAX];
    int maps[NS_REGIONS_MAX];
    const int regions = questions->regions.count;
    for (int i = 0; i < regions; i++) {
        const NsRegion *region = &questions->regions.items[i];
        maps[i] = map_of(results, region, error);
        if (maps[i] < 0) {
            return NS_FAIL_WITHIN(error, "%s: region \"%s\"", results->path, region->name);
        }
        columns[i] = add_metrics(results, ns_arena_printf(&results->arena, "in_%s", region->name),
                                 NS_LOWER_IS_BETTER, maps[i]);
    }
    const Columns after = after_s > 0 ? add_after_metrics(results) : (Columns){{0}};
    const bool splits_falls = has_own_falls(results);
    if (splits_falls) {
        NS_PUSH(results->metrics,
                ((NsResultMetric){NS_FALLS_BY_RULE, NS_NEUTRAL, "fell_off", NS_EVERY_MAP}));
        NS_PUSH(results->metrics, ((NsResultMetric){NS_FALLS_NOT_BY_RULE, NS_LOWER_IS_BETTER,
                                                    "fell_off", NS_EVERY_MAP}));
    }
    if (results->metrics.count > stored_metrics) {
        make_room(results, stored_metrics);
    }
    for (int i = 0; i < regions; i++) {
        count_in_region(results, &questions->regions.items[i], maps[i], &columns[i]);
    }
    if (after_s > 0) {
        count_after_actions(results, after_s, &after);
    }
    if (splits_falls) {
        split_falls(results);
    }
    return true;
}
