/* Displacements, which have no brushes. */
#ifndef NS_FORMATS_SOURCE_BSP_TERRAIN_H
#define NS_FORMATS_SOURCE_BSP_TERRAIN_H

#include "nav/formats/source_bsp/import.h"

void ns_vbsp_add_terrain(NsImport *import);

#endif
