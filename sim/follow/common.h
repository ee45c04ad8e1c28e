/* What the followers other than master share, so that their events mean what master's do. */
#ifndef NS_FOLLOW_COMMON_H
#define NS_FOLLOW_COMMON_H

#include "sim/match/play.h"

static inline float ns_top_speed(const NsBot *bot)
{
    return bot->profile.normal_u_per_s * bot->body.speed_factor;
}

/* Asks the body for this plan velocity, and turns the view that way. */
void ns_ask_for_velocity(NsBot *bot, NsVec3 velocity);

/* Adds one to `paths`. */
void ns_count_search(NsPlay *play);

/* Zero it to begin, and after a death. */
typedef struct NsWatch {
    bool running;
    NsVec3 anchor;
    int due_tick;     /* of the next stuck event */
    int no_path_tick; /* before which a failed search is not repeated */
} NsWatch;

/* Call on every think. As master's monitor does, it records `stuck` when a bot that is `trying` has
 * stayed near one place for as long as a tenth of its speed would take to leave, and then each
 * second. Returns whether it did. `aim` is the point being steered at. */
bool ns_watch_for_stuck(NsWatch *watch, NsPlay *play, const NsBot *bot, bool trying, NsVec3 aim);

/* Records `no_path`, and sets `no_path_tick` a second on. */
void ns_watch_no_path(NsWatch *watch, NsPlay *play, const NsBot *bot, NsVec3 target);

#endif
