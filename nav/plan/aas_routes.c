#include "nav/plan/aas_routes.h"

#include <string.h>

#include "nav/map/aas_cache.h"
#include "nav/plan/aas_graph.h"

static const unsigned SHUNNED = NS_AAS_HARMFUL | NS_AAS_DO_NOT_ENTER | NS_AAS_ONE_TEAM;

/* From an area's way out to a goal, and that link as counted within the area. */
typedef struct Way {
    uint16_t time_cs, link;
} Way;

/* What is known of the ways to one area. Each table is made whole before it is shown. */
typedef struct Goal {
    _Atomic(const Way *) within[NS_AAS_SIDES]; /* each of its clusters, by slot */
    _Atomic(const int *) from_portals;         /* times */
    _Atomic(_Atomic uint16_t *) choices;       /* by area: 1 + its best link, or 0 if not known */
} Goal;

struct NsAasRoutes {
    const NsAas *aas;
    const NsMap *map;
    const NsAasGraph *graph;
    unsigned allowed;
    NsMoverSet closed;
    bool *is_open;                             /* by area */
    Goal *goals;                               /* by area */
    _Atomic(struct NsAasRoutes *) trespassing; /* the same, but through "do not enter" */
    struct NsAasRoutes *next;
};

static bool is_closed(const NsAasRoutes *routes, const NsAasArea *area)
{
    const NsMap *map = routes->map;
    for (int i = 0; i < map->movers.count && (area->contents & NS_AAS_MOVER); i++) {
        if (ns_mover_set_has(&routes->closed, i) &&
            ns_box_overlaps(map->movers.items[i].bounds,
                            ns_box_moved(area->bounds, ns_vec(0, 0, NS_QUAKE3_ORIGIN_HEIGHT_U)))) {
            return true;
        }
    }
    return area->disabled || (area->contents & SHUNNED & ~routes->allowed);
}

static const NsMoverSet NO_MOVERS;

bool ns_mover_set_is_empty(const NsMoverSet *set)
{
    return memcmp(set, &NO_MOVERS, sizeof *set) == 0;
}

NsAasRoutes *ns_aas_routes(const NsAas *aas, const NsMap *map, unsigned allowed,
                           const NsMoverSet *closed)
{
    closed = closed != NULL ? closed : &NO_MOVERS;
    NsAasCache *cache = aas->cache;
    pthread_mutex_lock(&cache->lock);
    cache->graph = cache->graph != NULL ? cache->graph : ns_aas_graph_make(aas, &cache->arena);
    NsAasRoutes *routes = cache->graph->routes;
    while (routes != NULL &&
           (routes->allowed != allowed || memcmp(&routes->closed, closed, sizeof *closed) != 0)) {
        routes = routes->next;
    }
    if (routes == NULL) {
        routes = NS_ARENA_NEW(&cache->arena, NsAasRoutes, 1);
        *routes = (NsAasRoutes){aas,
                                map,
                                cache->graph,
                                allowed,
                                *closed,
                                NS_ARENA_NEW(&cache->arena, bool, aas->area_count),
                                NS_ARENA_NEW(&cache->arena, Goal, aas->area_count),
                                NULL,
                                cache->graph->routes};
        for (int i = 1; i < aas->area_count; i++) {
            routes->is_open[i] = !is_closed(routes, &aas->areas[i]);
        }
        cache->graph->routes = routes;
    }
    pthread_mutex_unlock(&cache->lock);
    return routes;
}

/* Two threads may both make a table. Theirs are the same, so either will do. */
static void *new_table(const NsAasRoutes *routes, int count, size_t size)
{
    NsAasCache *cache = routes->aas->cache;
    pthread_mutex_lock(&cache->lock);
    void *table = ns_arena_allocate(&cache->arena, (size_t)count, size);
    pthread_mutex_unlock(&cache->lock);
    return table;
}

static int slot_in(const NsAasRoutes *routes, int area, int cluster)
{
    return ns_aas_slot_of(routes->aas, routes->graph, area, cluster);
}

/* First in, first out, and nothing is in it twice. */
typedef struct Queue {
    int *items;
    bool *holds;
    int capacity, head, count;
} Queue;

static Queue make_queue(NsArena *arena, int capacity)
{
    return (Queue){NS_ARENA_NEW(arena, int, capacity), NS_ARENA_NEW(arena, bool, capacity),
                   capacity, 0, 0};
}

static void enqueue(Queue *queue, int item)
{
    if (!queue->holds[item]) {
        queue->holds[item] = true;
        const int tail = queue->head + queue->count++;
        queue->items[tail < queue->capacity ? tail : tail - queue->capacity] = item;
    }
}

static int dequeue(Queue *queue)
{
    const int item = queue->items[queue->head];
    queue->head = queue->head + 1 < queue->capacity ? queue->head + 1 : 0;
    queue->count--;
    queue->holds[item] = false;
    return item;
}

/* Where an area is left for the goal. */
typedef struct Exit {
    NsVec3 point;
    int onward_cs;
    float pace_cs_per_u, least_cs; /* of the walk to it; both are 0 in the goal */
} Exit;

