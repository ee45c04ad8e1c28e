/* The ledge walk-off. A bot that lands on a ledge part-way down a drop is below its goal, the
 * drop's top, and the high-goal check stops it just short of walking off. This lets it carry on. */
#include "sim/core/probes.h"
#include "sim/core/rule.h"

enum { ENABLED, RANGE_U, REPEAT_S, REPEAT_U, REPEATS, SETTING_COUNT };
enum { ACTIONS, STUCK_KEPT, METRIC_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ENABLED] =
        NS_SWITCH("ledge_walk_off.enabled", NS_SCOPE_ARM, false, "Turns the ledge walk-off on"),
    [RANGE_U] = NS_NUMBER("ledge_walk_off.range_u", NS_SCOPE_ANY, 50, 0, 1000, "u",
                          "How near the landing, in plan, the bot must be"),
    [REPEAT_S] = NS_NUMBER("ledge_walk_off.repeat_s", NS_SCOPE_ANY, 2, 0, 600, "s",
                           "A high-goal failure this soon after the last is a repeat"),
    [REPEAT_U] = NS_NUMBER("ledge_walk_off.repeat_u", NS_SCOPE_ANY, 8, 0, 1000, "u",
                           "A repeat must also be this near the first failure"),
    [REPEATS] = NS_INTEGER("ledge_walk_off.repeats", NS_SCOPE_ANY, 3, 1, 1000,
                           "From this failure in a row on, the stuck state is kept"),
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [ACTIONS] = {"ledge_walk_off_actions", NS_NEUTRAL, "High-goal failures withheld on a ledge"},
    [STUCK_KEPT] = {"ledge_walk_off_stuck_kept", NS_NEUTRAL,
                    "Repeated high-goal failures that left the stuck state alone"},
};

typedef struct Failures {
    NsVec3 first_feet;
    int expiry_tick;
    int count; /* in a row */
} Failures;

static bool can_walk_off(const NsRuleCall *call)
{
    const NsPathPoint *goal = ns_rule_goal(call);
    if (goal->kind != NS_POINT_DROP_DOWN) {
        return false;
    }
    const NsVec3 feet = call->bot->body.position;
    const NsVec3 landing = goal[1].position;
    const float step_u = call->bot->profile.agent.step_u;
    return feet.z - landing.z >= step_u &&
           ns_distance_2d(feet, landing) <= ns_rule_setting(call, RANGE_U) &&
           ns_mesh_area_between(call->play->mesh, feet, feet.z - step_u, feet.z + step_u) ==
               NS_NO_AREA &&
           ns_probe_walkable(&call->play->scene, &call->bot->profile.agent, feet,
                             ns_at_height(landing, feet.z));
}

static void on_high_goal(const NsRuleCall *call)
{
    if (can_walk_off(call) && ns_rule_acts(call)) {
        call->metrics[ACTIONS]++;
        ns_note(call->play, ns_rule_event(call, "ledge_walk_off"));
        *call->high_goal = NS_HIGH_GOAL_NONE;
        return;
    }
    /* Each failure clears the stuck state, so a bot that only ever fails would never be found
     * stuck. */
    Failures *failures = call->state;
    if (failures->count == 0 || call->play->scene.tick > failures->expiry_tick ||
        !ns_within(call->bot->body.position, failures->first_feet,
                   ns_rule_setting(call, REPEAT_U))) {
        *failures = (Failures){.first_feet = call->bot->body.position};
    }
    failures->expiry_tick = ns_play_after(call->play, ns_rule_setting(call, REPEAT_S));
    if (++failures->count >= (int)ns_rule_setting(call, REPEATS)) {
        call->metrics[STUCK_KEPT]++;
        *call->high_goal = NS_HIGH_GOAL_FAILS_STILL_STUCK;
    }
}

const NsRule NS_RULE_LEDGE_WALK_OFF = {
    .module = {"ledge_walk_off", "Lets a bot walk off a ledge that is part-way down a drop",
               SETTINGS, SETTING_COUNT, METRICS, METRIC_COUNT},
    .state_size = sizeof(Failures),
    .notes_influence = true,
    .hooks = {[NS_HOOK_HIGH_GOAL] = on_high_goal}};
