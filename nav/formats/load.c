/* Puts a map together: geometry, then meshes, then the overlay, then whatever must be inferred. */
#include "nav/base/hash.h"
#include "nav/base/load_progress.h"
#include "nav/formats/loader.h"
#include "nav/infer/fit.h"
#include "nav/infer/infer.h"
#include "nav/recast/bake.h"
#include "nav/recast/connections.h"
#include "nav/recast/polygons.h"
#include "nav/recast/shut_doors.h"
#include "nav/track/road/road.h"

NsFrame ns_loader_frame(const NsLoader *loader, const NsFormat *format)
{
    return ns_frame_aligned(ns_format_frame(format, loader->source, loader->agent),
                            loader->map->frame);
}

void ns_loader_hash(const NsLoader *loader, const NsMapFile *part)
{
    NsMap *map = loader->map;
    if (part->format != NULL && !loader->source->is_unhashed) {
        map->hash = ns_hash_bytes(map->hash, part->file.bytes, part->file.size);
    }
}

static NsReading reading_of(const NsLoader *loader, const NsMapFile *part, NsFileRole role)
{
    const bool has_geometry =
        part != loader->opened.geometry && loader->opened.geometry->format != NULL;
    return (NsReading){
        loader->map,    &part->file,   has_geometry ? &loader->opened.geometry->file : NULL,
        loader->source, loader->agent, ns_loader_frame(loader, part->format),
        loader->error,  role,          loader->scratch};
}

bool ns_loader_read(const NsLoader *loader, const NsMapFile *part, NsFileRole role)
{
    NsMap *map = loader->map;
    const NsReading reading = reading_of(loader, part, role);
    const NsMapFacts before = map->facts;
    const bool ok = part->format->read(&reading);
    ns_arena_free(loader->scratch);
    if (ok && part->format->holds_mesh && reading.geometry != NULL) {
        ns_fit_ladders(&map->mesh, &map->world, loader->agent);
    }
    if (part != &loader->opened.main) {
        map->facts.version = before.version;
        map->facts.subversion = before.subversion;
    }
    return ok || (part == &loader->opened.companion && loader->opened.other_was_sought &&
                  ns_map_files_offer_to_do_without(&loader->opened));
}

static bool index_world(const NsLoader *loader)
{
    if (loader->map->world.full) {
        return NS_FAIL(loader->error, "%s: needs more than the limit of %d solids or %d planes",
                       loader->source->file, NS_SOLIDS_MAX, NS_PLANES_MAX);
    }
    NsWorld *world = &loader->map->world;
    if (world->layers[NS_LAYER_REAL].built_count == 0) {
        ns_note_load_step(
            &(NsLoadStep){loader->map->path, "indexing solids", .solids = world->infos.count});
    }
    ns_world_index(world);
    return true;
}

bool ns_loader_bake(const NsLoader *loader, const NsBakeSettings *chosen)
{
    NsMap *map = loader->map;
    if (map->inferred) {
        return NS_FAIL(loader->error, "%s: has no geometry to bake a mesh from", map->path);
    }
    if (!ns_bake_mesh(map, chosen, loader->agent, loader->error)) {
        return NS_FAIL_WITHIN(loader->error, "%s: solids", map->geometry_path);
    }
    map->facts.bounds = map->mesh.index.bounds;
    if (map->mesh.areas.count != map->facts.areas) {
        ns_count_polygon_links(&map->mesh, &map->facts.links, &map->facts.one_way_links);
        return true;
    }
    for (int i = 0; i < map->mesh.links.count; i++) {
        const NsLink *link = &map->mesh.links.items[i];
        map->facts.links++;
        map->facts.one_way_links += ns_mesh_find_link(&map->mesh, link->to, link->from) == NULL;
    }
    return true;
}

static bool make_own_mesh(const NsLoader *loader)
{
    NsMap *map = loader->map;
    map->mesh_path = map->geometry_path;
    const NsReading reading = reading_of(loader, loader->opened.geometry, NS_ROLE_MAP);
    return loader->opened.geometry->format->make_mesh(&reading);
}

static bool read_geometry(const NsLoader *loader)
{
    NsMap *map = loader->map;
    const NsMapSource *source = loader->source;
    if (!loader->opened.main.format->unitless && !ns_map_files_leader(&loader->opened)->unitless &&
        (loader->opened.mesh->format == NULL || !loader->opened.mesh->format->unitless) &&
        (source->scale > 0.0f || source->up != NS_UP_USUAL)) {
        return NS_FAIL(loader->error, "%s: its format fixes its scale and up axis", source->file);
    }
    map->facts.format = loader->opened.main.format->name;
    map->frame = ns_format_frame(ns_map_files_leader(&loader->opened), source, loader->agent);
    map->inferred = loader->opened.geometry->format == NULL;
    ns_loader_hash(loader, &loader->opened.main);
    ns_loader_hash(loader, &loader->opened.companion);
    if (map->inferred) {
        return true;
    }
    map->geometry_path = ns_arena_printf(&map->arena, "%s", loader->opened.geometry->file.path);
    if (!ns_loader_read(loader, loader->opened.geometry, NS_ROLE_MAP)) {
        return false;
    }
    ns_show_floor_doors(map);
    return index_world(loader);
}

