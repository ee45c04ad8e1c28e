#include "sim/core/diagnosis.h"

#include "sim/core/activities.h"
#include "sim/core/probes.h"
#include "sim/core/surroundings.h"

/* A jump or a drop is to blame only this near to it. */
static const float NEAR_LINK_U = 128.0f;

/* A body with good grip turns round in less. */
static const float SKID_S = 0.5f;

/* An overshoot further off than this was at another place. */
static const float SWING_U = 256.0f;

/* A bot that has arrived turns round and leaves in this time. */
static const float TURNING_S = 2.0f;

/* As far off the mesh as followers look for a destination's area. */
static const float DESTINATION_SEARCH_U = 200.0f;

/* Enough to keep a hull off level ground. */
static const float SOLE_U = 1.0f;

#define CAUSE(name, help)                                                                          \
    {                                                                                              \
        "episodes_" name, NS_NEUTRAL, "Stuck episodes " help                                       \
    }

static const NsMetric METRICS[NS_CAUSE_COUNT] = {
    [NS_CAUSE_STALE_GOAL] =
        CAUSE("stale_goal", "with a goal that was in the clear when it was chosen, and is not now"),
    [NS_CAUSE_PATH_THROUGH_SOLID] =
        CAUSE("path_through_solid", "on a line that a solid blocked from the first"),
    [NS_CAUSE_PROP] = CAUSE("prop", "on a line that a prop blocks"),
    [NS_CAUSE_ANOTHER_BOT] = CAUSE("another_bot", "against another bot"),
    [NS_CAUSE_ABOVE_PATH] = CAUSE("above_path", "on a floor above the path"),
    [NS_CAUSE_FAILED_JUMP] = CAUSE("failed_jump", "at a jump, a drop, a ladder or a jump pad"),
    [NS_CAUSE_MOVER] = CAUSE("mover", "at, on or under a lift, a sliding door or another mover"),
    [NS_CAUSE_WATER] = CAUSE("water", "while swimming, or trying to climb out of water"),
    [NS_CAUSE_NO_PATH] = CAUSE("no_path", "at the end of a path that cannot reach the destination"),
    [NS_CAUSE_OVERSHOOT] = CAUSE("overshoot", "running past the goal, with nothing in the way"),
    [NS_CAUSE_DOOR] = CAUSE("door", "on a line that a door blocks"),
    [NS_CAUSE_LOW_CEILING] =
        CAUSE("low_ceiling", "standing, against something that a crouch would clear"),
    [NS_CAUSE_TURNED_BACK] = CAUSE(
        "turned_back", "with nothing in the way, just after an arrival that sent the bot back"),
    [NS_CAUSE_OTHER] = CAUSE("other", "with none of those causes"),
};

const NsModule NS_CAUSES = {"causes", "Why bots get stuck", NULL, 0, METRICS, NS_CAUSE_COUNT};

const char *ns_cause_name(NsCause cause)
{
    return METRICS[cause].name + sizeof "episodes";
}

static void note_path(NsGoalLog *goal_log, const NsPath *path, int goal)
{
    goal_log->goal_kind = path->points[goal].kind;
    if (goal_log->goal_kind != NS_POINT_ON_GROUND) {
        goal_log->has_link = true;
        goal_log->link_at = goal_log->goal;
    }
    for (int i = 0; i < goal && i < NS_POINTS_BEHIND; i++) {
        goal_log->leg_kind = path->points[goal - 1].kind;
        goal_log->behind[i] = path->points[goal - 1 - i].position;
        goal_log->behind_areas[i] = path->points[goal - 1 - i].area;
        goal_log->behind_count = i + 1;
    }
}

/* One that is steered on every tick may cross its goal and come back between two thinks. */
static bool trembles_over(const NsGoalLog *goal_log, const NsBot *bot, NsVec3 goal)
{
    const NsVec3 feet = bot->body.position;
    const float stride_u = ns_length(ns_flattened(bot->body.velocity)) * ns_think_s(&bot->profile);
    return ns_within(goal, goal_log->goal, 0.0f) && ns_distance_2d(feet, goal) < stride_u / 2 &&
           ns_distance_2d(feet, goal_log->last_feet) < stride_u / 2;
}

/* It runs on past the goal that it was closing on, or skids away from its goal as it brakes. A bot
 * that bounces off something, or wriggles, has overshot nothing. */
