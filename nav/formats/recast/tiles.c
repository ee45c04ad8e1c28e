#include "nav/formats/recast/tiles.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

#include "nav/base/reader.h"
#include "nav/formats/recast/tile_layout.h"

enum { TILE_MAGIC = 0x444E4156 };

/* How far a corner may lie outside an edge, for rounding. */
static const float CONVEX_SLACK_U = 0.1f;

typedef struct Parser {
    NsMset *mset;
    NsReader in;
    NsVec3 grid_corner; /* as it is stored */
    NsVec3 cell_corner; /* of the first tile, likewise */
    float cells_per_unit;
    NS_LIST(NsMsetTile) tiles;
} Parser;

static void seek(Parser *parser, const NsMsetTile *tile, int array, size_t index)
{
    if (!parser->in.failed) {
        parser->in.offset = tile->starts[array] + index * entry_bytes(parser->mset, array);
    }
}

/* A number that must be under `limit`. */
static int read_index(NsReader *in, size_t size, int limit, const char *field)
{
    const size_t offset = in->offset;
    const uint32_t index = ns_read_uint(in, size, field);
    if (index >= (uint32_t)limit) {
        ns_reader_fail(in, offset, "its %s is %" PRIu32 ", but must be under %d", field, index,
                       limit);
    }
    return in->failed ? 0 : (int)index;
}

static NsVec3 read_stored(NsReader *in)
{
    const float x = ns_read_float(in, "x");
    const float y = ns_read_float(in, "y");
    return ns_vec(x, y, ns_read_float(in, "z"));
}

/* Far from zero, floats are so coarse that two tiles disagree on where their border is. Recast puts
 * corners on whole cells, so one that is only a rounding away goes back there. */
static double on_cells(const Parser *parser, float stored, float corner)
{
    const double rounding = 2 * FLT_EPSILON * fabs((double)stored);
    if (!ns_frame_is_moved(parser->mset->frame) || parser->cells_per_unit <= 0) {
        return stored;
    }
    const double exact =
        corner + round(((double)stored - corner) * parser->cells_per_unit) / parser->cells_per_unit;
    return fabs(exact - stored) <= rounding ? exact : stored;
}

static NsVec3 read_point(Parser *parser)
{
    NsReader *in = &parser->in;
    const size_t offset = in->offset;
    const NsVec3 stored = read_stored(in);
    const double axes[3] = {on_cells(parser, stored.x, parser->cell_corner.x), stored.y,
                            on_cells(parser, stored.z, parser->cell_corner.z)};
    const NsVec3 point = ns_frame_locate(parser->mset->frame, axes);
    if (!ns_in_range(point)) {
        ns_reader_fail(in, offset,
                       "a vertex is more than %g from the level's origin; is the scale right?",
                       (double)(NS_COORDINATE_MAX_U / parser->mset->frame.unit_u));
    }
    return in->failed ? ns_vec(0, 0, 0) : point;
}

static float read_length(Parser *parser, const char *field)
{
    return ns_clamp(ns_read_float(&parser->in, field) * parser->mset->frame.unit_u, 0,
                    NS_COORDINATE_MAX_U);
}

static void read_tile_header(Parser *parser, size_t size)
{
    NsReader *in = &parser->in;
    NsMsetTile tile = {.offset = in->offset, .size = size};
    if (ns_read_uint(in, 4, "magic") != TILE_MAGIC) {
        ns_reader_fail(in, tile.offset, "it does not start as a Detour tile does");
    }
    const uint32_t version = ns_read_uint(in, 4, "version");
    if (version != NS_DETOUR_TILE_VERSION) {
        ns_reader_fail(in, tile.offset + 4, "tile version 0x%" PRIX32 "%s is not supported, only 7",
                       version, version >> 8 == 0x88 ? ", which is recast4j's own," : "");
    }
    tile.x = ns_read_int(in, 4, "x");
    tile.y = ns_read_int(in, 4, "y");
    tile.layer = ns_read_int(in, 4, "layer");
    tile.ours = ns_read_uint(in, 4, "user id") == NS_DETOUR_OUR_USER_ID;
    for (int i = 0; i < ARRAYS; i++) {
        tile.counts[nth_counted(i)] =
            ns_read_count(in, 4, entry_bytes(parser->mset, nth_counted(i)), "entries in an array");
    }
    size_t end = tile.offset + TILE_HEADER_BYTES;
    for (int array = 0; array < ARRAYS; array++) {
        tile.starts[array] = end;
        end += (size_t)tile.counts[array] * entry_bytes(parser->mset, array);
    }
    if (end - tile.offset > size) {
        ns_reader_fail(in, tile.offset, "its counts need %zu bytes, but it has %zu",
                       end - tile.offset, size);
    }
    tile.ground_count = read_index(in, 4, tile.counts[POLYGONS] + 1, "first off-mesh polygon");
    if (parser->tiles.count == 0) {
        parser->mset->agent_height_u = read_length(parser, "agent height");
        parser->mset->agent_radius_u = read_length(parser, "agent radius");
        parser->mset->agent_climb_u = read_length(parser, "agent climb");
        parser->cell_corner = read_stored(in);
        ns_read_skip(in, sizeof(NsVec3), "bounds");
        parser->cells_per_unit = ns_read_float(in, "quantisation factor");
    }
    NS_PUSH(parser->tiles, tile);
}

