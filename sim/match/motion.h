/* How bots move, measured alike for every follower. */
#ifndef NS_MATCH_MOTION_H
#define NS_MATCH_MOTION_H

#include "sim/match/play.h"

/* Its metrics are measured, and stored, only if its first setting is on. */
extern const NsModule NS_MOTION;

#endif
