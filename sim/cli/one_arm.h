/* What the commands that improve a mesh play: one arm, roaming over one map. */
#ifndef NS_CLI_ONE_ARM_H
#define NS_CLI_ONE_ARM_H

#include "sim/cli/map_options.h"

/* Reads the overrides and loads the operand, keeping only its first arm, which the overrides then
 * name. A bare map gets the `usual` assignments, which end with NULL, before the user's own.
 * Release the scenario even after a failure. */
bool ns_load_one_arm(NsArguments *arguments, const char *command, const char *const *usual,
                     NsOverrides *overrides, NsScenario *scenario, NsError *error);

#endif
