/* What sets the matches of one map apart from another's. The names of files play no part. */
#ifndef NS_STUDY_MAP_SEEDS_H
#define NS_STUDY_MAP_SEEDS_H

#include "sim/study/study.h"

/* Whether the name is one that the scenario or the map itself spells out. */
bool ns_name_seeds_map(const NsScenarioMap *entry, const NsMap *map);

/* Completes the seed of a map that has been staged, as have those before it. One that would play
 * the same matches as an earlier one gets the next number, which is noted in `entry`. */
bool ns_study_seed_map(NsStudy *study, int index, NsScenarioMap *entry, NsError *error);

#endif
