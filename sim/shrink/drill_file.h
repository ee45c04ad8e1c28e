/* A drill as a whole scenario, which `run` accepts. */
#ifndef NS_SHRINK_DRILL_FILE_H
#define NS_SHRINK_DRILL_FILE_H

#include "sim/mode/drill/drill.h"
#include "sim/sweep/plan.h"

/* With that map of the plan, and its seed, profile and arms; of the settings, only those that
 * differ from the defaults. Shoves are left out. Paths are absolute. The caller owns the result. */
cJSON *ns_drill_scenario(const NsDrill *drill, const NsPlan *plan, int map,
                         const char *description);

#endif
