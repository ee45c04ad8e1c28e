/* A car: what it has besides the position and velocity in a bot's `body`. That position is the
 * middle of the car, at the height of its wheels' bottoms. */
#ifndef NS_BODY_CAR_H
#define NS_BODY_CAR_H

#include "nav/base/vec.h"

#define NS_CAR_LENGTH_U 100.0f
#define NS_CAR_WIDTH_U 50.0f
#define NS_CAR_HEIGHT_U 44.0f
#define NS_CAR_TANK 100.0f

typedef struct NsControls {
    float throttle; /* from -1, which brakes and then reverses, to 1 */
    /* The driver aims, as with a mouse: the wheels turn toward this plan direction, as far and as
     * fast as they can. In reverse they still turn to that side of the nose. Zero is straight on.
     */
    NsVec3 aim;
    bool turbo;
} NsControls;

typedef struct NsCar {
    NsVec3 facing; /* in plan, 1 long */
    bool held;     /* by the mode, before a start: the brakes are on, whatever the controls say */
    bool sliding;
    float fuel, turbo_s;
    /* The greatest speeds at which it closed on a solid, and on a car, in its last step. */
    float wall_impact_u_per_s, car_impact_u_per_s;
} NsCar;

#endif
