/* Spawns and objectives. */
#ifndef NS_FORMATS_SOURCE_BSP_MARKERS_H
#define NS_FORMATS_SOURCE_BSP_MARKERS_H

#include "nav/formats/source_bsp/import.h"

void ns_vbsp_add_markers(NsImport *import);

#endif
