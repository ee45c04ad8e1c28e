#include "nav/formats/connections.h"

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

static void add_jump(NsMesh *mesh, int from, int to, NsVec3 launch, NsVec3 landing)
{
    /* Carried on to the edge of the area, where every portal lies. */
    const NsVec3 outward = ns_heading(launch, landing);
    const NsArea *area = ns_mesh_area(mesh, from);
    NsVec3 portal = ns_area_nearest(area, launch);
    float enter_u = 0.0f;
    float leave_u = 0.0f;
    if (ns_area_clip_line(area, portal, outward, 0.0f, &enter_u, &leave_u) && leave_u < INFINITY) {
        portal = ns_area_nearest(area, ns_along(portal, outward, leave_u));
    }
    ns_mesh_add_link(mesh, from, to, portal, portal, outward, false, false,
                     ns_area_nearest(ns_mesh_area(mesh, to), portal));
}

bool ns_link_connections(NsMap *map, NsMesh *mesh, const NsAgent *agent, NsError *error)
{

    for (int i = 0; i < map->connections.count; i++) {
        const NsConnection *connection = &map->connections.items[i];
        const bool is_ladder = ns_length(connection->normal) > 0.0f;
        const NsVec3 out = ns_scale(connection->normal, 1.5f * agent->half_width_u);
        const int from = area_at_end(mesh, connection, ns_add(connection->from, out),
                                     is_ladder ? "its foot" : "\"from\"", error);
        const int to = area_at_end(mesh, connection, ns_sub(connection->to, out),
                                   is_ladder ? "its top" : "\"to\"", error);
        if (from == NS_NO_AREA || to == NS_NO_AREA) {
            return false;
        }
        if (from == to) {
            return NS_FAIL(error, "%s: both of its ends are on one area", connection->place);
        }
        if (is_ladder) {
            const int ladder = ns_mesh_add_ladder(mesh, connection->from, connection->to,
                                                  connection->normal, agent);
            ns_mesh_add_ladder_link(mesh, from, to, ladder);
            ns_mesh_add_ladder_link(mesh, to, from, ladder);
            continue;
        }
        add_jump(mesh, from, to, connection->from, connection->to);
        if (connection->both_ways) {
            add_jump(mesh, to, from, connection->to, connection->from);
        }
    }
    ns_mesh_index(mesh);
    return true;
}
