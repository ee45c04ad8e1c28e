#include "nav/formats/godot/project.h"

#include <strings.h>
#include <sys/stat.h>

#include "nav/base/hash.h"
#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/base/unicode.h"
#include "nav/formats/godot/imported.h"
#include "nav/formats/godot/uids.h"

static const char SETTINGS_NAME[] = "project.godot";
static const char SCHEME[] = "res://";

bool ns_godot_spend(NsGodotProject *project, NsGodotPlace place, size_t bytes)
{
    return ns_godot_use_memory(&project->store, bytes) ||
           NS_GODOT_FAIL(project->error, place,
                         "the scene is too large: making it passes the limit of %d MiB here",
                         NS_GODOT_MEMORY_MAX_MIB);
}

static const char *real_folder(NsArena *arena, const char *file)
{
    const char *folder = ns_real_path(arena, ns_path_beside(arena, file, "."));
    return folder == NULL || folder[1] == '\0' ? "/" : ns_arena_printf(arena, "%s/", folder);
}

/* NULL if no folder above the file has a project.godot. */
static const char *find_root(NsArena *arena, const char *file)
{
    const char *folder = real_folder(arena, file);
    for (int length = (int)strlen(folder); length > 0; length--) {
        if (folder[length - 1] == '/' &&
            ns_is_regular_file(ns_arena_printf(arena, "%.*s%s", length, folder, SETTINGS_NAME))) {
            return ns_arena_printf(arena, "%.*s", length, folder);
        }
    }
    return NULL;
}

static bool is_inside(const NsGodotProject *project, const char *real)
{
    return strncmp(real, project->root, strlen(project->root)) == 0;
}

static bool read_file(NsGodotProject *project, const char *path, NsFile *file)
{
    if (!ns_file_read(project->store.arena, path, file, project->error)) {
        return false;
    }
    project->hash = ns_hash_bytes(project->hash, file->bytes, file->size);
    return ns_godot_spend(project, (NsGodotPlace){path, "byte", 0}, file->size);
}

/* Leaves `file` empty if there is none, or nothing in it. */
static bool read_optional(NsGodotProject *project, const char *path, NsFile *file)
{
    struct stat status;
    const char *real = ns_real_path(project->store.arena, path);
    *file = (NsFile){path, (const uint8_t *)"", 0};
    if (real != NULL && !is_inside(project, real)) {
        return NS_FAIL(project->error, "%s: leads out of the project, so it is not read", path);
    }
    return real == NULL || (stat(real, &status) == 0 && status.st_size == 0) ||
           read_file(project, real, file);
}

static bool read_settings(NsGodotProject *project, const char *path, NsGodotValue *settings)
{
    NsFile file;
    NsGodotDocument document;
    if (!read_optional(project, path, &file) ||
        !ns_godot_parse_text(&project->store, &file, &document, project->error)) {
        return false;
    }
    *settings = document.main.properties;
    return true;
}

bool ns_godot_open_project(NsGodotProject *project, NsArena *arena, const char *path,
                           const char *other_path, NsError *error)
{
    const char *root = find_root(arena, path);
    root = root == NULL && other_path != NULL ? find_root(arena, other_path) : root;
    *project = (NsGodotProject){{.arena = arena},
                                error,
                                root != NULL ? root : real_folder(arena, path),
                                .has_settings = root != NULL};
    return root == NULL ||
           read_settings(project, ns_path_beside(arena, root, SETTINGS_NAME), &project->settings);
}

/* NULL if it names no file. Godot trusts the uid first, but copies of a file share theirs. */
static const char *locate(NsGodotProject *project, const NsGodotResource *external)
{
    NsArena *arena = project->store.arena;
    const char *named = external->path;
    const uint64_t uid = external->uid != 0 ? external->uid : ns_godot_uid(named);
    const char *path = NULL;
    if (strncmp(named, SCHEME, strlen(SCHEME)) == 0) {
        path = ns_arena_printf(arena, "%s%s", project->root, named + strlen(SCHEME));
    } else if (named[0] != '\0' && strstr(named, "://") == NULL) {
        path = ns_path_beside(arena, external->place.file, named);
    }
    path = path != NULL ? ns_real_path(arena, path) : NULL;
    if (uid == 0 ||
        (path != NULL && is_inside(project, path) && ns_godot_uid_of_file(path) == uid)) {
        return path;
    }
    const char *moved = ns_godot_path_of_uid(project, uid);
    return moved != NULL ? ns_real_path(arena, moved) : path;
}

static const char *why_not_found(const NsGodotProject *project, const char *named, const char *path)
{
    const bool has_other_scheme = strstr(named, "://") != NULL &&
                                  strncmp(named, SCHEME, strlen(SCHEME)) != 0 &&
                                  ns_godot_uid(named) == 0;
    if (path != NULL || has_other_scheme) {
        return "is outside the project, so it is not read";
    }
    return project->has_settings ? "is missing"
                                 : "is missing, and no project.godot says where res:// is";
}

