#include "sim/study/arms.h"

#include <string.h>

#include "nav/base/names.h"
#include "nav/base/text.h"
#include "nav/base/unicode.h"
#include "nav/map/edit.h"
#include "nav/map/map.h"
#include "sim/core/adjustments.h"
#include "sim/core/body_kind.h"
#include "sim/core/follower.h"
#include "sim/core/settings/values.h"
#include "sim/registry/plugin/plugins.h"

bool ns_arm_find(const NsArmList *known, const NsSettings *shared, const char *name, NsArm *arm,
                 NsError *error)
{
    for (int i = 0; i < known->count; i++) {
        if (strcmp(known->items[i].name, name) == 0) {
            *arm = known->items[i];
            return true;
        }
    }
    const char *names[NS_ARM_PRESETS_MAX + NS_ARMS_MAX + 1] = {NULL};
    int count = 0;
    for (; ns_arm_preset_at(count) != NULL; count++) {
        names[count] = ns_arm_preset_at(count)->name;
    }
    for (int i = 0; i < known->count; i++) {
        if (ns_name_index(names, known->items[i].name) < 0) {
            names[count++] = known->items[i].name;
        }
    }
    const NsArmPreset *preset = NULL;
    const int index = ns_name_require(names, name, "arm", error);
    if (index < 0 || (preset = ns_arm_preset_at(index)) == NULL) {
        return false;
    }
    *arm = (NsArm){.name = preset->name, .settings = *shared};
    bool ok = true;
    for (int i = 0; i < NS_COUNT_OF(preset->set) && preset->set[i].key != NULL && ok; i++) {
        ok = ns_settings_assign_text(&arm->settings, NS_SCOPE_ARM, preset->set[i].key,
                                     preset->set[i].value, error);
    }
    return ok;
}

bool ns_arms_add(NsArmList *arms, NsArm arm, NsError *error)
{
    for (int i = 0; i < arms->count; i++) {
        if (strcmp(arms->items[i].name, arm.name) == 0) {
            return NS_FAIL(error, "there are two arms named \"%s\"", arm.name);
        }
    }
    if (arms->count == NS_ARMS_MAX) {
        return NS_FAIL(error, "the limit is %d arms", NS_ARMS_MAX);
    }
    arm.rules = ns_rules_enabled(&arm.settings);
    NS_PUSH(*arms, arm);
    return true;
}

bool ns_arms_add_plugins(NsArmList *arms, const NsSettings *shared, NsError *error)
{
    for (int i = 0; ns_plugin_at(i) != NULL; i++) {
        NsArm arm;
        if (!ns_arm_find(arms, shared, ns_plugin_at(i)->label, &arm, error) ||
            !ns_arms_add(arms, arm, error)) {
            return false;
        }
    }
    return true;
}

void ns_read_settings(NsJson *json, const cJSON *owner, NsScope given_for, NsSettings *settings,
                      const NsIdleCommand **idle, NsTextList *warnings, NsArena *arena)
{
    const cJSON *cfg = ns_json_get(owner, "cfg");
    const cJSON *object = ns_json_get(owner, "set");
    const char *path = ns_json_text(json, cfg, NULL);
    NsError cause;
    if (path != NULL && !ns_server_cfg_read(ns_path_beside(arena, json->path, path), given_for,
                                            settings, idle, warnings, arena, &cause)) {
        ns_json_fail_with(json, cfg, &cause);
    }
    if (object == NULL || !ns_json_object(json, object, NULL)) {
        return;
    }
    for (const cJSON *field = object->child; field != NULL && !json->failed; field = field->next) {
        if (!ns_settings_assign(settings, given_for, field->string, field, &cause)) {
            ns_json_fail_with(json, field, &cause);
        }
    }
}

/* Tuning a rule that is off would give a confident report that the change has no effect. */
static void check_rules_are_on(NsJson *json, const cJSON *set, const NsSettings *settings)
{
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        const NsModule *rule = &ns_rule_at(i)->module;
        const char *switch_key = rule->settings[0].key;
        if (ns_settings_of(settings, rule)[0] != 0 || ns_json_get(set, switch_key) != NULL) {
            continue;
        }
        for (int k = 1; k < rule->setting_count; k++) {
            const cJSON *value = ns_json_get(set, rule->settings[k].key);
            if (value != NULL) {
                ns_json_fail(json, value,
                             "this has no effect, as %s is false in this arm; set that, or start "
                             "\"from\" an arm that does",
                             switch_key);
            }
        }
    }
}

/* What in an arm may have given the setting, or NULL. */
static const cJSON *source_of(const cJSON *entry, const char *key)
{
    const cJSON *set = ns_json_get(entry, "set");
    const char *variable = ns_variable_of_key(key);
    const cJSON *value = ns_json_get(set, key);
    if (value == NULL && variable != NULL) {
        value = cJSON_GetObjectItem(set, variable);
        value = value != NULL ? value : ns_json_get(entry, "cfg");
    }
    return value;
}

