/* Which of a plan's matches are still to be played. */
#ifndef NS_SWEEP_AGENDA_H
#define NS_SWEEP_AGENDA_H

#include "sim/sweep/plan.h"

typedef struct NsAgenda {
    const NsPlan *plan;
    unsigned char *due; /* a bit for each match */
    int total;          /* in the plan's shard */
    int done;           /* of those */
} NsAgenda;

/* Every match of the plan's shard. Borrows the plan. Release with free(agenda.due). */
NsAgenda ns_agenda_make(const NsPlan *plan);

/* Does nothing to a match that is not due. */
void ns_agenda_strike(NsAgenda *agenda, long long match);

/* The first that is due from `match` on, or else the plan's match count. */
int ns_agenda_next(const NsAgenda *agenda, int match);

#endif
