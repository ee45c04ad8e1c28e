/* What the follower shows to plug-in rules, and does at their asking.
 *
 * The path that a rule sees is the next stretch of links, laid afresh with each link. */
#include "sim/parts/followers/quake3/state.h"

static void set_goal(void *follower, int goal)
{
    NsQ3Bot *self = follower;
    self->point = goal;
    self->is_point_chosen = true;
}

static void drop_path(void *follower)
{
    NsQ3Bot *self = follower;
    self->link = NS_AAS_NO_LINK;
    self->last_area = NS_AAS_SOLID;
    self->path.count = 0;
}

static void fall_off(void *follower, const char *cause)
{
    NsQ3Bot *self = follower;
    ns_record_fall(self->play, self->bot, ns_q3_aim(self), cause);
    self->watch.running = false;
    drop_path(self);
}

static void move(void *follower, NsVec3 heading, float effort)
{
    ns_q3_move(follower, heading, effort * NS_Q3_FULL_SPEED);
}

static void jump(void *follower)
{
    ns_q3_jump(follower);
}

static const NsRuleActions ACTIONS = {set_goal, drop_path, fall_off, move, jump};

static NsRuleCall call_for(void *follower, int nth)
{
    NsQ3Bot *self = follower;
    NsRuleCall call = ns_rule_call(&self->shared->rules, nth, self->bot, self->order);
    call.path = &self->path;
    call.goal = &self->point;
    call.stuck = self->is_stuck;
    call.jumping = self->has_taken_off && !self->bot->body.on_ground;
    call.avoid_due = true;
    call.goal_tolerance_u = ns_q3_setting(self, NS_Q3_WALK_TURN);
    call.actions = &ACTIONS;
    call.follower = self;
    return call;
}

void ns_q3_run_hook(NsQ3Bot *self, NsHook hook)
{
    ns_run_hook(self->play->rules, hook, &self->path, call_for, self);
}

void ns_q3_trace_rules(NsQ3Bot *self, NsTraceLine *line)
{
    const NsRuleSet *rules = self->play->rules;
    for (int i = 0; i < rules->count; i++) {
        if (rules->rules[i]->trace != NULL) {
            const NsRuleCall call = call_for(self, i);
            rules->rules[i]->trace(&call, line);
        }
    }
}
