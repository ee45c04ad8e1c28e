#include "sim/tools/replay/recording/illustrate.h"

#include <string.h>

#include "nav/base/parallel.h"
#include "sim/core/version.h"
#include "sim/study/pool.h"
#include "sim/tools/replay/recording/recording.h"

/* The first places are played, and after them only those that an arm changed. */
enum { FIRST_PLACES = NS_SPOTS_USUAL_TOP, PLACES_MAX = 16 };

/* Each takes time to load, and about a megabyte of the page. */
enum { MAPS_MAX = 8 };

static const float SAME_MOMENT_S = 0.75f;
static const float LEAD_IN_S = 4.0f;
static const float LEAD_OUT_MIN_S = 3.0f, LEAD_OUT_MAX_S = 10.0f;

/* One arm's side of a place's incident. */
typedef struct Take {
    NsViewerPlace *place;
    int arm;
    NsReplay replay; /* which borrows all but `stored` */
    cJSON *data;     /* NULL unless it went as the stored match did */
} Take;

/* A map of one database. Two runs that are compared have one each. */
typedef struct Job {
    NsViewer *view;
    const NsResults *results;
    int map;
    const char *database;
    NsReplay replay;
    Take *takes; /* with room for two at each place */
    int take_count;
    NsArena arena;
} Job;

static bool is_own_arm(const Job *job, int arm)
{
    const char *database = job->results->arms.items[arm].database;
    return database != NULL && strcmp(database, job->database) == 0;
}

static NsFocus focus_of(const Take *take)
{
    const NsIncident *event = take->place->incident;
    const NsProfile *profile = &take->replay.spec.stage->profile;
    const NsResults *run = &take->replay.stored.run;
    const int tick = ns_nearest_tick(profile, event->time_s);
    return (NsFocus){
        .bot = event->bot,
        .tick = tick,
        .first_tick = ns_nearest_tick(profile, event->time_s - LEAD_IN_S),
        .last_tick =
            tick + ns_ticks(profile, ns_clamp(event->length_s, LEAD_OUT_MIN_S, LEAD_OUT_MAX_S)),
        .arms = 1,
        .is_excerpt = true,
        .place = take->place->position,
        /* Another build, or a plug-in, may play another match, and only the digest would tell. */
        .stops_early = run->plugin_count == 0 && strcmp(run->build, ns_build_hash()) == 0};
}

/* Looks for the bot's visit to the place that is nearest the incident in time. */
typedef struct Scout {
    const NsFocus *focus;
    float reach_u;
    float least_u;  /* from the place, in the visit that is going on; infinite between visits */
    int least_tick; /* at which that was */
    int best_tick;  /* -1 if there has been none */
} Scout;

static void end_visit(Scout *search)
{
    const int tick = search->focus->tick;
    if (isfinite(search->least_u) &&
        (search->best_tick < 0 || abs(search->least_tick - tick) < abs(search->best_tick - tick))) {
        search->best_tick = search->least_tick;
    }
    search->least_u = INFINITY;
}

static bool scout(void *context, NsMatch *match)
{
    Scout *search = context;
    const NsFocus *focus = search->focus;
    const NsPlay *play = ns_match_play(match);
    const NsBot *bot = &play->bots[focus->bot];
    const int tick = play->scene.tick - 1;
    const float distance_u = ns_distance(bot->body.position, focus->place);
    if (!bot->alive || distance_u > search->reach_u) {
        end_visit(search);
    } else if (tick == focus->tick) {
        search->best_tick = tick;
    } else if (distance_u < search->least_u) {
        search->least_u = distance_u;
        search->least_tick = tick;
    }
    return search->best_tick < 0 || tick - focus->tick < abs(search->best_tick - focus->tick);
}

