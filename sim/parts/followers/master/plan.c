/* When a bot computes a path, and what each step of one costs. */
#include "nav/base/trig.h"
#include "sim/parts/followers/master/steps.h"

typedef struct Pricing {
    const NsMasterBot *self;
    NsRouteType type;
    int rule_count; /* that have a say in costs */
    NsRuleCall calls[NS_RULES_MAX];
    NsLinkPrice *prices[NS_RULES_MAX];
    double preference; /* times an area's id, the angle that gives each bot its own routes */
} Pricing;

/* For reservations and learned penalties. `own` of the reservations are the bot's. */
static inline float added_cost(const NsMasterBot *self, NsRouteType type, int area, int own)
{
    const NsMaster *shared = self->shared;
    const int team = self->bot->team;
    const float teammates = (float)(shared->reservations[team][area] - own) *
                            ns_master_bot_setting(self, NS_MASTER_AVOIDS_TEAMMATES);
    const float enemies =
        type == NS_ROUTE_SAFEST ? (float)shared->reservations[1 - team][area] : 0.0f;
    return ns_master_bot_setting(self, NS_MASTER_RESERVATION_COST) *
               (teammates * teammates + 2.0f * enemies) +
           shared->penalties[area];
}

float ns_master_added_cost(const void *planner, int area)
{
    const NsMasterBot *self = planner;
    int own = 0;
    for (int i = 0; i < self->reserved_count; i++) {
        own += self->reserved[i] == area;
    }
    return added_cost(self, self->order->route, area, own) *
           ns_master_bot_setting(self, NS_MASTER_ADDS_COSTS);
}

void ns_master_learn(NsMasterBot *self, enum NsMasterSetting penalty)
{
    if (self->bot->area != NS_NO_AREA) {
        ns_scene_note_influence(&self->play->scene, self->bot->index);
        self->shared->penalties[self->bot->area] +=
            ns_master_bot_setting(self, penalty) * ns_master_bot_setting(self, NS_MASTER_LEARNS);
    }
}

static float link_cost(const void *context, const NsLink *link)
{
    const Pricing *pricing = context;
    const NsMasterBot *self = pricing->self;
    const NsPlay *play = self->play;
    const NsAgent *agent = ns_master_bot_agent(self);
    const NsWeapon *weapon = &self->bot->profile.weapon;
    if (!ns_link_passable(link, agent) ||
        ns_scene_is_blocked(&play->scene, link->to, self->bot->team)) {
        return -1.0f;
    }
    const NsArea *to = ns_mesh_area(play->mesh, link->to);
    float cost = link->length_u;
    uint32_t flags = to->flags;
    if (link->ladder != NS_NO_LADDER) {
        const NsLadder *ladder = &play->mesh->ladders.items[link->ladder];
        cost = ns_master_bot_setting(self, NS_MASTER_LADDER_COST) *
               ns_distance(ladder->bottom, ladder->top);
        flags |= ns_mesh_area(play->mesh, link->from)->flags;
    } else if (link->rise_u >= agent->step_u && !ns_link_carries(link) &&
               !ns_link_swims_or_rides(link)) {
        const float effort = link->rise_u / agent->max_jump_u;
        cost *= ns_master_bot_setting(self, NS_MASTER_JUMP_COST) * effort * effort;
    }
    cost += link->toll_u;
    if (pricing->type == NS_ROUTE_DEFAULT) {
        const float spread = ns_master_bot_setting(self, NS_MASTER_PREFERENCE);
        cost *= 1.0f + spread + spread * ns_cos(pricing->preference * to->id);
    }
    if (pricing->type != NS_ROUTE_FASTEST &&
        ns_master_bot_setting(self, NS_MASTER_ADDS_COSTS) != 0.0f) {
        cost += added_cost(self, pricing->type, link->to, 0) +
                weapon->exposure_cost * (float)to->visible_areas +
                (to->visible_areas > 0 ? weapon->seclusion_cost / (float)to->visible_areas : 0.0f);
    }
    cost = flags & NS_AREA_AVOID ? cost * ns_master_bot_setting(self, NS_MASTER_AVOID_COST) : cost;
    for (int i = 0; i < pricing->rule_count && cost >= 0.0f; i++) {
        cost = pricing->prices[i](&pricing->calls[i], link, cost);
    }
    return cost;
}

void ns_master_release_reservations(NsMasterBot *self)
{
    while (self->reserved_count > 0) {
        self->shared->reservations[self->bot->team][self->reserved[--self->reserved_count]]--;
    }
}

static void reserve(NsMasterBot *self, const NsRoute *route)
{
    float left_u = ns_master_bot_setting(self, NS_MASTER_RESERVATION_LENGTH);
    for (int i = 0; i < route->link_count && self->play->has_teams && left_u > 0.0f; i++) {
        left_u -= route->links[i]->length_u;
        self->reserved[self->reserved_count++] = route->links[i]->to;
        self->shared->reservations[self->bot->team][route->links[i]->to]++;
    }
    self->reserved_until_tick =
        ns_play_after(self->play, ns_master_bot_setting(self, NS_MASTER_RESERVATION_TIME));
}

