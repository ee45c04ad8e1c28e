/* What a sweep against a solid means, a plane at a time. */
#include "nav/space/clip.h"
#include "nav/space/outline.h"
#include "nav/space/section.h"

/* Rounding can leave a box this deep in a solid whose side it ran along. That is only touching. */
static const float TOUCH_U = NS_SKIN_U / 2;

/* Each tangent to a cylinder's way comes several times nearer than the last. */
enum { TANGENTS_MAX = 16 };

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
        if (end_u >= NS_GRAZE_U || end_u >= start_u) {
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
    if (overlap->starts_outside && overlap->normal.z > NS_TOP_NORMAL_Z) {
        return true;
    }
    return ns_outline_tangent(solid, planes, sweep, &tangent) &&
           (ns_length(tangent.normal) == 0.0f ||
            clip(overlap, ns_dot(tangent.normal, sweep->from) - tangent.distance_u,
                 ns_dot(tangent.normal, sweep->to) - tangent.distance_u, tangent.normal));
}

/* A plane between the solid and a cylinder at `feet`. It is taken a little taller first, or all
 * that it had just come down to would seem to be beneath it. One that is behind all planes so far
 * may be free by less than that, or only touch. */
static bool find_tangent(const Overlap *overlap, const NsSolid *solid, const NsPlane *planes,
                         NsBox hull, NsVec3 feet, NsPlane *tangent)
{
    return ns_section_separate(solid, planes, hull, feet, 1.25f * NS_SKIN_U, 0.0f, tangent) ||
           (!overlap->starts_outside &&
            ns_section_separate(solid, planes, hull, feet, -TOUCH_U / 2, -TOUCH_U / 2, tangent));
}

/* Cuts the mitres off, by a tangent at each place where the cylinder would stop short. */
static bool clip_tangents(Overlap *overlap, const NsSolid *solid, const NsPlane *planes,
                          const NsSweep *sweep)
{
    const NsVec3 move = ns_sub(sweep->to, sweep->from);
    for (int i = 0; i < TANGENTS_MAX && overlap->enter <= overlap->leave; i++) {
        const float share = ns_max(overlap->enter, 0.0f);
        NsPlane tangent;
        if (!find_tangent(overlap, solid, planes, sweep->hull, ns_along(sweep->from, move, share),
                          &tangent)) {
            break;
        }
        const float rise_u = ns_dot(tangent.normal, move);
        const float start_u = -tangent.distance_u - share * rise_u;
        if (!clip(overlap, start_u, start_u + rise_u, tangent.normal)) {
            return false;
        }
        if (-tangent.distance_u <= 1.05f * NS_SKIN_U) {
            break;
        }
    }
    return true;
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
        const float distance_u = ns_plane_for_shape(plane, hull, sweep->round);
        if (!clip(&overlap, ns_dot(n, sweep->from) - distance_u, ns_dot(n, sweep->to) - distance_u,
                  n)) {
            return;
        }
    }
    if (sweep->round &&
        !(sweep->exact ? clip_tangents : clip_corners)(&overlap, solid, planes, sweep)) {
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
