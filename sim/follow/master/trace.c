/* What master shows to observers. */
#include "sim/follow/master/steps.h"
#include "sim/plugin/plugins.h"

NsIntent ns_master_intent(const void *state, const NsBot *bot)
{
    const NsPilot *pilot = &((const NsCrew *)state)->pilots[bot->index];
    NsIntent intent = {.activity = pilot->flight.active         ? NS_ACTIVITY_FLIGHT
                                   : pilot->ladder.link != NULL ? NS_ACTIVITY_LADDER
                                   : !ns_pilot_has_path(pilot)  ? NS_ACTIVITY_NO_PATH
                                   : pilot->jumping             ? NS_ACTIVITY_JUMP
                                   : ns_pilot_detouring(pilot)  ? NS_ACTIVITY_PROP_DETOUR
                                                                : NS_ACTIVITY_FOLLOW};
    if (ns_pilot_point(pilot, 0) != NULL) {
        intent.has_goal = true;
        intent.goal = ns_pilot_goal(pilot)->position;
        intent.path = &pilot->path;
        intent.goal_index = pilot->goal;
        intent.added_cost = ns_master_added_cost;
        intent.planner = pilot;
    }
    return intent;
}

void ns_master_trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    NsPilot *pilot = &((const NsCrew *)state)->pilots[bot->index];
    ns_trace_text(line, "state", ns_activity_name(ns_master_intent(state, bot).activity));
    ns_trace_integer(line, "stuck", pilot->monitor.stuck);
    const NsPathPoint *goal = ns_pilot_point(pilot, 0);
    if (goal != NULL) {
        ns_trace_vector(line, "goal", goal->position);
        ns_trace_integer(line, "goalIndex", pilot->goal);
        ns_trace_integer(line, "pathPoints", pilot->path.count);
    }
    ns_plugin_trace_rules(pilot, line);
}
