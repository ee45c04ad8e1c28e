#include "sim/study/map_seed.h"

#include <string.h>

#include "nav/base/hash.h"
#include "nav/formats/format.h"
#include "sim/study/unread_map.h"

/* The files in maps/ are known by their bytes. Writing these names into them would change their
 * hashes, and then no stored run of them could be replayed. */
static const struct {
    uint64_t hash;
    const char *name;
} BUNDLED[] = {
    {0x58a4b2b04450362b, "arena"},
    {0x89b931dfd787c064, "cloister"},
    {0x93f5d2f8a980563d, "corridor-props"},
    {0xbc789a64715d25f8, "depot"},
    {0x4484d637bf0a388b, "door-frame"},
    {0x13b0e2653607697c, "door-leaf"},
    {0x9cd7f9601340defb, "gates"},
    {0x5a25c962bedf0935, "grate"},
    {0xdaf0bd3c3fe55232, "hairpin.braked"},
    {0x9711572baae52c12, "hairpin"},
    {0x0bf62ed2f61a0c4b, "island"},
    {0x809c65b3c99f100e, "large-crate"},
    {0x10cf60edd25fdd14, "ledge"},
    {0xdaf35fc6b163225a, "low-beam"},
    {0x244acff146342636, "orchard"},
    {0x3316d6b584f8105d, "oval"},
    {0xb6525b3f13e998de, "oval.nodes"},
    {0x470e7104499ad110, "pipe"},
    {0x1c85a212a91794db, "pit"},
    {0x19ea1dca913a5c41, "ramp-corner"},
    {0x8589a235393ac6c0, "ramp-landing"},
    {0x69c682e46079ca09, "slalom"},
    {0x9fa691e1884c0323, "sunk-mesh"},
    {0x67041760dd142dd7, "terrain"},
    {0x3a0bc12f16f53538, "tower"},
    {0xf7563f385ee3f9c1, "wide-hall"},
    {0xe1144fbea593c169, "wreck"},
};

static const char *name_in_file(NsArena *arena, const char *path)
{
    NsArena scratch = {0};
    NsMapFile main;
    NsError ignored;
    const char *name = NULL;
    if (!ns_archive_is_at(path) && ns_file_read(&scratch, path, &main.file, &ignored) &&
        (main.format = ns_format_of(&main.file, &ignored)) != NULL) {
        const uint64_t hash = ns_hash_bytes(0, main.file.bytes, main.file.size);
        name = main.format->own_name != NULL ? main.format->own_name(arena, &main.file) : NULL;
        for (int i = 0; i < NS_COUNT_OF(BUNDLED); i++) {
            name = BUNDLED[i].hash == hash ? BUNDLED[i].name : name;
        }
    }
    ns_arena_free(&scratch);
    return name;
}

const char *ns_map_given_seed(NsArena *arena, const NsScenarioMap *entry, const NsMap *map)
{
    if (entry->seed != NULL) {
        return entry->seed;
    }
    if (entry->source.name != NULL ||
        (!ns_map_was_read(map) && !ns_is_regular_file(entry->source.file))) {
        return map->name;
    }
    /* A track's variant follows its name. */
    const char *name = name_in_file(arena, map->path);
    return name != NULL ? ns_arena_printf(arena, "%s%s", name, map->name + strlen(map->own_name))
                        : NULL;
}
