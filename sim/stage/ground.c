/* The ground that every arm can reach. Spawns and goals keep to it, so pairs stay pairs. */
#include "sim/stage/footing.h"

/* A hull may stand with its middle this far off a mesh's edge and still be given a path. */
static const float OFF_EDGE_HALF_WIDTHS = 2.0f;

/* Less is what two tracings of one floor differ by. */
static const double NOTABLE_SHARE = 0.01;

bool ns_link_is_on_foot(const NsMap *map, const NsLink *link, const NsAgent *agent)
{
    if (!ns_link_passable(link, agent) || link->ladder != NS_NO_LADDER ||
        link->rise_u > agent->step_u ||
        (link->kind != NS_LINK_PORTAL && link->kind != NS_LINK_FALL)) {
        return false;
    }
    /* An inferred world has a floor across each gap. */
    return link->kind == NS_LINK_FALL || link->rise_u < -agent->step_u ||
           link->gap_u <= NS_GAP_MIN_U || map->inferred;
}

/* Links that leave the body's own ground are closed too, or a roof that is larger than any floor
 * would be chosen. */
static void find_reach_on_foot(NsStage *stage, int index)
{
    NsMesh mesh = *ns_map_mesh(stage->map, index);
    NsLink *links = NS_NEW(NsLink, mesh.links.count);
    for (int i = 0; i < mesh.links.count; i++) {
        links[i] = mesh.links.items[i];
        links[i].closed = !ns_link_is_on_foot(stage->map, &links[i], &stage->profile.agent) ||
                          stage->body_reach[index][links[i].to] != NS_REACH_INSIDE;
    }
    mesh.links.items = links;
    stage->reach[index] = NS_ARENA_NEW(&stage->arena, NsReach, mesh.areas.count);
    ns_mesh_reach(&mesh, &stage->profile.agent, stage->reach[index]);
    free(links);
}

void ns_stage_find_reach(NsStage *stage, bool on_foot)
{
    const int count = ns_map_mesh_count(stage->map);
    stage->reach = NS_ARENA_NEW(&stage->arena, NsReach *, count);
    stage->body_reach = NS_ARENA_NEW(&stage->arena, NsReach *, count);
    for (int i = 0; i < count; i++) {
        const NsMesh *mesh = ns_map_mesh(stage->map, i);
        stage->reach[i] = stage->body_reach[i] =
            NS_ARENA_NEW(&stage->arena, NsReach, mesh->areas.count);
        ns_mesh_reach(mesh, &stage->profile.agent, stage->body_reach[i]);
        if (on_foot) {
            find_reach_on_foot(stage, i);
        }
    }
}

static int area_under(const NsStage *stage, int mesh, NsVec3 feet)
{
    const float step_u = stage->profile.agent.step_u;
    return ns_mesh_area_between(ns_map_mesh(stage->map, mesh), feet, feet.z - 2 * step_u,
                                feet.z + step_u);
}

static NsReach reach_at(const NsStage *stage, NsReach *const *reach, int mesh, NsVec3 feet)
{
    int area = area_under(stage, mesh, feet);
    if (area == NS_NO_AREA) {
        area = ns_mesh_nearest_area(ns_map_mesh(stage->map, mesh), feet,
                                    OFF_EDGE_HALF_WIDTHS * stage->profile.agent.half_width_u, NULL,
                                    NULL);
    }
    return area != NS_NO_AREA ? reach[mesh][area] : NS_REACH_STRANDED;
}

NsReach ns_stage_reach_at(const NsStage *stage, int mesh, NsVec3 feet)
{
    return reach_at(stage, stage->reach, mesh, feet);
}

bool ns_stage_meshes_agree(const NsStage *stage, NsVec3 feet, NsReach needed)
{
    for (int mesh = 1; mesh < ns_map_mesh_count(stage->map); mesh++) {
        const NsReach reach = ns_stage_reach_at(stage, mesh, feet);
        if (reach < needed && reach < ns_stage_reach_at(stage, 0, feet)) {
            return false;
        }
    }
    return true;
}

