/* The edits that are worth trying at a trap. */
#ifndef NS_TOOLS_REPAIR_CANDIDATES_H
#define NS_TOOLS_REPAIR_CANDIDATES_H

#include "sim/tools/repair/traps.h"

enum { NS_CANDIDATES_MAX = 12 };

/* Edits that are tried together. */
typedef struct NsCandidate {
    const char *const *edits; /* ending with NULL */
    const char *reason;       /* "bots keep off the link that they fail at" */
    bool reroutes;            /* so it may lengthen journeys */
} NsCandidate;

typedef struct NsCandidates {
    NsCandidate items[NS_CANDIDATES_MAX];
    int count;
} NsCandidates;

/* None cuts ground off by itself, but the mesh's format may refuse some. Their texts live in
 * `arena`. */
NsCandidates ns_candidates_for(const NsMeshTrap *trap, const NsStage *stage, const NsMesh *mesh,
                               NsArena *arena);

#endif
