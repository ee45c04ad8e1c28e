/* Doors that wait for a button or a shot, and so stay shut for a bot that only walks. */
#ifndef NS_RECAST_SHUT_DOORS_H
#define NS_RECAST_SHUT_DOORS_H

#include "nav/map/map.h"

/* Shows bakes those that lie flat, as they are floors. */
void ns_show_floor_doors(NsMap *map);

/* Makes the links through them so dear that routes take any other way. */
void ns_toll_shut_doors(const NsMap *map, NsMesh *mesh, const NsAgent *agent);

#endif
