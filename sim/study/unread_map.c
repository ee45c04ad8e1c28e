#include "sim/study/unread_map.h"

#include <string.h>
#include <sys/stat.h>

#include "nav/base/hash.h"
#include "nav/formats/format.h"

bool ns_is_only_a_name(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? S_ISDIR(status.st_mode)
                                    : *path != '\0' && strpbrk(path, "./") == NULL;
}

bool ns_map_is_unread(const NsScenario *scenario, const NsMapSource *source)
{
    if (!scenario->has_runners) {
        return false;
    }
    NsArena scratch = {0};
    NsError ignored;
    NsFile file;
    /* In a scenario, a name has been put beside the scenario's file. */
    const bool is_unread =
        ns_is_regular_file(source->file)
            ? !ns_archive_is_at(source->file) &&
                  ns_file_read(&scratch, source->file, &file, &ignored) && !ns_file_is_map(&file)
            : ns_is_only_a_name(source->file) || ns_is_only_a_name(ns_path_name(source->file));
    ns_arena_free(&scratch);
    return is_unread;
}

NsMap ns_unread_map(const NsScenario *scenario, const NsMapSource *source)
{
    const NsAgent agent = ns_game_map_agent(&scenario->game);
    NsMap map = {.frame = ns_format_frame(&NS_FORMAT_OBJ, source, &agent)};
    map.frame.y_up = source->up == NS_UP_Y;
    NsArena scratch = {0};
    NsError ignored;
    NsFile file;
    if (ns_file_read(&scratch, source->file, &file, &ignored)) {
        map.hash = ns_hash_bytes(0, file.bytes, file.size);
    }
    char *path = ns_arena_printf(&map.arena, "%s", source->file);
    for (char *end = path + strlen(path); end > path + 1 && end[-1] == '/';) {
        *--end = '\0';
    }
    ns_arena_free(&scratch);
    map.path = path;
    map.own_name = ns_path_stem(&map.arena, path);
    map.name =
        source->name != NULL ? ns_arena_printf(&map.arena, "%s", source->name) : map.own_name;
    ns_mesh_index(&map.mesh);
    NS_MAP_WARN(&map,
                "%s: navsweep has no file of this map that it can read, so it draws no outlines, "
                "and takes the logs' units and axes from --profile, --scale and --up.",
                map.name);
    return map;
}
