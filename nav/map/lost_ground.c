#include "nav/map/lost_ground.h"

static const double NOTABLE_SHARE = 0.01;

NsIntList ns_lost_piece(const NsMesh *mesh, const NsAgent *agent, const NsAreaFate *fates,
                        int first, bool *is_listed)
{
    NsIntList queue = {0};
    NS_PUSH(queue, first);
    is_listed[first] = true;
    for (int head = 0; head < queue.count; head++) {
        const NsArea *area = ns_mesh_area(mesh, queue.items[head]);
        const NsBox around = ns_box_grown(area->bounds, 1.0f, agent->step_u);
        NsAreaQuery query = ns_area_query(&mesh->index, around);
        for (int next; (next = ns_area_query_next(&query)) != NS_NO_AREA;) {
            if (fates[next] >= NS_AREA_LOST && !is_listed[next] &&
                ns_box_overlaps(around, ns_mesh_area(mesh, next)->bounds)) {
                is_listed[next] = true;
                NS_PUSH(queue, next);
            }
        }
    }
    return queue;
}

double ns_share_lost(const NsMesh *mesh, const NsAgent *agent, const NsAreaFate *fates)
{
    const double side_u = ns_room_side_u(agent);
    bool *is_listed = NS_NEW(bool, mesh->areas.count);
    double total_u2 = 0;
    double lost_u2 = 0;
    bool loses_a_room = false;
    for (int i = 0; i < mesh->areas.count; i++) {
        total_u2 += fates[i] == NS_AREA_KEPT || fates[i] == NS_AREA_LOST
                        ? ns_area_size_u2(ns_mesh_area(mesh, i))
                        : 0;
        if (fates[i] >= NS_AREA_LOST && !is_listed[i]) {
            const NsIntList piece = ns_lost_piece(mesh, agent, fates, i, is_listed);
            double size_u2 = 0;
            for (int k = 0; k < piece.count; k++) {
                size_u2 += ns_area_size_u2(ns_mesh_area(mesh, piece.items[k]));
            }
            free(piece.items);
            lost_u2 += size_u2;
            loses_a_room |= size_u2 >= side_u * side_u;
        }
    }
    free(is_listed);
    return loses_a_room || lost_u2 > NOTABLE_SHARE * total_u2 ? fmin(lost_u2 / total_u2, 1) : 0;
}
