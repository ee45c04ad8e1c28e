/* Decides where walls stand. Each plate owns the air above it, up to the next plate. Its edge is
 * open only toward a floor that the mesh lets it reach, so no body can leave the floors. */
#include "nav/infer/plates.h"

static const float SKY_U = 512.0f; /* above the highest floor */
static const float IN_LINE_U = 0.05f;

/* The leeway of a wall and of a floor that passes over it, and the wall's thickness and ends. */
static const float ROOF_MARGIN_U = 2 * NS_LEEWAY_U + 4 * NS_WALL_HALF_THICKNESS_U;

enum { NONE = -1, SLOPE_PARTS_MAX = 64 };

/* A plate, and the stretch of an edge that it lies beside. */
typedef struct Cover {
    int plate;
    float start_u, end_u;
} Cover;

typedef NS_LIST(Cover) CoverList;

typedef struct Edge {
    const NsPlates *plates;
    int plate;
    NsVec3 start, direction, outward;
    float length_u;
    CoverList inside, outside;
    CoverList roofs; /* what a wall here must not rise through */
    NS_LIST(float) cuts_u;
} Edge;

static float height_at(const Edge *edge, int plate, float along_u)
{
    return ns_area_height(ns_plate(edge->plates, plate),
                          ns_along(edge->start, edge->direction, along_u));
}

static bool covers(Cover cover, float along_u)
{
    return cover.start_u <= along_u && along_u <= cover.end_u;
}

static void note_cover(Edge *edge, CoverList *list, int plate, float offset_u, float margin_u)
{
    const NsVec3 origin = ns_along(edge->start, edge->outward, offset_u);
    const NsSpan span =
        ns_area_clip_line(ns_plate(edge->plates, plate), origin, edge->direction, margin_u);
    if (span.low <= span.high) {
        const Cover cover = {plate, span.low, span.high};
        NS_PUSH(*list, cover);
        NS_PUSH(edge->cuts_u, cover.start_u);
        NS_PUSH(edge->cuts_u, cover.end_u);
        /* Where a fin may be cut short: see is_near_way_round. */
        const float hull_u = 2 * edge->plates->agent->half_width_u;
        NS_PUSH(edge->cuts_u, ns_max(cover.start_u, 0.0f) + hull_u);
        NS_PUSH(edge->cuts_u, ns_min(cover.end_u, edge->length_u) - hull_u);
    }
}

/* Patches side by side, as in a doorway of several links, are one floor if their areas are. */
static bool have_joined_areas(const NsPlates *plates, int a, int b)
{
    for (int i = 0; i < 4 && (a >= plates->area_count || b >= plates->area_count); i++) {
        const int owner_a = plates->infos.items[a].owners[i % 2];
        const int owner_b = plates->infos.items[b].owners[i / 2];
        if (owner_a == owner_b || ns_plates_find_join(plates, owner_a, owner_b) != NULL) {
            return true;
        }
    }
    return false;
}

/* A wall of no thickness is a fin that no real hull could get beside. It stops a hull's width short
 * of a floor that joins its two sides, where going round saves nothing. */
static bool is_near_way_round(const NsPlates *plates, int a, int b, NsVec3 point)
{
    for (int i = plates->infos.items[a].newest_join; i >= 0; i = plates->joins.items[i].older) {
        const int between = plates->joins.items[i].to;
        const NsVec3 nearest = ns_area_nearest(ns_plate(plates, between), point);
        if (ns_within(nearest, point, 2 * plates->agent->half_width_u) &&
            fabsf(nearest.z - point.z) <= plates->agent->step_u &&
            ns_plates_find_join(plates, between, b) != NULL) {
            return true;
        }
    }
    return false;
}

static bool may_cross(const Edge *edge, int from, int to, bool level)
{
    const NsPlates *plates = edge->plates;
    for (int i = plates->infos.items[from].newest_join; i >= 0; i = plates->joins.items[i].older) {
        const NsJoin *join = &plates->joins.items[i];
        if (join->to == to && (level || ns_dot(join->crossing, join->crossing) == 0.0f ||
                               ns_dot(join->crossing, edge->outward) > 0.3f)) {
            return true;
        }
    }
    return level && (from == to || have_joined_areas(plates, from, to));
}

/* The sides of a floor that is our own guess may hang in the air. They are left open over ground
 * that is too close below to be another storey, or a body up there could not get back to it. */
static bool hangs_over(const Edge *edge, float along_u, float drop_u, int below)
{
    const NsPlates *plates = edge->plates;
    bool runs_under = false;
    for (int i = 0; i < edge->inside.count; i++) {
        runs_under |=
            edge->inside.items[i].plate == below && covers(edge->inside.items[i], along_u);
    }
    return plates->infos.items[edge->plate].guessed && runs_under && drop_u > 0.0f &&
           drop_u < plates->agent->height_u;
}

