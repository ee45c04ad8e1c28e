#include "nav/base/trig.h"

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
        t * (1 + s * (-1.0 / 3 + s * (1.0 / 5 + s * tail))) + (is_steep ? NS_TURN_RADIANS / 8 : 0);
    angle = fabsf(y) > fabsf(x) ? NS_TURN_RADIANS / 4 - angle : angle;
    angle = x < 0.0f ? NS_TURN_RADIANS / 2 - angle : angle;
    return (float)(y < 0.0f ? -angle : angle);
}
