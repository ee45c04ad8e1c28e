/* An arm is a name for a choice of settings. */
#ifndef NS_SWEEP_ARMS_H
#define NS_SWEEP_ARMS_H

#include "nav/base/json.h"
#include "sim/follow/rule.h"

enum { NS_ARMS_MAX = 64 };

typedef struct NsArm {
    const char *name;
    NsSettings settings;
    NsRuleSet rules;
} NsArm;

typedef NS_LIST(NsArm) NsArmList;

typedef struct NsArmPreset {
    const char *name;
    const char *help;
    bool usual; /* played when a scenario names no arms */
    struct {
        const char *key, *value;
    } set[4];
} NsArmPreset;

/* NULL after the last. */
const NsArmPreset *ns_arm_preset_at(int index);

/* Looks `name` up in `known`, and then among the presets, which are applied over `shared`. */
bool ns_arm_find(const NsArmList *known, const NsSettings *shared, const char *name, NsArm *arm,
                 NsError *error);

/* False if `arms` is full or has the name already. */
bool ns_arms_add(NsArmList *arms, NsArm arm, NsError *error);

/* Reads one entry of a scenario's "arms". Its name goes into `arena`. */
void ns_arms_read(NsArmList *arms, NsJson *json, const cJSON *entry, const NsSettings *shared,
                  NsArena *arena);

/* Reads a "set" object, which may be NULL. */
void ns_read_settings(NsJson *json, const cJSON *object, NsScope given_for, NsSettings *settings);

#endif
