/* Where something stands, and how it is turned. */
#ifndef NS_BASE_POSE_H
#define NS_BASE_POSE_H

#include "nav/base/vec.h"

typedef struct NsPose {
    NsVec3 origin;
    NsVec3 axes[3]; /* where its own x, y and z point */
} NsPose;

static inline NsPose ns_pose_at(NsVec3 origin)
{
    const NsPose pose = {origin, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return pose;
}

/* `degrees` is pitch, yaw and roll, as Quake and Source maps give them. Quarter turns are exact. */
NsPose ns_pose_turned(NsVec3 origin, NsVec3 degrees);

static inline NsVec3 ns_pose_direction(const NsPose *pose, NsVec3 local)
{
    return ns_along(ns_along(ns_scale(pose->axes[0], local.x), pose->axes[1], local.y),
                    pose->axes[2], local.z);
}

#endif
