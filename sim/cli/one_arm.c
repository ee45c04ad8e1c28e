#include "sim/cli/one_arm.h"

#include "sim/core/mode.h"
#include "sim/registry/plugin/plugins.h"

/* Only trips send bots all over a map. Few bots make short matches, and so more of them. A plug-in
 * is given so that it plays, though a run would put the usual baseline before it. */
static void settle_bare_map(NsArena *arena, const NsSettings *settings, const char *const *usual,
                            NsOverrides *overrides)
{
    NsTextList assignments = {0};
    if (!settings->given[NS_SET_MODE] && ns_mode_of(settings)->has_combat) {
        NS_PUSH(assignments, "mode=trips");
        NS_PUSH(assignments, "bots=4");
    }
    for (; *usual != NULL; usual++) {
        NS_PUSH(assignments, *usual);
    }
    for (int i = 0; i <= ns_text_count(overrides->assignments); i++) {
        NS_PUSH(assignments, overrides->assignments[i]);
    }
    overrides->assignments = ns_arena_keep(arena, assignments.items);
    const bool names_arm = overrides->arms != NULL;
    for (int i = 0; !names_arm && ns_plugin_at(i) != NULL; i++) {
        overrides->arms = ns_joined(arena, overrides->arms, ",", ns_plugin_at(i)->label);
    }
}

bool ns_load_one_arm(NsArguments *arguments, const char *command, const char *const *usual,
                     NsOverrides *overrides, NsScenario *scenario, NsError *error)
{
    const char *path = arguments->operands[0];
    if (!ns_read_overrides(arguments, overrides, error) ||
        !ns_scenario_load(scenario, path, overrides, error)) {
        return false;
    }
    if (scenario->is_bare_map) {
        settle_bare_map(&arguments->arena, &scenario->settings, usual, overrides);
        ns_scenario_free(scenario);
        if (!ns_scenario_load(scenario, path, overrides, error)) {
            return false;
        }
    }
    if (ns_mode_of(&scenario->settings)->drives || scenario->drill != NULL) {
        return NS_FAIL(error, "%s: %s is for bots that roam over a mesh; try --mode trips", path,
                       command);
    }
    if (scenario->maps.count > 1 || (overrides->arms != NULL && scenario->arms.count > 1)) {
        return NS_FAIL(error, "%s: %s takes one map and one arm; --arms names it", path, command);
    }
    if (scenario->arms.items[0].mesh_count > 0) {
        return NS_FAIL(error, "%s: arm \"%s\": it has a mesh of its own; give that as the map's",
                       path, scenario->arms.items[0].name);
    }
    scenario->arms.count = 1;
    overrides->arms = ns_arena_text(&arguments->arena, scenario->arms.items[0].name);
    return true;
}
