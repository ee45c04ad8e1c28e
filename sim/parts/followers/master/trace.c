/* What master shows to observers. */
#include "sim/parts/followers/master/steps.h"

NsIntent ns_master_intent(const void *state, const NsBot *bot)
{
    const NsMasterBot *self = &((const NsMaster *)state)->states[bot->index];
    NsIntent intent = {.activity = self->flight.active || self->transit.link != NULL
                                       ? NS_ACTIVITY_FLIGHT
                                   : self->ladder.link != NULL     ? NS_ACTIVITY_LADDER
                                   : !ns_master_bot_has_path(self) ? NS_ACTIVITY_NO_PATH
                                   : self->jumping                 ? NS_ACTIVITY_JUMP
                                   : ns_master_bot_detouring(self) ? NS_ACTIVITY_PROP_DETOUR
                                                                   : NS_ACTIVITY_FOLLOW};
    if (ns_master_bot_point(self, 0) != NULL) {
        intent.has_goal = true;
        intent.goal = ns_master_bot_goal(self)->position;
        intent.path = &self->path;
        intent.goal_index = self->goal;
        intent.added_cost = ns_master_added_cost;
        intent.planner = self;
    }
    return intent;
}

void ns_master_trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    NsMasterBot *self = &((const NsMaster *)state)->states[bot->index];
    ns_trace_text(line, "state", ns_activity_name(ns_master_intent(state, bot).activity));
    ns_trace_integer(line, "stuck", self->monitor.stuck);
    const NsPathPoint *goal = ns_master_bot_point(self, 0);
    if (goal != NULL) {
        ns_trace_point(line, "goal", goal->position);
        ns_trace_integer(line, "goalIndex", self->goal);
        ns_trace_integer(line, "pathPoints", self->path.count);
    }
    const NsRuleSet *rules = self->play->rules;
    for (int i = 0; i < rules->count; i++) {
        if (rules->rules[i]->trace != NULL) {
            const NsRuleCall call = ns_master_bot_rule_call(self, i);
            rules->rules[i]->trace(&call, line);
        }
    }
}
