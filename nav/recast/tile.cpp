#include "nav/recast/tile.h"

#include <algorithm>
#include <map>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

namespace ns
{
namespace
{

const unsigned short NO_INDEX = 0xFFFF;
const float HEIGHT_STEPS = 65000;
const float CELLS_ACROSS = 65000;
const float MARGIN_U = 64;
const int CORNERS = DT_VERTS_PER_POLYGON;

using Cell = std::array<unsigned short, 3>;

/* The arrays that Detour builds a tile from. */
struct TileInput {
    NsVec3 origin; /* its least x and z, and greatest y */
    float height_step_u;
    std::map<std::pair<Cell, Point>, unsigned short> vertex_numbers;
    std::vector<Cell> vertices;
    std::vector<unsigned short> polygons, flags;
    std::vector<unsigned char> areas, triangles;
    std::vector<unsigned> details;
    std::vector<Point> detail_vertices;
};

unsigned short vertex_number(const TileSource &source, TileInput &tile, NsVec3 point)
{
    const Cell cell = {
        static_cast<unsigned short>(lroundf((point.x - tile.origin.x) / source.grid.cell_u)),
        static_cast<unsigned short>(lroundf((point.z - tile.origin.z) / tile.height_step_u)),
        static_cast<unsigned short>(lroundf((tile.origin.y - point.y) / source.grid.cell_u))};
    const Point exact = source.is_off_grid ? stored(source, point) : Point{};
    const auto entry = tile.vertex_numbers.emplace(std::pair(cell, exact), tile.vertices.size());
    if (entry.second) {
        tile.vertices.push_back(cell);
    }
    return entry.first->second;
}

/* As Recast marks borders: 0 to 3 for -x, +z, +x and -z. */
unsigned short neighbour_code(const NsPolygon &polygon, int edge, int first)
{
    if (polygon.neighbours[edge] != NS_TILE_BORDER) {
        return polygon.neighbours[edge] == NS_NO_AREA
                   ? NO_INDEX
                   : static_cast<unsigned short>(polygon.neighbours[edge] - first);
    }
    const NsVec3 along =
        ns_sub(polygon.corners[(edge + 1) % polygon.corner_count], polygon.corners[edge]);
    if (fabsf(along.y) > fabsf(along.x)) {
        return DT_EXT_LINK | (along.y < 0 ? 0 : 2);
    }
    return DT_EXT_LINK | (along.x > 0 ? 1 : 3);
}

/* Detour's nearest point follows a null pointer if no detail edge lies on the polygon's outline. */
std::vector<NsVec3> detail_or_fan(const TileSource &source, const NsPolygon &polygon)
{
    for (int i = 0; i < polygon.detail_count; i++) {
        const NsVec3 *detail = source.polygons.detail.items + polygon.first_detail;
        if (ns_polygon_edge_along(&polygon, detail[i], detail[i - i % 3 + (i + 1) % 3]) >= 0) {
            return {detail, detail + polygon.detail_count};
        }
    }
    std::vector<NsVec3> points;
    for (int i = 2; i < polygon.corner_count; i++) {
        points.insert(points.end(),
                      {polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]});
    }
    return points;
}

void add_detail(const TileSource &source, TileInput &tile, const NsPolygon &polygon)
{
    const std::vector<NsVec3> points = detail_or_fan(source, polygon);
    std::vector<NsVec3> known(polygon.corners, polygon.corners + polygon.corner_count);
    const size_t first_triangle = tile.triangles.size() / 4;
    for (size_t i = 0; i < points.size(); i += 3) {
        unsigned outer_edges = 0;
        for (size_t k = 0; k < 3; k++) {
            const NsVec3 point = points[i + k];
            const auto found = std::find_if(known.begin(), known.end(), [point](NsVec3 other) {
                return ns_within(point, other, 0);
            });
            tile.triangles.push_back(static_cast<unsigned char>(found - known.begin()));
            if (found == known.end()) {
                known.push_back(point);
            }
            if (ns_polygon_edge_along(&polygon, point, points[i + (k + 1) % 3]) >= 0) {
                outer_edges |= unsigned(DT_DETAIL_EDGE_BOUNDARY) << (2 * k);
            }
        }
        tile.triangles.push_back(static_cast<unsigned char>(outer_edges));
    }
    tile.details.insert(tile.details.end(),
                        {unsigned(tile.detail_vertices.size()), unsigned(known.size()),
                         unsigned(first_triangle), unsigned(points.size() / 3)});
    for (const NsVec3 point : known) {
        tile.detail_vertices.push_back(stored(source, point));
    }
}

unsigned short flags_of(const NsPolygon &polygon)
{
    unsigned flags = polygon.area_type == NS_TYPE_WATER ? NS_DETOUR_SWIM : NS_DETOUR_WALK;
    flags |= polygon.area_type == NS_TYPE_DOOR ? unsigned(NS_DETOUR_DOOR) : 0;
    flags |= (polygon.flags & NS_AREA_CROUCH) != 0 ? unsigned(NS_DETOUR_CROUCH) : 0;
    flags |= (polygon.flags & NS_AREA_STAIRS) != 0 ? unsigned(NS_DETOUR_STAIRS) : 0;
    return static_cast<unsigned short>(flags);
}

void add_polygon(const TileSource &source, TileInput &tile, const NsPolygon &polygon, int first)
{
    for (int i = 0; i < CORNERS; i++) {
        tile.polygons.push_back(
            i < polygon.corner_count ? vertex_number(source, tile, polygon.corners[i]) : NO_INDEX);
    }
    for (int i = 0; i < CORNERS; i++) {
        tile.polygons.push_back(i < polygon.corner_count ? neighbour_code(polygon, i, first)
                                                         : NO_INDEX);
    }
    tile.flags.push_back(flags_of(polygon));
    tile.areas.push_back(static_cast<unsigned char>(polygon.area_type));
    add_detail(source, tile, polygon);
}

/* The builder takes vertices as whole cells, but the tile holds floats. */
void restore_vertices(const TileInput &tile, unsigned char *bytes)
{
    auto *vertices = reinterpret_cast<Point *>(bytes + sizeof(dtMeshHeader));
    for (const auto &[place, number] : tile.vertex_numbers) {
        vertices[number] = place.second;
    }
}

} // namespace

