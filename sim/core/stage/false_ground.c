/* A bake for too small a radius, or too high a climb, joins up ground that the body cannot get to.
 * A mesh that leaves that out has lost nothing. */
#include "nav/plan/shortest.h"
#include "nav/space/walk_search.h"
#include "sim/core/stage/lost_ground.h"
#include "sim/core/stage/standing_place.h"

typedef struct Finder {
    const NsMeshPair *pair;
    const NsAgent *agent;
    const NsMesh *ground;
    bool *has_leap; /* by area: a link into it, or out, is not a walk */
    bool *is_tried;
    NsWalkSearch search;
} Finder;

/* Only walks are in question, so any other link is taken at its word. */
static bool is_way_out(const void *context, NsVec3 feet)
{
    const Finder *finder = context;
    const NsMeshPair *pair = finder->pair;
    const float step_u = finder->agent->step_u;
    const int own = ns_mesh_area_under(pair->from, finder->agent, feet);
    const int other = ns_mesh_area_between(pair->to, feet, feet.z - step_u, feet.z + step_u);
    return (own != NS_NO_AREA && finder->has_leap[own]) ||
           (other != NS_NO_AREA && pair->to_reach[other] == NS_REACH_INSIDE);
}

/* One search that finds no way out answers for every area whose middle it crossed. */
static void note_tried(Finder *finder, NsVec3 feet)
{
    const NsBox near =
        ns_box_grown(ns_box(feet, feet), ns_walk_pace_u(finder->agent), finder->agent->step_u);
    NsAreaQuery query = ns_area_query(&finder->ground->index, near);
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        finder->is_tried[area] |= ns_box_contains(near, ns_mesh_area(finder->ground, area)->centre);
    }
}

static bool is_shut_in(Finder *finder, int area)
{
    if (finder->has_leap[area] || finder->is_tried[area]) {
        return !finder->has_leap[area];
    }
    const NsStandingPlace place =
        ns_stage_standing_place(finder->pair->stage, finder->ground, area);
    if (!place.found || ns_walk_may_arrive(&finder->search, place.feet)) {
        return false;
    }
    for (int i = 0; i < finder->search.visited.count; i++) {
        note_tried(finder, finder->search.visited.items[i]);
    }
    return true;
}

/* Once a room's worth of it is known to be real, the rest cannot change the verdict. */
static void discount_piece(Finder *finder, NsIntList piece, NsAreaFate *fates)
{
    const float room_u = ns_room_side_u(finder->agent);
    double real_u2 = 0;
    for (int i = 0; i < piece.count && real_u2 < room_u * room_u; i++) {
        if (is_shut_in(finder, piece.items[i])) {
            fates[piece.items[i]] = NS_AREA_NEVER_REACHED;
        } else {
            real_u2 += ns_area_size_u2(ns_mesh_area(finder->ground, piece.items[i]));
        }
    }
}

void ns_discount_false_ground(const NsMeshPair *pair, const NsMesh *ground, NsAreaFate *fates)
{
    const NsMap *map = pair->stage->map;
    const NsAgent *agent = &pair->stage->profile.agent;
    /* What moves may be a floor, and the search would not see it. */
    if (map->doors.count + map->movers.count > 0) {
        return;
    }
    NsArena scratch = {0};
    bool *is_listed = NS_ARENA_NEW(&scratch, bool, ground->areas.count);
    Finder finder = {pair,
                     agent,
                     ground,
                     NS_ARENA_NEW(&scratch, bool, ground->areas.count),
                     NS_ARENA_NEW(&scratch, bool, ground->areas.count),
                     {.world = &map->world,
                      .agent = agent,
                      .squeezes = true,
                      .has_arrived = is_way_out,
                      .context = &finder}};
    for (int i = 0; i < pair->from->links.count; i++) {
        const NsLink *link = &pair->from->links.items[i];
        if (ns_link_passable(link, agent) && ns_leap_name(link, agent) != NULL) {
            finder.has_leap[link->from] = finder.has_leap[link->to] = true;
        }
    }
    for (int first = 0; first < ground->areas.count; first++) {
        if (fates[first] >= NS_AREA_LOST && !is_listed[first]) {
            const NsIntList piece = ns_lost_piece(ground, agent, fates, first, is_listed);
            discount_piece(&finder, piece, fates);
            free(piece.items);
        }
    }
    free(finder.search.visited.items);
    ns_arena_free(&scratch);
}
