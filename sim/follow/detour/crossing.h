/* Takes a body over an off-mesh link with its own keys: Detour only says where one begins. */
#ifndef NS_FOLLOW_DETOUR_CROSSING_H
#define NS_FOLLOW_DETOUR_CROSSING_H

#include "sim/match/play.h"

typedef enum NsCrossingStage {
    NS_CROSSING_NONE,
    NS_CROSSING_APPROACH,
    NS_CROSSING_LEAVE,
    NS_CROSSING_ALOFT,  /* in the air, or on a ladder */
    NS_CROSSING_THROWN, /* by a jump pad or a teleporter */
} NsCrossingStage;

typedef struct NsCrossing {
    NsCrossingStage stage;
    const NsLink *link; /* NULL if it was thrown by surprise */
    NsVec3 start, end;
    bool over_gap;
    int give_up_tick;
} NsCrossing;

NsCrossing ns_crossing_of_link(const NsPlay *play, const NsBot *bot, const NsLink *link);

/* For a body that a trigger has just acted on. `planned`, its next link, may be NULL. */
NsCrossing ns_crossing_of_trigger(const NsPlay *play, const NsBot *bot, const NsLink *planned);

/* Sets the bot's input. False once the crossing is over, well or badly. */
bool ns_crossing_steer(NsCrossing *crossing, const NsPlay *play, NsBot *bot);

#endif
