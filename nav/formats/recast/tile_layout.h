/* Where a Detour tile keeps things, for the code that reads it and the code that edits it. */
#ifndef NS_FORMATS_RECAST_TILE_LAYOUT_H
#define NS_FORMATS_RECAST_TILE_LAYOUT_H

#include "nav/formats/recast/tiles.h"

enum { HEADER_BYTES = 40, POLYGONS_MAX_AT = 36, TILE_HEADER_BYTES = 100, COUNTS_AT = 24 };
enum { CORNERS_AT = 4, NEIGHBOURS_AT = 16, FLAGS_AT = 28, CORNER_COUNT_AT = 30, AREA_AT = 31 };
enum { BORDER_BIT = 0x8000, OFF_MESH_TYPE = 1, TYPE_SHIFT = 6, TWO_WAY_BIT = 1 };
enum { OFF_MESH_POLYGON_AT = 28 };

/* A tile's arrays. */
enum { VERTICES, POLYGONS, LINKS, DETAILS, DETAIL_VERTICES, TRIANGLES, NODES, OFF_MESH, ARRAYS };

struct NsMsetTile {
    int x, y, layer;
    bool ours;
    size_t offset, size;
    int counts[ARRAYS];
    size_t starts[ARRAYS];
    int ground_count; /* the polygons after these stand for off-mesh links */
};

static inline size_t entry_bytes(const NsMset *mset, int array)
{
    static const size_t SIZES[ARRAYS] = {12, 32, 12, 12, 12, 4, 16, 36};
    return array == LINKS && mset->reference_bits == 64 ? 16 : SIZES[array];
}

/* The header counts the first two arrays in the other order. */
static inline int nth_counted(int nth)
{
    return nth == VERTICES ? POLYGONS : nth == POLYGONS ? VERTICES : nth;
}

#endif