/* With no way yet, it wraps round to the longest time that can be kept. */
static int better_cs(Way way)
{
    return (uint16_t)(way.time_cs - 1);
}

/* The walks are those of ns_aas_crossing_cs, four at a time. */
static void relax(const NsAasInlets *inlets, const Exit *way_out, Way *ways, Queue *queue)
{
    const NsLanes x = inlets->x - way_out->point.x;
    const NsLanes y = inlets->y - way_out->point.y;
    const NsLanes z = inlets->z - way_out->point.z;
    const NsLanes walks_cs =
        ns_lanes_max(ns_lanes_sqrt(x * x + y * y + z * z) * way_out->pace_cs_per_u,
                     ns_lanes_all(way_out->least_cs));
    NsLaneMask times_cs;
    memcpy(&times_cs, inlets->time_cs, sizeof times_cs);
    times_cs += __builtin_convertvector(walks_cs, NsLaneMask) + way_out->onward_cs;
#pragma GCC unroll 4
    for (int i = 0; i < NS_LANES; i++) {
        if (times_cs[i] <= better_cs(ways[inlets->from_slot[i]])) {
            ways[inlets->from_slot[i]] = (Way){(uint16_t)times_cs[i], inlets->link[i]};
            enqueue(queue, inlets->from_slot[i]);
        }
    }
}

/* Each area keeps one way out, and those who enter it pay for the walk to that. */
static void spread_within(const NsAasRoutes *routes, int cluster, int goal, Way *ways)
{
    const NsAas *aas = routes->aas;
    NsArena scratch = {0};
    const NsAasMember *members = routes->graph->clusters[cluster].members;
    const int goal_slot = slot_in(routes, goal, cluster);
    Queue queue = make_queue(&scratch, routes->graph->clusters[cluster].size);
    ways[goal_slot].time_cs = 1;
    for (enqueue(&queue, goal_slot); queue.count > 0;) {
        const int slot = dequeue(&queue);
        const NsAasMember member = members[slot];
        const NsAasArea *area = &aas->areas[member.area];
        const Way onward = ways[slot];
        const float walks = slot != goal_slot ? 1.0f : 0.0f;
        const Exit way_out = {aas->links.items[area->links.first + onward.link].start,
                              onward.time_cs, walks * ns_aas_pace_cs_per_u(area), walks};
        const int count = routes->is_open[member.area] ? member.inlets.count : 0;
        for (int i = 0; i < count; i++) {
            relax(&routes->graph->inlets[member.inlets.first + i], &way_out, ways, &queue);
        }
    }
    ns_arena_free(&scratch);
}

/* The goal must be in the cluster. */
static inline const Way *ways_within(const NsAasRoutes *routes, int cluster, int goal)
{
    _Atomic(const Way *) *known =
        &routes->goals[goal].within[routes->aas->areas[goal].clusters[0] != cluster];
    const Way *ways = *known;
    if (ways == NULL) {
        Way *made = new_table(routes, routes->graph->clusters[cluster].size, sizeof(Way));
        spread_within(routes, cluster, goal, made);
        *known = ways = made;
    }
    return ways;
}

static void spread_between(const NsAasRoutes *routes, int goal, int *times_cs)
{
    const NsAasGraph *graph = routes->graph;
    NsArena scratch = {0};
    Queue queue = make_queue(&scratch, routes->aas->area_count);
    if (graph->places[goal].portal != NS_AAS_NOWHERE) {
        times_cs[graph->places[goal].portal] = 1;
    }
    for (enqueue(&queue, goal); queue.count > 0;) {
        const int area = dequeue(&queue);
        const NsAasPlace *place = &graph->places[area];
        const int onward_cs = area == goal ? 1 : times_cs[place->portal] + place->crossing_cs;
        for (int side = 0; side < NS_AAS_SIDES && place->slots[side] != NS_AAS_NOWHERE; side++) {
            const int cluster = routes->aas->areas[area].clusters[side];
            const NsRange portals = graph->clusters[cluster].portals;
            for (int i = portals.first; i < portals.first + portals.count; i++) {
                const int gate = graph->gates[i];
                const int within_cs =
                    ways_within(routes, cluster, area)[slot_in(routes, gate, cluster)].time_cs;
                int *known_cs = &times_cs[graph->places[gate].portal];
                if (within_cs > 0 && (*known_cs == 0 || onward_cs + within_cs < *known_cs)) {
                    *known_cs = onward_cs + within_cs;
                    enqueue(&queue, gate);
                }
            }
        }
    }
    ns_arena_free(&scratch);
}

static const int *times_from_portals(const NsAasRoutes *routes, int goal)
{
    const int *times_cs = routes->goals[goal].from_portals;
    if (times_cs == NULL) {
        int *made = new_table(routes, routes->graph->portal_count, sizeof(int));
        spread_between(routes, goal, made);
        routes->goals[goal].from_portals = times_cs = made;
    }
    return times_cs;
}

