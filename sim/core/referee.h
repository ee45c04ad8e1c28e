/* Measures stalls and progress from positions and the mode's orders alone, so that no follower can
 * hide or raise them. */
#ifndef NS_CORE_REFEREE_H
#define NS_CORE_REFEREE_H

#include "sim/core/progress.h"

enum { NS_REFEREE_SAMPLES_MAX = 128 };

#define NS_STALL_MIN_S 2.0f

/* A bot that circles is never near a spot that it has stood on. But a plain about-turn at walking
 * pace also takes two seconds near some spot, so a spot off the bot's track must hold it this long.
 * A stall is dated from its start, so no stall takes longer to be noticed. */
#define NS_STALL_NOTICED_S 4.0f

/* One bot's watch. Zero it to begin. */
typedef struct NsReferee {
    NsVec3 samples[NS_REFEREE_SAMPLES_MAX]; /* a ring, of this spell of being wanted elsewhere */
    int sample_count;
    int order_id;
    NsVec3 destination;
    bool stalled, stranded;
    int confined_tick; /* the end of the last window that was spent near one spot */
    int logged_tick;   /* the end of the last stall, so that no time counts twice */
    NsEvent stall;     /* where the bot was when it was noticed, dated from its start */
    NsProgress progress;
    int lift_due_tick; /* by which the lift that it has come to should have carried it; or 0 */
} NsReferee;

/* Call on each of the bot's thinks, once the mode has given its order. */
void ns_referee_watch(NsReferee *referee, NsPlay *play, const NsBot *bot, const NsOrder *order);

/* Whether no later think can change how much of the time up to `tick` was spent in stalls. */
bool ns_referee_has_settled(const NsReferee *referee, const NsPlay *play, int tick);

/* Logs any stall or loop that is still going on, as the bot has died. */
void ns_referee_close(NsReferee *referee, NsPlay *play, const NsBot *bot);

/* The match is over. There is one referee for each of its bots. */
void ns_referees_finish(NsReferee *referees, NsPlay *play);

#endif
