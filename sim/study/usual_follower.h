/* On maps that have an .aas, arms are the game's own bots unless the scenario speaks of others. */
#ifndef NS_STUDY_USUAL_FOLLOWER_H
#define NS_STUDY_USUAL_FOLLOWER_H

#include <cjson/cJSON.h>

#include "sim/core/settings/module.h"

/* Whether the shared settings, a scenario's "arms" or the names after --arms choose or tune any
 * follower, body or rule that does not go with quake3. The last two may be NULL. */
bool ns_speaks_of_other_followers(const NsSettings *shared, const cJSON *arms, const char *names);

#endif
