#include "nav/formats/godot/polyhedron.h"

#include "nav/formats/model/hull.h"

/* Anything thinner is left by rounding, as where a door is cut exactly as deep as its wall. */
static const float SLIVER_M = 0.001f;

enum { SIDE_CORNERS_MAX = 2 * NS_CONVEX_PLANES_MAX };

typedef struct Polygon {
    NsVec3 corners[SIDE_CORNERS_MAX];
    int count;
} Polygon;

static float height_over(NsPlane plane, NsVec3 point)
{
    return ns_dot(plane.normal, point) - plane.distance_u;
}

/* New corners are put right on the plane, so that a box stays exactly a box. */
static void cut_polygon(const NsVec3 *corners, int count, NsPlane plane, Polygon *kept)
{
    kept->count = ns_cut_polygon(corners, count, plane, kept->corners, SIDE_CORNERS_MAX);
    for (int i = 0; i < kept->count && ns_is_axial(plane.normal); i++) {
        const float height = height_over(plane, kept->corners[i]);
        if (fabsf(height) < SLIVER_M / 8) {
            kept->corners[i] = ns_along(kept->corners[i], plane.normal, -height);
        }
    }
}

static void add_side(NsPolyhedron *solid, NsPlane plane, const Polygon *polygon)
{
    const NsPolyhedronSide side = {plane, solid->corners.count, polygon->count};
    for (int i = 0; i < polygon->count && polygon->count >= 3; i++) {
        NS_PUSH(solid->corners, polygon->corners[i]);
    }
    if (polygon->count >= 3) {
        NS_PUSH(solid->sides, side);
    }
}

/* The part of `plane` that lies within the solid. */
static void add_section(NsPolyhedron *to, const NsPolyhedron *solid, NsPlane plane)
{
    const NsVec3 middle = ns_box_centre(solid->bounds);
    const NsVec3 centre = ns_along(middle, plane.normal, -height_over(plane, middle));
    const NsVec3 u = ns_unit(
        ns_cross(plane.normal, fabsf(plane.normal.z) > 0.7f ? ns_vec(1, 0, 0) : ns_vec(0, 0, 1)));
    const NsVec3 v = ns_cross(plane.normal, u);
    const float size = ns_distance(solid->bounds.min, solid->bounds.max);
    Polygon polygons[2];
    polygons[0].count = 4;
    for (int i = 0; i < 4; i++) {
        polygons[0].corners[i] = ns_along(ns_along(centre, u, i == 1 || i == 2 ? size : -size), v,
                                          i >= 2 ? size : -size);
    }
    int latest = 0;
    for (int i = 0; i < solid->sides.count; i++, latest = 1 - latest) {
        cut_polygon(polygons[latest].corners, polygons[latest].count, solid->sides.items[i].plane,
                    &polygons[1 - latest]);
    }
    add_side(to, plane, &polygons[latest]);
}

static const NsPolyhedron *keep(NsGodotStore *store, NsPolyhedron solid)
{
    NsPolyhedron *kept = NS_ARENA_NEW(store->arena, NsPolyhedron, 1);
    solid.bounds = ns_box_of_points(solid.corners.items, solid.corners.count);
    ns_arena_keep(store->arena, solid.sides.items);
    ns_arena_keep(store->arena, solid.corners.items);
    *kept = solid;
    return ns_godot_use_memory(store, (size_t)solid.corners.capacity * 2 * sizeof(NsVec3)) &&
                   solid.sides.count >= 4
               ? kept
               : NULL;
}

const NsPolyhedron *ns_polyhedron_box(NsGodotStore *store, NsBox box)
{
    const NsPose axes = ns_pose_at(box.min);
    NsPolyhedron planes = {.bounds = box};
    NsPolyhedron solid = {0};
    for (int i = 0; i < 6; i++) {
        const NsVec3 normal = ns_scale(axes.axes[i / 2], i % 2 == 0 ? 1.0f : -1.0f);
        const NsPolyhedronSide side = {
            .plane = {normal, ns_dot(normal, i % 2 == 0 ? box.max : box.min)}};
        NS_PUSH(planes.sides, side);
    }
    for (int i = 0; i < 6; i++) {
        /* So that rounding cannot put a side in front of its own plane. */
        NsPlane *plane = &planes.sides.items[i].plane;
        const NsPlane own = *plane;
        plane->distance_u += 1;
        add_section(&solid, &planes, own);
        *plane = own;
    }
    free(planes.sides.items);
    return keep(store, solid);
}

const NsPolyhedron *ns_polyhedron_cut(NsGodotStore *store, const NsPolyhedron *solid, NsPlane plane)
{
    if (solid == NULL || !ns_godot_use_memory(store, (size_t)solid->corners.count)) {
        return NULL;
    }
    NsSpan heights = {INFINITY, -INFINITY};
    for (int i = 0; i < solid->corners.count; i++) {
        const float height = height_over(plane, solid->corners.items[i]);
        heights = (NsSpan){ns_min(heights.low, height), ns_max(heights.high, height)};
    }
    if (heights.high <= SLIVER_M || !(heights.low < -SLIVER_M)) {
        return heights.low < -SLIVER_M ? solid : NULL;
    }
    NsPolyhedron part = {0};
    for (int i = 0; i < solid->sides.count; i++) {
        const NsPolyhedronSide *side = &solid->sides.items[i];
        Polygon kept;
        cut_polygon(&solid->corners.items[side->first_corner], side->corner_count, plane, &kept);
        add_side(&part, side->plane, &kept);
    }
    add_section(&part, solid, plane);
    return keep(store, part);
}

const NsPolyhedron *ns_polyhedron_hull(NsGodotStore *store, const NsVec3 *points, int count)
{
    NsPlane planes[NS_CONVEX_PLANES_MAX];
    const int plane_count = ns_hull_planes(points, count, SLIVER_M / 2, planes);
    /* The margin gives a flat hull room for its thickness. */
    const NsPolyhedron *solid = ns_polyhedron_box(
        store, ns_box_grown(ns_box_of_points(points, count), 4 * SLIVER_M, 4 * SLIVER_M));
    ns_godot_use_memory(store, (size_t)count * (size_t)plane_count * 8);
    for (int i = 0; i < plane_count; i++) {
        solid = ns_polyhedron_cut(store, solid, planes[i]);
    }
    return plane_count > 0 ? solid : NULL;
}

const NsGodotShape *ns_polyhedron_shape(NsArena *arena, const NsPolyhedron *solid)
{
    NsPointList points = {0};
    for (int i = 0; i < solid->corners.count; i++) {
        bool is_new = true;
        for (int k = 0; k < points.count && is_new; k++) {
            is_new = !ns_within(points.items[k], solid->corners.items[i], SLIVER_M / 2);
        }
        if (is_new) {
            NS_PUSH(points, solid->corners.items[i]);
        }
    }
    NsGodotShape shape = {0};
    ns_shape_add(&shape, points.items, points.count, true);
    free(points.items);
    return ns_shape_finish(arena, shape);
}
