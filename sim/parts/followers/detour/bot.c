#include "sim/parts/followers/detour/bot.h"

static const float ON_MESH_U = 1.0f;
static const float SEARCH_U = 200.0f;
static const float STILL_U_PER_S = 1.0f;

NsDetourBot ns_detour_bot_make(const NsPlay *play, NsDetourAgents *agents, const NsBot *bot)
{
    return (NsDetourBot){.play = play, .agents = agents, .bot = bot, .trigger_tick = -1};
}

/* Not the floor below a ledge that the body overhangs, nor the far side of a wall. */
static bool is_beside(const void *context, NsVec3 feet, NsVec3 spot)
{
    const NsPlay *play = context;
    return fabsf(spot.z - feet.z) <= ns_agent_level_u(&play->profile->agent) &&
           (ns_distance_2d(feet, spot) <= ON_MESH_U || ns_play_in_view(play, feet, spot));
}

static bool is_below(const void *context, NsVec3 feet, NsVec3 spot)
{
    return spot.z < feet.z && ns_play_in_view(context, feet, ns_at_height(spot, feet.z));
}

static int area_of(const NsPlay *play, NsVec3 feet)
{
    const NsAgent *agent = &play->profile->agent;
    const float level_u = ns_agent_level_u(agent);
    int area = ns_mesh_area_between(play->mesh, feet, feet.z - level_u, feet.z + level_u);
    if (area == NS_NO_AREA) {
        area = ns_mesh_nearest_area(play->mesh, feet, 4 * agent->half_width_u, is_beside, play);
    }
    if (area == NS_NO_AREA) {
        area = ns_mesh_nearest_area(play->mesh, feet, SEARCH_U, is_below, play);
    }
    return area != NS_NO_AREA ? area
                              : ns_mesh_nearest_area(play->mesh, feet, SEARCH_U, is_beside, play);
}

static void forget_goal(NsDetourBot *self)
{
    self->sent = false;
    self->advice = (NsDetourAdvice){0};
}

float ns_detour_bot_note_landing(NsDetourBot *self)
{
    const NsBody *body = &self->bot->body;
    const float from_z = self->was_airborne ? self->ground_z : body->position.z;
    self->was_airborne = !body->on_ground;
    self->ground_z = body->on_ground ? body->position.z : self->ground_z;
    return from_z;
}

void ns_detour_bot_keep_up(NsDetourBot *self)
{
    const NsBot *bot = self->bot;
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    const float from_z = ns_detour_bot_note_landing(self);
    const NsVec3 tracked = self->placed ? ns_detour_track(self->agents, bot->index, feet) : feet;
    if (self->placed &&
        (!bot->body.on_ground || (ns_distance_2d(tracked, feet) <= ON_MESH_U &&
                                  fabsf(tracked.z - feet.z) <= ns_agent_level_u(agent)))) {
        return;
    }
    const int area = area_of(self->play, feet);
    if (area == NS_NO_AREA) {
        return;
    }
    const NsVec3 spot = ns_area_nearest(ns_mesh_area(self->play->mesh, area), feet);
    if (self->placed &&
        (ns_detour_is_on(self->agents, bot->index, area) ||
         ns_distance(feet, tracked) <= ns_distance(feet, spot) + agent->half_width_u / 2)) {
        return;
    }
    if (self->sent && feet.z < ns_min(from_z, tracked.z) - ns_agent_level_u(agent)) {
        ns_record_fall(self->play, bot, self->advice.corner, "landing");
    }
    ns_detour_place(self->agents, bot->index, area, spot);
    self->placed = true;
    forget_goal(self);
}

bool ns_detour_bot_place(NsDetourBot *self)
{
    const NsVec3 feet = self->bot->body.position;
    const int area = area_of(self->play, feet);
    if (area != NS_NO_AREA) {
        ns_detour_place(self->agents, self->bot->index, area,
                        ns_area_nearest(ns_mesh_area(self->play->mesh, area), feet));
    }
    forget_goal(self);
    self->placed = area != NS_NO_AREA;
    return self->placed;
}

/* A trigger acts whether the bot meant it or not, and leaves the agent far behind. */
static void notice_trigger(NsDetourBot *self)
{
    const NsBot *bot = self->bot;
    if (!ns_detour_bot_is_triggered(self)) {
        return;
    }
    self->trigger_tick = bot->body.triggered_tick;
    const NsLink *planned = self->traverse.stage != NS_TRAVERSE_NONE ? self->traverse.link
                            : self->sent ? ns_detour_next_link(self->agents, bot->index)
                                         : NULL;
    self->traverse = ns_traverse_of_trigger(self->play, bot, planned);
    self->placed = false;
    forget_goal(self);
}

static bool keep_crossing(NsDetourBot *self)
{
    const NsTraverse before = self->traverse;
    const NsBot *bot = self->bot;
    if (before.stage == NS_TRAVERSE_NONE) {
        return false;
    }
    if (ns_traverse_steer(&self->traverse, self->play, self->bot)) {
        ns_detour_bot_note_landing(self);
        return true;
    }
    if (before.stage == NS_TRAVERSE_THROWN && before.link != NULL && bot->body.on_ground &&
        bot->body.position.z < before.end.z - bot->profile.agent.max_jump_u) {
        ns_record_fall(self->play, bot, before.end, "landing");
    }
    return false;
}