/* So would tuning a follower or a body that the arm does not have. */
static void check_module_is_used(NsJson *json, const cJSON *entry, const NsSettings *settings,
                                 const NsSettings *shared, const NsModule *module, const char *part)
{
    for (int i = 0; i < module->setting_count; i++) {
        const cJSON *value = source_of(entry, module->settings[i].key);
        if (value != NULL &&
            ns_settings_of(settings, module)[i] != ns_settings_of(shared, module)[i]) {
            ns_json_fail(json, value, "this has no effect, as the arm's %s is not %s", part,
                         module->name);
        }
    }
}

static void check_parts_are_used(NsJson *json, const cJSON *entry, const NsSettings *settings,
                                 const NsSettings *shared)
{
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        if (i != settings->values[NS_SET_FOLLOWER]) {
            check_module_is_used(json, entry, settings, shared, &ns_follower_at(i)->module,
                                 "follower");
        }
    }
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        if (i != settings->values[NS_SET_BODY_KIND]) {
            check_module_is_used(json, entry, settings, shared, &ns_body_kind_at(i)->module,
                                 "body.kind");
        }
    }
}

/* Only master minds its view and its exposure, and only a player's body has friction. */
static void check_adjustments_are_used(NsJson *json, const cJSON *entry, const NsSettings *settings,
                                       const NsSettings *shared)
{
    const bool is_master =
        ns_follower_at((int)settings->values[NS_SET_FOLLOWER]) == ns_follower_at(0);
    const bool is_player =
        ns_name_index(NS_NAMES("walker", "quake3"), ns_body_kind_of(settings)->module.name) >= 0;
    for (int i = 0; i < NS_ADJUSTMENTS.setting_count; i++) {
        const char *key = NS_ADJUSTMENTS.settings[i].key;
        const bool is_physics = strncmp(key, "physics.", strlen("physics.")) == 0;
        const bool suits_all =
            ns_name_index(NS_NAMES("physics.gravity_u_per_s2", "physics.step_u"), key) >= 0 ||
            (ns_body_kind_of(settings)->is_cylinder && strstr(key, "acceleration") != NULL);
        const cJSON *value = source_of(entry, key);
        if (value != NULL && !suits_all && !(is_physics ? is_player : is_master) &&
            ns_settings_of(settings, &NS_ADJUSTMENTS)[i] !=
                ns_settings_of(shared, &NS_ADJUSTMENTS)[i]) {
            ns_json_fail(json, value, "%s has no effect on this arm's %s", key,
                         is_physics ? "body" : "follower");
        }
    }
}

NsArmMesh ns_arm_mesh_for(const NsArm *arm, const char *map)
{
    for (int i = arm->mesh_count - 1; i >= 0; i--) {
        if (arm->meshes[i].map == NULL || map == NULL || ns_is_same_name(arm->meshes[i].map, map)) {
            return arm->meshes[i];
        }
    }
    return (NsArmMesh){0};
}

/* The arm that it was made from keeps its own list. */
static void add_mesh(NsArm *arm, NsArmMesh mesh, NsArena *arena)
{
    NsArmMesh *meshes = NS_ARENA_NEW(arena, NsArmMesh, arm->mesh_count + 1);
    for (int i = 0; i < arm->mesh_count; i++) {
        meshes[i] = arm->meshes[i];
    }
    mesh.map = mesh.map != NULL ? ns_arena_printf(arena, "%s", mesh.map) : NULL;
    meshes[arm->mesh_count++] = mesh;
    arm->meshes = meshes;
}

bool ns_arm_add_edits(NsArm *arm, const char *map, const char *const *edits, NsArena *arena,
                      NsError *error)
{
    const NsArmMesh had = ns_arm_mesh_for(arm, map);
    const int before = had.edits != NULL ? ns_text_count(had.edits) : 0;
    const int count = before + ns_text_count(edits);
    if (count == before || count > NS_EDITS_MAX) {
        return NS_FAIL(error, "expected 1 to %d edits", NS_EDITS_MAX);
    }
    const char **all = NS_ARENA_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++) {
        NsEdit parsed;
        all[i] = i < before ? had.edits[i] : ns_arena_printf(arena, "%s", edits[i - before]);
        if (!ns_edit_parse(all[i], &parsed, error)) {
            return false;
        }
    }
    add_mesh(arm, (NsArmMesh){map, had.file, all}, arena);
    return true;
}

/* Of a key that holds one value, or an object with one for each of some maps: the first of those,
 * or the one after `last`. */
static const cJSON *next_for_map(NsJson *json, const cJSON *value, const cJSON *last)
{
    if (value == NULL || !cJSON_IsObject(value)) {
        return last == NULL ? value : NULL;
    }
    if (last == NULL && ns_json_object(json, value, NULL) &&
        (value->child == NULL || cJSON_GetArraySize(value) > NS_MAPS_MAX)) {
        ns_json_fail(json, value, "expected an entry for at least one map, and at most %d",
                     NS_MAPS_MAX);
    }
    return json->failed ? NULL : last == NULL ? value->child : last->next;
}

