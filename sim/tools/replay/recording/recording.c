#include "sim/tools/replay/recording/recording.h"

#include <string.h>

#include "sim/core/body_kind.h"
#include "sim/core/mode.h"
#include "sim/parts/bodies/car/car.h"
#include "sim/report/viewer/scenery.h"

/* The id of the stored event that this is, or 0: a newer build may log more. Both lists are in
 * order of time, and `*next` keeps the place. */
static long long find_id(const NsReplay *replay, const NsEvent *event, int *next)
{
    for (int i = *next; i < replay->stored.events.count; i++) {
        const NsStoredEvent *stored = &replay->stored.events.items[i];
        const int tick = ns_nearest_tick(&replay->spec.stage->profile, stored->time_s);
        if (tick > event->tick) {
            return 0;
        }
        if (tick < event->tick) {
            *next = i + 1;
        } else if (stored->bot == event->bot && strcmp(stored->kind, event->kind) == 0) {
            *next = i + 1;
            return stored->id;
        }
    }
    return 0;
}

/* Returns whether all the match's events are stored ones. */
static bool add_events(cJSON *list, const NsEventList *events, const NsReplay *replay,
                       const NsFocus *focus)
{
    bool are_stored = true;
    int next_stored = 0;
    for (int i = 0; i < events->count; i++) {
        const NsEvent *event = &events->items[i];
        const long long id = find_id(replay, event, &next_stored);
        are_stored &= id != 0;
        if (event->tick < focus->first_tick || event->tick > focus->last_tick ||
            (focus->is_excerpt && event->bot != focus->bot)) {
            continue;
        }
        cJSON *object = ns_json_append_object(list);
        if (id != 0) {
            cJSON_AddNumberToObject(object, "id", (double)id);
        }
        cJSON_AddNumberToObject(object, "tick", event->tick);
        cJSON_AddNumberToObject(object, "bot", event->bot);
        ns_json_add_text(object, "kind", event->kind);
        ns_json_add_text(object, "cause", event->cause);
        ns_json_add_text(object, "blocker", event->blocker);
        ns_viewer_add_point(object, "at", event->position);
        if (event->has_value) {
            cJSON_AddNumberToObject(object, "value", round(100 * event->value) / 100);
        }
    }
    return are_stored;
}

cJSON *ns_record_take(const NsReplay *replay, const NsFocus *focus, int arm, NsOutcome *outcome,
                      bool *is_true)
{
    const NsBodyKind *body = ns_body_kind_of(replay->spec.settings);
    cJSON *take = cJSON_CreateObject();
    cJSON_AddNumberToObject(take, "arm", arm);
    ns_json_add_text(take, "body", body->module.name);
    cJSON_AddNumberToObject(take, "match", (double)replay->stored.id);
    if (replay->stored.chosen_event != NULL) {
        cJSON_AddNumberToObject(take, "focusEvent", (double)replay->stored.chosen_event->id);
    }
    ns_record_match(take, replay, focus, outcome);
    const bool are_stored =
        add_events(cJSON_AddArrayToObject(take, "events"), &outcome->events, replay, focus);
    *is_true = focus->stops_early ? are_stored : outcome->digest == replay->stored.digest;
    return take;
}

cJSON *ns_recording_begin(const NsReplay *replay, const NsFocus *focus)
{
    cJSON *recording = cJSON_CreateObject();
    cJSON_AddBoolToObject(recording, "hasTeams", ns_mode_of(replay->spec.settings)->has_teams);
    cJSON_AddNumberToObject(recording, "tickS", ns_seconds(&replay->spec.stage->profile, 1));
    cJSON_AddNumberToObject(recording, "carLengthU", NS_CAR_LENGTH_U);
    cJSON_AddNumberToObject(recording, "carWidthU", NS_CAR_WIDTH_U);
    cJSON_AddNumberToObject(recording, "firstTick", focus->first_tick);
    cJSON_AddNumberToObject(recording, "lastTick", focus->last_tick);
    cJSON_AddNumberToObject(recording, "focusBot", focus->bot);
    cJSON_AddNumberToObject(recording, "focusTick", focus->tick);
    cJSON_AddArrayToObject(recording, "takes");
    return recording;
}

/* A mesh that is not the first arm's shows how it differs from that, and the first arm's how it
 * differs from `other`. */
static cJSON *ground_of(const NsStage *stage, int mesh, int first, int other)
{
    const NsAgent *agent = &stage->profile.agent;
    if (stage->courses != NULL) {
        return ns_scenery_course(&stage->courses[mesh]);
    }
    const NsMesh *own = ns_map_mesh(stage->map, mesh);
    if (other == first || own->areas.count == 0) {
        return ns_scenery_mesh(own, agent, NULL, 0);
    }
    NsMeshDiff diff =
        ns_mesh_diff(ns_map_mesh(stage->map, first), ns_map_mesh(stage->map, other), agent);
    cJSON *shapes = ns_scenery_mesh(own, agent, &diff, mesh == first ? NS_OLD : NS_NEW);
    ns_mesh_diff_free(&diff);
    return shapes;
}

/* The one mesh that arms have besides the first's; or the first's, if they have none or several. */
static int only_other_mesh(const NsMatchSpec *specs, int count)
{
    int other = specs->mesh;
    for (int i = 1; i < count; i++) {
        if (specs[i].mesh != specs->mesh && other != specs->mesh && other != specs[i].mesh) {
            return specs->mesh;
        }
        other = specs[i].mesh != specs->mesh ? specs[i].mesh : other;
    }
    return other;
}

void ns_viewer_show_stage(NsViewer *view, int map, const NsMatchSpec *specs, const int *arms,
                          int count)
{
    if (count == 0) {
        return;
    }
    const NsStage *stage = specs->stage;
    const int solids = ns_viewer_keep_solids(
        view, map, stage->map, stage->cells != NULL ? stage->cells : stage->map->cells);
    const int features = ns_viewer_keep(view, ns_scenery_features(stage->map, stage->courses));
    int *grounds = NS_NEW(int, count);
    for (int i = 0; i < count; i++) {
        const int mesh = specs[i].mesh;
        int alike = 0;
        while (specs[alike].mesh != mesh) {
            alike++;
        }
        grounds[i] =
            alike < i
                ? grounds[alike]
                : ns_viewer_keep(view, ground_of(stage, mesh, specs->mesh,
                                                 i == 0 ? only_other_mesh(specs, count) : mesh));
        ns_viewer_show(view, map, arms[i], NS_VIEWER_SOLIDS, solids);
        ns_viewer_show(view, map, arms[i], NS_VIEWER_FEATURES, features);
        ns_viewer_show(view, map, arms[i], NS_VIEWER_GROUND, grounds[i]);
    }
    free(grounds);
}
