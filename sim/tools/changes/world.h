/* Finds the geometry that a mesh of one revision is for. */
#ifndef NS_TOOLS_CHANGES_WORLD_H
#define NS_TOOLS_CHANGES_WORLD_H

#include "sim/tools/changes/meshes.h"

/* It looks where the game would: in that revision, then among the working tree's files, which a
 * build may have made, and then in the game folders that were `given`. `*world` stays NULL if
 * there is none. */
bool ns_find_world(NsRepository *repository, int side, const NsMeshVersion *mesh,
                   const NsMapSource *given, const char **world, NsError *error);

#endif
