/* Quake III's player: it walks, jumps, crouches and swims as the game's does, a command a step. */
#ifndef NS_PARTS_BODIES_QUAKE3_PLAYER_H
#define NS_PARTS_BODIES_QUAKE3_PLAYER_H

#include "sim/core/body.h"

/* What it keeps besides an NsBody. */
typedef struct NsQ3Player {
    int timer_us; /* until it runs out, nothing that the body meets takes its speed */
    NsHit ground; /* as last found, which holds for as long as it is at `ground_found_at` */
    NsVec3 ground_found_at;
    bool knows_ground;
} NsQ3Player;

/* One tick. If it `rounds`, it leaves the velocity in whole numbers. */
void ns_q3_player_step(NsBody *body, NsQ3Player *player, NsScene *scene, NsPlayerCommand command,
                       bool rounds);

#endif
