/* A drill made from a stretch of a history, with all that happened in it. */
#ifndef NS_SHRINK_DRAFT_H
#define NS_SHRINK_DRAFT_H

#include "sim/shrink/history.h"

/* A drill has no reservations or learned penalties, so the same orders may give another route. A
 * nearer destination, on the path that the bot had, leaves less choice. */
typedef enum NsDraftOrders {
    NS_DRAFT_AS_GIVEN,
    NS_DRAFT_NEAR,
    NS_DRAFT_NEAR_FASTEST,
    NS_DRAFT_FURTHER_FASTEST,
    NS_DRAFT_ORDERS_COUNT,
} NsDraftOrders;

typedef struct NsDraftChoice {
    int start; /* among the moments of the event's bot */
    NsDraftOrders orders;
    int others; /* bots: those nearest to the event */
} NsDraftChoice;

/* Fills in the bots, props, doors and clock of a drill that has its spot. They live in `arena`.
 * False if the history has nothing for this choice. */
bool ns_draft(NsDrill *drill, const NsHistory *history, NsDraftChoice choice, NsArena *arena);

/* To the nearest multiple of 1 / `per_unit`, so that it reads well. */
NsVec3 ns_rounded(NsVec3 vector, float per_unit);

#endif
