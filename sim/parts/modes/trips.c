/* Each bot walks to one random goal after another. */
#include "nav/base/units.h"
#include "sim/core/bot.h"
#include "sim/core/mode.h"

extern const NsMode NS_MODE_TRIPS;

static const float ARRIVAL_U = 32.0f;
static const float TIME_LIMIT_WALKS = 3.0f;
static const float TIME_LIMIT_SPARE_S = 10.0f;
static const float TRIP_MIN_U = 128.0f;
static const float CORNER_SHARE = 0.75f;

enum { GOAL_TRIES = 16 };
enum { LIMIT, FROM_GOAL, EVERYWHERE, SETTING_COUNT };
enum { TRIPS, ARRIVALS, TIMEOUTS, METRIC_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [LIMIT] = NS_INTEGER("trips.limit", NS_SCOPE_SCENARIO, 0, 0, 1000000,
                         "Trips that each bot makes before it stops; 0 for no limit"),
    [FROM_GOAL] = NS_NUMBER("trips.from_goal", NS_SCOPE_SCENARIO, 0, 0, 1, "",
                            "Chance that a bot starts at a random goal, and not at the spawn"),
    [EVERYWHERE] = NS_SWITCH("trips.everywhere", NS_SCOPE_SCENARIO, false,
                             "Put goals all over the mesh, even if the map has its own"),
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [TRIPS] = {"trips", NS_NEUTRAL, "Trips ended, by arrival, time-out or death"},
    [ARRIVALS] = {"arrivals", NS_HIGHER_IS_BETTER, "Trips that reached their goal in time"},
    [TIMEOUTS] = {"timeouts", NS_LOWER_IS_BETTER, "Trips that ran out of time"},
};

typedef struct Traveller {
    int trips_begun, start_tick;
    float straight_u;
    NsVec3 goal;
    bool travelling;
} Traveller;

typedef struct Trips {
    NsPlay *play;
    double *metrics;
    int limit, finished_bots;
    float trip_min_u;
    Traveller *travellers;
} Trips;

/* Of the goals and the match's spawn, the one furthest from `point`. */
static NsVec3 furthest_from(const NsStage *stage, int spawn, NsVec3 point)
{
    NsVec3 furthest = stage->spawns.items[spawn];
    for (int i = 0; i < stage->goals.count; i++) {
        if (ns_distance(stage->goals.items[i], point) > ns_distance(furthest, point)) {
            furthest = stage->goals.items[i];
        }
    }
    return furthest;
}

/* Every place is at least this far from one of the two ends of the map. */
static float half_span(const NsStage *stage, int spawn)
{
    const NsVec3 end = furthest_from(stage, spawn, stage->spawns.items[spawn]);
    return ns_distance(end, furthest_from(stage, spawn, end)) / 2;
}

/* A bare floor is one area, and so has only the goal at its centre. */
static void add_goals_in_corners(NsStage *stage)
{
    const NsMesh *mesh = ns_stage_mesh(stage);
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        for (int k = 0; k < area->corner_count && ns_stage_reach(stage, i) == NS_REACH_INSIDE;
             k++) {
            NsVec3 feet;
            if (ns_stage_stand(stage, ns_lerp(area->centre, area->corners[k], CORNER_SHARE), true,
                               &feet) &&
                !ns_stage_is_unsafe(stage, feet) && ns_stage_is_common_ground(stage, feet)) {
                NS_PUSH(stage->goals, feet);
            }
        }
    }
}

static bool prepare(NsStage *stage, const NsSettings *settings, NsError *error)
{
    (void)error;
    if (ns_settings_of(settings, &NS_MODE_TRIPS.module)[EVERYWHERE] != 0 &&
        ns_map_count_markers(stage->map, NS_MARKER_GOAL) > 0) {
        ns_stage_derive_goals(stage);
    }
    if (stage->goals.count == 1 && stage->spawns_derived &&
        ns_map_count_markers(stage->map, NS_MARKER_GOAL) == 0) {
        add_goals_in_corners(stage);
    }
    return true;
}

static bool check(const NsStage *stage, int spawn, NsError *error)
{
    return half_span(stage, spawn) > ARRIVAL_U ||
           NS_FAIL(error, "trips needs goals, or a goal and the spawn, more than %s apart",
                   ns_length_text(stage->map->frame, 2 * ARRIVAL_U).text);
}

/* It stays at the spawn if it finds no goal with room to stand. */
static void scatter(NsPlay *play, NsBot *bot, double chance)
{
    const NsPointList *goals = &play->stage->goals;
    NsRandom random = ns_random_stream(play->seed, "first place", bot->index, 0);
    const int tries = ns_random_chance(&random, chance) ? GOAL_TRIES : 0;
    for (int i = 0; i < tries; i++) {
        NsVec3 feet;
        if (ns_stage_stand(play->stage, goals->items[ns_random_below(&random, goals->count)], false,
                           &feet) &&
            ns_bot_fits(play, bot, feet)) {
            ns_bot_put_down(play, bot, feet, bot->view.facing);
            return;
        }
    }
}

