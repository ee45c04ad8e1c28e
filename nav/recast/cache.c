/* Keeps the polygons of bakes between runs. An entry is named by its key, and holds a header and
 * two lists as they lie in memory, since only the build that wrote it will accept it. */
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "nav/base/draft.h"
#include "nav/base/file.h"
#include "nav/base/hash.h"
#include "nav/recast/steps.h"

typedef struct Header {
    uint64_t checksum; /* of the key, the build and all that follows */
    uint32_t polygon_count, detail_count;
} Header;

/* For arrays of floats and ints with no padding. */
static uint64_t hash_words(uint64_t hash, const void *items, int count, size_t item_size)
{
    for (size_t i = 0; i < (size_t)count * item_size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)items + i, sizeof word);
        hash = ns_hash_word(hash, word);
    }
    return ns_hash_word(hash, (uint64_t)count);
}

#define HASH_ARRAY(hash, items, count) hash_words(hash, items, count, sizeof *(items))
#define HASH_LIST(hash, list) HASH_ARRAY(hash, (list).items, (list).count)

static uint64_t hash_targets(uint64_t hash, NsTargets targets)
{
    return HASH_ARRAY(hash, targets.items, targets.count);
}

static uint64_t hash_liquids_and_movers(uint64_t hash, const NsMap *map)
{
    for (int i = 0; i < map->liquids.count; i++) {
        const NsLiquid *liquid = &map->liquids.items[i];
        hash = ns_hash_word(HASH_ARRAY(hash, &liquid->volume, 1), liquid->kind);
    }
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        hash = HASH_ARRAY(HASH_ARRAY(hash, &mover->volume, 1), &mover->trigger, 1);
        hash =
            hash_targets(ns_hash_vec(ns_hash_vec(hash, mover->rest), mover->end), mover->targets);
        hash = ns_hash_word(hash, 4u * mover->kind + 2u * mover->finishes_trips + mover->is_shot);
    }
    for (int i = 0; i < map->switches.count; i++) {
        const NsSwitch *caller = &map->switches.items[i];
        hash = hash_targets(HASH_ARRAY(hash, &caller->volume, 1), caller->targets);
    }
    return hash;
}

static uint64_t hash_entities(uint64_t hash, const NsMap *map)
{
    for (int i = 0; i < map->hazards.count; i++) {
        const NsHazard *hazard = &map->hazards.items[i];
        hash = ns_hash_word(HASH_ARRAY(hash, &hazard->volume, 1), hazard->damage_per_s > 0.0f);
    }
    for (int i = 0; i < map->triggers.count; i++) {
        const NsTrigger *trigger = &map->triggers.items[i];
        hash = ns_hash_word(HASH_ARRAY(hash, &trigger->volume, 1), trigger->kind);
        hash = ns_hash_vec(ns_hash_vec(hash, trigger->target), trigger->velocity);
    }
    for (int i = 0; i < map->markers.count; i++) {
        const NsMarker *marker = &map->markers.items[i];
        hash = ns_hash_word(ns_hash_vec(hash, marker->position), marker->kind);
    }
    for (int i = 0; i < map->connections.count; i++) {
        const NsConnection *way = &map->connections.items[i];
        hash = ns_hash_vec(ns_hash_vec(ns_hash_vec(hash, way->from), way->to), way->normal);
        hash = ns_hash_word(hash, way->both_ways);
    }
    return hash_liquids_and_movers(hash, map);
}

/* Recast states no version, and is upgraded without us, so its library's bytes stand for one. */
static uint64_t hash_recast(void)
{
    NsArena scratch = {0};
    NsFile library = {0};
    NsError ignored;
    ns_file_read(&scratch, ns_recast_library_path(), &library, &ignored);
    const uint64_t hash = ns_hash_bytes(0, library.bytes, library.size);
    ns_arena_free(&scratch);
    return hash;
}