static void note_overshoot(NsGoalLog *goal_log, const NsBot *bot, NsIntent intent)
{
    const NsVec3 feet = bot->body.position;
    const NsVec3 velocity = ns_flattened(bot->body.velocity);
    const float closing = ns_dot(velocity, ns_sub(intent.goal, feet));
    const bool has_passed =
        ns_dot(velocity, ns_sub(goal_log->goal, feet)) < 0.0f ||
        ns_distance_2d(goal_log->goal, feet) < 2 * bot->profile.agent.half_width_u;
    const bool runs_on =
        intent.has_goal && closing < 0.0f && ns_dot(velocity, goal_log->last_velocity) > 0.0f;
    const bool brakes = ns_length(velocity) < ns_length(goal_log->last_velocity);
    goal_log->skidded_s =
        runs_on && brakes ? goal_log->skidded_s + ns_think_s(&bot->profile) : 0.0f;
    if ((runs_on && goal_log->was_closing && has_passed) || goal_log->skidded_s >= SKID_S ||
        (intent.has_goal && trembles_over(goal_log, bot, intent.goal))) {
        goal_log->has_overshot = true;
        goal_log->overshot_at = feet;
    }
    if (!ns_within(feet, goal_log->overshot_at, SWING_U) || bot->fighting || !bot->body.on_ground ||
        bot->body.blocked_tick != goal_log->blocked_tick) {
        goal_log->has_overshot = false;
    }
    goal_log->was_closing = intent.has_goal && closing > 0.0f;
    goal_log->last_velocity = velocity;
    goal_log->blocked_tick = bot->body.blocked_tick;
}

void ns_goal_log_update(NsGoalLog *goal_log, const NsBot *bot, const NsOrder *order,
                        NsIntent intent)
{
    /* The intent answers the order before this one. */
    const NsVec3 destination = intent.has_goal ? goal_log->next_destination : order->destination;
    /* Turning round for a new destination is no overshoot. */
    if (!ns_within(destination, goal_log->destination, bot->profile.agent.half_width_u)) {
        goal_log->was_closing = goal_log->has_overshot = false;
    }
    goal_log->turning_s =
        order->arrived ? TURNING_S : goal_log->turning_s - ns_think_s(&bot->profile);
    note_overshoot(goal_log, bot, intent);
    goal_log->destination = destination;
    goal_log->next_destination = order->destination;
    if (intent.has_goal &&
        (!goal_log->kept_goal || !ns_within(intent.goal, goal_log->goal, 0.0f))) {
        goal_log->has_goal = true;
        goal_log->goal = intent.goal;
        goal_log->chosen_at = goal_log->behind[0] = goal_log->last_feet;
        goal_log->behind_areas[0] = NS_NO_AREA;
        goal_log->behind_count = 1;
        goal_log->goal_kind = goal_log->leg_kind = NS_POINT_ON_GROUND;
        if (intent.path != NULL) {
            note_path(goal_log, intent.path, intent.goal_index);
        }
        goal_log->passed_count =
            intent.write_behind != NULL
                ? intent.write_behind(intent.keeper, goal_log->passed, NS_POINTS_BEHIND)
                : 0;
    }
    goal_log->kept_goal = intent.has_goal;
    goal_log->activity = intent.activity;
    goal_log->route = order->route;
    goal_log->chases = order->chase;
    goal_log->last_feet = bot->body.position;
}

/* A hull is taken to step over what is low and to duck under what is high. That does not hold for
 * the fixed solid that has just stopped the bot, such as the foot of a steep slope. */
static NsHit sweep_hull(const NsPlay *play, const NsBot *bot, NsVec3 from, NsVec3 to)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsHit usual =
        ns_scene_sweep_solids(&play->scene, ns_agent_hull_above_step(agent), from, to);
    const int contact = ns_play_contact(play, bot);
    if (ns_hit_something(usual) || ns_scene_info_of(&play->scene, contact) == NULL) {
        return usual;
    }
    const float height_u = bot->body.crouched ? agent->crouch_height_u : agent->height_u;
    const NsBox hull = ns_hull(agent->half_width_u, SOLE_U, height_u);
    const NsHit whole = ns_scene_sweep_solids(&play->scene, hull, from, to);
    /* A line that rises to a goal on a kerb clears the edge, but the body keeps to the ground. It
     * may since have slid along that face, to another of its triangles. */
    if (whole.solid != contact && agent->is_cylinder) {
        const NsVec3 feet = bot->last_ground;
        from.z = to.z = feet.z;
        const NsHit level = ns_scene_sweep_solids(&play->scene, hull, from, to);
        const float apart_u = ns_dot(ns_sub(ns_hit_position(level, from, to), feet), level.normal);
        return !ns_scene_is_ground(&play->scene, level) && fabsf(apart_u) <= SOLE_U ? level : usual;
    }
    return whole.solid == contact ? whole : usual;
}

