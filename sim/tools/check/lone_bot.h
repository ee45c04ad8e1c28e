/* A match of one bot, which does as the check tells it. */
#ifndef NS_TOOLS_CHECK_LONE_BOT_H
#define NS_TOOLS_CHECK_LONE_BOT_H

#include "sim/core/match.h"

/* For one bot that nothing shoves: master, unless it `keeps_follower`. A cylinder stays one. */
NsSettings ns_lone_bot_settings(const NsSettings *settings, bool keeps_follower);

/* The time that it is given for a walk, and for a route that takes `route_s` besides. */
float ns_lone_bot_limit_s(const NsStage *stage, float walk_u, float route_s);

/* It reads `order` on every think, so the caller may change that. The match ends if it dies.
 * `prepared` is its follower's, and may be NULL. */
NsMatch *ns_lone_bot_begin(const NsStage *stage, const NsSettings *settings, const void *prepared,
                           const NsVec3 *start, const NsOrder *order, uint64_t seed);

/* On the area or near its standing place, and with nothing between: the area may run through a
 * wall. */
bool ns_lone_bot_has_arrived(const NsPlay *play, const NsArea *area, NsVec3 place);

#endif
