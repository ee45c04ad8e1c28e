/* Hurt volumes and teleporters. */
#ifndef NS_FORMATS_SOURCE_BSP_VOLUMES_H
#define NS_FORMATS_SOURCE_BSP_VOLUMES_H

#include "nav/formats/source_bsp/import.h"

/* Triggers that would hurt or move a player, but cannot be modelled, get a warning. */
void ns_vbsp_add_volumes(NsImport *import);

#endif