NsLineTest ns_test_line(const NsPlay *play, const NsBot *bot, NsVec3 from, NsVec3 to)
{
    const NsAgent *agent = &bot->profile.agent;
    const int solid = sweep_hull(play, bot, from, to).solid;
    /* An engine's character has no narrower probe. */
    return (NsLineTest){solid, (!agent->is_cylinder || solid == NS_NO_SOLID) &&
                                   ns_probe_walkable(&play->scene, agent, from, to)};
}

static bool is_prop(const NsScene *scene, int solid)
{
    const NsSolidInfo *info = ns_scene_info_of(scene, solid);
    return info != NULL
               ? info->kind == NS_SOLID_PROP
               : ns_scene_prop_of(scene, solid) != NS_NO_PROP || solid <= NS_SEEDED_OBSTACLE;
}

static bool is_at_link(const NsGoalLog *goal_log, NsVec3 feet)
{
    return goal_log->activity == NS_ACTIVITY_LADDER || goal_log->activity == NS_ACTIVITY_FLIGHT ||
           (goal_log->goal_kind != NS_POINT_ON_GROUND &&
            ns_distance_2d(feet, goal_log->goal) < NEAR_LINK_U) ||
           (goal_log->leg_kind != NS_POINT_ON_GROUND &&
            ns_distance_2d(feet, goal_log->behind[0]) < NEAR_LINK_U);
}

/* Such a bot plans from the area that it left, which it cannot get back to. */
static bool fell_short(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot)
{
    const NsVec3 feet = bot->last_ground;
    const NsAgent *agent = &bot->profile.agent;
    return goal_log->has_link && ns_distance_2d(feet, goal_log->link_at) < NEAR_LINK_U &&
           ns_min(goal_log->link_at.z, goal_log->goal.z) > feet.z + agent->step_u &&
           ns_mesh_area_between(play->mesh, feet, feet.z - ns_agent_level_u(agent),
                                feet.z + ns_agent_level_u(agent)) == NS_NO_AREA;
}

/* On a slope a leg is a chord below the ground, so the goal itself must be lower too. */
static bool is_above_path(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot)
{
    const NsVec3 feet = bot->last_ground;
    const float stride_z = feet.z - ns_agent_level_u(&bot->profile.agent);
    const NsVec3 beneath = ns_nearest_on_segment_2d(goal_log->behind[0], goal_log->goal, feet);
    return goal_log->goal.z < stride_z && beneath.z < stride_z &&
           !ns_play_in_view(play, feet, goal_log->goal);
}

/* Then it has not strayed: the path itself leads down from here. */
static bool stands_on_path(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot)
{
    const NsVec3 feet = bot->last_ground;
    for (int i = 0; i < goal_log->behind_count && bot->area != NS_NO_AREA; i++) {
        if (goal_log->behind_areas[i] == bot->area) {
            return feet.z - ns_area_height(ns_mesh_area(play->mesh, bot->area), feet) <=
                   ns_agent_level_u(&bot->profile.agent);
        }
    }
    return false;
}

/* Whether a hull that kept to the path itself would meet `solid`. */
static bool path_meets(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot, int solid)
{
    NsVec3 to = goal_log->goal;
    for (int i = 0; i < goal_log->behind_count; to = goal_log->behind[i++]) {
        const NsVec3 from = goal_log->behind[i];
        const NsHit hit = sweep_hull(play, bot, from, to);
        if (ns_hit_something(hit) &&
            (hit.solid == solid || ns_within(ns_hit_position(hit, from, to), bot->last_ground,
                                             2 * bot->profile.agent.half_width_u))) {
            return true;
        }
    }
    return false;
}

/* The line was clear when the goal was chosen, or the path is, and the way from here is not. */
static bool is_stale(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot,
                     NsLineTest now, int blocker)
{
    /* On a grid, the hull is not what these probes sweep. */
    if (play->stage->cells != NULL || goal_log->leg_kind != NS_POINT_ON_GROUND ||
        goal_log->goal_kind == NS_POINT_LADDER || (now.solid == NS_NO_SOLID && now.probe_passes)) {
        return false;
    }
    const NsLineTest then = ns_test_line(play, bot, goal_log->chosen_at, goal_log->goal);
    if (bot->profile.agent.is_cylinder) {
        return then.probe_passes;
    }
    return (then.probe_passes && (!now.probe_passes || then.solid == NS_NO_SOLID)) ||
           (blocker != NS_NO_SOLID && goal_log->goal_kind == NS_POINT_ON_GROUND &&
            !path_meets(goal_log, play, bot, blocker));
}

