#include "nav/recast/bridge.h"

#include <dlfcn.h>

#include <memory>
#include <vector>

#include <recastnavigation/Recast.h>

namespace
{

const float DETAIL_SPACING_MIN_CELLS = 0.9F;
const unsigned short BORDER_BIT = 0x8000;

/* Recast numbers a tile's ground cells in 24 bits, and links those of a column in 6. Past either it
 * carries on, and loses ground. */
const long GROUND_CELLS_MAX = 1L << 24;
static_assert(NS_RECAST_FLOORS_MAX == RC_NOT_CONNECTED);

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

/* Recast is y-up. This rotation keeps handedness, and so the triangles' winding. */
void to_recast(NsVec3 point, float *out)
{
    out[0] = point.x;
    out[1] = point.z;
    out[2] = -point.y;
}

/* Counted from the corner of the whole grid, so that tiles agree on their borders to the bit. */
NsVec3 from_cells(const NsBakeGrid &grid, float x, float y, float z)
{
    return ns_vec(grid.bounds.min.x + x * grid.cell_u, -(-grid.bounds.max.y + z * grid.cell_u),
                  grid.bounds.min.z + y * grid.cell_height_u);
}

int radius_cells(const NsRecastJob &job)
{
    return int(ceilf(job.settings->values[NS_BAKE_AGENT_RADIUS_U] / job.grid.cell_u));
}

struct Tile {
    const NsRecastJob &job;
    const float *values;
    int index, first_x, first_z, border;
    int height_cells, climb_cells;
    rcContext context{false};
};

bool rasterise(Tile &tile, rcHeightfield &field)
{
    const NsRecastJob &job = tile.job;
    const NsBakeGrid &grid = job.grid;
    const int width = grid.tile_width_cells + 2 * tile.border;
    const int depth = grid.tile_depth_cells + 2 * tile.border;
    float low[3];
    float high[3];
    to_recast(
        from_cells(grid, float(tile.first_x - tile.border), 0, float(tile.first_z - tile.border)),
        low);
    to_recast(ns_vec(grid.bounds.max.x, grid.bounds.min.y, grid.bounds.max.z), high);
    if (tile.border > 0) {
        high[0] = low[0] + float(width) * grid.cell_u;
        high[2] = low[2] + float(depth) * grid.cell_u;
    }
    if (!rcCreateHeightfield(&tile.context, field, width, depth, low, high, grid.cell_u,
                             grid.cell_height_u)) {
        return false;
    }
    for (const NsVec3 *points = job.triangles; points < job.triangles + 3L * job.triangle_count;
         points += 3) {
        float corners[3][3];
        for (int i = 0; i < 3; i++) {
            to_recast(points[i], corners[i]);
        }
        const NsVec3 normal =
            ns_unit(ns_cross(ns_sub(points[1], points[0]), ns_sub(points[2], points[0])));
        const bool walkable = normal.z >= job.ground_normal_z_min;
        if (!rcRasterizeTriangle(&tile.context, corners[0], corners[1], corners[2],
                                 walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field,
                                 tile.climb_cells)) {
            return false;
        }
    }
    return true;
}

const char *check_capacity(const rcHeightfield &field)
{
    long ground_cells = 0;
    for (long column = 0; column < long(field.width) * field.height; column++) {
        int floors = 0;
        for (const rcSpan *span = field.spans[column]; span != nullptr; span = span->next) {
            floors += int(span->area != RC_NULL_AREA);
        }
        if (floors > NS_RECAST_FLOORS_MAX) {
            return NS_RECAST_TOO_MANY_FLOORS;
        }
        ground_cells += floors;
    }
    return ground_cells > GROUND_CELLS_MAX ? "numbering a tile's cells of ground" : nullptr;
}

const char *find_open_ground(Tile &tile, rcCompactHeightfield &open)
{
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    if (!field || !rasterise(tile, *field)) {
        return "rasterising";
    }
    if (tile.values[NS_BAKE_FILTER_LOW_OBSTACLES] != 0) {
        rcFilterLowHangingWalkableObstacles(&tile.context, tile.climb_cells, *field);
    }
    if (tile.values[NS_BAKE_FILTER_LEDGES] != 0) {
        rcFilterLedgeSpans(&tile.context, tile.height_cells, tile.climb_cells, *field);
    }
    if (tile.values[NS_BAKE_FILTER_LOW_ROOFS] != 0) {
        rcFilterWalkableLowHeightSpans(&tile.context, tile.height_cells, *field);
    }
    if (const char *failed_stage = check_capacity(*field)) {
        return failed_stage;
    }
    return rcBuildCompactHeightfield(&tile.context, tile.height_cells, tile.climb_cells, *field,
                                     open) &&
                   rcErodeWalkableArea(&tile.context, radius_cells(tile.job), open)
               ? nullptr
               : "finding open ground";
}

void mark_volumes(Tile &tile, rcCompactHeightfield &open)
{
    for (int i = 0; i < tile.job.settings->volume_count; i++) {
        const NsBakeVolume &volume = tile.job.settings->volumes[i];
        float corners[3 * NS_VOLUME_CORNERS_MAX];
        for (int k = 0; k < volume.corner_count; k++) {
            to_recast(volume.corners[k], corners + 3L * k);
        }
        rcMarkConvexPolyArea(&tile.context, corners, volume.corner_count, volume.low_z,
                             volume.high_z, static_cast<unsigned char>(volume.area_type), open);
    }
}

void classify(const Tile &tile, rcCompactHeightfield &open)
{
    const NsRecastJob &job = tile.job;
    for (int z = 0; z < open.height; z++) {
        for (int x = 0; x < open.width; x++) {
            const rcCompactCell &cell = open.cells[x + z * open.width];
            for (unsigned i = cell.index; i < unsigned(cell.index) + cell.count; i++) {
                if (open.areas[i] != RC_NULL_AREA) {
                    const rcCompactSpan &span = open.spans[i];
                    const NsVec3 point =
                        from_cells(job.grid, float(tile.first_x - tile.border + x) + 0.5F, span.y,
                                   float(tile.first_z - tile.border + z) + 0.5F);
                    open.areas[i] = static_cast<unsigned char>(job.classify(
                        job.context, point, float(span.h) * job.grid.cell_height_u, open.areas[i]));
                }
            }
        }
    }
}

/* The partitions that go row by row keep a row's runs of like cells in an array as long as the
 * tile's side, and write past its end if there are more. */
bool runs_fit(const Tile &tile, const rcCompactHeightfield &open)
{
    for (int z = tile.border; z < open.height - tile.border; z++) {
        int runs = 0;
        for (int x = tile.border; x < open.width - tile.border; x++) {
            const rcCompactCell *cell = &open.cells[x + z * open.width];
            for (unsigned i = cell->index; i < unsigned(cell->index) + cell->count; i++) {
                const int layer = rcGetCon(open.spans[i], 0);
                const bool continues = x > tile.border && layer != RC_NOT_CONNECTED &&
                                       open.areas[cell[-1].index + layer] == open.areas[i];
                runs += int(open.areas[i] != RC_NULL_AREA && !continues);
            }
        }
        if (runs >= rcMax(open.width, open.height)) {
            return false;
        }
    }
    return true;
}

bool divide(Tile &tile, rcCompactHeightfield &open)
{
    const int least = int(rcSqr(tile.values[NS_BAKE_REGION_MIN_CELLS]));
    const int merge = int(rcSqr(tile.values[NS_BAKE_REGION_MERGE_CELLS]));
    switch (int(tile.values[NS_BAKE_PARTITION])) {
    case NS_MONOTONE:
        return runs_fit(tile, open) &&
               rcBuildRegionsMonotone(&tile.context, open, tile.border, least, merge);
    case NS_LAYERS:
        return runs_fit(tile, open) && rcBuildLayerRegions(&tile.context, open, tile.border, least);
    default:
        return rcBuildDistanceField(&tile.context, open) &&
               rcBuildRegions(&tile.context, open, tile.border, least, merge);
    }
}

/* A detail mesh starts with its polygon's corners, which Detour takes from the polygon. */
std::vector<NsVec3> detail_of(const rcPolyMeshDetail &detail, int index, const NsPolygon &polygon)
{
    std::vector<NsVec3> points;
    if (index < detail.nmeshes) {
        const unsigned *part = detail.meshes + 4L * index;
        for (unsigned i = 0; i < 3 * part[3]; i++) {
            const int vertex = detail.tris[4L * (part[2] + i / 3) + i % 3];
            const float *stored = detail.verts + 3L * (part[0] + unsigned(vertex));
            points.push_back(vertex < polygon.corner_count
                                 ? polygon.corners[vertex]
                                 : ns_vec(stored[0], -stored[2], stored[1]));
        }
    }
    return points;
}

void emit(const Tile &tile, const rcPolyMesh &mesh, const rcPolyMeshDetail &detail)
{
    for (int i = 0; i < mesh.npolys; i++) {
        const unsigned short *indices = mesh.polys + 2L * mesh.nvp * i;
        NsPolygon polygon = {};
        polygon.area_type = mesh.areas[i];
        polygon.tile = tile.index;
        for (int k = 0; k < mesh.nvp && indices[k] != RC_MESH_NULL_IDX; k++) {
            const unsigned short *vertex = mesh.verts + 3L * indices[k];
            const unsigned short neighbour = indices[mesh.nvp + k];
            polygon.corners[k] = from_cells(tile.job.grid, float(tile.first_x + vertex[0]),
                                            vertex[1], float(tile.first_z + vertex[2]));
            polygon.neighbours[k] = neighbour < mesh.npolys ? int(neighbour) : int(NS_NO_AREA);
            if (tile.border > 0 && neighbour != RC_MESH_NULL_IDX && (neighbour & BORDER_BIT) != 0) {
                polygon.neighbours[k] = NS_TILE_BORDER;
            }
            polygon.corner_count++;
        }
        const std::vector<NsVec3> points = detail_of(detail, i, polygon);
        polygon.detail_count = int(points.size());
        tile.job.emit(tile.job.context, &polygon, points.data());
    }
}

} // namespace

