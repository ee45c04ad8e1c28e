/* The above-path re-path. The follower steers in 2D, so a bot that strays onto a floor over its
 * path walks the line up there and pushes at a goal that is far below. */
#include "sim/core/rule.h"

enum { ENABLED, SPARE_CONNECTED, ABOVE_GOAL_AREA, SETTING_COUNT };
enum { ACTIONS, METRIC_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ENABLED] =
        NS_SWITCH("above_path.enabled", NS_SCOPE_ARM, false, "Turns the above-path re-path on"),
    [SPARE_CONNECTED] = NS_SWITCH("above_path.spare_connected", NS_SCOPE_ANY, true,
                                  "Leave a bot alone on an area that is linked to its leg's"),
    [ABOVE_GOAL_AREA] = NS_SWITCH("above_path.above_goal_area", NS_SCOPE_ANY, false,
                                  "Also require the feet to be a step above the goal's area"),
};

static const NsMetric METRICS[METRIC_COUNT] = {
    [ACTIONS] = {"above_path_actions", NS_NEUTRAL,
                 "Re-paths from above the path; each is also a fell_off"},
};

static bool are_linked(const NsMesh *mesh, int a, int b)
{
    return ns_mesh_find_link(mesh, a, b) != NULL || ns_mesh_find_link(mesh, b, a) != NULL;
}

static void above_path(const NsRuleCall *call)
{
    const NsMesh *mesh = call->play->mesh;
    const NsPathPoint *goal = ns_rule_goal(call);
    const NsPathPoint *before = ns_rule_point_before(call);
    const int area = call->bot->area;
    if (!call->bot->body.on_ground || call->jumping || before == NULL ||
        goal->kind != NS_POINT_ON_GROUND || before->kind != NS_POINT_ON_GROUND ||
        ns_path_enters(call->path, area)) {
        return;
    }
    if (ns_rule_setting(call, SPARE_CONNECTED) != 0 &&
        (are_linked(mesh, area, goal->area) || are_linked(mesh, area, before->area))) {
        return;
    }
    const NsVec3 feet = call->bot->body.position;
    const float stride_z = feet.z - call->bot->profile.agent.step_u;
    if (ns_path_nearest(call->path, feet).z < stride_z &&
        (ns_rule_setting(call, ABOVE_GOAL_AREA) == 0 ||
         ns_area_height(ns_mesh_area(mesh, goal->area), feet) < stride_z) &&
        ns_rule_acts(call)) {
        call->metrics[ACTIONS]++;
        ns_note(call->play, ns_rule_event(call, "above_path"));
        call->actions->fall_off(call->follower, "above_path");
    }
}

const NsRule NS_RULE_ABOVE_PATH = {.module = {"above_path",
                                              "Re-paths a bot that stands above its path", SETTINGS,
                                              SETTING_COUNT, METRICS, METRIC_COUNT},
                                   .notes_influence = true,
                                   .hooks = {[NS_HOOK_AFTER_LANDING_CHECK] = above_path}};
