/* Edits that keep bots off links, and never cut ground off. */
#ifndef NS_TOOLS_REPAIR_DETOURS_H
#define NS_TOOLS_REPAIR_DETOURS_H

#include "sim/tools/repair/ground.h"
#include "sim/tools/repair/links.h"

/* A mesh, and which of its links have been removed so far. */
typedef struct NsDetours {
    const NsMesh *mesh;
    NsMesh cut;
    NsGround ground;
} NsDetours;

NsDetours ns_detours_make(const NsStage *stage, const NsMesh *mesh, NsArena *arena);

/* Puts the links back. */
void ns_detours_reset(NsDetours *detours);

/* An .aas can make the link `delay_s` longer. Elsewhere it has to go, and so the edit is NULL if it
 * is the last way to somewhere, or has gone already. */
const char *ns_detours_add(NsDetours *detours, NsFileLink link, float delay_s, NsArena *arena);

#endif
