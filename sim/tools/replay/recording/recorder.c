#include "sim/tools/replay/recording/recorder.h"

#include "nav/base/json.h"
#include "sim/core/mode.h"
#include "sim/parts/board.h"
#include "sim/parts/bodies/car/car.h"
#include "sim/parts/modes/autoball/ball.h"
#include "sim/report/viewer/shapes.h"
#include "sim/tools/replay/recording/contacts.h"
#include "sim/tools/replay/recording/incidents.h"

/* For a whole page. */
enum { POSES_MAX = 160000, PATH_BYTES = 1500000, PROBE_BYTES = 2000000, FOCUS_BYTES = 1200000 };

/* An excerpt keeps the bots that are this near its place, at every second tick. */
static const float EXCERPT_REACH_U = 768.0f;
enum { EXCERPT_STRIDE = 2 };

/* A match of up to this many bot-seconds keeps every bot's probes. */
static const double SMALL_MATCH_BOT_S = 600;
static const float LEAD_IN_S = 3.0f;
static const float LEAD_OUT_S = 2.0f;

/* A body bumps along a wall, so a contact is shown for a while. */
static const float CONTACT_S = 0.3f;

/* So much of a budget is there from the start, and the rest comes evenly. */
static const double EARLY_SHARE = 0.2;

/* page/data.js has these too. */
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
    bool has_probes, has_path;
} Subject;

typedef struct Recorder {
    const NsFocus *focus;
    const NsPlay *play;
    NsProbeObserver probe_observer;
    bool drives, is_small;
    int stride, last_tick, board_changes;
    Subject *subjects;
    NsIncidentWatch *watch;
    bool *is_shown; /* by the world's solids: those that move, or are run into */
    NsSeries *props;
    NS_LIST(NsSeries) moving;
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
    ns_series_add_length(
        series, recorder->drives ? NS_CAR_HEIGHT_U
                                 : ns_agent_hull(&bot->profile.agent, bot->body.crouched).max.z);
    ns_series_add(series, (int)lroundf(ns_degrees_2d(facing)));
    ns_series_add(series, (int)lroundf(ns_length(ns_flattened(bot->body.velocity))));
    ns_series_add(series, ON_GROUND * bot->body.on_ground + CROUCHED * bot->body.crouched +
                              TURBO * controls->turbo + HAS_PROBES * subject->has_probes +
                              HAS_PATH * subject->has_path + SWIMS * ns_body_swims(&bot->body) +
                              ACTIVITY * (int)activity);
    ns_series_add(series, recorder->drives ? (int)lroundf(100 * controls->throttle)
                                           : (int)keys_of(&bot->input));
}

static void record_point(NsSeries *series, int tick, bool exists, NsVec3 point)
{
    if (exists) {
        ns_series_add_point(series, point);
    }
    ns_series_commit(series, tick, 3);
}

/* What has just stopped the bot. */
static void record_contact(const Recorder *recorder, Subject *subject, const NsBot *bot, int tick)
{
    const bool is_recent = tick - bot->body.blocked_tick <= ns_ticks(&bot->profile, CONTACT_S);
    NsSeries *series = &subject->all_series[CONTACT];
    ns_add_contact(series, recorder->is_shown, recorder->play, ns_body_box(&bot->body),
                   bot->alive && is_recent ? bot->body.blocker : NS_NO_SOLID, false);
    ns_series_commit(series, tick, NS_CONTACT_WIDTH);
}

/* Of the others, an excerpt keeps only where they are. */
static bool is_studied(const NsFocus *focus, const NsBot *bot)
{
    return !focus->is_excerpt || bot->index == focus->bot;
}

static void record_bot(const Recorder *recorder, const NsMatch *match, const NsBot *bot, int tick)
{
    Subject *subject = &recorder->subjects[bot->index];
    const NsIntent intent = ns_match_intent(match, bot);
    const NsOrder *order = ns_match_order(match, bot);
    const NsFocus *focus = recorder->focus;
    if (bot->alive &&
        (is_studied(focus, bot) || ns_within(bot->body.position, focus->place, EXCERPT_REACH_U))) {
        add_pose(recorder, subject, bot, intent.activity);
    }
    ns_series_commit(&subject->all_series[POSE], tick, POSE_WIDTH);
    if (!is_studied(focus, bot)) {
        return;
    }
    record_contact(recorder, subject, bot, tick);
    record_point(&subject->all_series[GOAL], tick, bot->alive && intent.has_goal, intent.goal);
    record_point(&subject->all_series[DESTINATION], tick,
                 bot->alive && order->go && recorder->play->stage->courses == NULL,
                 order->destination);
}

