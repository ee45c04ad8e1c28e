#include "sim/tools/hunt/dead_ends.h"

#include "nav/base/trig.h"

/* A shove carries a walking bot about as far as this much time at its speed would. */
static const float CARRY_S = 0.13f;

static const float ASIDE_MIN_DEGREES = 50.0f;
static const float ASIDE_MAX_DEGREES = 130.0f;

static const float NEAR_GOAL_U = 24.0f;
static const float WALL_NORMAL_Z_MAX = 0.5f;
static const float PROGRESS_U = 2.0f;

enum { SLIDES_MAX = 3 };

static NsVec3 move(const NsPlay *play, NsBox hull, NsVec3 from, NsVec3 to)
{
    return ns_hit_position(ns_scene_sweep_solids(&play->scene, hull, from, to), from, to);
}

/* Walks at the goal, and slides along each wall to where the goal is straight behind it. */
static bool ends_at_wall(const NsPlay *play, NsBox hull, NsVec3 goal, NsVec3 *feet)
{
    for (int slide = 0; slide < SLIDES_MAX; slide++) {
        const NsVec3 from = *feet;
        const NsHit hit = ns_scene_sweep_solids(&play->scene, hull, from, goal);
        const NsVec3 stop = ns_hit_position(hit, from, goal);
        if (!ns_hit_something(hit) || hit.starts_inside ||
            fabsf(hit.normal.z) > WALL_NORMAL_Z_MAX || ns_distance_2d(stop, goal) < NEAR_GOAL_U) {
            return false;
        }
        const NsVec3 along = ns_left_of(ns_unit(ns_flattened(hit.normal)));
        *feet = move(play, hull, stop, ns_along(stop, along, ns_dot(ns_sub(goal, stop), along)));
        if (ns_within(*feet, from, PROGRESS_U)) {
            break;
        }
    }
    return true;
}

bool ns_faces_dead_end(const NsPlay *play, const NsBot *bot, NsVec3 goal)
{
    NsVec3 feet = bot->body.position;
    return ends_at_wall(play, ns_agent_hull_above_step(&bot->profile.agent), goal, &feet);
}

bool ns_look_for_dead_end(const NsPlay *play, const NsBot *bot, NsVec3 goal, NsRandom *random,
                          NsDeadEnd *found)
{
    const NsBox hull = ns_agent_hull_above_step(&bot->profile.agent);
    const float speed_u_per_s = (float)play->settings->values[NS_SET_SHOVE_SPEED];
    const NsVec3 feet = bot->body.position;
    const NsVec3 ahead = ns_heading(feet, goal);
    const NsVec3 turn = ns_direction(
        ns_random_between(random, ASIDE_MIN_DEGREES, ASIDE_MAX_DEGREES) * NS_RADIANS_PER_DEGREE);
    const float side = ns_random_below(random, 2) == 0 ? -1.0f : 1.0f;
    *found = (NsDeadEnd){.way = ns_along(ns_scale(ahead, turn.x), ns_left_of(ahead), side * turn.y),
                         .shoves = 1 + ns_random_below(random, 2),
                         .tick = play->scene.tick};
    const NsVec3 velocity = ns_along(ns_flattened(bot->body.velocity), found->way,
                                     (float)found->shoves * speed_u_per_s);
    found->place = move(play, hull, feet, ns_along(feet, velocity, CARRY_S));
    return speed_u_per_s > 0.0f && ends_at_wall(play, hull, goal, &found->place);
}
