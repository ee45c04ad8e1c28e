/* A Detour mesh that is being edited. Tiles keep their bytes, so references to polygons hold. */
#ifndef NS_FORMATS_RECAST_MSET_COPY_H
#define NS_FORMATS_RECAST_MSET_COPY_H

#include "nav/formats/recast/tile_layout.h"

/* A polygon, of the ground or of an off-mesh link. */
typedef struct NsMsetPlace {
    int tile, polygon;
} NsMsetPlace;

typedef struct NsMsetTileCopy {
    NsMsetTile layout; /* `offset` is still the file's, but `starts` count from `bytes` */
    size_t size_in_file;
    uint8_t *bytes;
    int first_id;
} NsMsetTileCopy;

typedef struct NsMsetCopy {
    const NsFile *file;
    NsMset mset; /* as it was, but for its links, which are added to */
    NS_LIST(NsMsetPlace) link_places;
    NsMsetTileCopy *tiles;
    int extra_polygon_bits; /* that references need, now that tiles have grown */
} NsMsetCopy;

/* Free the copy even if this fails. */
bool ns_mset_copy_open(NsMsetCopy *copy, const NsFile *file, NsError *error);
void ns_mset_copy_free(NsMsetCopy *copy);
NsFile ns_mset_copy_write(const NsMsetCopy *copy, NsArena *arena);

NsMsetPlace ns_mset_place_of(const NsMsetCopy *copy, uint32_t id);

/* Its record, which moves when a link is added. */
uint8_t *ns_mset_polygon_at(const NsMsetCopy *copy, NsMsetPlace place);

/* Adds a one-way link that starts in tile `from` and ends in tile `to`. */
bool ns_mset_add_link(NsMsetCopy *copy, int from, int to, NsOffMeshLink link, NsError *error);

#endif
