#include "sim/follow/detour/rider.h"

static const float ON_MESH_U = 1.0f;
static const float SEARCH_U = 200.0f;
static const float STILL_U_PER_S = 1.0f;

NsRider ns_rider_make(NsPlay *play, NsDetourAgents *agents, NsBot *bot)
{
    return (NsRider){.play = play, .agents = agents, .bot = bot, .trigger_tick = -1};
}

/* Not the floor below a ledge that the body overhangs, nor the far side of a wall. */
static bool is_beside(const void *context, NsVec3 feet, NsVec3 spot)
{
    const NsPlay *play = context;
    return fabsf(spot.z - feet.z) <= play->profile->agent.step_u &&
           ns_play_in_view(play, feet, spot);
}

static bool is_below(const void *context, NsVec3 feet, NsVec3 spot)
{
    return spot.z < feet.z && ns_play_in_view(context, feet, ns_at_height(spot, feet.z));
}

static int area_of(const NsPlay *play, NsVec3 feet)
{
    const NsAgent *agent = &play->profile->agent;
    int area =
        ns_mesh_area_between(play->mesh, feet, feet.z - agent->step_u, feet.z + agent->step_u);
    if (area == NS_NO_AREA) {
        area = ns_mesh_nearest_area(play->mesh, feet, 4 * agent->half_width_u, is_beside, play);
    }
    if (area == NS_NO_AREA) {
        area = ns_mesh_nearest_area(play->mesh, feet, SEARCH_U, is_below, play);
    }
    return area != NS_NO_AREA ? area
                              : ns_mesh_nearest_area(play->mesh, feet, SEARCH_U, is_beside, play);
}

static void forget_goal(NsRider *rider)
{
    rider->sent = false;
    rider->advice = (NsDetourAdvice){0};
}

/* Returns the height that it last stood at if it has just landed, or else its own. */
static float note_footing(NsRider *rider)
{
    const NsWalker *body = &rider->bot->body;
    const float from_z = rider->was_airborne ? rider->ground_z : body->position.z;
    rider->was_airborne = !body->on_ground;
    rider->ground_z = body->on_ground ? body->position.z : rider->ground_z;
    return from_z;
}

void ns_rider_keep_up(NsRider *rider)
{
    const NsBot *bot = rider->bot;
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    const float from_z = note_footing(rider);
    const NsVec3 tracked = rider->placed ? ns_detour_track(rider->agents, bot->index, feet) : feet;
    if (rider->placed && (!bot->body.on_ground || (ns_plan_distance(tracked, feet) <= ON_MESH_U &&
                                                   fabsf(tracked.z - feet.z) <= agent->step_u))) {
        return;
    }
    const int area = area_of(rider->play, feet);
    if (area == NS_NO_AREA) {
        return;
    }
    const NsVec3 spot = ns_area_nearest(ns_mesh_area(rider->play->mesh, area), feet);
    if (rider->placed &&
        (ns_detour_is_on(rider->agents, bot->index, area) ||
         ns_distance(feet, tracked) <= ns_distance(feet, spot) + agent->half_width_u / 2)) {
        return;
    }
    if (rider->sent && feet.z < ns_min(from_z, tracked.z) - agent->step_u) {
        ns_record_fall(rider->play, bot, rider->advice.corner, "landing");
    }
    ns_detour_place(rider->agents, bot->index, area, spot);
    rider->placed = true;
    forget_goal(rider);
}

/* A trigger acts whether the bot meant it or not, and leaves the agent far behind. */
static void notice_trigger(NsRider *rider)
{
    const NsBot *bot = rider->bot;
    if (!ns_rider_is_triggered(rider)) {
        return;
    }
    rider->trigger_tick = bot->body.triggered_tick;
    const NsLink *planned = rider->traverse.stage != NS_TRAVERSE_NONE ? rider->traverse.link
                            : rider->sent ? ns_detour_next_link(rider->agents, bot->index)
                                          : NULL;
    rider->traverse = ns_traverse_of_trigger(rider->play, bot, planned);
    rider->placed = false;
    forget_goal(rider);
}

static bool keep_crossing(NsRider *rider)
{
    const NsTraverse before = rider->traverse;
    const NsBot *bot = rider->bot;
    if (before.stage == NS_TRAVERSE_NONE) {
        return false;
    }
    if (ns_traverse_steer(&rider->traverse, rider->play, rider->bot)) {
        note_footing(rider);
        return true;
    }
    if (before.stage == NS_TRAVERSE_THROWN && before.link != NULL && bot->body.on_ground &&
        bot->body.position.z < before.end.z - bot->profile.agent.max_jump_u) {
        ns_record_fall(rider->play, bot, before.end, "landing");
    }
    return false;
}

/* It has come to the end of a path that does not lead to the goal. */
static bool has_run_out(const NsRider *rider)
{
    const NsDetourAdvice *advice = &rider->advice;
    const NsAgent *agent = &rider->bot->profile.agent;
    return !advice->under_way &&
           (!advice->complete || ns_plan_distance(advice->end, rider->goal) > agent->half_width_u ||
            fabsf(advice->end.z - rider->goal.z) > 2 * agent->step_u);
}

