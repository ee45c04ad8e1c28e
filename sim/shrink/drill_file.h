/* A drill as a whole scenario, which `run` accepts. */
#ifndef NS_SHRINK_DRILL_FILE_H
#define NS_SHRINK_DRILL_FILE_H

#include "sim/mode/drill/drill.h"
#include "sim/sweep/plan.h"

/* With that map of the plan, and its seed, profile and arms; of the settings, only those that
 * differ from the defaults. Shoves are left out. Paths are absolute. The caller owns the result. */
cJSON *ns_drill_scenario(const NsDrill *drill, const NsPlan *plan, int map,
                         const char *description);

/* Writes that. It replaces any file at `path`, so the caller asks first whether it may. */
bool ns_drill_save(const char *path, const NsDrill *drill, const NsPlan *plan, int map,
                   const char *description, NsError *error);

#endif
