/* What followers share, so that their events mean the same. */
#ifndef NS_PARTS_FOLLOWERS_COMMON_H
#define NS_PARTS_FOLLOWERS_COMMON_H

#include "sim/core/actions.h"

/* A bot that keeps within this of one place is stuck, and is so again after each of these times. */
#define NS_STUCK_RADIUS_U 100.0f
#define NS_STUCK_REPEAT_S 1.0f

/* A moving destination is planned for again, at most this often, once it has strayed by this share
 * of the range to it. */
#define NS_CHASE_THROTTLE_S 0.5f
#define NS_CHASE_TOLERANCE 0.33f

/* How long a tenth of this speed takes to leave the radius. */
static inline float ns_stuck_patience_s(float radius_u, float speed_u_per_s)
{
    return radius_u / (0.1f * speed_u_per_s + 0.1f);
}

/* Asks the body for this 2D velocity, and turns the view that way. */
void ns_ask_for_velocity(const NsPlay *play, const NsBot *bot, NsVec3 velocity);

/* Zero it to begin, and after a death. */
typedef struct NsWatch {
    bool running;
    NsVec3 anchor;
    int due_tick;     /* of the next stuck event */
    int no_path_tick; /* before which a failed search is not repeated */
} NsWatch;

/* Call on every think. As master's monitor does, it records `stuck` when a bot that is `trying` has
 * stayed near one place for too long. Returns whether it did. */
bool ns_watch_for_stuck(NsWatch *watch, const NsPlay *play, const NsBot *bot, bool trying,
                        NsVec3 aim);

/* Records `no_path`, and sets `no_path_tick` a second on. */
void ns_watch_no_path(NsWatch *watch, const NsPlay *play, const NsBot *bot, NsVec3 target);

#endif
