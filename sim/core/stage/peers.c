/* Which mesh sets the task. Meshes that reach the same ground are peers: one of them sets it for
 * all, and which one does not depend on which is the baseline. So swapping two of them swaps the
 * arms of the same matches. Any other mesh gets the baseline's task as it is. */
#include "nav/map/mesh_order.h"
#include "sim/core/stage/stage.h"

static bool loses_items(const NsStage *stage, int from_mesh, int to_mesh)
{
    bool loses = false;
    for (int i = 0; i < stage->map->items.count; i++) {
        const NsVec3 feet =
            ns_raised(stage->map->items.items[i].centre, -NS_QUAKE3_ORIGIN_HEIGHT_U);
        loses |=
            ns_stage_reach_at(stage, from_mesh, feet) > ns_stage_reach_at(stage, to_mesh, feet);
    }
    return loses;
}

static bool loses(const NsStage *stage, int from_mesh, int to_mesh)
{
    return loses_items(stage, from_mesh, to_mesh) ||
           ns_stage_loses_markers(stage, from_mesh, to_mesh) ||
           ns_stage_loses_ground(stage, from_mesh, to_mesh);
}

/* Items choose their goals by an AAS, which another kind of mesh does not have. */
static bool are_peers(const NsStage *stage, int a, int b)
{
    return (stage->map->items.count == 0 || (ns_map_mesh(stage->map, a)->aas == NULL) ==
                                                (ns_map_mesh(stage->map, b)->aas == NULL)) &&
           !loses(stage, a, b) && !loses(stage, b, a);
}

void ns_stage_find_peers(NsStage *stage, const NsStageSpec *spec)
{
    const NsMap *map = stage->map;
    for (int mesh = 0; mesh < ns_map_mesh_count(map); mesh++) {
        bool is_played = false;
        for (int arm = 0; arm < spec->arm_count; arm++) {
            is_played |= spec->arm_meshes[arm] == mesh;
        }
        if (is_played && mesh != stage->baseline_mesh &&
            are_peers(stage, stage->baseline_mesh, mesh)) {
            NS_PUSH(stage->peers, mesh);
            if (ns_mesh_order(ns_map_mesh(map, mesh), ns_stage_mesh(stage)) < 0) {
                stage->task_mesh = mesh;
            }
        }
    }
    if (stage->peers.count > 0) {
        NS_PUSH(stage->peers, stage->baseline_mesh);
    }
}

bool ns_stage_is_common_ground(const NsStage *stage, NsVec3 feet)
{
    bool is_common = true;
    for (int i = 0; i < stage->peers.count && is_common; i++) {
        is_common = ns_stage_reach_at(stage, stage->peers.items[i], feet) >=
                    ns_stage_reach_at(stage, stage->task_mesh, feet);
    }
    return is_common;
}