static float passable_length(const void *agent, const NsLink *link)
{
    return ns_link_passable(link, agent) ? link->length_u : -1.0f;
}

/* No links lead to the destination, and the bot has gone as far as they do. What stops it earlier
 * on such a path is a cause of its own. */
static bool is_at_dead_end(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot)
{
    if (play->stage->cells != NULL || bot->area == NS_NO_AREA) {
        return false;
    }
    const NsAgent *agent = &bot->profile.agent;
    const NsReach *reach = play->stage->body_reach[play->mesh_index];
    const NsVec3 destination = goal_log->destination;
    int area = ns_mesh_area_under(play->mesh, agent, destination);
    if (area == NS_NO_AREA) {
        area = ns_mesh_nearest_area(play->mesh, destination, DESTINATION_SEARCH_U, NULL, NULL);
    }
    if (area != NS_NO_AREA && reach[area] == NS_REACH_INSIDE &&
        reach[bot->area] != NS_REACH_STRANDED) {
        return false;
    }
    NsRoute route;
    ns_route_find(&route, play->mesh, goal_log->search, bot->area, area, destination,
                  passable_length, agent);
    return !route.complete && route.link_count < NS_ROUTE_LINKS_MAX &&
           (route.link_count == 0 || !goal_log->kept_goal ||
            ns_distance_2d(goal_log->goal, destination) <= agent->half_width_u ||
            ns_within(ns_area_nearest(ns_mesh_area(play->mesh, route.end_area), bot->last_ground),
                      bot->last_ground, 2 * agent->half_width_u));
}

/* Another bot that it cannot or will not walk through is within a body's width of it. */
static bool is_hemmed_in(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot)
{
    const NsBox near =
        ns_box_grown(ns_body_box(&bot->body), 2 * bot->profile.agent.half_width_u, 0.0f);
    for (int i = 0; i < play->bot_count && (play->scene.bodies_collide || goal_log->avoids_bots);
         i++) {
        const NsBot *other = &play->bots[i];
        if (other != bot && other->alive && ns_box_overlaps(near, ns_body_box(&other->body))) {
            return true;
        }
    }
    return false;
}

/* Whether a solid stands on the line itself, and does not just catch the hull's side. */
static bool is_line_cut(const NsPlay *play, const NsBot *bot, NsVec3 from, NsVec3 to)
{
    const NsAgent *agent = &bot->profile.agent;
    return ns_hit_something(
        ns_scene_probe(&play->scene, ns_hull(SOLE_U, agent->step_u, agent->height_u), from, to));
}

/* A solid is in the bot's way, but its path goes round that. A path may graze the corner, so it is
 * enough that its middle is clear if the bot's own line is cut. */
static bool has_cut_corner(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot,
                           NsLineTest now)
{
    const NsVec3 feet = bot->last_ground;
    NsVec3 to = goal_log->goal;
    bool has = goal_log->passed_count > 0 && now.solid != NS_NO_SOLID;
    const bool is_cut = has && is_line_cut(play, bot, feet, to);
    for (int i = 0; i < goal_log->passed_count && has; to = goal_log->passed[i++]) {
        const NsVec3 from = goal_log->passed[i];
        has = ns_test_line(play, bot, from, to).solid == NS_NO_SOLID ||
              (is_cut && !is_line_cut(play, bot, from, to) &&
               !is_line_cut(play, bot, ns_at_height(from, feet.z), ns_at_height(to, feet.z)));
    }
    return has;
}

/* A body's width further on, there is room for it to crouch and none to stand. */
static bool could_duck_under(const NsPlay *play, const NsBot *bot, NsVec3 goal)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->last_ground;
    const NsVec3 ahead = ns_along(feet, ns_heading(feet, goal), 2 * agent->half_width_u);
    const NsBox standing = ns_hull(agent->half_width_u, agent->step_u, agent->height_u);
    const NsBox crouched = ns_hull(agent->half_width_u, SOLE_U, agent->crouch_height_u);
    return !bot->body.crouched &&
           ns_hit_something(ns_scene_probe(&play->scene, standing, feet, ahead)) &&
           !ns_hit_something(ns_scene_probe(&play->scene, crouched, feet, ahead));
}

static NsCause cause_of_solid(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot,
                              int solid)
{
    const NsSolidInfo *info = ns_scene_info_of(&play->scene, solid);
    if (info != NULL && (info->kind == NS_SOLID_DOOR || info->kind == NS_SOLID_SLIDING_DOOR)) {
        return NS_CAUSE_DOOR;
    }
    return info != NULL && could_duck_under(play, bot, goal_log->goal)
               ? NS_CAUSE_LOW_CEILING
               : NS_CAUSE_PATH_THROUGH_SOLID;
}

