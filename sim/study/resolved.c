/* A scenario written out in full, to be stored with its results. */
#include <string.h>

#include "nav/base/text.h"
#include "nav/base/unicode.h"
#include "nav/formats/format.h"
#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/study/import/log.h"
#include "sim/study/scenario.h"

static cJSON *absolute_path(const char *path)
{
    NsArena scratch = {0};
    const char *on_disk = ns_map_file_on_disk(&scratch, path);
    const bool is_word =
        strcmp(path, NS_GEOMETRY_INFERRED) == 0 || strcmp(path, NS_MESH_BAKED) == 0;
    const char *absolute = is_word ? NULL : ns_real_path(&scratch, on_disk);
    cJSON *text = cJSON_CreateString(
        absolute != NULL ? ns_arena_printf(&scratch, "%s%s", absolute, path + strlen(on_disk))
                         : path);
    ns_arena_free(&scratch);
    return text;
}

static void add_path(cJSON *object, const char *key, const char *path)
{
    if (path != NULL) {
        cJSON_AddItemToObject(object, key, absolute_path(path));
    }
}

static void add_source(cJSON *map, const NsMapSource *source)
{
    ns_json_add_text(map, "name", source->name);
    add_path(map, "file", source->file);
    add_path(map, "geometry", source->geometry);
    add_path(map, "mesh", source->mesh);
    add_path(map, "overlay", source->overlay);
    if (source->game_folders != NULL && source->game_folders[0] != NULL) {
        cJSON *folders = cJSON_AddArrayToObject(map, "game_dirs");
        for (int i = 0; source->game_folders[i] != NULL; i++) {
            cJSON_AddItemToArray(folders, absolute_path(source->game_folders[i]));
        }
    }
    if (source->excluded != NULL && source->excluded[0] != NULL) {
        cJSON_AddItemToObject(
            map, "exclude",
            cJSON_CreateStringArray(source->excluded, ns_text_count(source->excluded)));
    }
    if (source->scale > 0.0f) {
        cJSON_AddNumberToObject(map, "scale", source->scale);
    }
    if (source->up != NS_UP_USUAL) {
        ns_json_add_text(map, "up", source->up == NS_UP_Y ? "y" : "z");
    }
}

static cJSON *object_at(cJSON *parent, const char *key)
{
    cJSON *object = cJSON_GetObjectItemCaseSensitive(parent, key);
    return object != NULL ? object : cJSON_AddObjectToObject(parent, key);
}

static void add_meshes(cJSON *object, const NsScenario *scenario, const NsArm *arm)
{
    for (int i = 0; i < scenario->maps.count; i++) {
        const char *map = scenario->maps.items[i].source.name;
        const NsArmMesh mesh = ns_arm_mesh_for(arm, map);
        if (mesh.file != NULL) {
            add_path(object_at(object, "mesh"), map, mesh.file);
        }
        if (mesh.edits != NULL) {
            cJSON_AddItemToObject(object_at(object, "edits"), map,
                                  cJSON_CreateStringArray(mesh.edits, ns_text_count(mesh.edits)));
        }
    }
}

/* It is only a record: no scenario may have these keys. */
static void add_runner(cJSON *arm, const NsArmRunner *runner)
{
    char hash[32];
    snprintf(hash, sizeof hash, "%016llx", (unsigned long long)runner->hash);
    if (runner->program != NULL) {
        cJSON_AddStringToObject(arm, "runner", runner->program);
        cJSON_AddStringToObject(arm, "runner_hash", hash);
        cJSON_AddBoolToObject(arm, "runner_knows_arm", runner->knows_arm);
    }
}

static void add_setting(cJSON *object, const char *key, const NsSettings *settings, int index)
{
    cJSON_AddItemToObject(object, key,
                          ns_setting_to_json(ns_setting_at(index), settings->values[index]));
}

static void add_set(cJSON *parent, const NsSettings *settings, NsScope left_out)
{
    cJSON *set = cJSON_AddObjectToObject(parent, "set");
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        if (ns_setting_at(i)->scope != left_out && !ns_setting_is_outside_set(i)) {
            add_setting(set, ns_setting_at(i)->key, settings, i);
        }
    }
}

cJSON *ns_scenario_resolved(const NsScenario *scenario)
{
    cJSON *root = cJSON_CreateObject();
    for (int i = 0; i < NS_SET_REPEATS; i++) {
        add_setting(root, ns_setting_at(i)->key, &scenario->settings, i);
    }
    cJSON *maps = cJSON_AddArrayToObject(root, "maps");
    for (int i = 0; i < scenario->maps.count; i++) {
        const NsScenarioMap *entry = &scenario->maps.items[i];

        cJSON *map = ns_json_append_object(maps);
        add_source(map, &entry->source);
        if (entry->seed != NULL &&
            (entry->source.name == NULL || strcmp(entry->seed, entry->source.name) != 0)) {
            ns_json_add_text(map, "seed", entry->seed);
        }
        if (entry->scatter >= 0) {
            cJSON_AddNumberToObject(map, "scatter", entry->scatter);
        }
        if (entry->variant >= 0) {
            ns_json_add_text(map, "variant", NS_VARIANT_NAMES[entry->variant]);
        }
        if (entry->spawn_count > 0) {
            cJSON_AddNumberToObject(map, "spawns", entry->spawn_count);
        }
    }
    cJSON *sweep = cJSON_AddObjectToObject(root, "sweep");
    cJSON_AddItemToObject(sweep, "spawns",
                          scenario->spawns.count > 0
                              ? cJSON_CreateIntArray(scenario->spawns.items, scenario->spawns.count)
                              : cJSON_CreateString("all"));
    add_setting(sweep, "repeats", &scenario->settings, NS_SET_REPEATS);
    add_set(root, &scenario->settings, NS_SCOPE_ARM);
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    for (int i = 0; i < scenario->arms.count; i++) {
        cJSON *arm = ns_json_append_object(arms);
        cJSON_AddStringToObject(arm, "name", scenario->arms.items[i].name);
        add_set(arm, &scenario->arms.items[i].settings, NS_SCOPE_SCENARIO);
        add_meshes(arm, scenario, &scenario->arms.items[i]);
        add_runner(arm, &scenario->arms.items[i].runner);
    }
    if (scenario->has_runners) {
        ns_list_logged_metrics(cJSON_AddArrayToObject(root, "logged"), scenario->logged_kinds);
    }
    cJSON_AddItemToObject(root, "drill", cJSON_Duplicate(scenario->drill, true));
    cJSON_AddItemToObject(root, "gate", cJSON_Duplicate(scenario->gate, true));
    cJSON_AddItemToObject(root, "regions", cJSON_Duplicate(scenario->regions, true));
    cJSON_AddItemToObject(root, "profile", cJSON_Duplicate(scenario->profile, true));
    return root;
}
