#include "sim/study/usual_follower.h"

#include <stdlib.h>
#include <string.h>

#include "nav/base/json.h"
#include "sim/core/settings/core.h"
#include "sim/registry/parts.h"
#include "sim/registry/plugin/plugins.h"

#define QUAKE3 "quake3"

static bool has_key(const NsModule *module, const char *key)
{
    bool has = false;
    for (int i = 0; i < module->setting_count; i++) {
        has |= strcmp(module->settings[i].key, key) == 0;
    }
    return has && strcmp(module->name, QUAKE3) != 0;
}

/* `value` is NULL unless it is text. */
static bool is_of_another(const char *key, const char *value)
{
    bool is_other = (strcmp(key, "follower") == 0 || strcmp(key, "body.kind") == 0) &&
                    (value == NULL || strcmp(value, QUAKE3) != 0);
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        is_other |= has_key(&ns_follower_at(i)->module, key);
    }
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        is_other |= has_key(&ns_body_kind_at(i)->module, key);
    }
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        is_other |= !ns_rule_at(i)->suits_any && has_key(&ns_rule_at(i)->module, key);
    }
    return is_other;
}

/* One that sets nothing is master. */
static bool names_another(const char *name, size_t length)
{
    bool is_other = false;
    for (int i = 0; ns_arm_preset_at(i) != NULL; i++) {
        const NsArmPreset *preset = ns_arm_preset_at(i);
        if (strlen(preset->name) == length && strncmp(preset->name, name, length) == 0) {
            is_other |= preset->set[0].key == NULL ||
                        is_of_another(preset->set[0].key, preset->set[0].value);
        }
    }
    return is_other;
}

static bool is_another_arm(const cJSON *arm)
{
    const cJSON *from = ns_json_get(arm, "from");
    const char *name = cJSON_GetStringValue(cJSON_IsString(arm) ? arm
                                            : from != NULL      ? from
                                                                : ns_json_get(arm, "name"));
    const cJSON *set = ns_json_get(arm, "set");
    bool is_other = name != NULL && names_another(name, strlen(name));
    for (const cJSON *field = cJSON_IsObject(set) ? set->child : NULL; field != NULL;
         field = field->next) {
        is_other |= is_of_another(field->string, cJSON_GetStringValue(field));
    }
    return is_other;
}

bool ns_speaks_of_other_followers(const NsSettings *shared, const cJSON *arms, const char *names)
{
    /* Where no arms are named, each plug-in is one. */
    bool speaks = arms == NULL && names == NULL && ns_plugin_of_kind(true, 0) != NULL;
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        const NsSetting *setting = ns_setting_at(i);
        speaks |=
            shared->given[i] &&
            is_of_another(setting->key,
                          setting->choice != NULL ? setting->choice((int)shared->values[i]) : NULL);
    }
    for (const cJSON *arm = cJSON_GetArrayItem(arms, 0); arm != NULL; arm = arm->next) {
        speaks |= is_another_arm(arm);
    }
    while (names != NULL && *(names += strspn(names, ", ")) != '\0') {
        speaks |= names_another(names, strcspn(names, ","));
        names += strcspn(names, ",");
    }
    return speaks;
}
