/* A rule is one switchable change to a follower, which calls it at fixed points of its update. A
 * plug-in is given the same view and actions. */
#ifndef NS_CORE_RULE_H
#define NS_CORE_RULE_H

#include "nav/plan/path.h"
#include "sim/core/actions.h"
#include "sim/core/trace.h"

enum { NS_RULES_MAX = 24 }; /* with room for plug-ins */

typedef enum NsHook {
    NS_HOOK_AFTER_LANDING_CHECK, /* with a valid path, before the high-goal check */
    NS_HOOK_HIGH_GOAL,           /* the high-goal check is about to fail; see `high_goal` */
    NS_HOOK_BEFORE_AVOID,        /* with a valid path, just before steering */
    NS_HOOK_BEFORE_THINK,        /* first of all; this and the rest need no path */
    NS_HOOK_AFTER_THINK,         /* last of all */
    NS_HOOK_DEATH,               /* before the bot's state is cleared */
    NS_HOOK_COUNT,
} NsHook;

typedef enum NsHighGoal {
    NS_HIGH_GOAL_NONE,
    NS_HIGH_GOAL_FAILS,
    NS_HIGH_GOAL_FAILS_STILL_STUCK
} NsHighGoal;

/* What a rule can ask of the follower. Each takes the call's `follower`. */
typedef struct NsRuleActions {
    void (*set_goal)(void *follower, int goal);
    void (*drop_path)(void *follower);
    /* Records fell_off, clears the stuck state and drops the path. */
    void (*fall_off)(void *follower, const char *cause);
    void (*move)(void *follower, NsVec3 heading, float effort);
    void (*jump)(void *follower);
} NsRuleActions;

typedef struct NsRuleCall {
    const NsPlay *play;
    const NsBot *bot;
    const NsOrder *order; /* NULL before the bot's first think */
    void *state;          /* this bot's `state_size` bytes, zero at first and after each death */
    void *shared;         /* by all bots; zero at first */
    int first_setting;    /* the number of its switch */
    double *metrics;      /* in the order of the rule's own table */

    /* The follower's. These two show the rule's actions at once. */
    const NsPath *path; /* empty if there is none */
    const int *goal;    /* the point being steered at */
    bool stuck, jumping, prop_detour;
    bool avoid_due; /* the side probes will run on this think */
    float goal_tolerance_u;
    NsHighGoal *high_goal; /* what that check has decided, which its hook may change */

    const NsRuleActions *actions;
    void *follower;
} NsRuleCall;

/* Returns what a link costs in place of `cost`; a negative refuses it. */
typedef float NsLinkPrice(const NsRuleCall *call, const NsLink *link, float cost);

typedef struct NsRule {
    NsModule module; /* its first setting is the switch that turns it on */
    size_t state_size;
    size_t shared_size, shared_size_per_area;
    bool suits_any; /* follower that runs rules; otherwise it is a change to the default one */
    bool notes_influence; /* see ns_match_notes_influence */
    /* A hook that invalidates the path ends the update. */
    void (*hooks[NS_HOOK_COUNT])(const NsRuleCall *call);
    /* These have a say in each search, and may be NULL. */
    NsRouteType (*route_type)(const NsRuleCall *call, NsRouteType type);
    NsLinkPrice *link_cost;
    /* Adds its fields to a living bot's line; may be NULL. */
    void (*trace)(const NsRuleCall *call, NsTraceLine *line);
} NsRule;

typedef struct NsRuleSet {
    const NsRule *rules[NS_RULES_MAX];
    int count;
} NsRuleSet;

/* By its place in the rule's own table. Ask only when the value matters: arms that differ in
 * settings that a match never asked for share that match, which is played once. */
static inline float ns_rule_setting(const NsRuleCall *call, int index)
{
    return (float)ns_consult(call->play, call->first_setting + index);
}

static inline bool ns_rule_acts(const NsRuleCall *call)
{
    return ns_may_act(call->play, call->bot, call->metrics);
}

/* There must be a path. */
static inline const NsPathPoint *ns_rule_goal(const NsRuleCall *call)
{
    return &call->path->points[*call->goal];
}

/* NULL if the goal is the path's first point. */
static inline const NsPathPoint *ns_rule_point_before(const NsRuleCall *call)
{
    return *call->goal > 0 ? ns_rule_goal(call) - 1 : NULL;
}

/* The goal or, with no path, the destination. */
static inline NsVec3 ns_rule_aim(const NsRuleCall *call)
{
    return call->path->count > 0 ? ns_rule_goal(call)->position
           : call->order != NULL ? call->order->destination
                                 : call->bot->body.position;
}

static inline NsEvent ns_rule_event(const NsRuleCall *call, const char *kind)
{
    return ns_play_event_toward(call->play, call->bot, kind, ns_rule_aim(call));
}

/* From the registry. NULL after the last. */
const NsRule *ns_rule_at(int index);
NsRuleSet ns_rules_enabled(const NsSettings *settings);

#endif
