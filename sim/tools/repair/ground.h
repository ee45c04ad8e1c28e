/* The ground that a repair must keep: all that any of the game's classes can reach, alone or as a
 * team, whichever of them it is played with. */
#ifndef NS_TOOLS_REPAIR_GROUND_H
#define NS_TOOLS_REPAIR_GROUND_H

#include "sim/core/stage/stage.h"

enum { NS_GROUND_AGENTS_MAX = NS_CLASSES_MAX + 2 };

typedef struct NsGround {
    NsAgent agents[NS_GROUND_AGENTS_MAX]; /* that differ in the links that they can take */
    NsReach *reach[NS_GROUND_AGENTS_MAX], *scratch;
    int agent_count, area_count;
} NsGround;

NsGround ns_ground_of(const NsStage *stage, const NsMesh *mesh, NsArena *arena);

/* Stricter than a gate, which allows for two tracings of one floor: here no area may be lost. The
 * mesh must have the same areas in the same order. */
bool ns_ground_is_kept(const NsGround *ground, const NsMesh *edited);

#endif
