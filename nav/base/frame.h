/* Converts between a file's own coordinates and the world's, which are in world units with z up. */
#ifndef NS_BASE_FRAME_H
#define NS_BASE_FRAME_H

#include "nav/base/vec.h"

typedef struct NsFrame {
    float unit_u;  /* the length of one of the file's units */
    bool y_up;     /* a quarter turn about x, so triangles keep their winding */
    NsVec3 origin; /* the world's, in the file's coordinates; zero unless the level is far out */
    float metre_u; /* zero unless people read the level's lengths in metres */
} NsFrame;

/* A point as its file has it. Far from zero, a float would lose what the world knows of it. */
typedef struct NsCoordinates {
    double axes[3];
} NsCoordinates;

static inline bool ns_frame_is_moved(NsFrame frame)
{
    return frame.origin.x != 0.0f || frame.origin.y != 0.0f || frame.origin.z != 0.0f;
}

/* For velocities, sizes and other differences between points. */
static inline NsFrame ns_frame_unmoved(NsFrame frame)
{
    frame.origin = ns_vec(0, 0, 0);
    return frame;
}

static inline NsVec3 ns_frame_to_world(NsFrame frame, NsVec3 stored)
{
    stored = ns_sub(stored, frame.origin);
    return ns_scale(frame.y_up ? ns_vec(stored.x, 0.0f - stored.z, stored.y) : stored,
                    frame.unit_u);
}

static inline NsVec3 ns_frame_from_world(NsFrame frame, NsVec3 point)
{
    const NsVec3 p = ns_vec(point.x / frame.unit_u, point.y / frame.unit_u, point.z / frame.unit_u);
    return ns_add(frame.y_up ? ns_vec(p.x, p.z, 0.0f - p.y) : p, frame.origin);
}

/* As those two, with no loss far from zero. */
NsVec3 ns_frame_locate(NsFrame frame, const double *axes);
NsCoordinates ns_frame_coordinates(NsFrame frame, NsVec3 point);

/* To the nearest of `steps` parts of the file's unit, and with no negative zero. */
NsCoordinates ns_frame_rounded(NsFrame frame, NsVec3 point, double steps);

/* The file's coordinate on its up axis. */
double ns_frame_height(NsFrame frame, float z_u);

/* `frame` with its origin at the same place as that of `level`, whose unit or axes may differ. */
NsFrame ns_frame_aligned(NsFrame frame, NsFrame level);

/* As Detour always has it, whichever way the geometry was saved. */
NsFrame ns_frame_with_y_up(NsFrame frame);

/* If `stored`, in the file's coordinates, is out of the world's range, moves the origin to a round
 * number near its middle. */
NsFrame ns_frame_holding(NsFrame frame, NsBox stored);

#endif
