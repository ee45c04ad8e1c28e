#include <string.h>

#include "nav/base/hash.h"
#include "nav/formats/connections.h"
#include "nav/formats/format.h"
#include "nav/recast/bake.h"
#include "nav/world/infer/infer.h"
#include "nav/world/infer/links.h"

static const NsFormat *const FORMATS[] = {&NS_FORMAT_SOURCE_NAV, &NS_FORMAT_JSON_MAP};

static const NsBakeSettings DEFAULT_BAKE = {
    .cell_u = 4.0f, .cell_height_u = 2.0f, .area_size_u = 128.0f, .max_drop_u = 210.0f};

static const NsFormat *identify(const NsFile *file, NsError *error)
{
    for (int i = 0; i < NS_COUNT_OF(FORMATS); i++) {
        if (FORMATS[i]->recognise(file)) {
            return FORMATS[i];
        }
    }
    const bool is_bsp = strncmp((const char *)file->bytes, "VBSP", 4) == 0;
    ns_error_set(error, NS_FAULT_INPUT, "%s: byte 0: %s; expected a Source .nav or a JSON map",
                 file->path, is_bsp ? "Source .bsp files are not supported" : "unknown format");
    return NULL;
}

bool ns_file_is_map(const NsFile *file)
{
    NsError ignored;
    const NsFormat *format = identify(file, &ignored);
    return format == &NS_FORMAT_JSON_MAP ? ns_json_is_map(file) : format != NULL;
}

/* `role` is NULL for the main file, which alone may hold a mesh. */
static const NsFormat *read_file(NsMap *map, const char *path, const char *role,
                                 const NsAgent *agent, NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    const NsFormat *format =
        ns_file_read(&scratch, path, &file, error) ? identify(&file, error) : NULL;
    if (format != NULL && role != NULL && format->holds_mesh) {
        ns_error_set(error, NS_FAULT_INPUT, "%s: byte 0: this is a mesh, but %s is a JSON map",
                     path, role);
        format = NULL;
    }
    if (format != NULL) {
        map->hash = ns_hash_bytes(map->hash, file.bytes, file.size);
        format = format->read(map, &file, agent, error) ? format : NULL;
    }
    ns_arena_free(&scratch);
    return format;
}

static bool bake(NsMap *map, const char *path, const NsAgent *agent, NsError *error)
{
    if (!ns_bake_mesh(map, agent, error)) {
        return NS_FAIL_WITHIN(error, "%s: solids", path);
    }
    map->facts.bounds = map->mesh.index.bounds;
    for (int i = 0; i < map->mesh.links.count; i++) {
        const NsLink *link = &map->mesh.links.items[i];
        map->facts.links++;
        map->facts.one_way_links += ns_mesh_find_link(&map->mesh, link->to, link->from) == NULL;
    }
    return true;
}

static bool assemble(NsMap *map, const NsMapSource *source, const NsAgent *agent, NsError *error)
{
    const NsFormat *format = read_file(map, source->file, NULL, agent, error);
    if (format == NULL) {
        return false;
    }
    map->facts.format = format->name;
    map->inferred = format->holds_mesh && source->geometry == NULL;
    const char *name = source->name != NULL ? source->name : map->name;
    if (source->geometry != NULL) {
        if (!format->holds_mesh) {
            return NS_FAIL(error, "%s: has its own geometry; give %s as its \"overlay\" instead",
                           source->file, source->geometry);
        }
        if (read_file(map, source->geometry, "\"geometry\"", agent, error) == NULL) {
            return false;
        }
        if (map->world.infos.count == 0) {
            return NS_FAIL(error, "%s: solids: there are none; did you mean it as an \"overlay\"?",
                           source->geometry);
        }
    }
    if (!format->holds_mesh && !bake(map, source->file, agent, error)) {
        return false;
    }
    if (source->overlay != NULL &&
        read_file(map, source->overlay, "an overlay", agent, error) == NULL) {
        return false;
    }
    map->name = name != NULL ? ns_arena_printf(&map->arena, "%s", name)
                             : ns_path_stem(&map->arena, source->file);
    if (!ns_link_connections(map, agent, error)) {
        return false;
    }
    if (map->inferred) {
        ns_infer_world(&map->world, &map->mesh, agent, &map->arena);
    }
    if (map->world.infos.count >= NS_SOLIDS_MAX) {
        return NS_FAIL(error, "%s: needs more than the limit of %d solids", source->file,
                       NS_SOLIDS_MAX);
    }
    ns_world_index(&map->world);
    if (map->inferred) {
        map->closed_links = ns_fit_links_to_world(&map->world, &map->mesh, agent);
    }
    return true;
}

bool ns_map_load(NsMap *map, const NsMapSource *source, const NsAgent *agent, NsError *error)
{
    *map = (NsMap){.bake = DEFAULT_BAKE};
    map->path = ns_arena_printf(&map->arena, "%s", source->file);
    if (!assemble(map, source, agent, error)) {
        ns_map_free(map);
        return false;
    }
    return true;
}

void ns_map_free(NsMap *map)
{
    ns_world_free(&map->world);
    ns_mesh_free(&map->mesh);
    free(map->props.items);
    free(map->hazards.items);
    free(map->markers.items);
    free(map->connections.items);
    ns_arena_free(&map->arena);
    *map = (NsMap){0};
}

int ns_map_count_markers(const NsMap *map, NsMarkerKind kind)
{
    int count = 0;
    for (int i = 0; i < map->markers.count; i++) {
        count += map->markers.items[i].kind == kind;
    }
    return count;
}
