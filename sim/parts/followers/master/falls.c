/* Noticing that the bot is below its path. */
#include "sim/core/bot.h"
#include "sim/core/probes.h"
#include "sim/parts/followers/master/steps.h"

/* A bot that came down part-way, on a ledge, has the drop still to make. */
static void restore_skipped_drop(NsMasterBot *self)
{
    const NsPathPoint *top = &self->path.points[self->skipped_drop];
    const float feet_z = ns_master_bot_feet(self).z;
    const float step_u = ns_master_bot_agent(self)->step_u;
    if (self->skipped_drop > 0 && fabsf(feet_z - top->position.z) > step_u &&
        fabsf(feet_z - top[1].position.z) > step_u) {
        ns_master_bot_set_goal(self, self->skipped_drop);
    }
    self->skipped_drop = 0;
}

static bool is_on_path_area(const NsMasterBot *self)
{
    const int area = self->bot->area;
    const NsVec3 feet = ns_master_bot_feet(self);
    return ns_path_enters(&self->path, area) &&
           ns_area_height(ns_mesh_area(self->play->mesh, area), feet) <=
               feet.z + ns_master_bot_agent(self)->step_u;
}

void ns_master_landing_check(NsMasterBot *self)
{
    if (!self->was_airborne || !self->bot->body.on_ground) {
        return;
    }
    restore_skipped_drop(self);
    const NsPointKind kind = ns_master_bot_goal(self)->kind;
    const NsVec3 feet = ns_master_bot_feet(self);
    if (ns_master_bot_setting(self, NS_MASTER_LANDING_CHECK) != 0.0f && !self->jumping &&
        (kind == NS_POINT_ON_GROUND || kind == NS_POINT_FLIGHT) && !is_on_path_area(self) &&
        ns_path_nearest(&self->path, feet).z > feet.z + ns_master_bot_agent(self)->step_u &&
        ns_area_underfoot(self->play, feet) != NS_NO_AREA) {
        ns_master_bot_fall_off(self, "landing");
    }
}

static void fail_high_goal(NsMasterBot *self)
{
    self->high_goal = NS_HIGH_GOAL_FAILS;
    ns_master_run_hook(self, NS_HOOK_HIGH_GOAL);
    const NsStuckMonitor monitor = self->monitor;
    if (self->high_goal != NS_HIGH_GOAL_NONE) {
        ns_master_bot_fall_off(self, "high_goal");
    }
    if (self->high_goal == NS_HIGH_GOAL_FAILS_STILL_STUCK) {
        self->monitor = monitor;
    }
}

void ns_master_high_goal_check(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    const NsVec3 feet = ns_master_bot_feet(self);
    const float reach_z = feet.z + ns_master_bot_agent(self)->max_jump_u;
    if (goal->kind == NS_POINT_LADDER || goal->position.z <= reach_z || self->jumping ||
        (self->bot->body.water_level > (self->bot->body.on_ground ? NS_WADING : 0) &&
         !self->play->mesh->leaves_water_out) ||
        ns_master_bot_has_flag(self, self->bot->area, NS_AREA_STAIRS)) {
        return;
    }
    const NsPathPoint *next = ns_master_bot_point(self, 1);
    if (self->monitor.stuck ||
        (ns_distance_2d(feet, goal->position) < ns_master_bot_setting(self, NS_MASTER_UNDER_GOAL) &&
         (next == NULL || next->position.z > reach_z ||
          !ns_probe_walkable(&self->play->scene, ns_master_bot_agent(self), feet,
                             next->position)))) {
        fail_high_goal(self);
    }
}
