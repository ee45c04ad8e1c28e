#include "nav/plan/shortest.h"

/* A point on an edge or a corner is in every area there. */
static const float TOUCH_U = 0.02f;
static const float STRAIGHT_U = 0.01f;

enum { LEAP_POINTS_MAX = 3, LAYING_PASSES = 3 };

/* A node of the search is one of the ways to a link. */
enum { WAYS_PER_LINK = 4 };

/* The last point that the line through a link must pass, wherever it goes next. */
typedef struct NsAnchor {
    NsVec3 position;
    float cost_u;
    int node;        /* the last that is behind it, or NS_NO_NODE */
    float ends_u[2]; /* the cost to each end of the link's gate */
} NsAnchor;

NsShortest ns_shortest_make(const NsMesh *mesh, const NsAgent *agent, bool keeps_to_lanes)
{
    NsShortest search = {.mesh = mesh, .agent = *agent, .keeps_to_lanes = keeps_to_lanes};
    const int count = mesh->links.count * WAYS_PER_LINK + 1;
    search.frontier = ns_frontier_make(&search.arena, count);
    search.anchors = NS_ARENA_NEW(&search.arena, NsAnchor, count);
    search.nodes = NS_ARENA_NEW(&search.arena, int, count);
    search.gates = NS_ARENA_NEW(&search.arena, NsGate, count);
    search.crossings = NS_ARENA_NEW(&search.arena, NsVec3, count);
    search.aims = NS_ARENA_NEW(&search.arena, NsVec3, count);
    search.links = (NsIntList){NS_NEW(int, count), 0, count};
    /* Room for a path that takes every link, so that a search in a match allocates nothing. */
    search.points.capacity = mesh->links.count * (1 + LEAP_POINTS_MAX) + 2;
    search.points.items = NS_NEW(NsVec3, search.points.capacity);
    for (int i = 0; i < mesh->links.count; i++) {
        if (mesh->links.items[i].kind == NS_LINK_TELEPORT) {
            NS_PUSH(search.exits, mesh->links.items[i].arrival);
        }
    }
    return search;
}

void ns_shortest_free(NsShortest *search)
{
    free(search->links.items);
    free(search->points.items);
    free(search->exits.items);
    ns_arena_free(&search->arena);
}

static const NsLink *link_at(const NsShortest *search, int link)
{
    return &search->mesh->links.items[link];
}

static NsGate gate_of(const NsShortest *search, int link)
{
    return search->keeps_to_lanes ? ns_lane_gate(link_at(search, link))
                                  : ns_portal_gate(link_at(search, link), 0.0f);
}

static bool touches(const NsShortest *search, int area, NsVec3 point)
{
    return ns_within(ns_area_nearest(ns_mesh_area(search->mesh, area), point), point, TOUCH_U);
}

const char *ns_leap_name(const NsLink *link, const NsAgent *agent)
{
    static const char *const FLIGHTS[] = {
        [NS_LINK_FALL] = "drop",         [NS_LINK_JUMP] = "jump", [NS_LINK_JUMP_PAD] = "jump_pad",
        [NS_LINK_TELEPORT] = "teleport", [NS_LINK_SWIM] = "swim", [NS_LINK_RIDE] = "ride"};
    return link->kind != NS_LINK_PORTAL    ? FLIGHTS[link->kind]
           : link->ladder != NS_NO_LADDER  ? "ladder"
           : link->rise_u < -agent->step_u ? "drop"
           : link->gap_u > NS_GAP_MIN_U    ? "jump"
           : link->rise_u > agent->step_u  ? "climb"
                                           : NULL;
}

static bool is_leap(const NsShortest *search, const NsLink *link)
{
    return ns_leap_name(link, &search->agent) != NULL;
}

/* Writes the points after the take-off, and returns how many. The last is the landing. */
static int leap(const NsShortest *search, const NsLink *link, NsVec3 take_off, NsVec3 *points)
{
    const NsArea *to = ns_mesh_area(search->mesh, link->to);
    if (link->ladder == NS_NO_LADDER) {
        points[0] = link->kind == NS_LINK_PORTAL ? ns_area_nearest(to, take_off) : link->arrival;
        return 1;
    }
    const NsVec3 column = search->mesh->ladders.items[link->ladder].column;
    points[2] = ns_area_nearest(to, column);
    points[0] = ns_at_height(column, take_off.z);
    points[1] = ns_at_height(column, points[2].z);
    return LEAP_POINTS_MAX;
}

/* Turning back at a gate for a point is as far as going on to its mirror image. */
static NsVec3 mirrored_beyond(NsGate gate, NsVec3 point)
{
    const NsVec3 onward = ns_left_of(ns_heading(gate.left, gate.right));
    return ns_along(point, onward, -2 * ns_min(ns_dot(ns_sub(point, gate.left), onward), 0.0f));
}

static float taut_length(NsVec3 from, const NsGate *gates, int count, NsVec3 goal)
{
    float length_u = 0.0f;
    for (int first = 0; first <= count;) {
        const NsCorner corner = ns_funnel_corner(from, gates + first, count - first, goal);
        length_u += ns_distance(from, corner.position);
        from = corner.position;
        first += corner.gate + 1;
    }
    return length_u;
}

