#include "sim/parts/followers/master/state.h"

void ns_master_bot_set_goal(NsMasterBot *self, int goal)
{
    self->goal = goal;
    self->detour.corner_count = 0;
    self->blind_jumps = 0;
}

void ns_master_bot_invalidate(NsMasterBot *self)
{
    ns_master_bot_set_goal(self, 0);
    self->path.count = 0;
    self->avoid_tick = 0;
    self->skipped_drop = 0;
    self->ladder.link = self->transit.link = NULL;
}

void ns_master_bot_clear_stuck(NsMasterBot *self)
{
    self->monitor.stuck = false;
    self->monitor.anchor = ns_master_bot_feet(self);
    self->monitor.anchored_tick = self->play->scene.tick;
}

/* The goal or, with no path, the destination. */
static NsVec3 aim_of(const NsMasterBot *self)
{
    return ns_master_bot_has_path(self) ? ns_master_bot_goal(self)->position
                                        : self->order->destination;
}

void ns_master_bot_record_stuck(NsMasterBot *self)
{
    ns_record_stuck(self->play, self->bot, aim_of(self));
    ns_master_learn(self, NS_MASTER_STUCK_PENALTY);
}

void ns_master_bot_fall_off(NsMasterBot *self, const char *cause)
{
    ns_record_fall(self->play, self->bot, aim_of(self), cause);
    ns_master_bot_clear_stuck(self);
    ns_master_bot_invalidate(self);
}

void ns_master_bot_move(NsMasterBot *self, NsVec3 heading, float effort)
{
    const NsBot *bot = self->bot;
    if (bot->profile.analog_moves) {
        effort = ns_clamp(effort, 0.0f, 1.0f);
        if (bot->body.on_ground && effort > 0.0f) {
            /* It leans against any drift to the side. */
            const NsVec3 left = ns_left_of(heading);
            const float drift =
                ns_dot(bot->body.velocity, left) / (effort * bot->profile.run_u_per_s);
            heading = ns_unit(ns_along(heading, left, -drift));
        }
        ns_input_of(self->play, bot)->move = ns_scale(heading, effort);
    } else {
        ns_input_of(self->play, bot)->keys |= ns_keys_toward(bot->view.facing, heading);
    }
    /* The game sprints only when already going faster than a walk, so a turn can latch it on. */
    if (ns_length(bot->body.velocity) > ns_top_speed(bot)) {
        ns_input_of(self->play, bot)->keys |= NS_KEY_SPRINT;
    }
    self->monitor.approached_tick = self->play->scene.tick;
}

void ns_master_bot_approach(NsMasterBot *self, NsVec3 target)
{
    ns_master_bot_move(self, ns_heading(ns_master_bot_feet(self), target), 1.0f);
}

void ns_master_bot_jump(NsMasterBot *self, const NsVec3 *target)
{
    ns_input_of(self->play, self->bot)->keys |= NS_KEY_JUMP;
    self->crouch_until_tick = 0;
    self->jumping = true;
    self->jump_end_tick = ns_master_bot_after(self, NS_MASTER_JUMP_MIN);
    if (target != NULL) {
        self->has_jump_target = true;
        self->jump_target = *target;
    }
}