bool ns_stage_is_unmeshed_trap(const NsStage *stage, int own_mesh, NsVec3 feet)
{
    bool is_trap = false;
    for (int mesh = 0; mesh < ns_map_mesh_count(stage->map); mesh++) {
        const int area = mesh != own_mesh ? area_under(stage, mesh, feet) : NS_NO_AREA;
        is_trap |= area != NS_NO_AREA && stage->body_reach[mesh][area] == NS_REACH_STRANDED;
    }
    return is_trap && reach_at(stage, stage->body_reach, own_mesh, feet) == NS_REACH_STRANDED;
}

/* Whether `point` is inside the other meshes too, and is no centre that an earlier one offered. */
static bool is_shared(const NsStage *stage, int own_mesh, NsVec3 point)
{
    for (int mesh = 0; mesh < ns_map_mesh_count(stage->map); mesh++) {
        if (mesh == own_mesh) {
            continue;
        }
        const int area = area_under(stage, mesh, point);
        if (area == NS_NO_AREA || stage->reach[mesh][area] != NS_REACH_INSIDE ||
            (mesh < own_mesh &&
             ns_within(ns_mesh_area(ns_map_mesh(stage->map, mesh), area)->centre, point, 1.0f))) {
            return false;
        }
    }
    return true;
}

/* Every mesh offers its centres: goals at only one's would be easier to reach on that one. */
NsAreaList ns_stage_shared_areas(const NsStage *stage)
{
    NsAreaList areas = {0};
    for (int index = 0; index < ns_map_mesh_count(stage->map); index++) {
        const NsMesh *mesh = ns_map_mesh(stage->map, index);
        for (int i = 0; i < mesh->areas.count; i++) {
            const NsArea *area = ns_mesh_area(mesh, i);
            if (stage->reach[index][i] == NS_REACH_INSIDE &&
                is_shared(stage, index, area->centre)) {
                NS_PUSH(areas, *area);
            }
        }
    }
    return areas;
}

double ns_area_plan_size_u2(const NsArea *area)
{
    double twice = 0;
    for (int i = 2; i < area->corner_count; i++) {
        twice += ns_cross_plan(ns_sub(area->corners[i - 1], area->corners[0]),
                               ns_sub(area->corners[i], area->corners[0]));
    }
    return twice / 2;
}

/* Cutting an obstacle out of a mesh loses nothing, as no bot could stand there. */
static bool is_lost(const NsStage *stage, const NsMesh *mesh, int area, int to_mesh)
{
    if (reach_at(stage, stage->body_reach, to_mesh, ns_mesh_area(mesh, area)->centre) ==
        NS_REACH_INSIDE) {
        return false;
    }
    if (stage->map->inferred) {
        return true;
    }
    NsStage unscattered = *stage;
    unscattered.props.count = stage->scattered_from;
    const NsFooting footing = ns_stage_footing(&unscattered, mesh, area);
    return footing.found
               ? reach_at(stage, stage->body_reach, to_mesh, footing.feet) != NS_REACH_INSIDE
               : footing.in_the_air || footing.unsafe || footing.launches;
}

double ns_stage_share_lost(const NsStage *stage, int from_mesh, int to_mesh)
{
    const NsMesh *mesh = ns_map_mesh(stage->map, from_mesh);
    double total_u2 = 0;
    double lost_u2 = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        const double size_u2 =
            stage->body_reach[from_mesh][i] == NS_REACH_INSIDE ? ns_area_plan_size_u2(area) : 0;
        total_u2 += size_u2;
        lost_u2 += size_u2 > 0 && is_lost(stage, mesh, i, to_mesh) ? size_u2 : 0;
    }
    return lost_u2 > NOTABLE_SHARE * total_u2 ? lost_u2 / total_u2 : 0;
}

double ns_stage_share_off_foot(const NsStage *stage)
{
    const NsMesh *mesh = &stage->map->mesh;
    double total_u2 = 0;
    double lost_u2 = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        const double size_u2 = stage->body_reach[0][i] == NS_REACH_INSIDE
                                   ? ns_area_plan_size_u2(ns_mesh_area(mesh, i))
                                   : 0;
        total_u2 += size_u2;
        lost_u2 += stage->reach[0][i] != NS_REACH_INSIDE ? size_u2 : 0;
    }
    return lost_u2 > NOTABLE_SHARE * total_u2 ? lost_u2 / total_u2 : 0;
}
