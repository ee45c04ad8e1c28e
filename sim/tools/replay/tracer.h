/* Writes a match as JSON Lines: a line for each living bot on each tick. See docs/traps.md. */
#ifndef NS_TOOLS_REPLAY_TRACER_H
#define NS_TOOLS_REPLAY_TRACER_H

#include "sim/study/study.h"

typedef struct NsTracer {
    FILE *out;
    int bot;               /* NS_NO_BOT for all */
    double from_s, to_s;   /* both are included */
    const char *arm, *map; /* unless they are NULL, each line ends with the match's name */
    int spawn, repeat;
    long long lines; /* written so far */
} NsTracer;

/* For an NsTracer. It stops the match only if `out` has failed. */
NsObserver ns_tracer_observe;

/* Plays the first match of each arm, with its name on every line. */
void ns_trace_first_matches(const NsStudy *study, FILE *out);

#endif