static int time_within(const NsAasRoutes *routes, int cluster, int index, const NsVec3 *feet,
                       int goal)
{
    const NsAasArea *area = &routes->aas->areas[index];
    const Way way = ways_within(routes, cluster, goal)[slot_in(routes, index, cluster)];
    return way.time_cs == 0 || feet == NULL
               ? way.time_cs
               : way.time_cs +
                     ns_aas_crossing_cs(
                         area, *feet, routes->aas->links.items[area->links.first + way.link].start);
}

static int time_by_portals(const NsAasRoutes *routes, int area, const NsVec3 *feet, int goal)
{
    const NsAasGraph *graph = routes->graph;
    const int *from_portals = times_from_portals(routes, goal);
    if (graph->places[area].portal != NS_AAS_NOWHERE) {
        return from_portals[graph->places[area].portal];
    }
    const int cluster = routes->aas->areas[area].clusters[0];
    const NsRange portals = graph->clusters[cluster].portals;
    int best_cs = NS_AAS_NO_ROUTE;
    for (int i = portals.first; i < portals.first + portals.count; i++) {
        const NsAasPlace *gate = &graph->places[graph->gates[i]];
        const int beyond_cs = from_portals[gate->portal] + gate->crossing_cs;
        if (from_portals[gate->portal] > 0 && (best_cs == 0 || beyond_cs < best_cs)) {
            const int within_cs = time_within(routes, cluster, area, feet, graph->gates[i]);
            if (within_cs > 0 && (best_cs == 0 || within_cs + beyond_cs < best_cs)) {
                best_cs = within_cs + beyond_cs;
            }
        }
    }
    return best_cs;
}

/* A bot that is in such an area already, or wants something there, may go through them all. */
static NsAasRoutes *routes_between(NsAasRoutes *routes, int area, int goal)
{
    const NsAasArea *areas = routes->aas->areas;
    if (!((areas[area].contents | areas[goal].contents) & NS_AAS_DO_NOT_ENTER)) {
        return routes;
    }
    if (routes->trespassing == NULL) {
        routes->trespassing = ns_aas_routes(routes->aas, routes->map,
                                            routes->allowed | NS_AAS_DO_NOT_ENTER, &routes->closed);
    }
    return routes->trespassing;
}

int ns_aas_time_cs(NsAasRoutes *routes, int area, const NsVec3 *feet, int goal)
{
    const NsAasArea *from = &routes->aas->areas[area];
    const NsAasArea *to = &routes->aas->areas[goal];
    if (area == goal || from->links.count == 0 || to->links.count == 0) {
        return area == goal ? 1 : NS_AAS_NO_ROUTE;
    }
    routes = routes_between(routes, area, goal);
    const int cluster = (from->is_portal ? to : from)->clusters[0];
    const bool is_shared =
        !(from->is_portal && to->is_portal) &&
        slot_in(routes, from->is_portal ? area : goal, cluster) != NS_AAS_NOWHERE;
    const int within_cs = is_shared ? time_within(routes, cluster, area, feet, goal) : 0;
    return within_cs > 0 ? within_cs : time_by_portals(routes, area, feet, goal);
}

static int choose(NsAasRoutes *routes, int area, int goal, int not_link, int not_area)
{
    const NsAas *aas = routes->aas;
    NsRange links = aas->areas[area].links;
    /* In an area with no links, the game's bots try the next one in the file, wherever that is. */
    links.count += links.count == 0 && area != NS_AAS_SOLID && links.first < aas->links.count;
    int best = NS_AAS_NO_LINK;
    int best_cs = 0;
    routes = routes_between(routes, area, goal);
    for (int i = links.first; i < links.first + links.count; i++) {
        const NsAasLink *link = &aas->links.items[i];
        const int onward_cs = link->is_usual && i != not_link && link->to != not_area &&
                                      !(aas->areas[link->to].contents & SHUNNED & ~routes->allowed)
                                  ? ns_aas_time_cs(routes, link->to, &link->end, goal)
                                  : NS_AAS_NO_ROUTE;
        if (onward_cs > 0 && (best_cs == 0 || onward_cs + link->time_cs < best_cs)) {
            best_cs = onward_cs + link->time_cs;
            best = i;
        }
    }
    return best;
}

int ns_aas_best_link(NsAasRoutes *routes, int area, int goal, int not_link, int not_area)
{
    const NsAas *aas = routes->aas;
    _Atomic uint16_t *choices = routes->goals[goal].choices;
    if (choices == NULL) {
        routes->goals[goal].choices = choices = new_table(routes, aas->area_count, sizeof *choices);
    }
    const int first = aas->areas[area].links.first;
    int best = first + atomic_load_explicit(&choices[area], memory_order_relaxed) - 1;
    if (best < first) {
        best = choose(routes, area, goal, NS_AAS_NO_LINK, NS_AAS_SOLID);
        if (best == NS_AAS_NO_LINK) {
            return best;
        }
        atomic_store_explicit(&choices[area], (uint16_t)(best - first + 1), memory_order_relaxed);
    }
    return best != not_link && aas->links.items[best].to != not_area
               ? best
               : choose(routes, area, goal, not_link, not_area);
}
