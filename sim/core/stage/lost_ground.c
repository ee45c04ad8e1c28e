#include "sim/core/stage/lost_ground.h"

#include "sim/core/stage/standing_place.h"

/* A bake for a larger radius trims a strip along every wall, which is this deep in a corner. */
static const float CORNER_DEPTH_GAPS = 1.5f;

/* Across the largest areas. */
static const float PARTS_MAX = 32;

static bool is_reached(const NsMeshPair *pair, NsVec3 feet)
{
    const int area = ns_mesh_start_area(pair->to, &pair->stage->profile.agent, feet);
    return area != NS_NO_AREA && pair->to_reach[area] == NS_REACH_INSIDE;
}

static bool is_reached_and_in_sight(const void *context, NsVec3 point, NsVec3 spot)
{
    const NsMeshPair *pair = context;
    const float eye_u = pair->stage->profile.agent.crouch_height_u / 2;
    return is_reached(pair, spot) &&
           ns_world_sees(&pair->stage->map->world, ns_raised(point, eye_u), ns_raised(spot, eye_u));
}

static bool is_kept(const NsMeshPair *pair, NsVec3 feet)
{
    return is_reached(pair, feet) ||
           (pair->to->wall_gap_u > pair->from->wall_gap_u &&
            ns_mesh_nearest_area(pair->to, feet, CORNER_DEPTH_GAPS * pair->to->wall_gap_u,
                                 is_reached_and_in_sight, pair) != NS_NO_AREA);
}

/* Cutting an obstacle out of a mesh loses nothing, as no bot could stand there. */
static bool is_lost(const NsMeshPair *pair, int area)
{
    if (is_kept(pair, ns_mesh_area(pair->from, area)->centre)) {
        return false;
    }
    if (pair->stage->map->inferred) {
        return true;
    }
    const NsStandingPlace place = ns_stage_standing_place(pair->stage, pair->from, area);
    return place.found ? !is_kept(pair, place.feet)
                       : place.in_the_air || place.unsafe || place.launches;
}

/* Halves a triangle until no side is longer than `side_u`. */
static void add_lost_parts(const NsMeshPair *pair, const NsArea *whole, const NsVec3 *corners,
                           float side_u, NsMesh *ground)
{
    float sides_u[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        sides_u[i] = ns_distance_2d(corners[i], corners[(i + 1) % 3]);
        longest = sides_u[i] > sides_u[longest] ? i : longest;
    }
    if (sides_u[longest] > side_u) {
        const NsVec3 middle = ns_lerp(corners[longest], corners[(longest + 1) % 3], 0.5f);
        for (int end = longest; end <= longest + 1; end++) {
            add_lost_parts(pair, whole,
                           (NsVec3[]){corners[end % 3], middle, corners[(longest + 2) % 3]}, side_u,
                           ground);
        }
        return;
    }
    NsVec3 feet = ns_scale(ns_add(ns_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
    if (!is_kept(pair, feet) && ns_stage_stand(pair->stage, feet, true, &feet) &&
        !is_kept(pair, feet)) {
        NS_PUSH(ground->areas, ns_area_make(whole->id, corners, 3));
    }
}

/* One of Recast's polygons may span a floor, a step and the stage beyond, so its centre cannot
 * speak for it all. */
static void look_closer(const NsMeshPair *pair, const NsArea *area, NsMesh *ground)
{
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    const float room_u = ns_room_side_u(&pair->stage->profile.agent);
    const float across_u = ns_max(size.x, size.y);
    for (int i = 0; i < area->corner_count && across_u > room_u + NS_SKIN_U; i++) {
        add_lost_parts(
            pair, area,
            (NsVec3[]){area->centre, ns_area_corner(area, i), ns_area_corner(area, i + 1)},
            ns_max(room_u, across_u / PARTS_MAX), ground);
    }
}

double ns_share_of_ground_lost(const NsMeshPair *pair)
{
    const NsMesh *from = pair->from;
    const NsAgent *agent = &pair->stage->profile.agent;
    const bool is_recast_on_solids = from->polygons != NULL && !pair->stage->map->inferred;
    NsMesh ground = {.links = {from->links.items, from->links.count, 0}};
    NS_LIST(NsAreaFate) fates = {0};
    for (int i = 0; i < from->areas.count; i++) {
        NS_PUSH(ground.areas, from->areas.items[i]);
        NS_PUSH(fates, pair->from_reach[i] != NS_REACH_INSIDE ? NS_AREA_NEVER_REACHED
                       : is_lost(pair, i)                     ? NS_AREA_LOST
                                                              : NS_AREA_KEPT);
    }
    for (int i = 0; i < from->areas.count && is_recast_on_solids; i++) {
        if (fates.items[i] == NS_AREA_KEPT) {
            look_closer(pair, ns_mesh_area(from, i), &ground);
        }
    }
    while (fates.count < ground.areas.count) {
        NS_PUSH(fates, NS_AREA_LOST_PART);
    }
    ns_area_index_build(&ground.index, ground.areas.items, ground.areas.count);
    double share = ns_share_lost(&ground, agent, fates.items);
    if (share > 0 && is_recast_on_solids) {
        ns_discount_false_ground(pair, &ground, fates.items);
        share = ns_share_lost(&ground, agent, fates.items);
    }
    ns_area_index_free(&ground.index);
    free(ground.areas.items);
    free(fates.items);
    return share;
}
