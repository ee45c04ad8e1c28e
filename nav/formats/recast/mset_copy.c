#include "nav/formats/recast/mset_copy.h"

#include "nav/base/bytes.h"
#include "nav/map/map.h"

static const float AGENT_HEIGHT_U = 64.0f;

/* Detour keeps 10 of a reference's 32 bits for its salt. */
enum { TILES_MAX_AT = 32, INDEX_BITS_MAX = 22, SAME_TILE = 0xFF };

/* Detour joins an off-mesh polygon to both of its ends, and its start to it. */
enum { LINKS_FOR_OFF_MESH = 3 };

/* An edit must not depend on the scale that the mesh will be played at. */
static float unit_for(const NsMset *small)
{
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < small->polygons.list.count; i++) {
        const NsPolygon *polygon = &small->polygons.list.items[i];
        bounds = ns_box_union(bounds, ns_box_of_points(polygon->corners, polygon->corner_count));
    }
    const float height = ns_max(small->agent_height_u, ns_distance(bounds.min, bounds.max) * 2 *
                                                           AGENT_HEIGHT_U / NS_COORDINATE_MAX_U);
    return height > 0.0f ? (float)NS_SCALE_MIN * AGENT_HEIGHT_U / height : 1.0f;
}

static uint8_t *entry_at(const NsMsetCopy *copy, int tile, int array, int index)
{
    return copy->tiles[tile].bytes + copy->tiles[tile].layout.starts[array] +
           (size_t)index * entry_bytes(&copy->mset, array);
}

bool ns_mset_copy_open(NsMsetCopy *copy, const NsFile *file, NsError *error)
{
    *copy = (NsMsetCopy){.file = file};
    if (!ns_mset_read(&copy->mset, file, (NsFrame){.unit_u = (float)NS_SCALE_MIN}, true, error)) {
        return false;
    }
    /* In this, the mesh's own agent is about as large as any body. */
    const NsFrame frame = {.unit_u = unit_for(&copy->mset)};
    ns_mset_free(&copy->mset);
    if (!ns_mset_read(&copy->mset, file, frame, true, error)) {
        return false;
    }
    copy->tiles = NS_NEW(NsMsetTileCopy, copy->mset.tile_count);
    for (int i = 0, id = 1; i < copy->mset.tile_count; i++) {
        const NsMsetTile *stored = &copy->mset.stored_tiles[i];
        NsMsetTileCopy *tile = &copy->tiles[i];
        *tile = (NsMsetTileCopy){*stored, stored->size, NS_NEW(uint8_t, stored->size), id};
        memcpy(tile->bytes, file->bytes + stored->offset, stored->size);
        id += stored->ground_count;
        for (int array = 0; array < ARRAYS; array++) {
            tile->layout.starts[array] -= stored->offset;
        }
        for (int k = 0; k < stored->counts[OFF_MESH]; k++) {
            const int polygon = ns_load_u16(entry_at(copy, i, OFF_MESH, k) + OFF_MESH_POLYGON_AT);
            NS_PUSH(copy->link_places, ((NsMsetPlace){i, polygon}));
        }
    }
    return true;
}

void ns_mset_copy_free(NsMsetCopy *copy)
{
    for (int i = 0; copy->tiles != NULL && i < copy->mset.tile_count; i++) {
        free(copy->tiles[i].bytes);
    }
    free(copy->tiles);
    free(copy->link_places.items);
    ns_mset_free(&copy->mset);
}

static int order_as_in_file(const void *a, const void *b)
{
    return NS_ORDER(((const NsMsetTileCopy *)a)->layout.offset,
                    ((const NsMsetTileCopy *)b)->layout.offset);
}

NsFile ns_mset_copy_write(const NsMsetCopy *copy, NsArena *arena)
{
    const NsFile *file = copy->file;
    const int count = copy->mset.tile_count;
    const bool is_wide = copy->mset.reference_bits == 64;
    NsMsetTileCopy *tiles = NS_NEW(NsMsetTileCopy, count);
    size_t size = file->size;
    for (int i = 0; i < count; i++) {
        tiles[i] = copy->tiles[i];
        size += tiles[i].layout.size - tiles[i].size_in_file;
    }
    ns_sort(tiles, count, sizeof *tiles, order_as_in_file);
    uint8_t *bytes = NS_ARENA_NEW(arena, uint8_t, size + 1);
    uint8_t *at = bytes;
    size_t done = 0;
    for (const NsMsetTileCopy *tile = tiles; tile < tiles + count; tile++) {
        at = ns_store_bytes(at, file->bytes + done, tile->layout.offset - done);
        ns_store_uint(at - (is_wide ? 8 : 4), 4, tile->layout.size);
        if (!is_wide) {
            ns_store_uint(at - 8, 4, ns_load_u32(at - 8) << copy->extra_polygon_bits);
        }
        at = ns_store_bytes(at, tile->bytes, tile->layout.size);
        done = tile->layout.offset + tile->size_in_file;
    }
    ns_store_bytes(at, file->bytes + done, file->size - done);
    ns_store_uint(bytes + POLYGONS_MAX_AT, 4,
                  ns_load_u32(bytes + POLYGONS_MAX_AT) << copy->extra_polygon_bits);
    free(tiles);
    return (NsFile){file->path, bytes, size};
}

