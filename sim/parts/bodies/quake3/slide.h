/* How Quake III's player gets along walls and up steps. */
#ifndef NS_PARTS_BODIES_QUAKE3_SLIDE_H
#define NS_PARTS_BODIES_QUAKE3_SLIDE_H

#include "sim/parts/bodies/quake3/sweeps.h"

/* A body in the middle of a step. */
typedef struct NsQ3Slider {
    NsBody *body;
    NsHit ground;        /* however steep; no hit in the air */
    bool keeps_velocity; /* whatever it meets, as it does just after a landing or a throw */
    NsQ3Surroundings around;
} NsQ3Slider;

/* Turns `velocity` along a surface, and a very little away from it. */
NsVec3 ns_q3_deflect(NsVec3 velocity, NsVec3 normal);

/* Moves for one tick. Returns whether it met anything. */
bool ns_q3_slide(NsQ3Slider *slider, bool falls);

/* The same, but if it meets anything it tries from a step higher. */
void ns_q3_slide_or_step(NsQ3Slider *slider, bool falls);

#endif