/* Once two arms have parted, the same bot comes by at another time. Returns by how many ticks. */
static int shift_to_visit(const Take *take, float reach_u, NsFocus *focus)
{
    Scout search = {focus, reach_u, INFINITY, 0, -1};
    NsOutcome outcome;
    ns_match_observe(&take->replay.spec, scout, &search, &outcome);
    free(outcome.events.items);
    end_visit(&search);
    /* A fall is logged at its end, some time after the visit. */
    const NsIncidentKind kind = take->place->incident->kind;
    const bool is_fall = kind == NS_INCIDENT_FALL_DEATH || kind == NS_INCIDENT_FELL_OFF;
    const int slack =
        ns_ticks(&take->replay.spec.stage->profile, is_fall ? LEAD_IN_S : SAME_MOMENT_S);
    if (search.best_tick < 0 || abs(search.best_tick - focus->tick) <= slack) {
        return 0;
    }
    const int shift = search.best_tick - focus->tick;
    focus->tick += shift;
    /* The page lines the visit up with the moment that it shows, which may be anywhere in the
     * excerpt. */
    const int length = focus->last_tick - focus->first_tick;
    focus->first_tick = focus->tick > length ? focus->tick - length : 0;
    focus->last_tick = focus->tick + length;
    return shift;
}

static void record(void *context, int index)
{
    const Job *job = context;
    Take *take = &job->takes[index];
    const float reach_u = NS_SPOT_RADIUS_U * ns_spot_scale(job->results);
    NsFocus focus = focus_of(take);
    const bool is_other = take->replay.stored.chosen_event == NULL;
    const int shift = is_other ? shift_to_visit(take, reach_u, &focus) : 0;
    NsOutcome outcome;
    bool is_true = false;
    take->data = ns_record_take(&take->replay, &focus, take->arm, &outcome, &is_true);
    cJSON_AddNumberToObject(take->data, "shift", shift);
    free(outcome.events.items);
    if (!is_true) {
        cJSON_Delete(take->data);
        take->data = NULL;
    }
}

static void note_unplayed(Job *job, const char *why)
{
    ns_viewer_add_note(job->view, job->map,
                       ns_arena_printf(&job->arena, "Not every incident can be played: %s", why));
}

static void add_take(Job *job, NsViewerPlace *place, int arm)
{
    const NsIncident *event = place->incident;
    const NsResultMatch *match = &job->results->pairs.items[event->pair].matches[arm];
    if (!is_own_arm(job, arm) || !match->played) {
        return;
    }
    Take *take = &job->takes[job->take_count];
    take->place = place;
    take->arm = arm;
    NsError error;
    const NsMatchChoice choice = {arm == event->arm ? event->event_id : match->id,
                                  arm == event->arm};
    if (!ns_replay_borrow(&take->replay, &job->replay, job->database, choice, &error)) {
        /* The error would ask for --plugin, which report and spots do not take. */
        note_unplayed(job,
                      job->replay.stored.run.plugin_count > 0
                          ? "an arm needs its plug-in. Give --plugin to a spot's replay command."
                          : error.message);
    } else if (event->bot >= 0 && event->bot < take->replay.spec.settings->values[NS_SET_BOTS]) {
        job->take_count++;
        return;
    }
    ns_stored_match_free(&take->replay.stored);
}

static void keep_take(Job *job, Take *take)
{
    NsViewerPlace *place = take->place;
    if (take->data == NULL) {
        note_unplayed(job, "this build does not play the stored matches as they were played.");
        return;
    }
    if (place->recording == NULL) {
        const NsFocus focus = focus_of(take);
        place->recording = ns_recording_begin(&take->replay, &focus);
    }
    cJSON_AddItemToArray(cJSON_GetObjectItem(place->recording, "takes"), take->data);
}

static void play_places(Job *job)
{
    job->takes = NS_ARENA_NEW(&job->arena, Take, 2 * PLACES_MAX);
    for (int i = 0, count = 0; i < job->view->places.count && count < PLACES_MAX; i++) {
        NsViewerPlace *place = &job->view->places.items[i];
        if (place->incident == NULL || (i >= FIRST_PLACES && place->tone == NS_TONE_PLAIN)) {
            continue;
        }
        count++;
        for (int side = 0; side <= (place->arms[0] != place->arms[1]) && place->map == job->map;
             side++) {
            add_take(job, place, place->arms[side]);
        }
    }
    /* A plug-in's crash is put down to the one match that the guard was last told of. */
    ns_in_parallel(job->replay.stored.run.plugin_count > 0 ? 1 : ns_core_count(), job->take_count,
                   record, job);
    for (int i = 0; i < job->take_count; i++) {
        keep_take(job, &job->takes[i]);
        ns_stored_match_free(&job->takes[i].replay.stored);
    }
}

