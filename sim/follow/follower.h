/* A follower turns the mode's orders into a body's input. */
#ifndef NS_FOLLOW_FOLLOWER_H
#define NS_FOLLOW_FOLLOWER_H

#include "sim/follow/rule.h"
#include "sim/match/play.h"

typedef struct NsFollower {
    NsModule module;
    /* Returns the state for all the match's bots, allocated in the play's arena. */
    void *(*create)(NsPlay *play, const NsRuleSet *rules);
    void (*think)(void *state, NsBot *bot, const NsOrder *order);
    void (*on_death)(void *state, NsBot *bot);
} NsFollower;

/* NULL after the last. The first is the default. */
const NsFollower *ns_follower_at(int index);

extern const NsFollower NS_FOLLOWER_MASTER;

#endif
