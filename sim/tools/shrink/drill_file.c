#include "sim/tools/shrink/drill_file.h"

#include <string.h>

#include "sim/core/scene/profiles.h"
#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/parts/modes/drill/json.h"
#include "sim/tools/replay/narrow.h"

static void drop(cJSON *object, const char *key)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
}

static void drop_unchanged(cJSON *set, const NsSettings *settings, const NsSettings *base)
{
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        if (settings->values[i] == base->values[i]) {
            drop(set, ns_setting_at(i)->key);
        }
    }
}

/* A rule that is off may keep its tuning only beside its switch. */
static void keep_switches(cJSON *set, const NsSettings *settings)
{
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        const NsModule *rule = &ns_rule_at(i)->module;
        for (int k = 1; k < rule->setting_count; k++) {
            if (ns_settings_of(settings, rule)[0] == 0 &&
                ns_json_field(set, rule->settings[k].key) != NULL &&
                ns_json_field(set, rule->settings[0].key) == NULL) {
                cJSON_AddFalseToObject(set, rule->settings[0].key);
            }
        }
    }
}

/* An arm starts from the built-in one of its name, if there is one. */
static cJSON *brief_arm(cJSON *spelt_out, const NsArm *arm, const NsSettings *shared)
{
    NsArm base = {.settings = *shared};
    NsError ignored;
    const bool is_built_in = ns_arm_find(&(NsArmList){0}, shared, arm->name, &base, &ignored);
    cJSON *set = ns_json_field(spelt_out, "set");
    drop_unchanged(set, &arm->settings, &base.settings);
    keep_switches(set, &arm->settings);
    if (set->child == NULL && (is_built_in || ns_json_field(spelt_out, "mesh") != NULL ||
                               ns_json_field(spelt_out, "edits") != NULL)) {
        drop(spelt_out, "set");
    }
    return cJSON_GetArraySize(spelt_out) == 1 ? cJSON_CreateString(arm->name)
                                              : cJSON_Duplicate(spelt_out, true);
}

static void add_map(cJSON *root, const cJSON *spelt_out, const NsMap *loaded)
{
    cJSON *map = cJSON_Duplicate(spelt_out, true);
    NsArena scratch = {0};
    drop(map, "scatter");
    drop(map, "spawns");
    drop(map, "seed");
    if (strcmp(loaded->name, ns_path_stem(&scratch, ns_json_field(map, "file")->valuestring)) ==
        0) {
        drop(map, "name");
    }
    ns_arena_free(&scratch);
    cJSON *maps = cJSON_AddArrayToObject(root, "maps");
    if (cJSON_GetArraySize(map) == 1) {
        cJSON_AddItemToArray(maps, cJSON_CreateString(map->child->valuestring));
        cJSON_Delete(map);
    } else {
        cJSON_AddItemToArray(maps, map);
    }
}

cJSON *ns_drill_scenario(const NsDrill *drill, const NsStudy *study, int map,
                         const char *description)
{
    const NsScenario *scenario = study->scenario;
    cJSON *resolved = ns_scenario_resolved(scenario);
    cJSON *source = ns_allocated(ns_scenario_narrowed(resolved, map, NULL));
    cJSON *root = ns_allocated(cJSON_CreateObject());
    ns_json_add_text(root, "description", description);
    ns_json_move(root, source, "seed");
    cJSON_AddStringToObject(root, "mode", "drill");
    cJSON_AddNumberToObject(root, "seconds", round((double)drill->seconds * 1000) / 1000);
    add_map(root, ns_json_field(source, "maps")->child, study->stages[map].map);
    const char *profile = ns_profile_built_in_name(scenario->profile);
    if (profile != NULL) {
        cJSON_AddStringToObject(root, "profile", profile);
    } else {
        ns_json_move(root, source, "profile");
    }
    const NsSettings defaults = ns_settings_default();
    cJSON *set = ns_json_field(source, "set");
    /* Each arm has its own follower, so that master is itself if it is added. */
    NsSettings shared = scenario->settings;
    shared.values[NS_SET_FOLLOWER] = defaults.values[NS_SET_FOLLOWER];
    drop_unchanged(set, &shared, &defaults);
    for (const char *const *key =
             NS_NAMES("props.scatter", "shoves.per_minute", "shoves.speed_u_per_s");
         *key != NULL; key++) {
        drop(set, *key);
    }
    if (set->child != NULL) {
        ns_json_move(root, source, "set");
    }
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    for (int i = 0; i < scenario->arms.count; i++) {
        cJSON_AddItemToArray(arms, brief_arm(cJSON_GetArrayItem(ns_json_field(source, "arms"), i),
                                             &scenario->arms.items[i], &shared));
    }
    cJSON_AddItemToObject(root, "drill", ns_drill_to_json(drill, &study->stages[map]));
    cJSON_Delete(source);
    cJSON_Delete(resolved);
    return root;
}
