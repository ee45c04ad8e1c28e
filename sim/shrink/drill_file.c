#include "sim/shrink/drill_file.h"

#include <string.h>

#include "sim/body/profiles.h"
#include "sim/mode/drill/json.h"
#include "sim/replay/narrow.h"
#include "sim/settings/values.h"
#include "sim/shrink/layout.h"

static cJSON *field(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void drop(cJSON *object, const char *key)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
}

static void move(cJSON *to, cJSON *from, const char *key)
{
    cJSON_AddItemToObject(to, key, cJSON_DetachItemFromObjectCaseSensitive(from, key));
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
                field(set, rule->settings[k].key) != NULL &&
                field(set, rule->settings[0].key) == NULL) {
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
    cJSON *set = field(spelt_out, "set");
    drop_unchanged(set, &arm->settings, &base.settings);
    keep_switches(set, &arm->settings);
    if (set->child == NULL && (is_built_in || field(spelt_out, "mesh") != NULL)) {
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
    if (strcmp(loaded->name, ns_path_stem(&scratch, field(map, "file")->valuestring)) == 0) {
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

cJSON *ns_drill_scenario(const NsDrill *drill, const NsPlan *plan, int map, const char *description)
{
    const NsScenario *scenario = plan->scenario;
    cJSON *resolved = ns_scenario_resolved(scenario);
    cJSON *source = ns_allocated(ns_scenario_narrowed(resolved, map, NULL));
    cJSON *root = ns_allocated(cJSON_CreateObject());
    ns_json_add_text(root, "description", description);
    move(root, source, "seed");
    cJSON_AddStringToObject(root, "mode", "drill");
    cJSON_AddNumberToObject(root, "seconds", round((double)drill->seconds * 1000) / 1000);
    add_map(root, field(source, "maps")->child, plan->stages[map].map);
    const char *profile = ns_profile_built_in_name(scenario->profile);
    if (profile != NULL) {
        cJSON_AddStringToObject(root, "profile", profile);
    } else {
        move(root, source, "profile");
    }
    const NsSettings defaults = ns_settings_default();
    cJSON *set = field(source, "set");
    drop_unchanged(set, &scenario->settings, &defaults);
    for (const char *const *key =
             NS_NAMES("props.scatter", "shoves.per_minute", "shoves.speed_u_per_s");
         *key != NULL; key++) {
        drop(set, *key);
    }
    if (set->child != NULL) {
        move(root, source, "set");
    }
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    for (int i = 0; i < scenario->arms.count; i++) {
        cJSON_AddItemToArray(arms, brief_arm(cJSON_GetArrayItem(field(source, "arms"), i),
                                             &scenario->arms.items[i], &scenario->settings));
    }
    cJSON_AddItemToObject(root, "drill", ns_drill_to_json(drill, &plan->stages[map]));
    cJSON_Delete(source);
    cJSON_Delete(resolved);
    return root;
}

/* `folder` is absolute, and ends with a slash. A path that shares only the root stays absolute. */
static void make_relative(cJSON *value, const char *folder)
{
    const char *path = cJSON_GetStringValue(value);
    if (path == NULL || path[0] != '/') {
        return;
    }
    size_t shared = 0;
    for (size_t i = 0; path[i] != '\0' && path[i] == folder[i]; i++) {
        shared = path[i] == '/' ? i + 1 : shared;
    }
    NsArena scratch = {0};
    /* The dot keeps a file from being taken for a word, such as "baked". */
    const char *relative =
        ns_arena_printf(&scratch, "%s%s", folder[shared] == '\0' ? "./" : "", path + shared);
    for (const char *at = folder + shared; *at != '\0'; at++) {
        relative = *at == '/' ? ns_arena_printf(&scratch, "../%s", relative) : relative;
    }
    if (shared > 1) {
        ns_allocated(cJSON_SetValuestring(value, relative));
    }
    ns_arena_free(&scratch);
}

static void make_all_relative(const cJSON *parent, const char *folder)
{
    cJSON *value = NULL;
    cJSON_ArrayForEach(value, parent)
    {
        if (value->string == NULL || strcmp(value->string, "name") != 0) {
            make_relative(value, folder);
        }
    }
}

void ns_drill_scenario_print(FILE *out, const cJSON *scenario, const char *folder)
{
    cJSON *root = ns_allocated(cJSON_Duplicate(scenario, true));
    char *real = realpath(folder, NULL);
    NsArena scratch = {0};
    const char *base = ns_arena_printf(&scratch, "%s/", real != NULL ? real : "");
    const cJSON *maps = field(root, "maps");
    make_all_relative(maps, base);
    make_all_relative(maps->child, base);
    make_all_relative(field(maps->child, "game_dirs"), base);
    const cJSON *arm = NULL;
    cJSON_ArrayForEach(arm, field(root, "arms"))
    {
        make_relative(cJSON_GetArrayItem(field(arm, "mesh"), 0), base);
    }
    ns_json_lay_out(out, root);
    ns_arena_free(&scratch);
    free(real);
    cJSON_Delete(root);
}

bool ns_drill_save(const char *path, const NsDrill *drill, const NsPlan *plan, int map,
                   const char *description, NsError *error)
{
    FILE *out = fopen(path, "w");
    if (out == NULL) {
        return NS_FAIL_ERRNO(error, path, "write");
    }
    NsArena scratch = {0};
    cJSON *scenario = ns_drill_scenario(drill, plan, map, description);
    ns_drill_scenario_print(out, scenario, ns_path_beside(&scratch, path, "."));
    cJSON_Delete(scenario);
    ns_arena_free(&scratch);
    const bool written = !ferror(out);
    return (fclose(out) == 0 && written) || NS_FAIL_ERRNO(error, path, "write");
}
