/* How a scenario's "drill" becomes part of its plan. */
#ifndef NS_SWEEP_DRILLS_H
#define NS_SWEEP_DRILLS_H

#include "sim/mode/drill/drill.h"
#include "sim/sweep/plan.h"

/* Checks that the mode and the drill go together, sets the number of bots, and gates
 * `failures` unless there is a gate. */
bool ns_drill_settle(NsScenario *scenario, NsError *error);

/* Reads any drill into the plan, and makes `common` include its bots. */
bool ns_drill_plan(NsPlan *plan, const NsMap *map, NsProfile *common, NsError *error);

#endif
