/* What happens in a match, and what is kept of it. */
#ifndef NS_CORE_EVENT_H
#define NS_CORE_EVENT_H

#include "nav/base/memory.h"
#include "nav/base/vec.h"
#include "sim/core/settings/module.h"

/* Texts are constants or belong to the map. */
typedef struct NsEvent {
    const char *kind;
    const char *cause;   /* or NULL */
    const char *blocker; /* the name of what was in the way, or NULL */
    int tick, bot;
    NsVec3 position;
    NsVec3 goal;
    bool has_goal, has_area, has_value;
    bool begins_episode;
    unsigned area_id;
    double value; /* by kind: see docs/database.md */
} NsEvent;

static inline NsEvent ns_with_value(NsEvent event, double value)
{
    event.value = value;
    event.has_value = true;
    return event;
}

typedef NS_LIST(NsEvent) NsEventList;

/* All that is kept of a match. Release with free(events.items). */
typedef struct NsOutcome {
    NsEventList events; /* in order of time */
    double metrics[NS_METRICS_MAX];
    int ticks;
    long long bot_ticks;
    unsigned long long digest;
    NsSettingSet consulted; /* see ns_rule_setting */
} NsOutcome;

#endif
