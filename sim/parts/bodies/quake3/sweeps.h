/* Sweeps by Quake III's rules. They keep 1/8 u from surfaces, pass out of a solid that they start
 * in, and are never stopped by a curved patch that they start in. */
#ifndef NS_PARTS_BODIES_QUAKE3_SWEEPS_H
#define NS_PARTS_BODIES_QUAKE3_SWEEPS_H

#include "sim/core/body.h"

enum { NS_Q3_NEAR_MAX = 96 };

/* A solid, as the feet meet it. */
typedef struct NsQ3Near {
    NsBox bounds;
    NsBox hull;
    NsVec3 offset; /* of a mover */
    const NsPlane *planes;
    int plane_count, id;
} NsQ3Near;

/* What is round one body during one step, listed once for all of its sweeps. */
typedef struct NsQ3Surroundings {
    const NsScene *scene;
    NsBody *body;
    NsBox hull;
    NsBox region; /* in which its feet may go before the list is made again */
    int count;    /* which may be more than are listed */
    bool has_movables;
    NsQ3Near near[NS_Q3_NEAR_MAX];
} NsQ3Surroundings;

/* Lists them for moves as far as `reach` each way. Call it again if the body changes its stance. */
void ns_q3_survey(NsQ3Surroundings *around, const NsScene *scene, NsBody *body, NsVec3 reach);

/* `starts_inside` means that it never gets out of some solid. */
NsHit ns_q3_sweep(NsQ3Surroundings *around, NsVec3 from, NsVec3 to);

#endif
