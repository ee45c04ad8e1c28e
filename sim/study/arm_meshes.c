#include "sim/study/arm_meshes.h"

#include <string.h>

#include "nav/base/names.h"
#include "nav/formats/lone_mesh.h"
#include "sim/core/adjustments.h"
#include "sim/core/settings/bake.h"

typedef struct Choice {
    const NsScenario *scenario;
    const NsAgent *agent;
    NsMeshSwap swaps[NS_ARMS_MAX];
    int *meshes;
} Choice;

static bool is_baked(const NsArm *arm, const NsMap *map)
{
    const char *file = ns_arm_mesh_for(arm, map->name).file;
    return file != NULL ? strcmp(file, NS_MESH_BAKED) == 0 : map->mesh_path == NULL;
}

static bool are_same_edits(const char *const *a, const char *const *b)
{
    for (; a != NULL && b != NULL && *a != NULL && *b != NULL; a++, b++) {
        if (strcmp(*a, *b) != 0) {
            return false;
        }
    }
    return (a == NULL || *a == NULL) && (b == NULL || *b == NULL);
}

static bool is_same_swap(const NsMeshSwap *a, const NsMeshSwap *b)
{
    return are_same_edits(a->edits, b->edits) &&
           (a->file != NULL && b->file != NULL
                ? strcmp(a->file, b->file) == 0
                : a->file == b->file && ns_bake_settings_equal(&a->bake, &b->bake));
}

