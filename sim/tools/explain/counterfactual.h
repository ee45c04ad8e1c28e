/* What would have happened to a bot, had a rule not acted on it. */
#ifndef NS_TOOLS_EXPLAIN_COUNTERFACTUAL_H
#define NS_TOOLS_EXPLAIN_COUNTERFACTUAL_H

#include "sim/core/match.h"

/* How long after an action its consequences are looked for. */
#define NS_AFTERMATH_S 10.0f

/* A rule that is refused usually acts again within a second, so one action alone says little of
 * what the rule is worth. */
typedef enum NsWithheld { NS_WITHHELD_ONCE, NS_WITHHELD_THROUGHOUT, NS_WITHHELD_COUNT } NsWithheld;

typedef enum NsTrouble {
    NS_TROUBLE_STALL,
    NS_TROUBLE_STUCK,
    NS_TROUBLE_FELL_OFF,
    NS_TROUBLE_FALL_DEATH,
    NS_TROUBLE_COUNT
} NsTrouble;

/* The events' kinds. */
extern const char *const NS_TROUBLE_NAMES[NS_TROUBLE_COUNT + 1];

typedef struct NsAftermath {
    bool has[NS_TROUBLE_COUNT]; /* a stall needs two seconds within it */
    double stalled_s;
} NsAftermath;

/* An event of kind K, where K_actions is a metric. */
bool ns_is_rule_action(const NsEvent *event);

/* Of the bot that `action` was on. What the action itself logs on its own tick is left out. */
NsAftermath ns_aftermath_of(const NsProfile *profile, const NsEventList *events,
                            const NsEvent *action);

/* By then any stall that begins in the aftermath has been noticed. */
int ns_aftermath_last_tick(const NsProfile *profile, const NsEvent *action);

typedef struct NsActionTrial {
    NsEvent action; /* only its bot and tick are read */
    NsAftermath with, without[NS_WITHHELD_COUNT];
    int bots_played[NS_WITHHELD_COUNT]; /* in the branch that gave each of those */
} NsActionTrial;

typedef struct NsBranching {
    const NsMatchSpec *spec;
    NsActionTrial *trials; /* by tick */
    int count;
    size_t snapshots_max_bytes;
    /* Is told of each trial, by index, before its branches are played; may be NULL. */
    void (*begin_trial)(const void *context, int index);
    const void *context;
} NsBranching;

/* Plays the match to its end and then branches from it, to fill in the trials. Returns its digest.
 */
uint64_t ns_try_actions(const NsBranching *branching);

/* A match's events, as they were logged, by NsWithheld. Release each with free(items). */
typedef struct NsCounterfactuals {
    NsEventList events[NS_WITHHELD_COUNT];
} NsCounterfactuals;

/* With every bot, from the match's start until ns_aftermath_last_tick. */
NsCounterfactuals ns_play_without(const NsMatchSpec *spec, const NsEvent *action);

#endif
