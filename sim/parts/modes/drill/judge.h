/* Says whether a drill's first bot failed. A follower cannot pass by keeping quiet or still, as the
 * judge also goes by positions and orders alone.
 *
 * For stuck and stall, being held at the spot counts as the event. A bot that is still on its way
 * at the end has failed unless it has covered the distance to the spot's far side. */
#ifndef NS_PARTS_MODES_DRILL_JUDGE_H
#define NS_PARTS_MODES_DRILL_JUDGE_H

#include "sim/parts/modes/drill/drill.h"

typedef struct NsJudge {
    NsDrillResult result;
    NsVec3 anchor; /* moves to the bot whenever that gets well away from it */
    int anchored_tick;
    float covered_u, needed_u; /* from anchor to anchor */
    bool is_closed;            /* by the arrival */
} NsJudge;

NsJudge ns_judge_make(const NsPlay *play);

/* After each tick. `is_sent` is whether the bot's order is to go somewhere. */
void ns_judge_watch(NsJudge *judge, const NsPlay *play, bool is_sent, bool is_last_tick);

#endif
