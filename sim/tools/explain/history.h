/* What one bot did on every tick of a match. */
#ifndef NS_TOOLS_EXPLAIN_HISTORY_H
#define NS_TOOLS_EXPLAIN_HISTORY_H

#include "sim/core/match.h"

/* At the end of a tick. */
typedef struct NsMoment {
    NsVec3 feet, destination;
    float speed_u_per_s;
    bool alive, on_ground, fighting, is_sent, was_launched;
    bool is_above_path;
    bool has_goal, takes_new_path, takes_new_goal;
    int order_id;
    NsActivity activity;
    const char *contact_cause, *contact; /* what it ran into on this tick, as events name it */
} NsMoment;

/* The straight line to the goal, as it was on one tick. */
typedef struct NsSighting {
    int tick;
    NsVec3 feet, goal;
    const char *blocker; /* of the hull; NULL if there is none */
    bool probe_passes;
} NsSighting;

typedef struct NsHistory {
    int bot;
    int judged_tick;           /* at whose start the last five were taken */
    NS_LIST(NsMoment) moments; /* by tick */
    NsSighting latest;
    NsVec3 path_start;
    bool has_goal;
    NsSighting chosen, judged;
    NsCause cause;
    const char *mover; /* the name of the one that is the cause, or NULL */
} NsHistory;

/* For an NsHistory that has its bot and its tick. Release with free(history.moments.items). */
NsObserver ns_history_observe;

/* The bot's log as its next think will find it, for ns_diagnose. */
NsGoalLog ns_goals_between_thinks(NsMatch *match, const NsBot *bot);

/* The first tick of the span at which the bot's trouble is what it is for most of the span. */
int ns_typical_tick(const NsMatchSpec *spec, int bot, int first_tick, int end_tick);

#endif
