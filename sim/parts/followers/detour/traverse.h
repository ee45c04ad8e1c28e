/* Takes a body over an off-mesh link with its own keys: Detour only says where one begins. */
#ifndef NS_PARTS_FOLLOWERS_DETOUR_TRAVERSE_H
#define NS_PARTS_FOLLOWERS_DETOUR_TRAVERSE_H

#include "sim/parts/followers/crossings.h"

typedef enum NsTraverseStage {
    NS_TRAVERSE_NONE,
    NS_TRAVERSE_APPROACH,
    NS_TRAVERSE_LEAVE,
    NS_TRAVERSE_ALOFT,  /* in the air, or on a ladder */
    NS_TRAVERSE_THROWN, /* by a jump pad or a teleporter */
} NsTraverseStage;

typedef struct NsTraverse {
    NsTraverseStage stage;
    const NsLink *link; /* NULL if it was thrown by surprise */
    NsVec3 start, end;
    bool over_gap;
    int give_up_tick;
    NsTransit transit; /* of a swim or a ride */
} NsTraverse;

NsTraverse ns_traverse_of_link(const NsPlay *play, const NsBot *bot, const NsLink *link);

/* For a body that a trigger has just acted on. `planned`, its next link, may be NULL. */
NsTraverse ns_traverse_of_trigger(const NsPlay *play, const NsBot *bot, const NsLink *planned);

/* Sets the bot's input. False once the crossing is over, well or badly. */
bool ns_traverse_steer(NsTraverse *traverse, const NsPlay *play, const NsBot *bot);

#endif
