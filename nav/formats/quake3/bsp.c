/* Quake III's .bsp: its header and shaders, and the order in which the rest is read. */
#include "nav/formats/quake3/bsp.h"

#include <string.h>

#include "nav/base/words.h"
#include "nav/formats/format.h"
#include "nav/formats/quake3/pk3.h"

enum { QUAKE3_VERSION = 46, QUAKE_LIVE_VERSION = 47, QUAKE2_VERSION = 38 };
enum { SHADER_NAME_BYTES = 64, SHADER_FLAGS_AT = 64 };

static bool recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "IBSP", strlen("IBSP")) == 0;
}

static void read_header(NsQ3Bsp *bsp, const NsFile *file, NsError *error)
{
    *bsp = (NsQ3Bsp){.in = {.file = file, .error = error},
                     .lumps = {[NS_Q3_ENTITIES] = {"entity text", 1, 0, 0},
                               [NS_Q3_SHADERS] = {"shader", 72, 0, 0},
                               [NS_Q3_PLANES] = {"plane", 16, 0, 0},
                               [NS_Q3_MODELS] = {"model", 40, 0, 0},
                               [NS_Q3_BRUSHES] = {"brush", 12, 0, 0},
                               [NS_Q3_SIDES] = {"brush side", 8, 0, 0},
                               [NS_Q3_VERTICES] = {"vertex", 44, 0, 0},
                               [NS_Q3_SURFACES] = {"surface", 104, 0, 0}},
                     .parts_left = (long long)file->size};

    NsReader *in = &bsp->in;
    NS_AT_RECORD(in, "header");
    ns_read_skip(in, 4, "magic number");
    const int version = bsp->version = ns_read_int(in, 4, "version");
    if (version != QUAKE3_VERSION && version != QUAKE_LIVE_VERSION) {
        ns_reader_fail(in, 4, "IBSP version %d%s is not supported, only %d and %d", version,
                       version == QUAKE2_VERSION ? " (Quake II)" : "", QUAKE3_VERSION,
                       QUAKE_LIVE_VERSION);
    }
    ns_lumps_locate(in, in->file->size, bsp->lumps, NS_Q3_LUMP_COUNT);
    if (bsp->lumps[NS_Q3_MODELS].count == 0) {
        ns_reader_fail(in, 8 + 8 * NS_Q3_MODELS, "there are no models, not even the world");
    }
}

static void read_shaders(NsQ3Bsp *bsp, NsArena *scratch)
{
    const NsLump *shaders = &bsp->lumps[NS_Q3_SHADERS];
    /* One more, as a failed read gives shader 0. */
    bsp->shader_names = NS_ARENA_NEW(scratch, const char *, shaders->count + 1);
    bsp->shader_contents = NS_ARENA_NEW(scratch, uint32_t, shaders->count + 1);
    bsp->shader_flags = NS_ARENA_NEW(scratch, uint32_t, shaders->count + 1);
    for (int i = 0; i < shaders->count; i++) {
        ns_lump_seek(&bsp->in, shaders, i, 0);
        const char *name = (const char *)bsp->in.file->bytes + bsp->in.offset;
        bsp->shader_names[i] =
            ns_keep_ascii(ns_arena_printf(&bsp->map->arena, "%.*s", SHADER_NAME_BYTES, name));
        ns_lump_seek(&bsp->in, shaders, i, SHADER_FLAGS_AT);
        bsp->shader_flags[i] = ns_read_uint(&bsp->in, 4, "surface flags");
        bsp->shader_contents[i] = ns_read_uint(&bsp->in, 4, "contents");
    }
}

void ns_q3_bsp_open(NsQ3Bsp *bsp, const NsReading *reading, const NsFile *file)
{
    read_header(bsp, file, reading->error);
    bsp->map = reading->map;
    if (!bsp->in.failed) {
        read_shaders(bsp, reading->scratch);
    }
}

