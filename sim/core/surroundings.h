/* What holds a bot up besides the last thing that it ran into: a mover, or water. */
#ifndef NS_CORE_SURROUNDINGS_H
#define NS_CORE_SURROUNDINGS_H

#include "sim/core/play.h"

/* A solid of the mover that the bot runs into, stands on, is in the way of or waits beside; or
 * NS_NO_SOLID. */
int ns_mover_at_hand(const NsPlay *play, const NsBot *bot);

/* The liquid that it swims in or bobs on, or NULL. */
const NsLiquid *ns_water_at_hand(const NsPlay *play, const NsBot *bot);

bool ns_is_mover_solid(const NsPlay *play, int solid);

#endif
