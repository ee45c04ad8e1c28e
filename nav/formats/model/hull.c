/* Quickhull. Each plane is moved out to the furthest point at the end, so neither rounding nor
 * stopping early can leave a point outside. */
#include "nav/formats/model/hull.h"

#include <string.h>

#include "nav/space/brush.h"

enum { CORNERS_MAX = 128, TRIANGLES_MAX = 2 * CORNERS_MAX - 4, BOX_CORNERS = 8 };

static const float TOLERANCE_U = 0.02f;
static const float SAME_NORMAL = 1e-4f;

typedef struct Triangle {
    int corners[3]; /* anticlockwise from outside */
    NsVec3 normal;
} Triangle;

typedef struct Hull {
    const NsVec3 *points;
    int count;
    float tolerance;
    NS_LIST(Triangle) triangles;
} Hull;

static float height_over(const Hull *hull, const Triangle *triangle, int point)
{
    return ns_dot(triangle->normal,
                  ns_sub(hull->points[point], hull->points[triangle->corners[0]]));
}

/* In double, as a sliver's is mostly rounding in float. Zero if it has no area. */
static Triangle triangle_of(const Hull *hull, int a, int b, int c)
{
    const NsVec3 u = ns_sub(hull->points[b], hull->points[a]);
    const NsVec3 v = ns_sub(hull->points[c], hull->points[a]);
    const float scale = 1.0f / hull->tolerance;
    Triangle triangle = {{a, b, c}, {0, 0, 0}};
    ns_normal_to(ns_scale(u, scale), ns_scale(v, scale), &triangle.normal);
    return triangle;
}

/* From the point, line or plane through `origin` along those of the two directions that are not
 * zero. They are unit vectors at right angles. */
static int furthest(const Hull *hull, NsVec3 origin, NsVec3 u, NsVec3 v, NsVec3 *offset)
{
    int best = 0;
    *offset = ns_vec(0, 0, 0);
    for (int i = 0; i < hull->count; i++) {
        NsVec3 rest = ns_sub(hull->points[i], origin);
        rest = ns_along(rest, u, -ns_dot(rest, u));
        rest = ns_along(rest, v, -ns_dot(rest, v));
        if (ns_dot(rest, rest) > ns_dot(*offset, *offset)) {
            best = i;
            *offset = rest;
        }
    }
    return best;
}