/* An arm's match names it in its own database. Side by side, an arm is a whole database. */
static void show_arms(Job *job)
{
    const NsResults *results = job->results;
    const NsStoredMatch *stored = &job->replay.stored;
    NsMatchSpec *specs = NS_ARENA_NEW(&job->arena, NsMatchSpec, results->arms.count);
    int *arms = NS_ARENA_NEW(&job->arena, int, results->arms.count);
    int count = 0;
    for (int arm = 0; arm < results->arms.count; arm++) {
        const int own = ns_results_arm(&stored->run, results->arms.items[arm].name);
        if (is_own_arm(job, arm) && ns_replay_find(&job->replay, own >= 0 ? own : stored->arm_index,
                                                   stored->spawn, stored->repeat, &specs[count])) {
            arms[count++] = arm;
        }
    }
    ns_viewer_show_stage(job->view, job->map, specs, arms, count);
}

/* Any of the arm's matches on the map; its id is 0 if there is none. */
static NsMatchChoice any_match(const NsResults *results, int map, int arm)
{
    for (int i = 0; i < results->pairs.count; i++) {
        const NsResultPair *pair = &results->pairs.items[i];
        if (pair->map == map && pair->matches[arm].played && pair->matches[arm].id > 0) {
            return (NsMatchChoice){pair->matches[arm].id, false};
        }
    }
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *event = ns_incident_at(results, i);
        if (event->arm == arm && results->pairs.items[event->pair].map == map) {
            return (NsMatchChoice){event->event_id, true};
        }
    }
    return (NsMatchChoice){0};
}

static void illustrate_map(NsViewer *view, const NsResults *results, int map, int arm,
                           const char *map_folder)
{
    Job job = {.view = view,
               .results = results,
               .map = map,
               .database = results->arms.items[arm].database};
    const NsMatchChoice choice = any_match(results, map, arm);
    NsError error;
    if (choice.id == 0) {
        return;
    }
    if (ns_replay_open_map(&job.replay, job.database, choice, map_folder, &error)) {
        show_arms(&job);
        play_places(&job);
    } else {
        ns_viewer_add_note(view, map,
                           "The map could not be loaded as it was in the run, so no incident can "
                           "be played. If its files have moved, give --map-dir.");
    }
    ns_replay_close(&job.replay);
    ns_arena_free(&job.arena);
}

/* Those of the worst places come first. Release with free. */
static NsIntList ordered_maps(const NsViewer *view, const NsResults *results)
{
    NsIntList maps = {0};
    bool *is_listed = NS_NEW(bool, results->maps.count);
    for (int i = 0; i < view->places.count + results->maps.count; i++) {
        const int map = i < view->places.count ? view->places.items[i].map : i - view->places.count;
        if (!is_listed[map]) {
            NS_PUSH(maps, map);
        }
        is_listed[map] = true;
    }
    free(is_listed);
    return maps;
}

void ns_illustrate(NsViewer *view, const NsResults *results, const char *map_folder)
{
    const NsIntList maps = ordered_maps(view, results);
    for (int i = 0; i < maps.count; i++) {
        const int map = maps.items[i];
        for (int arm = 0; arm < results->arms.count; arm++) {
            if (results->arms.items[arm].database == NULL ||
                ns_viewer_shows(view, map, arm, NS_VIEWER_GROUND)) {
                continue;
            }
            if (i < MAPS_MAX) {
                illustrate_map(view, results, map, arm, map_folder);
            } else {
                ns_viewer_add_note(view, map,
                                   "A page has the solids of only the maps with the worst spots; a "
                                   "spot's replay command shows the rest.");
            }
        }
    }
    free(maps.items);
}
