/* The first decision in which two arms of a pair differ. */
#ifndef NS_REPLAY_PARTING_H
#define NS_REPLAY_PARTING_H

#include "sim/replay/replay.h"

typedef struct NsParting {
    /* "event", "order", "path", "goal", "input", "motion" or "end"; NULL if they never differ. */
    const char *what;
    int tick, bot;
    double time_s;
    const char *did[2];  /* by each arm's bot, as clauses */
    const char *summary; /* whole sentences, whether they differ or not */
} NsParting;

/* Plays both, a tick at a time, until they differ. Texts live in `arena`. */
NsParting ns_find_parting(NsArena *arena, const NsReplay replays[2]);

#endif