static bool has_edge(const Triangle *triangles, int count, int from, int to)
{
    for (int i = 0; i < 3 * count; i++) {
        const int *corners = triangles[i / 3].corners;
        if (corners[i % 3] == from && corners[(i + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

/* Replaces the triangles that the point can see with a fan from their outline. */
static void add_corner(Hull *hull, int point)
{
    Triangle seen[TRIANGLES_MAX];
    int seen_count = 0;
    int kept = 0;
    for (int i = 0; i < hull->triangles.count; i++) {
        const Triangle triangle = hull->triangles.items[i];
        if (height_over(hull, &triangle, point) > hull->tolerance / 8) {
            seen[seen_count++] = triangle;
        } else {
            hull->triangles.items[kept++] = triangle;
        }
    }
    hull->triangles.count = kept;
    for (int i = 0; i < 3 * seen_count; i++) {
        const int from = seen[i / 3].corners[i % 3];
        const int to = seen[i / 3].corners[(i + 1) % 3];
        if (!has_edge(seen, seen_count, to, from)) {
            const Triangle added = triangle_of(hull, from, to, point);
            NS_PUSH(hull->triangles, added);
        }
    }
}

static void grow(Hull *hull)
{
    NsIntList outside = {0};
    for (int i = 0; i < hull->count; i++) {
        NS_PUSH(outside, i);
    }
    for (int corners = 4;
         corners < CORNERS_MAX && outside.count > 0 && hull->triangles.count <= TRIANGLES_MAX;
         corners++) {
        int best = 0;
        int kept = 0;
        float most = 0;
        for (int i = 0; i < outside.count; i++) {
            float height = 0;
            for (int k = 0; k < hull->triangles.count; k++) {
                height =
                    ns_max(height, height_over(hull, &hull->triangles.items[k], outside.items[i]));
            }
            best = height > most ? outside.items[i] : best;
            most = ns_max(most, height);
            outside.items[kept] = outside.items[i];
            kept += height > hull->tolerance;
        }
        outside.count = kept;
        if (kept > 0) {
            add_corner(hull, best);
        }
    }
    free(outside.items);
}

static int write_planes(const Hull *hull, NsPlane *planes)
{
    int count = 0;
    for (int i = 0; i < hull->triangles.count && count < NS_CONVEX_PLANES_MAX; i++) {
        NsPlane plane = {hull->triangles.items[i].normal, -INFINITY};
        bool is_new = ns_length(plane.normal) > 0;
        for (int k = 0; k < count; k++) {
            is_new &= !ns_within(planes[k].normal, plane.normal, SAME_NORMAL);
        }
        for (int k = 0; k < hull->count && is_new; k++) {
            plane.distance_u = ns_max(plane.distance_u, ns_dot(plane.normal, hull->points[k]));
        }
        planes[count] = plane;
        count += is_new;
    }
    return count;
}

static int find_planes(Hull *hull, bool may_thicken, NsPlane *planes)
{
    const NsVec3 none = {0, 0, 0};
    NsVec3 along;
    NsVec3 across;
    NsVec3 up;
    const int a = furthest(hull, hull->points[0], none, none, &along);
    const NsVec3 origin = hull->points[a];
    const int b = furthest(hull, origin, none, none, &along);
    const int c = furthest(hull, origin, ns_unit(along), none, &across);
    const int d = furthest(hull, origin, ns_unit(along), ns_unit(across), &up);
    const Triangle base = triangle_of(hull, a, b, c);
    if (!(ns_length(across) > hull->tolerance)) {
        return 0;
    }
    if (ns_length(up) <= hull->tolerance) {
        NsVec3 *thick = NS_NEW(NsVec3, 2 * hull->count);
        for (int i = 0; i < 2 * hull->count; i++) {
            thick[i] =
                ns_along(hull->points[i / 2], base.normal, (i % 2 == 0 ? 2 : -2) * hull->tolerance);
        }
        Hull thickened = {thick, 2 * hull->count, .tolerance = hull->tolerance};
        const int count = may_thicken ? find_planes(&thickened, false, planes) : 0;
        free(thick);
        return count;
    }
    const Triangle back = triangle_of(hull, a, c, b);
    NS_PUSH(hull->triangles, base);
    NS_PUSH(hull->triangles, back);
    add_corner(hull, d);
    grow(hull);
    const int count = write_planes(hull, planes);
    free(hull->triangles.items);
    return count;
}

int ns_hull_planes(const NsVec3 *points, int count, float tolerance,
                   NsPlane planes[NS_CONVEX_PLANES_MAX])
{
    return count >= 3 ? find_planes(&(Hull){points, count, .tolerance = tolerance}, true, planes)
                      : 0;
}

void ns_world_add_hull(NsWorld *world, const NsVec3 *points, int count, NsSolidInfo info)
{
    if (count <= BOX_CORNERS && ns_world_add(world, NS_BLOCKS_ALL, points, count, info)) {
        return;
    }
    /* About its own centre, where floats are finest. Its bounds close any gap between planes. */
    const NsBox bounds = ns_box_of_points(points, count);
    const NsPose pose = ns_pose_at(ns_box_centre(bounds));
    NsVec3 *local = NS_NEW(NsVec3, count);
    for (int i = 0; i < count; i++) {
        local[i] = ns_sub(points[i], pose.origin);
    }
    NsPlane planes[NS_CONVEX_PLANES_MAX + 6];
    const int plane_count = ns_hull_planes(local, count, TOLERANCE_U, planes);
    free(local);
    for (int i = 0; i < 6; i++) {
        const NsVec3 axis = pose.axes[i / 2];
        planes[plane_count + i] =
            (NsPlane){i % 2 == 0 ? axis : ns_scale(axis, -1),
                      ns_dot(axis, ns_sub(bounds.max, pose.origin)) + 3 * TOLERANCE_U};
    }
    NsBrush brush;
    if (plane_count > 0 && ns_brush_from_planes(&brush, planes, plane_count + 6, &pose)) {
        ns_world_add_solid(world, NS_BLOCKS_ALL, brush.bounds, brush.planes, brush.plane_count,
                           info);
    }
}
