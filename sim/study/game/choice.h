/* Which outside program plays each arm. Only the command line names one: "[ARM=]PROGRAM". */
#ifndef NS_STUDY_GAME_CHOICE_H
#define NS_STUDY_GAME_CHOICE_H

#include "sim/study/scenario.h"

/* Stands for the runner that is built in. */
#define NS_OPENARENA "openarena"

static inline bool ns_overrides_have_runners(const NsOverrides *overrides)
{
    return overrides->runners != NULL && overrides->runners[0] != NULL;
}

/* A program's arm need be no more than a name. Adds that entry of a scenario's "arms" if so, and
 * otherwise returns false. */
bool ns_runner_arm_read(NsScenario *scenario, const NsOverrides *overrides, const cJSON *entry);

/* Adds the arms that the command line names for runners, or else one called "game". Does nothing
 * if there is no runner. */
bool ns_runner_arms_add(NsScenario *scenario, const NsOverrides *overrides, NsError *error);

/* Gives every arm its runner, once they are all chosen. */
bool ns_runner_arms_assign(NsScenario *scenario, const NsOverrides *overrides, NsError *error);

#endif
