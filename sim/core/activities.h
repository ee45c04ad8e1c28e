/* What a bot was doing when a stuck episode began. Its cause is in diagnosis.h. */
#ifndef NS_CORE_ACTIVITIES_H
#define NS_CORE_ACTIVITIES_H

#include "sim/core/intent.h"
#include "sim/core/play.h"

/* A metric for each thing that it may have been doing. */
extern const NsModule NS_ACTIVITIES;

/* "going for cover", for one of those metrics. */
const char *ns_activity_words(const NsMetric *metric);

/* Counts the episode under the first that applies. `route` and `chases` are of its order. */
void ns_count_activity(NsPlay *play, const NsBot *bot, NsActivity activity, NsRouteType route,
                       bool chases);

#endif
