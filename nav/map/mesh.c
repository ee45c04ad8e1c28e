#include "nav/map/mesh.h"

/* A climber hangs this far clear of the rungs. */
static const float LADDER_CLEARANCE_U = 1.0f;

static NsLink link_between(const NsMesh *mesh, int from, int to)
{
    return (NsLink){
        .from = from,
        .to = to,
        .length_u = ns_distance(ns_mesh_area(mesh, from)->centre, ns_mesh_area(mesh, to)->centre),
        .headroom_u = INFINITY,
        .ladder = NS_NO_LADDER};
}

void ns_mesh_add_link(NsMesh *mesh, int from, int to, NsVec3 a, NsVec3 b, NsVec3 outward,
                      bool walled_a, bool walled_b, NsVec3 arrival)
{
    NsLink link = link_between(mesh, from, to);
    const NsVec3 middle = ns_lerp(a, b, 0.5f);
    link.rise_u = arrival.z - middle.z;
    link.gap_u = ns_distance_2d(middle, ns_area_nearest(ns_mesh_area(mesh, to), middle));
    link.outward = outward;
    link.portal[0] = a;
    link.portal[1] = b;
    const float width_u = ns_distance_2d(a, b);
    const float start_u = walled_a ? NS_PORTAL_MARGIN_U : 0.0f;
    const float end_u = width_u - (walled_b ? NS_PORTAL_MARGIN_U : 0.0f);
    const bool has_lane = start_u <= end_u && width_u > 0.0f;
    link.lane[0] = has_lane ? ns_lerp(a, b, start_u / width_u) : middle;
    link.lane[1] = has_lane ? ns_lerp(a, b, end_u / width_u) : middle;
    NS_PUSH(mesh->links, link);
}

void ns_mesh_add_flight(NsMesh *mesh, int from, int to, NsLinkKind kind, NsVec3 start,
                        NsVec3 arrival)
{
    NsLink link = link_between(mesh, from, to);
    link.kind = kind;
    link.rise_u = arrival.z - start.z;
    link.gap_u = ns_distance_2d(start, arrival);
    link.outward = ns_heading(start, arrival);
    link.portal[0] = link.portal[1] = link.lane[0] = link.lane[1] = start;
    link.arrival = arrival;
    NS_PUSH(mesh->links, link);
}

int ns_mesh_add_ladder(NsMesh *mesh, NsVec3 bottom, NsVec3 top, NsVec3 normal, const NsAgent *agent)
{
    /* A leaning ladder is climbed in front of whichever end stands further out. */
    const NsVec3 outer = ns_dot(ns_sub(top, bottom), normal) > 0.0f ? top : bottom;
    const float reach_u = agent->half_width_u * (fabsf(normal.x) + fabsf(normal.y));
    const NsLadder ladder = {bottom, top, normal,
                             ns_flattened(ns_along(outer, normal, reach_u + LADDER_CLEARANCE_U))};
    NS_PUSH(mesh->ladders, ladder);
    return mesh->ladders.count - 1;
}

static void aim_at_ladder(const NsMesh *mesh, NsLink *link)
{
    const NsVec3 column = mesh->ladders.items[link->ladder].column;
    const NsVec3 mount = ns_area_nearest(ns_mesh_area(mesh, link->from), column);
    link->portal[0] = link->portal[1] = link->lane[0] = link->lane[1] = mount;
    link->rise_u = ns_area_height(ns_mesh_area(mesh, link->to), column) - mount.z;
}

void ns_mesh_add_ladder_link(NsMesh *mesh, int from, int to, int ladder)
{
    NsLink link = link_between(mesh, from, to);
    link.ladder = ladder;
    aim_at_ladder(mesh, &link);
    mesh->areas.items[link.rise_u > 0.0f ? to : from].flags |= NS_AREA_LADDER_TOP;
    NS_PUSH(mesh->links, link);
}

void ns_mesh_move_ladder_column(NsMesh *mesh, int ladder, NsVec3 column)
{
    mesh->ladders.items[ladder].column = ns_flattened(column);
    for (int i = 0; i < mesh->links.count; i++) {
        if (mesh->links.items[i].ladder == ladder) {
            aim_at_ladder(mesh, &mesh->links.items[i]);
        }
    }
}

