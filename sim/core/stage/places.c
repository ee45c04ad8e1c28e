/* Free places to stand. */
#include "sim/core/scene/buckets.h"
#include "sim/core/stage/stage.h"

static const float ELBOW_ROOM_U = 4.0f;
static const float ANCHOR_SEARCH_U = 128.0f;

enum { LATTICE_REACH = 24 };

const NsMover *ns_stage_mover_at(const NsStage *stage, NsBox hull, NsVec3 feet)
{
    const NsMap *map = stage->map;
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        const NsBox trigger = map->movers.items[mover->leader].trigger;
        const bool opens = mover->kind == NS_MOVER_DOOR && trigger.min.x <= trigger.max.x;
        if (!opens && mover->volume.solid_count > 0 &&
            ns_world_volume_touches(&map->world, &mover->volume, hull, ns_sub(feet, mover->rest))) {
            return mover;
        }
    }
    return NULL;
}

bool ns_stage_stand(const NsStage *stage, NsVec3 point, bool crouched, NsVec3 *feet)
{
    const NsAgent *agent = &stage->profile.agent;
    const NsBox hull = ns_agent_hull(agent, crouched);
    if (!ns_world_settle_agent(&stage->map->world, agent, hull, point,
                               1.5f * ns_agent_level_u(agent), feet)) {
        return false;
    }
    const NsBox body = ns_box_grown(ns_box_moved(hull, *feet), NS_SKIN_U, NS_SKIN_U);
    if (ns_stage_mover_at(stage, hull, *feet) != NULL) {
        return false;
    }
    for (int i = 0; i < stage->props.count; i++) {
        const NsProp *prop = &stage->props.items[i];
        if (ns_box_overlaps(ns_box_moved(prop->hull, prop->position), body)) {
            return false;
        }
    }
    return true;
}

bool ns_stage_is_unsafe(const NsStage *stage, NsVec3 feet)
{
    const NsMap *map = stage->map;
    const NsBox hull = ns_agent_hull(&stage->profile.agent, false);
    bool touches = false;
    for (int i = 0; i < map->hazards.count; i++) {
        const NsHazard *hazard = &map->hazards.items[i];
        touches |= hazard->damage_per_s > 0.0f &&
                   ns_world_volume_touches(&map->world, &hazard->volume, hull, feet);
    }
    for (int i = 0; i < map->triggers.count; i++) {
        touches |= ns_world_volume_touches(&map->world, &map->triggers.items[i].volume, hull, feet);
    }
    return touches;
}

typedef struct Search {
    const NsStage *stage;
    NsVec3 anchor;
    const NsVec3 *taken;
    NsBuckets buckets; /* of those */
    float spacing_u;
    NsVec3 best;
    float best_u;
} Search;

static void consider(Search *search, NsVec3 point)
{
    const float distance_u = ns_distance_2d(point, search->anchor);
    if (distance_u >= search->best_u) {
        return;
    }
    const NsBox room = ns_box_grown(ns_box(point, point), search->spacing_u - ELBOW_ROOM_U / 2,
                                    2 * search->stage->profile.agent.height_u);
    const int near_count = ns_buckets_search(&search->buckets, room);
    for (int i = 0; i < near_count; i++) {
        if (ns_box_contains(room, search->taken[search->buckets.found[i]])) {
            return;
        }
    }
    NsVec3 feet;
    if (ns_stage_stand(search->stage, point, false, &feet) &&
        (distance_u == 0.0f || (!ns_stage_is_unsafe(search->stage, feet) &&
                                ns_stage_is_common_ground(search->stage, feet)))) {
        search->best = feet;
        search->best_u = distance_u;
    }
}

/* The lattice's last line that way, which is kept a line wide of the area's bounds. */
static int lines_to(const Search *search, float bound_u)
{
    return (int)ns_min(bound_u / search->spacing_u + 1.0f, LATTICE_REACH);
}

static void consider_area(Search *search, const NsArea *area)
{
    consider(search, area->centre);
    const NsVec3 origin = ns_lerp(ns_area_nearest(area, search->anchor), area->centre, 0.01f);
    const NsVec3 below = ns_sub(origin, area->bounds.min);
    const NsVec3 above = ns_sub(area->bounds.max, origin);
    for (int row = -lines_to(search, below.y); row <= lines_to(search, above.y); row++) {
        for (int column = -lines_to(search, below.x); column <= lines_to(search, above.x);
             column++) {
            const NsVec3 point =
                ns_along(origin, ns_vec((float)column, (float)row, 0), search->spacing_u);
            if (ns_area_contains(area, point)) {
                consider(search, ns_area_nearest(area, point));
            }
        }
    }
}

/* Outward by links, so that nobody starts behind a wall or where the others cannot get to. */
static void search_from(Search *search, int start)
{
    const NsStage *stage = search->stage;
    const NsMesh *mesh = ns_stage_mesh(stage);
    int *queue = NS_NEW(int, mesh->areas.count);
    bool *queued = NS_NEW(bool, mesh->areas.count);
    int count = 0;
    queue[count++] = start;
    queued[start] = true;
    for (int head = 0; head < count && search->best_u == INFINITY; head++) {
        const NsArea *area = ns_mesh_area(mesh, queue[head]);
        if (!(area->flags & NS_AREA_CROUCH)) {
            consider_area(search, area);
        }
        for (int i = 0; i < area->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, queue[head], i);
            if (!queued[link->to] && ns_link_passable(link, &stage->profile.agent) &&
                ns_stage_reach(stage, link->to) >= ns_stage_reach(stage, start)) {
                queued[link->to] = true;
                queue[count++] = link->to;
            }
        }
    }
    free(queued);
    free(queue);
}

bool ns_stage_find_place(const NsStage *stage, NsVec3 anchor, const NsVec3 *taken, int taken_count,
                         NsVec3 *place)
{
    Search search = {.stage = stage,
                     .anchor = anchor,
                     .taken = taken,
                     .spacing_u = 2 * stage->profile.agent.half_width_u + ELBOW_ROOM_U,
                     .best = anchor,
                     .best_u = INFINITY};
    NsArena arena = {0};
    search.buckets = ns_buckets_make(&arena, taken_count, 2 * search.spacing_u);
    for (int i = 0; i < taken_count; i++) {
        ns_buckets_put(&search.buckets, i, taken[i]);
    }
    consider(&search, anchor);
    const int start =
        ns_mesh_nearest_area(ns_stage_mesh(stage), anchor, ANCHOR_SEARCH_U, NULL, NULL);
    if (search.best_u == INFINITY && start != NS_NO_AREA) {
        search_from(&search, start);
    }
    ns_arena_free(&arena);
    const bool found = search.best_u < INFINITY;
    if (!found && taken_count > 0) {
        ns_stage_find_place(stage, anchor, NULL, 0, &search.best);
    }
    *place = search.best;
    return found;
}
