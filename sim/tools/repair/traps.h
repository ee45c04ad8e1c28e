/* The places where a trial's bots lost time. */
#ifndef NS_TOOLS_REPAIR_TRAPS_H
#define NS_TOOLS_REPAIR_TRAPS_H

#include "sim/tools/repair/trials.h"

/* Time that is lost this near a trap is the trap's, so moving it a step cures nothing. */
#define NS_TRAP_REACH_U 192.0f

typedef struct NsMeshTrap {
    NsVec3 position; /* of the setback in the thick of it */
    uint32_t area_id;
    const char *cause, *blocker; /* may be NULL */
    NsEstimate cost_s;
    double lost_s;
    int setbacks;
    NsAttempt *attempts; /* one a link, by falling time */
    int attempt_count;
} NsMeshTrap;

typedef NS_LIST(NsMeshTrap) NsMeshTraps;

/* By falling time lost. The list and its texts live in `arena`. */
NsMeshTraps ns_find_traps(const NsTrial *survey, NsArena *arena);

typedef struct NsLocalLoss {
    NsEstimate cost_s;
    double lost_s;
} NsLocalLoss;

/* What a trial lost within reach of each place, or of the nearest if several. */
void ns_lost_near(const NsTrial *trial, const NsVec3 *places, int count, float reach_u,
                  NsLocalLoss *losses);

#endif