static bool needs_search(const NsRider *rider, NsVec3 destination, bool doubts_path)
{
    if (rider->advice.searching || !ns_play_due(rider->play, rider->watch.no_path_tick)) {
        return false;
    }
    return !rider->sent || doubts_path || has_run_out(rider) ||
           (ns_play_due(rider->play, rider->throttle_tick) &&
            ns_distance(rider->goal, destination) >
                NS_CHASE_TOLERANCE * ns_distance(rider->bot->body.position, destination));
}

static void plan(NsRider *rider, const NsOrder *order, bool doubts_path)
{
    const int index = rider->bot->index;
    if (rider->sent && (!order->go || order->errand != rider->errand)) {
        ns_detour_stop(rider->agents, index);
        forget_goal(rider);
    }
    if (order->errand != rider->errand) {
        rider->errand = order->errand;
        rider->watch.no_path_tick = 0;
    }
    if (!order->go || !needs_search(rider, order->destination, doubts_path)) {
        return;
    }
    rider->goal = order->destination;
    rider->throttle_tick = ns_play_after(rider->play, NS_CHASE_THROTTLE_S);
    if (rider->placed && ns_detour_request(rider->agents, index, rider->goal)) {
        rider->sent = rider->advice.searching = true;
    } else {
        forget_goal(rider);
        ns_watch_no_path(&rider->watch, rider->play, rider->bot, rider->goal);
    }
}

void ns_rider_think(NsRider *rider, const NsOrder *order)
{
    notice_trigger(rider);
    const bool crossing = keep_crossing(rider);
    const bool trying = crossing || (order->go && rider->advice.under_way);
    const bool stuck = ns_watch_for_stuck(&rider->watch, rider->play, rider->bot, trying,
                                          crossing ? rider->traverse.end : rider->advice.corner);
    if (crossing) {
        return;
    }
    ns_rider_keep_up(rider);
    plan(rider, order, stuck && !order->keep_path_when_stuck);
}

void ns_rider_consult(NsRider *rider)
{
    NsBot *bot = rider->bot;
    const NsDetourAdvice *advice = &rider->advice;
    rider->advice = ns_detour_advise(rider->agents, bot->index);
    if (advice->answered) {
        ns_count_search(rider->play);
    }
    if (advice->answered && bot->planned_length_u < 0.0f) {
        bot->planned_length_u = advice->length_u + ns_distance(advice->end, rider->goal);
    }
    if (advice->answered && (!advice->complete || has_run_out(rider)) &&
        ns_play_due(rider->play, rider->watch.no_path_tick)) {
        ns_watch_no_path(&rider->watch, rider->play, bot, rider->goal);
    }
    if (advice->link != NULL) {
        rider->traverse = ns_traverse_of_link(rider->play, bot, advice->link);
        ns_traverse_steer(&rider->traverse, rider->play, bot);
    }
}

/* The mesh marks the ground under a low roof, but the hull meets the roof before the feet get
 * there. */
static bool must_duck(const NsPlay *play, const NsBot *bot, NsVec3 ahead)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    if (agent->crouch_height_u >= agent->height_u) {
        return false;
    }
    if (bot->area != NS_NO_AREA && (ns_mesh_area(play->mesh, bot->area)->flags & NS_AREA_CROUCH)) {
        return true;
    }
    const NsHit standing = ns_scene_probe(
        &play->scene, ns_hull(agent->half_width_u, agent->step_u, agent->height_u), feet, ahead);
    return ns_hit_something(standing) &&
           ns_scene_probe(&play->scene, ns_agent_hull_above_step(agent), feet, ahead).fraction >
               standing.fraction;
}

/* A walker's push is in proportion to the speed that it asks for, and at a low one friction wins.
 * So it asks for as much as gets it to the wanted speed by the time that it is next steered. */
static NsVec3 against_friction(const NsBot *bot, NsVec3 velocity, float held_s)
{
    const NsProfile *profile = &bot->profile;
    const float wanted_u_per_s = ns_length(velocity);
    const float lack_u_per_s = wanted_u_per_s - ns_dot(bot->body.velocity, ns_unit(velocity));
    const float push_u_per_s2 =
        profile->stop_speed_u_per_s * profile->friction_per_s + lack_u_per_s / held_s;
    return ns_scale(ns_unit(velocity),
                    ns_max(wanted_u_per_s, push_u_per_s2 / profile->acceleration_per_s));
}

void ns_rider_move(NsRider *rider, NsVec3 velocity, int held_ticks)
{
    NsBot *bot = rider->bot;
    const float held_s = (float)held_ticks * bot->profile.tick_s;
    const NsVec3 ahead = ns_along(bot->body.position, ns_unit(velocity),
                                  bot->profile.agent.half_width_u + ns_length(velocity) * held_s);
    bot->input = (NsInput){.keys = bot->mode_keys};
    if (must_duck(rider->play, bot, ahead)) {
        bot->input.keys |= NS_KEY_CROUCH;
    }
    if (ns_length(velocity) > STILL_U_PER_S) {
        ns_ask_for_velocity(bot, ns_steers_walkers(rider->play->settings) && bot->body.on_ground
                                     ? against_friction(bot, velocity, held_s)
                                     : velocity);
    }
}
