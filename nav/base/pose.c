#include "nav/base/pose.h"

#include "nav/base/trig.h"

/* The cosine in x and the sine in y. */
static NsVec3 turn(float degrees)
{
    degrees = fmodf(degrees, 360.0f);
    const NsVec3 unit = ns_direction((double)degrees * NS_RADIANS_PER_DEGREE);
    return fmodf(degrees, 90.0f) == 0.0f ? ns_vec(roundf(unit.x), roundf(unit.y), 0.0f) : unit;
}

NsPose ns_pose_turned(NsVec3 origin, NsVec3 degrees)
{
    const NsVec3 pitch = turn(degrees.x);
    const NsVec3 yaw = turn(degrees.y);
    const NsVec3 roll = turn(degrees.z);
    const NsVec3 left = ns_left_of(yaw);
    const NsVec3 up = ns_raised(ns_scale(yaw, pitch.y), pitch.x);
    return (NsPose){origin,
                    {ns_raised(ns_scale(yaw, pitch.x), -pitch.y),
                     ns_along(ns_scale(left, roll.x), up, roll.y),
                     ns_along(ns_scale(up, roll.x), left, -roll.y)}};
}
