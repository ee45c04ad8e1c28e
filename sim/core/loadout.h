/* Which class and weapon each bot plays with. */
#ifndef NS_CORE_LOADOUT_H
#define NS_CORE_LOADOUT_H

#include "sim/core/mode.h"
#include "sim/core/scene/game.h"

/* Classes go round each team in turn, unless the settings have them drawn by `seed`. */
int ns_loadout_class(const NsGame *game, const NsMode *mode, const NsSettings *settings, int bot,
                     uint64_t seed);

/* The weapon is a seeded pick of those that `tier` unlocks. */
NsProfile ns_loadout(const NsGame *game, const NsMode *mode, const NsSettings *settings, int bot,
                     int tier, uint64_t seed);

/* A body that gets nowhere that any bot of the match cannot. */
NsProfile ns_loadout_common(const NsGame *game, const NsMode *mode, const NsSettings *settings);

#endif
