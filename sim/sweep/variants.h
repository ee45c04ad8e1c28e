/* Each variant of a track is raced as a map of its own. */
#ifndef NS_SWEEP_VARIANTS_H
#define NS_SWEEP_VARIANTS_H

#include "sim/sweep/plan.h"

/* Once the maps are loaded, repeats the scenario's entry and the plan's view for each variant that
 * is to be raced. Other modes are left alone. */
bool ns_variants_expand(NsPlan *plan, NsScenario *scenario, NsError *error);

#endif
