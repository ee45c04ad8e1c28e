/* A* over areas, a funnel through the route's portals, and steering on every tick.
 *
 * An agent that drifts into an area off its route plans again from there. A goal with no route
 * is a no_path each second. A prop or a crowd in the way is stuck, and never a no_path, as the
 * follower cannot tell a sealed way from a passing jam. */
#include "nav/base/json.h"
#include "nav/base/trig.h"
#include "sim/core/bot.h"
#include "sim/core/follower.h"
#include "sim/parts/followers/common.h"
#include "sim/parts/followers/funnel/steering.h"

extern const NsFollower NS_FOLLOWER_FUNNEL;

enum { TURNS, HEADING_THRESHOLD, SPAN, MARGIN, STUCK_PENALTY, SETTING_COUNT };

static const char *turns_name(int index)
{
    static const char *const NAMES[] = {[NS_TURNS_PORTAL] = "portal",
                                        [NS_TURNS_COALESCED] = "coalesced",
                                        [NS_TURNS_DYNAMIC] = "dynamic"};
    return index < NS_COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [TURNS] = NS_CHOICE("funnel.turns", NS_SCOPE_ANY, turns_name,
                        "What is steered at: a waypoint on each portal, the next true turn, or "
                        "that turn as seen from where the agent is now"),
    [HEADING_THRESHOLD] =
        NS_NUMBER("funnel.heading_threshold_deg", NS_SCOPE_ANY, 180, 0, 180, "deg",
                  "The funnel is run again when the way to the waypoint is this far off the "
                  "planned heading; 180 for never"),
    [SPAN] = NS_SWITCH("funnel.span", NS_SCOPE_ANY, true,
                       "Keep the heading within the directions that clear both ends of the next "
                       "portal; dynamic turns always do"),
    [MARGIN] = NS_NUMBER("funnel.margin_u", NS_SCOPE_ANY, 4, 0.5, 64, "u",
                         "How far paths keep from a portal's end where the mesh already allows for "
                         "the body"),
    [STUCK_PENALTY] = NS_NUMBER("stuck.area_penalty", NS_SCOPE_ANY, 0, 0, 1000000, "u",
                                "What each stuck event adds, for all bots, to the cost of the area "
                                "that it is in and of the next on its route"),
};

typedef struct Agent {
    bool has_trail, was_airborne, planned_in_air;
    float lowest_z; /* of the ground that it means to be on next */
    int order_id;
    NsWatch watch;
    NsTrail trail;
} Agent;

typedef struct Funnel {
    const NsPlay *play;
    const NsOpening *openings;
    NsSteering steering;
    NsFrontier frontier;
    NsRoute route;
    Agent *agents;
    float stuck_penalty_u;
    float *penalties_u; /* by area */
} Funnel;

static void *prepare(const NsArmSetup *setup, NsError *error)
{
    (void)error;
    const NsMap *map = setup->stage->map;
    return ns_openings_make(
        map, ns_map_mesh(map, setup->mesh), &setup->stage->profile.agent,
        (float)ns_settings_of(setup->settings, &NS_FOLLOWER_FUNNEL.module)[MARGIN]);
}

static void *create(const NsPlay *play, NsArena *arena)
{
    const double *settings = ns_settings_of(play->settings, &NS_FOLLOWER_FUNNEL.module);
    Funnel *funnel = NS_ARENA_NEW(arena, Funnel, 1);
    funnel->play = play;
    funnel->openings = play->prepared;
    funnel->steering.turns = (NsTurns)settings[TURNS];
    funnel->steering.heading_cosine_min =
        settings[HEADING_THRESHOLD] < SETTINGS[HEADING_THRESHOLD].high
            ? ns_cos(settings[HEADING_THRESHOLD] * NS_RADIANS_PER_DEGREE)
            : -INFINITY;
    /* The span is how a dynamic agent rounds a corner that hides the turn on its next portal. */
    funnel->steering.span = settings[SPAN] != 0 || funnel->steering.turns == NS_TURNS_DYNAMIC;
    funnel->stuck_penalty_u = (float)settings[STUCK_PENALTY];
    funnel->penalties_u = NS_ARENA_NEW(arena, float, play->mesh->areas.count);
    funnel->frontier = ns_frontier_make(arena, play->mesh->areas.count);
    funnel->agents = NS_ARENA_NEW(arena, Agent, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        funnel->agents[i].lowest_z = -INFINITY;
        funnel->agents[i].trail.route.start_area = NS_NO_AREA;
        funnel->agents[i].trail.mesh = play->mesh;
        funnel->agents[i].trail.openings = funnel->openings;
    }
    return funnel;
}

static float link_cost(const void *context, const NsLink *link)
{
    const Funnel *funnel = context;
    const NsCrossing crossing = funnel->openings[link - funnel->play->mesh->links.items].crossing;
    return crossing == NS_CROSSING_NONE
               ? -1.0f
               : link->length_u + link->toll_u + funnel->penalties_u[link->to];
}

