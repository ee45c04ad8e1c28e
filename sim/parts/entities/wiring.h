/* The state of a Source map's wiring in one match. wiring.c delivers outputs, and touches.c has
 * what happens when a bot touches an entity.
 *
 *   func_door, func_door_rotating     open by an input, or on touch with flag 1024. One that is
 *                                     blocked deals dmg and turns back, unless it is forceclosed
 *                                     or its wait is negative
 *   prop_door_rotating                opens only by an input, away from whoever set that off, and
 *                                     stops against a body
 *   func_movelinear, func_tracktrain  go where inputs send them, and wait for a body in the way.
 *                                     A train keeps its angles and its top speed
 *   func_brush, func_wall_toggle      are solid while enabled
 *   func_nav_blocker                  keeps master's routes out, for one team or both; and every
 *                                     follower's, if it blocks both for good
 *   trigger_hurt                      deals half its damage on touch, and then every 0.5 s
 *   trigger_teleport                  keeps the velocity, and does not wait for room
 *   func_button                       needs flag 256, for touch
 *
 * A trigger needs flag 1 or 64, and ignores bots if it has 32 or 4096. With no teams, one for a
 * single team fires its outputs for anyone, but hurts and moves nobody. A drill keeps where
 * doors and movers are, but not which outputs are waiting or what they have switched. */
#ifndef NS_PARTS_ENTITIES_WIRING_H
#define NS_PARTS_ENTITIES_WIRING_H

#include "sim/parts/entities/movers.h"

typedef struct NsIoState {
    const NsIoEntity *entity;
    bool is_enabled, is_killed;
    bool blocks_areas;
    NsMoverPhase phase; /* of a door, when it was last looked at: "at end" is open */
    int due_tick;       /* when it closes, fires or hurts next, or may fire again */
    int touchers;       /* how many bots are in it */
    float damage_per_s; /* of its last pulse */
    uint8_t *touches;   /* by bot; see touches.c */
} NsIoState;

typedef struct NsPendingInput {
    int due_tick, output, activator;
} NsPendingInput;

typedef struct NsWiringState {
    NsIoState *states;
    int count;
    NsIntList watched;     /* the entities that need a look on every tick */
    NsBoxSet reaches;      /* by entity: where a bot may touch it */
    int *touch_counts;     /* by bot: how many triggers it is in */
    int *times_fired;      /* by output */
    NsPendingInput *queue; /* by when they are due */
    int queued;
    uint8_t *blocked_teams;
} NsWiringState;

/* `activator` may be NS_NO_BOT. */
void ns_wiring_fire(NsWiringState *wiring, const NsPlay *play, const NsIoState *state,
                    NsIoEvent event, int activator);
void ns_wiring_give(NsWiringState *wiring, NsPlay *play, NsIoState *state, NsIoInput input,
                    int activator);

/* As an NsEntityKind's `touch`. */
void ns_wiring_touch(void *state, NsPlay *play, NsBot *bot);

/* Once a tick for each trigger: hurts those in it, and lets go of the dead. */
void ns_wiring_tend_trigger(NsWiringState *wiring, NsPlay *play, NsIoState *state);

#endif
