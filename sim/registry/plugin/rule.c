/* A plug-in as a rule. */
#include "sim/registry/plugin/call.h"

/* All plug-ins share these hooks, and are told apart by where their settings lie. */
static NsPluginCall call_for(const NsRuleCall *rule)
{
    const ptrdiff_t first_setting = rule->settings + 1 - rule->play->settings->values;
    const NsPlugin *plugin = ns_plugin_at(0);
    while (plugin->first_setting != first_setting || plugin->library->is_follower) {
        plugin++;
    }
    return (NsPluginCall){.plugin = plugin,
                          .play = rule->play,
                          .bot = rule->bot,
                          .order = rule->order,
                          .life = rule->state,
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

static void after_think(const NsRuleCall *rule)
{
    NsPluginCall call = call_for(rule);
    call.may_move = true;
    run(&call, call.plugin->library->own.after_think);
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
        .suits_any = true,
        .hooks = {[NS_HOOK_AFTER_LANDING_CHECK] =
                      own->after_landing_check != NULL ? after_landing_check : NULL,
                  [NS_HOOK_HIGH_GOAL] = own->high_goal != NULL ? high_goal : NULL,
                  [NS_HOOK_BEFORE_AVOID] = own->before_avoid != NULL ? before_avoid : NULL,
                  [NS_HOOK_AFTER_THINK] = own->after_think != NULL ? after_think : NULL},
        .trace = trace};
}