static bool has_solids(const NsMap *map)
{
    return map->world.layers[NS_LAYER_REAL].solids.count > 0 ||
           map->world.layers[NS_LAYER_CLIP].solids.count > 0;
}

static bool read_mesh(const NsLoader *loader)
{
    NsMap *map = loader->map;
    const NsMapSource *source = loader->source;
    const NsFormat *geometry = loader->opened.geometry->format;
    if (geometry != NULL && !has_solids(map) && geometry->use != NULL &&
        (geometry->is_editor_file ||
         geometry->use(loader->scratch, &loader->opened.geometry->file) != NS_USE_WALKING)) {
        return NS_FAIL(
            loader->error,
            "%s: has no geometry for bots to walk on. Race on its nodes (mode \"race\"), "
            "or give it as the \"overlay\" of a map",
            map->geometry_path);
    }
    if (geometry != NULL && geometry->make_mesh != NULL && loader->opened.mesh->format == NULL &&
        source->mesh == NULL) {
        return make_own_mesh(loader);
    }
    if (loader->opened.mesh->format == NULL) {
        return ns_loader_bake(loader, &source->bake);
    }
    if (!map->inferred && map->world.infos.count == 0) {
        return NS_FAIL(loader->error,
                       "%s: solids: there are none; did you mean it as an \"overlay\"?",
                       map->geometry_path);
    }
    map->mesh_path = ns_arena_printf(&map->arena, "%s", loader->opened.mesh->file.path);
    return ns_loader_read(loader, loader->opened.mesh, NS_ROLE_MAP);
}

static bool add_overlay(NsLoader *loader)
{
    const char *path = loader->source->overlay;
    const char *name = loader->map->name;
    loader->own_liquids = loader->map->liquids.count;
    loader->own_movers = loader->map->movers.count;
    if (path == NULL) {
        return true;
    }
    NsMapFile part;
    if (!ns_map_files_open_part(&loader->opened, path, false, "an overlay", &part)) {
        return false;
    }
    if (!part.format->may_overlay) {
        return NS_FAIL(loader->error,
                       "%s: byte 0: an overlay must be a JSON map, an .ent or a Radiant .map",
                       path);
    }
    if (ns_frame_is_moved(loader->map->frame) && part.format != &NS_FORMAT_JSON_MAP) {
        return NS_FAIL(loader->error,
                       "%s: %s is so far from zero that its overlay must be a JSON map", path,
                       loader->map->path);
    }
    ns_loader_hash(loader, &part);
    const int solids_before = loader->map->world.layers[NS_LAYER_REAL].solids.count;
    const bool ok = ns_loader_read(loader, &part, NS_ROLE_OVERLAY);
    /* A JSON overlay's solids stand on the inferred road, but a .map's are the road. */
    if (loader->source->for_cars && loader->map->inferred && part.format->is_editor_file &&
        loader->map->world.layers[NS_LAYER_REAL].solids.count > solids_before) {
        loader->map->inferred = false;
        loader->map->geometry_path = ns_arena_printf(&loader->map->arena, "%s", path);
    }
    loader->map->name = name;
    return ok;
}

/* An AAS has its own links for all but an overlay's, and a Source map's bots do without them. */
static void fit_to_liquids_and_movers(const NsLoader *loader, NsMesh *mesh)
{
    const bool is_source_pair =
        mesh->is_source_nav && loader->opened.geometry->format == &NS_FORMAT_SOURCE_BSP;
    const bool has_own = mesh->aas != NULL || is_source_pair;
    mesh->leaves_water_out = is_source_pair && loader->own_liquids == loader->map->liquids.count;
    ns_link_swims(loader->map, has_own ? loader->own_liquids : 0, mesh, loader->agent);
    ns_link_rides(loader->map, has_own ? loader->own_movers : 0, mesh, loader->agent);
    if (!is_source_pair) {
        ns_toll_shut_doors(loader->map, mesh, loader->agent);
    }
    ns_mesh_index(mesh);
}

