/* How doors and breakables get out of a player's way, if they do. */
#ifndef NS_FORMATS_SOURCE_BSP_MOVERS_H
#define NS_FORMATS_SOURCE_BSP_MOVERS_H

#include "nav/formats/source_bsp/import.h"

bool ns_vbsp_is_mover(const NsEntity *entity);

/* Adds a door with this shape, if a bot can open or break the entity. If not, it returns false, and
 * `pose` is where the entity stays. */
bool ns_vbsp_add_mover(NsImport *import, const NsEntity *entity, const NsShape *shape,
                       NsPose *pose);

#endif
