#include "sim/study/map_seed.h"

#include <ctype.h>
#include <string.h>

#include "nav/base/compressed.h"
#include "nav/base/hash.h"
#include "nav/formats/format.h"
#include "sim/study/unread_map.h"

/* The files in maps/ are known by their digits. Writing these names into them would change their
 * hashes, and then no stored run of them could be replayed. */
static const struct {
    uint64_t hash;
    const char *name;
} BUNDLED[] = {
    {0x9574eb70d76a2fe6, "arena"},
    {0x4da17577d53b4328, "cloister"},
    {0x57c00890b99d3f14, "corridor-props"},
    {0x4fdd9b43ab9f6f66, "depot"},
    {0xb44fd567e231d8f0, "door-frame"},
    {0xcbce52412dd60ea9, "door-leaf"},
    {0x1d73f022d657080f, "gates"},
    {0xd4e1040ad7ac32d5, "grate"},
    {0x34eec47d5bb02608, "hairpin.braked"},
    {0x0f2d6783f5f93892, "hairpin"},
    {0xfb11eec0babd954d, "island"},
    {0x1bcfed1f2fd58463, "large-crate"},
    {0x50faf5da201ad612, "ledge"},
    {0x93406183d3eb9c6e, "low-beam"},
    {0x338eaa746cbf0c7c, "orchard"},
    {0xd82601dd413b0495, "oval"},
    {0x1d50982bcf2137a2, "oval.nodes"},
    {0x7c21fce169c9a39b, "pipe"},
    {0x72591be8c567d71b, "pit"},
    {0xb187db32dd4b9d7f, "ramp-corner"},
    {0x0f574287ecd01115, "ramp-landing"},
    {0x228e9bdf9d05ff18, "slalom"},
    {0x6922231a0c8d330c, "sunk-mesh"},
    {0x8be460abd3f4621c, "terrain"},
    {0xda9ac24b6b4fc2fa, "tower"},
    {0x7add74ab772b4a4b, "wide-hall"},
    {0xe23f3d5df5918e49, "wreck"},
};

/* However it is saved, none of them is nearly so large. */
enum { BUNDLED_MAX_BYTES = 1 << 20 };

/* They stay the same however an editor saves the file. */
static uint64_t hash_digits(const NsFile *file)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < file->size; i++) {
        hash = isdigit(file->bytes[i]) ? ns_hash_word(hash, file->bytes[i]) : hash;
    }
    return hash;
}

static const char *name_in_file(NsArena *arena, const char *path)
{
    NsArena scratch = {0};
    NsMapFile main;
    NsError ignored;
    const char *name = NULL;
    if (!ns_archive_is_at(path) &&
        ns_file_read_uncompressed(&scratch, path, &main.file, &ignored) &&
        (main.format = ns_format_of(&main.file, &ignored)) != NULL) {
        const uint64_t hash = main.file.size <= BUNDLED_MAX_BYTES ? hash_digits(&main.file) : 0;
        name = main.format->own_name != NULL ? main.format->own_name(arena, &main.file) : NULL;
        for (int i = 0; i < NS_COUNT_OF(BUNDLED) && name == NULL; i++) {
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
