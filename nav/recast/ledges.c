/* Recast links only what can be walked. Drops and climbs are found by stepping the hull off each
 * edge. */
#include "nav/recast/edges.h"
#include "nav/recast/steps.h"

static const float SAMPLE_SPACING_U = 8.0f;
static const float LEDGE_WIDTH_MIN_U = 16.0f;

static int landing_area(const NsEdgeScan *scan, NsVec3 edge, NsVec3 outward)
{
    const NsAgent *agent = scan->agent;
    const NsBox hull = ns_agent_hull(agent, true);
    const NsVec3 start = ns_raised(edge, agent->step_u);
    const NsVec3 out = ns_along(start, outward, NS_STEP_OUT_HALF_WIDTHS * agent->half_width_u);
    if (ns_hit_something(ns_world_sweep(scan->world, hull, start, out))) {
        return NS_NO_AREA;
    }
    const NsVec3 below = ns_at_height(out, edge.z - scan->max_drop_u);
    const NsHit hit = ns_world_sweep(scan->world, hull, out, below);
    const NsVec3 feet = ns_hit_position(hit, out, below);
    if (!ns_world_is_ground(scan->world, agent, hit) || feet.z >= edge.z - agent->step_u) {
        return NS_NO_AREA;
    }
    return ns_mesh_area_between(scan->mesh, feet, feet.z - agent->step_u, feet.z + agent->step_u);
}

static void link_ledge(const NsEdgeScan *scan, int upper, int lower, NsVec3 a, NsVec3 b,
                       NsVec3 outward)
{
    const NsArea *below = ns_mesh_area(scan->mesh, lower);
    const NsVec3 middle = ns_lerp(a, b, 0.5f);
    const NsVec3 landing = ns_area_nearest(below, middle);
    ns_mesh_add_link(scan->mesh, upper, lower, a, b, outward, true, true, landing);
    if (middle.z - landing.z < scan->agent->height_u) {
        ns_mesh_add_link(scan->mesh, lower, upper, ns_area_nearest(below, b),
                         ns_area_nearest(below, a), ns_scale(outward, -1.0f), true, true, middle);
    }
}

static void scan_edge(const NsEdgeScan *scan, int index, int edge)
{
    const NsArea *area = ns_mesh_area(scan->mesh, index);
    const NsVec3 start = area->corners[edge];
    const NsVec3 end = ns_area_corner(area, edge + 1);
    const NsVec3 outward = ns_area_outward(area, edge);
    const NsVec3 beyond = ns_add(ns_lerp(start, end, 0.5f), outward);
    const float step_u = scan->agent->step_u;
    if (ns_mesh_area_between(scan->mesh, beyond, beyond.z - step_u, beyond.z + step_u) !=
        NS_NO_AREA) {
        return;
    }
    const int samples = (int)(ns_distance_2d(start, end) / SAMPLE_SPACING_U) + 1;
    int run_area = NS_NO_AREA;
    NsVec3 run_start = start;
    NsVec3 run_end = start;
    for (int i = 0; i <= samples + 1; i++) {
        const NsVec3 point = ns_lerp(start, end, (float)i / (float)samples);
        const int lower = i <= samples ? landing_area(scan, point, outward) : NS_NO_AREA;
        if (lower != run_area) {
            if (run_area != NS_NO_AREA && ns_distance_2d(run_start, run_end) >= LEDGE_WIDTH_MIN_U) {
                scan->link(scan, index, run_area, run_start, run_end, outward);
            }
            run_area = lower;
            run_start = point;
        }
        run_end = point;
    }
}

void ns_scan_edges(const NsEdgeScan *scan, int area)
{
    for (int edge = 0; edge < ns_mesh_area(scan->mesh, area)->corner_count; edge++) {
        scan_edge(scan, area, edge);
    }
}

void ns_bake_ledges(NsMesh *mesh, const NsWorld *world, const NsAgent *agent, float max_drop_u)
{
    const NsEdgeScan scan = {mesh, world, agent, max_drop_u, NULL, link_ledge};
    for (int area = 0; area < mesh->areas.count; area++) {
        ns_scan_edges(&scan, area);
    }
    ns_mesh_index(mesh);
}
