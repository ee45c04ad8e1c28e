/* How a part of the simulator declares its settings and metrics, once. Parsing, --set, the schema,
 * the reference and the database all read these tables. */
#ifndef NS_CORE_SETTINGS_MODULE_H
#define NS_CORE_SETTINGS_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum NsSettingType {
    NS_SETTING_NUMBER,
    NS_SETTING_INTEGER,
    NS_SETTING_SWITCH,
    NS_SETTING_CHOICE, /* held as the index of the choice */
} NsSettingType;

typedef enum NsScope {
    NS_SCOPE_ANY,
    NS_SCOPE_SCENARIO, /* arms must agree on it, or their matches would not be pairs */
    NS_SCOPE_ARM,      /* it is what tells arms apart, so it cannot be set for all at once */
} NsScope;

/* A default that leaves the figure to the profile, though it is out of range. */
enum { NS_AS_IN_PROFILE = -1 };

typedef struct NsSetting {
    const char *key;
    const char *help;
    NsSettingType type;
    NsScope scope;
    double fallback, low, high;
    const char *unit;
    const char *(*choice)(int index); /* NULL after the last */
} NsSetting;

#define NS_NUMBER(key, scope, fallback, low, high, unit, help)                                     \
    {                                                                                              \
        key, help, NS_SETTING_NUMBER, scope, fallback, low, high, unit, NULL                       \
    }
#define NS_INTEGER(key, scope, fallback, low, high, help)                                          \
    {                                                                                              \
        key, help, NS_SETTING_INTEGER, scope, fallback, low, high, "", NULL                        \
    }
#define NS_SWITCH(key, scope, fallback, help)                                                      \
    {                                                                                              \
        key, help, NS_SETTING_SWITCH, scope, fallback, 0, 1, "", NULL                              \
    }
#define NS_CHOICE(key, scope, choice, help)                                                        \
    {                                                                                              \
        key, help, NS_SETTING_CHOICE, scope, 0, 0, 0, "", choice                                   \
    }

/* Which way is better. These numbers are stored in results. */
typedef enum NsSense { NS_LOWER_IS_BETTER = -1, NS_NEUTRAL = 0, NS_HIGHER_IS_BETTER = 1 } NsSense;

/* One that is no total starts with "mean_", or has "_ratio", "_per_" or "time_to_" in its name, and
 * gets no rate. */
typedef struct NsMetric {
    const char *name;
    NsSense sense;
    const char *help;
} NsMetric;

typedef struct NsModule {
    const char *name;
    const char *help;
    const NsSetting *settings;
    int setting_count;
    const NsMetric *metrics;
    int metric_count;
} NsModule;

enum { NS_SETTINGS_MAX = 512, NS_METRICS_MAX = 168 };

/* A value for every setting of every module. */
typedef struct NsSettings {
    double values[NS_SETTINGS_MAX];
    bool given[NS_SETTINGS_MAX]; /* rather than left at its default */
} NsSettings;

/* Some of the settings, by their numbers. */
typedef struct NsSettingSet {
    uint64_t bits[NS_SETTINGS_MAX / 64];
} NsSettingSet;

static inline void ns_setting_set_add(NsSettingSet *set, ptrdiff_t setting)
{
    set->bits[setting / 64] |= (uint64_t)1 << setting % 64;
}

static inline bool ns_setting_set_has(const NsSettingSet *set, ptrdiff_t setting)
{
    return (set->bits[setting / 64] >> setting % 64 & 1) != 0;
}

/* A value as a command line gives it. */
typedef struct NsAssignment {
    const char *key, *value;
} NsAssignment;

/* From the registry. NULL after the last. */
const NsModule *ns_module_at(int index);

/* All modules' settings and metrics are numbered in one sequence each. NULL after the last. */
const NsSetting *ns_setting_at(int index);
const NsMetric *ns_metric_at(int index);

/* Some settings also answer to the name of a game's console variable. NULL for all else. */
const char *ns_key_of_variable(const char *name);
const char *ns_variable_of_key(const char *key);

/* In that order, ending with NULL. */
void ns_setting_keys(const char *keys[NS_SETTINGS_MAX + 1]);

/* The module's values, in the order of its own table. */
const double *ns_settings_of(const NsSettings *settings, const NsModule *module);

/* The number of the module's first metric. */
int ns_first_metric_of(const NsModule *module);

/* One that is not is left out of the results, rather than stored as zero. */
bool ns_metric_is_measured(int index, const NsSettings *settings);

#endif
