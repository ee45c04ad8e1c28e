/* Noticing that the bot is below its path. */
#include "sim/follow/master/steps.h"
#include "sim/follow/probes.h"
#include "sim/match/upkeep.h"

static const float UNDER_GOAL_U = 25.0f;

/* A bot that came down part-way, on a ledge, has the drop still to make. */
static void restore_skipped_drop(NsPilot *pilot)
{
    const NsPathPoint *top = &pilot->path.points[pilot->skipped_drop];
    const float feet_z = ns_pilot_feet(pilot).z;
    const float step_u = ns_pilot_agent(pilot)->step_u;
    if (pilot->skipped_drop > 0 && fabsf(feet_z - top->position.z) > step_u &&
        fabsf(feet_z - top[1].position.z) > step_u) {
        ns_pilot_set_goal(pilot, pilot->skipped_drop);
    }
    pilot->skipped_drop = 0;
}

static bool is_on_path_area(const NsPilot *pilot)
{
    const int area = pilot->bot->area;
    const NsVec3 feet = ns_pilot_feet(pilot);
    return ns_path_enters(&pilot->path, area) &&
           ns_area_height(ns_mesh_area(pilot->play->mesh, area), feet) <=
               feet.z + ns_pilot_agent(pilot)->step_u;
}

void ns_master_landing_check(NsPilot *pilot)
{
    if (!pilot->was_airborne || !pilot->bot->body.on_ground) {
        return;
    }
    restore_skipped_drop(pilot);
    const NsPointKind kind = ns_pilot_goal(pilot)->kind;
    const NsVec3 feet = ns_pilot_feet(pilot);
    if (ns_pilot_setting(pilot, NS_MASTER_LANDING_CHECK) != 0.0f && !pilot->jumping &&
        (kind == NS_POINT_ON_GROUND || kind == NS_POINT_FLIGHT) && !is_on_path_area(pilot) &&
        ns_path_nearest(&pilot->path, feet).z > feet.z + ns_pilot_agent(pilot)->step_u &&
        ns_area_underfoot(pilot->play, feet) != NS_NO_AREA) {
        ns_pilot_fall_off(pilot, "landing");
    }
}

static void fail_high_goal(NsPilot *pilot)
{
    pilot->high_goal = NS_HIGH_GOAL_FAILS;
    ns_master_run_hook(pilot, NS_HOOK_HIGH_GOAL);
    const NsStuckMonitor monitor = pilot->monitor;
    if (pilot->high_goal != NS_HIGH_GOAL_NONE) {
        ns_pilot_fall_off(pilot, "high_goal");
    }
    if (pilot->high_goal == NS_HIGH_GOAL_FAILS_STILL_STUCK) {
        pilot->monitor = monitor;
    }
}

void ns_master_high_goal_check(NsPilot *pilot)
{
    const NsPathPoint *goal = ns_pilot_goal(pilot);
    const NsVec3 feet = ns_pilot_feet(pilot);
    const float reach_z = feet.z + ns_pilot_agent(pilot)->max_jump_u;
    if (goal->kind == NS_POINT_LADDER || goal->position.z <= reach_z || pilot->jumping ||
        ns_pilot_has_flag(pilot, pilot->bot->area, NS_AREA_STAIRS)) {
        return;
    }
    const NsPathPoint *next = ns_pilot_point(pilot, 1);
    if (pilot->monitor.stuck ||
        (ns_plan_distance(feet, goal->position) < UNDER_GOAL_U &&
         (next == NULL || next->position.z > reach_z ||
          !ns_probe_walkable(&pilot->play->scene, ns_pilot_agent(pilot), feet, next->position)))) {
        fail_high_goal(pilot);
    }
}
