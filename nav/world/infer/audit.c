#include "nav/world/infer/audit.h"

const char *const NS_FINDING_NAMES[NS_FINDING_KIND_COUNT] = {"no_fit", "closed_link", "open_way",
                                                             "no_floor"};

static const float SAMPLE_SPACING_U = 12.0f;
static const float INSET_U = 1.0f;
static const float STRIDE_U = 4.0f;
static const float STRAY_U = 40.0f; /* how far past an edge a way out is followed */
static const float FALL_U = 4 * NS_COORDINATE_MAX_U;

enum { SAMPLES_ACROSS_MAX = 32 };

typedef struct Audit {
    const NsWorld *world;
    const NsMesh *mesh;
    const NsAgent *agent;
    NsBox hull;
    NsFindingList findings;
} Audit;

static void report(Audit *audit, NsFindingKind kind, int area, int other, NsVec3 position)
{
    for (int i = audit->findings.count - 1; i >= 0 && audit->findings.items[i].area == area; i--) {
        if (audit->findings.items[i].kind == kind && audit->findings.items[i].other == other) {
            return;
        }
    }
    const NsFinding finding = {kind, area, other, position};
    NS_PUSH(audit->findings, finding);
}

/* Moves as far as it can; true if that was all the way. */
static bool move(const Audit *audit, NsVec3 *feet, NsVec3 to)
{
    const NsHit hit = ns_world_sweep(audit->world, audit->hull, *feet, to);
    *feet = ns_hit_position(hit, *feet, to);
    return !ns_hit_something(hit);
}

/* Up by `lift_u`, across, and down. False if there is no floor to come down on. */
static bool stride(const Audit *audit, NsVec3 *feet, NsVec3 to, float lift_u)
{
    move(audit, feet, ns_raised(*feet, lift_u));
    move(audit, feet, ns_at_height(to, feet->z));
    const NsVec3 top = *feet;
    /* A short drop first: a fraction of the long one is too coarse to stay above the floor. */
    if (!move(audit, feet, ns_raised(top, -1024.0f))) {
        return true;
    }
    const bool bottomless = move(audit, feet, ns_raised(top, -FALL_U));
    *feet = bottomless ? top : ns_raised(*feet, INSET_U);
    return !bottomless;
}

static void walk(const Audit *audit, NsVec3 *feet, NsVec3 to, float lift_u)
{
    const NsVec3 start = *feet;
    const int strides = (int)(ns_plan_distance(start, to) / STRIDE_U) + 1;
    for (int i = 1; i <= strides; i++) {
        stride(audit, feet, ns_lerp(start, to, (float)i / (float)strides), lift_u);
    }
}

/* The point of the area nearest to `point`, drawn in by `inset_u` toward its centre. */
static NsVec3 inside(const NsArea *area, NsVec3 point, float inset_u)
{
    NsVec3 spot = ns_area_nearest(area, point);
    const NsVec3 inward = ns_sub(area->centre, spot);
    if (area->is_rectangle) {
        const NsVec3 half = ns_sub(area->bounds.max, area->centre);
        const NsVec3 room = {ns_max(half.x - inset_u, 0.0f), ns_max(half.y - inset_u, 0.0f), 0.0f};
        spot.x = area->centre.x - ns_clamp(inward.x, -room.x, room.x);
        spot.y = area->centre.y - ns_clamp(inward.y, -room.y, room.y);
    } else {
        spot =
            ns_along(spot, ns_unit(ns_plan(inward)), ns_min(inset_u, ns_length(ns_plan(inward))));
    }
    return ns_area_nearest(area, spot);
}

static bool stand(const Audit *audit, NsVec3 spot, NsVec3 *feet)
{
    return ns_world_settle(audit->world, audit->agent, audit->hull, spot, audit->agent->step_u,
                           feet);
}

static int samples_over(float length_u)
{
    return (int)ns_min(length_u / SAMPLE_SPACING_U, SAMPLES_ACROSS_MAX) + 1;
}

static void check_fit(Audit *audit, int index)
{
    const NsArea *area = ns_mesh_area(audit->mesh, index);
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    const int columns = samples_over(size.x);
    const int rows = samples_over(size.y);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            const NsVec3 offset = {size.x * (float)column / (float)columns,
                                   size.y * (float)row / (float)rows, 0.0f};
            const NsVec3 spot = inside(area, ns_add(area->bounds.min, offset), INSET_U);
            NsVec3 feet;
            if (!stand(audit, spot, &feet)) {
                report(audit, NS_FINDING_NO_FIT, index, NS_NO_AREA, spot);
            }
        }
    }
}

static bool is_on(const Audit *audit, const NsArea *area, NsVec3 feet)
{
    const NsVec3 spot = ns_area_nearest(area, feet);
    return ns_plan_distance(spot, feet) <= INSET_U &&
           fabsf(spot.z - feet.z) <= audit->agent->step_u;
}

