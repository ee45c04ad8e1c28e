/* How round bodies, which are discs from above, keep out of each other. */
#ifndef NS_PARTS_BODIES_JOSTLE_H
#define NS_PARTS_BODIES_JOSTLE_H

#include "sim/core/play.h"

/* Turns the body's velocity along each disc in the way, and then stops it short of any that it
 * still would enter. Those that it meets are pushed. */
void ns_jostle(NsPlay *play, NsBot *bot);

#endif
