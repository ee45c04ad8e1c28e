/* What a follower is doing, in terms that all followers share. It is for observers, and no decision
 * may rest on it. */
#ifndef NS_CORE_INTENT_H
#define NS_CORE_INTENT_H

#include "nav/plan/path.h"

typedef enum NsActivity {
    NS_ACTIVITY_NO_PATH,
    NS_ACTIVITY_FOLLOW,
    NS_ACTIVITY_PROP_DETOUR,
    NS_ACTIVITY_JUMP,
    NS_ACTIVITY_LADDER,
    NS_ACTIVITY_FLIGHT,
    NS_ACTIVITY_RECOVER, /* a car's */
} NsActivity;

typedef struct NsIntent {
    NsActivity activity;
    bool has_goal;
    NsVec3 goal; /* the point being steered at */
    /* NULL if it has none, or keeps it in another form. It lasts until the bot's next think. */
    const NsPath *path;
    int goal_index;            /* in that path */
    const NsAasLink *aas_link; /* that it is taking, if it goes by an AAS; or NULL */
    /* What other bots' routes and past mishaps add to the cost of entering an area; may be NULL. */
    float (*added_cost)(const void *planner, int area);
    const void *planner;
    /* For a path in another form: see ns_intent_ahead. Both may be NULL. */
    int (*write_ahead)(const void *keeper, NsVec3 *points);
    const void *keeper;
    /* Likewise up to `count_max` points before the goal, going back. It may be NULL. */
    int (*write_behind)(const void *keeper, NsVec3 *points, int count_max);
} NsIntent;

/* Writes what is left of the path, in whatever form it is kept, and returns how many points that
 * is. Call it before the next tick. */
static inline int ns_intent_ahead(const NsIntent *intent, NsVec3 points[NS_PATH_POINTS_MAX])
{
    if (intent->write_ahead != NULL) {
        return intent->write_ahead(intent->keeper, points);
    }
    int count = 0;
    for (int i = intent->goal_index; intent->path != NULL && i < intent->path->count; i++) {
        points[count++] = intent->path->points[i].position;
    }
    return count;
}

static inline const char *ns_activity_name(NsActivity activity)
{
    static const char *const NAMES[] = {"no_path", "follow", "prop_detour", "jump",
                                        "ladder",  "flight", "recover"};
    return NAMES[activity];
}

#endif
