/* The ground that each mesh reaches, and how much of it another does not. */
#include "sim/core/stage/lost_ground.h"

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
static NsReach *reach_on_foot(const NsStage *stage, int index, NsArena *arena)
{
    NsMesh mesh = *ns_map_mesh(stage->map, index);
    NsLink *links = NS_NEW(NsLink, mesh.links.count);
    for (int i = 0; i < mesh.links.count; i++) {
        links[i] = mesh.links.items[i];
        links[i].closed = !ns_link_is_on_foot(stage->map, &links[i], &stage->profile.agent) ||
                          stage->body_reach[index][links[i].to] != NS_REACH_INSIDE;
    }
    mesh.links.items = links;
    NsReach *reach = NS_ARENA_NEW(arena, NsReach, mesh.areas.count);
    ns_mesh_reach(&mesh, &stage->profile.agent, reach);
    free(links);
    return reach;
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
            stage->reach[i] = reach_on_foot(stage, i, &stage->arena);
        }
    }
}

static NsReach reach_at(const NsStage *stage, NsReach *const *reach, int mesh, NsVec3 feet)
{
    const int area = ns_mesh_start_area(ns_map_mesh(stage->map, mesh), &stage->profile.agent, feet);
    return area != NS_NO_AREA ? reach[mesh][area] : NS_REACH_STRANDED;
}

NsReach ns_stage_reach_at(const NsStage *stage, int mesh, NsVec3 feet)
{
    return reach_at(stage, stage->reach, mesh, feet);
}

bool ns_stage_is_unmeshed_trap(const NsStage *stage, int own_mesh, NsVec3 feet)
{
    bool is_trap = false;
    for (int mesh = 0; mesh < ns_map_mesh_count(stage->map); mesh++) {
        const int area = mesh != own_mesh ? ns_mesh_area_under(ns_map_mesh(stage->map, mesh),
                                                               &stage->profile.agent, feet)
                                          : NS_NO_AREA;
        is_trap |= area != NS_NO_AREA && stage->body_reach[mesh][area] == NS_REACH_STRANDED;
    }
    return is_trap && reach_at(stage, stage->body_reach, own_mesh, feet) == NS_REACH_STRANDED;
}

static NsStage without_scatter(const NsStage *stage)
{
    NsStage unscattered = *stage;
    unscattered.props.count = stage->scattered_from;
    return unscattered;
}

bool ns_stage_centre_is_open(const NsStage *stage, const NsArea *area)
{
    const NsStage unscattered = without_scatter(stage);
    NsVec3 feet;
    return stage->map->inferred || ns_stage_stand(&unscattered, area->centre, true, &feet);
}

static double share_lost(const NsStage *stage, NsReach *const *reach, int from_mesh, int to_mesh)
{
    const NsStage unscattered = without_scatter(stage);
    return ns_share_of_ground_lost(&(NsMeshPair){&unscattered, ns_map_mesh(stage->map, from_mesh),
                                                 ns_map_mesh(stage->map, to_mesh), reach[from_mesh],
                                                 reach[to_mesh]});
}

double ns_stage_share_lost(const NsStage *stage, int from_mesh, int to_mesh)
{
    return share_lost(stage, stage->body_reach, from_mesh, to_mesh);
}

/* A baseline that stays on foot loses ground that now takes a jump. */
bool ns_stage_loses_ground(const NsStage *stage, int from_mesh, int to_mesh)
{
    return share_lost(stage, stage->body_reach, from_mesh, to_mesh) > 0 ||
           (stage->reach[from_mesh] != stage->body_reach[from_mesh] &&
            share_lost(stage, stage->reach, from_mesh, to_mesh) > 0);
}

double ns_stage_ground_u2(const NsStage *stage, const NsReach *reach)
{
    const NsMesh *mesh = ns_stage_mesh(stage);
    double size_u2 = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        if (reach == NULL || reach[i] == NS_REACH_INSIDE) {
            size_u2 += ns_area_size_u2(ns_mesh_area(mesh, i));
        }
    }
    return size_u2;
}

double ns_stage_share_off_foot(const NsStage *stage)
{
    const NsMesh *mesh = ns_map_mesh(stage->map, stage->baseline_mesh);
    NsArena scratch = {0};
    const NsReach *on_foot = reach_on_foot(stage, stage->baseline_mesh, &scratch);
    NsAreaFate *fates = NS_ARENA_NEW(&scratch, NsAreaFate, mesh->areas.count);
    for (int i = 0; i < mesh->areas.count; i++) {
        if (stage->body_reach[stage->baseline_mesh][i] == NS_REACH_INSIDE) {
            fates[i] = on_foot[i] == NS_REACH_INSIDE ? NS_AREA_KEPT : NS_AREA_LOST;
        }
    }
    const double share = ns_share_lost(mesh, &stage->profile.agent, fates);
    ns_arena_free(&scratch);
    return share;
}
