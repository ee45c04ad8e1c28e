/* A mesh may close a doorway or a stair and still reach all its ground, by a long way round. */
#ifndef NS_TOOLS_TUNE_CLOSED_WAY_H
#define NS_TOOLS_TUNE_CLOSED_WAY_H

#include "sim/core/stage/stage.h"

/* Finds a way that the baseline's mesh has, that the body can walk, and that `mesh` lacks. */
bool ns_find_closed_way(const NsStage *stage, int mesh, NsVec3 *position);

#endif
