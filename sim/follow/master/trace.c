/* What master adds to a trace. */
#include "sim/follow/master/steps.h"

static const char *state_of(const NsPilot *pilot)
{
    return pilot->flight.active         ? "flight"
           : pilot->ladder.link != NULL ? "ladder"
           : !ns_pilot_has_path(pilot)  ? "no_path"
           : pilot->jumping             ? "jump"
           : ns_pilot_detouring(pilot)  ? "prop_detour"
                                        : "follow";
}

void ns_master_trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    const NsPilot *pilot = &((const NsCrew *)state)->pilots[bot->index];
    ns_trace_text(line, "state", state_of(pilot));
    ns_trace_integer(line, "stuck", pilot->monitor.stuck);
    const NsPathPoint *goal = ns_pilot_point(pilot, 0);
    if (goal != NULL) {
        ns_trace_vector(line, "goal", goal->position);
        ns_trace_integer(line, "goalIndex", pilot->goal);
        ns_trace_integer(line, "pathPoints", pilot->path.count);
    }
}
