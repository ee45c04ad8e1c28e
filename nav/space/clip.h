/* The fast way to sweep a box against one solid: ns_solid_sweep_plainly, four planes at a time. It
 * gives up as soon as one plane shows that the solid cannot be the first to be hit, and leaves the
 * rare cases to that function.
 *
 * Collision and the graph of areas are our own, as they are what is being simulated, and Detour
 * cannot hold a Source mesh's one-way links, several neighbours an edge, or area ids. Each plane
 * of a solid is pushed out by the box, and a line is clipped against the result; bevel planes
 * make that exact at edges. Ties go to the lower solid id, so every short cut gives the same hit
 * as trying every solid. */
#ifndef NS_SPACE_CLIP_H
#define NS_SPACE_CLIP_H

#include "nav/base/lanes.h"
#include "nav/space/solid.h"

/* A move that ends this far out is no collision, so sliding along a slope never snags on it. */
#define NS_GRAZE_U (NS_SKIN_U / 4)

/* A plane that faces up more than this is met by the feet. */
#define NS_TOP_NORMAL_Z 0.7f

/* A little less than its reach still holds all that a sweep can hit, after any rounding. It leaves
 * out what the body only rests against. */
static inline NsBox ns_reach_of_hits(const NsSweep *sweep)
{
    return ns_box_grown(sweep->reach, -NS_SKIN_U / 5, -NS_SKIN_U / 5);
}

/* A sweep, ready for four planes. */
typedef struct NsWideSweep {
    NsLanes from_x, from_y, from_z, to_x, to_y, to_z;
    const NsSweep *sweep;
} NsWideSweep;

NS_INLINE NsWideSweep ns_widen(const NsSweep *sweep)
{
    return (NsWideSweep){ns_lanes_all(sweep->from.x),
                         ns_lanes_all(sweep->from.y),
                         ns_lanes_all(sweep->from.z),
                         ns_lanes_all(sweep->to.x),
                         ns_lanes_all(sweep->to.y),
                         ns_lanes_all(sweep->to.z),
                         sweep};
}

typedef struct NsCrossing {
    NsLanes start_u, end_u; /* in front of each plane */
    NsLanes share;          /* of the move, at which it is entered or left */
    NsLaneMask outside;
    unsigned rules_out; /* a bit for each plane that is missed, or entered after `latest` */
} NsCrossing;

NS_INLINE NsCrossing ns_crossing(NsLanes start_u, NsLanes end_u, NsLanes latest)
{
    const NsLaneMask outside = start_u > 0.0f;
    const NsLanes share =
        (start_u - (NsLanes)(outside & (NsLaneMask)ns_lanes_all(NS_SKIN_U))) / (start_u - end_u);
    const NsLaneMask misses = end_u >= ns_lanes_min(start_u, ns_lanes_all(NS_GRAZE_U));
    return (NsCrossing){start_u, end_u, share, outside,
                        ns_lanes_bits(outside & (misses | (share > latest)))};
}

NS_INLINE NsCrossing ns_cross_planes(const NsPlanes *planes, const NsWideSweep *wide,
                                     NsLanes latest)
{
    return ns_crossing(planes->x * wide->from_x + planes->y * wide->from_y +
                           planes->z * wide->from_z - planes->distance_u,
                       planes->x * wide->to_x + planes->y * wide->to_y + planes->z * wide->to_z -
                           planes->distance_u,
                       latest);
}

/* The latest share at which a solid, entered from outside, would replace `hit`. One that loses a
 * tie has the float below. */
NS_INLINE float ns_latest_entry(const NsHit *hit, bool loses)
{
    union {
        float share;
        int bits;
    } latest = {hit->fraction};
    if (hit->starts_inside || (loses && latest.bits <= 0)) {
        return -INFINITY;
    }
    latest.bits -= loses;
    return latest.share;
}

/* Where a plane that ruled a solid out is kept, as it will probably do so again. */
typedef struct NsHint {
    NsEight *planes; /* x, y, z and distance; NULL for nowhere */
    int lane;
} NsHint;

NS_INLINE void ns_hint(NsHint hint, const NsPlanes *planes, const NsCrossing *crossing)
{
    if (hint.planes == NULL) {
        return;
    }
    unsigned left = crossing->rules_out;
    int lane = ns_next_lane(&left);
    while (left != 0) {
        const int other = ns_next_lane(&left);
        lane = crossing->start_u[other] > crossing->start_u[lane] ? other : lane;
    }
    hint.planes[0][hint.lane] = planes->x[lane];
    hint.planes[1][hint.lane] = planes->y[lane];
    hint.planes[2][hint.lane] = planes->z[lane];
    hint.planes[3][hint.lane] = planes->distance_u[lane];
}

/* Lowers `leave`, and returns the entries; below any share where the start is behind a plane. */
NS_INLINE NsLanes ns_take_in(NsLanes *leave, const NsCrossing *crossing)
{
    *leave = ns_lanes_min(*leave, ns_lanes_choose(~crossing->outside & (crossing->end_u > 0.0f),
                                                  crossing->share, *leave));
    return ns_lanes_choose(crossing->outside, crossing->share, ns_lanes_all(-INFINITY));
}

