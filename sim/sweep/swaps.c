#include "sim/sweep/swaps.h"

#include <string.h>

#include "nav/base/names.h"
#include "sim/settings/bake.h"

typedef struct Choice {
    const NsScenario *scenario;
    const NsAgent *agent;
    NsMeshSwap swaps[NS_ARMS_MAX];
    int *meshes;
} Choice;

static bool is_baked(const NsArm *arm, const NsMap *map)
{
    const char *file = ns_arm_mesh_for(arm, map->name);
    return file != NULL ? strcmp(file, NS_MESH_BAKED) == 0 : map->mesh_path == NULL;
}

static bool is_same_swap(const NsMeshSwap *a, const NsMeshSwap *b)
{
    return a->file != NULL && b->file != NULL
               ? strcmp(a->file, b->file) == 0
               : a->file == b->file && ns_bake_settings_equal(&a->bake, &b->bake);
}

static int choose(void *context, const NsMap *map, const NsMeshSwap **swaps)
{
    int count = 0;
    Choice *choice = context;
    const NsScenario *scenario = choice->scenario;
    const NsMeshSwap own = {map->mesh_path,
                            ns_bake_settings_of(&scenario->settings, choice->agent)};
    *swaps = choice->swaps;
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsArm *arm = &scenario->arms.items[i];
        const char *file = ns_arm_mesh_for(arm, map->name);
        const NsMeshSwap swap = {is_baked(arm, map) ? NULL
                                 : file != NULL     ? file
                                                    : own.file,
                                 ns_bake_settings_of(&arm->settings, choice->agent)};
        int mesh = 0;
        while (mesh <= count && !is_same_swap(&swap, mesh == 0 ? &own : &choice->swaps[mesh - 1])) {
            mesh++;
        }
        if (mesh > count) {
            choice->swaps[count++] = swap;
        }
        choice->meshes[i] = mesh;
    }
    return count;
}

bool ns_swaps_load_map(NsMap *map, NsScenario *scenario, int index, int *meshes, NsError *error)
{
    const NsAgent agent = ns_game_map_agent(&scenario->game);
    NsMapSource *source = &scenario->maps.items[index].source;
    source->bake = ns_bake_settings_of(&scenario->settings, &agent);
    Choice choice = {.scenario = scenario, .agent = &agent};
    choice.meshes = meshes;
    return ns_map_load_with_swaps(map, source, &agent, choose, &choice, error);
}

void ns_swaps_add_warnings(NsStage *stage, const NsScenario *scenario, const int *meshes)
{
    const NsArm *arms = scenario->arms.items;
    for (int i = 1; i < scenario->arms.count; i++) {
        const double lost = ns_stage_share_lost(stage, meshes[0], meshes[i]);
        const double gained = ns_stage_share_lost(stage, meshes[i], meshes[0]);
        for (int side = 0; side < 2 && meshes[i] != meshes[0]; side++) {
            const double share = side == 0 ? lost : gained;
            if (share > 0) {
                NS_STAGE_WARN(stage,
                              "%s: %s cannot reach %.0f %% of the ground that %s can. No spawn or "
                              "goal is there, so the figures do not weigh that.",
                              stage->map->name, arms[side == 0 ? i : 0].name, 100 * share,
                              arms[side == 0 ? 0 : i].name);
            }
        }
    }
}

static bool check_arm(const NsScenario *scenario, const NsArm *arm, const NsMap *maps,
                      const char *const *names, NsError *error)
{
    for (int i = 0; i < arm->mesh_count; i++) {
        if (arm->meshes[i].map == NULL && scenario->maps.count > 1) {
            return NS_FAIL(error,
                           "mesh: there are several maps, so say which it is for, as in "
                           "{\"%s\": \"FILE\"}",
                           names[0]);
        }
        if (arm->meshes[i].map != NULL &&
            ns_name_require(names, arm->meshes[i].map, "map", error) < 0) {
            return NS_FAIL_WITHIN(error, "mesh");
        }
    }
    const NsAgent agent = ns_game_map_agent(&scenario->game);
    const NsBakeSettings shared = ns_bake_settings_of(&scenario->settings, &agent);
    const NsBakeSettings own = ns_bake_settings_of(&arm->settings, &agent);
    bool has_effect = ns_bake_settings_equal(&shared, &own);
    for (int i = 0; i < scenario->maps.count; i++) {
        has_effect |= is_baked(arm, &maps[i]);
    }
    return has_effect || NS_FAIL(error, "its bake settings have no effect, as every map has a mesh "
                                        "file; give it \"mesh\": \"" NS_MESH_BAKED "\"");
}

bool ns_swaps_check(const NsScenario *scenario, const NsMap *maps, NsError *error)
{
    const char *names[NS_MAPS_MAX + 1] = {NULL};
    for (int i = 0; i < scenario->maps.count; i++) {
        names[i] = maps[i].name;
    }
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsArm *arm = &scenario->arms.items[i];
        if (!check_arm(scenario, arm, maps, names, error)) {
            return NS_FAIL_WITHIN(error, "%s: arm \"%s\"", scenario->path, arm->name);
        }
    }
    return true;
}
