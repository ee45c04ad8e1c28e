/* Laying a profile that gives only what differs over a whole one. */
#ifndef NS_CORE_SCENE_PROFILE_CHANGES_H
#define NS_CORE_SCENE_PROFILE_CHANGES_H

#include "nav/base/json.h"

/* Checks the figures that `profile` has, and returns whether it has all that are required. */
bool ns_profile_check(NsJson *json, const cJSON *profile);

/* `changes` has been checked. */
void ns_profile_change(cJSON *whole, NsJson *json, const cJSON *changes);

/* Its description may no longer be true, nor RecastDemo's cells suit its body. */
void ns_profile_mark_changed(cJSON *whole);

/* Takes `value`. */
void ns_profile_put(cJSON *object, const char *key, cJSON *value);

#endif
