/* Where a bot can stand for an area: on it, or against it if it lies along a wall. */
#ifndef NS_STAGE_FOOTING_H
#define NS_STAGE_FOOTING_H

#include "sim/stage/stage.h"

typedef struct NsFooting {
    bool found;
    bool launches; /* the area has a jump pad or a teleporter, which is how a bot leaves it */
    bool in_the_air, unsafe; /* some place that was tried is so */
    NsVec3 feet;
} NsFooting;

/* The nearest to its centre. */
NsFooting ns_stage_footing(const NsStage *stage, const NsMesh *mesh, int index);

#endif
