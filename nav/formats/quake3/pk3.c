#include "nav/formats/quake3/pk3.h"

#include <md4.h>
#include <stdio.h>
#include <string.h>

#include "nav/base/archive.h"
#include "nav/base/compressed.h"
#include "nav/base/names.h"
#include "nav/formats/format.h"
#include "nav/formats/quake3/aas.h"

/* Leaves `file` zeroed if there is no such member. */
static bool unpack_member(NsArena *arena, const char *path, const char *name, NsFile *file,
                          NsError *error)
{
    NsMemberList members;
    const bool ok =
        ns_archive_scan(arena, &(NsFile){.path = path}, ns_name_is, name, &members, error);
    *file = (NsFile){0};
    for (int i = 0; i < members.count && ok; i++) {
        *file = members.items[i].file.bytes != NULL ? members.items[i].file : *file;
    }
    return ok;
}

/* The members with this extension, in order. */
static NsTextList list_members(NsArena *arena, const NsMemberList *members, const char *extension)
{
    NsTextList names = {0};
    for (int i = 0; i < members->count; i++) {
        const char *name = members->items[i].name;
        /* Archives made on a Mac hold a "._NAME" of attributes beside each file. */
        if (ns_ends_with(name, extension) && strstr(name, "/._") == NULL) {
            NS_PUSH(names, name);
        }
    }
    ns_sort(ns_arena_keep(arena, names.items), names.count, sizeof *names.items, ns_order_texts);
    return names;
}

/* Returns which of `maps` is meant by `name`, or -1. */
static int choose_map(NsArena *arena, const NsTextList *maps, const char *name, NsError *error)
{
    const char **stems = NS_ARENA_NEW(arena, const char *, maps->count + 1);
    char listing[sizeof error->message] = "";
    for (int i = 0; i < maps->count; i++) {
        if (ns_name_is(name, maps->items[i])) {
            return i;
        }
        stems[i] = ns_path_stem(arena, maps->items[i]);
        const size_t used = strlen(listing);
        snprintf(listing + used, sizeof listing - used, "%s%s", i > 0 ? ", " : "", stems[i]);
    }
    if (name == NULL && maps->count > 1) {
        ns_error_set(error, NS_FAULT_INPUT, "holds %d maps; add :NAME to choose one of %s",
                     maps->count, listing);
        return -1;
    }
    if (name == NULL) {
        return 0;
    }
    const bool has_extension = ns_ends_with(name, ".bsp") || ns_ends_with(name, ".aas");
    return ns_name_require(
        stems, ns_path_stem(arena, has_extension ? name : ns_arena_printf(arena, "%s.bsp", name)),
        "map", error);
}

bool ns_pk3_read_map(NsArena *arena, const char *path, const char *name, NsFile *file,
                     NsError *error)
{
    NsMemberList members;
    if (!ns_archive_scan(arena, &(NsFile){.path = path}, ns_name_is, NULL, &members, error)) {
        return false;
    }
    const char *plain = name != NULL && name[0] != '\0' ? ns_plain_name(arena, name) : NULL;
    NsTextList maps = list_members(arena, &members,
                                   plain != NULL && ns_ends_with(plain, ".aas") ? ".aas" : ".bsp");
    if (maps.count == 0) {
        maps = list_members(arena, &members, ".aas");
    }
    if (maps.count == 0) {
        return NS_FAIL(error, "%s: holds no map (maps/NAME.bsp)", path);
    }
    const int chosen = choose_map(arena, &maps, plain, error);
    const bool ok = chosen < 0 ? NS_FAIL_WITHIN(error, "%s", path)
                               : unpack_member(arena, path, maps.items[chosen], file, error);
    return ok && (file->size > 0 || NS_FAIL(error, "%s: byte 0: the file is empty", file->path));
}

uint32_t ns_quake3_checksum(const NsFile *bsp)
{
    uint8_t bytes[MD4_DIGEST_LENGTH];
    MD4_CTX context;
    MD4Init(&context);
    MD4Update(&context, bsp->bytes, bsp->size);
    MD4Final(bytes, &context);
    uint32_t checksum = 0;
    for (int i = 0; i < MD4_DIGEST_LENGTH; i++) {
        checksum ^= (uint32_t)bytes[i] << (8 * (i % 4));
    }
    return checksum;
}

