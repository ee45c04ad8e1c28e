#include "sim/tools/replay/player/recorder.h"

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/track/outline/cuts.h"
#include "sim/core/mode.h"
#include "sim/parts/board.h"
#include "sim/parts/bodies/car/car.h"
#include "sim/parts/entities/doors.h"
#include "sim/parts/entities/movers.h"
#include "sim/parts/modes/autoball/ball.h"
#include "sim/tools/replay/player/series.h"

/* For a whole page. */
enum { POSES_MAX = 160000, PATH_BYTES = 1500000, PROBE_BYTES = 2000000, FOCUS_BYTES = 1200000 };

/* A match of up to this many bot-seconds keeps every bot's probes. */
static const double SMALL_MATCH_BOT_S = 600;
static const float LEAD_IN_S = 3.0f;
static const float LEAD_OUT_S = 2.0f;

/* A body bumps along a wall, so a contact is shown for a while. */
static const float CONTACT_S = 0.3f;

/* So much of a budget is there from the start, and the rest comes evenly. */
static const double EARLY_SHARE = 0.2;

/* data.js has these too. */
enum {
    ON_GROUND = 1,
    CROUCHED = 2,
    TURBO = 4,
    HAS_PROBES = 8,
    HAS_PATH = 16,
    SWIMS = 32,
    ACTIVITY = 64
};
enum { POSE_WIDTH = 9, PROBE_WIDTH = 8 };
enum { POSE, GOAL, DESTINATION, PATH, PROBES, CONTACT, SERIES_COUNT };

typedef struct Budget {
    long long used, whole;
} Budget;

typedef struct Subject {
    NsSeries all_series[SERIES_COUNT];
    NsIntList incident_ticks;
    int next_incident;
    const NsSolidInfo *contact;
    bool has_probes, has_path;
} Subject;

typedef struct Recorder {
    const NsStoreys *storeys;
    const NsFocus *focus;
    const NsPlay *play;
    NsProbeObserver probe_observer;
    bool drives, is_small;
    int stride, last_tick, board_changes;
    Subject *subjects;
    cJSON *solid_names; /* by id, of those that are run into */
    bool *is_named;
    NsSeries *props, *doors, *movers;
    NsSeries ball, obstacles;
    Budget paths, probes, focused;
} Recorder;

static void see_probe(void *context, int bot, const NsSweep *probe, NsHit hit)
{
    Subject *subject = &((Recorder *)context)->subjects[bot];
    NsSeries *series = &subject->all_series[PROBES];
    ns_series_add_point(series, probe->from);
    ns_series_add_point(series, probe->to);
    ns_series_add_length(series, probe->hull.max.x);
    ns_series_add(series, ns_hit_something(hit) ? (int)(100 * hit.fraction) : -1);
}

static bool can_afford(const Recorder *recorder, const Budget *budget, int tick)
{
    const int first_tick = recorder->focus->first_tick;
    const double elapsed = (double)(tick - first_tick) / (recorder->last_tick - first_tick + 1);
    return (double)budget->used <
           (double)budget->whole * (EARLY_SHARE + (1 - EARLY_SHARE) * elapsed);
}

static bool is_near(const NsPlay *play, int tick, int incident_tick)
{
    return tick >= incident_tick - ns_ticks(play->profile, LEAD_IN_S) &&
           tick <= incident_tick + ns_ticks(play->profile, LEAD_OUT_S);
}

static bool is_near_incident(const NsPlay *play, Subject *subject, int tick)
{
    const NsIntList *ticks = &subject->incident_ticks;
    while (subject->next_incident + 1 < ticks->count &&
           ticks->items[subject->next_incident] < tick &&
           !is_near(play, tick, ticks->items[subject->next_incident])) {
        subject->next_incident++;
    }
    return ticks->count > 0 && is_near(play, tick, ticks->items[subject->next_incident]);
}

static void record_think(Recorder *recorder, const NsMatch *match, const NsBot *bot, int tick)
{
    const NsFocus *focus = recorder->focus;
    Subject *subject = &recorder->subjects[bot->index];
    const bool is_focus = bot->index == focus->bot;
    const bool must = is_focus && focus->tick >= 0 && is_near(recorder->play, tick, focus->tick);
    Budget *probes = is_focus ? &recorder->focused : &recorder->probes;
    Budget *paths = is_focus ? &recorder->focused : &recorder->paths;
    subject->has_probes =
        must ||
        (can_afford(recorder, probes, tick) &&
         (is_focus || recorder->is_small || is_near_incident(recorder->play, subject, tick)));
    subject->has_path = must || can_afford(recorder, paths, tick);
    /* An observer is first shown a match after a tick, too late for that tick's probes. */
    subject->has_probes &= tick > 0 && ns_match_has_thought(match, bot);
    if (!subject->has_probes) {
        subject->all_series[PROBES].pending.count = 0;
    }
    probes->used += ns_series_commit(&subject->all_series[PROBES], tick, PROBE_WIDTH);

    NsVec3 points[NS_PATH_POINTS_MAX];
    const NsIntent intent = ns_match_intent(match, bot);
    const int count = subject->has_path && bot->alive ? ns_intent_ahead(&intent, points) : 0;
    for (int i = 0; i < count; i++) {
        ns_series_add_point(&subject->all_series[PATH], points[i]);
    }
    paths->used += ns_series_commit(&subject->all_series[PATH], tick, 3);
}

