#include "nav/world/solid.h"

#include "nav/base/lanes.h"
#include "nav/world/outline.h"

/* A move that ends this far out is no collision, so sliding along a slope never snags on it. */
static const float GRAZE_U = NS_SKIN_U / 4;

/* Rounding can leave a box this deep in a solid whose side it ran along. That is only touching. */
static const float TOUCH_U = NS_SKIN_U / 2;

/* A plane that faces up more than this is met by the feet. */
static const float TOP_NORMAL_Z = 0.7f;

/* The stretch of a move that is behind every plane seen so far. */
typedef struct Overlap {
    float enter, leave;
    NsVec3 normal;
    bool starts_outside;
    bool touches, touch_deepens; /* for a start that is behind every plane */
} Overlap;

/* Takes the distances in front of one plane. False if that plane alone shows a miss. */
static inline bool clip(Overlap *overlap, float start_u, float end_u, NsVec3 normal)
{
    if (start_u > 0.0f) {
        if (end_u >= GRAZE_U || end_u >= start_u) {
            return false;
        }
        const float enter = (start_u - NS_SKIN_U) / (start_u - end_u);
        if (!overlap->starts_outside || enter > overlap->enter) {
            overlap->enter = enter;
            overlap->normal = normal;
        }
        overlap->starts_outside = true;
        return true;
    }
    if (end_u > 0.0f) {
        overlap->leave = ns_min(overlap->leave, start_u / (start_u - end_u));
    }
    if (start_u > -TOUCH_U && !overlap->starts_outside) {
        overlap->touch_deepens = end_u < start_u && (!overlap->touches || overlap->touch_deepens);
        overlap->touches = true;
        overlap->normal = normal;
    }
    return true;
}

static inline bool clip_box(Overlap *overlap, NsBox box, NsVec3 from, NsVec3 to)
{
    return clip(overlap, from.z - box.max.z, to.z - box.max.z, ns_vec(0, 0, 1)) &&
           clip(overlap, from.x - box.max.x, to.x - box.max.x, ns_vec(1, 0, 0)) &&
           clip(overlap, box.min.x - from.x, box.min.x - to.x, ns_vec(-1, 0, 0)) &&
           clip(overlap, from.y - box.max.y, to.y - box.max.y, ns_vec(0, 1, 0)) &&
           clip(overlap, box.min.y - from.y, box.min.y - to.y, ns_vec(0, -1, 0)) &&
           clip(overlap, box.min.z - from.z, box.min.z - to.z, ns_vec(0, 0, -1));
}

/* Planes that are moved out meet in a mitre, which a round hull cuts. Its feet do not, as they
 * meet the ground on every tick. */
static bool clip_corners(Overlap *overlap, const NsSolid *solid, const NsPlane *planes,
                         const NsSweep *sweep)
{
    NsPlane tangent;
    if (overlap->starts_outside && overlap->normal.z > TOP_NORMAL_Z) {
        return true;
    }
    return ns_outline_tangent(solid, planes, sweep, &tangent) &&
           (ns_length(tangent.normal) == 0.0f ||
            clip(overlap, ns_dot(tangent.normal, sweep->from) - tangent.distance_u,
                 ns_dot(tangent.normal, sweep->to) - tangent.distance_u, tangent.normal));
}

