/* One call into a plug-in, and the host's side of it. For this folder only. */
#ifndef NS_REGISTRY_PLUGIN_CALL_H
#define NS_REGISTRY_PLUGIN_CALL_H

#include "sim/core/rule.h"
#include "sim/parts/followers/common.h"
#include "sim/parts/followers/crossings.h"
#include "sim/registry/plugin/guard.h"
#include "sim/registry/plugin/plugins.h"

/* What is kept for one life of one bot. Zero it to begin. */
typedef struct NsPluginLife {
    bool has_begun;
    NsRandom random;
    max_align_t state[]; /* the plug-in's */
} NsPluginLife;

/* What is kept for a match. Zero it to begin. */
typedef struct NsPluginShared {
    bool has_begun;
    max_align_t states[]; /* the match's, and then each team's */
} NsPluginShared;

/* What a follower's bot has, where a rule's is master's to keep. */
typedef struct NsPluginWalk {
    NsWatch watch;
    NsTransit transit;
    bool stuck, moves; /* on its last think */
    NsVec3 aim;
    int goal;
    NsPath path;
} NsPluginWalk;

typedef struct NsPluginCall {
    NspCall shown;
    NspBot shown_bot;
    const NsPlugin *plugin;
    const NsPlay *play;
    const NsBot *bot;
    const NsOrder *order;
    NsPluginLife *life;
    NsPluginShared *shared;

    const NsRuleCall *rule; /* these are for a rule, */
    bool may_move, is_withheld;
    NsPluginWalk *walk; /* and these for a follower */
    NsFrontier *frontier;

    bool is_told;           /* of an event, so it may not move the bot */
    const char *only_looks; /* the name of the callback that it is in, if that may not act */
    NsTraceLine *line;
} NsPluginCall;

NsRule ns_plugin_rule(const NspPlugin *own, NsModule module);
NsFollower ns_plugin_follower(const NspPlugin *own, NsModule module);

/* Of an NsPluginLife, with its state. */
size_t ns_plugin_life_size(const NspPlugin *own);

/* Of an NsPluginShared: the first, and the second for each area. */
size_t ns_plugin_shared_size(const NspPlugin *own);
size_t ns_plugin_shared_size_per_area(const NspPlugin *own);
size_t ns_plugin_shared_total_size(const NspPlugin *own, const NsMesh *mesh);

/* Runs on_event, if there is one: for one thing, or for what the bot has recorded on this tick. */
void ns_plugin_tell(NsPluginCall call, int what);
void ns_plugin_tell_of_troubles(NsPluginCall call);

/* Before each think. The first of a match runs on_event for the round's start. */
void ns_plugin_tell_of_round(NsPluginCall call);

/* Fills what is shown from the rest. The plug-in's code runs between these two. */
void ns_plugin_begin(NsPluginCall *call);
void ns_plugin_end(void);

/* Runs the trace hook, if there is one, on a copy of the states. */
void ns_plugin_trace(NsPluginCall call, NsTraceLine *line);

void ns_plugin_fail_as_absent(const NspCall *shown);

/* These check a plug-in's arguments to the host's `function`, and end it if they are bad. */
NsPluginCall *ns_plugin_looking(const NspCall *shown, const char *function);
NsPluginCall *ns_plugin_acting(const NspCall *shown, const char *function);
NsVec3 ns_plugin_point(NspVec point, const char *function);
double ns_plugin_number(double value, double low, double high, const char *what,
                        const char *function);

static inline void ns_plugin_require(bool holds, const char *function, const char *otherwise)
{
    if (!holds) {
        ns_guard_fail(NS_FAULT_SYSTEM, "called %s() %s", function, otherwise);
    }
}

static inline NspVec ns_plugin_vec(NsVec3 v)
{
    return (NspVec){v.x, v.y, v.z};
}

static inline const NsPath *ns_plugin_path(const NsPluginCall *call)
{
    return call->rule != NULL ? call->rule->path : &call->walk->path;
}

/* One too large to add up refuses its link, as a negative one does. */
static inline float ns_plugin_cost(float given, float least)
{
    return given < 0.0f || given > 1e30f ? -1.0f : ns_max(given, least);
}

NspLink ns_plugin_link(const NsLink *link);

/* Each fills its part of the table. */
void ns_host_add_queries(NspHost *host);
void ns_host_add_steering(NspHost *host);
void ns_host_add_logging(NspHost *host);

#endif
