#include "nav/formats/source_bsp/companions.h"

#include <string.h>
#include <strings.h>

#include "nav/base/compressed.h"
#include "nav/base/unicode.h"
#include "nav/formats/source_bsp/folders.h"
#include "nav/formats/source_bsp/lumps.h"

typedef struct Place {
    const char *folder; /* NULL if there is none */
    const char *below;
} Place;

static const char *with_extension(NsArena *arena, const NsFile *file, const char *extension)
{
    return ns_arena_printf(arena, "%s.%s", ns_path_stem(arena, file->path), extension);
}

/* A file that has its companion's extension must not find itself. The game reads only
 * unpacked files, so those come first. */
static bool read_first(NsArena *arena, const Place *places, int count, const NsFile *file,
                       const char *extension, NsFile *found, NsError *error)
{
    const char *dot = strrchr(ns_path_uncompressed(arena, file->path), '.');
    if (dot != NULL && strcasecmp(dot + 1, extension) == 0) {
        return true;
    }
    const char *name = with_extension(arena, file, extension);
    for (const char *const *ending = NS_COMPRESSED_ENDINGS; *ending != NULL; ending++) {
        for (int i = 0; i < count; i++) {
            const char *wanted = ns_arena_printf(arena, "%s%s%s", places[i].below, name, *ending);
            const char *path =
                places[i].folder != NULL ? ns_find_any_case(arena, places[i].folder, wanted) : NULL;
            if (path != NULL) {
                return ns_file_read_uncompressed(arena, path, found, error);
            }
        }
    }
    return true;
}

/* A map that has been renamed still holds its mesh under the old name, so a lone one will do. */
static bool read_packed(NsArena *arena, const NsFile *file, const char *name, NsFile *found,
                        NsError *error)
{
    NsVbsp bsp;
    NsMemberList members = {0};
    const bool ok = ns_vbsp_open(&bsp, arena, file, error) &&
                    ns_vbsp_scan_pakfile(&bsp, ns_name_fits, "maps/*.nav", &members);
    const NsFile *named = NULL;
    const NsFile *last = NULL;
    int meshes = 0;
    for (int i = 0; i < members.count && ok; i++) {
        const NsMember *member = &members.items[i];
        if (member->file.size > 0) {
            meshes++;
            last = &member->file;
            named = strcasecmp(ns_path_name(member->name), name) == 0 ? last : named;
        }
    }
    if (named != NULL || meshes == 1) {
        *found = named != NULL ? *named : *last;
    }
    return ok;
}

bool ns_vbsp_find_nav(NsArena *arena, const NsFile *bsp, NsFile *found, NsError *error)
{
    const char *folder = ns_path_beside(arena, bsp->path, "");
    const char *game = ns_game_folder_of(arena, bsp->path);

    const Place places[] = {{folder, ""},
                            {folder, "nav/"},
                            {game, "maps/"},
                            {game, "maps/nav/"},
                            {game, "download/maps/"}};
    return read_first(arena, places, NS_COUNT_OF(places), bsp, "nav", found, error) &&
           (found->bytes != NULL ||
            read_packed(arena, bsp, with_extension(arena, bsp, "nav"), found, error));
}

/* The folder above, if this one is called nav. */
static const char *above_nav_folder(NsArena *arena, const char *folder)
{
    const char *real = ns_real_path(arena, folder[0] != '\0' ? folder : ".");
    const bool is_nav = real != NULL && strcasecmp(strrchr(real, '/'), "/nav") == 0;
    const int above = (int)strlen(folder) - (int)strlen("nav/");
    if (above >= 0 && strcasecmp(folder + above, "nav/") == 0 &&
        (above == 0 || folder[above - 1] == '/')) {
        return ns_arena_printf(arena, "%.*s", above, folder);
    }
    return is_nav ? ns_arena_printf(arena, "%s../", folder) : NULL;
}

bool ns_nav_find_vbsp(NsArena *arena, const NsFile *nav, NsFile *found, NsError *error)
{
    const char *folder = ns_path_beside(arena, nav->path, "");
    const char *game = ns_game_folder_of(arena, nav->path);
    const Place places[] = {{folder, ""},
                            {above_nav_folder(arena, folder), ""},
                            {game, "maps/"},
                            {game, "download/maps/"}};
    return read_first(arena, places, NS_COUNT_OF(places), nav, "bsp", found, error);
}

void ns_nav_check_build(const NsReading *reading, size_t recorded_size)
{
    const NsFile *bsp = reading->geometry;
    if (bsp == NULL || !ns_vbsp_recognise(bsp) || recorded_size == 0 ||
        recorded_size == bsp->size) {
        return;
    }
    /* Packing a mesh into its map changes the map's size. */
    const char *path = reading->file->path;
    if (strncmp(path, bsp->path, strlen(bsp->path)) != 0 || path[strlen(bsp->path)] != ':') {
        NS_MAP_WARN(reading->map,
                    "%s was made for another build of the map: it records a .bsp of %zu bytes, and "
                    "%s has %zu.",
                    path, recorded_size, bsp->path, bsp->size);
    }
}