void ns_solid_sweep_plainly(const NsSolid *solid, const NsPlane *planes, const NsSweep *sweep,
                            NsHit *hit)
{
    Overlap overlap = {.leave = 1.0f};
    const NsBox hull = sweep->hull;
    if (!clip_box(&overlap, ns_box_for_origin(solid->bounds, hull), sweep->from, sweep->to)) {
        return;
    }
    for (int i = 0; i < solid->plane_count; i++) {
        const NsPlane plane = planes[solid->first_plane + i];
        const NsVec3 n = plane.normal;
        /* Moving each plane out by the hull's deepest corner leaves a point to be swept. */
        const float distance_u =
            (sweep->round ? plane.distance_u + ns_length(ns_plan(n)) * hull.max.x
                          : plane.distance_u + fabsf(n.x) * hull.max.x + fabsf(n.y) * hull.max.y) -
            n.z * (n.z > 0.0f ? hull.min.z : hull.max.z);
        if (!clip(&overlap, ns_dot(n, sweep->from) - distance_u, ns_dot(n, sweep->to) - distance_u,
                  n)) {
            return;
        }
    }
    if (sweep->round && !clip_corners(&overlap, solid, planes, sweep)) {
        return;
    }
    const bool only_touches = !overlap.starts_outside && overlap.touches;
    if (overlap.enter > overlap.leave || (only_touches && !overlap.touch_deepens)) {
        return;
    }
    const NsHit found = {ns_max(overlap.enter, 0.0f), overlap.normal, solid->id,
                         !overlap.starts_outside && !only_touches};
    const bool sooner = found.starts_inside != hit->starts_inside ? found.starts_inside
                        : found.fraction != hit->fraction         ? found.fraction < hit->fraction
                                                                  : found.solid < hit->solid;
    if (sooner) {
        *hit = found;
    }
}

/* The rest does the same, four planes at a time, and gives up as soon as the solid cannot be the
 * first to be hit. It leaves the rare cases to the code above. */

typedef struct Stretch {
    NsLanes enter, leave;
    NsLanes too_late; /* to enter at */
} Stretch;

/* `enter` is set where the start is in front of the plane, and is otherwise below any share. */
static inline bool clip_four(Stretch *stretch, NsLanes start_u, NsLanes end_u, NsLanes *enter)
{
    const NsLaneMask outside = start_u > 0.0f;
    if (ns_lanes_bits(outside & (end_u >= ns_lanes_min(start_u, ns_lanes_all(GRAZE_U)))) != 0) {
        return false;
    }
    const NsLanes share =
        (start_u - (NsLanes)(outside & (NsLaneMask)ns_lanes_all(NS_SKIN_U))) / (start_u - end_u);
    *enter = ns_lanes_choose(outside, share, ns_lanes_all(-INFINITY));
    stretch->enter = ns_lanes_max(stretch->enter, *enter);
    stretch->leave = ns_lanes_min(
        stretch->leave, ns_lanes_choose(~outside & (end_u > 0.0f), share, stretch->leave));
    return ns_lanes_bits(*enter > stretch->too_late) == 0;
}

static inline NsLanes load(const void *floats)
{
    NsLanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

/* In clip_box's order: the top, east, west and north, and then the south and the bottom. */
static inline bool clip_box_at_once(Stretch *stretch, const NsBox *box, const NsSweep *sweep,
                                    NsLanes *enters)
{
    /* As (min.x, min.y, min.z, max.x) and (min.z, max.x, max.y, max.z). */
    const NsLanes first = load(&box->min.x);
    const NsLanes last = load(&box->min.z);
    const NsLanes hull_first = load(&sweep->hull.min.x);
    const NsLanes hull_last = load(&sweep->hull.min.z);
    const NsLanes from = load(&sweep->from.x); /* and then to.x */
    const NsLanes to = load(&sweep->from.z);   /* after from.z */
    const NsLanes high = __builtin_shufflevector(last, last, 3, 1, 2, 2) -
                         __builtin_shufflevector(hull_first, hull_first, 2, 0, 1, 1);
    const NsLanes low = __builtin_shufflevector(first, first, 0, 1, 2, 2) -
                        __builtin_shufflevector(hull_last, hull_last, 1, 2, 3, 3);
    return clip_four(stretch, __builtin_shufflevector(from, from, 2, 0, 1, 1) - high,
                     __builtin_shufflevector(to, to, 3, 1, 2, 2) - high, &enters[0]) &&
           clip_four(stretch, low - __builtin_shufflevector(from, from, 0, 1, 2, 2),
                     low - __builtin_shufflevector(to, to, 1, 2, 3, 3), &enters[1]);
}

static inline bool clip_planes(Stretch *stretch, const NsPlane *four, const NsSweep *sweep,
                               NsLanes *enter)
{
    const NsLanes low_ab = __builtin_shufflevector(load(&four[0]), load(&four[1]), 0, 4, 1, 5);
    const NsLanes low_cd = __builtin_shufflevector(load(&four[2]), load(&four[3]), 0, 4, 1, 5);
    const NsLanes high_ab = __builtin_shufflevector(load(&four[0]), load(&four[1]), 2, 6, 3, 7);
    const NsLanes high_cd = __builtin_shufflevector(load(&four[2]), load(&four[3]), 2, 6, 3, 7);
    const NsLanes x = __builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5);
    const NsLanes y = __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7);
    const NsLanes z = __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5);
    const NsLanes own_u = __builtin_shufflevector(high_ab, high_cd, 2, 3, 6, 7);
    const NsBox *hull = &sweep->hull;
    const NsLanes distance_u =
        (sweep->round ? own_u + ns_lanes_sqrt(x * x + y * y) * hull->max.x
                      : own_u + ns_lanes_abs(x) * hull->max.x + ns_lanes_abs(y) * hull->max.y) -
        ns_lanes_min(z * hull->min.z, z * hull->max.z);
    const NsVec3 from = sweep->from;
    const NsVec3 to = sweep->to;
    return clip_four(stretch, x * from.x + y * from.y + z * from.z - distance_u,
                     x * to.x + y * to.y + z * to.z - distance_u, enter);
}