static void *create(NsPlay *play)
{
    Trips *trips = NS_ARENA_NEW(&play->arena, Trips, 1);
    trips->play = play;
    trips->metrics = play->metrics + ns_first_metric_of(&NS_MODE_TRIPS.module);
    const double *settings = ns_settings_of(play->settings, &NS_MODE_TRIPS.module);
    trips->limit = (int)settings[LIMIT];
    /* In an engine's small room, every trip would otherwise be between its two ends. */
    trips->trip_min_u = play->profile->agent.is_cylinder
                            ? ns_min(TRIP_MIN_U, half_span(play->stage, play->spawn))
                            : TRIP_MIN_U;
    trips->travellers = NS_ARENA_NEW(&play->arena, Traveller, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        scatter(play, ns_play_bot(play, i), settings[FROM_GOAL]);
        trips->travellers[i].goal = play->bots[i].body.position;
    }
    return trips;
}

/* The goal depends on the last goal, never on where the bot is, so that every arm gets the same. */
static void begin_trip(const Trips *trips, NsBot *bot, NsOrder *order)
{
    const NsPlay *play = trips->play;
    const NsPointList *goals = &play->stage->goals;
    Traveller *traveller = &trips->travellers[bot->index];
    NsRandom random = ns_random_stream(play->seed, "goal", bot->index, traveller->trips_begun++);
    const NsVec3 last = traveller->goal;
    for (int i = 0; i < GOAL_TRIES && ns_within(traveller->goal, last, trips->trip_min_u); i++) {
        traveller->goal = goals->items[ns_random_below(&random, goals->count)];
    }
    if (ns_within(traveller->goal, last, trips->trip_min_u)) {
        traveller->goal = furthest_from(play->stage, play->spawn, last);
    }
    traveller->start_tick = play->scene.tick;
    traveller->straight_u = ns_distance(bot->body.position, traveller->goal);
    traveller->travelling = true;
    /* Each trip is a trial of its own, so the bruises of earlier drops do not add up to a death. */
    bot->health = bot->profile.health;
    ns_mode_send(bot, order,
                 (NsOrder){.go = true, .destination = traveller->goal, .skip_ahead = true});
}

static void end_trip(Trips *trips, const NsBot *bot, const char *kind, int metric)
{
    Traveller *traveller = &trips->travellers[bot->index];
    const NsEvent event = ns_play_event_toward(trips->play, bot, kind, traveller->goal);
    ns_play_note(trips->play, ns_with_value(event, ns_seconds(trips->play->profile,
                                                              event.tick - traveller->start_tick)));
    trips->metrics[TRIPS]++;
    trips->metrics[metric]++;
    traveller->travelling = false;
    if (traveller->trips_begun == trips->limit) {
        ns_scene_note_influence(&trips->play->scene, bot->index);
        trips->finished_bots++;
    }
}

/* Within a body's width there is no room for a wall between them. */
static bool is_walled_off(const NsPlay *play, NsVec3 feet, NsVec3 goal)
{
    const NsAgent *agent = &play->profile->agent;
    return (ns_distance_2d(feet, goal) > 2 * agent->half_width_u ||
            fabsf(feet.z - goal.z) > agent->height_u) &&
           !ns_play_in_view(play, feet, goal);
}

static bool has_arrived(const NsPlay *play, const NsBot *bot, NsVec3 goal)
{
    const NsVec3 feet = bot->body.position;
    const float step_u = play->profile->agent.step_u;
    /* With a short step, a bot that stops as near as this on a slope is not level with the goal. */
    return bot->body.on_ground &&
           (ns_within(feet, goal, ARRIVAL_U) ||
            (ns_distance_2d(feet, goal) <= ARRIVAL_U && fabsf(feet.z - goal.z) <= 2 * step_u)) &&
           !is_walled_off(play, feet, goal);
}

static bool is_late(const NsPlay *play, const NsBot *bot, const Traveller *traveller)
{
    const float walk_s = ns_max(bot->planned_length_u, traveller->straight_u) / ns_top_speed(bot);
    return play->scene.tick - traveller->start_tick >=
           ns_ticks(play->profile,
                    TIME_LIMIT_WALKS * walk_s + TIME_LIMIT_SPARE_S + 2 * play->stage->ride_s);
}

static void think(void *state, NsBot *bot, NsOrder *order)
{
    Trips *trips = state;
    const Traveller *traveller = &trips->travellers[bot->index];
    if (traveller->travelling && has_arrived(trips->play, bot, traveller->goal)) {
        order->arrived = true;
        end_trip(trips, bot, "arrival", ARRIVALS);
    } else if (traveller->travelling && is_late(trips->play, bot, traveller)) {
        end_trip(trips, bot, "timeout", TIMEOUTS);
    }
    if (!traveller->travelling && (trips->limit == 0 || traveller->trips_begun < trips->limit)) {
        begin_trip(trips, bot, order);
    }
    order->go = traveller->travelling;
}

static void on_death(void *state, NsBot *bot)
{
    Trips *trips = state;
    const Traveller *traveller = &trips->travellers[bot->index];
    trips->metrics[TRIPS] += traveller->travelling;
    trips->finished_bots += traveller->travelling || traveller->trips_begun == 0;
}

static bool is_over(const void *state)
{
    const Trips *trips = state;
    return trips->finished_bots == trips->play->bot_count;
}

const NsMode NS_MODE_TRIPS = {
    .module = {"trips", "Each bot walks to one random reachable goal after another", SETTINGS,
               SETTING_COUNT, METRICS, METRIC_COUNT},
    .prepare = prepare,
    .check = check,
    .has_fixed_goals = true,
    .notes_influence = true,
    .create = create,
    .think = think,
    .on_death = on_death,
    .is_over = is_over};
