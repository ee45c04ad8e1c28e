#include "sim/cli/map_options.h"
#include "sim/cli/next.h"
#include "sim/core/scene/agent_figures.h"
#include "sim/core/scene/profiles.h"
#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/study/scenario_file.h"
#include "sim/study/study.h"

enum { OUTPUT = NS_MAP_OPTIONS_END };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "FILE.json", "a new file to write (default: standard output)"),
    NS_TAKE_ARMS,
    NS_TAKE_TRY_MESH,
    NS_TAKE_REPEATS,
    NS_TAKE_SET,
    NS_INCLUDE_MAP_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep init", "MAP", 1,
    "The scenario plays what navsweep run would, given this map and these options.\n\n"
    "Example:\n  navsweep init yard.bsp --try-mesh yard.new.nav -o study.json\n",
    OPTIONS};
const NsUsage *const NS_USAGE_INIT = &USAGE;

/* The study lists a track once for each variant. */
static void add_map(cJSON *root, const cJSON *resolved)
{
    cJSON *map = ns_allocated(cJSON_Duplicate(ns_json_get(resolved, "maps")->child, true));
    cJSON_DeleteItemFromObjectCaseSensitive(map, "name");
    cJSON_DeleteItemFromObjectCaseSensitive(map, "seed");
    cJSON_DeleteItemFromObjectCaseSensitive(map, "variant");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "maps"), map);
}

static void add_profile(cJSON *root, const NsScenario *scenario, const NsArguments *arguments)
{
    const char *given = arguments->last[NS_OPTION_PROFILE];
    char *path = given != NULL && ns_is_regular_file(given) ? realpath(given, NULL) : NULL;
    ns_json_add_text(root, "profile",
                     path != NULL    ? path
                     : given != NULL ? given
                                     : ns_profile_built_in_name(scenario->profile));
    free(path);
    NsAgentFigures agent = {0};
    NsError ignored; /* The scenario was loaded with it. */
    ns_agent_figures_parse(&agent, arguments->all[NS_OPTION_AGENT], &ignored);
    cJSON_AddItemToObject(root, "agent", ns_agent_figures_to_json(&agent));
}

/* Where each arm's name says which follower it has, one for all would only take the place of master
 * in an arm that is added later. */
static bool needs_shared_follower(const NsScenario *scenario)
{
    NsSettings plain = scenario->settings;
    plain.values[NS_SET_FOLLOWER] = 0;
    bool needs = false;
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsArm *arm = &scenario->arms.items[i];
        NsArm named;
        NsError ignored;
        needs |= ns_arm_find(&(NsArmList){0}, &plain, arm->name, &named, &ignored) &&
                 named.settings.values[NS_SET_FOLLOWER] != arm->settings.values[NS_SET_FOLLOWER];
    }
    return needs;
}

static void add_given_settings(cJSON *root, const NsScenario *scenario)
{
    const NsSettings *settings = &scenario->settings;
    cJSON *set = cJSON_AddObjectToObject(root, "set");
    for (int i = 0; ns_setting_at(i) != NULL; i++) {
        if (settings->given[i] && !ns_setting_is_outside_set(i) &&
            (i != NS_SET_FOLLOWER || needs_shared_follower(scenario))) {
            cJSON_AddItemToObject(set, ns_setting_at(i)->key,
                                  ns_setting_to_json(ns_setting_at(i), settings->values[i]));
        }
    }
}

static void add_arms(cJSON *root, const cJSON *resolved)
{
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    const cJSON *baseline = ns_json_get(resolved, "arms")->child;
    for (const cJSON *arm = baseline; arm != NULL; arm = arm->next) {
        const char *name = ns_json_get(arm, "name")->valuestring;
        const cJSON *meshes = ns_json_get(arm, "mesh");
        const cJSON *edits = ns_json_get(arm, "edits");
        if (meshes == NULL && edits == NULL) {
            cJSON_AddItemToArray(arms, cJSON_CreateString(name));
            continue;
        }
        cJSON *entry = ns_json_append_object(arms);
        ns_json_add_text(entry, "name", name);
        ns_json_add_text(entry, "from", ns_json_get(baseline, "name")->valuestring);
        if (meshes != NULL) {
            ns_json_add_text(entry, "mesh", meshes->child->valuestring);
        }
        if (edits != NULL) {
            cJSON_AddItemToObject(entry, "edits", cJSON_Duplicate(edits->child, true));
        }
    }
}

static cJSON *starter_of(const NsScenario *scenario, const NsArguments *arguments)
{
    cJSON *resolved = ns_scenario_resolved(scenario);
    cJSON *root = ns_allocated(cJSON_CreateObject());
    ns_json_add_text(root, "description",
                     "The first arm is the baseline. See navsweep list for arms and settings.");
    for (const char *const *key = NS_NAMES("seed", "mode", "bots", "seconds"); *key != NULL;
         key++) {
        ns_json_move(root, resolved, *key);
    }
    add_map(root, resolved);
    add_profile(root, scenario, arguments);
    ns_json_move(root, resolved, "sweep");
    add_given_settings(root, scenario);
    add_arms(root, resolved);
    cJSON_Delete(resolved);
    return root;
}

static bool write_starter(const NsScenario *scenario, NsArguments *arguments, NsError *error)
{
    const char *path = arguments->last[OUTPUT];
    FILE *out = ns_open_output(path, NS_OUTPUT_SCENARIO, error);
    if (out == NULL) {
        return false;
    }
    /* Standard output may go anywhere, so there an absolute path stays so. */
    const char *folder = path != NULL ? ns_path_beside(&arguments->arena, path, ".")
                         : arguments->operands[0][0] == '/' ? "/"
                                                            : ".";
    cJSON *starter = starter_of(scenario, arguments);
    ns_scenario_print(out, starter, folder);
    cJSON_Delete(starter);
    const bool ok = ns_close_output(out, path, error);
    if (ok && path != NULL) {
        ns_suggest("play it", "run %s", ns_shell_path(&arguments->arena, path));
    }
    return ok;
}

static bool init(NsArguments *arguments, NsError *error)
{
    NsOverrides overrides;
    NsScenario scenario = {0};
    NsStudy study = {0};
    const bool ok =
        ns_read_overrides(arguments, &overrides, error) &&
        ns_scenario_load(&scenario, arguments->operands[0], &overrides, error) &&
        (scenario.is_bare_map ||
         NS_FAIL(error, "%s: is a scenario already; init takes a map", scenario.path)) &&
        ns_study_build(&study, &scenario, error) && write_starter(&scenario, arguments, error);
    ns_study_free(&study);
    ns_scenario_free(&scenario);
    return ok;
}

bool ns_command_init(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, init, error);
}
