#include "nav/formats/godot/transform.h"

#include <string.h>

#include "nav/base/trig.h"

NsPose ns_transform_compose(const NsPose *parent, const NsPose *child)
{
    NsPose both = {.origin = ns_transform_point(parent, child->origin)};
    for (int i = 0; i < 3; i++) {
        both.axes[i] = ns_pose_direction(parent, child->axes[i]);
    }
    return both;
}

NsPose ns_transform_scaled(NsPose pose, NsVec3 scale)
{
    return (NsPose){pose.origin,
                    {ns_scale(pose.axes[0], scale.x), ns_scale(pose.axes[1], scale.y),
                     ns_scale(pose.axes[2], scale.z)}};
}

static NsPose from_rows(NsVec3 a, NsVec3 b, NsVec3 c, NsVec3 origin)
{
    return (NsPose){origin, {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}};
}

NsPose ns_transform_inverse(const NsPose *pose)
{
    const float factor = 1.0f / ns_transform_determinant(pose);
    if (!isfinite(factor)) {
        return ns_transform_none();
    }
    NsVec3 rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = ns_scale(ns_cross(pose->axes[(i + 1) % 3], pose->axes[(i + 2) % 3]), factor);
    }
    NsPose inverse = from_rows(rows[0], rows[1], rows[2], pose->origin);
    inverse.origin = ns_scale(ns_pose_direction(&inverse, pose->origin), -1);
    return inverse;
}

/* A Basis is the same, without the origin. */
static NsPose from_numbers(const double *numbers, NsVec3 origin)
{
    return from_rows(ns_godot_point(numbers), ns_godot_point(numbers + 3),
                     ns_godot_point(numbers + 6), origin);
}

NsPose ns_transform_of_value(NsGodotValue value)
{
    return value.kind == NS_GODOT_NUMBERS && value.count == 12
               ? from_numbers(value.numbers, ns_godot_point(value.numbers + 9))
               : ns_transform_none();
}

NsGodotValue ns_transform_as_value(NsArena *arena, const NsPose *pose)
{
    double *numbers = NS_ARENA_NEW(arena, double, 12);
    for (int i = 0; i < 3; i++) {
        numbers[i] = pose->axes[i].x;
        numbers[3 + i] = pose->axes[i].y;
        numbers[6 + i] = pose->axes[i].z;
    }
    numbers[9] = pose->origin.x;
    numbers[10] = pose->origin.y;
    numbers[11] = pose->origin.z;
    return (NsGodotValue){NS_GODOT_NUMBERS, 12, .numbers = numbers};
}

/* Godot turns about z, then x, then y. */
static NsPose from_angles(NsVec3 radians)
{
    const float angles[3] = {radians.x, radians.y, radians.z};
    NsPose pose = ns_transform_none();
    for (int i = 0; i < 3; i++) {
        const int axis = (4 - i) % 3;
        const NsVec3 turn = fabsf(angles[axis]) < 1e6f && angles[axis] != 0
                                ? ns_direction(angles[axis])
                                : ns_vec(1, 0, 0);
        const NsVec3 u = pose.axes[(axis + 1) % 3];
        const NsVec3 v = pose.axes[(axis + 2) % 3];
        pose.axes[(axis + 1) % 3] = ns_along(ns_scale(u, turn.x), v, turn.y);
        pose.axes[(axis + 2) % 3] = ns_along(ns_scale(v, turn.x), u, -turn.y);
    }
    return pose;
}

static NsPose from_quaternion(const double *numbers)
{
    const NsVec3 v = ns_godot_point(numbers);
    NsPose pose = ns_transform_none();
    for (int i = 0; i < 3; i++) {
        const NsVec3 twice = ns_scale(ns_cross(v, pose.axes[i]), 2);
        pose.axes[i] = ns_add(ns_along(pose.axes[i], twice, (float)numbers[3]), ns_cross(v, twice));
    }
    return pose;
}

static NsVec3 scale_of(const NsPose *pose)
{
    return ns_scale(
        ns_vec(ns_length(pose->axes[0]), ns_length(pose->axes[1]), ns_length(pose->axes[2])),
        ns_transform_determinant(pose) < 0 ? -1.0f : 1.0f);
}

/* The editor saves only "transform". Scenes that are written by hand also use the others. */
static bool apply(NsPose *pose, const char *key, NsGodotValue value)
{
    const NsPose old = *pose;
    const NsVec3 vector = ns_godot_point(value.numbers);
    const NsVec3 scale = scale_of(pose);
    if (strcmp(key, "transform") == 0) {
        *pose = ns_transform_of_value(value);
        return true;
    }
    if (strcmp(key, "position") == 0) {
        pose->origin = vector;
        return true;
    }
    if (strcmp(key, "scale") == 0) {
        *pose = ns_transform_scaled(
            old, ns_vec(vector.x / scale.x, vector.y / scale.y, vector.z / scale.z));
    } else if (strcmp(key, "rotation") == 0) {
        *pose = ns_transform_scaled(from_angles(vector), scale);
    } else if (strcmp(key, "rotation_degrees") == 0) {
        *pose = ns_transform_scaled(from_angles(ns_scale(vector, NS_RADIANS_PER_DEGREE)), scale);
    } else if (strcmp(key, "quaternion") == 0 && value.count == 4) {
        *pose = ns_transform_scaled(from_quaternion(value.numbers), scale);
    } else if (strcmp(key, "basis") == 0 && value.count == 9) {
        *pose = from_numbers(value.numbers, old.origin);
    } else {
        return false;
    }
    pose->origin = old.origin;
    return true;
}

bool ns_transform_of_node(NsGodotValue properties, NsPose *pose)
{
    bool is_given = false;
    *pose = ns_transform_none();
    for (int i = 0; i < properties.count; i += 2) {
        const NsGodotValue value = properties.items[i + 1];
        if (value.kind == NS_GODOT_NUMBERS && value.count >= 3) {
            is_given |= apply(pose, properties.items[i].text, value);
        }
    }
    return is_given;
}
