/* Watches a match for its stored stuck events, stalls, falls and crashes, and notes how each bot
 * stood then: its hull, its goal, its blocker, and their measures. */
#ifndef NS_TOOLS_REPLAY_RECORDING_INCIDENTS_H
#define NS_TOOLS_REPLAY_RECORDING_INCIDENTS_H

#include "sim/tools/replay/recording/recorder.h"

typedef struct NsIncidentWatch NsIncidentWatch;

bool ns_is_incident(const NsStoredEvent *event);

/* Adds each one to `incidents` by its event's id, and sets `is_shown` as ns_add_contact does. */
NsIncidentWatch *ns_incident_watch_create(const NsReplay *replay, const NsFocus *focus,
                                          cJSON *incidents, bool *is_shown);

/* After each tick. */
void ns_incident_watch_observe(NsIncidentWatch *watch, NsMatch *match);
void ns_incident_watch_destroy(NsIncidentWatch *watch);

#endif
