/* A kind of body: the physics that turns a bot's input into movement. */
#ifndef NS_CORE_BODY_KIND_H
#define NS_CORE_BODY_KIND_H

#include "sim/core/play.h"

/* How a body is steered. Any follower that knows its controls can steer it. */
typedef enum NsControlScheme {
    NS_CONTROLS_KEYS = 1,     /* a player's, with jumps and ladders */
    NS_CONTROLS_VELOCITY = 2, /* over the ground; with no keys too, it takes only links on foot */
    NS_CONTROLS_GRID = 4,     /* a velocity among a grid's cells */
    NS_CONTROLS_WHEEL = 8,    /* with pedals; its state is an NsCar */
    NS_CONTROLS_COMMAND = 16, /* an NsPlayerCommand on every tick */
} NsControlScheme;

typedef struct NsBodyKind {
    NsModule module;
    unsigned controls; /* each NsControlScheme that it takes */
    size_t state_size; /* of each bot's `body_state`, which starts as zero */
    bool is_round;     /* against all else, and it keeps apart from other bodies by itself */
    bool is_cylinder;  /* a round one whose sweeps are exact */
    bool ignores_mesh; /* so it is in no area, and its stuck episodes are given no cause */
    /* One tick. `settings` are the module's own. */
    void (*step)(NsPlay *play, NsBot *bot, const double *settings);
    /* Stands it at rest in a free place. NULL if ns_body_place is enough. */
    void (*place)(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 facing);
    /* Throws it from a free place. NULL if ns_body_launch is enough. */
    void (*launch)(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 velocity, float glide_s);
} NsBodyKind;

/* From the registry. NULL after the last. The first is the default. */
const NsBodyKind *ns_body_kind_at(int index);

static inline const NsBodyKind *ns_body_kind_of(const NsSettings *settings)
{
    return ns_body_kind_at((int)settings->values[NS_SET_BODY_KIND]);
}

#endif
