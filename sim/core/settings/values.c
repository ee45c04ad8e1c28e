#include "sim/core/settings/values.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "nav/base/memory.h"
#include "nav/base/names.h"

enum { CHOICES_MAX = 32 };

/* How NS_AS_IN_PROFILE is written, as a user who gives -1 means a figure. */
static const char AS_IN_PROFILE[] = "profile";

NsSettings ns_settings_default(void)
{
    assert(ns_setting_at(NS_SETTINGS_MAX) == NULL && ns_metric_at(NS_METRICS_MAX) == NULL);
    NsSettings settings = {0};
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        settings.values[i] = ns_setting_at(i)->fallback;
    }
    return settings;
}

static int find_setting(const char *key, NsScope given_for, NsError *error)
{
    const char *keys[NS_SETTINGS_MAX + 1];
    ns_setting_keys(keys);
    const int index = ns_name_require(
        keys, ns_key_of_variable(key) != NULL ? ns_key_of_variable(key) : key, "setting", error);
    if (index < 0 || ns_setting_at(index)->scope == NS_SCOPE_ANY ||
        ns_setting_at(index)->scope == given_for) {
        return index;
    }
    ns_error_set(error, NS_FAULT_INPUT, "%s %s", key,
                 given_for == NS_SCOPE_ARM
                     ? "must be the same in every arm; set it for the whole scenario"
                     : "is what tells arms apart; choose arms, or set it in one arm's \"set\"");
    return -1;
}

static bool read_choice(const NsSetting *setting, const cJSON *value, double *result,
                        NsError *error)
{
    const char *names[CHOICES_MAX + 1] = {NULL};
    for (int i = 0; i < CHOICES_MAX && setting->choice(i) != NULL; i++) {
        names[i] = setting->choice(i);
    }
    if (!cJSON_IsString(value)) {
        return NS_FAIL(error, "expected a name, such as \"%s\"", names[0]);
    }
    *result = ns_name_require(names, value->valuestring, setting->key, error);
    return *result >= 0;
}

static bool read_switch(const cJSON *value, double *result, NsError *error)
{
    static const char *const WORDS[] = {"off", "on", "false", "true", "no", "yes", NULL};
    const int word = cJSON_IsString(value) ? ns_name_index(WORDS, value->valuestring) : -1;
    *result = cJSON_IsBool(value)     ? cJSON_IsTrue(value)
              : cJSON_IsNumber(value) ? value->valuedouble
                                      : word % 2;
    return *result == 0 || *result == 1 || NS_FAIL(error, "expected true or false");
}

static bool read_number(const NsSetting *setting, const cJSON *value, double *result,
                        NsError *error)
{
    if (setting->fallback < setting->low && cJSON_IsString(value) &&
        strcmp(value->valuestring, AS_IN_PROFILE) == 0) {
        *result = setting->fallback;
        return true;
    }
    if (!cJSON_IsNumber(value)) {
        return NS_FAIL(error, "expected a number from %.15g to %.15g", setting->low, setting->high);
    }
    *result = value->valuedouble;
    if (!(*result >= setting->low && *result <= setting->high)) {
        return NS_FAIL(error, "%.15g is out of range: %.15g to %.15g", *result, setting->low,
                       setting->high);
    }
    return setting->type != NS_SETTING_INTEGER || *result == floor(*result) ||
           NS_FAIL(error, "%.15g is not a whole number", *result);
}

bool ns_settings_assign(NsSettings *settings, NsScope given_for, const char *key,
                        const cJSON *value, NsError *error)
{
    const int index = find_setting(key, given_for, error);
    if (index < 0) {
        return false;
    }
    const NsSetting *setting = ns_setting_at(index);
    double result = 0;
    const bool ok = setting->type == NS_SETTING_CHOICE ? read_choice(setting, value, &result, error)
                    : setting->type == NS_SETTING_SWITCH
                        ? read_switch(value, &result, error)
                        : read_number(setting, value, &result, error);
    if (ok) {
        settings->values[index] = result;
        settings->given[index] = true;
    }
    return ok;
}

bool ns_settings_assign_text(NsSettings *settings, NsScope given_for, const char *key,
                             const char *text, NsError *error)
{
    char *end = NULL;
    const double number = strtod(text, &end);
    cJSON *value =
        ns_allocated(end != text && *end == '\0' && !isnan(number) ? cJSON_CreateNumber(number)
                                                                   : cJSON_CreateString(text));
    const bool ok = ns_settings_assign(settings, given_for, key, value, error);
    cJSON_Delete(value);
    return ok;
}

void ns_settings_assume(NsSettings *settings, NsAssignment usual)
{
    NsError error;
    const int index = find_setting(usual.key, NS_SCOPE_SCENARIO, &error);
    assert(index >= 0);
    if (!settings->given[index]) {
        ns_settings_assign_text(settings, NS_SCOPE_SCENARIO, usual.key, usual.value, &error);
        assert(settings->given[index]);
    }
}

cJSON *ns_setting_to_json(const NsSetting *setting, double value)
{
    return setting->type == NS_SETTING_CHOICE   ? cJSON_CreateString(setting->choice((int)value))
           : setting->type == NS_SETTING_SWITCH ? cJSON_CreateBool(value != 0)
           : value < setting->low               ? cJSON_CreateString(AS_IN_PROFILE)
                                                : cJSON_CreateNumber(value);
}
