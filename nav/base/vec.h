/* Vectors and boxes. Lengths are in world units (_u), and z is up. "In 2D" means seen from above,
 * ignoring z. */
#ifndef NS_BASE_VEC_H
#define NS_BASE_VEC_H

#include <math.h>
#include <stdbool.h>

/* Beyond this a float is too coarse for the gap that sweeps keep from surfaces. */
#define NS_COORDINATE_MAX_U 65536.0f

/* As the profile `recast` has it. */
#define NS_METRE_U 32.0f

typedef struct NsVec3 {
    float x, y, z;
} NsVec3;

typedef struct NsBox {
    NsVec3 min, max;
} NsBox;

/* A stretch along a line. It is empty if `low` is above `high`. */
typedef struct NsSpan {
    float low, high;
} NsSpan;

static inline float ns_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float ns_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float ns_clamp(float value, float low, float high)
{
    return ns_min(ns_max(value, low), high);
}

static inline NsVec3 ns_vec(float x, float y, float z)
{
    const NsVec3 v = {x, y, z};
    return v;
}

static inline NsVec3 ns_add(NsVec3 a, NsVec3 b)
{
    return ns_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline NsVec3 ns_sub(NsVec3 a, NsVec3 b)
{
    return ns_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline NsVec3 ns_scale(NsVec3 v, float factor)
{
    return ns_vec(v.x * factor, v.y * factor, v.z * factor);
}

static inline NsVec3 ns_along(NsVec3 start, NsVec3 direction, float distance)
{
    return ns_add(start, ns_scale(direction, distance));
}

static inline NsVec3 ns_lerp(NsVec3 a, NsVec3 b, float share)
{
    return ns_along(a, ns_sub(b, a), share);
}

static inline NsVec3 ns_at_height(NsVec3 v, float z)
{
    return ns_vec(v.x, v.y, z);
}

static inline NsVec3 ns_raised(NsVec3 v, float rise_u)
{
    return ns_vec(v.x, v.y, v.z + rise_u);
}

static inline NsVec3 ns_flattened(NsVec3 v)
{
    return ns_vec(v.x, v.y, 0.0f);
}

/* A quarter turn anticlockwise, seen from above. */
static inline NsVec3 ns_left_of(NsVec3 v)
{
    return ns_vec(-v.y, v.x, 0.0f);
}

static inline float ns_dot(NsVec3 a, NsVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline NsVec3 ns_cross(NsVec3 a, NsVec3 b)
{
    return ns_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Positive when `b` points to the left of `a`. */
static inline float ns_cross_2d(NsVec3 a, NsVec3 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Positive if, seen from `apex`, `b` is to the left of `a`. In double, where points that are in
 * line give zero. */
static inline double ns_turn(NsVec3 apex, NsVec3 a, NsVec3 b)
{
    return ((double)a.x - apex.x) * ((double)b.y - apex.y) -
           ((double)a.y - apex.y) * ((double)b.x - apex.x);
}

static inline float ns_length(NsVec3 v)
{
    return sqrtf(ns_dot(v, v));
}

static inline float ns_distance(NsVec3 a, NsVec3 b)
{
    return ns_length(ns_sub(a, b));
}

static inline float ns_distance_2d(NsVec3 a, NsVec3 b)
{
    return ns_length(ns_flattened(ns_sub(a, b)));
}

static inline bool ns_within(NsVec3 a, NsVec3 b, float radius_u)
{
    const NsVec3 offset = ns_sub(a, b);
    return ns_dot(offset, offset) <= radius_u * radius_u;
}

/* Zero for a vector too short to have a direction. */
static inline NsVec3 ns_unit(NsVec3 v)
{
    const float length = ns_length(v);
    return length > 1e-6f ? ns_scale(v, 1.0f / length) : ns_vec(0.0f, 0.0f, 0.0f);
}

static inline NsVec3 ns_heading(NsVec3 from, NsVec3 to)
{
    return ns_unit(ns_flattened(ns_sub(to, from)));
}

static inline NsVec3 ns_nearest_on_segment(NsVec3 a, NsVec3 b, NsVec3 point)
{
    const NsVec3 span = ns_sub(b, a);
    const float squared = ns_dot(span, span);
    const float share = squared > 0.0f ? ns_dot(ns_sub(point, a), span) / squared : 0.0f;
    return ns_along(a, span, ns_clamp(share, 0.0f, 1.0f));
}

/* Nearest in 2D; the result has the segment's height there. */
static inline NsVec3 ns_nearest_on_segment_2d(NsVec3 a, NsVec3 b, NsVec3 point)
{
    const NsVec3 span = ns_flattened(ns_sub(b, a));
    const float squared = ns_dot(span, span);
    const float share = squared > 0.0f ? ns_dot(ns_sub(point, a), span) / squared : 0.0f;
    return ns_lerp(a, b, ns_clamp(share, 0.0f, 1.0f));
}

static inline bool ns_in_range(NsVec3 v)
{
    return fabsf(v.x) <= NS_COORDINATE_MAX_U && fabsf(v.y) <= NS_COORDINATE_MAX_U &&
           fabsf(v.z) <= NS_COORDINATE_MAX_U;
}

static inline NsBox ns_box(NsVec3 min, NsVec3 max)
{
    const NsBox box = {min, max};
    return box;
}

static inline NsBox ns_box_empty(void)
{
    return ns_box(ns_vec(INFINITY, INFINITY, INFINITY), ns_vec(-INFINITY, -INFINITY, -INFINITY));
}

static inline NsBox ns_box_union(NsBox a, NsBox b)
{
    return ns_box(
        ns_vec(ns_min(a.min.x, b.min.x), ns_min(a.min.y, b.min.y), ns_min(a.min.z, b.min.z)),
        ns_vec(ns_max(a.max.x, b.max.x), ns_max(a.max.y, b.max.y), ns_max(a.max.z, b.max.z)));
}

static inline NsBox ns_box_with(NsBox box, NsVec3 point)
{
    return ns_box_union(box, ns_box(point, point));
}

static inline NsBox ns_box_between(NsVec3 a, NsVec3 b)
{
    return ns_box_with(ns_box(a, a), b);
}

static inline NsBox ns_box_of_points(const NsVec3 *points, int count)
{
    NsBox box = ns_box_empty();
    for (int i = 0; i < count; i++) {
        box = ns_box_with(box, points[i]);
    }
    return box;
}

static inline NsBox ns_box_grown(NsBox box, float sideways_u, float height_u)
{
    const NsVec3 margin = {sideways_u, sideways_u, height_u};
    return ns_box(ns_sub(box.min, margin), ns_add(box.max, margin));
}

static inline NsBox ns_box_moved(NsBox box, NsVec3 offset)
{
    return ns_box(ns_add(box.min, offset), ns_add(box.max, offset));
}

/* Where the origin of `hull` may not be if the hull is to stay clear of `box`. */
static inline NsBox ns_box_for_origin(NsBox box, NsBox hull)
{
    return ns_box(ns_sub(box.min, hull.max), ns_sub(box.max, hull.min));
}

static inline NsVec3 ns_box_centre(NsBox box)
{
    return ns_lerp(box.min, box.max, 0.5f);
}

static inline bool ns_box_overlaps_2d(NsBox a, NsBox b)
{
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y;
}

static inline bool ns_box_overlaps(NsBox a, NsBox b)
{
    return ns_box_overlaps_2d(a, b) && a.min.z <= b.max.z && a.max.z >= b.min.z;
}

static inline bool ns_box_contains(NsBox box, NsVec3 point)
{
    return ns_box_overlaps(box, ns_box(point, point));
}

static inline bool ns_box_contains_2d(NsBox box, NsVec3 point)
{
    return ns_box_overlaps_2d(box, ns_box(point, point));
}

/* A box round a pair of feet. */
static inline NsBox ns_hull(float half_width_u, float bottom_u, float top_u)
{
    return ns_box(ns_vec(-half_width_u, -half_width_u, bottom_u),
                  ns_vec(half_width_u, half_width_u, top_u));
}

#endif
