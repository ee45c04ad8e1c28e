/* Reads Quake III's navigation file (AAS), and makes a mesh of its floors. */
#ifndef NS_FORMATS_QUAKE3_AAS_H
#define NS_FORMATS_QUAKE3_AAS_H

#include "nav/formats/quake3/lumps.h"
#include "nav/map/map.h"

/* That of the BSP file which it was made for. */
uint32_t ns_aas_checksum(const NsFile *file);

/* Adds the floors of the areas to an empty mesh, and sets each area's `patches`. */
void ns_aas_add_ground(NsAas *aas, NsMesh *mesh);

/* Joins the patches of each area. The mesh must be indexed, as for the next. */
void ns_aas_join_patches(const NsAas *aas, NsMesh *mesh);

/* False if the body cannot take it. */
bool ns_aas_add_link(const NsMap *map, const NsAasLink *link, NsMesh *mesh);

/* Joins the floors between which one can swim, since open water has no floor of its own. */
void ns_aas_add_swims(const NsAas *aas, NsMesh *mesh);

#endif