static void read_grid(Parser *parser)
{
    NsReader *in = &parser->in;
    NsTileGrid *tiles = &parser->mset->tiles;
    const float x = ns_read_float(in, "origin");
    const float y = ns_read_float(in, "origin");
    parser->grid_corner = ns_vec(x, y, ns_read_float(in, "origin"));
    tiles->width_u = read_length(parser, "tile width");
    tiles->depth_u = read_length(parser, "tile height");
}

static void find_tiles(Parser *parser)
{
    NsReader *in = &parser->in;
    const NsFile *file = in->file;
    NS_AT_RECORD(in, "header");
    if (memcmp(file->bytes, "TESM", 4) != 0) {
        ns_reader_fail(in, 0, "%s",
                       file->bytes[0] == 'V'
                           ? "this is one bare Detour tile, which is not supported; save it as MSET"
                           : "big-endian Detour meshes are not supported; save it little-endian");
    }
    ns_read_skip(in, 4, "magic");
    const uint32_t version = ns_read_uint(in, 4, "version");
    if (version != NS_MSET_VERSION) {
        ns_reader_fail(in, 4, "version 0x%" PRIX32 "%s", version,
                       version >> 8 == 0x88 ? " is recast4j's own layout, which is not supported; "
                                              "save it in the C++ layout"
                                            : " is not supported, only 1");
    }
    const int count = ns_read_count(in, 4, 8, "tiles");
    if (count > 1) {
        read_grid(parser);
    }
    ns_read_skip(in, in->failed ? 0 : HEADER_BYTES - in->offset, "grid");
    /* Only the place of the first tile's magic tells the sizes of reference apart. */
    const bool wide = file->size >= HEADER_BYTES + 20 &&
                      memcmp(file->bytes + HEADER_BYTES + 8, "VAND", 4) != 0 &&
                      memcmp(file->bytes + HEADER_BYTES + 16, "VAND", 4) == 0;
    parser->mset->reference_bits = wide ? 64 : 32;
    for (int i = 0; i < count && !in->failed; i++) {
        NS_AT_RECORD(in, "tile %d", i + 1);
        uint32_t reference = ns_read_uint(in, 4, "reference");
        reference |= ns_read_uint(in, wide ? 4 : 0, "reference");
        const int size = ns_read_count(in, 4, 1, "bytes");
        ns_read_skip(in, wide ? 4 : 0, "padding");
        const size_t start = in->offset;
        if (reference == 0 || size == 0) {
            break;
        }
        read_tile_header(parser, (size_t)size);
        in->offset = start;
        ns_read_skip(in, (size_t)size, "tile");
    }
}

static int compare_places(const void *first, const void *second)
{
    const NsMsetTile *a = first;
    const NsMsetTile *b = second;
    return a->y != b->y           ? NS_ORDER(a->y, b->y)
           : a->x != b->x         ? NS_ORDER(a->x, b->x)
           : a->layer != b->layer ? NS_ORDER(a->layer, b->layer)
                                  : NS_ORDER(a->offset, b->offset);
}

static bool is_convex(const NsPolygon *polygon)
{
    for (int i = 0; i < polygon->corner_count; i++) {
        const NsVec3 start = polygon->corners[i];
        const NsVec3 along = ns_heading(start, polygon->corners[(i + 1) % polygon->corner_count]);
        for (int k = 0; k < polygon->corner_count; k++) {
            if (ns_cross_2d(along, ns_sub(polygon->corners[k], start)) < -CONVEX_SLACK_U) {
                return false;
            }
        }
    }
    return true;
}

