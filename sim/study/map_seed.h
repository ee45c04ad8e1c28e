/* What sets the matches of one map apart from another's. The names of files play no part.
 *
 * A map whose seed an earlier map of the study has taken gets a number too, so that two copies
 * never play the same matches. Adding maps, spawns, repeats or arms changes no other match,
 * unless an arm brings another mesh or a map is a copy of a later one. */
#ifndef NS_STUDY_MAP_SEED_H
#define NS_STUDY_MAP_SEED_H

#include "sim/study/scenario.h"

/* The seed or the name that the scenario, or the map itself, spells out. NULL if there is none, and
 * its stage must go by where it starts. */
const char *ns_map_given_seed(NsArena *arena, const NsScenarioMap *entry, const NsMap *map);

#endif
