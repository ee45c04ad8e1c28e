/* What the game works out about each area from the geometry, whatever the file says.
 *
 * An area on level treads with a riser is stairs, and loses its other flags. With no geometry
 * the stored flag counts, as does a slope over 45.6 degrees. An area is blocked if a brush or a
 * static prop is 35.5 to 59 u above its centre; doors, breakables and player clips do not count. */
#ifndef NS_FORMATS_SOURCE_NAV_AREA_TESTS_H
#define NS_FORMATS_SOURCE_NAV_AREA_TESTS_H

#include "nav/map/map.h"

void ns_nav_find_stairs(NsMesh *mesh, const NsWorld *world);

/* Closes the links into areas of the map's mesh that are blocked for good, and warns of them. */
void ns_nav_block_areas(NsMap *map);

#endif
