/* Doors that nothing opens, and walls that are switched on, where the mesh leads through them.
 *
 * A door counts as opened if any button or trigger fires it, whether or not a bot can get to that.
 */
#include "nav/recast/shut_doors.h"
#include "sim/tools/check/check.h"

static const char NOTHING_OPENS_IT[] = "nothing opens it";

/* Marks them, and returns whether any is news. */
static bool fire(NsTargets targets, const NsMap *map, bool *moves)
{
    bool is_news = false;
    for (int i = 0; i < targets.count; i++) {
        const int leader = map->movers.items[targets.items[i].mover].leader;
        is_news |= !moves[leader];
        moves[leader] = true;
    }
    return is_news;
}

/* By each team's leader. Every button and switch is taken to be within a bot's reach. */
static void mark_moving(const NsMap *map, bool *moves)
{
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        moves[mover->leader] |= mover->kind == NS_MOVER_BUTTON || mover->is_shot ||
                                mover->trigger.min.x <= mover->trigger.max.x;
    }
    for (int i = 0; i < map->switches.count; i++) {
        fire(map->switches.items[i].targets, map, moves);
    }
    for (bool is_news = true; is_news;) {
        is_news = false;
        for (int i = 0; i < map->movers.count; i++) {
            const NsMover *mover = &map->movers.items[i];
            is_news |= moves[mover->leader] && fire(mover->targets, map, moves);
        }
    }
}

/* The hull has no width, so that a door which only stands beside an area is not on it. */
static void check_door(NsCheck *check, const NsStage *stage, const NsVolume *door, NsVec3 offset,
                       const char *name, const char *cause)
{
    const NsMap *map = stage->map;
    const NsAgent *agent = &stage->profile.agent;
    const NsBox shut = ns_box_moved(door->bounds, offset);
    const NsBox pole = ns_hull(0.0f, agent->step_u, agent->crouch_height_u);
    NsAreaQuery query = ns_area_query(&map->mesh.index, shut);
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const NsVec3 feet = ns_area_nearest(ns_mesh_area(&map->mesh, area), ns_box_centre(shut));
        if (stage->reach[0][area] == NS_REACH_INSIDE &&
            ns_world_volume_touches(&map->world, door, pole, ns_sub(feet, offset))) {
            const NsFinding finding = {.kind = NS_FINDING_SHUT_DOOR,
                                       .area = area,
                                       .other = NS_NO_AREA,
                                       .position = feet,
                                       .cause = cause,
                                       .blocker = name};
            NS_PUSH(check->findings, finding);
            return;
        }
    }
}

void ns_check_doors(NsCheck *check, const NsStage *stage)
{
    const NsMap *map = stage->map;
    bool *moves = NS_NEW(bool, map->movers.count);
    mark_moving(map, moves);
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        if (mover->kind == NS_MOVER_DOOR && mover->volume.solid_count > 0 &&
            !moves[mover->leader]) {
            check_door(check, stage, &mover->volume, mover->rest, mover->name, NOTHING_OPENS_IT);
        }
    }
    free(moves);
    for (int i = 0; i < map->wiring.entities.count; i++) {
        const NsIoEntity *entity = &map->wiring.entities.items[i];
        const NsVolume *leaf = ns_shut_leaf(map, entity);
        if (leaf != NULL) {
            check_door(check, stage, leaf, ns_vec(0, 0, 0), entity->name,
                       entity->kind == NS_IO_BRUSH ? "an output switches it on" : NOTHING_OPENS_IT);
        }
    }
}