NsMsetPlace ns_mset_place_of(const NsMsetCopy *copy, uint32_t id)
{
    const int tile = copy->mset.polygons.list.items[id - 1].tile;
    return (NsMsetPlace){tile, (int)id - copy->tiles[tile].first_id};
}

uint8_t *ns_mset_polygon_at(const NsMsetCopy *copy, NsMsetPlace place)
{
    return entry_at(copy, place.tile, POLYGONS, place.polygon);
}

/* Adds zeroed entries to the end of an array, and returns the first. */
static uint8_t *grow(NsMsetCopy *copy, int index, int array, int count)
{
    NsMsetTileCopy *tile = &copy->tiles[index];
    NsMsetTile *layout = &tile->layout;
    const size_t added = (size_t)count * entry_bytes(&copy->mset, array);
    const size_t end = (size_t)(entry_at(copy, index, array, layout->counts[array]) - tile->bytes);
    tile->bytes = ns_allocated(realloc(tile->bytes, layout->size + added));
    memmove(tile->bytes + end + added, tile->bytes + end, layout->size - end);
    layout->size += added;
    layout->counts[array] += count;
    ns_store_uint(tile->bytes + COUNTS_AT + 4 * (size_t)nth_counted(array), 4,
                  (uint32_t)layout->counts[array]);
    for (int later = array + 1; later < ARRAYS; later++) {
        layout->starts[later] += added;
    }
    return memset(tile->bytes + end, 0, added);
}

static int bits_for(uint32_t count)
{
    int bits = 0;
    while ((uint64_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

/* A reference must be able to name one more polygon, and a polygon two more vertices. */
static bool make_room(NsMsetCopy *copy, const NsMsetTile *tile)
{
    const int stored_bits = bits_for(ns_load_u32(copy->file->bytes + POLYGONS_MAX_AT));
    const int needed_bits = bits_for((uint32_t)tile->counts[POLYGONS] + 1);
    bool fits = tile->counts[POLYGONS] < UINT16_MAX && tile->counts[VERTICES] + 2 < UINT16_MAX;
    if (needed_bits > stored_bits + copy->extra_polygon_bits) {
        copy->extra_polygon_bits = needed_bits - stored_bits;
        for (int i = 0; i < copy->mset.tile_count && copy->mset.reference_bits == 32; i++) {
            const uint32_t reference =
                ns_load_u32(copy->file->bytes + copy->tiles[i].layout.offset - 8);
            fits &= (uint64_t)reference << copy->extra_polygon_bits <= UINT32_MAX &&
                    needed_bits + bits_for(ns_load_u32(copy->file->bytes + TILES_MAX_AT)) <=
                        INDEX_BITS_MAX;
        }
    }
    return fits;
}

static uint8_t *store_ends(const NsMsetCopy *copy, uint8_t *at, const NsOffMeshLink *link)
{
    for (int end = 0; end < 2; end++) {
        const NsVec3 point =
            ns_frame_from_world(copy->mset.frame, end == 0 ? link->from : link->to);
        at = ns_store_float(ns_store_float(ns_store_float(at, point.x), point.y), point.z);
    }
    return at;
}

bool ns_mset_add_link(NsMsetCopy *copy, int from, int to, NsOffMeshLink link, NsError *error)
{
    /* Detour's numbers for the tiles round one, by row and column. */
    static const uint8_t SIDES[3][3] = {{5, 6, 7}, {4, SAME_TILE, 0}, {3, 2, 1}};
    const NsMsetTile *tile = &copy->tiles[from].layout;
    const int64_t column = (int64_t)copy->tiles[to].layout.x - tile->x + 1;
    const int64_t row = (int64_t)copy->tiles[to].layout.y - tile->y + 1;
    if (column < 0 || column > 2 || row < 0 || row > 2) {
        return NS_FAIL(error, "Detour connects no link that ends beyond the next tile");
    }
    if (!make_room(copy, tile)) {
        return NS_FAIL(error, "its tile has no room for another link; bake smaller tiles");
    }
    const NsMsetPlace place = {from, tile->counts[POLYGONS]};
    const uint32_t vertex = (uint32_t)tile->counts[VERTICES];
    store_ends(copy, grow(copy, from, VERTICES, 2), &link);
    uint8_t *polygon = grow(copy, from, POLYGONS, 1);
    ns_store_uint(ns_store_uint(polygon + CORNERS_AT, 2, vertex), 2, vertex + 1);
    ns_store_uint(polygon + FLAGS_AT, 2, (uint32_t)link.detour_flags);
    polygon[CORNER_COUNT_AT] = 2;
    polygon[AREA_AT] = (uint8_t)(OFF_MESH_TYPE << TYPE_SHIFT | link.area_type);
    grow(copy, from, LINKS, LINKS_FOR_OFF_MESH);
    uint8_t *at = store_ends(copy, grow(copy, from, OFF_MESH, 1), &link);
    at = ns_store_float(at, link.radius_u / copy->mset.frame.unit_u);
    ns_store_uint(at, 2, (uint32_t)place.polygon)[1] = SIDES[row][column];
    NS_PUSH(copy->link_places, place);
    NS_PUSH(copy->mset.polygons.links, link);
    return true;
}
