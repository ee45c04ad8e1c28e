#include "nav/formats/godot/uids.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "nav/base/json.h"

/* A compressed file's header comes after its list of blocks. */
enum { TEXT_HEAD_BYTES = 1024, BINARY_HEAD_BYTES = 288 << 10 };
enum { ENTRIES_MAX = 200000, DEPTH_MAX = 32 };

static bool has_ending(const char *path, const char *const *endings)
{
    while (*endings != NULL && !ns_ends_with(path, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

/* Follows no link, as that could lead out of the project. */
static NsFile read_head(NsArena *arena, const char *path, size_t size)
{
    struct stat status;
    FILE *stream = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    uint8_t *bytes = NS_ARENA_NEW(arena, uint8_t, size + 1);
    const NsFile head = {path, bytes, stream != NULL ? fread(bytes, 1, size, stream) : 0};
    if (stream != NULL) {
        fclose(stream);
    }
    return head;
}

uint64_t ns_godot_uid_of_file(const char *path)
{
    NsArena arena = {0};
    NsGodotResource main = {0};
    const bool is_text = has_ending(path, NS_NAMES(".tscn", ".tres"));
    if (is_text || has_ending(path, NS_NAMES(".scn", ".res", ".mesh", ".meshlib", ".shape"))) {
        const NsFile head = read_head(&arena, path, is_text ? TEXT_HEAD_BYTES : BINARY_HEAD_BYTES);
        ns_godot_peek(&arena, &head, &main);
    } else {
        const NsFile head =
            read_head(&arena, ns_arena_printf(&arena, "%s.import", path), TEXT_HEAD_BYTES);
        const char *uid = strstr((const char *)head.bytes, "uid://");
        main.uid = uid != NULL ? ns_godot_uid(uid) : 0;
    }
    ns_arena_free(&arena);
    return main.uid;
}

static const char *key_of(NsArena *arena, uint64_t uid)
{
    return ns_arena_printf(arena, "%" PRIx64, uid);
}

/* As Godot does, it leaves out hidden folders and those that hold a .gdignore. */
static void search(NsGodotProject *project, const char *folder, int depth, int *entries)
{
    NsArena *arena = project->store.arena;
    if (depth > DEPTH_MAX || ns_is_regular_file(ns_path_beside(arena, folder, ".gdignore"))) {
        return;
    }
    const NsTextList paths = ns_list_folder(arena, folder, ns_name_fits, "*");
    for (int i = 0; i < paths.count && ++*entries <= ENTRIES_MAX; i++) {
        struct stat status;
        if (lstat(paths.items[i], &status) == 0 && S_ISDIR(status.st_mode)) {
            search(project, ns_arena_printf(arena, "%s/", paths.items[i]), depth + 1, entries);
            continue;
        }
        const uint64_t uid = ns_godot_uid_of_file(paths.items[i]);
        if (uid != 0) {
            ns_index_put(arena, &project->uids, 0, key_of(arena, uid),
                         ns_arena_printf(arena, "%s", paths.items[i]));
        }
    }
}

const char *ns_godot_path_of_uid(NsGodotProject *project, uint64_t uid)
{
    int entries = 0;
    /* With no project.godot, the folder could be anything, such as a whole home folder. */
    if (!project->is_searched && project->has_settings) {
        search(project, project->root, 0, &entries);
    }
    project->is_searched = true;
    const char *key = key_of(project->store.arena, uid);
    return ns_index_find(&project->uids, 0, key, strlen(key));
}