static void find_route(NsMasterBot *self, NsRouteType type, NsRoute *route)
{
    const NsPlay *play = self->play;
    const NsVec3 goal = self->order->destination;
    const float step_u = ns_master_bot_agent(self)->step_u;
    int goal_area = ns_mesh_area_between(play->mesh, goal, goal.z - 2 * step_u, goal.z + step_u);
    if (goal_area == NS_NO_AREA) {
        goal_area = ns_mesh_nearest_area(
            play->mesh, goal, ns_master_bot_setting(self, NS_MASTER_GOAL_SEARCH), NULL, NULL);
    }
    const int period =
        ns_play_after(play, play->clock_s) / ns_ticks(play->profile, NS_PREFERENCE_PERIOD_S) + 1;
    Pricing pricing; /* most of which is room for rules, and is left unset */
    pricing.self = self;
    pricing.type = type;
    pricing.preference = (double)(self->bot->number + 1) * period;
    pricing.rule_count = 0;
    for (int i = 0; i < play->rules->count; i++) {
        if (play->rules->rules[i]->link_cost != NULL) {
            pricing.prices[pricing.rule_count] = play->rules->rules[i]->link_cost;
            pricing.calls[pricing.rule_count++] = ns_master_bot_rule_call(self, i);
        }
    }
    ns_route_find(route, play->mesh, &self->shared->area_search, self->bot->area, goal_area, goal,
                  link_cost, &pricing);
}

static NsRouteType choose_type(NsMasterBot *self)
{
    const NsRuleSet *rules = self->play->rules;
    NsRouteType type = self->order->route;
    for (int i = 0; i < rules->count; i++) {
        if (rules->rules[i]->route_type != NULL) {
            const NsRuleCall call = ns_master_bot_rule_call(self, i);
            type = rules->rules[i]->route_type(&call, type);
        }
    }
    return type;
}

static void fail_chase(NsMasterBot *self)
{
    const NsPlay *play = self->play;
    ns_record_no_path(play, self->bot, self->order->destination);
    const float range_u = ns_distance(ns_master_bot_feet(self), self->order->destination);
    self->replan_tick =
        ns_play_after(play, ns_master_bot_setting(self, NS_MASTER_NO_PATH_WAIT) * range_u);
}

static void compute(NsMasterBot *self)
{
    const NsPlay *play = self->play;
    NsRoute route;
    ns_master_bot_invalidate(self);
    ns_master_release_reservations(self);
    ns_count_search(play);
    self->throttle_tick =
        ns_play_after(play, ns_master_bot_setting(self, NS_MASTER_CHASE_THROTTLE));
    find_route(self, choose_type(self), &route);
    if (!route.complete && self->order->chase) {
        fail_chase(self);
        return;
    }
    if (!route.complete) {
        find_route(self, NS_ROUTE_FASTEST, &route);
        self->replan_tick =
            ns_play_after(play, ns_master_bot_setting(self, NS_MASTER_DEAD_END_WAIT));
    }
    NsPath *path = &self->path;
    ns_path_build(path, &route, play->mesh, play->scene.world, ns_master_bot_agent(self),
                  ns_master_bot_feet(self), self->order->destination);
    const NsPathPoint *last = &path->points[path->count - 1];
    if (!route.complete &&
        last->position.z - last[-1].position.z > ns_master_bot_agent(self)->max_jump_u) {
        ns_master_bot_invalidate(self);
        return;
    }
    reserve(self, &route);
    if (self->bot->planned_length_u < 0.0f) {
        ns_report_path_length(play, self->bot, ns_path_length(path));
    }
}

static bool target_has_strayed(const NsMasterBot *self)
{
    const NsVec3 target = self->order->destination;
    const NsVec3 end = self->path.points[self->path.count - 1].position;
    return ns_play_due(self->play, self->throttle_tick) &&
           ns_distance(end, target) > ns_master_bot_setting(self, NS_MASTER_CHASE_TOLERANCE) *
                                          ns_distance(ns_master_bot_feet(self), target);
}

void ns_master_plan(NsMasterBot *self)
{
    const NsOrder *order = self->order;
    if (ns_play_due(self->play, self->reserved_until_tick)) {
        ns_master_release_reservations(self);
    }
    /* The ladder is a behaviour of its own, and orders wait for it, as for a ride. */
    if (self->ladder.link != NULL || ns_transit_is_aboard(&self->transit)) {
        return;
    }
    if (!order->go || order->order_id != self->order_id) {
        ns_master_bot_invalidate(self);
    }
    if (order->order_id != self->order_id) {
        self->order_id = order->order_id;
        self->replan_tick = 0;
    }
    if (order->go && self->bot->area != NS_NO_AREA &&
        (ns_master_bot_has_path(self) ? order->chase && target_has_strayed(self)
                                      : ns_play_due(self->play, self->replan_tick))) {
        compute(self);
    }
}
