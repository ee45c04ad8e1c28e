/* The above-path re-path. The follower steers in plan, so a bot that strays onto a floor over its
 * path walks the line up there and pushes at a goal that is far below. */
#include "sim/follow/master/pilot.h"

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
    NsPilot *pilot = call->pilot;
    const NsMesh *mesh = pilot->play->mesh;
    const NsPathPoint *goal = ns_pilot_goal(pilot);
    const NsPathPoint *before = ns_pilot_point(pilot, -1);
    const int area = pilot->bot->area;
    if (!pilot->bot->body.on_ground || pilot->jumping || before == NULL ||
        goal->kind != NS_POINT_ON_GROUND || before->kind != NS_POINT_ON_GROUND ||
        ns_path_enters(&pilot->path, area)) {
        return;
    }
    if (call->settings[SPARE_CONNECTED] != 0 &&
        (are_linked(mesh, area, goal->area) || are_linked(mesh, area, before->area))) {
        return;
    }
    const NsVec3 feet = ns_pilot_feet(pilot);
    const float stride_z = feet.z - ns_pilot_agent(pilot)->step_u;
    if (ns_path_nearest(&pilot->path, feet).z < stride_z &&
        (call->settings[ABOVE_GOAL_AREA] == 0 ||
         ns_area_height(ns_mesh_area(mesh, goal->area), feet) < stride_z) &&
        ns_rule_acts(call)) {
        call->metrics[ACTIONS]++;
        ns_play_note(pilot->play, ns_pilot_event(pilot, "above_path"));
        ns_pilot_fall_off(pilot, "above_path");
    }
}

const NsRule NS_RULE_ABOVE_PATH = {{"above_path", "Re-paths a bot that stands above its path",
                                    SETTINGS, SETTING_COUNT, METRICS, METRIC_COUNT},
                                   0,
                                   {[NS_HOOK_AFTER_LANDING_CHECK] = above_path}};