static bool finish(const NsLoader *loader)
{
    NsMap *map = loader->map;
    NsMesh **meshes = NS_ARENA_NEW(&map->arena, NsMesh *, ns_map_mesh_count(map));
    for (int i = 0; i < ns_map_mesh_count(map); i++) {
        meshes[i] = i == 0 ? &map->mesh : &map->other_meshes.items[i - 1];
        if (!ns_link_connections(map, meshes[i], loader->agent, loader->error)) {
            return false;
        }
    }
    map->has_made_up_walls = map->inferred && loader->opened.mesh->format->infer == NULL;
    if (map->has_made_up_walls) {
        ns_infer_world(&map->world, meshes, ns_map_mesh_count(map), loader->agent, &map->arena);
    } else if (map->inferred) {
        loader->opened.mesh->format->infer(map, loader->agent);
    }
    if (!index_world(loader)) {
        return false;
    }
    for (int i = 0; i < ns_map_mesh_count(map) && map->has_made_up_walls; i++) {
        map->closed_links += ns_fit_links_to_world(&map->world, meshes[i], loader->agent);
    }
    const bool needs_fitting = map->liquids.count + map->movers.count + map->doors.count > 0;
    for (int i = 0; i < ns_map_mesh_count(map) && needs_fitting; i++) {
        fit_to_liquids_and_movers(loader, meshes[i]);
    }
    map->facts.areas = map->facts.areas > 0 ? map->facts.areas : map->mesh.areas.count;
    return true;
}

static void give_names(const NsLoader *loader)
{
    NsMap *map = loader->map;
    const char *given = loader->source->name;
    map->own_name = map->name == NULL || loader->opened.main.format->holds_mesh
                        ? ns_path_stem(&map->arena, loader->opened.main.file.path)
                        : map->name;
    map->name = given != NULL ? ns_arena_printf(&map->arena, "%s", given) : map->own_name;
}

static bool add_road(const NsLoader *loader)
{
    NsMap *map = loader->map;
    map->geometry_path = NULL;
    return ns_map_infer_road(map, loader->error) && index_world(loader) &&
           (has_solids(map) || map->track.nodes.count > 0 ||
            NS_FAIL(loader->error,
                    "%s: has no geometry, and neither route nodes (bot_path_node) nor a usable "
                    "ghost to infer a road from",
                    map->path));
}

static bool assemble_for_cars(NsLoader *loader, NsSwapChooser *choose, void *context)
{
    NsMap *map = loader->map;
    const NsMapSource *source = loader->source;
    give_names(loader);
    ns_mesh_index(&map->mesh);
    map->inferred = !has_solids(map);
    if (!map->inferred && ns_source_asks_for_road(source)) {
        return NS_FAIL(loader->error, "%s: has its own geometry, so no road is inferred",
                       map->path);
    }
    if (source->mesh != NULL) {
        NS_MAP_WARN(map, "%s: cars use no mesh, so \"%s\" is ignored.", map->path, source->mesh);
    }
    /* An arm that names this file has the map's own routes, which an overlay may have changed. */
    map->mesh_path = source->overlay == NULL
                         ? map->path
                         : ns_arena_printf(&map->arena, "%s with %s", map->path, source->overlay);
    if (!add_overlay(loader) || !ns_nodes_check_orders(&map->track.nodes, loader->error) ||
        !ns_loader_add_swaps(loader, choose, context) || !index_world(loader) ||
        (map->inferred && !add_road(loader))) {
        return false;
    }
    map->has_made_up_walls = map->inferred;
    map->facts.bounds = map->world.bounds;
    for (int i = 0; i < map->track.nodes.count; i++) {
        map->facts.bounds = ns_box_with(map->facts.bounds, map->track.nodes.items[i].position);
    }
    return true;
}

static bool assemble(NsLoader *loader, NsSwapChooser *choose, void *context)
{
    if (!ns_map_files_open(&loader->opened, loader->source, true, loader->error) ||
        !read_geometry(loader)) {
        return false;
    }
    const char *const *excluded = loader->source->excluded;
    if (excluded != NULL && excluded[0] != NULL && loader->map->nodes == NULL) {
        return NS_FAIL(loader->error,
                       "%s: has no nodes to exclude, as only a level in an OBJ, glTF or FBX file "
                       "or a Godot scene has",
                       loader->source->file);
    }
    if (loader->source->for_cars) {
        return assemble_for_cars(loader, choose, context);
    }
    if (!read_mesh(loader)) {
        return false;
    }
    give_names(loader);
    return ns_loader_add_swaps(loader, choose, context) && add_overlay(loader) && finish(loader);
}

bool ns_map_load_with_swaps(NsMap *map, const NsMapSource *source, const NsAgent *agent,
                            NsSwapChooser *choose, void *context, NsError *error)
{
    *map = (NsMap){.bake = ns_bake_settings_initial()};
    map->path = ns_arena_printf(&map->arena, "%s", source->file);
    NsArena scratch = {0};
    NsLoader loader = {map, source, agent, error, .scratch = &scratch};
    const bool ok = assemble(&loader, choose, context);
    ns_note_load_step(NULL);
    ns_arena_free(&scratch);
    ns_arena_free(&loader.opened.files);
    if (!ok) {
        ns_map_free(map);
    }
    return ok;
}

bool ns_map_load(NsMap *map, const NsMapSource *source, const NsAgent *agent, NsError *error)
{
    return ns_map_load_with_swaps(map, source, agent, NULL, NULL, error);
}
