/* The input that takes a body along its trail. */
#ifndef NS_FOLLOW_FUNNEL_STEERING_H
#define NS_FOLLOW_FUNNEL_STEERING_H

#include "sim/follow/funnel/trail.h"
#include "sim/match/play.h"

typedef struct NsSteering {
    NsTurns turns;
    float heading_cosine_min; /* further off its leg's heading than this, the line is laid again */
    bool span;
} NsSteering;

/* For one tick. */
void ns_steer(const NsSteering *steering, NsTrail *trail, NsBot *bot);

#endif
