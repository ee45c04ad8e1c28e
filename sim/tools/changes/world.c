#include "sim/tools/changes/world.h"

#include <string.h>

#include "nav/base/compressed.h"
#include "nav/base/json.h"

/* For the meshes whose game has no rule for finding their world. */
static const char *const WORLD_ENDINGS[] = {".obj", ".json", ".glb", ".gltf", ".fbx", NULL};

/* That of level.nav.glb is "level". */
static const char *world_stem(NsArena *arena, const NsMeshVersion *mesh, const char *path)
{
    const char *stem = ns_path_stem(arena, path);
    return mesh->is_model ? ns_path_stem(arena, stem) : stem;
}

/* Whatever the search for its world, or the loading of that, may open. */
static bool may_be_read(NsArena *arena, const NsMeshVersion *mesh, const char *path)
{
    const char *name = ns_plain_name(arena, ns_path_uncompressed(arena, path));
    if (ns_has_ending(name, WORLD_ENDINGS) || ns_ends_with(name, ".bsp")) {
        return strcmp(ns_path_stem(arena, name),
                      world_stem(arena, mesh, ns_plain_name(arena, mesh->path))) == 0;
    }
    return mesh->format == &NS_FORMAT_QUAKE3_AAS
               ? ns_ends_with(name, ".pk3")
               : mesh->format == &NS_FORMAT_SOURCE_NAV &&
                     ns_has_ending(name, NS_NAMES(".mdl", ".phy", ".vpk", "gameinfo.txt"));
}

static void add_buffers(NsArena *arena, const NsRevision *revision, const char *model,
                        NsTextList *wanted)
{
    const char *folder = ns_path_beside(arena, model, "");
    for (int i = 0; ns_has_ending(model, NS_NAMES(".gltf")) && i < revision->files.count; i++) {
        const char *path = revision->files.items[i];
        if (ns_has_ending(path, NS_NAMES(".bin")) && strncmp(path, folder, strlen(folder)) == 0) {
            NS_PUSH(*wanted, path);
        }
    }
}

static bool copy_surroundings(NsRepository *repository, int side, const NsMeshVersion *mesh,
                              NsError *error)
{
    const NsRevision *revision = &repository->revisions[side];
    NsArena scratch = {0};
    NsTextList wanted = {0};
    for (int i = 0; i < revision->files.count; i++) {
        if (may_be_read(&scratch, mesh, revision->files.items[i])) {
            NS_PUSH(wanted, revision->files.items[i]);
            add_buffers(&scratch, revision, revision->files.items[i], &wanted);
        }
    }
    bool ok = ns_repository_copy(repository, side, &wanted, error);
    for (int i = 0; i < wanted.count && ok; i++) {
        ok = ns_require_lfs_content(
            ns_arena_printf(&scratch, "%s%s", revision->folder, wanted.items[i]), error);
    }
    free((void *)wanted.items);
    ns_arena_free(&scratch);
    return ok;
}

/* As if the mesh lay at `place`. */
static bool look_from(NsArena *arena, const NsMapFile *mesh, const char *place, const char *stem,
                      const char **world, NsError *error)
{
    NsArena scratch = {0};
    NsFile found = {0};
    const NsFile file = {place, mesh->file.bytes, mesh->file.size};
    const bool ok = mesh->format->find_companion == NULL ||
                    mesh->format->find_companion(&scratch, &file, &found, error);
    const char *path = found.bytes != NULL ? found.path : NULL;
    for (const char *const *ending = WORLD_ENDINGS;
         *ending != NULL && path == NULL && mesh->format->infer == NULL; ending++) {
        NsMapFile beside;
        NsError ignored;
        path =
            ns_arena_printf(&scratch, "%s%s%s", ns_path_beside(&scratch, place, ""), stem, *ending);
        if (!ns_map_file_open(&scratch, path, &beside, &ignored) || !ns_file_is_map(&beside.file)) {
            path = NULL;
        }
    }
    *world = path != NULL ? ns_arena_printf(arena, "%s", path) : NULL;
    ns_arena_free(&scratch);
    return ok;
}

bool ns_find_world(NsRepository *repository, int side, const NsMeshVersion *mesh,
                   const NsMapSource *given, const char **world, NsError *error)
{
    NsArena *arena = repository->arena;
    const char *folder = repository->revisions[side].folder;
    const char *name = ns_path_name(mesh->path);
    *world = NULL;
    if (!copy_surroundings(repository, side, mesh, error)) {
        return false;
    }
    if (mesh->container != NULL && mesh->format == &NS_FORMAT_SOURCE_NAV) {
        *world = ns_arena_printf(arena, "%s%s", folder, mesh->container);
        return true;
    }
    NsArena scratch = {0};
    NsTextList places = {0};
    NS_PUSH(places, ns_arena_printf(&scratch, "%s%s", folder, mesh->path));
    if (repository->top != NULL && mesh->container == NULL) {
        NS_PUSH(places, ns_arena_printf(&scratch, "%s%s", repository->top, mesh->path));
    }
    for (const char *const *game_folders = given->game_folders; *game_folders != NULL;
         game_folders++) {
        NS_PUSH(places, ns_arena_printf(&scratch, "%s/maps/%s", *game_folders, name));
        NS_PUSH(places, ns_arena_printf(&scratch, "%s/%s", *game_folders, name));
    }
    NsMapFile opened;
    bool ok = ns_mesh_version_open(&scratch, mesh, &opened, error);
    if (ok && NS_FORMAT_GODOT_SCENE.recognise(&opened.file) &&
        NS_FORMAT_GODOT_SCENE
            .contents(&opened.file, &(NsMapSource){.file = mesh->file, .excluded = given->excluded})
            .has_geometry) {
        *world = mesh->file;
    }
    for (int i = 0; i < places.count && ok && *world == NULL; i++) {
        ok = look_from(arena, &opened, places.items[i], world_stem(&scratch, mesh, name), world,
                       error);
    }
    free((void *)places.items);
    ns_arena_free(&scratch);
    if (ok && *world == NULL && mesh->is_model && given->geometry == NULL) {
        return NS_FAIL(error, "no level of the same name lies beside it; give --geometry");
    }
    return ok && (*world == NULL || ns_require_lfs_content(*world, error));
}
