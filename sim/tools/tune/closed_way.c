#include "sim/tools/tune/closed_way.h"

#include "nav/plan/shortest.h"
#include "nav/space/walk_search.h"

/* Passing on the other side of a pillar or a table is no way round. */
static const float DETOUR_RATIO = 2.0f, DETOUR_HALF_WIDTHS = 16.0f;

/* Where the other mesh is, from one of the baseline's areas. */
typedef struct Nearest {
    bool found;
    int area;
    NsVec3 point;
    float distance_u; /* from the centre, over the baseline's mesh */
    NsBox bounds;     /* of the way there */
} Nearest;

typedef struct Finder {
    const NsStage *stage;
    const NsMesh *own, *other;
    const NsReach *own_reach, *other_reach;
    Nearest *nearest;
    NsShortest routes;
    NsWalkSearch walk;
    NsVec3 goal;
} Finder;

static NsVec3 middle_of(const NsLink *link)
{
    return ns_lerp(link->portal[0], link->portal[1], 0.5f);
}

static bool is_walk(const Finder *finder, const NsLink *link)
{
    const NsAgent *agent = &finder->stage->profile.agent;
    return finder->own_reach[link->from] == NS_REACH_INSIDE &&
           finder->own_reach[link->to] == NS_REACH_INSIDE && ns_link_passable(link, agent) &&
           ns_leap_name(link, agent) == NULL;
}

/* The areas that the other mesh lacks take after their neighbours. */
static void find_nearest(Finder *finder)
{
    const NsMesh *own = finder->own;
    NsIntList queue = {0};
    for (int i = 0; i < own->areas.count; i++) {
        const NsVec3 centre = ns_mesh_area(own, i)->centre;
        const int area = ns_mesh_area_under(finder->other, &finder->stage->profile.agent, centre);
        if (area != NS_NO_AREA && finder->other_reach[area] == NS_REACH_INSIDE) {
            finder->nearest[i] =
                (Nearest){true, area, ns_area_nearest(ns_mesh_area(finder->other, area), centre),
                          0.0f, ns_mesh_area(own, i)->bounds};
            NS_PUSH(queue, i);
        }
    }
    for (int head = 0; head < queue.count; head++) {
        for (int i = 0; i < ns_mesh_area(own, queue.items[head])->link_count; i++) {
            const NsLink *link = ns_mesh_link(own, queue.items[head], i);
            Nearest *next = &finder->nearest[link->to];
            if (!next->found && is_walk(finder, link)) {
                *next = finder->nearest[link->from];
                next->distance_u += link->length_u;
                next->bounds = ns_box_union(next->bounds, ns_mesh_area(own, link->to)->bounds);
                NS_PUSH(queue, link->to);
            }
        }
    }
    free(queue.items);
}

static bool is_at_goal(const void *context, NsVec3 feet)
{
    const Finder *finder = context;
    return ns_within(feet, finder->goal, finder->stage->profile.agent.half_width_u);
}

static bool is_closed(Finder *finder, const NsLink *link)
{
    const NsAgent *agent = &finder->stage->profile.agent;
    const Nearest *from = &finder->nearest[link->from];
    const Nearest *to = &finder->nearest[link->to];
    if (!from->found || !to->found || from->area == to->area) {
        return false;
    }
    const float direct_u =
        from->distance_u + to->distance_u +
        ns_distance(ns_mesh_area(finder->own, link->from)->centre, middle_of(link)) +
        ns_distance(ns_mesh_area(finder->own, link->to)->centre, middle_of(link));
    if (!ns_shortest_find(&finder->routes, from->point, to->point) ||
        finder->routes.length_u <=
            ns_max(DETOUR_RATIO * direct_u, direct_u + DETOUR_HALF_WIDTHS * agent->half_width_u)) {
        return false;
    }
    /* To close a way that the body cannot take is the very cure that is sought. */
    const NsBox within =
        ns_box_grown(ns_box_union(from->bounds, to->bounds), agent->half_width_u, agent->height_u);
    NsVec3 start;
    finder->walk.within = &within;
    const bool is_real = !ns_stage_stand(finder->stage, from->point, true, &start) ||
                         !ns_stage_stand(finder->stage, to->point, true, &finder->goal) ||
                         ns_walk_may_arrive(&finder->walk, start);
    finder->walk.within = NULL;
    return is_real;
}

bool ns_find_closed_way(const NsStage *stage, int mesh, NsVec3 *position)
{
    const NsMesh *own = ns_map_mesh(stage->map, stage->baseline_mesh);
    const NsMesh *other = ns_map_mesh(stage->map, mesh);
    Finder finder = {.stage = stage,
                     .own = own,
                     .other = other,
                     .own_reach = stage->reach[stage->baseline_mesh],
                     .other_reach = stage->reach[mesh],
                     .nearest = NS_NEW(Nearest, own->areas.count),
                     .routes = ns_shortest_make(other, &stage->profile.agent, false),
                     .walk = {.world = &stage->map->world,
                              .agent = &stage->profile.agent,
                              .has_arrived = is_at_goal}};
    finder.walk.context = &finder;
    find_nearest(&finder);
    bool found = false;
    for (int i = 0; i < own->links.count && !found; i++) {
        const NsLink *link = &own->links.items[i];
        found = link->from < link->to && is_walk(&finder, link) && is_closed(&finder, link);
        *position = middle_of(link);
    }
    free(finder.walk.visited.items);
    free(finder.nearest);
    ns_shortest_free(&finder.routes);
    return found;
}
