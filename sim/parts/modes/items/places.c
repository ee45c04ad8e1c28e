#include "sim/parts/modes/items/places.h"

static const float ITEM_HALF_SIDE_U = 15.0f, ITEM_DROP_U = 4096.0f;
static const float EXPECTED_DROP_U = 130.0f, HANGING_U = 32.0f;

/* Clip brushes do not hold an item up. False if it is in a solid, which the game takes away. */
static bool let_fall(const NsMap *map, const NsItem *item, NsVec3 *centre)
{
    const NsSweep fall = ns_sweep(
        ns_hull(ITEM_HALF_SIDE_U - NS_SKIN_U, -ITEM_HALF_SIDE_U, ITEM_HALF_SIDE_U - NS_SKIN_U),
        ns_raised(item->centre, NS_SKIN_U), ns_raised(item->centre, -ITEM_DROP_U));
    NsHit hit = ns_no_hit();
    *centre = item->centre;
    if (item->is_suspended) {
        return true;
    }
    ns_tree_sweep(&map->world.layers[NS_LAYER_REAL], map->world.planes.items, &fall, false, &hit);
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        const NsSweep own =
            ns_sweep(fall.hull, ns_sub(fall.from, mover->rest), ns_sub(fall.to, mover->rest));
        for (int k = 0; k < mover->volume.solid_count; k++) {
            ns_solid_sweep(&map->world.shapes.items[mover->volume.first_solid + k],
                           map->world.planes.items, &own, &hit);
        }
    }
    *centre = ns_hit_position(hit, fall.from, fall.to);
    return !hit.starts_inside || item->class.kind == NS_ITEM_PLACE;
}

static bool hangs_in_the_air(const NsMap *map, const NsItem *item)
{
    for (int i = 0; i < map->liquids.count; i++) {
        if (ns_world_volume_holds(&map->world, &map->liquids.items[i].volume, item->centre)) {
            return false;
        }
    }
    const NsHit ground = ns_world_sweep(
        &map->world,
        ns_hull(NS_ITEM_SEEN_HALF_SIDE_U, -NS_ITEM_SEEN_HALF_SIDE_U, NS_ITEM_SEEN_HALF_SIDE_U),
        item->centre, ns_raised(item->centre, -HANGING_U));
    return item->is_suspended && (ground.starts_inside || !ns_hit_something(ground));
}

static bool is_stray(const NsItemPlaces *places, const NsMap *map, int index)
{
    const NsItem *item = &map->items.items[index];
    return item->class.kind != NS_ITEM_PLACE &&
           !(places->aas->areas[places->goals[index].area].contents & NS_AAS_JUMP_PAD) &&
           (item->is_unlisted || item->centre.z - places->centres[index].z > EXPECTED_DROP_U ||
            hangs_in_the_air(map, item));
}

static void list_near(NsItemPlaces *places, NsStage *stage, int near_cs)
{
    NsIntList items = {0};
    places->near = NS_ARENA_NEW(&stage->arena, NsRange, places->aas->area_count);
    for (int area = 1; area < places->aas->area_count; area++) {
        places->near[area].first = items.count;
        for (int i = 0; i < stage->map->items.count && places->aas->areas[area].links.count > 0;
             i++) {
            const int time_cs = ns_aas_time_cs(places->routes, area, NULL, places->goals[i].area);
            if (time_cs != NS_AAS_NO_ROUTE && time_cs < near_cs) {
                NS_PUSH(items, i);
                places->near[area].count++;
            }
        }
    }
    places->near_items = ns_arena_keep(&stage->arena, items.items);
}

/* Those of the teams only if there are no others. */
static void list_spawns(NsItemPlaces *places, NsStage *stage)
{
    const NsMap *map = stage->map;
    for (int pass = 0; pass < 2 && places->spawns.count == 0; pass++) {
        for (int i = 0; i < map->markers.count; i++) {
            const NsMarker *marker = &map->markers.items[i];
            if (marker->kind == NS_MARKER_SPAWN && (pass > 0 || marker->team == NS_ANY_TEAM)) {
                NS_PUSH(places->spawns, *marker);
            }
        }
    }
    for (int i = 0;
         i < stage->player_spawns.count && ns_map_count_markers(map, NS_MARKER_SPAWN) == 0; i++) {
        NS_PUSH(places->spawns,
                ((NsMarker){.kind = NS_MARKER_SPAWN, .position = stage->player_spawns.items[i]}));
    }
    ns_arena_keep(&stage->arena, places->spawns.items);
}

NsAasGoal *ns_item_goals_on(const NsAas *aas, const NsItemPlaces *places, const NsStage *stage,
                            NsArena *arena)
{
    NsAasGoal *goals = NS_ARENA_NEW(arena, NsAasGoal, stage->map->items.count);
    for (int i = 0; i < stage->map->items.count; i++) {
        if (isfinite(places->centres[i].z)) {
            goals[i] = ns_aas_goal(aas, stage->map, stage->profile.gravity_u_per_s2,
                                   ns_raised(places->centres[i], -NS_QUAKE3_ORIGIN_HEIGHT_U));
        }
    }
    return goals;
}

NsItemPlaces *ns_item_places_make(NsStage *stage, int near_cs)
{
    const NsMap *map = stage->map;
    const NsAas *aas = ns_stage_mesh(stage)->aas;
    NsItemPlaces *places = NS_ARENA_NEW(&stage->arena, NsItemPlaces, 1);
    *places = (NsItemPlaces){.aas = aas,
                             .routes = ns_aas_routes(aas, map, 0, NULL),
                             .are_strays = NS_ARENA_NEW(&stage->arena, bool, map->items.count),
                             .centres = NS_ARENA_NEW(&stage->arena, NsVec3, map->items.count)};
    for (int i = 0; i < map->items.count; i++) {
        if (!let_fall(map, &map->items.items[i], &places->centres[i])) {
            places->centres[i].z = INFINITY;
        }
    }
    places->goals = ns_item_goals_on(aas, places, stage, &stage->arena);
    for (int i = 0; i < map->items.count; i++) {
        places->are_strays[i] = isfinite(places->centres[i].z) && is_stray(places, map, i);
    }
    list_near(places, stage, near_cs);
    list_spawns(places, stage);
    return places;
}
