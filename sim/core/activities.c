#include "sim/core/activities.h"

#include <string.h>

enum { CLIMBING, DETOURING, PATHLESS, CARRYING, RETREATING, FIGHTING, CHASING, TRAVELLING, COUNT };

#define OPENING "Episodes begun "
#define ACTIVITY(name, words)                                                                      \
    {                                                                                              \
        "stuck_while_" name, NS_NEUTRAL, OPENING words                                             \
    }

static const NsMetric METRICS[COUNT] = {
    [CLIMBING] = ACTIVITY("climbing", "jumping or on a ladder"),
    [DETOURING] = ACTIVITY("detouring", "going round a prop"),
    [PATHLESS] = ACTIVITY("pathless", "without a path"),
    [CARRYING] = ACTIVITY("carrying", "carrying the ghost"),
    [RETREATING] = ACTIVITY("retreating", "going for cover"),
    [FIGHTING] = ACTIVITY("fighting", "aiming, firing or reloading"),
    [CHASING] = ACTIVITY("chasing", "chasing or escorting a bot"),
    [TRAVELLING] = ACTIVITY("travelling", "walking to a place"),
};

const NsModule NS_ACTIVITIES = {
    "activities", "What bots were doing when they got stuck", NULL, 0, METRICS, COUNT};

const char *ns_activity_words(const NsMetric *metric)
{
    return metric->help + strlen(OPENING);
}

void ns_count_activity(NsPlay *play, const NsBot *bot, NsActivity activity, NsRouteType route,
                       bool chases)
{
    const bool applies[COUNT] = {[CLIMBING] = activity == NS_ACTIVITY_JUMP ||
                                              activity == NS_ACTIVITY_LADDER ||
                                              activity == NS_ACTIVITY_FLIGHT,
                                 [DETOURING] = activity == NS_ACTIVITY_PROP_DETOUR,
                                 [PATHLESS] = activity == NS_ACTIVITY_NO_PATH,
                                 [CARRYING] = bot->body.carries_ghost,
                                 [RETREATING] = route == NS_ROUTE_RETREAT,
                                 [FIGHTING] = bot->fighting,
                                 [CHASING] = chases,
                                 [TRAVELLING] = true};
    int first = 0;
    while (!applies[first]) {
        first++;
    }
    play->metrics[ns_first_metric_of(&NS_ACTIVITIES) + first]++;
}