typedef struct Search {
    NsArena *arena;
    const char *member; /* "maps/NAME.aas" */
    bool wants_bsp, paired;
    uint32_t checksum;
    NsFile *found;
} Search;

static void consider(Search *search, const NsFile *candidate)
{
    if (candidate->bytes == NULL) {
        return;
    }
    search->paired = search->checksum == (search->wants_bsp ? ns_quake3_checksum(candidate)
                                                            : ns_aas_checksum(candidate));
    if (search->paired || search->found->bytes == NULL) {
        *search->found = *candidate;
    }
}

static bool is_named_uncompressed(const void *context, const char *name)
{
    NsArena scratch = {0};
    const bool is_named = ns_name_is(context, ns_path_uncompressed(&scratch, name));
    ns_arena_free(&scratch);
    return is_named;
}

static bool search_folder(Search *search, const char *folder, NsError *error)
{
    const NsTextList paths =
        ns_list_folder(search->arena, folder, is_named_uncompressed, ns_path_name(search->member));
    for (int i = 0; i < paths.count && !search->paired; i++) {
        NsFile candidate;
        if (!ns_file_read_uncompressed(search->arena, paths.items[i], &candidate, error)) {
            return false;
        }
        consider(search, &candidate);
    }
    return true;
}

/* Those in `folder` beside `file`. As in the game, the one that sorts last comes first. Goes on
 * past one that is damaged. */
static bool search_archives(Search *search, const char *file, const char *folder, NsError *error)
{
    const NsTextList paths = ns_list_folder(
        search->arena, ns_path_beside(search->arena, file, folder), ns_name_fits, "*.pk3");
    bool ok = true;
    for (int i = paths.count - 1; i >= 0 && !search->paired; i--) {
        NsFile candidate = {0};
        if (!ns_is_same_file(paths.items[i], file)) {
            ok &= unpack_member(search->arena, paths.items[i], search->member, &candidate, error);
            consider(search, &candidate);
        }
    }
    return ok;
}

bool ns_quake3_find_companion(NsArena *arena, const NsFile *file, NsFile *found, NsError *error)
{
    const bool wants_bsp = NS_FORMAT_QUAKE3_AAS.recognise(file);
    const char *extension = wants_bsp ? "bsp" : "aas";
    const char *on_disk = ns_map_file_on_disk(arena, file->path);
    const bool packed = on_disk != file->path;
    const char *name = ns_plain_name(arena, file->path + (packed ? strlen(on_disk) + 1 : 0));
    const char *sibling = ns_arena_printf(arena, "%s.%s", ns_path_stem(arena, name), extension);
    Search search = {.arena = arena,
                     .member = ns_arena_printf(arena, "maps/%s", sibling),
                     .wants_bsp = wants_bsp,
                     .checksum = wants_bsp ? ns_aas_checksum(file) : ns_quake3_checksum(file),
                     .found = found};
    *found = (NsFile){0};
    NsFile packed_with_it = {0};
    if (packed && !unpack_member(arena, on_disk, ns_path_beside(arena, name, sibling),
                                 &packed_with_it, error)) {
        return false;
    }
    consider(&search, &packed_with_it);
    if (!search_folder(&search, ns_path_beside(arena, on_disk, packed ? "maps/" : ""), error)) {
        return false;
    }
    bool all_read = search_archives(&search, on_disk, "", error);
    if (!packed && ns_ends_with(ns_path_beside(arena, name, ""), "maps/")) {
        all_read &= search_archives(&search, on_disk, "../", error);
    }
    /* Doing without would quietly give another map's worth of results. */
    return all_read || found->bytes != NULL ||
           NS_FAIL_WITHIN(error, "%s: looking for its .%s", file->path, extension);
}

bool ns_quake3_has_aas(const char *map_path)
{
    NsArena arena = {0};
    NsError ignored;
    NsMapFile map;
    NsFile found = {0};
    if (ns_map_file_open(&arena, map_path, &map, &ignored)) {
        ns_quake3_find_companion(&arena, &map.file, &found, &ignored);
    }
    ns_arena_free(&arena);
    return found.bytes != NULL;
}
