/* An agent's path, for observers. */
#ifndef NS_RECAST_CORNERS_H
#define NS_RECAST_CORNERS_H

#include "nav/recast/agents.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes the corners that are ahead in a placed agent's corridor, and returns how many. It changes
 * nothing that a decision rests on. */
int ns_detour_corners(NsDetourAgents *agents, int agent, NsVec3 *corners, int capacity);

#ifdef __cplusplus
}
#endif

#endif