/* It has come to the end of a path that does not lead to the goal. */
static bool has_run_out(const NsDetourBot *self)
{
    const NsDetourAdvice *advice = &self->advice;
    const NsAgent *agent = &self->bot->profile.agent;
    return !advice->under_way &&
           (!advice->complete || ns_distance_2d(advice->end, self->goal) > agent->half_width_u ||
            fabsf(advice->end.z - self->goal.z) > 2 * ns_agent_level_u(agent));
}

static bool needs_search(const NsDetourBot *self, NsVec3 destination, bool doubts_path)
{
    if (self->advice.searching || !ns_play_due(self->play, self->watch.no_path_tick)) {
        return false;
    }
    return !self->sent || doubts_path || has_run_out(self) ||
           (ns_play_due(self->play, self->throttle_tick) &&
            ns_distance(self->goal, destination) >
                NS_CHASE_TOLERANCE * ns_distance(self->bot->body.position, destination));
}

/* On a slope a cylinder's feet are above the ground, and Detour would take ground further up. */
bool ns_detour_bot_request(const NsDetourBot *self)
{
    const NsAgent *agent = &self->bot->profile.agent;
    const NsMesh *mesh = self->play->mesh;
    NsVec3 goal = self->goal;
    const int area = agent->is_cylinder ? ns_mesh_area_under(mesh, agent, goal) : NS_NO_AREA;
    if (area != NS_NO_AREA) {
        goal.z = ns_area_height(ns_mesh_area(mesh, area), goal);
    }
    return ns_detour_request(self->agents, self->bot->index, goal);
}

static void plan(NsDetourBot *self, const NsOrder *order, bool doubts_path)
{
    const int index = self->bot->index;
    if (self->sent && (!order->go || order->order_id != self->order_id)) {
        ns_detour_stop(self->agents, index);
        forget_goal(self);
    }
    if (order->order_id != self->order_id) {
        self->order_id = order->order_id;
        self->watch.no_path_tick = 0;
    }
    if (!order->go || !needs_search(self, order->destination, doubts_path)) {
        return;
    }
    self->goal = order->destination;
    self->throttle_tick = ns_play_after(self->play, NS_CHASE_THROTTLE_S);
    if (self->placed && ns_detour_bot_request(self)) {
        self->sent = self->advice.searching = true;
    } else {
        forget_goal(self);
        ns_watch_no_path(&self->watch, self->play, self->bot, self->goal);
    }
}

bool ns_detour_bot_watch(NsDetourBot *self, const NsOrder *order)
{
    notice_trigger(self);
    const bool crossing = keep_crossing(self);
    const bool waits =
        self->traverse.transit.link != NULL && ns_length(self->bot->input.move) == 0.0f;
    /* An engine's level may be so small that whole trips keep within the stuck radius. */
    const bool starts_afresh = order->arrived && self->bot->profile.agent.is_cylinder;
    const bool trying = !starts_afresh && (crossing ? !waits : order->go && self->advice.under_way);
    return ns_watch_for_stuck(&self->watch, self->play, self->bot, trying,
                              crossing ? self->traverse.end : self->advice.corner);
}

void ns_detour_bot_think(NsDetourBot *self, const NsOrder *order)
{
    const bool stuck = ns_detour_bot_watch(self, order);
    if (self->traverse.stage != NS_TRAVERSE_NONE) {
        return;
    }
    ns_detour_bot_keep_up(self);
    plan(self, order, stuck && !order->keep_path_when_stuck);
}

void ns_detour_bot_consult(NsDetourBot *self)
{
    const NsBot *bot = self->bot;
    const NsDetourAdvice *advice = &self->advice;
    self->advice = ns_detour_advise(self->agents, bot->index);
    if (advice->answered) {
        ns_count_search(self->play);
    }
    if (advice->answered && bot->planned_length_u < 0.0f) {
        ns_report_path_length(self->play, bot,
                              advice->length_u + ns_distance(advice->end, self->goal));
    }
    if (advice->answered && (!advice->complete || has_run_out(self)) &&
        ns_play_due(self->play, self->watch.no_path_tick)) {
        ns_watch_no_path(&self->watch, self->play, bot, self->goal);
    }
    if (advice->link != NULL) {
        self->traverse = ns_traverse_of_link(self->play, bot, advice->link);
        ns_traverse_steer(&self->traverse, self->play, bot);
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

void ns_detour_bot_move(NsDetourBot *self, NsVec3 velocity, int held_ticks)
{
    const NsBot *bot = self->bot;
    const float held_s = (float)held_ticks * bot->profile.tick_s;
    const NsVec3 ahead = ns_along(bot->body.position, ns_unit(velocity),
                                  bot->profile.agent.half_width_u + ns_length(velocity) * held_s);
    *ns_input_of(self->play, bot) = (NsInput){.keys = bot->mode_keys};
    if (must_duck(self->play, bot, ahead)) {
        ns_input_of(self->play, bot)->keys |= NS_KEY_CROUCH;
    }
    if (ns_length(velocity) > STILL_U_PER_S) {
        ns_ask_for_velocity(self->play, bot,
                            ns_steers_walkers(self->play->settings) && bot->body.on_ground
                                ? against_friction(bot, velocity, held_s)
                                : velocity);
    }
    ns_mind_depth(self->play, bot, self->sent ? self->advice.corner : bot->body.position,
                  &(NsOrder){.go = self->sent, .destination = self->goal});
}
