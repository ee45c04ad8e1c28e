/* Doors that wait for a button or a shot, and so stay shut for a bot that only walks, and walls
 * that the map switches on. */
#ifndef NS_RECAST_SHUT_DOORS_H
#define NS_RECAST_SHUT_DOORS_H

#include "nav/map/map.h"

/* Shows bakes those that lie flat, as they are floors. */
void ns_show_floor_doors(NsMap *map);

/* Where a door that swings or a switched wall may stand in the way of a bot that can do nothing
 * about it, or NULL. */
const NsVolume *ns_shut_leaf(const NsMap *map, const NsIoEntity *entity);

/* Makes the links through them so dear that routes take any other way. */
void ns_toll_shut_doors(const NsMap *map, NsMesh *mesh, const NsAgent *agent);

#endif