static bool read_entities(const NsQ3Bsp *bsp, NsArena *scratch, NsEntities *entities)
{
    const NsFile *file = bsp->in.file;
    const NsLump *lump = &bsp->lumps[NS_Q3_ENTITIES];
    const NsFile text = {file->path, file->bytes + lump->offset, (size_t)lump->count};
    return !bsp->in.failed &&
           ns_entities_read(scratch, &text, lump->offset, entities, bsp->in.error);
}

static bool place_entities(NsQ3Bsp *bsp, NsQ3Level *level, NsArena *scratch)
{
    NsQ3Placing *placings = NS_ARENA_NEW(scratch, NsQ3Placing, level->entities.count);
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        const int model = ns_entity_model(entity);
        if (model >= bsp->lumps[NS_Q3_MODELS].count) {
            NS_AT_RECORD(&bsp->in, "entity %d", i);
            ns_reader_fail(&bsp->in, entity->offset, "refers to model %d, but there are %d", model,
                           bsp->lumps[NS_Q3_MODELS].count);
        }
        placings[i] = (NsQ3Placing){model > 0 ? model : 0, ns_entity_vector(entity, "origin")};
    }
    level->placings = placings;
    return !bsp->in.failed;
}

static bool add_world(NsQ3Bsp *bsp, const NsQ3Level *level)
{
    NsMap *map = bsp->map;
    map->facts.version = bsp->version;
    map->facts.brushes = bsp->lumps[NS_Q3_BRUSHES].count;
    ns_map_add_count(map, NULL, "patches", ns_q3_count_patches(bsp));
    level->models.add(bsp, 0, ns_vec(0.0f, 0.0f, 0.0f), (NsSolidInfo){.in_mesh = true});
    const bool ok = ns_q3_add_brush_entities(level, bsp->in.error);
    ns_q3_add_markers(level);
    return ok;
}

static bool read_bsp(const NsReading *reading)
{
    NsQ3Bsp bsp;
    ns_q3_bsp_open(&bsp, reading, reading->file);
    NsQ3Level level = {.map = reading->map,
                       .path = reading->file->path,
                       .is_compiled = true,
                       .source = reading->source,
                       .models = ns_q3_bsp_models(&bsp)};
    if (!read_entities(&bsp, reading->scratch, &level.entities) ||
        !place_entities(&bsp, &level, reading->scratch)) {
        return false;
    }
    return (reading->role != NS_ROLE_MAP || add_world(&bsp, &level)) && !bsp.in.failed &&
           ns_q3_add_rally(&level, reading) && !bsp.in.failed;
}

static NsMapUse use_of(NsArena *scratch, const NsFile *file)
{
    NsError ignored;
    NsQ3Bsp bsp;
    NsEntities entities;
    read_header(&bsp, file, &ignored);
    const NsMapUse use =
        read_entities(&bsp, scratch, &entities) ? ns_q3_use(&entities) : NS_USE_WALKING;
    bool has_nodes = false;
    for (int i = 0; use == NS_USE_RACING && i < entities.count; i++) {
        has_nodes |= ns_entity_is(&entities.items[i], "bot_path_node");
    }
    return use == NS_USE_RACING && !has_nodes ? NS_USE_EITHER : use;
}

bool ns_q3_bsp_has_items(NsArena *scratch, const NsFile *file)
{
    NsError ignored;
    NsQ3Bsp bsp;
    NsMap map = {0};
    NsQ3Level level = {.map = &map, .path = file->path, .source = &(NsMapSource){0}};
    read_header(&bsp, file, &ignored);
    if (read_entities(&bsp, scratch, &level.entities)) {
        ns_q3_add_items(&level, &ignored);
    }
    const bool has_items = map.items.count > 0;
    ns_map_free(&map);
    return has_items;
}

const NsFormat NS_FORMAT_QUAKE3_BSP = {.name = "quake3-bsp",

                                       .profile = "quake3",
                                       .recognise = recognise,
                                       .read = read_bsp,
                                       .use = use_of,
                                       .find_companion = ns_quake3_find_companion};
