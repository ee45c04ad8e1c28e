#include "sim/study/scenario_keys.h"

#include <string.h>

#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/study/questions.h"

/* Given a `folder`, paths are relative to that, unless they start with a dot. */
static const char *read_path(NsScenario *scenario, NsJson *json, const cJSON *value,
                             const char *folder)
{
    const char *path = ns_json_text(json, value, NULL);
    if (path == NULL) {
        return NULL;
    }
    const char *base = folder != NULL && path[0] != '.'
                           ? ns_arena_printf(&scenario->arena, "%s/", folder)
                           : scenario->path;
    return ns_path_beside(&scenario->arena, base, path);
}

/* `word` stands for itself, not for a file. */
static const char *read_path_or_word(NsScenario *scenario, NsJson *json, const cJSON *value,
                                     const char *folder, const char *word)
{
    return cJSON_IsString(value) && strcmp(value->valuestring, word) == 0
               ? word
               : read_path(scenario, json, value, folder);
}

static const char *const *read_game_folders(NsScenario *scenario, NsJson *json, const cJSON *value,
                                            const char *folder)
{
    const int count = cJSON_GetArraySize(ns_json_array(json, value));
    const char **paths = NS_ARENA_NEW(&scenario->arena, const char *, count + 1);
    const cJSON *entry = cJSON_GetArrayItem(value, 0);
    for (int i = 0; i < count; i++, entry = entry->next) {
        paths[i] = read_path(scenario, json, entry, folder);
    }
    return paths;
}

static const char *const *read_patterns(NsScenario *scenario, NsJson *json, const cJSON *value)
{
    const int count = cJSON_GetArraySize(ns_json_array(json, value));
    const char **patterns = NS_ARENA_NEW(&scenario->arena, const char *, count + 1);
    const cJSON *entry = cJSON_GetArrayItem(value, 0);
    for (int i = 0; i < count; i++, entry = entry->next) {
        patterns[i] = ns_arena_text(&scenario->arena, ns_json_text(json, entry, NULL));
    }
    return patterns;
}

static NsScenarioMap read_map(NsScenario *scenario, NsJson *json, const cJSON *entry,
                              const char *folder)
{
    if (!cJSON_IsString(entry)) {
        ns_json_object(json, entry,
                       NS_NAMES("file", "geometry", "mesh", "overlay", "name", "game_dirs",
                                "exclude", "scale", "up", "scatter", "spawns", "variant", "seed"));
    }
    NsScenarioMap map = {0};
    NsMapSource *source = &map.source;
    source->file =
        read_path(scenario, json,
                  cJSON_IsString(entry) ? entry : ns_json_require(json, entry, "file"), folder);
    source->geometry = read_path_or_word(scenario, json, ns_json_get(entry, "geometry"), folder,
                                         NS_GEOMETRY_INFERRED);
    source->mesh =
        read_path_or_word(scenario, json, ns_json_get(entry, "mesh"), folder, NS_MESH_BAKED);
    source->overlay = read_path(scenario, json, ns_json_get(entry, "overlay"), folder);
    const char *name = ns_json_text(json, ns_json_get(entry, "name"), NULL);
    source->name = name != NULL ? ns_arena_printf(&scenario->arena, "%s", name) : NULL;
    source->game_folders =
        read_game_folders(scenario, json, ns_json_get(entry, "game_dirs"), folder);
    source->excluded = read_patterns(scenario, json, ns_json_get(entry, "exclude"));
    source->scale = ns_json_number(json, ns_json_get(entry, "scale"), (float)NS_SCALE_MIN,
                                   (float)NS_SCALE_MAX, 0);
    source->up =
        (NsUpAxis)(1 + ns_json_choice(json, ns_json_get(entry, "up"), NS_NAMES("y", "z"), -1));
    map.scatter = ns_json_integer(json, ns_json_get(entry, "scatter"), 0,
                                  (int)ns_setting_at(NS_SET_PROPS_SCATTER)->high, -1);
    map.spawn_count = ns_json_integer(json, ns_json_get(entry, "spawns"), 1, NS_SPAWNS_MAX, 0);
    map.variant = ns_json_choice(json, ns_json_get(entry, "variant"), NS_VARIANT_NAMES, -1);
    const char *seed = ns_json_text(json, ns_json_get(entry, "seed"), NULL);
    map.seed = seed != NULL ? ns_arena_printf(&scenario->arena, "%s", seed) : NULL;
    return map;
}

