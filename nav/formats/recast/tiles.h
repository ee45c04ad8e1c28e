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
    NsFrame frame;          /* that it was read in */
    NsTileGrid tiles;
    NsMsetTile *stored_tiles; /* in that order */
    int tile_count, reference_bits;
    int misshapen; /* concave or folded over, as a few of Recast's own may be */
    float agent_height_u, agent_radius_u, agent_climb_u; /* that the first tile was baked for */
    bool ours;                                           /* map bake wrote every tile */
} NsMset;

/* If the mesh is out of the range of `frame` and `may_move_origin`, the origin moves to it. Release
 * with ns_mset_free, even after a failure. */
bool ns_mset_read(NsMset *mset, const NsFile *file, NsFrame frame, bool may_move_origin,
                  NsError *error);
void ns_mset_free(NsMset *mset);

#endif
