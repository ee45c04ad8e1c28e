#include "sim/core/stage/false_ground.h"

#include "nav/plan/shortest.h"
#include "nav/space/walk_search.h"
#include "sim/core/stage/standing_place.h"

typedef struct Meshes {
    const NsAgent *agent;
    const NsMesh *from, *to;
    const NsReach *to_reach;
    bool *has_leap; /* by the areas of `from`: a link into it, or out, is not a walk */
} Meshes;

/* Only walks are in question, so any other link is taken at its word. */
static bool is_way_out(const void *context, NsVec3 feet)
{
    const Meshes *meshes = context;
    const float step_u = meshes->agent->step_u;
    const int own = ns_mesh_area_under(meshes->from, meshes->agent, feet);
    const int other = ns_mesh_area_between(meshes->to, feet, feet.z - step_u, feet.z + step_u);
    return (own != NS_NO_AREA && meshes->has_leap[own]) ||
           (other != NS_NO_AREA && meshes->to_reach[other] == NS_REACH_INSIDE);
}

/* The lost areas that links join to `first`. Release with free. */
static NsIntList piece_at(const NsMesh *mesh, const NsAreaFate *fates, int first, bool *is_listed)
{
    NsIntList piece = {0};
    NS_PUSH(piece, first);
    is_listed[first] = true;
    for (int head = 0; head < piece.count; head++) {
        for (int i = 0; i < ns_mesh_area(mesh, piece.items[head])->link_count; i++) {
            const int next = ns_mesh_link(mesh, piece.items[head], i)->to;
            if (fates[next] == NS_AREA_LOST && !is_listed[next]) {
                is_listed[next] = true;
                NS_PUSH(piece, next);
            }
        }
    }
    return piece;
}

/* One search that finds no way out answers for every area whose middle it crossed. */
static bool is_shut_in(const NsStage *stage, NsWalkSearch *search, NsIntList piece, bool *is_tried)
{
    const Meshes *meshes = search->context;
    for (int i = 0; i < piece.count; i++) {
        if (is_tried[piece.items[i]]) {
            continue;
        }
        const NsStandingPlace place = ns_stage_standing_place(stage, meshes->from, piece.items[i]);
        if (!place.found || meshes->has_leap[piece.items[i]] ||
            ns_walk_may_arrive(search, place.feet)) {
            return false;
        }
        for (int k = 0; k < search->visited.count; k++) {
            const NsVec3 feet = search->visited.items[k];
            const int area = ns_mesh_area_under(meshes->from, meshes->agent, feet);
            if (area != NS_NO_AREA &&
                ns_distance_2d(feet, ns_mesh_area(meshes->from, area)->centre) <
                    ns_walk_pace_u(meshes->agent)) {
                is_tried[area] = true;
            }
        }
    }
    return true;
}

void ns_stage_discount_false_ground(const NsStage *stage, int from_mesh, int to_mesh,
                                    const NsReach *to_reach, NsAreaFate *fates)
{
    const NsMap *map = stage->map;
    const NsMesh *from = ns_map_mesh(map, from_mesh);
    /* What moves may be a floor, and the search would not see it. */
    if (from->polygons == NULL || map->inferred || map->doors.count + map->movers.count > 0) {
        return;
    }
    NsArena scratch = {0};
    const Meshes meshes = {&stage->profile.agent, from, ns_map_mesh(map, to_mesh), to_reach,
                           NS_ARENA_NEW(&scratch, bool, from->areas.count)};
    for (int i = 0; i < from->links.count; i++) {
        const NsLink *link = &from->links.items[i];
        if (ns_link_passable(link, meshes.agent) && ns_leap_name(link, meshes.agent) != NULL) {
            meshes.has_leap[link->from] = meshes.has_leap[link->to] = true;
        }
    }
    bool *is_listed = NS_ARENA_NEW(&scratch, bool, from->areas.count);
    bool *is_tried = NS_ARENA_NEW(&scratch, bool, from->areas.count);
    NsWalkSearch search = {.world = &map->world, .agent = meshes.agent, .has_arrived = is_way_out, .context = &meshes};
    for (int first = 0; first < from->areas.count; first++) {
        if (fates[first] == NS_AREA_LOST && !is_listed[first]) {
            const NsIntList piece = piece_at(from, fates, first, is_listed);
            const bool is_false = is_shut_in(stage, &search, piece, is_tried);
            for (int i = 0; i < piece.count && is_false; i++) {
                fates[piece.items[i]] = NS_AREA_NEVER_REACHED;
            }
            free(piece.items);
        }
    }
    free(search.visited.items);
    ns_arena_free(&scratch);
}