static int choose(void *context, const NsMap *map, const NsMeshSwap **swaps)
{
    int count = 0;
    Choice *choice = context;
    const NsScenario *scenario = choice->scenario;
    const NsMeshSwap own = {.file = map->mesh_path,
                            .bake = ns_bake_settings_of(&scenario->settings, choice->agent)};
    *swaps = choice->swaps;
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsArm *arm = &scenario->arms.items[i];
        const char *file = ns_arm_mesh_for(arm, map->name).file;
        const NsMeshSwap swap = {.file = is_baked(arm, map) ? NULL
                                         : file != NULL     ? file
                                                            : own.file,
                                 .bake = ns_bake_settings_of(&arm->settings, choice->agent),
                                 .edits = ns_arm_mesh_for(arm, map->name).edits};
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

bool ns_arm_meshes_load_map(NsMap *map, NsScenario *scenario, int index, int *meshes,
                            NsError *error)
{
    const NsAgent agent = ns_game_map_agent(&scenario->game);
    NsMapSource *source = &scenario->maps.items[index].source;
    source->bake = ns_bake_settings_of(&scenario->settings, &agent);
    Choice choice = {.scenario = scenario, .agent = &agent};
    choice.meshes = meshes;
    return ns_map_load_with_swaps(map, source, &agent, choose, &choice, error);
}

bool ns_arm_mesh_open(NsArena *arena, const NsScenario *scenario, int index, const NsMap *map,
                      const NsArm *arm, NsMapFile *mesh, NsError *error)
{
    const NsArmMesh chosen = ns_arm_mesh_for(arm, map->name);
    const NsAgent agent = ns_game_map_agent(&scenario->game);
    NsMapSource source = scenario->maps.items[index].source;
    source.bake = ns_bake_settings_of(&arm->settings, &agent);
    const bool bakes = is_baked(arm, map) && map->geometry_path != NULL;
    if (chosen.file != NULL) {
        source.file = bakes ? map->geometry_path : chosen.file;
        source.mesh = bakes ? NS_MESH_BAKED : NULL;
        source.geometry = bakes ? NULL : NS_GEOMETRY_INFERRED;
    }
    if (bakes && source.overlay == NULL
            ? !ns_map_open_bake(arena, map, &source, &agent, mesh, error)
            : !ns_map_open_mesh(arena, &source, &agent, mesh, error)) {
        return false;
    }
    if (chosen.file != NULL && map->geometry_path != NULL) {
        source.geometry = map->geometry_path; /* which a ready mesh is lowered onto */
    }
    if (chosen.edits != NULL && mesh->format->is_ready_mesh && scenario->has_runners) {
        return NS_FAIL(error,
                       "edits: %s is edited as a Detour mesh, which its game would not read; make "
                       "the change in its editor, and give that mesh to --try-mesh",
                       mesh->file.path);
    }
    if (chosen.edits != NULL && !ns_map_make_editable(arena, &source, &agent, mesh, error)) {
        return false;
    }
    const NsFile before = mesh->file;
    return chosen.edits == NULL ||
           (ns_map_file_edit(arena, mesh, chosen.edits, error) &&
            (mesh->file.size != before.size ||
             memcmp(mesh->file.bytes, before.bytes, before.size) != 0 ||
             NS_FAIL(error, "its edits have no effect, as they change nothing in %s",
                     before.path)));
}

static bool lies_on(const NsMesh *mesh, const NsMesh *other, const NsAgent *agent)
{
    for (int i = 0; i < mesh->areas.count; i++) {
        if (ns_mesh_start_area(other, agent, ns_mesh_area(mesh, i)->centre) != NS_NO_AREA) {
            return true;
        }
    }
    return false;
}

bool ns_meshes_share_ground(const NsMesh *a, const NsMesh *b, const NsAgent *agent)
{
    return lies_on(a, b, agent) || lies_on(b, a, agent);
}

/* Cars have no meshes. */
static bool shares_ground(const NsStage *stage, int mesh)
{
    const NsMesh *baseline = ns_map_mesh(stage->map, stage->baseline_mesh);
    const NsMesh *own = ns_map_mesh(stage->map, mesh);
    return baseline->areas.count == 0 ||
           ns_meshes_share_ground(baseline, own, &stage->profile.agent);
}

bool ns_arm_meshes_check_overlap(const NsStage *stage, const NsScenario *scenario,
                                 const int *meshes, NsError *error)
{
    for (int i = 1; i < scenario->arms.count; i++) {
        if (!shares_ground(stage, meshes[i])) {
            return NS_FAIL(error,
                           "%s: the meshes of %s and %s have no ground in common; are they all "
                           "for this map?",
                           stage->map->path, scenario->arms.items[0].name,
                           scenario->arms.items[i].name);
        }
    }
    return true;
}

/* An arm's own mesh file gets the benefit of the doubt. */
static bool records_visibility(const NsArm *arm, const NsMap *map)
{
    bool records = ns_arm_mesh_for(arm, map->name).file != NULL;
    for (int i = 0; i < map->mesh.areas.count; i++) {
        records |= ns_mesh_area(&map->mesh, i)->visible_areas > 0;
    }
    return records && !is_baked(arm, map);
}

static bool check_exposure(const NsScenario *scenario, const NsArm *arm, const NsMap *maps,
                           NsError *error)
{
    bool has_effect = scenario->has_runners ||
                      !ns_exposure_differs(&arm->settings, &scenario->settings) ||
                      !ns_exposure_differs(&arm->settings, &scenario->arms.items[0].settings);
    for (int i = 0; i < scenario->maps.count && !has_effect; i++) {
        has_effect = records_visibility(arm, &maps[i]);
    }
    return has_effect || NS_FAIL(error, "its exposure costs have no effect, as no mesh records "
                                        "which areas see each other; an analysed .nav does");
}

static bool check_edits(const NsScenario *scenario, const NsArm *arm, const NsMap *maps,
                        NsError *error)
{
    bool ok = true;
    for (int i = 0; i < scenario->maps.count && ok; i++) {
        if (ns_arm_mesh_for(arm, maps[i].name).edits == NULL) {
            continue;
        }
        if (scenario->has_runners && is_baked(arm, &maps[i])) {
            return NS_FAIL(error, "edits: %s has no mesh file that a game could be given",
                           maps[i].path);
        }
        NsArena scratch = {0};
        NsMapFile mesh;
        ok = ns_arm_mesh_open(&scratch, scenario, i, &maps[i], arm, &mesh, error);
        ns_arena_free(&scratch);
    }
    return ok;
}

static bool check_arm(const NsScenario *scenario, const NsArm *arm, const NsMap *maps,
                      const char *const *names, NsError *error)
{
    for (int i = 0; i < arm->mesh_count; i++) {
        const bool edits = arm->meshes[i].edits != NULL;
        const char *key = edits ? "edits" : "mesh";
        if (arm->meshes[i].map == NULL && scenario->maps.count > 1) {
            return NS_FAIL(error,
                           "%s: there are several maps, so say which it is for, as in "
                           "{\"%s\": %s}",
                           key, names[0], edits ? "[...]" : "\"FILE\"");
        }
        if (arm->meshes[i].map != NULL &&
            ns_name_require(names, arm->meshes[i].map, "map", error) < 0) {
            return NS_FAIL_WITHIN(error, "%s", key);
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

bool ns_arm_meshes_check(const NsScenario *scenario, const NsMap *maps, NsError *error)
{
    const char *names[NS_MAPS_MAX + 1] = {NULL};
    for (int i = 0; i < scenario->maps.count; i++) {
        names[i] = maps[i].name;
    }
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsArm *arm = &scenario->arms.items[i];
        if (!check_arm(scenario, arm, maps, names, error) ||
            !check_edits(scenario, arm, maps, error) ||
            !check_exposure(scenario, arm, maps, error)) {
            return NS_FAIL_WITHIN(error, "%s: arm \"%s\"", scenario->path, arm->name);
        }
    }
    return true;
}
