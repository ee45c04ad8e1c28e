/* RecastDemo's geometry set: the path of an OBJ, bake settings, off-mesh links and volumes.
 *
 * A link is left out if an end is further from the mesh than its radius, or lies beyond the next
 * tile, as Detour connects none that does. */
#include <string.h>

#include "nav/base/hash.h"
#include "nav/formats/recast/obj.h"

/* RecastDemo holds 256 of each. */
enum { ENTRIES_MAX = 4096, PATH_LENGTH_MAX = 4096 };

typedef struct Gset {
    const NsReading *reading;
    NsWords in;
    NsBakeSettings bake;
    NS_LIST(NsOffMeshLink) links;
    NS_LIST(NsBakeVolume) volumes;
    bool has_obj;
} Gset;

static NsWords open_words(const NsFile *file, NsError *error)
{
    NsWords in = ns_words_open(file, error);
    in.comment = '#';
    return in;
}

/* An OBJ's "f" is followed by a number. */
static bool recognise(const NsFile *file)
{
    NsError ignored;
    NsWords in = open_words(file, &ignored);
    while (ns_words_next_line(&in)) {
        const NsWord keyword = ns_words_word(&in, "keyword");
        if (ns_word_is(keyword, "f")) {
            const NsWord path = ns_words_rest(&in, "path");
            return strspn(path.text, "0123456789/- \t") < (size_t)path.length;
        }
        if (!ns_word_is(keyword, "s") && !ns_word_is(keyword, "c")) {
            break;
        }
    }
    return false;
}

/* The demo saves a set beside its OBJ, whose path it gives from the folder above. */
static const char *find_obj(NsArena *arena, const char *gset, char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    const char *const places[] = {path, ns_arena_printf(arena, "../%s", path), ns_path_name(path)};
    for (int i = 0; i < NS_COUNT_OF(places); i++) {
        const char *found = ns_path_beside(arena, gset, places[i]);
        if (ns_is_regular_file(found)) {
            return found;
        }
    }
    return NULL;
}

static void read_obj(Gset *gset)
{
    NsReading reading = *gset->reading;
    NsFile file;
    const NsWord word = ns_words_rest(&gset->in, "path");
    char *named =
        ns_arena_printf(reading.scratch, "%.*s",
                        word.length < PATH_LENGTH_MAX ? word.length : PATH_LENGTH_MAX, word.text);
    const char *path = find_obj(reading.scratch, reading.file->path, named);
    reading.file = &file;
    if (gset->has_obj) {
        ns_words_fail(&gset->in, "this is a second OBJ, and a set has one");
    } else if (path == NULL) {
        ns_words_fail(&gset->in,
                      "%s is not beside this file, nor at that path from its folder or "
                      "the one above",
                      named);
    } else if (!gset->in.failed && ns_file_read(reading.scratch, path, &file, reading.error) &&
               NS_FORMAT_OBJ.read(&reading)) {
        reading.map->hash = ns_hash_bytes(reading.map->hash, file.bytes, file.size);
    } else if (!gset->in.failed) {
        ns_error_prefix(reading.error, "%s: line %d", gset->reading->file->path, gset->in.line);
        gset->in.failed = true;
    }
    gset->has_obj = true;
}

static float read_within(NsWords *in, float low, float high, const char *field)
{
    const float value = (float)ns_words_number(in, field);
    if (value < low || value > high) {
        ns_words_fail(in, "its %s is %g, not from %g to %g", field, (double)value, (double)low,
                      (double)high);
    }
    return in->failed ? 0.0f : value;
}

static float read_length(Gset *gset, float low_u, const char *field)
{
    const float unit_u = gset->reading->map->frame.unit_u;
    return unit_u * read_within(&gset->in, low_u / unit_u, NS_COORDINATE_MAX_U / unit_u, field);
}

static float read_height(Gset *gset, const char *field)
{
    const NsFrame frame = gset->reading->map->frame;
    const float middle = (float)ns_frame_height(frame, 0);
    const float reach = NS_COORDINATE_MAX_U / frame.unit_u;
    return frame.unit_u * (read_within(&gset->in, middle - reach, middle + reach, field) - middle);
}