NS_INLINE NsPlanes ns_planes_for_hull(const NsPlane *four, const NsSweep *sweep)
{
    const NsLanes a = ns_lanes_at(&four[0]);
    const NsLanes b = ns_lanes_at(&four[1]);
    const NsLanes c = ns_lanes_at(&four[2]);
    const NsLanes d = ns_lanes_at(&four[3]);
    const NsLanes low_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const NsLanes low_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const NsLanes high_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const NsLanes high_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    const NsLanes x = __builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5);
    const NsLanes y = __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7);
    const NsLanes z = __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5);
    const NsLanes own_u = __builtin_shufflevector(high_ab, high_cd, 2, 3, 6, 7);
    const NsBox *hull = &sweep->hull;
    const NsLanes wider_u =
        sweep->round ? own_u + ns_lanes_sqrt(x * x + y * y) * hull->max.x
                     : own_u + ns_lanes_abs(x) * hull->max.x + ns_lanes_abs(y) * hull->max.y;
    return (NsPlanes){x, y, z, wider_u - ns_lanes_min(z * hull->min.z, z * hull->max.z)};
}

/* Of the first plane that is entered at `enter`, in the plain function's order. */
NS_INLINE NsVec3 ns_normal_entered(float enter, const NsLanes *enters, const NsPlane *planes)
{
    static const NsVec3 SIDES[] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0},
                                   {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    const unsigned high = ns_lanes_bits(enters[0] == enter);
    const unsigned low = ns_lanes_bits(enters[1] == enter);
    const unsigned sides = (high & 3u) | (low & 1u) << 2 | (high & 4u) << 1 | (low & 6u) << 3;
    if (sides != 0 || planes == NULL) {
        return SIDES[__builtin_ctz(sides)];
    }
    for (enters += 2; ns_lanes_bits(*enters == enter) == 0; enters++) {
        planes += NS_LANES;
    }
    return planes[__builtin_ctz(ns_lanes_bits(*enters == enter))].normal;
}

/* Fills two of `enters`: the sides that face +z, +x and +y, and then -x, -y and -z. */
NS_INLINE bool ns_clip_box(const NsBox *box, const NsSweep *sweep, NsLanes latest, NsHint hint,
                           NsLanes *enters, NsLanes *leave)
{
    /* Six floats in a row are read as their first four and their last four. */
    const NsLanes first = ns_lanes_at(box);
    const NsLanes last = ns_lanes_at((const float *)box + 2);
    const NsLanes hull_first = ns_lanes_at(&sweep->hull);
    const NsLanes hull_last = ns_lanes_at((const float *)&sweep->hull + 2);
    const NsLanes from = ns_lanes_at(sweep);
    const NsLanes to = ns_lanes_at((const float *)sweep + 2);
    const NsLanes high = __builtin_shufflevector(last, last, 3, 1, 2, 2) -
                         __builtin_shufflevector(hull_first, hull_first, 2, 0, 1, 1);
    const NsCrossing upper =
        ns_crossing(__builtin_shufflevector(from, from, 2, 0, 1, 1) - high,
                    __builtin_shufflevector(to, to, 3, 1, 2, 2) - high, latest);
    if (upper.rules_out != 0) {
        ns_hint(hint, &(NsPlanes){{0, 1, 0, 0}, {0, 0, 1, 1}, {1, 0, 0, 0}, high}, &upper);
        return false;
    }
    const NsLanes low = __builtin_shufflevector(first, first, 0, 1, 2, 2) -
                        __builtin_shufflevector(hull_last, hull_last, 1, 2, 3, 3);
    const NsCrossing lower = ns_crossing(low - __builtin_shufflevector(from, from, 0, 1, 2, 2),
                                         low - __builtin_shufflevector(to, to, 1, 2, 3, 3), latest);
    if (lower.rules_out != 0) {
        ns_hint(hint, &(NsPlanes){{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, -1}, -low}, &lower);
        return false;
    }
    enters[0] = ns_take_in(leave, &upper);
    enters[1] = ns_take_in(leave, &lower);
    return true;
}

/* As ns_solid_sweep. Returns whether `hit` may have changed. */
NS_INLINE bool ns_clip_solid(const NsSolid *solid, const NsPlane *planes, const NsWideSweep *wide,
                             NsHint hint, NsHit *hit)
{
    const NsSweep *sweep = wide->sweep;
    const NsLanes latest = ns_lanes_all(ns_latest_entry(hit, solid->id >= hit->solid));
    NsLanes enters[2 + NS_SOLID_PLANES_MAX / NS_LANES];
    NsLanes leave = ns_lanes_all(1.0f);
    if (!ns_clip_box(&solid->bounds, sweep, latest, hint, enters, &leave)) {
        return false;
    }
    NsLanes last_entry = ns_lanes_max(enters[0], enters[1]);
    const NsPlane *own = solid->plane_count > 0 ? planes + solid->first_plane : NULL;
    for (int i = 0; i * NS_LANES < solid->plane_count; i++) {
        const NsPlanes four = ns_planes_for_hull(own + (ptrdiff_t)i * NS_LANES, sweep);
        const NsCrossing crossing = ns_cross_planes(&four, wide, latest);
        if (crossing.rules_out != 0) {
            ns_hint(hint, &four, &crossing);
            return false;
        }
        enters[2 + i] = ns_take_in(&leave, &crossing);
        last_entry = ns_lanes_max(last_entry, enters[2 + i]);
    }
    const float enter = ns_lanes_greatest(last_entry);
    if (enter > ns_lanes_least(leave)) {
        return false;
    }
    const NsVec3 normal =
        enter > -INFINITY ? ns_normal_entered(enter, enters, own) : ns_vec(0, 0, 0);
    if (enter > -INFINITY && (!sweep->round || (normal.z > NS_TOP_NORMAL_Z && !sweep->exact))) {
        *hit = (NsHit){ns_max(enter, 0.0f), normal, solid->id, false};
    } else {
        ns_solid_sweep_plainly(solid, planes, sweep, hit);
    }
    return true;
}

#endif
