/* Which profile a scenario plays with: the one chosen or else its maps', with the agent given. */
#ifndef NS_STUDY_SCENARIO_PROFILE_H
#define NS_STUDY_SCENARIO_PROFILE_H

#include "sim/study/scenario.h"

/* Sets the scenario's `profile` and `game`. `json` has no root for a bare map. */
bool ns_scenario_settle_profile(NsScenario *scenario, NsJson *json, const NsOverrides *overrides,
                                NsError *error);

#endif