NsBakeGrid grid_round(const NsMesh &mesh)
{
    NsBakeGrid grid = {};
    grid.bounds = ns_box_grown(mesh.index.bounds, MARGIN_U, MARGIN_U);
    const NsVec3 size = ns_sub(grid.bounds.max, grid.bounds.min);
    grid.cell_u = ns_max(ns_max(size.x, size.y), size.z) / CELLS_ACROSS;
    grid.tile_columns = grid.tile_rows = 1;
    grid.tile_width_cells = grid.tile_depth_cells = int(CELLS_ACROSS);
    return grid;
}

NsBakeSettings figures_of(const NsAgent &agent, float climb_u)
{
    NsBakeSettings figures = {};
    figures.values[NS_BAKE_AGENT_HEIGHT_U] = agent.height_u;
    figures.values[NS_BAKE_AGENT_RADIUS_U] = agent.half_width_u;
    figures.values[NS_BAKE_AGENT_CLIMB_U] = climb_u;
    return figures;
}

Point stored(const TileSource &source, NsVec3 point)
{
    const NsVec3 turned = ns_frame_from_world(source.frame, point);
    return {turned.x, turned.y, turned.z};
}

LinkInput links_of(const TileSource &source)
{
    LinkInput links;
    for (int i = 0; i < source.polygons.links.count; i++) {
        const NsOffMeshLink &link = source.polygons.links.items[i];
        links.ends.insert(links.ends.end(), {stored(source, link.from), stored(source, link.to)});
        links.radii.push_back(link.radius_u / source.frame.unit_u);
        links.flags.push_back(static_cast<unsigned short>(link.detour_flags));
        links.areas.push_back(static_cast<unsigned char>(link.area_type));
        links.directions.push_back(link.both_ways != 0 ? DT_OFFMESH_CON_BIDIR : 0);
    }
    return links;
}

bool build_tile(const TileSource &source, const LinkInput &links, int first, int count, Tile &built)
{
    const NsBakeGrid &grid = source.grid;
    const NsPolygon *polygons = source.polygons.list.items + first;
    NsBox extent = ns_box_empty();
    for (int i = 0; i < count; i++) {
        extent =
            ns_box_union(extent, ns_box_of_points(polygons[i].corners, polygons[i].corner_count));
    }
    dtNavMeshCreateParams params = {};
    params.tileX = polygons->tile % grid.tile_columns;
    params.tileY = polygons->tile / grid.tile_columns;
    const NsVec3 size = {float(grid.tile_width_cells) * grid.cell_u,
                         -float(grid.tile_depth_cells) * grid.cell_u, 0};
    /* Detail may rise and fall beyond the corners. */
    const float low_z = ns_min(extent.min.z, grid.bounds.min.z);
    const float high_z = ns_max(extent.max.z, grid.bounds.max.z);
    TileInput tile = {};
    tile.origin = ns_vec(grid.bounds.min.x + float(params.tileX) * size.x,
                         grid.bounds.max.y + float(params.tileY) * size.y, low_z);
    tile.height_step_u = ns_max(high_z - low_z, 1) / HEIGHT_STEPS;
    for (int i = 0; i < count; i++) {
        add_polygon(source, tile, polygons[i], first);
    }
    params.verts = tile.vertices.front().data();
    params.vertCount = int(tile.vertices.size());
    params.polys = tile.polygons.data();
    params.polyFlags = tile.flags.data();
    params.polyAreas = tile.areas.data();
    params.polyCount = count;
    params.nvp = CORNERS;
    params.detailMeshes = tile.details.data();
    params.detailVerts = tile.detail_vertices.front().data();
    params.detailVertsCount = int(tile.detail_vertices.size());
    params.detailTris = tile.triangles.data();
    params.detailTriCount = int(tile.triangles.size() / 4);
    params.offMeshConVerts = links.ends.empty() ? nullptr : links.ends.front().data();
    params.offMeshConRad = links.radii.data();
    params.offMeshConFlags = links.flags.data();
    params.offMeshConAreas = links.areas.data();
    params.offMeshConDir = links.directions.data();
    params.offMeshConCount = int(links.radii.size());
    params.userId = NS_DETOUR_OUR_USER_ID;
    dtVcopy(params.bmin, stored(source, tile.origin).data());
    dtVcopy(params.bmax, stored(source, ns_at_height(ns_add(tile.origin, size), high_z)).data());
    params.walkableHeight = source.settings.values[NS_BAKE_AGENT_HEIGHT_U] / source.frame.unit_u;
    params.walkableRadius = source.settings.values[NS_BAKE_AGENT_RADIUS_U] / source.frame.unit_u;
    params.walkableClimb = source.settings.values[NS_BAKE_AGENT_CLIMB_U] / source.frame.unit_u;
    params.cs = grid.cell_u / source.frame.unit_u;
    params.ch = tile.height_step_u / source.frame.unit_u;
    params.buildBvTree = true;
    unsigned char *bytes = nullptr;
    const bool ok = count < DT_EXT_LINK && dtCreateNavMeshData(&params, &bytes, &built.size);
    built.bytes.reset(bytes);
    if (ok && source.is_off_grid) {
        restore_vertices(tile, bytes);
    }
    return ok;
}

} // namespace ns
