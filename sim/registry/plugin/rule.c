/* A plug-in as a rule. */
#include "sim/registry/plugin/call.h"

/* All plug-ins share these hooks, and are told apart by where their settings lie. */
static NsPluginCall call_for(const NsRuleCall *rule)
{
    const int first_setting = rule->first_setting + 1;
    const NsPlugin *plugin = ns_plugin_at(0);
    while (plugin->first_setting != first_setting || plugin->library->is_follower) {
        plugin++;
    }
    return (NsPluginCall){.plugin = plugin,
                          .play = rule->play,
                          .bot = rule->bot,
                          .order = rule->order,
                          .life = rule->state,
                          .shared = rule->shared,
                          .rule = rule};
}

static void run(NsPluginCall *call, void (*hook)(const NspCall *))
{
    ns_plugin_begin(call);
    hook(&call->shown);
    ns_plugin_end();
}

static void after_landing_check(const NsRuleCall *rule)
{
    NsPluginCall call = call_for(rule);
    run(&call, call.plugin->library->own.after_landing_check);
}

static void high_goal(const NsRuleCall *rule)
{
    NsPluginCall call = call_for(rule);
    ns_plugin_begin(&call);
    const int answer = call.plugin->library->own.high_goal(&call.shown);
    if (answer < NSP_LET_FAIL || answer > NSP_FAIL_STILL_STUCK) {
        ns_guard_fail(NS_FAULT_SYSTEM, "returned %d from high_goal, which is no answer", answer);
    }
    ns_plugin_end();
    if (answer == NSP_FAIL_STILL_STUCK) {
        *rule->high_goal = NS_HIGH_GOAL_FAILS_STILL_STUCK;
    } else if (answer == NSP_CARRY_ON && !call.is_withheld) {
        *rule->high_goal = NS_HIGH_GOAL_NONE;
    }
}

static void before_avoid(const NsRuleCall *rule)
{
    NsPluginCall call = call_for(rule);
    run(&call, call.plugin->library->own.before_avoid);
}

static void before_think(const NsRuleCall *rule)
{
    ns_plugin_tell_of_round(call_for(rule));
}

static void after_think(const NsRuleCall *rule)
{
    NsPluginCall call = call_for(rule);
    if (call.plugin->library->own.after_think != NULL) {
        call.may_move = true;
        run(&call, call.plugin->library->own.after_think);
    }
    ns_plugin_tell_of_troubles(call_for(rule));
}

static void death(const NsRuleCall *rule)
{
    ns_plugin_tell(call_for(rule), NSP_DEATH);
}

static NsRouteType route_type(const NsRuleCall *rule, NsRouteType type)
{
    _Static_assert((int)NSP_ROUTE_FASTEST == (int)NS_ROUTE_FASTEST &&
                       (int)NSP_ROUTE_SAFEST == (int)NS_ROUTE_SAFEST &&
                       (int)NSP_ROUTE_RETREAT == (int)NS_ROUTE_RETREAT,
                   "they are passed on as they are");
    NsPluginCall call = call_for(rule);
    call.only_looks = "choose_route";
    ns_plugin_begin(&call);
    const int answer = call.plugin->library->own.choose_route(&call.shown, (int)type);
    if (answer < NSP_ROUTE_DEFAULT || answer > NSP_ROUTE_RETREAT) {
        ns_guard_fail(NS_FAULT_SYSTEM, "returned %d from choose_route, which is no route", answer);
    }
    ns_plugin_end();
    return (NsRouteType)answer;
}

static float link_cost(const NsRuleCall *rule, const NsLink *link, float cost)
{
    NsPluginCall call = call_for(rule);
    const NspLink shown = ns_plugin_link(link);
    call.only_looks = "link_cost";
    ns_plugin_begin(&call);
    const float answer = call.plugin->library->own.link_cost(&call.shown, &shown, cost);
    if (isnan(answer)) {
        ns_guard_fail(NS_FAULT_SYSTEM, "returned NaN from link_cost");
    }
    ns_plugin_end();
    return ns_plugin_cost(answer, ns_min(cost, link->length_u));
}

static void trace(const NsRuleCall *rule, NsTraceLine *line)
{
    ns_plugin_trace(call_for(rule), line);
}

NsRule ns_plugin_rule(const NspPlugin *own, NsModule module)
{
    return (NsRule){
        .module = module,
        .state_size = ns_plugin_life_size(own),
        .shared_size = ns_plugin_shared_size(own),
        .shared_size_per_area = ns_plugin_shared_size_per_area(own),
        /* The other followers that run rules search for no routes. */
        .suits_any = own->choose_route == NULL && own->link_cost == NULL,
        .hooks = {[NS_HOOK_AFTER_LANDING_CHECK] =
                      own->after_landing_check != NULL ? after_landing_check : NULL,
                  [NS_HOOK_HIGH_GOAL] = own->high_goal != NULL ? high_goal : NULL,
                  [NS_HOOK_BEFORE_AVOID] = own->before_avoid != NULL ? before_avoid : NULL,
                  [NS_HOOK_BEFORE_THINK] = own->on_event != NULL ? before_think : NULL,
                  [NS_HOOK_AFTER_THINK] =
                      own->after_think != NULL || own->on_event != NULL ? after_think : NULL,
                  [NS_HOOK_DEATH] = death},
        .route_type = own->choose_route != NULL ? route_type : NULL,
        .link_cost = own->link_cost != NULL ? link_cost : NULL,
        .trace = trace};
}
