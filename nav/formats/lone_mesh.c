#include "nav/formats/lone_mesh.h"

#include "nav/formats/map_files.h"
#include "nav/recast/bake.h"

static NsFrame saved_frame(const NsMap *map, const NsMapSource *source, const NsAgent *agent)
{
    return ns_frame_aligned(ns_format_frame(&NS_FORMAT_DETOUR, source, agent), map->frame);
}

bool ns_map_open_bake(NsArena *arena, const NsMap *map, const NsMapSource *source,
                      const NsAgent *agent, NsMapFile *mesh, NsError *error)
{
    /* Any warning has been given by the map's own bake. */
    NsMap view = *map;
    view.arena = (NsArena){0};
    view.warnings = (NsTextList){0};
    mesh->format = &NS_FORMAT_DETOUR;
    const bool ok = ns_bake_file(arena, &view, &source->bake, agent,
                                 saved_frame(map, source, agent), &mesh->file, error);
    free((void *)view.warnings.items);
    ns_arena_free(&view.arena);
    return ok;
}

/* `mesh` is the map's ready mesh, if it has one. */
static bool save_mesh(NsArena *arena, NsMapSource source, const NsAgent *agent, NsMapFile *mesh,
                      NsError *error)
{
    NsMap map;
    source.overlay = NULL; /* of which a mesh knows nothing */
    if (!ns_map_load(&map, &source, agent, error)) {
        return false;
    }
    mesh->format = &NS_FORMAT_DETOUR;
    const bool ok = map.mesh_path == NULL
                        ? ns_map_open_bake(arena, &map, &source, agent, mesh, error)
                        : ns_ready_mesh_file(arena, &map.mesh, agent,
                                             saved_frame(&map, &source, agent), &mesh->file, error);
    ns_map_free(&map);
    return ok;
}

bool ns_map_open_mesh(NsArena *arena, const NsMapSource *source, const NsAgent *agent,
                      NsMapFile *mesh, NsError *error)
{
    NsMapFiles opened;
    bool ok = ns_map_files_open(&opened, source, false, error) &&
              (opened.mesh->format != NULL || source->mesh != NULL ||
               ns_map_files_find_companion(&opened));
    const NsMapFile *found = ok && opened.mesh->format == NULL ? opened.geometry : opened.mesh;
    if (ok &&
        (found->format->holds_mesh || (found->format->make_mesh != NULL && source->mesh == NULL))) {
        *mesh = (NsMapFile){ns_file_copy(arena, &found->file), found->format};
    } else if (ok) {
        ok = save_mesh(arena, *source, agent, mesh, error);
    }
    ns_arena_free(&opened.files);
    return ok;
}

bool ns_map_make_editable(NsArena *arena, const NsMapSource *source, const NsAgent *agent,
                          NsMapFile *mesh, NsError *error)
{
    return !mesh->format->is_ready_mesh || save_mesh(arena, *source, agent, mesh, error);
}

static bool read_in_frame(NsMap *map, const NsMapFile *mesh, NsFrame frame,
                          const NsMapSource *source, const NsAgent *agent, NsError *error)
{
    const NsFormat *format = mesh->format;
    NsArena scratch = {0};
    *map = (NsMap){.frame = frame, .bake = ns_bake_settings_initial()};
    map->path = ns_arena_printf(&map->arena, "%s", mesh->file.path);
    const NsReading reading = {map,        &mesh->file, NULL,        source,  agent,
                               map->frame, error,       NS_ROLE_MAP, &scratch};
    bool ok = format->read(&reading);
    if (ok) {
        ns_world_index(&map->world);
        ok = format->make_mesh == NULL || format->make_mesh(&reading);
    }
    ns_arena_free(&scratch);
    return ok;
}

bool ns_map_read_mesh_at(NsMap *map, const NsMapFile *mesh, NsVec3 origin,
                         const NsMapSource *source, const NsAgent *agent, NsError *error)
{
    NsFrame frame = ns_format_frame(mesh->format, source, agent);
    frame.origin = origin;
    if (read_in_frame(map, mesh, frame, source, agent, error)) {
        return true;
    }
    if (mesh->format != &NS_FORMAT_DETOUR || source->scale > 0.0f) {
        return false;
    }
    NsError ignored;
    ns_map_free(map);
    return read_in_frame(map, mesh, (NsFrame){.unit_u = 1.0f, .y_up = frame.y_up, .origin = origin},
                         source, agent, &ignored);
}

bool ns_map_read_mesh(NsMap *map, const NsMapFile *mesh, const NsMapSource *source,
                      const NsAgent *agent, NsError *error)
{
    return ns_map_read_mesh_at(map, mesh, ns_vec(0, 0, 0), source, agent, error);
}
