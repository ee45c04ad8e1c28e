/* A cheap guess at which shoves are worth playing: those after which a straight walk to the bot's
 * goal ends against a wall. It only chooses tries; what comes of them is played in full. */
#ifndef NS_TOOLS_HUNT_DEAD_ENDS_H
#define NS_TOOLS_HUNT_DEAD_ENDS_H

#include "sim/core/play.h"

typedef struct NsDeadEnd {
    NsVec3 place;
    NsVec3 way; /* to shove the bot */
    int shoves, tick;
} NsDeadEnd;

/* With no shove. */
bool ns_faces_dead_end(const NsPlay *play, const NsBot *bot, NsVec3 goal);

/* Looks at one shove, drawn at random, from where the bot is now. */
bool ns_look_for_dead_end(const NsPlay *play, const NsBot *bot, NsVec3 goal, NsRandom *random,
                          NsDeadEnd *found);

#endif