/* Plates that overlap at one level are one floor, and share their ways out. */
static bool opens_to(const Edge *edge, float along_u, float floor_z, int to, float to_z)
{
    const float step_u = edge->plates->agent->step_u;
    const bool level = fabsf(to_z - floor_z) <= step_u;
    const NsVec3 point = ns_at_height(ns_along(edge->start, edge->direction, along_u), floor_z);
    bool open = may_cross(edge, edge->plate, to, level) ||
                hangs_over(edge, along_u, floor_z - to_z, to) ||
                (level && is_near_way_round(edge->plates, edge->plate, to, point));
    for (int i = 0; i < edge->inside.count && !open; i++) {
        const Cover cover = edge->inside.items[i];
        open = covers(cover, along_u) &&
               fabsf(height_at(edge, cover.plate, along_u) - floor_z) <= step_u &&
               may_cross(edge, cover.plate, to, level);
    }
    return open;
}

static int find_ceiling(const Edge *edge, float along_u, float floor_z, float *ceiling_z)
{
    int ceiling = NONE;
    *ceiling_z = INFINITY;
    const CoverList *roofs = edge->plates->inset != NULL ? &edge->roofs : &edge->inside;
    for (int i = 0; i < roofs->count; i++) {
        const Cover cover = roofs->items[i];
        const float z = covers(cover, along_u) ? height_at(edge, cover.plate, along_u) : INFINITY;
        if (z > floor_z + edge->plates->agent->step_u && z < *ceiling_z) {
            ceiling = cover.plate;
            *ceiling_z = z;
        }
    }
    return ceiling;
}

/* The floor that a body leaving here comes onto: the first underfoot, else the lowest above. */
static int find_exit(const Edge *edge, float along_u, float floor_z, float ceiling_z)
{
    const float stride_z = floor_z + edge->plates->agent->step_u;
    int exit = NONE;
    float exit_z = INFINITY;
    for (int i = 0; i < edge->outside.count; i++) {
        const Cover cover = edge->outside.items[i];
        const float z = covers(cover, along_u) ? height_at(edge, cover.plate, along_u) : INFINITY;
        const bool better = exit_z > stride_z ? z < exit_z : z > exit_z && z <= stride_z;
        if (better && (z < ceiling_z || (z == ceiling_z && edge->plates->inset != NULL)) &&
            opens_to(edge, along_u, floor_z, cover.plate, z)) {
            exit = cover.plate;
            exit_z = z;
        }
    }
    return exit;
}

/* A floor that runs on under this plate needs a face here to be stepped or climbed up. */
static bool needs_face_down_to(const Edge *edge, float along_u, float floor_z, int exit)
{
    const NsAgent *agent = edge->plates->agent;
    const float drop_u = floor_z - height_at(edge, exit, along_u);
    const NsJoin *join = ns_plates_find_join(edge->plates, edge->plate, exit);
    return drop_u <= agent->step_u || (join != NULL && join->climbed && drop_u <= agent->height_u);
}

static bool continues(const NsWall *wall, const NsWall *next)
{
    const float share =
        ns_distance_2d(wall->foot[0], wall->foot[1]) / ns_distance_2d(wall->foot[0], next->foot[1]);
    const float top_z = wall->top_z[0] + share * (next->top_z[1] - wall->top_z[0]);
    return wall->plate == next->plate && ns_within(wall->foot[1], next->foot[0], IN_LINE_U) &&
           ns_within(wall->foot[1], ns_lerp(wall->foot[0], next->foot[1], share), IN_LINE_U) &&
           fabsf(top_z - wall->top_z[1]) <= IN_LINE_U && fabsf(top_z - next->top_z[0]) <= IN_LINE_U;
}

/* Near a vertex, what lies just beyond an edge may be a later polygon of the fan round it. */
static bool is_shared(const Edge *edge, float along_u, float floor_z)
{
    const NsMesh *mesh = edge->plates->inset;
    if (mesh == NULL || edge->plate >= edge->plates->area_count) {
        return false;
    }
    const NsVec3 point = ns_at_height(ns_along(edge->start, edge->direction, along_u), floor_z);
    for (int i = 0; i < ns_mesh_area(mesh, edge->plate)->link_count; i++) {
        const NsLink *link = ns_mesh_link(mesh, edge->plate, i);
        if (link->kind == NS_LINK_PORTAL && !link->closed && link->gap_u <= NS_SEAM_U &&
            fabsf(height_at(edge, link->to, along_u) - floor_z) < NS_SLAB_THICKNESS_U / 2 &&
            ns_dot(link->outward, edge->outward) > 0.99f &&
            ns_distance_2d(ns_nearest_on_segment_2d(link->portal[0], link->portal[1], point),
                           point) <= IN_LINE_U) {
            return true;
        }
    }
    return false;
}