static int storey_of(const Recorder *recorder, const NsBot *bot)
{
    const NsVec3 feet = bot->body.position;
    const NsAgent *agent = &bot->profile.agent;
    const NsArea *area =
        bot->area != NS_NO_AREA ? ns_mesh_area(recorder->play->mesh, bot->area) : NULL;
    return area != NULL && feet.z > area->bounds.min.z - agent->step_u &&
                   feet.z < area->bounds.max.z + agent->height_u
               ? ns_storey_of(recorder->storeys, area)
               : ns_storey_at(recorder->storeys, feet.z + agent->step_u);
}

/* A Quake III command is shown as the keys that would give its direction. */
static unsigned keys_of(const NsInput *input)
{
    const NsPlayerCommand *command = &input->command;
    return input->keys |
           (unsigned)((command->forward > 0) * NS_KEY_FORWARD |
                      (command->forward < 0) * NS_KEY_BACK | (command->right < 0) * NS_KEY_LEFT |
                      (command->right > 0) * NS_KEY_RIGHT | (command->up > 0) * NS_KEY_JUMP |
                      (command->up < 0) * NS_KEY_CROUCH);
}

static void add_pose(const Recorder *recorder, Subject *subject, const NsBot *bot,
                     NsActivity activity)
{
    NsSeries *series = &subject->all_series[POSE];
    const NsControls *controls = &bot->input.controls;
    const NsVec3 facing = recorder->drives ? ns_car_of(bot)->facing : bot->view.facing;
    ns_series_add_point(series, bot->body.position);
    ns_series_add_length(series, bot->profile.agent.half_width_u);
    ns_series_add(series, (int)lroundf(ns_degrees_2d(facing)));
    ns_series_add(series, (int)lroundf(ns_length(ns_flattened(bot->body.velocity))));
    ns_series_add(series, ON_GROUND * bot->body.on_ground + CROUCHED * bot->body.crouched +
                              TURBO * controls->turbo + HAS_PROBES * subject->has_probes +
                              HAS_PATH * subject->has_path + SWIMS * ns_body_swims(&bot->body) +
                              ACTIVITY * (int)activity);
    ns_series_add(series, recorder->drives ? (int)lroundf(100 * controls->throttle)
                                           : (int)keys_of(&bot->input));
    ns_series_add(series, storey_of(recorder, bot));
}

static void record_point(NsSeries *series, int tick, bool exists, NsVec3 point)
{
    if (exists) {
        ns_series_add_point(series, point);
    }
    ns_series_commit(series, tick, 3);
}

/* The solid that has just stopped the bot, cut at its knees. A row is a corner, and then its id. */
static void record_contact(const Recorder *recorder, Subject *subject, const NsBot *bot, int tick)
{
    const NsScene *scene = &recorder->play->scene;
    const int id = bot->body.blocker;
    const bool is_recent = tick - bot->body.blocked_tick <= ns_ticks(scene->profile, CONTACT_S);
    const NsSolidInfo *info = bot->alive && is_recent ? ns_scene_info_of(scene, id) : NULL;
    const int mover =
        info != NULL ? ns_mover_of_solid(recorder->play->stage->map, id) : NS_NO_MOVER;
    if (info == subject->contact && mover == NS_NO_MOVER) {
        return;
    }
    subject->contact = info;
    if (info != NULL) {
        const NsSolid *solid = &scene->world->shapes.items[id];
        const NsVec3 offset =
            mover != NS_NO_MOVER ? ns_movers_of(recorder->play)[mover].offset : ns_vec(0, 0, 0);
        const float z = ns_clamp(bot->body.position.z - offset.z + bot->profile.agent.step_u,
                                 solid->bounds.min.z, solid->bounds.max.z);
        const NsCut cut = ns_cut_solid(scene->world, solid, solid->bounds, z);
        for (int i = 0; i < cut.count; i++) {
            ns_series_add_length(&subject->all_series[CONTACT], cut.corners[i].x + offset.x);
            ns_series_add_length(&subject->all_series[CONTACT], cut.corners[i].y + offset.y);
            ns_series_add(&subject->all_series[CONTACT], id);
        }
        if (!recorder->is_named[id]) {
            char key[16];
            snprintf(key, sizeof key, "%d", id);
            ns_json_add_text(recorder->solid_names, key, info->name);
            recorder->is_named[id] = true;
        }
    }
    ns_series_commit(&subject->all_series[CONTACT], tick, 3);
}

