/* A follower turns the mode's orders into a body's input. It may read all of the match that a mode
 * can, and changes it only as actions.h allows. */
#ifndef NS_CORE_FOLLOWER_H
#define NS_CORE_FOLLOWER_H

#include "sim/core/body_kind.h"
#include "sim/core/intent.h"
#include "sim/core/rule.h"
#include "sim/core/trace.h"

/* One arm on one map. */
typedef struct NsArmSetup {
    const NsStage *stage;
    int mesh; /* which of the map's */
    const NsSettings *settings;
} NsArmSetup;

typedef struct NsFollower {
    NsModule module;
    unsigned controls; /* each NsControlScheme that it knows */
    bool on_foot;      /* it takes only the links that ns_link_is_on_foot allows */
    bool runs_rules;
    bool avoids_bots;            /* it steers round others, whether or not bodies collide */
    bool ignores_stuck;          /* its stuck events are logged, but it does nothing about them */
    bool notes_influence;        /* where there are no teams; see ns_match_notes_influence */
    const char *stale_goal_hint; /* a sentence on what to look at; may be NULL */
    /* Returns the state for all the match's bots, all of it in `arena`, so that snapshots hold it.
     */
    void *(*create)(const NsPlay *play, NsArena *arena);
    /* The bot's input has been cleared, and is then held until its next think. */
    void (*think)(void *state, const NsBot *bot, const NsOrder *order);
    void (*on_death)(void *state, const NsBot *bot);

    /* The rest may be NULL. */
    /* Why it cannot play this map or mode, as a clause; NULL if it can. It must be quick. */
    const char *(*misfit)(const NsArmSetup *setup);
    /* Makes what all of an arm's matches on a map only read, as the play's `prepared`. */
    void *(*prepare)(const NsArmSetup *setup, NsError *error);
    void (*release)(void *prepared);
    /* On every tick, after the thinks and before the bodies move. */
    void (*tick)(void *state);
    /* Adds its fields to a living bot's line, after a tick. */
    void (*trace)(const void *state, const NsBot *bot, NsTraceLine *line);
    /* It changes nothing. */
    NsIntent (*intent)(const void *state, const NsBot *bot);
} NsFollower;

/* From the registry. NULL after the last. The first is the default. */
const NsFollower *ns_follower_at(int index);

#endif
