/* Loads the meshes and routes that arms play in place of the map's own. */
#include <string.h>

#include "nav/formats/loader.h"
#include "nav/formats/recast/mset_edit.h"
#include "nav/recast/bake.h"

static bool open_bake(NsLoader *loader, const NsBakeSettings *chosen, NsMapFile *part)
{
    if (loader->saved_bake.format == NULL || !ns_bake_settings_equal(chosen, &loader->saved_with)) {
        loader->saved_bake.format = &NS_FORMAT_DETOUR;
        loader->saved_with = *chosen;
        if (!ns_bake_file(&loader->opened.files, loader->map, chosen, loader->agent,
                          ns_loader_frame(loader, &NS_FORMAT_DETOUR), &loader->saved_bake.file,
                          loader->error)) {
            return false;
        }
    }
    *part = loader->saved_bake;
    return true;
}

/* `part` is the ready mesh that has just been read. */
static bool save_ready_mesh(NsLoader *loader, NsMapFile *part)
{
    part->format = &NS_FORMAT_DETOUR;
    return ns_ready_mesh_file(&loader->opened.files, &loader->map->mesh, loader->agent,
                              ns_loader_frame(loader, part->format), &part->file, loader->error);
}

static bool read_swap(NsLoader *loader, const NsMeshSwap *swap, NsMapFile *part, NsArena *edited)
{
    NsMap *map = loader->map;
    const bool is_own =
        swap->file != NULL && map->mesh_path != NULL && strcmp(swap->file, map->mesh_path) == 0;
    if (swap->file == NULL && (!loader->saves_bakes || map->inferred)) {
        return ns_loader_bake(loader, &swap->bake);
    }
    if (is_own && loader->opened.mesh->format != NULL) {
        *part = loader->own_mesh; /* which may be packed inside the map */
    } else if (is_own && swap->edits != NULL) {
        *part = *loader->opened.geometry; /* a grid, whose refusal says what can be edited */
    } else if (swap->file == NULL ? !open_bake(loader, &swap->bake, part)
                                  : !ns_map_files_open_part(&loader->opened, swap->file, true,
                                                            "an arm's mesh", part)) {
        return false;
    }
    const bool is_saved = loader->saves_ready_meshes && part->format->is_ready_mesh;
    if (is_saved) {
        if (!ns_loader_read(loader, part, NS_ROLE_MAP) || !save_ready_mesh(loader, part)) {
            return false;
        }
        ns_mesh_free(&map->mesh);
    }
    const int warnings = map->warnings.count;
    const bool ok =
        (swap->edits == NULL || (ns_map_file_edit(edited, part, swap->edits, loader->error) &&
                                 (part->format != &NS_FORMAT_DETOUR ||
                                  ns_mset_check_playable(swap->edits, loader->error)))) &&
        ns_loader_read(loader, part, NS_ROLE_MAP);
    /* These have been given once already, or only repeat the edits. */
    map->warnings.count = is_own || is_saved || swap->file == NULL ? warnings : map->warnings.count;
    return ok;
}

/* Readers fill the map's own mesh and facts, so those stand aside meanwhile. */
static bool add_swap(NsLoader *loader, const NsMeshSwap *swap)
{
    NsMap *map = loader->map;
    const NsMesh own = map->mesh;
    const NsMapFacts facts = map->facts;
    map->mesh = (NsMesh){0};
    map->facts = (NsMapFacts){0};
    NsMapFile part = {0};
    NsArena edited = {0};
    const bool ok = read_swap(loader, swap, &part, &edited);
    ns_loader_hash(loader, &part);
    ns_arena_free(&edited);
    NS_PUSH(map->other_meshes, map->mesh);
    free(map->facts.counts.items);
    map->mesh = own;
    map->facts = facts;
    return ok;
}

/* Readers fill the map's own nodes, so those stand aside meanwhile. */
static bool add_routes(NsLoader *loader, const char *path)
{
    NsMap *map = loader->map;
    NsMapFile part;
    if (path == NULL) {
        return NS_FAIL(loader->error, "%s: cars use no mesh, so an arm cannot bake one", map->path);
    }
    if (!ns_map_file_open(&loader->opened.files, path, &part, loader->error)) {
        return false;
    }
    const NsPathNodeList own = map->track.nodes;
    map->track.nodes = (NsPathNodeList){0};
    const bool ok =
        (part.format->use == NULL || ns_loader_read(loader, &part, NS_ROLE_ROUTES)) &&
        (map->track.nodes.count > 0 ||
         NS_FAIL(loader->error,
                 "%s: has no route nodes (bot_path_node), so it cannot be an arm's routes",
                 path)) &&
        ns_nodes_check_orders(&map->track.nodes, loader->error);
    ns_loader_hash(loader, &part);
    NS_PUSH(map->track.other_nodes, map->track.nodes);
    map->track.nodes = own;
    NsMesh none = {0};
    ns_mesh_index(&none);
    NS_PUSH(map->other_meshes, none);
    return ok;
}

/* Saving a bake shrinks its ledges to points, and saving a ready mesh rounds its corners. If one
 * arm plays a saved mesh then all must, or they would differ by more than their edits. */
static bool save_own_mesh(NsLoader *loader)
{
    NsMap *map = loader->map;
    loader->own_mesh = *loader->opened.mesh;
    const bool is_ready = loader->own_mesh.format != NULL && loader->own_mesh.format->is_ready_mesh;
    if (is_ready ? !loader->saves_ready_meshes : !loader->saves_bakes || map->mesh_path != NULL) {
        return true;
    }
    if ((is_ready && !save_ready_mesh(loader, &loader->own_mesh)) ||
        !add_swap(loader, &(NsMeshSwap){.file = map->mesh_path, .bake = loader->source->bake})) {
        return false;
    }
    ns_mesh_free(&map->mesh);
    map->mesh = map->other_meshes.items[--map->other_meshes.count];
    return true;
}

bool ns_loader_add_swaps(NsLoader *loader, NsSwapChooser *choose, void *context)
{
    const NsMeshSwap *swaps = NULL;
    const int count = choose != NULL ? choose(context, loader->map, &swaps) : 0;
    for (int i = 0; i < count; i++) {
        if (swaps[i].edits != NULL && loader->source->for_cars) {
            return NS_FAIL(loader->error, "%s: cars use no mesh, so there is none to edit",
                           loader->map->path);
        }
        loader->saves_bakes |= swaps[i].file == NULL && swaps[i].edits != NULL;
        loader->saves_ready_meshes |= swaps[i].file != NULL && swaps[i].edits != NULL;
    }
    bool ok = save_own_mesh(loader);
    for (int i = 0; i < count && ok; i++) {
        ok = loader->source->for_cars ? add_routes(loader, swaps[i].file)
                                      : add_swap(loader, &swaps[i]);
    }
    return ok;
}