static void record_bot(const Recorder *recorder, const NsMatch *match, const NsBot *bot, int tick)
{
    Subject *subject = &recorder->subjects[bot->index];
    const NsIntent intent = ns_match_intent(match, bot);
    const NsOrder *order = ns_match_order(match, bot);
    if (bot->alive) {
        add_pose(recorder, subject, bot, intent.activity);
    }
    ns_series_commit(&subject->all_series[POSE], tick, POSE_WIDTH);
    record_contact(recorder, subject, bot, tick);
    record_point(&subject->all_series[GOAL], tick, bot->alive && intent.has_goal, intent.goal);
    record_point(&subject->all_series[DESTINATION], tick,
                 bot->alive && order->go && recorder->play->stage->courses == NULL,
                 order->destination);
}

/* A row is a corner, and then the number of its piece. */
static void record_door(NsSeries *series, const NsWorld *world, const NsVolume *leaf, int tick)
{
    for (int piece = 0; piece < ns_volume_piece_count(leaf); piece++) {
        const NsCut cut = ns_cut_volume(world, leaf, piece);
        for (int i = 0; i < cut.count; i++) {
            ns_series_add_point(series, cut.corners[i]);
            ns_series_add(series, piece);
        }
    }
    ns_series_commit(series, tick, 4);
}

static void record_obstacles(Recorder *recorder, const NsBoard *board, int tick)
{
    for (int cell = 0; cell < ns_cell_count(&board->cells); cell++) {
        if (board->obstacles[cell] != 0) {
            ns_series_add_point(&recorder->obstacles, ns_cell_centre(&board->cells, cell));
            ns_series_add_length(&recorder->obstacles, board->cells.side_u / 2);
        }
    }
    ns_series_commit(&recorder->obstacles, tick, 4);
    recorder->board_changes = board->changes;
}

static void record_things(Recorder *recorder, int tick)
{
    const NsPlay *play = recorder->play;
    const NsScene *scene = &play->scene;
    const bool is_first = tick == recorder->focus->first_tick;
    for (int i = 0; i < scene->prop_count; i++) {
        if (is_first || scene->prop_states[i].pushed_tick >= tick - recorder->stride) {
            ns_series_add_point(&recorder->props[i], scene->boxes[i].min);
            ns_series_add_point(&recorder->props[i], scene->boxes[i].max);
            ns_series_commit(&recorder->props[i], tick, 3);
        }
    }
    for (int i = 0; i < play->stage->map->doors.count; i++) {
        record_door(&recorder->doors[i], scene->world,
                    &scene->moving.items[ns_doors_of(play)[i].solid].volume, tick);
    }
    for (int i = 0; i < play->stage->map->movers.count; i++) {
        const NsMoverState *state = &ns_movers_of(play)[i];
        record_point(&recorder->movers[i], tick, true, ns_sub(state->offset, state->mover->rest));
    }
    if (ns_ball_of(play) != NULL) {
        ns_series_add_point(&recorder->ball, ns_ball_of(play)->position);
        ns_series_add_length(&recorder->ball, ns_ball_of(play)->figures.radius_u);
        ns_series_commit(&recorder->ball, tick, 4);
    }
    if (ns_board_of(play) != NULL &&
        (is_first || ns_board_of(play)->changes != recorder->board_changes)) {
        record_obstacles(recorder, ns_board_of(play), tick);
    }
}

static bool observe(void *context, NsMatch *match)
{
    Recorder *recorder = context;
    NsPlay *play = ns_match_play(match);
    recorder->play = play;
    play->scene.probe_observer = &recorder->probe_observer;
    const NsFocus *focus = recorder->focus;
    const int tick = play->scene.tick - 1;
    const bool is_shown = tick >= focus->first_tick && tick <= focus->last_tick;
    const bool is_sampled = is_shown && (tick - focus->first_tick) % recorder->stride == 0;
    for (int i = 0; i < play->bot_count; i++) {
        if (is_shown &&
            (ns_match_has_thought(match, &play->bots[i]) || tick == focus->first_tick)) {
            record_think(recorder, match, &play->bots[i], tick);
        }
        recorder->subjects[i].all_series[PROBES].pending.count = 0;
        if (is_sampled) {
            record_bot(recorder, match, &play->bots[i], tick);
        }
    }
    if (is_sampled) {
        record_things(recorder, tick);
    }
    return true;
}

