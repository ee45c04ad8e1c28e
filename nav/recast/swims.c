/* A mesh goes on along the bed of any water. These links join that to the banks: in from any, and
 * out onto those that are low enough. */
#include "nav/recast/connections.h"
#include "nav/recast/edges.h"

/* Above the surface. Every class's water jump gets onto this. */
static const float BANK_MAX_U = 32.0f;
static const float DEPTH_MAX_U = 4096.0f;

typedef struct Waters {
    const NsMap *map;
    int first; /* the mesh has its own links for those before */
} Waters;

/* The top of the water that `point` is in; its own height if it is dry. */
static float surface_z(Waters waters, NsVec3 point)
{
    const NsMap *map = waters.map;
    for (int i = waters.first; i < map->liquids.count; i++) {
        const NsLiquid *liquid = &map->liquids.items[i];
        if (liquid->kind == NS_WATER && liquid->volume.bounds.max.z > point.z &&
            ns_box_contains(liquid->volume.bounds, point) &&
            ns_world_volume_holds(&map->world, &liquid->volume, point)) {
            /* Another may lie on top of it. */
            point.z = liquid->volume.bounds.max.z;
            i = waters.first - 1;
        }
    }
    return point.z;
}

static bool is_deep(Waters waters, const NsAgent *agent, NsVec3 bed)
{
    const NsVec3 waist = ns_raised(bed, agent->height_u / 2);
    return surface_z(waters, waist) > waist.z;
}

static void link_bank(const NsEdgeScan *scan, int upper, int lower, NsVec3 a, NsVec3 b,
                      NsVec3 outward)
{
    const Waters *waters = scan->context;
    const NsAgent *agent = scan->agent;
    const NsVec3 bank = ns_lerp(a, b, 0.5f);
    const NsVec3 bed =
        ns_area_nearest(ns_mesh_area(scan->mesh, lower),
                        ns_along(bank, outward, NS_STEP_OUT_HALF_WIDTHS * agent->half_width_u));
    if (!is_deep(*waters, agent, bed)) {
        return;
    }
    const float height_u = bank.z - surface_z(*waters, ns_raised(bed, agent->height_u / 2));
    const NsLink *drop = ns_mesh_find_link(scan->mesh, upper, lower);
    if ((drop == NULL || !ns_link_passable(drop, agent)) && height_u <= agent->death_drop_u) {
        ns_mesh_add_flight(scan->mesh, upper, lower, NS_LINK_SWIM, bank, bed);
    }
    if (height_u <= BANK_MAX_U + 2 * NS_SKIN_U) {
        ns_mesh_add_flight(scan->mesh, lower, upper, NS_LINK_SWIM, bed, bank);
    }
}

static bool is_by_water(Waters waters, const NsAgent *agent, const NsArea *area)
{
    NsBox near = ns_box_grown(area->bounds, NS_STEP_OUT_HALF_WIDTHS * agent->half_width_u, 0.0f);
    near.min.z -= DEPTH_MAX_U;
    for (int i = waters.first; i < waters.map->liquids.count; i++) {
        const NsLiquid *liquid = &waters.map->liquids.items[i];
        if (liquid->kind == NS_WATER && ns_box_overlaps(near, liquid->volume.bounds)) {
            return true;
        }
    }
    return false;
}

void ns_link_swims(const NsMap *map, int first_liquid, NsMesh *mesh, const NsAgent *agent)
{
    const Waters waters = {map, first_liquid};
    const NsEdgeScan scan = {mesh, &map->world, agent, DEPTH_MAX_U, &waters, link_bank};
    for (int i = 0; i < mesh->areas.count && map->liquids.count > 0; i++) {
        NsArea *area = &mesh->areas.items[i];
        area->flags |= is_deep((Waters){map, 0}, agent, area->centre) ? NS_AREA_UNDER_WATER : 0u;
        if (is_by_water(waters, agent, area)) {
            ns_scan_edges(&scan, i);
        }
    }
}
