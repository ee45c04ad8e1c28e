/* A bot and its agent in Detour: keeping the agent where the body is, when to search, and what is
 * recorded. The two followers differ only in who steers.
 *
 * no_path is a search that fell short: the goal is unreachable, or over 2 m off the mesh (4 m in
 * height), or the nodes or the path buffer ran out. The bot walks what it got, and searches
 * again at most once a second. stuck is timed as master's is, but brings no jump or sidestep.
 * fell_off is a landing off the corridor, over a step below both that and where the bot last
 * stood. */
#ifndef NS_PARTS_FOLLOWERS_DETOUR_BOT_H
#define NS_PARTS_FOLLOWERS_DETOUR_BOT_H

#include "nav/recast/agents.h"
#include "sim/core/body_kind.h"
#include "sim/parts/followers/common.h"
#include "sim/parts/followers/detour/traverse.h"

typedef struct NsDetourBot {
    const NsPlay *play;
    NsDetourAgents *agents;
    const NsBot *bot;
    bool placed; /* on the mesh */
    bool sent;   /* to `goal` */
    NsVec3 goal;
    int order_id, throttle_tick, trigger_tick;
    bool was_airborne;
    float ground_z; /* where it last stood */
    NsDetourAdvice advice;
    NsTraverse traverse;
    NsWatch watch;
} NsDetourBot;

static inline bool ns_steers_walkers(const NsSettings *settings)
{
    return ns_body_kind_of(settings)->controls == NS_CONTROLS_KEYS;
}

/* At the start, and after a death. */
NsDetourBot ns_detour_bot_make(const NsPlay *play, NsDetourAgents *agents, const NsBot *bot);

/* Whether a trigger has acted on the body since its last think. */
static inline bool ns_detour_bot_is_triggered(const NsDetourBot *self)
{
    const NsBody *body = &self->bot->body;
    return body->trigger != NS_NO_TRIGGER && body->triggered_tick != self->trigger_tick;
}

static inline bool ns_detour_bot_is_steered(const NsDetourBot *self)
{
    return self->placed && self->traverse.stage == NS_TRAVERSE_NONE &&
           !ns_detour_bot_is_triggered(self);
}

/* Returns the height that it last stood at if it has just landed, or else its own. */
float ns_detour_bot_note_landing(NsDetourBot *self);

/* Puts the agent on the mesh where the body is, with no goal. False if no mesh is near. */
bool ns_detour_bot_place(NsDetourBot *self);

/* Goes on with a crossing, if there is one. Returns whether it recorded `stuck`. */
bool ns_detour_bot_watch(NsDetourBot *self, const NsOrder *order);

/* Goes on with a crossing, or else keeps up and searches as the order needs. */
void ns_detour_bot_think(NsDetourBot *self, const NsOrder *order);

/* Moves the agent to the body. If that has left the corridor, the agent loses its goal. */
void ns_detour_bot_keep_up(NsDetourBot *self);

/* Takes Detour's advice. If that is a link, the bot is no longer steered. */
void ns_detour_bot_consult(NsDetourBot *self);

/* Asks the body for a velocity, crouching where the mesh is low. */
void ns_detour_bot_move(NsDetourBot *self, NsVec3 velocity, int held_ticks);

/* Asks for a path to its `goal`. False if no polygon is near that. */
bool ns_detour_bot_request(const NsDetourBot *self);

#endif