/* There is no partial route. A failure leaves the trail as it was. */
static bool plan(Funnel *funnel, const NsBot *bot, int start_area, int goal_area, NsVec3 goal)
{
    Agent *agent = &funnel->agents[bot->index];
    if (start_area == NS_NO_AREA || goal_area == NS_NO_AREA) {
        return false;
    }
    ns_count_search(funnel->play);
    ns_route_find(&funnel->route, funnel->play->mesh, &funnel->frontier, start_area, goal_area,
                  goal, link_cost, funnel);
    if (funnel->route.complete) {
        ns_trail_begin(&agent->trail, &funnel->route, bot->body.position, goal);
    }
    return funnel->route.complete;
}

/* A disc can stray just through a portal that is closed to a box. It is not cut off by that. */
static bool is_beside_trail(const NsTrail *trail, const NsBot *bot)
{
    const int area = ns_trail_area(trail, trail->next);
    const NsVec3 feet = bot->body.position;
    return area != NS_NO_AREA && ns_within(ns_area_nearest(ns_mesh_area(trail->mesh, area), feet),
                                           feet, bot->profile.agent.half_width_u);
}

static bool plan_afresh(Funnel *funnel, const NsBot *bot, NsVec3 goal)
{
    const NsPlay *play = funnel->play;
    const NsTrail *trail = &funnel->agents[bot->index].trail;
    const NsVec3 feet = bot->body.position;
    const int goal_area = ns_area_underfoot(play, goal);
    const int underfoot = ns_area_underfoot(play, feet);
    if (plan(funnel, bot, underfoot != NS_NO_AREA ? underfoot : bot->area, goal_area, goal)) {
        return true;
    }
    const int last = ns_trail_area(trail, trail->next);
    return last != underfoot && is_beside_trail(trail, bot) &&
           plan(funnel, bot, last, goal_area, goal);
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    Funnel *funnel = state;
    const NsPlay *play = funnel->play;
    Agent *agent = &funnel->agents[bot->index];
    NsTrail *trail = &agent->trail;
    const bool stuck =
        ns_watch_for_stuck(&agent->watch, play, bot, order->go && agent->has_trail, trail->aim);
    /* The next area too, as a route pays nothing for the one that it starts in. */
    for (int i = trail->next; stuck && i <= trail->next + 1 && i <= trail->route.link_count; i++) {
        funnel->penalties_u[ns_trail_area(trail, i)] += funnel->stuck_penalty_u;
    }
    if (order->order_id != agent->order_id) {
        agent->order_id = order->order_id;
        agent->has_trail = false;
    }
    agent->has_trail &= order->go && (!stuck || order->keep_path_when_stuck);
    if (agent->has_trail && !ns_within(order->destination, trail->goal, 0.0f)) {
        agent->has_trail = ns_area_underfoot(play, order->destination) == trail->route.end_area;
        ns_trail_move_goal(trail, order->destination);
    }
    if (order->go && !agent->has_trail && ns_play_due(play, agent->watch.no_path_tick)) {
        agent->planned_in_air = !bot->body.on_ground;
        agent->has_trail = plan_afresh(funnel, bot, order->destination);
        if (!agent->has_trail) {
            ns_watch_no_path(&agent->watch, play, bot, order->destination);
        } else if (bot->planned_length_u < 0.0f) {
            ns_report_path_length(play, bot, ns_trail_length(trail, bot->body.position));
        }
    }
}

static bool stands_in(const NsPlay *play, int index, NsVec3 feet)
{
    const NsArea *area = ns_mesh_area(play->mesh, index);
    return ns_area_contains(area, feet) && fabsf(ns_area_height(area, feet) - feet.z) <=
                                               2 * ns_agent_level_u(&play->profile->agent);
}

/* How many links lead to the area underfoot, if that is the last that was left or a later one. */
static int find_on_route(const NsPlay *play, const NsTrail *trail, NsVec3 feet)
{
    const int next = trail->next;
    const int count = trail->route.link_count;
    if (next < count && stands_in(play, ns_trail_area(trail, next + 1), feet)) {
        return next + 1;
    }
    for (int i = next > 0 ? next - 1 : 0; i <= count; i++) {
        if (stands_in(play, ns_trail_area(trail, i), feet)) {
            return i;
        }
    }
    return -1;
}

/* Progress is by which area the agent stands in, never by nearness to a waypoint. Off the mesh it
 * keeps to its trail. */
