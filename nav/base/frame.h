/* Converts between a file's own coordinates and the world's, which are in world units with z up. */
#ifndef NS_BASE_FRAME_H
#define NS_BASE_FRAME_H

#include "nav/base/vec.h"

typedef struct NsFrame {
    float unit_u;  /* the length of one of the file's units */
    bool y_up;     /* a quarter turn about x, so triangles keep their winding */
    NsVec3 origin; /* the world's, in the file's coordinates; zero unless the level is far out */
} NsFrame;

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

#endif
