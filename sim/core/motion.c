#include "sim/core/motion.h"

#include "nav/plan/shortest.h"
#include "sim/core/mode.h"

/* A trip that fails is charged this many walks of its shortest path and the spare time, all at full
 * speed, turning and touching walls. Otherwise a bot that stood still would have the best figures.
 */
static const double FAILURE_WALKS = 3.0;
static const double FAILURE_SPARE_S = 10.0;
static const double FAILURE_TURNING_DEG_PER_S = 180.0;

/* Leaning on a wall is another contact this often. */
static const float CONTACT_S = 0.5f;
static const float MESH_SEARCH_U = 128.0f;

enum { MEASURE, SETTING_COUNT };
enum { TIME, DISTANCE, TURNING, CONTACTS, FAILURES, METRIC_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [MEASURE] = NS_SWITCH("motion.measure", NS_SCOPE_SCENARIO, false,
                          "In trips, measure travel time, path length, turning and wall contacts; "
                          "always on if any arm's follower is not master")};

static const NsMetric METRICS[METRIC_COUNT] = {
    [TIME] = {"travel_time_ratio", NS_LOWER_IS_BETTER,
              "Time on trips, over that of their shortest paths at full speed"},
    [DISTANCE] = {"distance_ratio", NS_LOWER_IS_BETTER,
                  "Distance gone on trips, over their shortest paths"},
    [TURNING] = {"turning_per_1000u", NS_LOWER_IS_BETTER,
                 "Degrees that tracks turn through, for each 1,000 u of shortest path"},
    [CONTACTS] = {"wall_contacts_per_1000u", NS_LOWER_IS_BETTER,
                  "Touches of a wall or prop, at most two a second, for each 1,000 u of shortest "
                  "path"},
    [FAILURES] = {"charged_trips", NS_LOWER_IS_BETTER,
                  "Trips that did not arrive, and so add a penalty to the four figures of motion"},
};

const NsModule NS_MOTION = {"motion",      "How bots move", SETTINGS,
                            SETTING_COUNT, METRICS,         METRIC_COUNT};

typedef struct Tally {
    double time_s, distance_u, turning_deg, contacts;
    double shortest_u, shortest_s;
} Tally;

typedef struct Track {
    bool travelling;
    int order_id, start_tick, next_contact_tick;
    NsVec3 start, goal, last;
    NsVec3 mark, course; /* where its course was last taken, and what that was */
    Tally trip;
} Track;

struct NsMotion {
    NsPlay *play;
    NsShortest *search; /* scratch, with memory of its own, so no snapshot may hold half of it */
    Track *tracks;
    Tally total;
    double *metrics;
};

bool ns_motion_is_wanted(const NsSettings *settings)
{
    return ns_settings_of(settings, &NS_MOTION)[MEASURE] != 0;
}

bool ns_motion_is_measured(const NsSettings *settings)
{
    return ns_motion_is_wanted(settings) && ns_mode_of(settings)->has_fixed_goals;
}

NsMotion *ns_motion_create(NsPlay *play)
{
    NsMotion *motion = NS_ARENA_NEW(&play->arena, NsMotion, 1);
    motion->play = play;
    /* The task's mesh, so that arms with other meshes are held to the same paths. */
    motion->search = NS_NEW(NsShortest, 1);
    *motion->search = ns_shortest_make(ns_stage_mesh(play->stage), &play->profile->agent, false);
    motion->tracks = NS_ARENA_NEW(&play->arena, Track, play->bot_count);
    motion->metrics = play->metrics + ns_first_metric_of(&NS_MOTION);
    return motion;
}

void ns_motion_destroy(NsMotion *motion)
{
    ns_shortest_free(motion->search);
    free(motion->search);
}

static NsVec3 on_mesh(const NsMesh *mesh, NsVec3 point)
{
    const int area = ns_mesh_nearest_area(mesh, point, MESH_SEARCH_U, NULL, NULL);
    return area != NS_NO_AREA ? ns_area_nearest(ns_mesh_area(mesh, area), point) : point;
}

/* Where the mesh has no way, the straight line. */
static double shortest_u(NsMotion *motion, NsVec3 from, NsVec3 to)
{
    NsShortest *search = motion->search;
    return ns_shortest_find(search, on_mesh(search->mesh, from), on_mesh(search->mesh, to))
               ? search->length_u
               : ns_distance(from, to);
}

static double speed_of(const NsBot *bot)
{
    return (double)bot->profile.normal_u_per_s * bot->body.speed_factor;
}

static double allowance_s(const NsBot *bot, double length_u)
{
    return FAILURE_WALKS * length_u / speed_of(bot) + FAILURE_SPARE_S;
}

static double elapsed_s(const NsMotion *motion, const Track *track)
{
    return ns_seconds(motion->play->profile, motion->play->scene.tick - track->start_tick);
}

