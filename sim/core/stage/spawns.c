/* Bases and spawns for a map that has none. Each new one is the reachable place furthest from all
 * before it, so the first few are the same however many are asked for.
 *
 * Missing bases are the two ends of the map. Reachable ground is the largest set of areas that
 * every class in the match can get between in both directions. */
#include "sim/core/stage/stage.h"

static const float ROOMY_SIDE_U = 48.0f;

enum { ROOMY_PLACES_MIN = 32 };

static NsPointList list_places(const NsStage *stage, float side_min_u, uint32_t avoided)
{
    const NsMesh *mesh = ns_stage_mesh(stage);
    NsPointList places = {0};
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
        NsVec3 feet;
        if (ns_stage_reach(stage, i) == NS_REACH_INSIDE && ns_min(size.x, size.y) >= side_min_u &&
            !(area->flags & (NS_AREA_CROUCH | avoided)) &&
            ns_stage_stand(stage, area->centre, false, &feet) && !ns_stage_is_unsafe(stage, feet) &&
            ns_stage_is_common_ground(stage, feet)) {
            NS_PUSH(places, feet);
        }
    }
    return places;
}

/* Lowers each place's distance to the nearest chosen point, and returns the furthest place. */
static int spread_from(const NsPointList *places, float *distances_u, NsVec3 chosen)
{
    int furthest = 0;
    for (int i = 0; i < places->count; i++) {
        distances_u[i] = ns_min(distances_u[i], ns_distance(places->items[i], chosen));
        furthest = distances_u[i] > distances_u[furthest] ? i : furthest;
    }
    return furthest;
}

static void forget_distances(const NsPointList *places, float *distances_u)
{
    for (int i = 0; i < places->count; i++) {
        distances_u[i] = INFINITY;
    }
}

static void derive(NsStage *stage, const NsPointList *places, int count)
{
    float *distances_u = NS_NEW(float, places->count);
    const NsPointList *known = &stage->bases[stage->bases[0].count > 0 ? 0 : 1];
    forget_distances(places, distances_u);
    int next =
        spread_from(places, distances_u, known->count > 0 ? known->items[0] : places->items[0]);
    forget_distances(places, distances_u);
    for (int team = 0; team < NS_TEAM_COUNT; team++) {
        if (stage->bases[team].count == 0) {
            NS_PUSH(stage->bases[team], places->items[next]);
        }
        next = spread_from(places, distances_u, stage->bases[team].items[0]);
    }
    stage->spawns_derived = stage->spawns.count == 0;
    while (stage->spawns_derived && stage->spawns.count < count &&
           (distances_u[next] > 0.0f || stage->spawns.count == 0)) {
        NS_PUSH(stage->spawns, places->items[next]);
        next = spread_from(places, distances_u, places->items[next]);
    }
    free(distances_u);
}

void ns_stage_derive_spawns(NsStage *stage, int count)
{
    NsPointList places = list_places(stage, ROOMY_SIDE_U, NS_AREA_UNDER_WATER);
    if (places.count < ROOMY_PLACES_MIN) {
        free(places.items);
        places = list_places(stage, 0.0f, NS_AREA_UNDER_WATER);
    }
    if (places.count == 0) {
        places = list_places(stage, 0.0f, 0);
    }
    if (places.count > 0) {
        derive(stage, &places, count);
    }
    free(places.items);
}
