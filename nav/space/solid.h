/* A convex solid, and the basic collision test: a sweep, which moves a box along a line and finds
 * where it first touches the solid. The moving box is called the hull. */
#ifndef NS_SPACE_SOLID_H
#define NS_SPACE_SOLID_H

#include <stdint.h>

#include "nav/base/vec.h"

/* A sweep stops this far short of a surface, so that rounding never puts a box inside. */
#define NS_SKIN_U 0.03125f

enum { NS_NO_SOLID = -1, NS_SOLID_PLANES_MAX = 256 };

typedef struct NsPlane {
    NsVec3 normal; /* out of the solid */
    float distance_u;
} NsPlane;

/* Everything is behind it. */
#define NS_NO_PLANE ((NsPlane){{0.0f, 0.0f, 0.0f}, 1.0f})

/* The plane's distance once it is moved out by the hull's deepest corner, which leaves a point to
 * be swept. */
static inline float ns_plane_for_box(NsPlane plane, NsBox hull)
{
    const NsVec3 n = plane.normal;
    return plane.distance_u + fabsf(n.x) * hull.max.x + fabsf(n.y) * hull.max.y -
           n.z * (n.z > 0.0f ? hull.min.z : hull.max.z);
}

/* The same, for a hull that may be the circle within its box. */
static inline float ns_plane_for_shape(NsPlane plane, NsBox hull, bool round)
{
    const NsVec3 n = plane.normal;
    return round ? plane.distance_u + ns_length(ns_flattened(n)) * hull.max.x -
                       n.z * (n.z > 0.0f ? hull.min.z : hull.max.z)
                 : ns_plane_for_box(plane, hull);
}

/* The part of `bounds` that is behind all of its planes; a box has none. They are followed by
 * enough of NS_NO_PLANE to make a multiple of four. */
typedef struct NsSolid {
    NsBox bounds;
    int id;
    uint32_t first_plane : 24, plane_count : 8;
} NsSolid;

typedef struct NsHit {
    float fraction; /* of the move that is free: 1 if nothing is hit */
    NsVec3 normal;
    int solid; /* NS_NO_SOLID if nothing is hit */
    bool starts_inside;
} NsHit;

typedef struct NsSweep {
    NsVec3 from, to;
    NsBox hull;  /* round the moving origin, symmetric in 2D */
    NsBox reach; /* all that the hull passes through */
    bool round;  /* in 2D, the hull is the circle within its box */
    bool exact;  /* it is round underfoot and at leaning edges too: a true cylinder */
} NsSweep;

static inline NsHit ns_no_hit(void)
{
    const NsHit hit = {1.0f, {0.0f, 0.0f, 0.0f}, NS_NO_SOLID, false};
    return hit;
}

static inline bool ns_hit_something(NsHit hit)
{
    return hit.solid != NS_NO_SOLID;
}

static inline NsVec3 ns_hit_position(NsHit hit, NsVec3 from, NsVec3 to)
{
    return ns_hit_something(hit) ? ns_lerp(from, to, hit.fraction) : to;
}

static inline NsSweep ns_sweep(NsBox hull, NsVec3 from, NsVec3 to)
{
    const NsBox line = ns_box_grown(ns_box_between(from, to), NS_SKIN_U, NS_SKIN_U);
    const NsSweep sweep = {from,  to,
                           hull,  ns_box(ns_add(line.min, hull.min), ns_add(line.max, hull.max)),
                           false, false};
    return sweep;
}

/* By the cylinder within `hull`, or else by the box. */
static inline NsSweep ns_sweep_shaped(NsBox hull, bool is_cylinder, NsVec3 from, NsVec3 to)
{
    NsSweep sweep = ns_sweep(hull, from, to);
    sweep.round = sweep.exact = is_cylinder;
    return sweep;
}

/* Replaces `hit` if the sweep meets `solid` sooner. Ties go to the lower id, so the order in which
 * solids are tried never matters. `planes` is the array that `first_plane` counts from. */
void ns_solid_sweep(const NsSolid *solid, const NsPlane *planes, const NsSweep *sweep, NsHit *hit);

/* The same, a plane at a time: the definition that the faster one is tested against. */
void ns_solid_sweep_plainly(const NsSolid *solid, const NsPlane *planes, const NsSweep *sweep,
                            NsHit *hit);

#endif