static void publish(const NsMotion *motion)
{
    const Tally *total = &motion->total;
    if (total->shortest_u > 0) {
        motion->metrics[TIME] = total->time_s / total->shortest_s;
        motion->metrics[DISTANCE] = total->distance_u / total->shortest_u;
        motion->metrics[TURNING] = 1000 * total->turning_deg / total->shortest_u;
        motion->metrics[CONTACTS] = 1000 * total->contacts / total->shortest_u;
    }
}

static void end_trip(NsMotion *motion, const NsBot *bot, bool arrived)
{
    Track *track = &motion->tracks[bot->index];
    const double length_u =
        shortest_u(motion, track->start, arrived ? bot->body.position : track->goal);
    const double taken_s = elapsed_s(motion, track);
    const double charged_s = arrived ? 0.0 : fmax(taken_s, allowance_s(bot, length_u));
    Tally *total = &motion->total;
    total->time_s += fmax(taken_s, charged_s);
    total->distance_u += fmax(track->trip.distance_u, charged_s * speed_of(bot));
    total->turning_deg += fmax(track->trip.turning_deg, charged_s * FAILURE_TURNING_DEG_PER_S);
    total->contacts += fmax(track->trip.contacts, charged_s / CONTACT_S);
    total->shortest_u += length_u;
    total->shortest_s += length_u / speed_of(bot);
    motion->metrics[FAILURES] += !arrived;
    track->travelling = false;
    publish(motion);
}

void ns_motion_watch(NsMotion *motion, const NsBot *bot, const NsOrder *order)
{
    Track *track = &motion->tracks[bot->index];
    if (track->travelling && (!order->go || order->order_id != track->order_id)) {
        end_trip(motion, bot, order->arrived);
    }
    if (order->go && !track->travelling) {
        const NsVec3 feet = bot->body.position;
        *track = (Track){.travelling = true,
                         .order_id = order->order_id,
                         .start_tick = motion->play->scene.tick,
                         .start = feet,
                         .goal = order->destination,
                         .last = feet,
                         .mark = feet};
    }
}

/* Of two unit vectors. Halving the angle three times leaves one that a short series gives. */
static double degrees_between(NsVec3 a, NsVec3 b)
{
    const double y = ns_distance(a, b);
    double x = ns_length(ns_add(a, b));
    for (int i = 0; i < 3; i++) {
        x += sqrt(x * x + y * y);
    }
    const double slope = y / x;
    return 16 * slope * (1 - slope * slope * (1.0 / 3 - slope * slope / 5)) * 180 / M_PI;
}

static bool was_teleported(const NsPlay *play, const NsBody *body)
{
    return body->trigger != NS_NO_TRIGGER && body->triggered_tick == play->scene.tick &&
           play->stage->map->triggers.items[body->trigger].kind == NS_TRIGGER_TELEPORT;
}

static bool touches_wall(const NsScene *scene, const NsBody *body)
{
    return body->blocked_tick == scene->tick && body->blocker != NS_NO_SOLID &&
           body->blocker < ns_scene_solid_of_body(scene, 0);
}

void ns_motion_track(NsMotion *motion, const NsBot *bot)
{
    const NsPlay *play = motion->play;
    Track *track = &motion->tracks[bot->index];
    const NsVec3 feet = bot->body.position;
    if (!track->travelling) {
        return;
    }
    if (was_teleported(play, &bot->body)) {
        track->last = track->mark = feet;
        track->course = ns_vec(0.0f, 0.0f, 0.0f);
    }
    track->trip.distance_u += ns_distance(track->last, feet);
    track->last = feet;
    /* Over less than this, a course is only trembling. */
    if (ns_distance_2d(track->mark, feet) >= play->profile->agent.half_width_u / 2) {
        const NsVec3 course = ns_heading(track->mark, feet);
        track->trip.turning_deg +=
            ns_length(track->course) > 0.0f ? degrees_between(track->course, course) : 0.0;
        track->mark = feet;
        track->course = course;
    }
    if (touches_wall(&play->scene, &bot->body) && ns_play_due(play, track->next_contact_tick)) {
        track->trip.contacts++;
        track->next_contact_tick = ns_play_after(play, CONTACT_S);
    }
    if (!bot->alive) {
        end_trip(motion, bot, false);
    }
}

/* Whether the way that it has made good took no longer than a whole trip of that length may. */
static bool is_on_time(NsMotion *motion, const NsBot *bot)
{
    const Track *track = &motion->tracks[bot->index];
    const double taken_s = elapsed_s(motion, track);
    return taken_s <= FAILURE_SPARE_S ||
           taken_s <= allowance_s(bot, shortest_u(motion, track->start, track->goal) -
                                           shortest_u(motion, bot->body.position, track->goal));
}

/* A trip that is on time is left out, unless that would leave nothing but a perfect score. */
void ns_motion_close(NsMotion *motion)
{
    const bool any_ended = motion->total.shortest_u > 0;
    for (int i = 0; i < motion->play->bot_count; i++) {
        const NsBot *bot = &motion->play->bots[i];
        if (motion->tracks[i].travelling && !(any_ended && is_on_time(motion, bot))) {
            end_trip(motion, bot, false);
        }
    }
}
