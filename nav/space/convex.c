#include "nav/space/convex.h"

#include <string.h>

static const float ON_PLANE_U = 0.02f;
static const float SAME_NORMAL = 1e-5f;
static const NsVec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

enum { FACE_CORNERS_MAX = 4 + 6 + NS_CONVEX_PLANES_MAX };

typedef struct Hull {
    const NsVec3 *points;
    int count;
    NsPlane *planes;
    int plane_count;
    bool has_volume, overflowed;
} Hull;

/* In double: the product of two long, nearly parallel edges is mostly rounding in float. */
bool ns_normal_to(NsVec3 a, NsVec3 b, NsVec3 *normal)
{
    const double x = (double)a.y * b.z - (double)a.z * b.y;
    const double y = (double)a.z * b.x - (double)a.x * b.z;
    const double z = (double)a.x * b.y - (double)a.y * b.x;
    const double length = sqrt(x * x + y * y + z * z);
    if (length < 1e-4) {
        return false;
    }
    *normal = ns_vec((float)(x / length), (float)(y / length), (float)(z / length));
    return true;
}

static void keep_plane(Hull *hull, NsVec3 normal, float distance_u)
{
    if (ns_is_axial(normal)) {
        return;
    }
    for (int i = 0; i < hull->plane_count; i++) {
        if (ns_within(hull->planes[i].normal, normal, SAME_NORMAL)) {
            return;
        }
    }
    if (hull->plane_count == NS_CONVEX_PLANES_MAX) {
        hull->overflowed = true;
        return;
    }
    hull->planes[hull->plane_count++] = (NsPlane){normal, distance_u};
}

/* Keeps the plane through `origin` along `a` and `b` if all the points lie on one side of it. */
static void try_plane(Hull *hull, NsVec3 origin, NsVec3 a, NsVec3 b, bool is_face)
{
    const bool is_axial = (a.x == 0.0f && b.x == 0.0f) || (a.y == 0.0f && b.y == 0.0f) ||
                          (a.z == 0.0f && b.z == 0.0f);
    NsVec3 normal;
    if ((is_axial && hull->has_volume) || !ns_normal_to(a, b, &normal)) {
        return;
    }
    float low_u = 0.0f;
    float high_u = 0.0f;
    for (int i = 0; i < hull->count; i++) {
        const float offset_u = ns_dot(normal, ns_sub(hull->points[i], origin));
        low_u = ns_min(low_u, offset_u);
        high_u = ns_max(high_u, offset_u);
    }
    hull->has_volume |= is_face && high_u - low_u > 2 * ON_PLANE_U;
    if (high_u <= ON_PLANE_U) {
        keep_plane(hull, normal, ns_dot(normal, origin) + high_u);
    } else if (low_u >= -ON_PLANE_U) {
        keep_plane(hull, ns_scale(normal, -1.0f), -ns_dot(normal, origin) - low_u);
    }
}

/* Whether they are the corners of a box that is too thick to pass for a plane. */
static bool is_box(const NsVec3 *points, int count)
{
    const NsBox box = ns_box_of_points(points, count);
    const NsVec3 size = ns_sub(box.max, box.min);
    unsigned corners = 0;
    for (const NsVec3 *p = points; p < points + count; p++) {
        if ((p->x != box.min.x && p->x != box.max.x) || (p->y != box.min.y && p->y != box.max.y) ||
            (p->z != box.min.z && p->z != box.max.z)) {
            return false;
        }
        corners |= 1u << ((p->x == box.max.x) + 2 * (p->y == box.max.y) + 4 * (p->z == box.max.z));
    }
    return corners == 0xFFu && ns_min(size.x, ns_min(size.y, size.z)) > 10 * ON_PLANE_U;
}

