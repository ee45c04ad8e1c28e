/* The parts of a mesh that lie outside its reachable set. */
#include "sim/tools/check/check.h"

enum { REACHABLE = -1 };

/* Marks what can be got to from the reachable set. */
static void mark_entered(const NsStage *stage, bool *entered, int *queue)
{
    const NsMesh *mesh = &stage->map->mesh;
    int count = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        entered[i] = stage->reach[0][i] == NS_REACH_INSIDE;
        queue[count] = i;
        count += entered[i];
    }
    for (int head = 0; head < count; head++) {
        for (int i = 0; i < ns_mesh_area(mesh, queue[head])->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, queue[head], i);
            if (!entered[link->to] && ns_link_passable(link, &stage->profile.agent)) {
                entered[link->to] = true;
                queue[count++] = link->to;
            }
        }
    }
}

static int leader_of(int *leaders, int area)
{
    while (leaders[area] != area) {
        area = leaders[area] = leaders[leaders[area]];
    }
    return area;
}

/* A sliver's standing place is on the floor beside it. */
static bool has_room_of_its_own(const NsStage *stage, const NsStandingPlace *place, int *leaders,
                                int leader)
{
    const float level_u = ns_agent_level_u(&stage->profile.agent);
    const NsVec3 feet = place->feet;
    const int under = place->found ? ns_mesh_area_between(&stage->map->mesh, feet, feet.z - level_u,
                                                          feet.z + level_u)
                                   : NS_NO_AREA;
    return under != NS_NO_AREA && leader_of(leaders, under) == leader;
}

/* The mesh lacks the links that end off the ground, as on a lift, which the game's bots do take. */
static void reckon_by_routes(const NsStage *stage, NsAasRoutes *routes, int *kinds)
{
    const NsMesh *mesh = &stage->map->mesh;
    int home = 0;
    while (home < mesh->areas.count &&
           (kinds[home] != REACHABLE ||
            mesh->aas->areas[ns_mesh_area(mesh, home)->id].contents != 0)) {
        home++;
    }
    for (int i = 0; i < mesh->areas.count && home < mesh->areas.count; i++) {
        const int home_id = (int)ns_mesh_area(mesh, home)->id;
        const int id = (int)ns_mesh_area(mesh, i)->id;
        if (kinds[i] != REACHABLE) {
            const bool has_way_in = kinds[i] == NS_FINDING_TRAP ||
                                    ns_aas_time_cs(routes, home_id, NULL, id) != NS_AAS_NO_ROUTE;
            const bool has_way_out = kinds[i] == NS_FINDING_NO_WAY_IN ||
                                     ns_aas_time_cs(routes, id, NULL, home_id) != NS_AAS_NO_ROUTE;
            kinds[i] = has_way_in    ? has_way_out ? REACHABLE : NS_FINDING_TRAP
                       : has_way_out ? NS_FINDING_NO_WAY_IN
                                     : NS_FINDING_ISLAND;
        }
    }
}

/* NULL unless a bot would swim there. */
static const NsLiquid *water_over(const NsStage *stage, const NsArea *area)
{
    const NsMap *map = stage->map;
    const NsVec3 waist = ns_raised(area->centre, stage->profile.agent.height_u / 2);
    for (int i = 0; i < map->liquids.count; i++) {
        const NsLiquid *liquid = &map->liquids.items[i];
        if (liquid->kind == NS_WATER &&
            ns_world_volume_holds(&map->world, &liquid->volume, waist)) {
            return liquid;
        }
    }
    return NULL;
}

void ns_check_groups(NsCheck *check, const NsStage *stage, NsAasRoutes *routes,
                     const NsStandingPlace *places)
{
    const NsMesh *mesh = &stage->map->mesh;
    const int count = mesh->areas.count;
    NsArena arena = {0};
    bool *entered = NS_ARENA_NEW(&arena, bool, count);
    int *kinds = NS_ARENA_NEW(&arena, int, count);
    int *leaders = NS_ARENA_NEW(&arena, int, count);
    int *sizes = NS_ARENA_NEW(&arena, int, count);
    bool *roomy = NS_ARENA_NEW(&arena, bool, count);
    const NsLiquid **waters = NS_ARENA_NEW(&arena, const NsLiquid *, count);
    mark_entered(stage, entered, leaders);
    for (int i = 0; i < count; i++) {
        const NsReach reach = stage->reach[0][i];
        kinds[i] = reach == NS_REACH_INSIDE    ? REACHABLE
                   : reach == NS_REACH_OUTSIDE ? NS_FINDING_NO_WAY_IN
                   : entered[i]                ? NS_FINDING_TRAP
                                               : NS_FINDING_ISLAND;
        leaders[i] = i;
    }
    if (routes != NULL) {
        reckon_by_routes(stage, routes, kinds);
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (kinds[link->from] == kinds[link->to]) {
            const int a = leader_of(leaders, link->from);
            const int b = leader_of(leaders, link->to);
            leaders[a] = leaders[b] =
                ns_mesh_area(mesh, a)->id <= ns_mesh_area(mesh, b)->id ? a : b;
        }
    }
    for (int i = 0; i < count; i++) {
        const int leader = leader_of(leaders, i);
        sizes[leader] += i == 0 || ns_mesh_area(mesh, i)->id != ns_mesh_area(mesh, i - 1)->id ||
                         leader != leader_of(leaders, i - 1);
        if (waters[leader] == NULL &&
            (kinds[i] == NS_FINDING_TRAP || kinds[i] == NS_FINDING_ISLAND)) {
            waters[leader] = water_over(stage, ns_mesh_area(mesh, i));
        }
        roomy[leader] |= !ns_check_mesh_reaches_walls(stage->map) ||
                         has_room_of_its_own(stage, &places[i], leaders, leader);
    }
    for (int i = 0; i < count; i++) {
        if (leaders[i] != i || kinds[i] == REACHABLE) {
            continue;
        }
        if (!roomy[i]) {
            check->slivers += sizes[i];
        } else {
            const NsFinding finding = {.kind = (NsFindingKind)kinds[i],
                                       .area = i,
                                       .other = NS_NO_AREA,
                                       .position = ns_mesh_area(mesh, i)->centre,
                                       .area_count = sizes[i],
                                       .cause = waters[i] != NULL ? "water" : NULL,
                                       .blocker = waters[i] != NULL ? waters[i]->name : NULL};
            NS_PUSH(check->findings, finding);
        }
    }
    ns_arena_free(&arena);
}
