/* All of it is one tile, as Detour drops an off-mesh link that goes beyond the next tile. What were
 * borders between tiles are linked here, as Detour would have linked them. */
#include "nav/recast/navmesh.h"

#include <map>

#include <recastnavigation/DetourCommon.h>

#include "nav/recast/library.h"

using namespace ns;

namespace
{

const float LINK_RADIUS_U = 4;
const int VERTICES_MAX = 0xFFFF;

/* The stretch of a tile's border, in shares of the edge, that leads to one polygon. */
struct Stretch {
    float low = 1, high = 0;
};

struct Graph {
    std::vector<NsPolygon> polygons; /* with walls wherever the mesh has no walk */
    std::vector<int> polygon_of_area;
    std::map<std::array<int, 3>, Stretch> borders; /* by polygon, edge and neighbour */
    std::vector<NsOffMeshLink> off_mesh;
    std::vector<const NsLink *> off_mesh_links;
};

NsVec3 edge_of(const NsPolygon &polygon, int edge)
{
    return ns_flattened(
        ns_sub(polygon.corners[(edge + 1) % polygon.corner_count], polygon.corners[edge]));
}

bool add_walk(Graph &graph, const NsPolygons &source, const NsLink &link, float step_u)
{
    const int from = graph.polygon_of_area[size_t(link.from)];
    const int to = graph.polygon_of_area[size_t(link.to)];
    const NsPolygon &here = source.list.items[from];
    const NsPolygon &there = source.list.items[to];
    const int edge = ns_polygon_edge_along(&here, link.portal[0], link.portal[1]);
    const int back = ns_polygon_edge_along(&there, link.portal[0], link.portal[1]);
    /* Edges that did not face each other could send Detour's raycast round for ever. */
    if (ns_distance_2d(link.portal[0], link.portal[1]) == 0 || edge < 0 || back < 0 ||
        ns_dot(edge_of(here, edge), edge_of(there, back)) >= 0) {
        return false;
    }
    if (here.neighbours[edge] == NS_TILE_BORDER && fabsf(link.rise_u) <= step_u) {
        Stretch &stretch = graph.borders[{from, edge, to}];
        const NsVec3 along = edge_of(here, edge);
        for (const NsVec3 end : link.portal) {
            const float share =
                ns_dot(ns_sub(end, here.corners[edge]), along) / ns_dot(along, along);
            stretch = {ns_min(stretch.low, share), ns_max(stretch.high, share)};
        }
    } else if (here.neighbours[edge] != to) {
        return false;
    }
    graph.polygons[size_t(from)].neighbours[edge] = here.neighbours[edge];
    return true;
}

/* Ladders, jumps and flights start from a point. */
bool is_ledge_drop(const NsLink &link, const NsAgent &agent)
{
    return link.rise_u < -agent.step_u && ns_distance_2d(link.portal[0], link.portal[1]) > 0;
}

Graph graph_of(const NsPolygons &source, const NsMesh &mesh, const NsAgent &agent, bool agile)
{
    Graph graph;
    graph.polygons.assign(source.list.items, source.list.items + source.list.count);
    for (NsPolygon &polygon : graph.polygons) {
        polygon.tile = 0;
        std::fill_n(polygon.neighbours, NS_AREA_CORNERS_MAX, NS_NO_AREA);
    }
    /* Areas are in the order of their polygons, and have their ids. */
    for (int area = 0, polygon = 0; area < mesh.areas.count; area++) {
        polygon += int(mesh.areas.items[area].id != source.list.items[polygon].id);
        graph.polygon_of_area.push_back(polygon);
    }
    for (int i = 0; i < mesh.links.count; i++) {
        const NsLink &link = mesh.links.items[i];
        if (mesh.areas.items[link.from].id != mesh.areas.items[link.to].id &&
            ns_link_passable(&link, &agent) && !add_walk(graph, source, link, agent.step_u) &&
            (agile || is_ledge_drop(link, agent))) {
            graph.off_mesh.push_back({ns_detour_link_start(&mesh, &link),
                                      ns_detour_link_end(&mesh, &link), LINK_RADIUS_U, 0,
                                      NS_TYPE_JUMP, NS_DETOUR_JUMP});
            graph.off_mesh_links.push_back(&link);
        }
    }
    return graph;
}

unsigned char as_byte(float share)
{
    return static_cast<unsigned char>(lroundf(ns_clamp(share, 0, 1) * 255));
}

bool link_borders(const Graph &graph, dtMeshTile &tile, dtPolyRef first)
{
    for (const auto &[key, stretch] : graph.borders) {
        const auto [from, edge, to] = key;
        const unsigned index = tile.linksFreeList;
        if (index == DT_NULL_LINK) {
            return false;
        }
        dtPoly &polygon = tile.polys[from];
        tile.linksFreeList = tile.links[index].next;
        tile.links[index] = {first + dtPolyRef(to),
                             polygon.firstLink,
                             static_cast<unsigned char>(edge),
                             static_cast<unsigned char>(polygon.neis[edge] & 0xFF),
                             as_byte(stretch.low),
                             as_byte(stretch.high)};
        polygon.firstLink = index;
    }
    return true;
}

} // namespace

NsVec3 ns_detour_link_start(const NsMesh *mesh, const NsLink *link)
{
    return ns_area_nearest(ns_mesh_area(mesh, link->from),
                           ns_lerp(link->portal[0], link->portal[1], 0.5f));
}

NsVec3 ns_detour_link_end(const NsMesh *mesh, const NsLink *link)
{
    return ns_area_nearest(ns_mesh_area(mesh, link->to), link->kind == NS_LINK_PORTAL
                                                             ? ns_detour_link_start(mesh, link)
                                                             : link->arrival);
}

NsDetourMesh *ns_detour_mesh_create(const NsPolygons *polygons, const NsMesh *mesh,
                                    const NsAgent *agent, bool agile)
{
    Graph graph = graph_of(*polygons, *mesh, *agent, agile);
    NsPolygons joined = *polygons;
    joined.list.items = graph.polygons.data();
    joined.links = {graph.off_mesh.data(), int(graph.off_mesh.size()), 0};
    const NsBakeGrid grid = grid_round(*mesh);
    const NsBakeSettings figures = figures_of(*agent, agent->step_u);
    const TileSource source = {joined, grid, figures, {METRE_U, true, {}, 0}, true};
    auto made = std::make_unique<NsDetourMesh>();
    if (!build_tile(source, links_of(source), 0, joined.list.count, made->tile)) {
        return nullptr;
    }
    unsigned char *bytes = made->tile.bytes.get();
    const auto *header = reinterpret_cast<const dtMeshHeader *>(bytes);
    if (header->vertCount > VERTICES_MAX || header->offMeshConCount != joined.links.count) {
        return nullptr;
    }
    need_memory(dtStatusSucceed(made->detour.init(bytes, made->tile.size, 0)));
    const dtMeshTile *tile = made->detour.getTileAt(0, 0, 0);
    const dtPolyRef first = made->detour.getPolyRefBase(tile);
    for (const int polygon : graph.polygon_of_area) {
        made->polygon_of_area.push_back(first + dtPolyRef(polygon));
    }
    made->agent = *agent;
    made->first_off_mesh = first + dtPolyRef(joined.list.count);
    made->off_mesh_links = graph.off_mesh_links;
    return link_borders(graph, *const_cast<dtMeshTile *>(tile), first) ? made.release() : nullptr;
}

void ns_detour_mesh_destroy(NsDetourMesh *mesh)
{
    delete mesh;
}
