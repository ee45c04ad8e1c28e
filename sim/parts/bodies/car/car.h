/* A car: what it has besides the position and velocity in a bot's `body`. That position is the
 * middle of the car, at the height of its wheels' bottoms.
 *
 * Q3Rally's own figures are the size, mass, gravity, step, lock, steering rates, braking, turbo
 * and the bots' share of fuel. The launch, power, drag, tightest radius and tank are inferred
 * from others, and the grip from one real ghost. The rate of fuel use, the cap on turbo and the
 * defaults of pick-ups are guesses. Slides, suspension, rolling resistance, the speed in
 * reverse, and bounce and friction on walls are ours.
 *
 * It is a bicycle model. Too much lock slides it wide, but only a hit spins it. Pads,
 * teleporters and shoves act on its middle. */
#ifndef NS_PARTS_BODIES_CAR_CAR_H
#define NS_PARTS_BODIES_CAR_CAR_H

#include "sim/core/play.h"

#define NS_CAR_LENGTH_U 100.0f
#define NS_CAR_WIDTH_U 50.0f
#define NS_CAR_HEIGHT_U 44.0f
#define NS_CAR_TANK 100.0f

/* What the car.* settings give. */
typedef struct NsHandling {
    float mass_kg;
    float grip_u_per_s2, sliding_grip_u_per_s2;
    float launch_u_per_s2, power_u2_per_s3, drag_per_s, rolling_u_per_s2, braking_u_per_s2;
    float reverse_under_u_per_s, reverse_top_u_per_s;
    float wheelbase_u, lock_radians;
    float steer_radians_per_s, steer_halved_u_per_s, unsteer_radians_per_s;
    float turbo_factor, turbo_max_s;
    float fuel_per_s; /* at full throttle; 0 if fuel is off */
    float restitution, scrape_friction;
} NsHandling;

/* Half of a car: a round hull that rides a step above its wheels. Only sweeps move it. */
typedef struct NsCarEnd {
    NsVec3 position; /* of its wheels' bottoms */
    float rise_u_per_s;
    bool near_ground; /* within the suspension's reach, so that the next two hold */
    NsVec3 ground_normal;
    float ground_gap_u;
    bool borne; /* on this tick the ground takes its weight */
} NsCarEnd;

enum { NS_CAR_FRONT, NS_CAR_REAR, NS_CAR_ENDS };

typedef struct NsCar {
    NsVec3 facing; /* in 2D, 1 long */
    bool held;     /* by the mode, before a start: the brakes are on, whatever the controls say */
    bool sliding;
    float fuel, turbo_s;
    int turbo_pickups;
    /* The greatest speeds at which it closed on a solid, and on a car, in its last step. */
    float wall_impact_u_per_s, car_impact_u_per_s;

    float steer_radians, spin_radians_per_s; /* both are positive to the left */
    NsCarEnd ends[NS_CAR_ENDS];
    /* What other cars do to it on this tick: to its velocity, its place and its spin. */
    NsVec3 knock, nudge;
    float knock_radians_per_s;
    int driven_tick;
} NsCar;

/* Where the ends of a car would stand, with its middle over `point`. False if there is no room or
 * no ground. Other cars are not looked at. */
bool ns_car_find_ground(const NsScene *scene, NsVec3 point, NsVec3 facing,
                        NsVec3 ends[NS_CAR_ENDS]);

/* From the nearest point of the second car's spine to that of the first's, in 2D. */
NsVec3 ns_cars_apart(NsVec3 middle, NsVec3 facing, NsVec3 other_middle, NsVec3 other_facing);

/* The bot's body must be a car. */
static inline const NsCar *ns_car_of(const NsBot *bot)
{
    return bot->body_state;
}

static inline NsCar *ns_writable_car(NsBot *bot)
{
    return bot->body_state;
}

#endif
