#include "nav/base/trig.h"

#include <stdint.h>

static const double TURN_RADIANS = 6.283185307179586;

float ns_cos(double radians)
{
    const double turns = fabs(radians) * (1 / TURN_RADIANS);
    const double part = turns - (double)(int64_t)turns;
    /* Folded onto a quarter turn each side of a zero, where the sine's series is short. */
    const double x = (fabs(part - 0.5) - 0.25) * TURN_RADIANS;
    const double s = x * x;
    const double tail = -1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800));
    return (float)(x * (1.0 + s * (-1.0 / 6 + s * (1.0 / 120 + s * tail))));
}

float ns_angle_of(float x, float y)
{
    const float small = ns_min(fabsf(x), fabsf(y));
    const float large = ns_max(fabsf(x), fabsf(y));
    if (large == 0.0f) {
        return 0.0f;
    }
    /* Past half of the eighth of a turn, it is measured back from the diagonal. */
    const bool is_steep = small > 0.41421356f * large;
    const double t = is_steep ? (small - large) / (small + large) : small / large;
    const double s = t * t;
    const double tail = -1.0 / 7 + s * (1.0 / 9 + s * (-1.0 / 11 + s * (1.0 / 13)));
    double angle =
        t * (1 + s * (-1.0 / 3 + s * (1.0 / 5 + s * tail))) + (is_steep ? TURN_RADIANS / 8 : 0);
    angle = fabsf(y) > fabsf(x) ? TURN_RADIANS / 4 - angle : angle;
    angle = x < 0.0f ? TURN_RADIANS / 2 - angle : angle;
    return (float)(y < 0.0f ? -angle : angle);
}

NsVec3 ns_direction(double radians)
{
    return ns_vec(ns_cos(radians), ns_cos(radians - TURN_RADIANS / 4), 0.0f);
}
