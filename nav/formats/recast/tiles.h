/* The bytes of a saved Detour mesh (MSET). Detour itself never sees them.
 *
 * Polygons and links with no flags, or with RecastDemo's disabled flag, are left out. Recast itself
 * makes the odd concave or folded polygon, so those are kept, with a warning. */
#ifndef NS_FORMATS_RECAST_TILES_H
#define NS_FORMATS_RECAST_TILES_H

#include "nav/base/file.h"
#include "nav/base/frame.h"
#include "nav/recast/polygons.h"

enum { NS_MSET_VERSION = 1, NS_DETOUR_TILE_VERSION = 7 };

typedef struct NsMsetTile NsMsetTile;

typedef struct NsMset {
    /* Numbered from 1 by their tiles' rows, columns and layers, whatever the order in the file. */
    NsPolygons polygons;
    NsIntList detour_flags; /* by polygon */
    NsTileGrid tiles;
    NsMsetTile *stored_tiles; /* in that order */
    int tile_count, reference_bits;
    int misshapen; /* concave or folded over, as a few of Recast's own may be */
    float agent_height_u, agent_radius_u, agent_climb_u; /* that the first tile was baked for */
    bool ours;                                           /* map bake wrote every tile */
} NsMset;

/* `unit_u` is the length of the file's unit. Release with ns_mset_free, even after a failure. */
bool ns_mset_read(NsMset *mset, const NsFile *file, float unit_u, NsError *error);
void ns_mset_free(NsMset *mset);

#endif