/* Of the first plane that is entered at `enter`. */
static NsVec3 normal_at(float enter, const NsLanes *enters, const NsPlane *planes)
{
    static const NsVec3 SIDES[] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0},
                                   {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    const unsigned high = ns_lanes_bits(enters[0] == enter);
    const unsigned low = ns_lanes_bits(enters[1] == enter);
    const unsigned sides = (high & 3u) | (low & 1u) << 2 | (high & 4u) << 1 | (low & 6u) << 3;
    if (sides != 0) {
        return SIDES[__builtin_ctz(sides)];
    }
    for (enters += 2; ns_lanes_bits(*enters == enter) == 0; enters++) {
        planes += NS_LANES;
    }
    return planes[__builtin_ctz(ns_lanes_bits(*enters == enter))].normal;
}

/* The latest share at which a solid that is entered from outside would replace `hit`. */
static inline float latest_entry(const NsHit *hit, int solid)
{
    if (hit->starts_inside || solid < hit->solid) {
        return hit->starts_inside ? -INFINITY : hit->fraction;
    }
    /* It loses a tie, so this is the float below. */
    uint32_t bits = 0;
    memcpy(&bits, &hit->fraction, sizeof bits);
    bits--;
    float below = 0.0f;
    memcpy(&below, &bits, sizeof below);
    return hit->fraction > 0.0f ? below : -INFINITY;
}

void ns_solid_sweep(const NsSolid *solid, const NsPlane *planes, const NsSweep *sweep, NsHit *hit)
{
    Stretch stretch = {ns_lanes_all(-INFINITY), ns_lanes_all(1.0f),
                       ns_lanes_all(latest_entry(hit, solid->id))};
    NsLanes enters[2 + 256 / NS_LANES];
    if (!clip_box_at_once(&stretch, &solid->bounds, sweep, enters)) {
        return;
    }
    const NsPlane *own = solid->plane_count > 0 ? planes + solid->first_plane : NULL;
    for (int i = 0; i < solid->plane_count; i += NS_LANES) {
        if (!clip_planes(&stretch, own + i, sweep, &enters[2 + i / NS_LANES])) {
            return;
        }
    }
    const float enter = ns_lanes_greatest(stretch.enter);
    if (enter > ns_lanes_least(stretch.leave)) {
        return;
    }
    const NsVec3 normal = enter > -INFINITY ? normal_at(enter, enters, own) : ns_vec(0, 0, 0);
    if (enter > -INFINITY && (!sweep->round || normal.z > TOP_NORMAL_Z)) {
        *hit = (NsHit){ns_max(enter, 0.0f), normal, solid->id, false};
    } else {
        ns_solid_sweep_plainly(solid, planes, sweep, hit);
    }
}
