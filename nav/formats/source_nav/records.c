#include "nav/formats/source_nav/records.h"

#include <inttypes.h>

#include "nav/base/bytes.h"
#include "nav/map/mesh.h"

enum { VERSION_MAX = 16, AREA_BYTES_MIN = 59, LADDER_BYTES = 60, LADDERS_MAX = 4096 };
enum { GOLDSRC_VERSION_MAX = 5, SOURCE_2_VERSION_MIN = 30 };

/* The extra data that each game adds to the common layout. */
typedef struct Game {
    uint32_t subversion;
    bool has_population_name, has_trailing_approaches, sees_by_index;
    size_t before_visible_bytes, after_visible_bytes, footer_bytes;
} Game;

static const Game GAMES[] = {
    {.subversion = 0},                                  /* NEO, HL2DM mods, older CS:S */
    {.subversion = 1, .has_trailing_approaches = true}, /* CS:S, CS:GO */
    {.subversion = 2, .after_visible_bytes = 4},        /* TF2 */
    {.subversion = 14,                                  /* L4D2 */
     .sees_by_index = true,
     .has_population_name = true,
     .before_visible_bytes = 6,
     .footer_bytes = 4},
};

static NsNavList read_list(NsReader *in, size_t count_size, size_t record_size, const char *field)
{
    const int count = ns_read_count(in, count_size, record_size, field);
    const NsNavList list = {in->offset, (size_t)count * record_size, count, (int)count_size};
    ns_read_skip(in, list.size, field);
    return list;
}

static NsNavList read_encounters(NsReader *in, const NsNavSizes *sizes)
{
    const int count = ns_read_count(in, 4, sizes->encounter + 1, "encounter paths");
    const size_t offset = in->offset;
    for (int i = 0; i < count && !in->failed; i++) {
        ns_read_skip(in, sizes->encounter, "encounter paths");
        read_list(in, 1, sizes->encounter_spot, "encounter spots");
    }
    return (NsNavList){offset, in->offset - offset, count, 4};
}

static void read_area(NsReader *in, const NsNavRecords *records, const Game *game, NsNavArea *area)
{
    const uint32_t version = records->version;
    NsNavList *lists = area->lists;
    area->offset = in->offset;
    area->id = ns_read_uint(in, 4, "id");
    NS_AT_RECORD(in, "area %" PRIu32, area->id);
    area->flags = ns_read_uint(in, records->sizes.flags, "flags");
    area->north_west = ns_read_position(in, "north-west corner");
    area->south_east = ns_read_position(in, "south-east corner");
    area->north_east_z = ns_read_coordinate(in, "north-east height");
    area->south_west_z = ns_read_coordinate(in, "south-west height");
    for (int side = 0; side < NS_NAV_SIDES; side++) {
        lists[side] = read_list(in, 4, 4, "links");
    }
    lists[NS_NAV_HIDING_SPOTS] = read_list(in, 1, records->sizes.hiding_spot, "hiding spots");
    if (version < 15) {
        lists[NS_NAV_APPROACHES] = read_list(in, 1, NS_NAV_APPROACH_BYTES, "approach records");
    }
    lists[NS_NAV_ENCOUNTERS] = read_encounters(in, &records->sizes);
    ns_read_skip(in, version >= 5 ? 2 : 0, "place");
    if (version >= 7) {
        lists[NS_NAV_LADDERS_UP] = read_list(in, 4, 4, "ladders up");
        lists[NS_NAV_LADDERS_DOWN] = read_list(in, 4, 4, "ladders down");
    }
    ns_read_skip(in, version >= 8 ? 8 : 0, "occupy times");
    ns_read_skip(in, version >= 11 ? 16 : 0, "corner light");
    ns_read_skip(in, game->before_visible_bytes, "game data");
    if (version >= 16) {
        lists[NS_NAV_VISIBLE] = read_list(in, 4, NS_NAV_VISIBLE_BYTES, "visible areas");
        area->visible_inherited_from = ns_read_uint(in, 4, "inherited visibility");
    }
    if (game->has_trailing_approaches) {
        lists[NS_NAV_TRAILING_APPROACHES] =
            read_list(in, 1, NS_NAV_APPROACH_BYTES, "approach records");
    }
    ns_read_skip(in, game->after_visible_bytes, "game data");
    area->end = in->offset;
}

static void read_ladder(NsReader *in, uint32_t version, NsNavLadder *ladder)
{
    ladder->id = ns_read_uint(in, 4, "id");
    NS_AT_RECORD(in, "ladder %" PRIu32, ladder->id);
    ns_read_skip(in, 4, "width");
    ladder->top = ns_read_position(in, "top");
    ladder->bottom = ns_read_position(in, "bottom");
    ns_read_skip(in, 4, "length");
    ladder->direction = ns_read_uint(in, 4, "direction");
    if (ladder->direction >= NS_NAV_SIDES) {
        ns_reader_fail(in, in->offset - 4, "its direction is %" PRIu32 ", not 0 to 3",
                       ladder->direction);
    }
    ns_read_skip(in, version == 6 ? 1 : 0, "dangling flag");
    ladder->areas_offset = in->offset;
    for (int i = 0; i < NS_NAV_LADDER_AREAS; i++) {
        ladder->areas[i] = ns_read_uint(in, 4, i == NS_NAV_BOTTOM ? "bottom area" : "top areas");
    }
}

static int read_limited_count(NsReader *in, size_t record_size, int limit, const char *field)
{
    const int count = ns_read_count(in, 4, record_size, field);
    if (count > limit) {
        ns_reader_fail(in, in->offset - 4, "lists %d %s; the limit is %d", count, field, limit);
    }
    return in->failed ? 0 : count;
}