static void move_anchor(NsAnchor *anchor, NsVec3 position)
{
    anchor->cost_u += ns_distance(anchor->position, position);
    anchor->position = position;
}

/* Lists the links after the node `since`, up to the node `via` and then `link`, and their gates. */
static void gather(NsShortest *search, int since, int via, int link)
{
    const int count = ns_frontier_trace(&search->frontier, since, via, search->nodes,
                                        search->frontier.node_count);
    search->links.count = 0;
    for (int i = 0; i <= count; i++) {
        NS_PUSH(search->links, i < count ? search->nodes[i] / WAYS_PER_LINK : link);
        search->gates[i] = gate_of(search, search->links.items[i]);
    }
}

/* Moves the anchor on as far as it is sure, and returns the least that the whole path can be. */
static float price_stride(NsShortest *search, NsAnchor *anchor, NsVec3 goal)
{
    const NsGate *gates = search->gates;
    const int last = search->links.count - 1;
    int first = 0;
    while (first < last) {
        const NsCorner left =
            ns_funnel_corner(anchor->position, gates + first, last - first, gates[last].left);
        const NsCorner right =
            ns_funnel_corner(anchor->position, gates + first, last - first, gates[last].right);
        if (first + left.gate == last || first + right.gate == last ||
            !ns_within(left.position, right.position, 0.0f)) {
            break;
        }
        move_anchor(anchor, left.position);
        first += (left.gate < right.gate ? left.gate : right.gate) + 1;
        anchor->node = search->nodes[first - 1];
    }
    for (int end = 0; end < 2; end++) {
        anchor->ends_u[end] =
            anchor->cost_u + taut_length(anchor->position, gates + first, last - first,
                                         end == 0 ? gates[last].left : gates[last].right);
    }
    return anchor->cost_u + taut_length(anchor->position, gates + first, last + 1 - first,
                                        mirrored_beyond(gates[last], goal));
}

static float price_leap(NsShortest *search, NsAnchor *anchor, NsVec3 aim, NsVec3 goal)
{
    const int count = search->links.count;
    ns_funnel_crossings(anchor->position, search->gates, count, aim, search->crossings);
    for (int i = 0; i < count; i++) {
        move_anchor(anchor, search->crossings[i]);
    }
    anchor->ends_u[0] =
        anchor->cost_u + ns_distance(anchor->position, search->gates[count - 1].left);
    anchor->ends_u[1] =
        anchor->cost_u + ns_distance(anchor->position, search->gates[count - 1].right);
    const NsLink *link = link_at(search, search->links.items[count - 1]);
    NsVec3 points[LEAP_POINTS_MAX];
    const int point_count = leap(search, link, anchor->position, points);
    anchor->position = link->kind == NS_LINK_TELEPORT ? link->arrival : anchor->position;
    for (int i = 0; i < point_count; i++) {
        move_anchor(anchor, points[i]);
    }
    return anchor->cost_u + ns_distance(anchor->position, goal);
}

static bool may_take(const NsShortest *search, int via, int index)
{
    NsLink link = *link_at(search, index);
    link.closed &= search->keeps_to_lanes || link.too_long;
    return ns_link_passable(&link, &search->agent) &&
           (via == NS_NO_NODE || link_at(search, via / WAYS_PER_LINK)->from != link.to);
}

static bool is_as_good(const NsAnchor *anchor, const NsAnchor *other)
{
    return anchor->ends_u[0] <= other->ends_u[0] + TOUCH_U &&
           anchor->ends_u[1] <= other->ends_u[1] + TOUCH_U;
}

/* Which node a new way to the link gets: none if another is as good to both ends of its gate. */
static int node_for(const NsShortest *search, int link, const NsAnchor *anchor, float total_u)
{
    int chosen = NS_NO_NODE;
    for (int node = link * WAYS_PER_LINK; node < (link + 1) * WAYS_PER_LINK; node++) {
        const NsSearchNode *record = &search->frontier.nodes[node];
        if (record->search != search->frontier.search) {
            return chosen != NS_NO_NODE ? chosen : node;
        }
        if (is_as_good(&search->anchors[node], anchor)) {
            return NS_NO_NODE;
        }
        if (record->heap_index >= 0 && total_u <= record->cost &&
            is_as_good(anchor, &search->anchors[node])) {
            chosen = node;
        }
    }
    return chosen;
}

static void offer(NsShortest *search, int link, int via, NsAnchor anchor, float total_u,
                  NsVec3 goal)
{
    if (search->from_exit_u < INFINITY && !touches(search, link_at(search, link)->to, goal)) {
        const NsGate gate = gate_of(search, link);
        const float to_gate_u =
            (anchor.ends_u[0] + anchor.ends_u[1] - ns_distance(gate.left, gate.right)) / 2;
        total_u = ns_min(total_u, ns_max(to_gate_u, anchor.cost_u) + search->from_exit_u);
    }
    const int node = node_for(search, link, &anchor, total_u);
    if (node != NS_NO_NODE) {
        anchor.node = is_leap(search, link_at(search, link)) ? node : anchor.node;
        search->anchors[node] = anchor;
        ns_frontier_reach(&search->frontier, node, via, total_u, 0.0f);
    }
}