static void read_detail(Parser *parser, const NsMsetTile *tile, int index, NsPolygon *polygon)
{
    NsReader *in = &parser->in;
    NsPolygons *polygons = &parser->mset->polygons;
    seek(parser, tile, DETAILS, (size_t)index);
    const int first_vertex = read_index(in, 4, tile->counts[DETAIL_VERTICES] + 1, "detail start");
    const int first = read_index(in, 4, tile->counts[TRIANGLES] + 1, "first detail triangle");
    const int vertices =
        read_index(in, 1, tile->counts[DETAIL_VERTICES] - first_vertex + 1, "detail vertex count");
    const int count = read_index(in, 1, tile->counts[TRIANGLES] - first + 1, "triangle count");
    /* Polygons that shared triangles could make a small file take any amount of memory. */
    if ((size_t)(polygons->detail.count / 3) >
        in->file->size / entry_bytes(parser->mset, TRIANGLES)) {
        ns_reader_fail(in, in->offset, "its detail triangles are those of other polygons too");
    }
    polygon->first_detail = polygons->detail.count;
    polygon->detail_count = 3 * count;
    for (int i = 0; i < 3 * count && !in->failed; i++) {
        seek(parser, tile, TRIANGLES, (size_t)first + (size_t)i / 3);
        ns_read_skip(in, (size_t)i % 3, "triangle");
        const int vertex = read_index(in, 1, polygon->corner_count + vertices, "detail vertex");
        NsVec3 point = polygon->corners[vertex < polygon->corner_count ? vertex : 0];
        if (vertex >= polygon->corner_count) {
            seek(parser, tile, DETAIL_VERTICES,
                 (size_t)(first_vertex + vertex - polygon->corner_count));
            point = read_point(parser);
        }
        NS_PUSH(polygons->detail, point);
    }
}

static void read_polygon(Parser *parser, const NsMsetTile *tile, int index)
{
    NsReader *in = &parser->in;
    NsMset *mset = parser->mset;
    NsPolygon polygon = {.id = (uint32_t)mset->polygons.list.count + 1,
                         .tile = (int)(tile - parser->tiles.items)};
    NS_AT_RECORD(in, "tile (%d, %d): polygon %d", tile->x, tile->y, index);
    seek(parser, tile, POLYGONS, (size_t)index);
    const size_t start = in->offset;
    ns_read_skip(in, FLAGS_AT, "corners");
    const int flags = (int)ns_read_uint(in, 2, "flags");
    polygon.corner_count = read_index(in, 1, NS_AREA_CORNERS_MAX + 1, "corner count");
    const int area_and_type = (int)ns_read_uint(in, 1, "area");
    if (polygon.corner_count < 3 || area_and_type >> TYPE_SHIFT != 0) {
        ns_reader_fail(in, start + CORNER_COUNT_AT,
                       "it is among the ground, but has %d corners and type %d",
                       polygon.corner_count, area_and_type >> TYPE_SHIFT);
    }
    polygon.area_type = area_and_type & NS_AREA_TYPE_MAX;
    if (tile->ours) {
        polygon.flags = (flags & NS_DETOUR_CROUCH ? NS_AREA_CROUCH : 0u) |
                        (flags & NS_DETOUR_STAIRS ? NS_AREA_STAIRS : 0u);
    }
    for (int i = 0; i < polygon.corner_count && !in->failed; i++) {
        in->offset = start + NEIGHBOURS_AT + 2 * (size_t)i;
        const int across = (int)ns_read_uint(in, 2, "neighbour");
        if (across < BORDER_BIT && (across > tile->ground_count || across == index + 1)) {
            ns_reader_fail(in, in->offset - 2, "its neighbour %d is not another of the tile's %d",
                           across - 1, tile->ground_count);
        }
        polygon.neighbours[i] = across >= BORDER_BIT ? NS_TILE_BORDER
                                : across == 0        ? NS_NO_AREA
                                              : mset->polygons.list.count - index + across - 1;
        in->offset = start + CORNERS_AT + 2 * (size_t)i;
        seek(parser, tile, VERTICES, (size_t)read_index(in, 2, tile->counts[VERTICES], "vertex"));
        polygon.corners[i] = read_point(parser);
    }
    mset->misshapen += !in->failed && !is_convex(&polygon);
    if (index < tile->counts[DETAILS]) {
        read_detail(parser, tile, index, &polygon);
    }
    NS_PUSH(mset->polygons.list, polygon);
    NS_PUSH(mset->detour_flags, flags);
}

