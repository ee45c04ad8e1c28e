/* Which mesh each arm routes on. */
#ifndef NS_STUDY_ARM_MESHES_H
#define NS_STUDY_ARM_MESHES_H

#include "nav/formats/format.h"
#include "sim/core/stage/stage.h"
#include "sim/study/scenario.h"

/* Loads a map with its own mesh and those that arms put in its place, and fills `meshes`, by arm,
 * with their numbers in the map. */
bool ns_arm_meshes_load_map(NsMap *map, NsScenario *scenario, int index, int *meshes,
                            NsError *error);

/* The file that an arm routes on in one of the scenario's maps, in `arena`. Fails if the arm's
 * edits change nothing in it. */
bool ns_arm_mesh_open(NsArena *arena, const NsScenario *scenario, int index, const NsMap *map,
                      const NsArm *arm, NsMapFile *mesh, NsError *error);

bool ns_meshes_share_ground(const NsMesh *a, const NsMesh *b, const NsAgent *agent);

/* Refuses an arm's mesh that lies nowhere near the baseline's. */
bool ns_arm_meshes_check_overlap(const NsStage *stage, const NsScenario *scenario,
                                 const int *meshes, NsError *error);

/* Refuses a mesh, edits or a bake setting that no map took up: its arm would be called no
 * different. */
bool ns_arm_meshes_check(const NsScenario *scenario, const NsMap *maps, NsError *error);

#endif