static bool are_all_indexes(const NsFile *file, const NsNavRecords *records)
{
    for (int i = 0; i < records->area_count; i++) {
        const NsNavList list = records->areas[i].lists[NS_NAV_VISIBLE];
        for (size_t at = 0; at < list.size; at += NS_NAV_VISIBLE_BYTES) {
            if (ns_load_u32(file->bytes + list.offset + at) >= (uint32_t)records->area_count) {
                return false;
            }
        }
    }
    return true;
}

/* Counter-Strike 1.6 never reads past its last area, and many of its meshes end in scraps of a
 * longer one. But if the rest is exactly some new areas, it is the count that is damaged. */
static bool may_ignore_rest(const NsReader *at_end, const Game *game, const NsNavRecords *records)
{
    if (at_end->failed || records->version > GOLDSRC_VERSION_MAX || game != &GAMES[0]) {
        return false;
    }
    NsError ignored;
    NsReader in = *at_end;
    NsNavArea area = {0};
    in.error = &ignored;
    while (!in.failed && in.offset < in.file->size) {
        read_area(&in, records, game, &area);
    }
    bool is_scrap = in.failed || area.id == 0;
    for (int i = 0; i < records->area_count; i++) {
        is_scrap |= records->areas[i].id == area.id;
    }
    return is_scrap;
}

static bool read_body(NsArena *arena, NsReader *in, const Game *game, NsNavRecords *records)
{
    const uint32_t version = records->version;
    if (game->has_population_name) {
        while (ns_read_uint(in, 1, "population name") != 0) {
        }
        ns_read_skip(in, 2, "game data");
    }
    records->area_count = read_limited_count(in, AREA_BYTES_MIN, NS_AREAS_MAX, "areas");
    if (records->area_count == 0) {
        ns_reader_fail(in, in->offset - 4, "the mesh has no areas");
    }
    records->areas = NS_ARENA_NEW(arena, NsNavArea, records->area_count);
    for (int i = 0; i < records->area_count && !in->failed; i++) {
        NS_AT_RECORD(in, "area record %d", i + 1);
        read_area(in, records, game, &records->areas[i]);
    }
    NS_AT_RECORD(in, "ladder list");
    records->ladder_count =
        version >= 6 ? read_limited_count(in, LADDER_BYTES, LADDERS_MAX, "ladders") : 0;
    records->ladders = NS_ARENA_NEW(arena, NsNavLadder, records->ladder_count);
    for (int i = 0; i < records->ladder_count && !in->failed; i++) {
        read_ladder(in, version, &records->ladders[i]);
    }
    NS_AT_RECORD(in, "end of the mesh");
    ns_read_skip(in, game->footer_bytes, "game data");
    records->stray_bytes = in->file->size - in->offset;
    if (records->stray_bytes > 0 && !may_ignore_rest(in, game, records)) {
        ns_reader_fail(in, in->offset, "%zu bytes are left over", records->stray_bytes);
    }
    records->sees_by_index =
        !in->failed && game->sees_by_index && are_all_indexes(in->file, records);
    return !in->failed;
}

static void read_header(NsReader *in, NsNavRecords *records)
{
    NS_AT_RECORD(in, "header");
    ns_read_skip(in, 4, "magic number");
    const uint32_t version = records->version = ns_read_uint(in, 4, "version");
    if (version < 1 || version > VERSION_MAX) {
        ns_reader_fail(
            in, 4, "version %" PRIu32 " is not supported, only 1 to %d%s", version, VERSION_MAX,
            version >= SOURCE_2_VERSION_MIN ? "; this is a Source 2 mesh. Export the map as .glb "
                                              "or .fbx, and navsweep bakes one"
                                            : "");
    }
    records->sizes = (NsNavSizes){.flags = version <= 8    ? 1
                                           : version <= 12 ? 2
                                                           : 4,
                                  .hiding_spot = version == 1 ? 12 : 17,
                                  .encounter = version < 3 ? 32 : 10,
                                  .encounter_spot = version < 3 ? 16 : 5};
    records->subversion = version >= 10 ? ns_read_uint(in, 4, "subversion") : 0;
    records->bsp_size = version >= 4 ? ns_read_uint(in, 4, "map size") : 0;
    ns_read_skip(in, version >= 14 ? 1 : 0, "analysed flag");
    const int places = version >= 5 ? ns_read_count(in, 2, 2, "place names") : 0;
    for (int i = 0; i < places; i++) {
        read_list(in, 2, 1, "bytes of a place name");
    }
    ns_read_skip(in, version >= 12 ? 1 : 0, "unnamed-areas flag");
}

bool ns_nav_parse(NsArena *arena, const NsFile *file, NsNavRecords *records, NsError *error)
{
    NsReader header = {.file = file, .error = error};
    read_header(&header, records);
    if (header.failed) {
        return false;
    }
    int declared = 0;
    for (int i = 0; i < NS_COUNT_OF(GAMES); i++) {
        declared = GAMES[i].subversion == records->subversion ? i : declared;
    }
    /* Mods reuse subversions, so any layout that ends on the last byte is accepted. A failure is
     * described by the layout that the file declares. */
    for (int i = 0; i < NS_COUNT_OF(GAMES); i++) {
        NsError ignored;
        NsReader in = header;
        in.error = i == 0 ? error : &ignored;
        if (read_body(arena, &in, &GAMES[(declared + i) % NS_COUNT_OF(GAMES)], records)) {
            return true;
        }
    }
    if (GAMES[declared].subversion != records->subversion) {
        return NS_FAIL(error,
                       "%s: byte 8: subversion %" PRIu32
                       " is unknown, and the file fits no known game's layout",
                       file->path, records->subversion);
    }
    return false;
}
