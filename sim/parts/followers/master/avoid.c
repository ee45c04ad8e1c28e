/* Two side probes that deflect the bot from what is just ahead. */
#include "sim/core/probes.h"
#include "sim/parts/followers/master/steps.h"

static const float STEER_U = 100.0f;
static const float FORWARD_WEIGHT = 0.5f;
static const float BALANCED = 0.01f;

static const NsSolidInfo *door_of(const NsScene *scene, NsHit hit)
{
    const NsSolidInfo *info = ns_scene_info_of(scene, hit.solid);
    return info != NULL && info->kind == NS_SOLID_DOOR ? info : NULL;
}

NsVec3 ns_master_avoid(NsMasterBot *self, NsVec3 target)
{
    const NsPlay *play = self->play;
    const NsBot *bot = self->bot;
    if (ns_master_bot_setting(self, NS_MASTER_AVOID) == 0.0f ||
        !ns_play_due(play, self->avoid_tick)) {
        return target;
    }
    self->avoid_tick = ns_master_bot_after(self, NS_MASTER_AVOID_INTERVAL);
    if (!bot->body.on_ground || self->jumping ||
        ns_master_bot_has_flag(self, bot->area, NS_AREA_PRECISE)) {
        return target;
    }
    const NsVec3 feet = bot->body.position;
    const NsVec3 forward = ns_heading(feet, target);
    const NsVec3 left = ns_left_of(forward);
    const NsBox box = ns_probe_box(ns_master_bot_agent(self));
    const bool is_fast = ns_length(bot->body.velocity) > ns_top_speed(bot);
    const float range_u =
        ns_master_bot_setting(self, is_fast ? NS_MASTER_AVOID_SPRINT_RANGE : NS_MASTER_AVOID_RANGE);
    NsHit hits[2];
    for (int side = 0; side < 2; side++) {
        const NsVec3 start =
            ns_along(feet, left,
                     (box.max.x + ns_master_bot_setting(self, NS_MASTER_AVOID_CLEARANCE)) *
                         (side == 0 ? 1.0f : -1.0f));
        hits[side] = ns_scene_probe(&play->scene, box, start, ns_along(start, forward, range_u));
    }
    const float left_weight = 1.0f - hits[0].fraction;
    const float right_weight = 1.0f - hits[1].fraction;
    const bool both = ns_hit_something(hits[0]) && ns_hit_something(hits[1]);
    const NsSolidInfo *door = door_of(&play->scene, hits[door_of(&play->scene, hits[0]) == NULL]);
    if (both && door != NULL) {
        target = ns_along(door->hinge, door->leaf_direction, STEER_U);
    } else if (both ? fabsf(left_weight - right_weight) >= BALANCED : left_weight != right_weight) {
        const float leftward = right_weight > left_weight ? right_weight : -left_weight;
        target = ns_along(
            feet, ns_unit(ns_along(ns_scale(forward, FORWARD_WEIGHT), left, leftward)), STEER_U);
    } else {
        return target;
    }
    /* A deflection lasts one update, so it is looked at again on the next. */
    self->avoid_tick = 0;
    return target;
}