/* Of all that the polygons depend on but our code, so that a new build replaces old entries. */
static uint64_t key_of(const NsBake *bake)
{
    const NsWorld *world = &bake->map->world;
    const NsBakeSettings *settings = &bake->settings;
    uint64_t hash = HASH_ARRAY(hash_recast(), settings->values, NS_BAKE_KEY_COUNT);
    hash = ns_hash_bytes(hash, settings->given, sizeof settings->given);
    hash = HASH_ARRAY(hash, settings->volumes, settings->volume_count);
    hash = HASH_ARRAY(hash, settings->links, settings->link_count);
    hash = HASH_ARRAY(hash, settings->entrances, settings->entrance_count);
    hash = HASH_ARRAY(HASH_ARRAY(hash, &bake->grid, 1), bake->agent, 1);
    hash = HASH_LIST(HASH_LIST(HASH_LIST(hash, world->shapes), world->planes), world->triangles);
    for (int i = 0; i < world->infos.count; i++) {
        const NsSolidInfo *info = &world->infos.items[i];
        hash = ns_hash_word(hash, 4u * info->kind + 2u * info->is_triangle + info->in_mesh);
    }
    return hash_entities(hash, bake->map);
}

static uint64_t checksum(uint64_t key, const char *build, const NsPolygons *polygons)
{
    return HASH_LIST(HASH_LIST(ns_hash_text(key, build), polygons->list), polygons->detail);
}

/* NULL if there is to be no cache. */
static const char *entry_path(NsArena *arena, uint64_t key, const char *build, bool make_folders)
{
    const char *off = getenv("NAVSWEEP_NO_CACHE");
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (base == NULL || base[0] != '/') {
        base = home != NULL && home[0] == '/' ? ns_arena_printf(arena, "%s/.cache", home) : NULL;
    }
    if (build == NULL || base == NULL || (off != NULL && off[0] != '\0')) {
        return NULL;
    }
    const char *folder = ns_arena_printf(arena, "%s/navsweep", base);
    if (make_folders) {
        mkdir(base, S_IRWXU);
        mkdir(folder, S_IRWXU);
    }
    return ns_arena_printf(arena, "%s/%016" PRIx64 ".bake", folder, key);
}

static bool unpack(const NsFile *file, uint64_t key, const char *build, NsBake *bake)
{
    Header header;
    if (file->size < sizeof header) {
        return false;
    }
    memcpy(&header, file->bytes, sizeof header);
    const uint64_t list_size = (uint64_t)header.polygon_count * sizeof(NsPolygon);
    const uint64_t detail_size = (uint64_t)header.detail_count * sizeof(NsVec3);
    if (header.polygon_count == 0 || sizeof header + list_size + detail_size != file->size) {
        return false;
    }
    NsPolygons read = {0};
    read.list.count = read.list.capacity = (int)header.polygon_count;
    read.detail.count = read.detail.capacity = (int)header.detail_count;
    read.list.items =
        memcpy(NS_NEW(NsPolygon, read.list.count), file->bytes + sizeof header, list_size);
    read.detail.items = memcpy(NS_NEW(NsVec3, read.detail.count),
                               file->bytes + sizeof header + list_size, detail_size);
    if (checksum(key, build, &read) != header.checksum) {
        ns_polygons_free(&read);
        return false;
    }
    bake->polygons = read;
    return true;
}

uint64_t ns_bake_cache_key(const NsBake *bake, const char *build)
{
    NsArena scratch = {0};
    const bool has_cache = entry_path(&scratch, 0, build, false) != NULL;
    ns_arena_free(&scratch);
    return has_cache ? key_of(bake) : 0;
}

bool ns_bake_cache_read(NsBake *bake, uint64_t key, const char *build)
{
    NsArena scratch = {0};
    NsFile file;
    NsError ignored;
    const char *path = entry_path(&scratch, key, build, false);
    const bool found = path != NULL && ns_file_read(&scratch, path, &file, &ignored) &&
                       unpack(&file, key, build, bake);
    ns_arena_free(&scratch);
    return found;
}

void ns_bake_cache_write(const NsBake *bake, uint64_t key, const char *build)
{
    const NsPolygons *polygons = &bake->polygons;
    NsArena scratch = {0};
    const char *path = entry_path(&scratch, key, build, true);
    NsDraft draft;
    if (path != NULL && ns_draft_open(&draft, &scratch, path)) {
        const Header header = {checksum(key, build, polygons), (uint32_t)polygons->list.count,
                               (uint32_t)polygons->detail.count};
        fwrite(&header, sizeof header, 1, draft.stream);
        fwrite(polygons->list.items, sizeof(NsPolygon), header.polygon_count, draft.stream);
        if (header.detail_count > 0) {
            fwrite(polygons->detail.items, sizeof(NsVec3), header.detail_count, draft.stream);
        }
        ns_draft_publish(&draft);
    }
    ns_arena_free(&scratch);
}