static void wall_stretch(const Edge *edge, const float ends_u[2], NsWallList *walls)
{
    const float middle_u = (ends_u[0] + ends_u[1]) / 2;
    const float floor_z = height_at(edge, edge->plate, middle_u);
    if (is_shared(edge, middle_u, floor_z)) {
        return;
    }
    float ceiling_z = 0.0f;
    const int ceiling = find_ceiling(edge, middle_u, floor_z, &ceiling_z);
    const int exit = find_exit(edge, middle_u, floor_z, ceiling_z);
    const int cap = exit != NONE ? exit : ceiling;
    const bool faced = exit != NONE && needs_face_down_to(edge, middle_u, floor_z, exit);
    NsWall wall = {.outward = edge->outward, .plate = edge->plate};
    float tallest_u = 0.0f;
    for (int end = 0; end < 2; end++) {
        const float own_z = height_at(edge, edge->plate, ends_u[end]);
        const float cap_z = cap != NONE ? height_at(edge, cap, ends_u[end])
                                        : edge->plates->index.bounds.max.z + SKY_U;
        const float foot_z = faced ? ns_min(own_z, cap_z) : own_z;
        const float top_z = ns_max(own_z, cap_z);
        tallest_u = ns_max(tallest_u, top_z - foot_z);
        /* Both ends are sunk into the slabs that they meet. */
        wall.foot[end] = ns_at_height(ns_along(edge->start, edge->direction, ends_u[end]),
                                      foot_z - NS_SLAB_THICKNESS_U);
        wall.top_z[end] = top_z - NS_SLAB_THICKNESS_U / 4;
    }
    if (tallest_u < NS_SLAB_THICKNESS_U / 2) {
        return;
    }
    NsWall *last = walls->count > 0 ? &walls->items[walls->count - 1] : NULL;
    if (last != NULL && continues(last, &wall)) {
        last->foot[1] = wall.foot[1];
        last->top_z[1] = wall.top_z[1];
    } else {
        NS_PUSH(*walls, wall);
    }
}

static int order_floats(const void *a, const void *b)
{
    return NS_ORDER(*(const float *)a, *(const float *)b);
}

static void wall_edge(Edge *edge, NsVec3 end, NsWallList *walls)
{
    const bool is_inset = edge->plates->inset != NULL;
    edge->roofs.count = edge->inside.count = edge->outside.count = edge->cuts_u.count = 0;
    NsAreaQuery query =
        ns_area_query(&edge->plates->index, ns_box_grown(ns_box_between(edge->start, end),
                                                         is_inset ? ROOF_MARGIN_U : 1.0f, 0));
    for (int other; (other = ns_area_query_next(&query)) != NS_NO_AREA;) {
        if (other != edge->plate) {
            note_cover(edge, &edge->inside, other, -NS_SEAM_U, 0.0f);
            note_cover(edge, &edge->outside, other, NS_SEAM_U, 0.0f);
        }
        if (is_inset &&
            ns_plate(edge->plates, other)->bounds.max.z >
                ns_min(edge->start.z, end.z) + edge->plates->agent->step_u &&
            other != edge->plate) {
            note_cover(edge, &edge->roofs, other, 0.0f, ROOF_MARGIN_U);
        }
    }
    const float length_u = edge->length_u;
    /* A stretch is judged at its middle, so a sloping edge is taken half a step at a time. */
    const int parts = (int)ns_min(fabsf(end.z - edge->start.z) * 2 / edge->plates->agent->step_u,
                                  SLOPE_PARTS_MAX) +
                      1;
    for (int i = 1; i < parts; i++) {
        NS_PUSH(edge->cuts_u, length_u * (float)i / (float)parts);
    }
    ns_sort(edge->cuts_u.items, edge->cuts_u.count, sizeof(float), order_floats);
    float start_u = 0.0f;
    for (int i = 0; i < edge->cuts_u.count; i++) {
        const float cut_u = edge->cuts_u.items[i];
        if (cut_u > start_u + NS_SEAM_U && cut_u < length_u - NS_SEAM_U) {
            wall_stretch(edge, (const float[]){start_u, cut_u}, walls);
            start_u = cut_u;
        }
    }
    wall_stretch(edge, (const float[]){start_u, length_u}, walls);
}

void ns_infer_walls(const NsPlates *plates, NsWallList *walls)
{
    Edge edge = {.plates = plates};
    for (edge.plate = 0; edge.plate < plates->shapes.count; edge.plate++) {
        const NsArea *shape = ns_plate(plates, edge.plate);
        for (int i = 0; i < shape->corner_count; i++) {
            const NsVec3 end = ns_area_corner(shape, i + 1);
            edge.start = shape->corners[i];
            edge.direction = ns_heading(edge.start, end);
            edge.length_u = ns_distance_2d(edge.start, end);
            edge.outward = ns_area_outward(shape, i);
            wall_edge(&edge, end, walls);
        }
    }
    free(edge.roofs.items);
    free(edge.inside.items);
    free(edge.outside.items);
    free(edge.cuts_u.items);
}
