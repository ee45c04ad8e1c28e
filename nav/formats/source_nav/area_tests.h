/* What the game works out about each area from the geometry, whatever the file says. */
#ifndef NS_FORMATS_SOURCE_NAV_AREA_TESTS_H
#define NS_FORMATS_SOURCE_NAV_AREA_TESTS_H

#include "nav/map/map.h"

void ns_nav_find_stairs(NsMesh *mesh, const NsWorld *world);

/* Closes the links into areas of the map's mesh that are blocked for good, and warns of them. */
void ns_nav_block_areas(NsMap *map);

#endif
