/* Which mesh each arm routes on. */
#ifndef NS_SWEEP_SWAPS_H
#define NS_SWEEP_SWAPS_H

#include "sim/stage/stage.h"
#include "sim/sweep/scenario.h"

/* Loads a map with its own mesh and those that arms put in its place, and fills `meshes`, by arm,
 * with their numbers in the map. */
bool ns_swaps_load_map(NsMap *map, NsScenario *scenario, int index, int *meshes, NsError *error);

/* Notes what the reader of a comparison between meshes must know. */
void ns_swaps_add_warnings(NsStage *stage, const NsScenario *scenario, const int *meshes);

/* Refuses a mesh or a bake setting that no map took up: its arm would be called no different. */
bool ns_swaps_check(const NsScenario *scenario, const NsMap *maps, NsError *error);

#endif
