#include "nav/recast/bake.h"

#include "nav/base/load_progress.h"
#include "nav/base/units.h"
#include "nav/recast/connections.h"
#include "nav/recast/steps.h"

void ns_measure_headroom(NsMesh *mesh, const NsWorld *world, const NsAgent *agent)
{
    const float reach_u = 4 * agent->height_u;
    for (int i = 0; i < mesh->links.count; i++) {
        NsVec3 floor = ns_mesh_area(mesh, mesh->links.items[i].to)->centre;
        ns_find_surface(world, agent, &floor);
        const NsHit roof =
            ns_world_sweep(world, ns_hull(0.0f, 0.0f, 0.0f), floor, ns_raised(floor, reach_u));
        mesh->links.items[i].headroom_u = ns_max(roof.fraction * reach_u, agent->crouch_height_u);
    }
}

/* Whether the map's tree has just the solids that a bake sees, as that of a model has. */
static bool can_share_tree(const NsWorld *world)
{
    const NsTree *tree = &world->layers[NS_LAYER_REAL];
    bool can = tree->built_count == world->infos.count && tree->solids.count == world->infos.count;
    for (int id = 0; id < world->infos.count && can; id++) {
        can = world->infos.items[id].in_mesh;
    }
    return can;
}

/* Fills the bake's world, which borrows the map's planes, shapes and infos, and returns its bounds.
 */
static NsBox gather_solids(NsBake *bake)
{
    const NsWorld *world = &bake->map->world;
    bake->world.planes = world->planes;
    bake->world.shapes = world->shapes;
    bake->world.infos = world->infos;
    NsBox bounds = ns_box_of_points(world->triangles.items, world->triangles.count);
    NsTree *tree = &bake->world.layers[NS_LAYER_REAL];
    bake->owns_tree = !can_share_tree(world);
    if (!bake->owns_tree) {
        *tree = world->layers[NS_LAYER_REAL];
    }
    for (int id = 0; id < world->infos.count && bake->owns_tree; id++) {
        if (world->infos.items[id].in_mesh) {
            NS_PUSH(tree->solids, world->shapes.items[id]);
        }
    }
    ns_world_index(&bake->world);
    return ns_box_union(bounds, tree->bounds);
}

/* So far the mesh has only walks, which are level, and ledges. */
static void list_links(NsBake *bake)
{
    const float half_width_u = bake->agent->half_width_u;
    bake->polygons.links.count = 0;
    for (int i = 0; i < bake->mesh.links.count; i++) {
        const NsLink *ledge = &bake->mesh.links.items[i];
        if (ledge->rise_u != 0.0f) {
            const NsVec3 from = ns_lerp(ledge->portal[0], ledge->portal[1], 0.5f);
            const NsVec3 to = ns_area_nearest(ns_mesh_area(&bake->mesh, ledge->to),
                                              ns_along(from, ledge->outward, 3 * half_width_u));
            const NsOffMeshLink link = {from,  to,           half_width_u,
                                        false, NS_TYPE_JUMP, NS_DETOUR_JUMP};
            NS_PUSH(bake->polygons.links, link);
        }
    }
    for (int i = 0; i < bake->settings.link_count; i++) {
        NS_PUSH(bake->polygons.links, bake->settings.links[i]);
    }
}

