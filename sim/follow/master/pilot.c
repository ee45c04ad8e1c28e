#include "sim/follow/master/pilot.h"

#include "sim/follow/common.h"

static const float JUMP_MIN_S = 0.5f;
static const float STUCK_PENALTY = 1000.0f;

void ns_pilot_set_goal(NsPilot *pilot, int goal)
{
    pilot->goal = goal;
    pilot->detour.corner_count = 0;
    pilot->blind_jumps = 0;
}

void ns_pilot_invalidate(NsPilot *pilot)
{
    ns_pilot_set_goal(pilot, 0);
    pilot->path.count = 0;
    pilot->avoid_tick = 0;
    pilot->skipped_drop = 0;
    pilot->ladder.link = NULL;
}

void ns_pilot_clear_stuck(NsPilot *pilot)
{
    pilot->monitor.stuck = false;
    pilot->monitor.anchor = ns_pilot_feet(pilot);
    pilot->monitor.anchored_tick = pilot->play->scene.tick;
}

NsVec3 ns_pilot_aim(const NsPilot *pilot)
{
    return ns_pilot_has_path(pilot) ? ns_pilot_goal(pilot)->position : pilot->order->destination;
}

NsEvent ns_pilot_event(const NsPilot *pilot, const char *kind)
{
    return ns_play_event_toward(pilot->play, pilot->bot, kind, ns_pilot_aim(pilot));
}

void ns_pilot_record_stuck(NsPilot *pilot)
{
    ns_record_stuck(pilot->play, pilot->bot, ns_pilot_aim(pilot));
    if (pilot->bot->area != NS_NO_AREA) {
        pilot->crew->penalties[pilot->bot->area] += STUCK_PENALTY;
    }
}

void ns_pilot_fall_off(NsPilot *pilot, const char *cause)
{
    ns_record_fall(pilot->play, pilot->bot, ns_pilot_aim(pilot), cause);
    ns_pilot_clear_stuck(pilot);
    ns_pilot_invalidate(pilot);
}

bool ns_rule_acts(const NsRuleCall *call)
{
    NsPlay *play = call->pilot->play;
    NsWithholding *held = &play->withholding;
    if (play->scene.tick >= held->end_tick || call->pilot->bot->index != held->bot) {
        return true;
    }
    if (held->rule == NULL && play->scene.tick == held->first_tick) {
        held->rule = call->metrics;
    }
    return held->rule != call->metrics;
}

void ns_pilot_move(NsPilot *pilot, NsVec3 heading, float effort)
{
    NsBot *bot = pilot->bot;
    if (bot->profile.analog_moves) {
        effort = ns_clamp(effort, 0.0f, 1.0f);
        if (bot->body.on_ground && effort > 0.0f) {
            /* It leans against any drift to the side. */
            const NsVec3 left = ns_left_of(heading);
            const float drift =
                ns_dot(bot->body.velocity, left) / (effort * bot->profile.run_u_per_s);
            heading = ns_unit(ns_along(heading, left, -drift));
        }
        bot->input.move = ns_scale(heading, effort);
    } else {
        bot->input.keys |= ns_keys_toward(bot->view.facing, heading);
    }
    /* The game sprints only when already going faster than a walk, so a fall can latch it on. */
    if (ns_length(bot->body.velocity) > pilot->bot->profile.normal_u_per_s) {
        bot->input.keys |= NS_KEY_SPRINT;
    }
    pilot->monitor.approached_tick = pilot->play->scene.tick;
}

void ns_pilot_approach(NsPilot *pilot, NsVec3 target)
{
    ns_pilot_move(pilot, ns_heading(ns_pilot_feet(pilot), target), 1.0f);
}

void ns_pilot_jump(NsPilot *pilot, const NsVec3 *target)
{
    pilot->bot->input.keys |= NS_KEY_JUMP;
    pilot->crouch_until_tick = 0;
    pilot->jumping = true;
    pilot->jump_end_tick = ns_play_after(pilot->play, JUMP_MIN_S);
    if (target != NULL) {
        pilot->has_jump_target = true;
        pilot->jump_target = *target;
    }
}