/* A counting sort: links keep the order that they were added in, which breaks ties in searches. */
static void group_links(NsMesh *mesh)
{
    NsArea *areas = mesh->areas.items;
    for (int i = 0; i < mesh->areas.count; i++) {
        areas[i].link_count = 0;
    }
    for (int i = 0; i < mesh->links.count; i++) {
        areas[mesh->links.items[i].from].link_count++;
    }
    for (int i = 0, first = 0; i < mesh->areas.count; i++) {
        areas[i].first_link = first;
        first += areas[i].link_count;
        areas[i].link_count = 0;
    }
    NsLink *grouped = NS_NEW(NsLink, mesh->links.count);
    for (int i = 0; i < mesh->links.count; i++) {
        NsArea *from = &areas[mesh->links.items[i].from];
        grouped[from->first_link + from->link_count++] = mesh->links.items[i];
    }
    free(mesh->links.items);
    mesh->links.items = grouped;
    mesh->links.capacity = mesh->links.count;
}

static void list_entrances(NsMesh *mesh)
{
    free(mesh->entrances);
    free(mesh->first_entrances);
    mesh->entrances = NS_NEW(NsEntrance, mesh->links.count);
    int *firsts = mesh->first_entrances = NS_NEW(int, mesh->areas.count + 1);
    for (int i = 0; i < mesh->links.count; i++) {
        firsts[mesh->links.items[i].to]++;
    }
    for (int i = 0; i < mesh->areas.count; i++) {
        firsts[i + 1] += firsts[i];
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        mesh->entrances[--firsts[link->to]] = (NsEntrance){i, link->from};
    }
}

void ns_mesh_index(NsMesh *mesh)
{
    group_links(mesh);
    list_entrances(mesh);
    ns_area_index_free(&mesh->index);
    ns_area_index_build(&mesh->index, mesh->areas.items, mesh->areas.count);
}

void ns_mesh_free(NsMesh *mesh)
{
    free(mesh->areas.items);
    free(mesh->links.items);
    free(mesh->ladders.items);
    free(mesh->entrances);
    free(mesh->first_entrances);
    ns_aas_free(mesh->aas);
    ns_area_index_free(&mesh->index);
    *mesh = (NsMesh){0};
}

const NsLink *ns_mesh_find_link(const NsMesh *mesh, int from, int to)
{
    for (int i = 0; i < ns_mesh_area(mesh, from)->link_count; i++) {
        const NsLink *link = ns_mesh_link(mesh, from, i);
        if (link->to == to && link->ladder == NS_NO_LADDER) {
            return link;
        }
    }
    return NULL;
}

int ns_mesh_area_between(const NsMesh *mesh, NsVec3 point, float low_z, float high_z)
{
    int highest = NS_NO_AREA;
    NsAreaQuery query = ns_area_query(&mesh->index, ns_box(point, point));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        if (!ns_area_contains(ns_mesh_area(mesh, area), point)) {
            continue;
        }
        const float z = ns_area_height(ns_mesh_area(mesh, area), point);
        if (z <= high_z && (highest == NS_NO_AREA ? z >= low_z : z > low_z)) {
            highest = area;
            low_z = z;
        }
    }
    return highest;
}

int ns_mesh_nearest_area(const NsMesh *mesh, NsVec3 point, float radius_u, NsSpotFilter *accept,
                         const void *context)
{
    int nearest = NS_NO_AREA;
    NsAreaQuery query =
        ns_area_query(&mesh->index, ns_box_grown(ns_box(point, point), radius_u, 0));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const NsVec3 spot = ns_area_nearest(ns_mesh_area(mesh, area), point);
        const float distance_u = ns_distance(spot, point);
        if (distance_u < radius_u && (accept == NULL || accept(context, point, spot))) {
            nearest = area;
            radius_u = distance_u;
        }
    }
    return nearest;
}

int ns_mesh_area_under(const NsMesh *mesh, const NsAgent *agent, NsVec3 feet)
{
    const float level_u = ns_agent_level_u(agent);
    return ns_mesh_area_between(mesh, feet, feet.z - (level_u + agent->step_u), feet.z + level_u);
}

int ns_mesh_start_area(const NsMesh *mesh, const NsAgent *agent, NsVec3 feet)
{
    const int area = ns_mesh_area_under(mesh, agent, feet);
    return area != NS_NO_AREA
               ? area
               : ns_mesh_nearest_area(mesh, feet, 2 * agent->half_width_u, NULL, NULL);
}
