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

NsVec3 ns_direction(double radians)
{
    return ns_vec(ns_cos(radians), ns_cos(radians - TURN_RADIANS / 4), 0.0f);
}