static void locate(Funnel *funnel, const NsBot *bot, Agent *agent)
{
    const NsPlay *play = funnel->play;
    NsTrail *trail = &agent->trail;
    const bool swims = ns_body_swims(&bot->body) && bot->area != NS_NO_AREA;
    NsVec3 feet = bot->body.position;
    /* A swimmer is where the bed under it is. */
    feet.z = swims ? ns_area_height(ns_mesh_area(play->mesh, bot->area), feet) : feet.z;
    const int here = ns_trail_area(trail, trail->next);
    const bool has_run_out =
        trail->next == trail->route.link_count && here != trail->route.end_area;
    if (!(bot->body.on_ground || swims) || (!has_run_out && stands_in(play, here, feet))) {
        return;
    }
    const int found = has_run_out ? -1 : find_on_route(play, trail, feet);
    if (found >= 0) {
        ns_trail_move_to(trail, found, feet);
        return;
    }
    const float level_u = ns_agent_level_u(&play->profile->agent);
    int area = ns_mesh_area_between(play->mesh, feet, feet.z - level_u, feet.z + level_u);
    if (area == NS_NO_AREA && trail->next < trail->route.link_count) {
        const NsLink *link = trail->route.links[trail->next];
        const bool has_dropped = trail->dropping && feet.z < link->portal[0].z + link->rise_u / 2;
        if (has_dropped || (trail->next < trail->last && ns_is_through(link, feet, NS_SKIN_U))) {
            ns_trail_move_to(trail, trail->next + 1, feet);
        }
    } else if (area != NS_NO_AREA) {
        agent->has_trail = plan(funnel, bot, area, trail->route.end_area, trail->goal) ||
                           (!has_run_out && is_beside_trail(trail, bot));
    }
}

static float lowest_expected_z(const NsTrail *trail)
{
    return ns_mesh_area(trail->mesh, ns_trail_area(trail, trail->next + trail->dropping))
        ->bounds.min.z;
}

/* A landing further below where it meant to be than a jump could mend. A route that was found on
 * the way down excuses nothing, and nor does the lack of one. */
static void notice_fall(const NsPlay *play, const NsBot *bot, Agent *agent)
{
    const NsTrail *trail = &agent->trail;
    const NsVec3 feet = bot->body.position;
    const bool lands = agent->was_airborne && bot->body.on_ground;
    const bool is_guided = agent->has_trail && !agent->planned_in_air;
    agent->was_airborne = !bot->body.on_ground;
    agent->planned_in_air &= agent->was_airborne;
    agent->lowest_z = is_guided ? lowest_expected_z(trail) : agent->lowest_z;
    if (lands && feet.z < agent->lowest_z - bot->profile.agent.max_jump_u &&
        (!is_guided || find_on_route(play, trail, feet) < 0)) {
        ns_record_fall(play, bot, trail->aim, "landing");
        agent->has_trail = false;
    }
    if (bot->body.on_ground && !agent->has_trail) {
        agent->lowest_z = feet.z;
    }
}

static void tick(void *state)
{
    Funnel *funnel = state;
    for (int i = 0; i < funnel->play->bot_count; i++) {
        const NsBot *bot = &funnel->play->bots[i];
        Agent *agent = &funnel->agents[i];
        if (bot->alive) {
            notice_fall(funnel->play, bot, agent);
        }
        if (bot->alive && agent->has_trail) {
            locate(funnel, bot, agent);
            ns_steer(&funnel->steering, &agent->trail, funnel->play, bot);
        }
    }
}

static void on_death(void *state, const NsBot *bot)
{
    Agent *agent = &((Funnel *)state)->agents[bot->index];
    agent->has_trail = agent->was_airborne = false;
    agent->lowest_z = -INFINITY;
    agent->watch = (NsWatch){0};
}

/* Beyond the next drop the line is not laid yet, so the portals' middles stand for it. */
static int write_ahead(const void *keeper, NsVec3 *points)
{
    const NsTrail *trail = keeper;
    int count = 0;
    for (int i = trail->next; i <= trail->route.link_count && count < NS_PATH_POINTS_MAX; i++) {
        if (i <= trail->last) {
            points[count++] = trail->waypoints[i].position;
        } else if (i < trail->route.link_count) {
            points[count++] = ns_lerp(trail->gates[i].left, trail->gates[i].right, 0.5f);
        } else {
            points[count++] = trail->goal;
        }
    }
    return count;
}

static NsIntent intent(const void *state, const NsBot *bot)
{
    const Agent *agent = &((const Funnel *)state)->agents[bot->index];
    return agent->has_trail ? (NsIntent){.activity = NS_ACTIVITY_FOLLOW,
                                         .has_goal = true,
                                         .goal = agent->trail.aim,
                                         .write_ahead = write_ahead,
                                         .keeper = &agent->trail}
                            : (NsIntent){0};
}

const NsFollower NS_FOLLOWER_FUNNEL = {
    .module = {"funnel", "A taut path through the route's portals; no jumps, ladders or triggers",
               SETTINGS, SETTING_COUNT, NULL, 0},
    .controls = NS_CONTROLS_KEYS | NS_CONTROLS_VELOCITY,
    .on_foot = true,
    .create = create,
    .think = think,
    .on_death = on_death,
    .prepare = prepare,
    .release = free,
    .tick = tick,
    .intent = intent};