const char NS_RECAST_TOO_MANY_FLOORS[] = "stacking floors";

const char *ns_recast_library_path(void)
{
    Dl_info found = {};
    return dladdr(reinterpret_cast<void *>(&rcBuildContours), &found) != 0 ? found.dli_fname : "";
}

int ns_recast_border_cells(const NsRecastJob *job)
{
    return job->settings->values[NS_BAKE_TILE_CELLS] > 0 ? radius_cells(*job) + 3 : 0;
}

const char *ns_recast_build(const NsRecastJob *job, int tile_index)
{
    const NsBakeGrid &grid = job->grid;
    const float *values = job->settings->values;
    Tile tile = {*job,
                 values,
                 tile_index,
                 tile_index % grid.tile_columns * grid.tile_width_cells,
                 tile_index / grid.tile_columns * grid.tile_depth_cells,
                 ns_recast_border_cells(job),
                 int(ceilf(values[NS_BAKE_AGENT_HEIGHT_U] / grid.cell_height_u)),
                 int(values[NS_BAKE_AGENT_CLIMB_U] / grid.cell_height_u)};
    const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!open || !contours || !mesh || !detail) {
        return "allocating";
    }
    if (const char *failed_stage = find_open_ground(tile, *open)) {
        return failed_stage;
    }
    job->advance(job->context);
    mark_volumes(tile, *open);
    classify(tile, *open);
    job->advance(job->context);
    if (!divide(tile, *open)) {
        return "dividing the ground into regions";
    }
    job->advance(job->context);
    if (!rcBuildContours(&tile.context, *open, values[NS_BAKE_EDGE_ERROR_CELLS],
                         int(values[NS_BAKE_EDGE_MAX_U] / grid.cell_u), *contours) ||
        !rcBuildPolyMesh(&tile.context, *contours, int(values[NS_BAKE_CORNERS]), *mesh)) {
        return "making polygons";
    }
    job->advance(job->context);
    const float spacing_cells = values[NS_BAKE_DETAIL_SPACING_CELLS];
    if (spacing_cells >= DETAIL_SPACING_MIN_CELLS &&
        !rcBuildPolyMeshDetail(&tile.context, *mesh, *open, spacing_cells * grid.cell_u,
                               values[NS_BAKE_DETAIL_ERROR_CELLS] * grid.cell_height_u, *detail)) {
        return "sampling heights";
    }
    emit(tile, *mesh, *detail);
    job->advance(job->context);
    return nullptr;
}
