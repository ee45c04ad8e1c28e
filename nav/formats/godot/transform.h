/* Godot's transforms, as poses whose axes may be scaled and sheared. */
#ifndef NS_FORMATS_GODOT_TRANSFORM_H
#define NS_FORMATS_GODOT_TRANSFORM_H

#include "nav/base/pose.h"
#include "nav/formats/godot/document.h"

static inline NsPose ns_transform_none(void)
{
    return ns_pose_at(ns_vec(0, 0, 0));
}

static inline NsVec3 ns_transform_point(const NsPose *pose, NsVec3 local)
{
    return ns_add(pose->origin, ns_pose_direction(pose, local));
}

/* Negative if it mirrors. */
static inline float ns_transform_determinant(const NsPose *pose)
{
    return ns_dot(pose->axes[0], ns_cross(pose->axes[1], pose->axes[2]));
}

NsPose ns_transform_compose(const NsPose *parent, const NsPose *child);
NsPose ns_transform_scaled(NsPose pose, NsVec3 scale);

/* One that flattens space has no inverse, and gives no transform. */
NsPose ns_transform_inverse(const NsPose *pose);

/* These convert to and from a Transform3D. Any other value is no transform. */
NsPose ns_transform_of_value(NsGodotValue value);
NsGodotValue ns_transform_as_value(NsArena *arena, const NsPose *pose);

/* Within its parent. False if the properties say nothing of it. */
bool ns_transform_of_node(NsGodotValue properties, NsPose *pose);

#endif