int ns_convex_planes(const NsVec3 *points, int count, bool bevelled,
                     NsPlane planes[NS_CONVEX_PLANES_MAX])
{
    if (is_box(points, count)) {
        return 0;
    }
    Hull hull = {.points = points, .count = count, .planes = planes};
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            const NsVec3 edge = ns_sub(points[j], points[i]);
            for (int k = j + 1; k < count; k++) {
                try_plane(&hull, points[i], edge, ns_sub(points[k], points[i]), true);
            }
            for (int axis = 0; axis < 3 && bevelled; axis++) {
                try_plane(&hull, points[i], edge, AXES[axis], false);
            }
        }
    }
    return hull.has_volume && !hull.overflowed ? hull.plane_count : -1;
}

static int clip_face(NsVec3 *face, int count, NsPlane plane)
{
    NsVec3 kept[FACE_CORNERS_MAX];
    const int kept_count = ns_cut_polygon(face, count, plane, kept, FACE_CORNERS_MAX);
    memcpy(face, kept, (size_t)kept_count * sizeof *face);
    return kept_count;
}

/* A square on `plane` that is larger than anything in `bounds`. */
static void cover_plane(NsPlane plane, NsBox bounds, NsVec3 *face)
{
    const NsVec3 middle = ns_box_centre(bounds);
    const NsVec3 centre =
        ns_along(middle, plane.normal, plane.distance_u - ns_dot(plane.normal, middle));
    const float size_u = 2.0f * ns_distance(bounds.min, bounds.max);
    const NsVec3 u = ns_unit(ns_cross(plane.normal, AXES[fabsf(plane.normal.z) > 0.7f ? 0 : 2]));
    const NsVec3 v = ns_cross(plane.normal, u);
    face[0] = ns_along(centre, u, size_u);
    face[1] = ns_along(centre, v, size_u);
    face[2] = ns_along(centre, u, -size_u);
    face[3] = ns_along(centre, v, -size_u);
}

void ns_convex_triangles(const NsSolid *solid, const NsPlane *planes, NsPointList *triangles)
{
    NsPlane sides[6 + NS_CONVEX_PLANES_MAX];
    int side_count = 0;
    for (int axis = 0; axis < 3; axis++) {
        sides[side_count++] = (NsPlane){AXES[axis], ns_dot(AXES[axis], solid->bounds.max)};
        sides[side_count++] =
            (NsPlane){ns_scale(AXES[axis], -1.0f), -ns_dot(AXES[axis], solid->bounds.min)};
    }
    for (int i = 0; i < solid->plane_count; i++) {
        sides[side_count++] = planes[solid->first_plane + i];
    }
    for (int side = 0; side < side_count; side++) {
        NsVec3 face[FACE_CORNERS_MAX];
        cover_plane(sides[side], solid->bounds, face);
        int count = 4;
        for (int other = 0; other < side_count; other++) {
            /* Drawn in a little, so that a bevel, which only touches an edge, leaves no sliver. */
            const NsPlane cut = {sides[other].normal, sides[other].distance_u - ON_PLANE_U};
            count = other == side ? count : clip_face(face, count, cut);
        }
        for (int i = 2; i < count; i++) {
            NS_PUSH(*triangles, face[0]);
            NS_PUSH(*triangles, face[i - 1]);
            NS_PUSH(*triangles, face[i]);
        }
    }
}

static int order_points(const void *left, const void *right)
{
    const NsVec3 *a = left;
    const NsVec3 *b = right;
    return a->x != b->x   ? NS_ORDER(a->x, b->x)
           : a->y != b->y ? NS_ORDER(a->y, b->y)
                          : NS_ORDER(a->z, b->z);
}

/* Andrew's monotone chain. */
NsPointList ns_convex_hull_2d(NsVec3 *points, int count,
                              bool (*turns_left)(NsVec3 a, NsVec3 b, NsVec3 c))
{
    NsPointList hull = {0};
    ns_sort(points, count, sizeof *points, order_points);
    for (int side = 0; side < 2; side++, hull.count--) {
        const int base = hull.count;
        for (int i = 0; i < count; i++) {
            const NsVec3 next = points[side == 0 ? i : count - 1 - i];
            while (hull.count >= base + 2 &&
                   !turns_left(hull.items[hull.count - 2], hull.items[hull.count - 1], next)) {
                hull.count--;
            }
            NS_PUSH(hull, next);
        }
    }
    return hull;
}
