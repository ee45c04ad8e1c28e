/* A bot and its agent in Detour: keeping the agent where the body is, when to search, and what is
 * recorded. The two followers differ only in who steers. */
#ifndef NS_FOLLOW_DETOUR_RIDER_H
#define NS_FOLLOW_DETOUR_RIDER_H

#include "nav/recast/agents.h"
#include "sim/follow/common.h"
#include "sim/follow/detour/traverse.h"
#include "sim/match/bodies.h"

typedef struct NsRider {
    NsPlay *play;
    NsDetourAgents *agents;
    NsBot *bot;
    bool placed; /* on the mesh */
    bool sent;   /* to `goal` */
    NsVec3 goal;
    int errand, throttle_tick, trigger_tick;
    bool was_airborne;
    float ground_z; /* where it last stood */
    NsDetourAdvice advice;
    NsTraverse traverse;
    NsWatch watch;
} NsRider;

static inline bool ns_steers_walkers(const NsSettings *settings)
{
    return strcmp(ns_body_kind_at((int)settings->values[NS_SET_BODY_KIND])->module.name,
                  "walker") == 0;
}

/* At the start, and after a death. */
NsRider ns_rider_make(NsPlay *play, NsDetourAgents *agents, NsBot *bot);

/* Whether a trigger has acted on the body since its last think. */
static inline bool ns_rider_is_triggered(const NsRider *rider)
{
    const NsWalker *body = &rider->bot->body;
    return body->trigger != NS_NO_TRIGGER && body->triggered_tick != rider->trigger_tick;
}

static inline bool ns_rider_is_steered(const NsRider *rider)
{
    return rider->placed && rider->traverse.stage == NS_TRAVERSE_NONE &&
           !ns_rider_is_triggered(rider);
}

/* Goes on with a crossing, or else keeps up and searches as the order needs. */
void ns_rider_think(NsRider *rider, const NsOrder *order);

/* Moves the agent to the body. If that has left the corridor, the agent loses its goal. */
void ns_rider_keep_up(NsRider *rider);

/* Takes Detour's advice. If that is a link, the rider is no longer steered. */
void ns_rider_consult(NsRider *rider);

/* Asks the body for a velocity, crouching where the mesh is low. */
void ns_rider_move(NsRider *rider, NsVec3 velocity, int held_ticks);

#endif