/* A door or a mover. Its row is how far it has moved, its first solid, and how many it has. */
static void record_moving(Recorder *recorder, int index, int tick)
{
    const NsMovingSolid *moving = &recorder->play->scene.moving.items[index];
    if (index == recorder->moving.count) {
        NS_PUSH(recorder->moving, (NsSeries){0});
    }
    NsSeries *series = &recorder->moving.items[index];
    ns_series_add_point(series, moving->offset);
    ns_series_add(series, moving->volume.first_solid);
    ns_series_add(series, moving->volume.solid_count);
    ns_series_commit(series, tick, 5);
    for (int i = 0; i < moving->volume.solid_count; i++) {
        recorder->is_shown[moving->volume.first_solid + i] = true;
    }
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
    for (int i = 0; i < scene->moving.count; i++) {
        record_moving(recorder, i, tick);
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
        if (is_shown && is_studied(focus, &play->bots[i]) &&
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
    ns_incident_watch_observe(recorder->watch, match);
    return !focus->stops_early || tick < focus->last_tick;
}

static void find_incidents(const Recorder *recorder, const NsReplay *replay, int bots)
{
    for (int i = 0; i < replay->stored.events.count; i++) {
        const NsStoredEvent *event = &replay->stored.events.items[i];
        if (event->bot >= 0 && event->bot < bots && ns_is_incident(event)) {
            NS_PUSH(recorder->subjects[event->bot].incident_ticks,
                    ns_nearest_tick(&replay->spec.stage->profile, event->time_s));
        }
    }
}

static void add_series(cJSON *take, const Recorder *recorder, const NsStage *stage, int bots)
{
    static const char *const NAMES[SERIES_COUNT] = {"pose", "goal",   "destination",
                                                    "path", "probes", "contact"};
    cJSON *list = cJSON_AddArrayToObject(take, "bots");
    for (int i = 0; i < bots; i++) {
        cJSON *bot = ns_json_append_object(list);
        for (int series = 0; series < SERIES_COUNT; series++) {
            cJSON_AddItemToObject(bot, NAMES[series],
                                  ns_series_finish(&recorder->subjects[i].all_series[series]));
        }
        free(recorder->subjects[i].incident_ticks.items);
    }
    list = cJSON_AddArrayToObject(take, "props");
    for (int i = 0; i < stage->props.count; i++) {
        cJSON *prop = ns_json_append_object(list);
        ns_json_add_text(prop, "name", stage->props.items[i].name);
        cJSON_AddItemToObject(prop, "box", ns_series_finish(&recorder->props[i]));
    }
    list = cJSON_AddArrayToObject(take, "moving");
    for (int i = 0; i < recorder->moving.count; i++) {
        cJSON_AddItemToArray(list, ns_series_finish(&recorder->moving.items[i]));
    }
    free(recorder->moving.items);
    NsShapes solids = {0};
    for (int id = 0; id < stage->map->world.shapes.count; id++) {
        if (recorder->is_shown[id]) {
            ns_shapes_add_solid(&solids, &stage->map->world, id, false);
        }
    }
    cJSON_AddItemToObject(take, "solids", ns_shapes_finish(&solids));
}

void ns_record_match(cJSON *take, const NsReplay *replay, const NsFocus *focus, NsOutcome *outcome)
{
    const NsMatchSpec *spec = &replay->spec;
    const NsStage *stage = spec->stage;
    const int bots = (int)spec->settings->values[NS_SET_BOTS];
    const int limit_tick = ns_ticks(&stage->profile, (float)spec->settings->values[NS_SET_SECONDS]);
    const int last_tick = focus->last_tick < limit_tick ? focus->last_tick : limit_tick;
    const long long bot_ticks = (long long)bots * (last_tick - focus->first_tick);
    NsArena arena = {0};
    Recorder recorder = {.focus = focus,
                         .drives = ns_mode_of(spec->settings)->drives,
                         .is_small = ns_seconds(&stage->profile, bot_ticks) <= SMALL_MATCH_BOT_S,
                         .stride = focus->is_excerpt
                                       ? EXCERPT_STRIDE
                                       : 1 + (int)(bot_ticks * focus->arms / POSES_MAX),
                         .last_tick = last_tick,
                         .subjects = NS_ARENA_NEW(&arena, Subject, bots),
                         .is_shown = NS_ARENA_NEW(&arena, bool, stage->map->world.infos.count),
                         .props = NS_ARENA_NEW(&arena, NsSeries, stage->props.count),
                         .paths.whole = PATH_BYTES / focus->arms,
                         .probes.whole = PROBE_BYTES / focus->arms,
                         .focused.whole = FOCUS_BYTES / focus->arms};
    recorder.probe_observer = (NsProbeObserver){see_probe, &recorder};
    find_incidents(&recorder, replay, bots);
    recorder.watch = ns_incident_watch_create(
        replay, focus, cJSON_AddObjectToObject(take, "incidents"), recorder.is_shown);
    ns_match_observe(spec, observe, &recorder, outcome);
    ns_incident_watch_destroy(recorder.watch);
    cJSON_AddNumberToObject(take, "stride", recorder.stride);
    cJSON_AddNumberToObject(take, "lastTick", outcome->ticks - 1);
    add_series(take, &recorder, stage, bots);
    cJSON_AddItemToObject(take, "ball", ns_series_finish(&recorder.ball));
    cJSON_AddItemToObject(take, "obstacles", ns_series_finish(&recorder.obstacles));
    ns_arena_free(&arena);
}