static bool is_model(NsArena *arena, const char *path)
{
    const char *ending = strrchr(ns_plain_name(arena, path), '.');
    return ending != NULL &&
           ns_name_index(NS_NAMES(".glb", ".gltf", ".fbx", ".obj", ".blend", ".dae"), ending) >= 0;
}

NsGodotFile *ns_godot_find(NsGodotProject *project, NsGodotResource *external)
{
    if (external->file != NULL) {
        return external->file;
    }
    NsArena *arena = project->store.arena;
    const char *path = locate(project, external);
    external->file = path != NULL ? ns_index_find(&project->files, 0, path, strlen(path)) : NULL;
    if (external->file != NULL) {
        return external->file;
    }
    NsGodotFile *file = external->file = NS_ARENA_NEW(arena, NsGodotFile, 1);
    file->is_model = is_model(arena, path != NULL ? path : external->path);
    if (path != NULL && is_inside(project, path)) {
        file->path = path;
        file->earlier = project->last_found;
        project->last_found = file;
        ns_index_put(arena, &project->files, 0, path, file);
    } else {
        file->fault = ns_arena_printf(arena, "\"%.300s\" %s", external->path,
                                      why_not_found(project, external->path, path));
    }
    return file;
}

static bool read_document(NsGodotProject *project, NsGodotFile *found)
{
    NsArena *arena = project->store.arena;
    NsFile file;
    NsGodotValue options;
    if (!read_file(project, found->path, &file)) {
        return false;
    }
    if (found->is_model) {
        return read_settings(project, ns_arena_printf(arena, "%s.import", file.path), &options) &&
               ns_godot_import(project, &file, options, &found->document);
    }
    if (!ns_godot_peek(arena, &file, &found->document.main)) {
        return NS_FAIL(project->error,
                       "%s: byte 0: this is no Godot scene or resource. If a plug-in imports it, "
                       "save the result as a .tscn",
                       file.path);
    }
    return ns_godot_parse(&project->store, &file, &found->document, project->error);
}

NsGodotDocument *ns_godot_load(NsGodotProject *project, NsGodotResource *external)
{
    NsGodotFile *file = ns_godot_find(project, external);
    if (file->fault == NULL && !file->is_read && !read_document(project, file)) {
        file->fault = ns_arena_text(project->store.arena, project->error->message);
    }
    file->is_read = true;
    return file->fault == NULL || NS_GODOT_FAIL(project->error, external->place, "%s", file->fault)
               ? &file->document
               : NULL;
}

NsGodotResource *ns_godot_follow(NsGodotProject *project, NsGodotResource *resource)
{
    if (resource->path == NULL) {
        return resource;
    }
    NsGodotDocument *document = ns_godot_load(project, resource);
    return document != NULL ? &document->main : NULL;
}

static bool names_navmesh(const NsGodotProject *project, const char *path)
{
    static const char WORD[] = "navmesh";
    NsArena arena = {0};
    NsError ignored;
    NsFile file = {0};
    const char *real = ns_real_path(&arena, path);
    bool found = false;
    if (real != NULL && is_inside(project, real) && ns_file_read(&arena, real, &file, &ignored)) {
        for (const char *at = (const char *)file.bytes;
             !found && at < (const char *)file.bytes + file.size; at++) {
            found = (*at == 'n' || *at == 'N') && strncasecmp(at, WORD, strlen(WORD)) == 0;
        }
    }
    ns_arena_free(&arena);
    return found;
}

bool ns_godot_may_hold_navmesh(NsGodotProject *project, NsGodotResource *model)
{
    NsGodotFile *file = ns_godot_find(project, model);
    if (file->path != NULL && !file->is_scanned) {
        file->is_scanned = true;
        file->names_navmesh =
            names_navmesh(project, file->path) ||
            names_navmesh(project, ns_arena_printf(project->store.arena, "%s.import", file->path));
    }
    return file->names_navmesh;
}

const char *ns_godot_main_scene(NsArena *arena, const char *path, NsError *error)
{
    const char *settings = strcmp(ns_path_name(path), SETTINGS_NAME) == 0
                               ? path
                               : ns_arena_printf(arena, "%s/%s", path, SETTINGS_NAME);
    NsGodotProject project;
    if (path[0] == '\0' || !ns_is_regular_file(settings)) {
        return path;
    }
    if (!ns_godot_open_project(&project, arena, settings, NULL, error)) {
        return NULL;
    }
    NsGodotResource scene = {.path = ns_godot_text(project.settings, "run/main_scene", NULL),
                             .place = {.file = settings}};
    const NsGodotFile *file = scene.path != NULL ? ns_godot_find(&project, &scene) : NULL;
    if (file == NULL || file->path == NULL) {
        ns_error_set(error, NS_FAULT_INPUT,
                     "%s: run/main_scene: %s; name the level's .tscn instead", settings,
                     file != NULL ? file->fault : "there is none");
        return NULL;
    }
    return ns_path_beside(arena, settings, file->path + strlen(project.root));
}
