#include "sim/study/drills.h"

#include "sim/core/mode.h"
#include "sim/parts/modes/drill/json.h"
#include "sim/registry/parts.h"

bool ns_drill_settle(NsScenario *scenario, NsError *error)
{
    const char *path = scenario->path;
    NsSettings *settings = &scenario->settings;
    const NsMode *mode = ns_mode_of(settings);
    if (scenario->drill == NULL) {
        return mode != &NS_MODE_DRILL ||
               NS_FAIL(error,
                       "%s: the mode drill needs a scenario with a \"drill\"; see docs/traps.md",
                       path);
    }
    const cJSON *list = ns_json_get(scenario->drill, "bots");
    const int bots = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (mode != &NS_MODE_DRILL) {
        return NS_FAIL(error, "%s: drill: it cannot be played in the mode %s", path,
                       mode->module.name);
    }
    if (bots < 1 || bots > NS_BOTS_MAX) {
        return NS_FAIL(error, "%s: drill.bots: expected a list of 1 to %d bots", path, NS_BOTS_MAX);
    }
    if (settings->given[NS_SET_BOTS] && settings->values[NS_SET_BOTS] != bots) {
        return NS_FAIL(error, "%s: bots: the drill has %d; leave this out", path, bots);
    }
    if (scenario->maps.count != 1) {
        return NS_FAIL(error, "%s: maps: a drill is for one map", path);
    }
    if (scenario->maps.items[0].spawn_count > 1 || scenario->spawns.count > 1 ||
        (scenario->spawns.count == 1 && scenario->spawns.items[0] != 0)) {
        return NS_FAIL(error, "%s: a drill has no spawns to sweep; raise sweep.repeats", path);
    }
    settings->values[NS_SET_BOTS] = bots;
    return true;
}

bool ns_study_add_drill(NsStudy *study, const NsMap *map, NsProfile *common, NsError *error)
{
    const NsScenario *scenario = study->scenario;
    if (scenario->drill == NULL) {
        return true;
    }
    /* It goes back under its key, which errors then name. */
    NsJson json = {scenario->path, ns_allocated(cJSON_CreateObject()), error, false, NULL};
    cJSON_AddItemToObject(json.root, "drill", cJSON_Duplicate(scenario->drill, true));
    NsDrill *drill = NS_ARENA_NEW(&study->arena, NsDrill, 1);
    *drill = ns_drill_read(&json, json.root->child, &scenario->game, map->frame, &study->arena);
    drill->seconds = (float)scenario->settings.values[NS_SET_SECONDS];
    if (!ns_json_close(&json)) {
        return false;
    }
    for (int i = 0; i < drill->bot_count; i++) {
        const NsProfile own = ns_drill_profile(&scenario->game, &drill->bots[i]);
        ns_profile_include(common, &own);
    }
    study->drill = drill;
    return true;
}
