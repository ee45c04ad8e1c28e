/* Records what moves in a match, for the viewer. The manual says what is sampled. */
#ifndef NS_TOOLS_REPLAY_RECORDING_RECORDER_H
#define NS_TOOLS_REPLAY_RECORDING_RECORDER_H

#include "sim/tools/replay/replay.h"

/* What a page is to show. */
typedef struct NsFocus {
    int bot;  /* that it opens on, and whose probes are kept throughout */
    int tick; /* of the moment that it is about, or -1 */
    int first_tick, last_tick;
    int arms; /* which share the page's room */
    /* One of many in a page. It keeps only that bot's thoughts, and the bots that are near `place`.
     */
    bool is_excerpt;
    NsVec3 place;
    bool stops_early; /* after `last_tick`, which leaves no digest to check */
} NsFocus;

/* Plays the match, and adds its bots, props, doors, ball and incidents to `take`. The caller
 * releases the outcome. */
void ns_record_match(cJSON *take, const NsReplay *replay, const NsFocus *focus, NsOutcome *outcome);

#endif
