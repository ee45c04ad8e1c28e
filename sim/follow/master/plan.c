/* When a bot computes a path, and what each step of one costs. */
#include "nav/base/trig.h"
#include "sim/follow/common.h"
#include "sim/follow/master/steps.h"

static const float GOAL_SEARCH_U = 200.0f;
static const float LADDER_COST = 3.0f;
static const float JUMP_COST = 1000.0f;
static const float AVOID_COST = 20.0f;
static const float RESERVATION_COST = 3000.0f;
static const float RESERVATION_S = 30.0f;
static const float NO_PATH_WAIT_S_PER_U = 0.005f;

/* Searches that fail visit the whole mesh, so one that leads nowhere is not repeated at once. */
static const float DEAD_END_WAIT_S = 1.0f;

typedef struct Pricing {
    const NsPilot *pilot;
    NsRouteType type;
    double preference; /* times an area's id, the angle that gives each bot its own routes */
} Pricing;

/* `own` of the reservations are the bot's. */
static float crowd_cost(const Pricing *pricing, int area, int own)
{
    const NsCrew *crew = pricing->pilot->crew;
    const int team = pricing->pilot->bot->team;
    const float teammates = (float)(crew->reservations[team][area] - own);
    const float enemies =
        pricing->type == NS_ROUTE_SAFEST ? (float)crew->reservations[1 - team][area] : 0.0f;
    return RESERVATION_COST * (teammates * teammates + 2.0f * enemies);
}

float ns_master_added_cost(const void *planner, int area)
{
    const NsPilot *pilot = planner;
    int own = 0;
    for (int i = 0; i < pilot->reserved_count; i++) {
        own += pilot->reserved[i] == area;
    }
    const Pricing pricing = {pilot, pilot->order->route, 0};
    return crowd_cost(&pricing, area, own) + pilot->crew->penalties[area];
}

static float link_cost(const void *context, const NsLink *link)
{
    const Pricing *pricing = context;
    const NsPlay *play = pricing->pilot->play;
    const NsAgent *agent = ns_pilot_agent(pricing->pilot);
    const NsWeapon *weapon = &pricing->pilot->bot->profile.weapon;
    if (!ns_link_passable(link, agent)) {
        return -1.0f;
    }
    const NsArea *to = ns_mesh_area(play->mesh, link->to);
    float cost = link->length_u;
    uint32_t flags = to->flags;
    if (link->ladder != NS_NO_LADDER) {
        const NsLadder *ladder = &play->mesh->ladders.items[link->ladder];
        cost = LADDER_COST * ns_distance(ladder->bottom, ladder->top);
        flags |= ns_mesh_area(play->mesh, link->from)->flags;
    } else if (link->rise_u >= agent->step_u && !ns_link_carries(link)) {
        const float effort = link->rise_u / agent->max_jump_u;
        cost *= JUMP_COST * effort * effort;
    }
    cost += link->toll_u;
    if (pricing->type == NS_ROUTE_DEFAULT) {
        cost *= 51.0f + 50.0f * ns_cos(pricing->preference * to->id);
    }
    if (pricing->type != NS_ROUTE_FASTEST) {
        cost += crowd_cost(pricing, link->to, 0) + pricing->pilot->crew->penalties[link->to] +
                weapon->exposure_cost * (float)to->visible_areas +
                (to->visible_areas > 0 ? weapon->seclusion_cost / (float)to->visible_areas : 0.0f);
    }
    return flags & NS_AREA_AVOID ? cost * AVOID_COST : cost;
}

void ns_master_release_reservations(NsPilot *pilot)
{
    while (pilot->reserved_count > 0) {
        pilot->crew->reservations[pilot->bot->team][pilot->reserved[--pilot->reserved_count]]--;
    }
}

static void reserve(NsPilot *pilot, const NsRoute *route)
{
    for (int i = 0; i < route->link_count && pilot->play->has_teams; i++) {
        pilot->reserved[pilot->reserved_count++] = route->links[i]->to;
        pilot->crew->reservations[pilot->bot->team][route->links[i]->to]++;
    }
    pilot->reserved_until_tick = ns_play_after(pilot->play, RESERVATION_S);
}

