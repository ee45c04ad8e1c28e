/* What a follower that runs rules keeps for them. */
#ifndef NS_PARTS_FOLLOWERS_RULE_CALLS_H
#define NS_PARTS_FOLLOWERS_RULE_CALLS_H

#include "sim/core/rule.h"

typedef struct NsRuleCalls {
    const NsPlay *play;
    struct {
        char *states; /* by bot */
        void *shared;
        int first_setting;
        double *metrics;
    } rules[NS_RULES_MAX];
} NsRuleCalls;

NsRuleCalls ns_rule_calls_make(const NsPlay *play, NsArena *arena);

/* For the play's nth rule. The follower's own fields are left for it to fill. */
NsRuleCall ns_rule_call(const NsRuleCalls *calls, int nth, const NsBot *bot, const NsOrder *order);

/* The follower's call for its nth rule, with its own fields filled. */
typedef NsRuleCall NsCallMaker(void *follower, int nth);

/* Runs each rule's hook in turn. One that drops `path` stops the hooks that need it. */
void ns_run_hook(const NsRuleSet *rules, NsHook hook, const NsPath *path, NsCallMaker *make_call,
                 void *follower);

/* After a death. */
void ns_rule_calls_forget(const NsRuleCalls *calls, const NsBot *bot);

#endif
