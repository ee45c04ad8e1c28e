/* What master shows to its rules, and does at their asking. */
#include "sim/parts/followers/master/steps.h"

static void set_goal(void *follower, int goal)
{
    NsMasterBot *self = follower;
    self->ladder.link = NULL; /* a climb takes the goal to be its ladder */
    ns_master_bot_set_goal(self, goal);
}

static void drop_path(void *follower)
{
    ns_master_bot_invalidate(follower);
}

static void fall_off(void *follower, const char *cause)
{
    ns_master_bot_fall_off(follower, cause);
}

static void move(void *follower, NsVec3 heading, float effort)
{
    ns_master_bot_move(follower, heading, effort);
}

static void jump(void *follower)
{
    ns_master_bot_jump(follower, NULL);
}

static const NsRuleActions ACTIONS = {set_goal, drop_path, fall_off, move, jump};

NsRuleCall ns_master_bot_rule_call(void *follower, int nth)
{
    NsMasterBot *self = follower;
    NsRuleCall call = ns_rule_call(&self->shared->rules, nth, self->bot, self->order);
    call.path = &self->path;
    call.goal = &self->goal;
    call.stuck = self->monitor.stuck;
    call.jumping = self->jumping;
    call.prop_detour = ns_master_bot_detouring(self);
    call.avoid_due = ns_play_due(self->play, self->avoid_tick);
    call.goal_tolerance_u = ns_master_bot_setting(self, NS_MASTER_GOAL_TOLERANCE);
    call.high_goal = &self->high_goal;
    call.actions = &ACTIONS;
    call.follower = self;
    return call;
}

void ns_master_run_hook(NsMasterBot *self, NsHook hook)
{
    ns_run_hook(self->play->rules, hook, &self->path, ns_master_bot_rule_call, self);
}
