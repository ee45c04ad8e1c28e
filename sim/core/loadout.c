#include "sim/core/loadout.h"

#include "sim/core/adjustments.h"
#include "sim/core/body_kind.h"

static bool draws_class(const NsSettings *settings)
{
    return settings->values[NS_SET_DRAWS_CLASS] != 0 && settings->values[NS_SET_CLASS] == 0;
}

int ns_loadout_class(const NsGame *game, const NsMode *mode, const NsSettings *settings, int bot,
                     uint64_t seed)
{
    if (draws_class(settings)) {
        NsRandom random = ns_random_stream(seed, "class", bot, 0);
        return ns_random_below(&random, game->class_count);
    }
    const int chosen = (int)settings->values[NS_SET_CLASS];
    const int in_team = mode->has_teams ? bot / NS_TEAM_COUNT : bot;
    return chosen > 0 ? chosen - 1 : mode->has_combat ? in_team % game->class_count : 0;
}

NsProfile ns_loadout(const NsGame *game, const NsMode *mode, const NsSettings *settings, int bot,
                     int tier, uint64_t seed)
{
    NsProfile profile = game->classes[ns_loadout_class(game, mode, settings, bot, seed)];
    if (mode->has_combat) {
        int unlocked = 1;
        while (unlocked < game->weapon_count && game->weapons[unlocked].tier <= tier) {
            unlocked++;
        }
        NsRandom random = ns_random_stream(seed, "weapon", bot, 0);
        profile.weapon = game->weapons[ns_random_below(&random, unlocked)];
    }
    profile.agent.is_cylinder = ns_body_kind_of(settings)->is_cylinder;
    return ns_profile_adjusted(profile, settings);
}

NsProfile ns_loadout_common(const NsGame *game, const NsMode *mode, const NsSettings *settings)
{
    NsProfile common = ns_loadout(game, mode, settings, 0, 0, 0);
    for (int bot = 1; bot < (int)settings->values[NS_SET_BOTS]; bot++) {
        const NsProfile other = ns_loadout(game, mode, settings, bot, 0, 0);
        ns_profile_include(&common, &other);
    }
    for (int i = 0; i < game->class_count && draws_class(settings); i++) {
        const NsProfile other = ns_profile_adjusted(game->classes[i], settings);
        ns_profile_include(&common, &other);
    }
    return common;
}
