/* Finding a game's profile: those in profiles/ are built in.
 *
 * A profile may give only what differs from the one that its "from" names or, if it has no "from"
 * and is not whole, from the map's. A class or a weapon changes the one of the same name or, if it
 * has no name, in the same place. A list with a new name in it replaces the other's list. */
#ifndef NS_CORE_SCENE_PROFILES_H
#define NS_CORE_SCENE_PROFILES_H

#include "sim/core/scene/game.h"

#define NS_DEFAULT_PROFILE "neo"

/* `load` gives the map's profile, which its caller owns, or NULL. */
typedef struct NsMapProfile {
    cJSON *(*load)(void *context, NsError *error);
    void *context;
} NsMapProfile;

/* Reads the profile file at `path` or, if there is none, the built-in one called `name`. Returns
 * the whole profile, which the caller owns, or NULL. `path` may be NULL, and then so may `own`. */
cJSON *ns_profile_load(NsGame *game, const char *path, const char *name, const NsMapProfile *own,
                       NsError *error);

/* Likewise, for a value that is a name, a path from the JSON's file, or a profile itself. */
cJSON *ns_profile_read(NsGame *game, NsJson *json, const cJSON *value, const NsMapProfile *own);

/* That of the built-in profile which has the same figures, or NULL. */
const char *ns_profile_built_in_name(const cJSON *profile);

/* `name` is that of a built-in profile. */
void ns_game_built_in(NsGame *game, const char *name);

#endif
