#include "sim/registry/parts.h"

#include "sim/core/actions.h"
#include "sim/core/activities.h"
#include "sim/core/adjustments.h"
#include "sim/core/diagnosis.h"
#include "sim/core/motion.h"
#include "sim/core/settings/bake.h"
#include "sim/registry/plugin/plugins.h"

#define ADDRESS(name) &(name),
static const NsMode *const MODES[] = {NS_MODES(ADDRESS)};
static const NsFollower *const FOLLOWERS[] = {NS_FOLLOWERS(ADDRESS)};
static const NsRule *const RULES[] = {NS_RULES(ADDRESS)};
static const NsBodyKind *const BODIES[] = {NS_BODIES(ADDRESS)};
static const NsEntityKind *const ENTITIES[] = {NS_ENTITIES(ADDRESS)};

static const NsArmPreset PRESETS[] = {
    {"master", "The game's follower as it stands", {{NULL, NULL}}},
    {"re-check", "master, with the re-check and its loop guard", {{"recheck.enabled", "true"}}},
    {"detour-condition",
     "re-check, suspended during a prop detour",
     {{"recheck.enabled", "true"}, {"recheck.during_detour", "false"}}},
    {"above-path", "master, with the above-path re-path", {{"above_path.enabled", "true"}}},
    {"ledge-walk-off", "master, with the ledge walk-off", {{"ledge_walk_off.enabled", "true"}}},
    {"reseeded",
     "master with other luck: whatever differs from master is chance",
     {{"reseed", "1"}}},
    {"quake3",
     "Quake III's own bots, on an .aas",
     {{"follower", "quake3"}, {"body.kind", "quake3"}}},
    {"funnel-portal",
     "A funnel path with a waypoint on every portal, as in Menge",
     {{"follower", "funnel"}, {"funnel.turns", "portal"}}},
    {"funnel-coalesced",
     "A funnel path that bends only at true turns",
     {{"follower", "funnel"}, {"funnel.turns", "coalesced"}}},
    {"funnel-dynamic",
     "A funnel path whose turns move with the agent",
     {{"follower", "funnel"}, {"funnel.turns", "dynamic"}}},
    {"detour-corridor", "Detour's findPath and dtPathCorridor", {{"follower", "detour-corridor"}}},
    {"detour-crowd", "Detour's dtCrowd", {{"follower", "detour-crowd"}}},
    {"godot", "Godot's NavigationAgent3D, steered at its next path point", {{"follower", "godot"}}},
    {"grid-direct",
     "Straight at the target, with no planner",
     {{"follower", "grid"}, {"body.kind", "box"}, {"grid.plan", "false"}}},
    {"grid-chase",
     "Grid A* that cuts corners, on a map that is never updated",
     {{"follower", "grid"}, {"body.kind", "box"}}},
    {"grid-clearance",
     "grid-chase, going a cell wider round corners",
     {{"follower", "grid"}, {"body.kind", "box"}, {"grid.clearance", "true"}}},
    {"grid-round",
     "grid-chase, with round hitboxes",
     {{"follower", "grid"}, {"body.kind", "round"}}},
    {"grid-live",
     "grid-chase, with a map that is kept up to date",
     {{"follower", "grid"}, {"body.kind", "box"}, {"grid.live", "true"}}},
    {"grid-cured",
     "grid-chase, with all three cures",
     {{"follower", "grid"},
      {"body.kind", "round"},
      {"grid.clearance", "true"},
      {"grid.live", "true"}}},
};

_Static_assert(NS_COUNT_OF(PRESETS) + NS_PLUGINS_MAX <= NS_ARM_PRESETS_MAX, "too many presets");
_Static_assert(NS_COUNT_OF(RULES) + NS_PLUGINS_MAX <= NS_RULES_MAX,
               "a rule set must be able to hold every rule");

const NsArmPreset *ns_arm_preset_at(int index)
{
    if (index < NS_COUNT_OF(PRESETS)) {
        return &PRESETS[index];
    }
    const NsPlugin *plugin = ns_plugin_at(index - NS_COUNT_OF(PRESETS));
    return plugin != NULL ? &plugin->arm : NULL;
}

const NsMode *ns_mode_at(int index)
{
    return index < NS_COUNT_OF(MODES) ? MODES[index] : NULL;
}

const NsBodyKind *ns_body_kind_at(int index)
{
    return index < NS_COUNT_OF(BODIES) ? BODIES[index] : NULL;
}

const NsEntityKind *ns_entity_kind_at(int index)
{
    return index < NS_COUNT_OF(ENTITIES) ? ENTITIES[index] : NULL;
}

const NsFollower *ns_follower_at(int index)
{
    if (index < NS_COUNT_OF(FOLLOWERS)) {
        return FOLLOWERS[index];
    }
    const NsPlugin *plugin = ns_plugin_of_kind(true, index - NS_COUNT_OF(FOLLOWERS));
    return plugin != NULL ? &plugin->follower : NULL;
}

const NsRule *ns_rule_at(int index)
{
    if (index < NS_COUNT_OF(RULES)) {
        return RULES[index];
    }
    const NsPlugin *plugin = ns_plugin_of_kind(false, index - NS_COUNT_OF(RULES));
    return plugin != NULL ? &plugin->rule : NULL;
}

NsRuleSet ns_rules_enabled(const NsSettings *settings)
{
    NsRuleSet set = {0};
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        if (ns_settings_of(settings, &ns_rule_at(i)->module)[0] != 0) {
            set.rules[set.count++] = ns_rule_at(i);
        }
    }
    return set;
}

const NsModule *ns_module_at(int index)
{
    if (index-- == 0) {
        return &NS_CORE;
    }
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_mode_at(i)->module;
        }
    }
    if (index-- == 0) {
        return &NS_SEARCHES;
    }
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_follower_at(i)->module;
        }
    }
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_rule_at(i)->module;
        }
    }
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_body_kind_at(i)->module;
        }
    }
    for (int i = 0; ns_entity_kind_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_entity_kind_at(i)->module;
        }
    }
    static const NsModule *const OTHERS[] = {&NS_ADJUSTMENTS, &NS_MOTION, &NS_BAKE, &NS_CAUSES,
                                             &NS_ACTIVITIES};
    return index < NS_COUNT_OF(OTHERS) ? OTHERS[index] : NULL;
}
