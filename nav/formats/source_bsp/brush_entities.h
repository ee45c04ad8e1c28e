/* The brush entities that block a player. */
#ifndef NS_FORMATS_SOURCE_BSP_BRUSH_ENTITIES_H
#define NS_FORMATS_SOURCE_BSP_BRUSH_ENTITIES_H

#include "nav/formats/source_bsp/import.h"

/* Adds the entity as a door or as fixed solids, if it is one of these. */
void ns_vbsp_add_brush_entity(NsImport *import, const NsEntity *entity);

#endif