static void read_settings(Gset *gset)
{
    static const struct {
        const char *name;
        float low, high; /* a length's are in u */
    } FIELDS[NS_BAKE_PARTITION + 1] = {{"cell size", 0.1f, 0},
                                       {"cell height", 0.1f, 0},
                                       {"agent height", 0, 0},
                                       {"agent radius", 0, 0},
                                       {"climb", 0, 0},
                                       {"slope", 0, 90},
                                       {"minimum region", 0, 4096},
                                       {"merge region", 0, 4096},
                                       {"longest edge", 0, 0},
                                       {"edge error", 0, 100},
                                       {"corners per polygon", 3, NS_AREA_CORNERS_MAX},
                                       {"detail spacing", 0, 1000},
                                       {"detail error", 0, 1000},
                                       {"partition", NS_WATERSHED, NS_LAYERS}};
    NsWords *in = &gset->in;
    for (NsBakeKey key = 0; key <= NS_BAKE_PARTITION; key++) {
        ns_bake_set(&gset->bake, key,
                    ns_bake_key_is_length(key)
                        ? read_length(gset, FIELDS[key].low, FIELDS[key].name)
                        : read_within(in, FIELDS[key].low, FIELDS[key].high, FIELDS[key].name));
    }
    NsBox *bounds = NS_ARENA_NEW(&gset->reading->map->arena, NsBox, 1);
    const NsVec3 low = ns_obj_read_position(in, gset->reading->map->frame);
    *bounds = ns_box_between(low, ns_obj_read_position(in, gset->reading->map->frame));
    gset->bake.bounds = bounds->min.x < bounds->max.x ? bounds : NULL;
    /* The demo's untiled sample saves 0. */
    ns_bake_set(&gset->bake, NS_BAKE_TILE_CELLS, floorf(read_within(in, 0, 4096, "tile size")));
}

static void read_link(Gset *gset)
{
    NsWords *in = &gset->in;
    NsOffMeshLink link;
    link.from = ns_obj_read_position(in, gset->reading->map->frame);
    link.to = ns_obj_read_position(in, gset->reading->map->frame);
    link.radius_u = read_length(gset, 0, "radius");
    link.both_ways = ns_words_integer(in, 0, 1, "two-way switch");
    link.area_type = ns_words_integer(in, 0, NS_AREA_TYPE_MAX, "area");
    link.detour_flags = ns_words_integer(in, 0, UINT16_MAX, "flags");
    NS_PUSH(gset->links, link);
}

static void read_volume(Gset *gset)
{
    NsWords *in = &gset->in;
    NsBakeVolume volume = {0};
    volume.corner_count = ns_words_integer(in, 3, NS_VOLUME_CORNERS_MAX, "corner count");
    volume.area_type = ns_words_integer(in, 0, NS_AREA_TYPE_MAX, "area");
    volume.low_z = read_height(gset, "lowest height");
    volume.high_z = read_height(gset, "highest height");
    for (int i = 0; i < volume.corner_count && !in->failed; i++) {
        ns_words_next_line(in);
        volume.corners[i] = ns_obj_read_position(in, gset->reading->map->frame);
    }
    NS_PUSH(gset->volumes, volume);
}

static void read_record(Gset *gset)
{
    const NsWord keyword = ns_words_word(&gset->in, "keyword");
    if (ns_word_is(keyword, "f")) {
        return;
    }
    if (ns_word_is(keyword, "s")) {
        read_settings(gset);
    } else if (ns_word_is(keyword, "c")) {
        read_link(gset);
    } else if (ns_word_is(keyword, "v")) {
        read_volume(gset);
    } else {
        ns_words_fail(&gset->in, "expected a record that starts with f, s, c or v");
    }
    if (gset->links.count > ENTRIES_MAX || gset->volumes.count > ENTRIES_MAX) {
        ns_words_fail(&gset->in, "the limit is %d links and %d volumes", ENTRIES_MAX, ENTRIES_MAX);
    }
}

static bool read_gset(const NsReading *reading)
{
    NsMap *map = reading->map;
    Gset gset = {.reading = reading,
                 .in = open_words(reading->file, reading->error),
                 .bake = ns_bake_settings_demo()};
    /* The OBJ settles the origin, wherever its line is. */
    while (ns_words_next_line(&gset.in)) {
        if (ns_word_is(ns_words_word(&gset.in, "keyword"), "f")) {
            read_obj(&gset);
        }
    }
    if (gset.in.failed) {
        return false;
    }
    gset.in = open_words(reading->file, reading->error);
    while (ns_words_next_line(&gset.in)) {
        read_record(&gset);
    }
    map->bake = gset.bake;
    map->bake.link_count = gset.links.count;
    map->bake.links = ns_arena_keep(&map->arena, gset.links.items);
    map->bake.volume_count = gset.volumes.count;
    map->bake.volumes = ns_arena_keep(&map->arena, gset.volumes.items);
    ns_map_add_count(map, NULL, "off_mesh_links", gset.links.count);
    ns_map_add_count(map, NULL, "volumes", gset.volumes.count);
    return !gset.in.failed;
}

const NsFormat NS_FORMAT_GSET = {.name = "gset",

                                 .profile = "recast",
                                 .unitless = true,
                                 .y_up = true,
                                 .recognise = recognise,
                                 .read = read_gset};
