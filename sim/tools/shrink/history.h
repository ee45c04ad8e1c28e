/* What the bots were told and what befell them before one event, noted as its match is replayed. */
#ifndef NS_TOOLS_SHRINK_HISTORY_H
#define NS_TOOLS_SHRINK_HISTORY_H

#include "sim/parts/modes/drill/drill.h"

enum { NS_PLACES_AHEAD = 2 };

/* What lay behind one path. */
typedef struct NsPlanning {
    int tick;
    NsOrder order;
    NsVec3 from;
    NsDrillCost *costs;
    int cost_count;
} NsPlanning;

/* One think of one bot. */
typedef struct NsMoment {
    int tick;
    NsDrillBot bot; /* just before it, with no orders or displacements */
    bool can_start; /* it stands or swims */
    float look_left_s;

    NsOrder order;
    unsigned keys; /* that the mode pressed */
    bool fighting, looks;
    NsVec3 enemy;

    /* These are for the event's bot only. */
    const NsPlanning *planning;    /* NULL unless it has a path */
    NsVec3 ahead[NS_PLACES_AHEAD]; /* on the path, a short and a longer way beyond the goal */
    const NsVec3 *props;
    const float *doors;         /* how far each is open */
    const NsDrillMover *movers; /* the leaders of those that are not as they start */
    int mover_count;
} NsMoment;

typedef NS_LIST(NsMoment) NsMomentList;

typedef struct NsHistory {
    const NsMatchSpec *spec;
    int bot, event_tick;
    int first_tick, last_tick;
    NsMomentList *moments; /* by bot, of its last life that began before the event */
    const NsPlanning *last_planning;
    NsEventList shoves;
    float clock_s; /* at tick 0 */
    NsArena arena;
} NsHistory;

/* Plays the whole match. `until_s` is how long after the event's date it took to be noticed. The
 * caller releases both the outcome and the history. */
void ns_history_record(NsHistory *history, const NsMatchSpec *spec, int bot, int event_tick,
                       float until_s, NsOutcome *outcome);
void ns_history_free(NsHistory *history);

/* To the nearest multiple of 1 / `per_unit`, so that it reads well. */
NsVec3 ns_rounded(NsVec3 vector, float per_unit);

#endif
