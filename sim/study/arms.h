/* An arm is a name for a choice of settings and meshes. */
#ifndef NS_STUDY_ARMS_H
#define NS_STUDY_ARMS_H

#include "nav/base/json.h"
#include "sim/registry/parts.h"
#include "sim/study/server_cfg.h"

enum { NS_ARMS_MAX = 64, NS_MAPS_MAX = 1000 };

typedef struct NsArmMesh {
    const char *map;          /* NULL for the only one */
    const char *file;         /* or NS_MESH_BAKED; NULL for the map's own */
    const char *const *edits; /* to make in it; ends with NULL; may be NULL */
} NsArmMesh;

/* The outside program that plays an arm. */
typedef struct NsArmRunner {
    const char *program; /* as it was given; NULL for the simulator */
    const char *path;    /* NULL for the one that is built in */
    uint64_t hash;       /* of its file */
    bool knows_arm;      /* it was given for this arm alone, or cannot ignore how arms differ */
} NsArmRunner;

typedef struct NsArm {
    const char *name;
    NsSettings settings;
    NsRuleSet rules;
    const NsArmMesh *meshes; /* the last for a map counts */
    int mesh_count;
    NsArmRunner runner;
    const NsIdleCommand *idle; /* the last of its own .cfg */
} NsArm;

typedef NS_LIST(NsArm) NsArmList;

/* Looks `name` up in `known`, and then among the presets, which are applied over `shared`. */
bool ns_arm_find(const NsArmList *known, const NsSettings *shared, const char *name, NsArm *arm,
                 NsError *error);

/* False if `arms` is full or has the name already. */
bool ns_arms_add(NsArmList *arms, NsArm arm, NsError *error);

/* Adds the arm of each plug-in that is loaded. */
bool ns_arms_add_plugins(NsArmList *arms, const NsSettings *shared, NsError *error);

/* Reads one entry of a scenario's "arms". Its texts go into `arena`, with paths resolved against
 * the folder of `beside`, or that of the scenario if they start with a dot. */
void ns_arms_read(NsArmList *arms, NsJson *json, const cJSON *entry, const NsSettings *shared,
                  const char *beside, NsTextList *warnings, NsArena *arena);

/* What the arm routes on in place of the map's own mesh; all NULL if nothing. `map` may be NULL for
 * the only one. */
NsArmMesh ns_arm_mesh_for(const NsArm *arm, const char *map);

/* Adds edits, which end with NULL, to those that the arm makes in that mesh already. It keeps
 * copies of the texts, in `arena`. */
bool ns_arm_add_edits(NsArm *arm, const char *map, const char *const *edits, NsArena *arena,
                      NsError *error);

/* Fails if two arms differ only in commands that are not modelled, as a gate would pass them. */
bool ns_arms_check_idle(const NsArmList *arms, NsError *error);

/* Reads the "cfg" and then the "set" of a scenario or an arm. `idle` may be NULL. */
void ns_read_settings(NsJson *json, const cJSON *owner, NsScope given_for, NsSettings *settings,
                      const NsIdleCommand **idle, NsTextList *warnings, NsArena *arena);

#endif
