#include "nav/recast/connections.h"

#include "nav/recast/polygons.h"

static const float END_SEARCH_U = 48.0f;

static int area_at_end(const NsMesh *mesh, const NsConnection *connection, NsVec3 point,
                       const char *end, NsError *error)
{
    const int area = ns_mesh_nearest_area(mesh, point, END_SEARCH_U, NULL, NULL);
    if (area == NS_NO_AREA) {
        ns_error_set(error, NS_FAULT_INPUT, "%s: there is no walkable ground within %g u of %s",
                     connection->place, (double)END_SEARCH_U, end);
    }
    return area;
}

/* For a ladder whose foot hangs in the air. */
static NsVec3 ground_under(const NsMesh *mesh, NsVec3 foot)
{
    const int area = ns_mesh_area_between(mesh, foot, -INFINITY, foot.z);
    return area == NS_NO_AREA ||
                   ns_mesh_nearest_area(mesh, foot, END_SEARCH_U, NULL, NULL) != NS_NO_AREA
               ? foot
               : ns_area_nearest(ns_mesh_area(mesh, area), foot);
}

static void add_jump(NsMesh *mesh, int from, int to, NsVec3 launch, NsVec3 landing)
{
    /* Carried on to the edge of the area, where every portal lies. */
    const NsVec3 outward = ns_heading(launch, landing);
    const NsArea *area = ns_mesh_area(mesh, from);
    NsVec3 portal = ns_area_nearest(area, launch);
    const NsSpan span = ns_area_clip_line(area, portal, outward, 0.0f);
    if (span.low <= span.high && span.high < INFINITY) {
        portal = ns_area_nearest(area, ns_along(portal, outward, span.high));
    }
    ns_mesh_add_link(mesh, from, to, portal, portal, outward, false, false,
                     ns_area_nearest(ns_mesh_area(mesh, to), portal));
}

static void add_jumps(NsMesh *mesh, int from, int to, NsVec3 start, NsVec3 end, bool both_ways)
{
    add_jump(mesh, from, to, start, end);
    if (both_ways) {
        add_jump(mesh, to, from, end, start);
    }
}

NsOffMeshLink ns_connection_as_link(const NsConnection *connection, const NsAgent *agent)
{
    const NsVec3 out = ns_scale(connection->normal, 1.5f * agent->half_width_u);
    return (NsOffMeshLink){ns_add(connection->from, out),
                           ns_sub(connection->to, out),
                           END_SEARCH_U,
                           connection->both_ways || ns_length(out) > 0.0f,
                           NS_TYPE_JUMP,
                           NS_DETOUR_JUMP};
}

bool ns_link_connection(NsMesh *mesh, const NsConnection *connection, const NsAgent *agent,
                        NsError *error)
{
    const bool is_ladder = ns_length(connection->normal) > 0.0f;
    const NsOffMeshLink ends = ns_connection_as_link(connection, agent);
    const int from =
        area_at_end(mesh, connection, is_ladder ? ground_under(mesh, ends.from) : ends.from,
                    is_ladder ? "its foot" : "\"from\"", error);
    const int to = area_at_end(mesh, connection, ends.to, is_ladder ? "its top" : "\"to\"", error);
    if (from == NS_NO_AREA || to == NS_NO_AREA) {
        return false;
    }
    if (from == to) {
        return NS_FAIL(error, "%s: both of its ends are on one area", connection->place);
    }
    if (is_ladder) {
        const int ladder =
            ns_mesh_add_ladder(mesh, connection->from, connection->to, connection->normal, agent);
        ns_mesh_add_ladder_link(mesh, from, to, ladder);
        ns_mesh_add_ladder_link(mesh, to, from, ladder);
    } else {
        add_jumps(mesh, from, to, connection->from, connection->to, connection->both_ways);
    }
    return true;
}

bool ns_link_connections(NsMap *map, NsMesh *mesh, const NsAgent *agent, NsError *error)
{
    for (int i = 0; i < map->connections.count; i++) {
        const NsConnection *connection = &map->connections.items[i];
        const bool both_ways = ns_connection_as_link(connection, agent).both_ways;
        const int cut = i < mesh->cut_way_count ? mesh->cut_ways[i] : 0;
        if (cut & NS_WAY_THERE && (cut & NS_WAY_BACK || !both_ways)) {
            continue;
        }
        if (!ns_link_connection(mesh, connection, agent, error)) {
            return false;
        }
        if (cut != 0 && both_ways) {
            NsLink *back = &mesh->links.items[--mesh->links.count];
            back[-1] = cut == NS_WAY_THERE ? *back : back[-1];
        }
    }
    ns_mesh_index(mesh);
    return true;
}

/* `context` is how far an end may be from the mesh, in 2D (x) and in height (z). */
static bool is_within_reach(const void *context, NsVec3 point, NsVec3 spot)
{
    const NsVec3 *reach = context;
    return ns_distance_2d(point, spot) <= reach->x && fabsf(point.z - spot.z) <= reach->z;
}

int ns_off_mesh_end(const NsMesh *mesh, NsVec3 point, float radius_u, float step_u)
{
    const NsVec3 reach = {radius_u + NS_SKIN_U, 0.0f, step_u};
    return ns_mesh_nearest_area(mesh, point, reach.x + reach.z, is_within_reach, &reach);
}

/* Detour looks for a link's end only in its start's tile and the eight round that. */
static bool is_beyond_next_tile(const NsOffMeshLink *link, NsTileGrid tiles)
{
    const NsVec3 from = ns_sub(link->from, tiles.corner);
    const NsVec3 to = ns_sub(link->to, tiles.corner);
    return tiles.width_u > 0.0f && tiles.depth_u > 0.0f &&
           (fabsf(floorf(from.x / tiles.width_u) - floorf(to.x / tiles.width_u)) > 1.0f ||
            fabsf(floorf(-from.y / tiles.depth_u) - floorf(-to.y / tiles.depth_u)) > 1.0f);
}

int ns_link_off_mesh(NsMesh *mesh, const NsOffMeshLink *links, int count, NsTileGrid tiles,
                     const NsAgent *agent)
{
    int unlinked = 0;
    for (int i = 0; i < count; i++) {
        const NsOffMeshLink *link = &links[i];
        if (!ns_detour_flags_allow(link->detour_flags)) {
            continue;
        }
        const int from = ns_off_mesh_end(mesh, link->from, link->radius_u, agent->step_u);
        const int to = ns_off_mesh_end(mesh, link->to, link->radius_u, agent->step_u);
        if (from == NS_NO_AREA || to == NS_NO_AREA) {
            unlinked++;
        } else if (from != to) {
            const int first = mesh->links.count;
            add_jumps(mesh, from, to, link->from, link->to, link->both_ways);
            for (NsLink *added = &mesh->links.items[first];
                 added < mesh->links.items + mesh->links.count; added++) {
                added->closed = added->too_long = is_beyond_next_tile(link, tiles);
            }
        }
    }
    ns_mesh_index(mesh);
    return unlinked;
}

void ns_warn_of_unlinked(NsMap *map, const char *path, int count)
{
    for (int i = 0; i < map->mesh.links.count; i++) {
        if (map->mesh.links.items[i].too_long) {
            ns_add_text_once(
                &map->warnings,
                ns_arena_printf(&map->arena,
                                "%s: off-mesh links that end beyond the next tile are left out, as "
                                "Detour connects none; map check lists them.",
                                path));
        }
    }
    if (count > 0) {
        ns_add_text_once(
            &map->warnings,
            ns_arena_printf(&map->arena,
                            "%s: %d of its off-mesh links end off the mesh, and are left out.",
                            path, count));
    }
}