static bool crosses_at(const Audit *audit, const NsLink *link, float share)
{
    const NsArea *from = ns_mesh_area(audit->mesh, link->from);
    const NsArea *to = ns_mesh_area(audit->mesh, link->to);
    const NsVec3 portal = ns_lerp(link->portal[0], link->portal[1], share);
    /* Where the areas overlap, the crossing is at the upper one's edge. */
    NsVec3 start = ns_area_nearest(to, portal);
    float enter_u = 0.0f;
    float leave_u = 0.0f;
    if (link->rise_u > 0.0f &&
        ns_area_clip_line(to, portal, link->outward, 0, &enter_u, &leave_u)) {
        start = ns_along(portal, link->outward, ns_min(enter_u - STRIDE_U, 0.0f));
    }
    NsVec3 feet;
    if (!stand(audit, inside(from, start, INSET_U), &feet)) {
        return false;
    }
    const NsVec3 end = inside(to, feet, STRIDE_U);
    const float lift_u = ns_max(end.z - feet.z, 0.0f) + audit->agent->step_u;
    if (link->rise_u < 0.0f && link->gap_u < INSET_U) {
        walk(audit, &feet, ns_along(portal, link->outward, STRIDE_U), lift_u);
    }
    walk(audit, &feet, inside(to, feet, STRIDE_U), lift_u);
    return is_on(audit, to, feet);
}

static bool climbs(const Audit *audit, const NsLink *link)
{
    const NsVec3 column = audit->mesh->ladders.items[link->ladder].column;
    const NsArea *to = ns_mesh_area(audit->mesh, link->to);
    const NsVec3 end = inside(to, column, INSET_U);
    NsVec3 feet;
    if (!stand(audit, inside(ns_mesh_area(audit->mesh, link->from), column, INSET_U), &feet)) {
        return false;
    }
    walk(audit, &feet, column, audit->agent->step_u);
    move(audit, &feet, ns_at_height(feet, ns_max(end.z, feet.z) + STRIDE_U));
    move(audit, &feet, ns_at_height(end, feet.z));
    walk(audit, &feet, end, audit->agent->step_u);
    return is_on(audit, to, feet);
}

static void check_link(Audit *audit, const NsLink *link)
{
    const bool open = link->ladder != NS_NO_LADDER
                          ? climbs(audit, link)
                          : crosses_at(audit, link, 0.5f) || crosses_at(audit, link, 0.2f) ||
                                crosses_at(audit, link, 0.8f);
    if (!open) {
        report(audit, NS_FINDING_CLOSED_LINK, link->from, link->to,
               ns_lerp(link->portal[0], link->portal[1], 0.5f));
    }
}

/* Whether links, taken either way, lead from one area to the other without leaving `region`. */
static bool joined_within(const Audit *audit, int from, int to, NsBox region)
{
    const NsMesh *mesh = audit->mesh;
    NsIntList areas = {0};
    NsAreaQuery query = ns_area_query(&mesh->index, region);
    NS_PUSH(areas, from);
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        if (area != from) {
            NS_PUSH(areas, area);
        }
    }
    /* The front of the list holds the areas reached so far. */
    bool joined = false;
    for (int head = 0, reached = 1; head < reached && !joined; head++) {
        const int here = areas.items[head];
        joined = here == to;
        for (int i = reached; i < areas.count; i++) {
            const int next = areas.items[i];
            if (ns_mesh_find_link(mesh, here, next) != NULL ||
                ns_mesh_find_link(mesh, next, here) != NULL) {
                areas.items[i] = areas.items[reached];
                areas.items[reached++] = next;
            }
        }
    }
    free(areas.items);
    return joined;
}

static bool shares_ladder(const NsMesh *mesh, int a, int b)
{
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (link->ladder != NS_NO_LADDER &&
            ((link->from == a && link->to == b) || (link->from == b && link->to == a))) {
            return true;
        }
    }
    return false;
}

static void check_way_out(Audit *audit, int index, NsVec3 feet, NsVec3 outward, float lift_u)
{
    const NsVec3 start = feet;
    if (!stride(audit, &feet, ns_along(feet, outward, STRAY_U), lift_u)) {
        report(audit, NS_FINDING_NO_FLOOR, index, NS_NO_AREA, feet);
        return;
    }
    const int other = ns_mesh_area_between(audit->mesh, feet, feet.z - INSET_U, feet.z + INSET_U);
    if (other != NS_NO_AREA && other != index &&
        ns_mesh_find_link(audit->mesh, index, other) == NULL &&
        !joined_within(audit, index, other,
                       ns_box_grown(ns_box_between(start, feet), STRAY_U, 0)) &&
        !shares_ladder(audit->mesh, index, other)) {
        report(audit, NS_FINDING_OPEN_WAY, index, other, start);
    }
}

static void check_edges(Audit *audit, int index)
{
    const NsArea *area = ns_mesh_area(audit->mesh, index);
    for (int edge = 0; edge < area->corner_count; edge++) {
        const NsVec3 end = ns_area_corner(area, edge + 1);
        const NsVec3 outward = ns_area_outward(area, edge);
        const int samples = samples_over(ns_plan_distance(area->corners[edge], end));
        for (int i = 0; i <= samples; i++) {
            const NsVec3 spot = ns_lerp(area->corners[edge], end, (float)i / (float)samples);
            NsVec3 feet;
            if (stand(audit, inside(area, spot, INSET_U), &feet)) {
                check_way_out(audit, index, feet, outward, INSET_U);
                check_way_out(audit, index, feet, outward, audit->agent->step_u);
                check_way_out(audit, index, feet, outward, audit->agent->height_u);
            }
        }
    }
}

NsFindingList ns_audit_world(const NsWorld *world, const NsMesh *mesh, const NsAgent *agent)
{
    Audit audit = {world, mesh, agent, ns_agent_hull(agent, true), {0}};
    for (int area = 0; area < mesh->areas.count; area++) {
        check_fit(&audit, area);
        for (int i = 0; i < ns_mesh_area(mesh, area)->link_count; i++) {
            check_link(&audit, ns_mesh_link(mesh, area, i));
        }
        check_edges(&audit, area);
    }
    return audit.findings;
}
