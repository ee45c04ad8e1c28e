#include "nav/recast/bridge.h"

#include <memory>

#include <recastnavigation/Recast.h>

namespace
{

const float EDGE_ERROR_CELLS = 1.3F;
const float ISLAND_SIDE_MIN_U = 16.0F;
const int MERGE_CELLS = 1 << 20;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

/* Recast is y-up. This rotation keeps handedness, and so the triangles' winding. */
void to_recast(NsVec3 point, float *out)
{
    out[0] = point.x;
    out[1] = point.z;
    out[2] = -point.y;
}

NsVec3 from_cells(const NsRecastJob &job, const float *origin, float x, float y, float z)
{
    return ns_vec(origin[0] + x * job.cell_u, -(origin[2] + z * job.cell_u),
                  origin[1] + y * job.cell_height_u);
}

bool rasterise(rcContext *context, const NsRecastJob &job, int climb_cells, rcHeightfield &field)
{
    float low[3];
    float high[3];
    to_recast(ns_vec(job.bounds.min.x, job.bounds.max.y, job.bounds.min.z), low);
    to_recast(ns_vec(job.bounds.max.x, job.bounds.min.y, job.bounds.max.z), high);
    int width = 0;
    int depth = 0;
    rcCalcGridSize(low, high, job.cell_u, &width, &depth);
    if (!rcCreateHeightfield(context, field, width, depth, low, high, job.cell_u,
                             job.cell_height_u)) {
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
        const bool walkable = normal.z >= job.agent->ground_normal_z_min;
        if (!rcRasterizeTriangle(context, corners[0], corners[1], corners[2],
                                 walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field, climb_cells)) {
            return false;
        }
    }
    return true;
}

void classify(const NsRecastJob &job, rcCompactHeightfield &field)
{
    for (int z = 0; z < field.height; z++) {
        for (int x = 0; x < field.width; x++) {
            const rcCompactCell &cell = field.cells[x + z * field.width];
            for (unsigned i = cell.index; i < unsigned(cell.index) + cell.count; i++) {
                if (field.areas[i] != RC_NULL_AREA) {
                    const rcCompactSpan &span = field.spans[i];
                    const NsVec3 point =
                        from_cells(job, field.bmin, float(x) + 0.5F, span.y, float(z) + 0.5F);
                    field.areas[i] = static_cast<unsigned char>(
                        job.classify(job.context, point, float(span.h) * job.cell_height_u));
                }
            }
        }
    }
}

void emit(const NsRecastJob &job, const rcPolyMesh &mesh)
{
    for (int i = 0; i < mesh.npolys; i++) {
        const unsigned short *indices = mesh.polys + 2L * mesh.nvp * i;
        NsRecastPolygon polygon = {};
        polygon.ground_type = mesh.areas[i];
        for (int k = 0; k < mesh.nvp && indices[k] != RC_MESH_NULL_IDX; k++) {
            const unsigned short *vertex = mesh.verts + 3L * indices[k];
            const unsigned short neighbour = indices[mesh.nvp + k];
            polygon.corners[k] = from_cells(job, mesh.bmin, vertex[0], vertex[1], vertex[2]);
            polygon.neighbours[k] = neighbour < mesh.npolys ? int(neighbour) : int(NS_NO_AREA);
            polygon.corner_count++;
        }
        job.emit(job.context, &polygon);
    }
}

} // namespace

const char *ns_recast_build(const NsRecastJob *job)
{
    rcContext context(false);
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const int height_cells = int(ceilf(job->agent->crouch_height_u / job->cell_height_u));
    const int climb_cells = int(job->agent->step_u / job->cell_height_u);
    const int radius_cells = int(ceilf(job->agent->half_width_u / job->cell_u));
    const int island_cells = int(ISLAND_SIDE_MIN_U / job->cell_u);
    if (!field || !open || !contours || !mesh || !rasterise(&context, *job, climb_cells, *field)) {
        return "rasterising";
    }
    rcFilterLowHangingWalkableObstacles(&context, climb_cells, *field);
    rcFilterLedgeSpans(&context, height_cells, climb_cells, *field);
    rcFilterWalkableLowHeightSpans(&context, height_cells, *field);
    if (!rcBuildCompactHeightfield(&context, height_cells, climb_cells, *field, *open) ||
        !rcErodeWalkableArea(&context, radius_cells, *open)) {
        return "finding open ground";
    }
    classify(*job, *open);
    if (!rcBuildRegionsMonotone(&context, *open, 0, island_cells * island_cells, MERGE_CELLS)) {
        return "dividing the ground into regions";
    }
    if (!rcBuildContours(&context, *open, EDGE_ERROR_CELLS, 0, *contours) ||
        !rcBuildPolyMesh(&context, *contours, NS_AREA_CORNERS_MAX, *mesh)) {
        return "making polygons";
    }
    emit(*job, *mesh);
    return nullptr;
}
