/* The one list of the built-in parts. To add one, write its file under sim/parts and give it a row.
 * Settings and metrics are numbered in this order, and the first row of a list is its default. */
#ifndef NS_REGISTRY_PARTS_H
#define NS_REGISTRY_PARTS_H

#include "sim/core/body_kind.h"
#include "sim/core/entity.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"

#define NS_MODES(ROW)                                                                              \
    ROW(NS_MODE_CTG)                                                                               \
    ROW(NS_MODE_TRIPS)                                                                             \
    ROW(NS_MODE_DM)                                                                                \
    ROW(NS_MODE_TDM)                                                                               \
    ROW(NS_MODE_JGR)                                                                               \
    ROW(NS_MODE_CHASE)                                                                             \
    ROW(NS_MODE_RACE)                                                                              \
    ROW(NS_MODE_AUTOBALL)                                                                          \
    ROW(NS_MODE_DRILL)                                                                             \
    ROW(NS_MODE_ITEMS)

#define NS_FOLLOWERS(ROW)                                                                          \
    ROW(NS_FOLLOWER_MASTER)                                                                        \
    ROW(NS_FOLLOWER_FUNNEL)                                                                        \
    ROW(NS_FOLLOWER_DETOUR_CORRIDOR)                                                               \
    ROW(NS_FOLLOWER_DETOUR_CROWD)                                                                  \
    ROW(NS_FOLLOWER_GRID)                                                                          \
    ROW(NS_FOLLOWER_RALLY)                                                                         \
    ROW(NS_FOLLOWER_AUTOBALL)                                                                      \
    ROW(NS_FOLLOWER_QUAKE3)                                                                        \
    ROW(NS_FOLLOWER_GODOT)

#define NS_RULES(ROW)                                                                              \
    ROW(NS_RULE_RECHECK)                                                                           \
    ROW(NS_RULE_ABOVE_PATH)                                                                        \
    ROW(NS_RULE_LEDGE_WALK_OFF)

#define NS_BODIES(ROW)                                                                             \
    ROW(NS_BODY_WALKER)                                                                            \
    ROW(NS_BODY_DISC)                                                                              \
    ROW(NS_BODY_BOX)                                                                               \
    ROW(NS_BODY_ROUND)                                                                             \
    ROW(NS_BODY_CAR)                                                                               \
    ROW(NS_BODY_QUAKE3)                                                                            \
    ROW(NS_BODY_CYLINDER)

#define NS_ENTITIES(ROW)                                                                           \
    ROW(NS_ENTITY_DOOR)                                                                            \
    ROW(NS_ENTITY_TRIGGER)                                                                         \
    ROW(NS_ENTITY_HAZARD)                                                                          \
    ROW(NS_ENTITY_LIQUID)                                                                          \
    ROW(NS_ENTITY_MOVER)                                                                           \
    ROW(NS_ENTITY_WIRING)

#define NS_DECLARE_MODE(name) extern const NsMode name;
#define NS_DECLARE_FOLLOWER(name) extern const NsFollower name;
#define NS_DECLARE_RULE(name) extern const NsRule name;
#define NS_DECLARE_BODY(name) extern const NsBodyKind name;
#define NS_DECLARE_ENTITY(name) extern const NsEntityKind name;
NS_MODES(NS_DECLARE_MODE)
NS_FOLLOWERS(NS_DECLARE_FOLLOWER)
NS_RULES(NS_DECLARE_RULE)
NS_BODIES(NS_DECLARE_BODY)
NS_ENTITIES(NS_DECLARE_ENTITY)

enum { NS_ARM_PRESETS_MAX = 64 }; /* with room for plug-ins */

/* An arm that is known by name. The built-in ones are listed in parts.c. */
typedef struct NsArmPreset {
    const char *name;
    const char *help;
    NsAssignment set[4];
} NsArmPreset;

/* NULL after the last. */
const NsArmPreset *ns_arm_preset_at(int index);

#endif
