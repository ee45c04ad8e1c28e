/* Trigonometry from exactly rounded operations: libm's differs between machines. */
#ifndef NS_BASE_TRIG_H
#define NS_BASE_TRIG_H

#include "nav/base/vec.h"

#define NS_RADIANS_PER_DEGREE 0.017453292519943295f

/* Within 1e-6 for |radians| up to 1e9. */
float ns_cos(double radians);

/* The angle of (x, y) anticlockwise from +x, within 1e-6; 0 for (0, 0). */
float ns_angle_of(float x, float y);

/* The 2D direction at `radians` anticlockwise from +x. */
NsVec3 ns_direction(double radians);

#endif
