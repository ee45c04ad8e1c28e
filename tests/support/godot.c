#include "tests/support/godot.h"

#include "nav/formats/lone_mesh.h"
#include "tests/support/writing.h"

const char *write_in_project(const char *name, const char *text)
{
    const char *path = text_of("game/%s", name);
    make_folders(path);
    ns_file_create_empty(scratch("game/project.godot"));
    return write_json(path, text);
}

const char *write_scene(const char *name, const char *sections)
{
    return write_in_project(name, text_of("[gd_scene format=3]\n%s", sections));
}

void load_solids(NsMap *map, const char *path)
{
    NsGame game;
    NsArena arena = {0};
    NsMapFile file;
    NsError error;
    ns_game_built_in(&game, "recast");
    const NsAgent agent = ns_game_map_agent(&game);
    if (!ns_map_file_open(&arena, path, &file, &error) ||
        !ns_map_read_mesh(map, &file, &(NsMapSource){.file = path}, &agent, &error)) {
        fail_msg("%s", error.message);
    }
    ns_arena_free(&arena);
}

bool is_solid_at(const NsMap *map, float x, float y, float z)
{
    const NsVec3 point = ns_frame_to_world(map->frame, ns_vec(x, y, z));
    return ns_world_sweep(&map->world, ns_hull(0, 0, 0), point, point).starts_inside;
}

double height_below(const NsMap *map, float x, float y, float z)
{
    const NsVec3 from = ns_frame_to_world(map->frame, ns_vec(x, y, z));
    const NsVec3 to = ns_frame_to_world(map->frame, ns_vec(x, -100, z));
    const NsHit hit = ns_world_sweep(&map->world, ns_hull(0, 0, 0), from, to);
    return ns_frame_from_world(map->frame, ns_hit_position(hit, from, to)).y;
}

const char *lines_of(NsTextList texts)
{
    const char *lines = "";
    for (int i = 0; i < texts.count; i++) {
        lines = text_of("%s%s\n", lines, texts.items[i]);
    }
    return lines;
}
