/* Trigonometry from exactly rounded operations: libm's differs between machines. */
#ifndef NS_BASE_TRIG_H
#define NS_BASE_TRIG_H

#include <stdint.h>

#include "nav/base/lanes.h"

#define NS_TURN_RADIANS 6.283185307179586
#define NS_RADIANS_PER_DEGREE 0.017453292519943295f

/* `s` is the square of `x`. */
#define NS_SINE_SERIES(x, s)                                                                       \
    ((x) *                                                                                         \
     (1.0 + (s) * (-1.0 / 6 +                                                                      \
                   (s) * (1.0 / 120 +                                                              \
                          (s) * (-1.0 / 5040 + (s) * (1.0 / 362880 - (s) * (1.0 / 39916800)))))))

/* Within 1e-6 for |radians| up to 1e9. */
static inline float ns_cos(double radians)
{
    const double turns = fabs(radians) * (1 / NS_TURN_RADIANS);
    const double part = turns - (double)(int64_t)turns;
    /* Folded onto a quarter turn each side of a zero, where the sine's series is short. */
    const double x = (fabs(part - 0.5) - 0.25) * NS_TURN_RADIANS;
    const double s = x * x;
    return (float)NS_SINE_SERIES(x, s);
}

/* The angle of (x, y) anticlockwise from +x, within 1e-6; 0 for (0, 0). */
float ns_angle_of(float x, float y);

/* The 2D direction at `radians` anticlockwise from +x. */
static inline NsVec3 ns_direction(double radians)
{
    return ns_vec(ns_cos(radians), ns_cos(radians - NS_TURN_RADIANS / 4), 0.0f);
}

/* Four of ns_cos(radians - less), for no more than 1e9. */
NS_INLINE NsLanes ns_lanes_cos(NsLanes radians, double less)
{
    typedef double Doubles __attribute__((vector_size(32)));
    typedef int64_t Bits __attribute__((vector_size(32)));
    const Doubles angle = __builtin_convertvector(radians, Doubles) - less;
    const Doubles turns = (Doubles)((Bits)angle & INT64_MAX) * (1 / NS_TURN_RADIANS);
    const Doubles part =
        turns - __builtin_convertvector(__builtin_convertvector(turns, NsLaneMask), Doubles);
    const Doubles x = ((Doubles)((Bits)(part - 0.5) & INT64_MAX) - 0.25) * NS_TURN_RADIANS;
    const Doubles s = x * x;
    return __builtin_convertvector(NS_SINE_SERIES(x, s), NsLanes);
}

#endif
