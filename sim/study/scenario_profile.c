#include "sim/study/scenario_profile.h"

#include <string.h>

#include "sim/core/mode.h"
#include "sim/core/scene/agent_figures.h"
#include "sim/core/scene/profiles.h"
#include "sim/study/unread_map.h"

typedef struct Choice {
    NsScenario *scenario;
    NsAgentFigures asked;
} Choice;

/* One game plays all the maps, so without a profile they must agree on it. */
static const char *profile_of_maps(const NsScenario *scenario, NsError *error)
{
    const char *name = NULL;
    for (int i = 0; i < scenario->maps.count; i++) {
        const NsMapSource *source = &scenario->maps.items[i].source;
        const char *own =
            ns_map_is_unread(scenario, source) ? NS_DEFAULT_PROFILE : ns_map_profile(source, error);
        if (own != NULL && name != NULL && strcmp(own, name) != 0) {
            ns_error_set(error, NS_FAULT_INPUT,
                         "it suits the profile \"%s\", but maps[0] suits \"%s\"; choose one with "
                         "\"profile\"",
                         own, name);
            own = NULL;
        }
        if (own == NULL) {
            if (source->file != scenario->path) {
                ns_error_prefix(error, "%s: maps[%d]", scenario->path, i);
            }
            return NULL;
        }
        name = own;
    }
    return name;
}

/* A mesh is often baked for a radius of 0, or for any slope, which no body has. */
static void bring_within_range(Choice *choice, NsAgentFigures *figures, const char *path)
{
    for (int key = 0; key < NS_AGENT_KEY_COUNT; key++) {
        const NsAgentField *field = &NS_AGENT_FIELDS[key];
        const NsAgentFigures *tallest =
            choice->asked.given[NS_AGENT_HEIGHT_M] ? &choice->asked : figures;
        const double own = figures->values[key];
        const bool is_over_head = key == NS_AGENT_STEP_M && tallest->given[NS_AGENT_HEIGHT_M] &&
                                  own >= tallest->values[NS_AGENT_HEIGHT_M];
        figures->values[key] =
            fmax(fmin(is_over_head ? tallest->values[NS_AGENT_HEIGHT_M] / 2 : own, field->high),
                 field->low);
        if (figures->given[key] && figures->values[key] != own) {
            NS_PUSH(choice->scenario->warnings,
                    ns_arena_printf(&choice->scenario->arena,
                                    "%s gives its agent a %s of %g %s, which is played as %g; "
                                    "--agent %s=N chooses another.",
                                    path, field->name, own, field->unit, figures->values[key],
                                    field->name));
        }
    }
}

/* Those that the map's files give and the user does not. */
static NsAgentFigures figures_of_map(Choice *choice, const NsMapSource *source)
{
    const NsAgentSizes sizes = ns_map_agent_sizes(source);
    const float own[] = {[NS_AGENT_RADIUS_M] = sizes.radius_m,
                         [NS_AGENT_HEIGHT_M] = sizes.height_m,
                         [NS_AGENT_STEP_M] = sizes.step_m,
                         [NS_AGENT_SLOPE_DEGREES] = sizes.slope_degrees};
    NsAgentFigures figures = {0};
    for (int key = 0; key < NS_COUNT_OF(own); key++) {
        figures.given[key] = own[key] >= 0 && !choice->asked.given[key];
        figures.values[key] = round((double)own[key] * 1e4) / 1e4;
    }
    bring_within_range(choice, &figures, source->file);
    return figures;
}

/* One agent plays all the maps, so those that have one must agree on it. */
static bool find_maps_agent(Choice *choice, NsAgentFigures *common, NsError *error)
{
    const NsScenario *scenario = choice->scenario;
    int giver[NS_AGENT_KEY_COUNT] = {0};
    for (int i = 0; i < scenario->maps.count; i++) {
        const NsAgentFigures own = figures_of_map(choice, &scenario->maps.items[i].source);
        for (int key = 0; key < NS_AGENT_KEY_COUNT; key++) {
            const NsAgentField *field = &NS_AGENT_FIELDS[key];
            if (own.given[key] && !common->given[key]) {
                common->given[key] = true;
                common->values[key] = own.values[key];
                giver[key] = i;
            } else if (own.given[key] && own.values[key] != common->values[key]) {
                return NS_FAIL(error,
                               "%s: maps[%d]: its agent has a %s of %g %s, but that of maps[%d] "
                               "has %g; choose one with \"agent\": {\"%s\": N}, or play the maps "
                               "apart",
                               scenario->path, i, field->name, own.values[key], field->unit,
                               giver[key], common->values[key], field->name);
            }
        }
    }
    return true;
}

static cJSON *load_maps_profile(void *context, NsError *error)
{
    Choice *choice = context;
    NsScenario *scenario = choice->scenario;
    const char *name =
        ns_mode_of(&scenario->settings)->drives ? "rally" : profile_of_maps(scenario, error);
    cJSON *profile =
        name != NULL ? ns_profile_load(&scenario->game, NULL, name, NULL, error) : NULL;
    if (profile == NULL || strcmp(name, "recast") != 0) {
        return profile;
    }
    /* The user's height comes too, as the map's step is checked against it. */
    NsAgentFigures figures = {0};
    figures.given[NS_AGENT_HEIGHT_M] = choice->asked.given[NS_AGENT_HEIGHT_M];
    figures.values[NS_AGENT_HEIGHT_M] = choice->asked.values[NS_AGENT_HEIGHT_M];
    if (!find_maps_agent(choice, &figures, error) ||
        !(ns_agent_figures_apply(&figures, profile, error) ||
          NS_FAIL_WITHIN(error, "%s: the agent", scenario->path))) {
        cJSON_Delete(profile);
        return NULL;
    }
    return profile;
}

static bool check_not_on_grid(const Choice *choice, NsError *error)
{
    const NsMapSource *source = &choice->scenario->maps.items[0].source;
    NsError ignored;
    const char *own =
        ns_agent_figures_any(&choice->asked) ? ns_map_profile(source, &ignored) : NULL;
    return own == NULL || strcmp(own, "grid") != 0 ||
           NS_FAIL(error,
                   "%s: the agent: it is in metres, and a grid is in cells. Give what differs in a "
                   "--profile file",
                   choice->scenario->path);
}

bool ns_scenario_settle_profile(NsScenario *scenario, NsJson *json, const NsOverrides *overrides,
                                NsError *error)
{
    Choice choice = {.scenario = scenario};
    const NsMapProfile own = {load_maps_profile, &choice};
    const cJSON *named = ns_json_get(json->root, "profile");
    ns_agent_figures_read(&choice.asked, json, ns_json_get(json->root, "agent"));
    if (json->failed || !ns_agent_figures_parse(&choice.asked, overrides->agent, error) ||
        !check_not_on_grid(&choice, error)) {
        return false;
    }
    const char *chosen = overrides->profile;
    scenario->profile = chosen != NULL
                            ? ns_profile_load(&scenario->game, chosen, chosen, &own, error)
                        : named != NULL ? ns_profile_read(&scenario->game, json, named, &own)
                                        : load_maps_profile(&choice, error);
    if (scenario->profile == NULL) {
        return false;
    }
    NsJson fitted = {.path = "its profile",
                     .root = scenario->profile,
                     .error = error,
                     .failed = !ns_agent_figures_apply(&choice.asked, scenario->profile, error)};
    ns_game_read(&scenario->game, &fitted, fitted.root);
    return !fitted.failed || NS_FAIL_WITHIN(error, "%s: the agent", scenario->path);
}