static void find_incidents(const Recorder *recorder, const NsReplay *replay, int bots)
{
    const char *const *kinds =
        NS_NAMES("stuck", "stall", "fell_off", "fall_death", "crash", "death");
    for (int i = 0; i < replay->stored.events.count; i++) {
        const NsStoredEvent *event = &replay->stored.events.items[i];
        if (event->bot >= 0 && event->bot < bots && ns_name_index(kinds, event->kind) >= 0) {
            NS_PUSH(recorder->subjects[event->bot].incident_ticks,
                    ns_nearest_tick(&replay->spec.stage->profile, event->time_s));
        }
    }
}

static void add_series(cJSON *parent, const Recorder *recorder, const NsStage *stage, int bots)
{
    static const char *const NAMES[SERIES_COUNT] = {"pose", "goal",   "destination",
                                                    "path", "probes", "contact"};
    const NsMap *map = stage->map;
    cJSON *list = cJSON_AddArrayToObject(parent, "bots");
    for (int i = 0; i < bots; i++) {
        cJSON *bot = ns_json_append_object(list);
        for (int series = 0; series < SERIES_COUNT; series++) {
            cJSON_AddItemToObject(bot, NAMES[series],
                                  ns_series_finish(&recorder->subjects[i].all_series[series]));
        }
        free(recorder->subjects[i].incident_ticks.items);
    }
    list = cJSON_AddArrayToObject(parent, "props");
    for (int i = 0; i < stage->props.count; i++) {
        cJSON *prop = ns_json_append_object(list);
        ns_json_add_text(prop, "name", stage->props.items[i].name);
        cJSON_AddItemToObject(prop, "box", ns_series_finish(&recorder->props[i]));
    }
    list = cJSON_AddArrayToObject(parent, "doors");
    for (int i = 0; i < map->doors.count; i++) {
        const NsVolume *closed = &map->doors.items[i].leaves[0];
        cJSON *door = ns_json_append_object(list);
        ns_json_add_text(door, "name",
                         closed->solid_count > 0 ? map->world.infos.items[closed->first_solid].name
                                                 : NULL);
        cJSON_AddItemToObject(door, "leaf", ns_series_finish(&recorder->doors[i]));
    }
    list = cJSON_AddArrayToObject(parent, "movers");
    for (int i = 0; i < map->movers.count; i++) {
        cJSON_AddItemToArray(list, ns_series_finish(&recorder->movers[i]));
    }
}

void ns_record_match(cJSON *parent, const NsReplay *replay, const NsStoreys *storeys,
                     const NsFocus *focus, NsOutcome *outcome)
{
    const NsMatchSpec *spec = &replay->spec;
    const NsStage *stage = spec->stage;
    const int bots = (int)spec->settings->values[NS_SET_BOTS];
    const int limit_tick = ns_ticks(&stage->profile, (float)spec->settings->values[NS_SET_SECONDS]);
    const int last_tick = focus->last_tick < limit_tick ? focus->last_tick : limit_tick;
    const long long bot_ticks = (long long)bots * (last_tick - focus->first_tick);
    NsArena arena = {0};
    Recorder recorder = {.storeys = storeys,
                         .focus = focus,
                         .drives = ns_mode_of(spec->settings)->drives,
                         .is_small = ns_seconds(&stage->profile, bot_ticks) <= SMALL_MATCH_BOT_S,
                         .stride = 1 + (int)(bot_ticks * focus->arms / POSES_MAX),
                         .last_tick = last_tick,
                         .subjects = NS_ARENA_NEW(&arena, Subject, bots),
                         .solid_names = cJSON_AddObjectToObject(parent, "solidNames"),
                         .is_named = NS_ARENA_NEW(&arena, bool, stage->map->world.infos.count),
                         .props = NS_ARENA_NEW(&arena, NsSeries, stage->props.count),
                         .doors = NS_ARENA_NEW(&arena, NsSeries, stage->map->doors.count),
                         .movers = NS_ARENA_NEW(&arena, NsSeries, stage->map->movers.count),
                         .paths.whole = PATH_BYTES / focus->arms,
                         .probes.whole = PROBE_BYTES / focus->arms,
                         .focused.whole = FOCUS_BYTES / focus->arms};
    recorder.probe_observer = (NsProbeObserver){see_probe, &recorder};
    find_incidents(&recorder, replay, bots);
    ns_match_observe(spec, observe, &recorder, outcome);
    cJSON_AddNumberToObject(parent, "stride", recorder.stride);
    cJSON_AddNumberToObject(parent, "lastTick", outcome->ticks - 1);
    add_series(parent, &recorder, stage, bots);
    cJSON_AddItemToObject(parent, "ball", ns_series_finish(&recorder.ball));
    cJSON_AddItemToObject(parent, "obstacles", ns_series_finish(&recorder.obstacles));
    ns_arena_free(&arena);
}
