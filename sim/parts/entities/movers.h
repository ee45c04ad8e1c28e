/* Where each of a map's movers is in one match. */
#ifndef NS_PARTS_ENTITIES_MOVERS_H
#define NS_PARTS_ENTITIES_MOVERS_H

#include "sim/core/play.h"

typedef enum NsMoverPhase {
    NS_MOVER_AT_REST,
    NS_MOVER_GOING,
    NS_MOVER_AT_END,
    NS_MOVER_RETURNING
} NsMoverPhase;

/* A team goes by its leader's phase and clock. */
typedef struct NsMoverState {
    const NsMover *mover;
    int solid; /* among the scene's moving solids */
    NsVec3 offset;
    NsMoverPhase phase;
    int elapsed_us;   /* in this phase; negative while it is about to set off */
    int corner;       /* that a train is at, or has left */
    int use_tick;     /* at which something that has been fired will use it; or 0 */
    int next_in_team; /* or NS_NO_MOVER */
} NsMoverState;

/* By the map's numbers; NULL if it has none. */
NsMoverState *ns_movers_of(const NsPlay *play);

/* The one that a solid is part of, or NS_NO_MOVER. */
int ns_mover_of_solid(const NsMap *map, int solid);

/* The one that a body stands on, or is at most `depth_u` above; or NS_NO_MOVER. */
int ns_mover_under(const NsPlay *play, const NsBody *body, float depth_u);

static inline NsBox ns_mover_bounds(const NsMoverState *state)
{
    return ns_box_moved(state->mover->bounds, state->offset);
}

/* Moves it, with those who ride it or are in its way. If one of them has no room it moves nothing,
 * and returns that bot; otherwise NS_NO_BOT. */
int ns_mover_push(NsPlay *play, NsMoverState *state, NsVec3 offset);

/* Puts a team where its leader's phase and clock say, at the start of a match. The clock of one
 * that bobs is its head start. */
void ns_movers_place_team(NsPlay *play, const NsMoverState *leader);

/* Sends it to one end or the other, unless it is there or on its way. */
void ns_mover_send(NsMoverState *state, const NsPlay *play, bool to_end);

/* Moves it through whoever is there. */
void ns_mover_put(NsScene *scene, NsMoverState *state, NsVec3 offset);

#endif