NsCause ns_diagnose(const NsGoalLog *goal_log, const NsPlay *play, const NsBot *bot)
{
    const NsScene *scene = &play->scene;
    const int contact = ns_play_contact(play, bot);
    if (contact >= ns_scene_solid_of_body(scene, 0)) {
        return NS_CAUSE_ANOTHER_BOT;
    }
    if (ns_mover_at_hand(play, bot) != NS_NO_SOLID) {
        return NS_CAUSE_MOVER;
    }
    if (ns_water_at_hand(play, bot) != NULL) {
        return NS_CAUSE_WATER;
    }
    if (is_at_dead_end(goal_log, play, bot)) {
        return NS_CAUSE_NO_PATH;
    }
    if (!goal_log->has_goal) {
        return is_prop(scene, contact) ? NS_CAUSE_PROP : NS_CAUSE_OTHER;
    }
    const NsVec3 feet = bot->last_ground;
    const NsLineTest now = ns_test_line(play, bot, feet, goal_log->goal);
    const int blocker = contact != NS_NO_SOLID ? contact : now.solid;
    if (ns_is_mover_solid(play, blocker)) {
        return NS_CAUSE_MOVER;
    }
    if (goal_log->leg_kind == NS_POINT_ON_GROUND && is_above_path(goal_log, play, bot)) {
        return stands_on_path(goal_log, play, bot) ? NS_CAUSE_FAILED_JUMP : NS_CAUSE_ABOVE_PATH;
    }
    if (fell_short(goal_log, play, bot)) {
        return NS_CAUSE_FAILED_JUMP;
    }
    if (is_hemmed_in(goal_log, play, bot) && !is_line_cut(play, bot, feet, goal_log->goal)) {
        return NS_CAUSE_ANOTHER_BOT;
    }
    if (has_cut_corner(goal_log, play, bot, now) || is_stale(goal_log, play, bot, now, blocker)) {
        return NS_CAUSE_STALE_GOAL;
    }
    if (is_prop(scene, blocker)) {
        return NS_CAUSE_PROP;
    }
    if (is_at_link(goal_log, feet)) {
        return NS_CAUSE_FAILED_JUMP;
    }
    if (blocker != NS_NO_SOLID && (now.solid != NS_NO_SOLID || contact == NS_BLOCKED_CELL)) {
        return cause_of_solid(goal_log, play, bot, blocker);
    }
    if (blocker != NS_NO_SOLID) {
        return NS_CAUSE_OTHER;
    }
    return goal_log->has_overshot       ? NS_CAUSE_OVERSHOOT
           : goal_log->turning_s > 0.0f ? NS_CAUSE_TURNED_BACK
                                        : NS_CAUSE_OTHER;
}

static void fill_cause(NsEvent *event, NsCause cause)
{
    event->cause = cause == NS_CAUSE_OTHER         ? event->cause
                   : cause == NS_CAUSE_ANOTHER_BOT ? "bot"
                                                   : ns_cause_name(cause);
}

static bool is_unblocked(const NsEvent *event)
{
    return event->cause != NULL && strcmp(event->cause, NS_UNBLOCKED) == 0;
}

void ns_diagnose_unblocked(const NsGoalLog *goal_log, const NsPlay *play, NsEvent *event)
{
    if (is_unblocked(event)) {
        fill_cause(event, ns_diagnose(goal_log, play, &play->bots[event->bot]));
    }
}

void ns_diagnose_stuck(NsGoalLog *goal_log, NsPlay *play, NsEvent *stuck)
{
    if (stuck->begins_episode) {
        goal_log->episode_cause = ns_diagnose(goal_log, play, &play->bots[stuck->bot]);
    }
    const NsCause cause = goal_log->episode_cause;
    ns_diagnose_unblocked(goal_log, play, stuck);
    if (is_unblocked(stuck)) {
        fill_cause(stuck, cause);
    }
    if (!stuck->begins_episode) {
        return;
    }
    NsEvent episode = *stuck;
    episode.kind = "episode";
    episode.cause = ns_cause_name(cause);
    episode.begins_episode = false;
    ns_play_note(play, episode);
    play->metrics[ns_first_metric_of(&NS_CAUSES) + (int)cause]++;
    ns_count_activity(play, &play->bots[stuck->bot], goal_log->activity, goal_log->route,
                      goal_log->chases);
}