static void leave_area(NsShortest *search, int area, int via, NsAnchor start, NsVec3 goal)
{
    const NsArea *here = ns_mesh_area(search->mesh, area);
    for (int link = here->first_link; link < here->first_link + here->link_count; link++) {
        if (!may_take(search, via, link)) {
            continue;
        }
        gather(search, start.node, via, link);
        /* The way on from a leap may not be toward the goal, so its ends are tried too. */
        const bool leaps = is_leap(search, link_at(search, link));
        const NsGate gate = gate_of(search, link);
        const NsVec3 aims[] = {mirrored_beyond(gate, goal), gate.left, gate.right};
        for (int i = 0; i < (leaps ? NS_COUNT_OF(aims) : 1); i++) {
            NsAnchor anchor = start;
            const float total_u = leaps ? price_leap(search, &anchor, aims[i], goal)
                                        : price_stride(search, &anchor, goal);
            offer(search, link, via, anchor, total_u, goal);
        }
    }
}

static bool find_links(NsShortest *search, NsVec3 from, NsVec3 to)
{
    search->from_exit_u = INFINITY;
    for (int i = 0; i < search->exits.count; i++) {
        search->from_exit_u = ns_min(search->from_exit_u, ns_distance(search->exits.items[i], to));
    }
    ns_frontier_restart(&search->frontier);
    NsAreaQuery query =
        ns_area_query(&search->mesh->index, ns_box_grown(ns_box(from, from), TOUCH_U, 0.0f));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        if (touches(search, area, from) && touches(search, area, to)) {
            search->start_area = area;
            search->links.count = 0;
            return true;
        }
        if (touches(search, area, from)) {
            leave_area(search, area, NS_NO_NODE, (NsAnchor){.position = from, .node = NS_NO_NODE},
                       to);
        }
    }
    for (int node; (node = ns_frontier_pop(&search->frontier)) != NS_NO_NODE;) {
        const int link = node / WAYS_PER_LINK;
        const int area = link_at(search, link)->to;
        if (touches(search, area, to)) {
            gather(search, NS_NO_NODE, search->frontier.nodes[node].via, link);
            search->start_area = link_at(search, search->links.items[0])->from;
            return true;
        }
        leave_area(search, area, node, search->anchors[node], to);
    }
    return false;
}

/* A point in line with its neighbours is left out. */
static void add_point(NsShortest *search, NsVec3 point)
{
    NsPointList *points = &search->points;
    const NsVec3 *end = points->items + points->count;
    const double x = (double)point.x - end[-1].x;
    const double y = (double)point.y - end[-1].y;
    const double z = (double)point.z - end[-1].z;
    search->length_u += sqrt(x * x + y * y + z * z);
    points->count -= points->count > search->kept_points &&
                     ns_within(ns_nearest_on_segment(end[-2], point, end[-1]), end[-1], STRAIGHT_U);
    NS_PUSH(*points, point);
}

/* Lays a taut line from leap to leap. Where a leap is best taken depends on the corner after it,
 * so each pass aims at the corners that the one before found. */
static void lay_points(NsShortest *search, NsVec3 from, NsVec3 to)
{
    const int count = search->links.count;
    search->points.count = 0;
    search->length_u = 0.0;
    search->kept_points = 1;
    NS_PUSH(search->points, from);
    for (int first = 0, end = 0; first < count; first = end) {
        const NsLink *link = NULL;
        do {
            link = link_at(search, search->links.items[end++]);
        } while (end < count && !is_leap(search, link));
        const NsGate *gates = search->gates + first;
        const NsVec3 aim = is_leap(search, link)
                               ? mirrored_beyond(search->gates[end - 1], search->aims[end - 1])
                               : to;
        ns_funnel_crossings(from, gates, end - first, aim, search->crossings);
        const NsCorner corner =
            ns_funnel_corner(from, gates, end - first - is_leap(search, link),
                             is_leap(search, link) ? search->crossings[end - first - 1] : to);
        if (first > 0) {
            search->aims[first - 1] = corner.position;
        }
        for (int i = 0; i < end - first; i++) {
            add_point(search, from = search->crossings[i]);
        }
        if (link->kind == NS_LINK_TELEPORT) {
            NS_PUSH(search->points, from = link->arrival);
            search->kept_points = search->points.count;
            continue;
        }
        NsVec3 points[LEAP_POINTS_MAX];
        const int point_count = is_leap(search, link) ? leap(search, link, from, points) : 0;
        for (int i = 0; i < point_count; i++) {
            add_point(search, from = points[i]);
        }
    }
    add_point(search, to);
}

bool ns_shortest_find(NsShortest *search, NsVec3 from, NsVec3 to)
{
    if (!find_links(search, from, to)) {
        return false;
    }
    for (int i = 0; i < search->links.count; i++) {
        search->aims[i] = to;
    }
    for (int pass = 0; pass < LAYING_PASSES; pass++) {
        lay_points(search, from, to);
    }
    return true;
}
