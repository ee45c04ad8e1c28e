/* Searches for the few edits of a mesh that keep bots out of its traps. docs/mesh-edit.md has the
 * method. */
#ifndef NS_TOOLS_REPAIR_REPAIR_H
#define NS_TOOLS_REPAIR_REPAIR_H

#include "nav/base/text.h"
#include "nav/formats/format.h"
#include "sim/tools/repair/candidates.h"

/* Edits that were kept, and the trap that they were made for. */
typedef struct NsCure {
    NsMeshTrap trap;
    NsCandidate candidate;
    double before_s, after_s; /* lost there in a bot-minute, on matches that did not choose it */
    double share_left;        /* of its cost */
    int matches;              /* that it was measured on; 0 if it has not been */
} NsCure;

typedef NS_LIST(NsCure) NsCures;

/* A trap that is left. */
typedef struct NsUncured {
    NsMeshTrap trap;
    double lost_s; /* in a bot-minute */
    int tried;     /* candidates */
} NsUncured;

typedef struct NsRepair {
    NsFrame frame;
    const char *map_name, *arm_name, *mode_name;
    NsCures cures;
    NS_LIST(NsUncured) uncured;
    int rounds;
    double bot_minutes;                /* that the search has played */
    double first_stalled_s, stalled_s; /* in a bot-minute, as the search saw them */
    bool ran_out;                      /* of time or of play, with traps still to try */
    bool is_inferred;
    NsArena arena;
} NsRepair;

typedef struct NsRepairSpec {
    const NsScenario *scenario; /* with one map; its first arm plays */
    NsMapFile mesh;             /* of that map */
    int threads;
    double bot_minutes; /* the most that it may play */
    const atomic_bool *stop;
    /* The share of its time that has gone, from any thread; may be NULL. */
    double (*time_used)(void *context);
    void (*on_round)(void *context, const NsRepair *repair); /* may be NULL */
    void *context;
} NsRepairSpec;

/* With no limit on its time, the same spec always gives the same edits. If `stop` is set it fails
 * with NS_FAULT_INTERRUPTED, and `repair` has the best so far. Release with ns_repair_free, even
 * after a failure. */
bool ns_repair_run(NsRepair *repair, const NsRepairSpec *spec, NsError *error);
void ns_repair_free(NsRepair *repair);

/* Those of all the cures, in order, ending with NULL. */
const char *const *ns_cures_edits(const NsCure *cures, int count, NsArena *arena);

#endif