/* Edits that it inherits are dropped, as their ids are another mesh's. */
static void read_meshes(NsArm *arm, NsJson *json, const cJSON *value, const char *beside,
                        NsArena *arena)
{
    for (const cJSON *item = NULL; (item = next_for_map(json, value, item)) != NULL;) {
        const char *path = ns_json_text(json, item, "");
        const char *file = strcmp(path, NS_MESH_BAKED) == 0
                               ? NS_MESH_BAKED
                               : ns_path_beside(arena, path[0] == '.' ? json->path : beside, path);
        add_mesh(arm, (NsArmMesh){.map = item != value ? item->string : NULL, .file = file}, arena);
    }
}

static void read_edits(NsArm *arm, NsJson *json, const cJSON *value, NsArena *arena)
{
    for (const cJSON *item = NULL; (item = next_for_map(json, value, item)) != NULL;) {
        const int count = cJSON_GetArraySize(ns_json_array(json, item));
        const char **edits = NS_ARENA_NEW(arena, const char *, count + 1);
        const cJSON *edit = item->child;
        for (int i = 0; i < count; i++, edit = edit->next) {
            edits[i] = ns_json_text(json, edit, "");
        }
        NsError cause;
        if (!json->failed &&
            !ns_arm_add_edits(arm, item != value ? item->string : NULL, edits, arena, &cause)) {
            ns_json_fail_with(json, item, &cause);
        }
    }
}

void ns_arms_read(NsArmList *arms, NsJson *json, const cJSON *entry, const NsSettings *shared,
                  const char *beside, NsTextList *warnings, NsArena *arena)
{
    const bool is_name = cJSON_IsString(entry);
    if (!is_name &&
        !ns_json_object(json, entry,
                        NS_NAMES("name", "from", "cfg", "set", "mesh", "route", "edits"))) {
        return;
    }
    const char *name =
        ns_json_text(json, is_name ? entry : ns_json_require(json, entry, "name"), "");
    const cJSON *from = ns_json_get(entry, "from");
    const cJSON *set = ns_json_get(entry, "set");
    const cJSON *route = ns_json_get(entry, "route");
    const cJSON *mesh = route != NULL ? route : ns_json_get(entry, "mesh");
    const cJSON *edits = ns_json_get(entry, "edits");
    if (route != NULL && ns_json_get(entry, "mesh") != NULL) {
        ns_json_fail(json, route, "it is another word for \"mesh\"; give only one");
    }
    NsArm arm = {.settings = *shared};
    NsError cause;
    /* A name alone must be known, or a misspelt arm would quietly play as master. */
    if (!ns_arm_find(arms, shared, ns_json_text(json, from, name), &arm, &cause) &&
        (from != NULL ||
         (set == NULL && mesh == NULL && edits == NULL && ns_json_get(entry, "cfg") == NULL))) {
        ns_json_fail_with(json, from != NULL ? from : entry, &cause);
    }
    ns_read_settings(json, entry, NS_SCOPE_ARM, &arm.settings, &arm.idle, warnings, arena);
    check_rules_are_on(json, set, &arm.settings);
    check_parts_are_used(json, entry, &arm.settings, shared);
    check_adjustments_are_used(json, entry, &arm.settings, shared);
    read_meshes(&arm, json, mesh, beside, arena);
    read_edits(&arm, json, edits, arena);
    arm.name = ns_arena_printf(arena, "%s", name);
    if (!json->failed && !ns_arms_add(arms, arm, &cause)) {
        ns_json_fail_with(json, entry, &cause);
    }
}

static bool is_same_text(const char *first, const char *second)
{
    return first == NULL || second == NULL ? first == second : strcmp(first, second) == 0;
}

static bool is_same_mesh(const NsArmMesh *first, const NsArmMesh *second)
{
    const int count = first->edits != NULL ? ns_text_count(first->edits) : 0;
    bool is_same = is_same_text(first->map, second->map) &&
                   is_same_text(first->file, second->file) &&
                   count == (second->edits != NULL ? ns_text_count(second->edits) : 0);
    for (int i = 0; i < count && is_same; i++) {
        is_same = strcmp(first->edits[i], second->edits[i]) == 0;
    }
    return is_same;
}

static bool are_simulated_alike(const NsArm *first, const NsArm *second)
{
    bool are_alike = first->mesh_count == second->mesh_count;
    for (int i = 0; i < NS_SETTINGS_MAX; i++) {
        are_alike &= first->settings.values[i] == second->settings.values[i];
    }
    for (int i = 0; i < first->mesh_count && are_alike; i++) {
        are_alike = is_same_mesh(&first->meshes[i], &second->meshes[i]);
    }
    return are_alike;
}

bool ns_arms_check_idle(const NsArmList *arms, NsError *error)
{
    for (const NsArm *arm = arms->items; arm < arms->items + arms->count; arm++) {
        for (const NsArm *earlier = arms->items; earlier < arm; earlier++) {
            const char *name = are_simulated_alike(arm, earlier)
                                   ? ns_idle_difference(arm->idle, earlier->idle)
                                   : NULL;
            if (name != NULL) {
                return NS_FAIL(error,
                               "arm \"%s\" would play just as \"%s\" does: their cfg files differ "
                               "in %s, which has no effect here",
                               arm->name, earlier->name, name);
            }
        }
    }
    return true;
}