static void find_route(NsPilot *pilot, NsRouteType type, NsRoute *route)
{
    const NsPlay *play = pilot->play;
    const NsVec3 goal = pilot->order->destination;
    const float step_u = ns_pilot_agent(pilot)->step_u;
    int goal_area = ns_mesh_area_between(play->mesh, goal, goal.z - 2 * step_u, goal.z + step_u);
    if (goal_area == NS_NO_AREA) {
        goal_area = ns_mesh_nearest_area(play->mesh, goal, GOAL_SEARCH_U, NULL, NULL);
    }
    const int period =
        ns_play_after(play, play->clock_s) / ns_ticks(play->profile, NS_PREFERENCE_PERIOD_S) + 1;
    const Pricing pricing = {pilot, type, (double)(pilot->bot->number + 1) * period};
    ns_route_find(route, play->mesh, &pilot->crew->area_search, pilot->bot->area, goal_area, goal,
                  link_cost, &pricing);
}

static void fail_chase(NsPilot *pilot)
{
    NsPlay *play = pilot->play;
    ns_record_no_path(play, pilot->bot, pilot->order->destination);
    const float range_u = ns_distance(ns_pilot_feet(pilot), pilot->order->destination);
    pilot->replan_tick = ns_play_after(play, NO_PATH_WAIT_S_PER_U * range_u);
}

static void compute(NsPilot *pilot)
{
    NsPlay *play = pilot->play;
    NsRoute route;
    ns_pilot_invalidate(pilot);
    ns_master_release_reservations(pilot);
    pilot->crew->metrics[NS_MASTER_PATHS]++;
    pilot->throttle_tick = ns_play_after(play, NS_CHASE_THROTTLE_S);
    find_route(pilot, pilot->order->route, &route);
    if (!route.complete && pilot->order->chase) {
        fail_chase(pilot);
        return;
    }
    if (!route.complete) {
        find_route(pilot, NS_ROUTE_FASTEST, &route);
        pilot->replan_tick = ns_play_after(play, DEAD_END_WAIT_S);
    }
    NsPath *path = &pilot->path;
    ns_path_build(path, &route, play->mesh, play->scene.world, ns_pilot_agent(pilot),
                  ns_pilot_feet(pilot), pilot->order->destination);
    const NsPathPoint *last = &path->points[path->count - 1];
    if (!route.complete &&
        last->position.z - last[-1].position.z > ns_pilot_agent(pilot)->max_jump_u) {
        ns_pilot_invalidate(pilot);
        return;
    }
    reserve(pilot, &route);
    if (pilot->bot->planned_length_u < 0.0f) {
        pilot->bot->planned_length_u = ns_path_length(path);
    }
}

static bool target_has_strayed(const NsPilot *pilot)
{
    const NsVec3 target = pilot->order->destination;
    const NsVec3 end = pilot->path.points[pilot->path.count - 1].position;
    return ns_play_due(pilot->play, pilot->throttle_tick) &&
           ns_distance(end, target) >
               NS_CHASE_TOLERANCE * ns_distance(ns_pilot_feet(pilot), target);
}

void ns_master_plan(NsPilot *pilot)
{
    const NsOrder *order = pilot->order;
    if (ns_play_due(pilot->play, pilot->reserved_until_tick)) {
        ns_master_release_reservations(pilot);
    }
    /* The ladder is a behaviour of its own, and orders wait for it. */
    if (pilot->ladder.link != NULL) {
        return;
    }
    if (!order->go || order->errand != pilot->errand) {
        ns_pilot_invalidate(pilot);
    }
    if (order->errand != pilot->errand) {
        pilot->errand = order->errand;
        pilot->replan_tick = 0;
    }
    if (order->go && pilot->bot->area != NS_NO_AREA &&
        (ns_pilot_has_path(pilot) ? order->chase && target_has_strayed(pilot)
                                  : ns_play_due(pilot->play, pilot->replan_tick))) {
        compute(pilot);
    }
}
