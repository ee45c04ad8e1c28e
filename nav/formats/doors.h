/* Adds doors that swing to a map, and solids that break or are switched off. */
#ifndef NS_FORMATS_DOORS_H
#define NS_FORMATS_DOORS_H

#include "nav/map/map.h"
#include "nav/space/shape.h"

typedef struct NsDoorSpec {
    const char *name; /* must live as long as the map */
    const NsShape *shape;
    NsVec3 origin, degrees; /* when closed; it swings about the origin */
    NsVec3 swing;           /* in pitch, yaw and roll */
    bool in_mesh;           /* a bake sees it, as it stands at first */
    NsDoor door;            /* all but its leaves and reach */
} NsDoorSpec;

/* Returns its place among the map's doors. A shape with no volume adds nothing, and gives
 * NS_NO_INDEX. */
int ns_map_add_door(NsMap *map, const NsDoorSpec *spec);

#endif