static void read_maps(NsScenario *scenario, NsJson *json, const char *key, const char *folder)
{
    const cJSON *list = ns_json_array(json, ns_json_require(json, json->root, key));
    if (cJSON_GetArraySize(list) < 1 || cJSON_GetArraySize(list) > NS_MAPS_MAX) {
        ns_json_fail(json, list, "expected 1 to %d maps", NS_MAPS_MAX);
        return;
    }
    scenario->maps.count = 0;
    for (const cJSON *entry = list->child; entry != NULL; entry = entry->next) {
        NS_PUSH(scenario->maps, read_map(scenario, json, entry, folder));
    }
}

void ns_scenario_read_spawns(NsScenario *scenario, NsJson *json, const cJSON *value)
{
    scenario->spawns.count = 0;
    if (cJSON_IsNumber(value)) {
        const int count = ns_json_integer(json, value, 1, NS_SPAWNS_MAX, 0);
        for (int i = 0; i < count; i++) {
            NS_PUSH(scenario->spawns, i);
        }
    } else if (cJSON_IsArray(value) && value->child != NULL) {
        bool listed[NS_SPAWNS_MAX] = {false};
        for (const cJSON *item = value->child; item != NULL; item = item->next) {
            const int spawn = ns_json_integer(json, item, 0, NS_SPAWNS_MAX - 1, 0);
            if (listed[spawn]) {
                ns_json_fail(json, item, "spawn %d is listed twice", spawn);
            }
            listed[spawn] = true;
            NS_PUSH(scenario->spawns, spawn);
        }
    } else if (!cJSON_IsString(value) || strcmp(value->valuestring, "all") != 0) {
        ns_json_fail(json, value, "expected \"all\", a count, or a list such as [0, 3]");
    }
}

static void read_own_setting(NsScenario *scenario, NsJson *json, const cJSON *value, int setting)
{
    const char *key = ns_setting_at(setting)->key;
    NsError cause;
    if (value != NULL && ns_json_get(ns_json_get(json->root, "set"), key) != NULL) {
        ns_json_fail(json, value, "it is given in \"set\" as well");
    } else if (value != NULL &&
               !ns_settings_assign(&scenario->settings, NS_SCOPE_SCENARIO, key, value, &cause)) {
        ns_json_fail_with(json, value, &cause);
    }
}

/* They are for reports, which read them from the stored scenario. */
static void read_questions(NsScenario *scenario, NsJson *json)
{
    NsQuestions questions = {0};
    ns_questions_read(&questions, json, json->root);
    ns_questions_free(&questions);
    scenario->gate = cJSON_Duplicate(ns_json_get(json->root, "gate"), true);
    scenario->regions = cJSON_Duplicate(ns_json_get(json->root, "regions"), true);
}

void ns_scenario_read_shared(NsScenario *scenario, NsJson *json, const char *map_folder)
{
    const cJSON *root = json->root;
    ns_json_object(json, root,
                   NS_NAMES("$schema", "description", "seed", "mode", "bots", "seconds", "profile",
                            "maps", "external_maps", "sweep", "cfg", "set", "arms", "gate",
                            "regions", "drill", "agent"));
    for (int setting = 0; setting < NS_SET_REPEATS; setting++) {
        read_own_setting(scenario, json, ns_json_get(root, ns_setting_at(setting)->key), setting);
    }
    const cJSON *sweep = ns_json_get(root, "sweep");
    ns_json_object(json, sweep, NS_NAMES("spawns", "repeats"));
    read_own_setting(scenario, json, ns_json_get(sweep, "repeats"), NS_SET_REPEATS);
    if (ns_json_get(sweep, "spawns") != NULL) {
        ns_scenario_read_spawns(scenario, json, ns_json_get(sweep, "spawns"));
    }
    ns_read_settings(json, root, NS_SCOPE_SCENARIO, &scenario->settings, NULL, &scenario->warnings,
                     &scenario->arena);
    read_questions(scenario, json);
    scenario->drill = cJSON_Duplicate(ns_json_get(root, "drill"), true);
    /* Both lists are checked, and the one read last is played. */
    if (map_folder == NULL && ns_json_get(root, "external_maps") != NULL) {
        read_maps(scenario, json, "external_maps", NULL);
    }
    read_maps(scenario, json, "maps", NULL);
    if (map_folder != NULL) {
        read_maps(scenario, json, "external_maps", map_folder);
    }
}