static bool make_mesh(NsBake *bake, NsError *error)
{
    const NsBakeSettings *settings = &bake->settings;
    ns_mesh_free(&bake->mesh);
    if (!ns_polygons_to_mesh(&bake->polygons, settings->values[NS_BAKE_AGENT_CLIMB_U], bake->agent,
                             &bake->mesh, error)) {
        return false;
    }
    if (settings->values[NS_BAKE_MAX_DROP_U] > 0.0f) {
        ns_bake_ledges(&bake->mesh, &bake->world, bake->agent,
                       settings->values[NS_BAKE_MAX_DROP_U]);
    }
    list_links(bake);
    const NsBakeGrid *grid = &bake->grid;
    bake->mesh.wall_gap_u =
        ceilf(settings->values[NS_BAKE_AGENT_RADIUS_U] / grid->cell_u) * grid->cell_u;
    const float cell_u = grid->tile_columns * grid->tile_rows > 1 ? grid->cell_u : 0.0f;
    const NsTileGrid tiles = {ns_vec(grid->bounds.min.x, grid->bounds.max.y, 0.0f),
                              (float)grid->tile_width_cells * cell_u,
                              (float)grid->tile_depth_cells * cell_u};
    bake->unlinked =
        ns_link_off_mesh(&bake->mesh, settings->links, settings->link_count, tiles, bake->agent);
    ns_link_triggers(bake->map, &bake->mesh, bake->agent);
    ns_measure_headroom(&bake->mesh, &bake->world, bake->agent);
    return true;
}

static bool make_polygons(NsBake *bake, NsError *error)
{
    const NsVec3 size = ns_sub(bake->grid.bounds.max, bake->grid.bounds.min);
    if (ns_min(size.x, size.y) > 2 * bake->agent->half_width_u && !ns_bake_polygons(bake, error)) {
        return false;
    }
    if (bake->polygons.list.count == 0) {
        const NsFrame frame = bake->map->frame;
        return NS_FAIL(error,
                       "they give no ground that is wide and level enough to walk on for an agent "
                       "of radius %s%s%s",
                       ns_length_text(frame, bake->settings.values[NS_BAKE_AGENT_RADIUS_U]).text,
                       frame.metre_u > 0 ? " (--agent gives a smaller one)" : "",
                       ns_bake_frame_hint(bake->map));
    }
    if (bake->settings.values[NS_BAKE_FROM_SPAWNS] != 0 &&
        ns_map_count_markers(bake->map, NS_MARKER_SPAWN) > 0) {
        if (!make_mesh(bake, error)) {
            return false;
        }
        ns_bake_keep_playable(bake);
    }
    return true;
}

static bool find_polygons(NsBake *bake, const char *build, NsError *error)
{
    const uint64_t key = ns_bake_cache_key(bake, build);
    if (ns_bake_cache_read(bake, key, build)) {
        return true;
    }
    if (!make_polygons(bake, error)) {
        return false;
    }
    ns_bake_cache_write(bake, key, build);
    return true;
}

bool ns_bake(NsBake *bake, NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent,
             NsError *error)
{
    *bake = (NsBake){.map = map, .agent = agent};
    const NsBox bounds = gather_solids(bake);
    if (bake->world.layers[NS_LAYER_REAL].solids.count == 0) {
        return NS_FAIL(error, "there are none to make a mesh from (is this file an overlay?)");
    }
    if (!ns_bake_lay_grid(bake, chosen, bounds, error)) {
        return false;
    }
    /* Recast's limits are for each tile, and only trying shows how much ground and how many
     * corners a map has. */
    const bool found = find_polygons(bake, chosen->build, error) ||
                       (bake->is_beyond_recast && ns_bake_split_into_tiles(bake, chosen) &&
                        find_polygons(bake, chosen->build, error));
    const bool ok = found && make_mesh(bake, error);
    ns_note_load_step(NULL);
    return ok;
}

void ns_bake_free(NsBake *bake)
{
    if (bake->owns_tree) {
        ns_tree_free(&bake->world.layers[NS_LAYER_REAL]);
    }
    ns_polygons_free(&bake->polygons);
    ns_mesh_free(&bake->mesh);
}

bool ns_bake_mesh(NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent, NsError *error)
{
    NsBake bake;
    const bool ok = ns_bake(&bake, map, chosen, agent, error);
    if (ok) {
        map->mesh = bake.mesh;
        map->facts.areas = bake.polygons.list.count;
        map->mesh.polygons = ns_polygons_move(&map->arena, &bake.polygons);
        bake.mesh = (NsMesh){0};
        ns_warn_of_unlinked(map, map->geometry_path, bake.unlinked);
    }
    ns_bake_free(&bake);
    return ok;
}