static void read_off_mesh_link(Parser *parser, const NsMsetTile *tile, int index)
{
    NsReader *in = &parser->in;
    NsOffMeshLink link;
    NS_AT_RECORD(in, "tile (%d, %d): off-mesh link %d", tile->x, tile->y, index);
    seek(parser, tile, OFF_MESH, (size_t)index);
    link.from = read_point(parser);
    link.to = read_point(parser);
    link.radius_u = read_length(parser, "radius");
    const int polygon = read_index(in, 2, tile->counts[POLYGONS], "polygon");
    link.both_ways = (ns_read_uint(in, 1, "flags") & TWO_WAY_BIT) != 0;
    seek(parser, tile, POLYGONS, (size_t)polygon);
    ns_read_skip(in, FLAGS_AT, "corners");
    link.detour_flags = (int)ns_read_uint(in, 2, "flags");
    const int area_and_type = (int)(ns_read_uint(in, 2, "area") >> 8);
    if (area_and_type >> TYPE_SHIFT != OFF_MESH_TYPE) {
        ns_reader_fail(in, in->offset - 1, "its polygon %d is not an off-mesh one", polygon);
    }
    link.area_type = area_and_type & NS_AREA_TYPE_MAX;
    NS_PUSH(parser->mset->polygons.links, link);
}

static void read_tile(Parser *parser, const NsMsetTile *tile)
{
    NsReader *in = &parser->in;
    NS_AT_RECORD(in, "tile (%d, %d)", tile->x, tile->y);
    if (tile > parser->tiles.items && tile[-1].x == tile->x && tile[-1].y == tile->y &&
        tile[-1].layer == tile->layer) {
        ns_reader_fail(in, tile->offset, "an earlier tile has the same place and layer");
    }
    if (parser->mset->polygons.list.count + tile->ground_count > NS_AREAS_MAX) {
        ns_reader_fail(in, tile->offset, "the limit is %d polygons in all", NS_AREAS_MAX);
    }
    for (int i = 0; i < tile->ground_count && !in->failed; i++) {
        read_polygon(parser, tile, i);
    }
    for (int i = 0; i < tile->counts[OFF_MESH] && !in->failed; i++) {
        read_off_mesh_link(parser, tile, i);
    }
    parser->mset->ours &= tile->ours;
}

static NsBox stored_bounds(Parser *parser)
{
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < parser->tiles.count && !parser->in.failed; i++) {
        const NsMsetTile *tile = &parser->tiles.items[i];
        NS_AT_RECORD(&parser->in, "tile (%d, %d)", tile->x, tile->y);
        seek(parser, tile, VERTICES, 0);
        for (int k = 0; k < tile->counts[VERTICES] && !parser->in.failed; k++) {
            bounds = ns_box_with(bounds, read_stored(&parser->in));
        }
    }
    return bounds;
}

bool ns_mset_read(NsMset *mset, const NsFile *file, NsFrame frame, bool may_move_origin,
                  NsError *error)
{
    *mset = (NsMset){.frame = ns_frame_with_y_up(frame), .ours = true};
    Parser parser = {.mset = mset, .in = {.file = file, .error = error}};
    if (file->size < 4) {
        return NS_FAIL(error, "%s: byte 0: this is not a Detour mesh", file->path);
    }
    find_tiles(&parser);
    ns_sort(parser.tiles.items, parser.tiles.count, sizeof(NsMsetTile), compare_places);
    if (may_move_origin) {
        mset->frame = ns_frame_holding(mset->frame, stored_bounds(&parser));
    }
    mset->tiles.corner = ns_frame_to_world(mset->frame, parser.grid_corner);
    for (int i = 0; i < parser.tiles.count && !parser.in.failed; i++) {
        read_tile(&parser, &parser.tiles.items[i]);
    }
    if (mset->polygons.list.count == 0) {
        NS_AT_RECORD(&parser.in, "header");
        ns_reader_fail(&parser.in, 8, "its tiles hold no polygons");
    }
    if (2 * mset->misshapen > mset->polygons.list.count) {
        NS_AT_RECORD(&parser.in, "tiles");
        ns_reader_fail(&parser.in, HEADER_BYTES,
                       "most polygons are concave or wound the wrong way (mirrored?)");
    }
    mset->tile_count = parser.tiles.count;
    mset->stored_tiles = parser.tiles.items;
    return !parser.in.failed;
}

void ns_mset_free(NsMset *mset)
{
    ns_polygons_free(&mset->polygons);
    free(mset->detour_flags.items);
    free(mset->stored_tiles);
}
