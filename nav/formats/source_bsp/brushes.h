/* The brushes of the world and of brush entities. */
#ifndef NS_FORMATS_SOURCE_BSP_BRUSHES_H
#define NS_FORMATS_SOURCE_BSP_BRUSHES_H

#include "nav/formats/source_bsp/import.h"

/* The layers that something with these contents is in; none if a player passes through it. */
unsigned ns_vbsp_layers(uint32_t contents);

void ns_vbsp_add_world(NsImport *import);

/* Adds the entity's brushes that block a player, as fixed solids. */
void ns_vbsp_add_brushes(NsImport *import, const NsEntity *entity, const NsPose *pose);

/* The entity's brushes in its own space: all, or only those that block. Free the shape. */
NsShape ns_vbsp_entity_shape(NsImport *import, const NsEntity *entity, bool only_blocking);

#endif
