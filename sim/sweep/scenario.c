#include "sim/sweep/scenario.h"

#include <string.h>
#include <strings.h>

#include "nav/formats/format.h"
#include "nav/formats/quake3/pk3.h"
#include "sim/body/profiles.h"
#include "sim/follow/follower.h"
#include "sim/match/motion.h"
#include "sim/mode/mode.h"
#include "sim/settings/core.h"
#include "sim/settings/questions.h"
#include "sim/settings/values.h"

bool ns_setting_is_outside_set(int setting)
{
    return setting <= NS_SET_REPEATS;
}

/* Given a `folder`, paths are relative to that, unless they start with a dot. */
static const char *read_path(NsScenario *scenario, NsJson *json, const cJSON *value,
                             const char *folder)
{
    const char *path = ns_json_text(json, value, NULL);
    if (path == NULL) {
        return NULL;
    }
    const char *base = folder != NULL && path[0] != '.'
                           ? ns_arena_printf(&scenario->arena, "%s/", folder)
                           : scenario->path;
    return ns_path_beside(&scenario->arena, base, path);
}

/* `word` stands for itself, not for a file. */
static const char *read_half(NsScenario *scenario, NsJson *json, const cJSON *value,
                             const char *folder, const char *word)
{
    return cJSON_IsString(value) && strcmp(value->valuestring, word) == 0
               ? word
               : read_path(scenario, json, value, folder);
}

static const char *const *read_game_folders(NsScenario *scenario, NsJson *json, const cJSON *value,
                                            const char *folder)
{
    const int count = cJSON_GetArraySize(ns_json_array(json, value));
    const char **paths = NS_ARENA_NEW(&scenario->arena, const char *, count + 1);
    for (int i = 0; i < count; i++) {
        paths[i] = read_path(scenario, json, cJSON_GetArrayItem(value, i), folder);
    }
    return paths;
}

static NsScenarioMap read_map(NsScenario *scenario, NsJson *json, const cJSON *entry,
                              const char *folder)
{
    if (!cJSON_IsString(entry)) {
        ns_json_object(json, entry,
                       NS_NAMES("file", "geometry", "mesh", "overlay", "name", "game_dirs", "scale",
                                "up", "scatter", "spawns"));
    }
    NsScenarioMap map = {0};
    NsMapSource *source = &map.source;
    source->file =
        read_path(scenario, json,
                  cJSON_IsString(entry) ? entry : ns_json_require(json, entry, "file"), folder);
    source->geometry =
        read_half(scenario, json, ns_json_get(entry, "geometry"), folder, NS_GEOMETRY_INFERRED);
    source->mesh = read_half(scenario, json, ns_json_get(entry, "mesh"), folder, NS_MESH_BAKED);
    source->overlay = read_path(scenario, json, ns_json_get(entry, "overlay"), folder);
    const char *name = ns_json_text(json, ns_json_get(entry, "name"), NULL);
    source->name = name != NULL ? ns_arena_printf(&scenario->arena, "%s", name) : NULL;
    source->game_folders =
        read_game_folders(scenario, json, ns_json_get(entry, "game_dirs"), folder);
    source->scale = ns_json_number(json, ns_json_get(entry, "scale"), (float)NS_SCALE_MIN,
                                   (float)NS_SCALE_MAX, 0);
    source->up =
        (NsUpAxis)(1 + ns_json_choice(json, ns_json_get(entry, "up"), NS_NAMES("y", "z"), -1));
    map.scatter = ns_json_integer(json, ns_json_get(entry, "scatter"), 0,
                                  (int)ns_setting_at(NS_SET_PROPS_SCATTER)->high, -1);
    map.spawn_count = ns_json_integer(json, ns_json_get(entry, "spawns"), 1, NS_SPAWNS_MAX, 0);
    return map;
}

static void read_maps(NsScenario *scenario, NsJson *json, const char *key, const char *folder)
{
    const cJSON *list = ns_json_array(json, ns_json_require(json, json->root, key));
    if (cJSON_GetArraySize(list) < 1 || cJSON_GetArraySize(list) > NS_MAPS_MAX) {
        ns_json_fail(json, list, "expected 1 to %d maps", NS_MAPS_MAX);
        return;
    }
    scenario->maps.count = 0;
    for (const cJSON *entry = list->child; entry != NULL; entry = entry->next) {
        NS_PUSH(scenario->maps, read_map(scenario, json, entry, folder));
    }
}

/* A name, a path, or the profile itself, as in a stored scenario. */
static void read_profile(NsScenario *scenario, NsJson *json, const cJSON *value)
{
    if (cJSON_IsObject(value)) {
        ns_game_read(&scenario->game, json, value);
        scenario->profile = ns_allocated(cJSON_Duplicate(value, true));
        return;
    }
    const char *path = read_path(scenario, json, value, NULL);
    NsError cause;
    if (path != NULL && (scenario->profile = ns_profile_load(&scenario->game, path,
                                                             value->valuestring, &cause)) == NULL) {
        ns_json_fail_with(json, value, &cause);
    }
}

/* One game plays all the maps, so without a profile they must agree on it. */
static const char *profile_of_maps(const NsScenario *scenario, NsError *error)
{
    const char *name = NULL;
    for (int i = 0; i < scenario->maps.count; i++) {
        const NsMapSource *source = &scenario->maps.items[i].source;
        const char *own = ns_map_profile(source, error);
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

static bool settle_profile(NsScenario *scenario, const char *chosen, NsError *error)
{
    if (chosen == NULL && scenario->profile != NULL) {
        return true;
    }
    const char *name = chosen != NULL ? chosen : profile_of_maps(scenario, error);
    cJSON_Delete(scenario->profile);
    scenario->profile = name != NULL ? ns_profile_load(&scenario->game, chosen, name, error) : NULL;
    return scenario->profile != NULL;
}

static void read_spawns(NsScenario *scenario, NsJson *json, const cJSON *value)
{
    scenario->spawns.count = 0;
    if (cJSON_IsNumber(value)) {
        const int count = ns_json_integer(json, value, 1, NS_SPAWNS_MAX, 0);
        for (int i = 0; i < count; i++) {
            NS_PUSH(scenario->spawns, i);
        }
    } else if (cJSON_IsArray(value) && value->child != NULL) {
        bool listed[NS_SPAWNS_MAX] = {false};
        for (const cJSON *item = value->child; item != NULL; item = item->next) {
            const int spawn = ns_json_integer(json, item, 0, NS_SPAWNS_MAX - 1, 0);
            if (listed[spawn]) {
                ns_json_fail(json, item, "spawn %d is listed twice", spawn);
            }
            listed[spawn] = true;
            NS_PUSH(scenario->spawns, spawn);
        }
    } else if (!cJSON_IsString(value) || strcmp(value->valuestring, "all") != 0) {
        ns_json_fail(json, value, "expected \"all\", a count, or a list such as [0, 3]");
    }
}

static void read_own_setting(NsScenario *scenario, NsJson *json, const cJSON *value, int setting)
{
    const char *key = ns_setting_at(setting)->key;
    NsError cause;
    if (value != NULL && ns_json_get(ns_json_get(json->root, "set"), key) != NULL) {
        ns_json_fail(json, value, "it is given in \"set\" as well");
    } else if (value != NULL &&
               !ns_settings_assign(&scenario->settings, NS_SCOPE_SCENARIO, key, value, &cause)) {
        ns_json_fail_with(json, value, &cause);
    }
}

/* They are for reports, which read them from the stored scenario. */
static void read_questions(NsScenario *scenario, NsJson *json)
{
    NsQuestions questions = {0};
    ns_questions_read(&questions, json, json->root);
    ns_questions_free(&questions);
    scenario->gate = cJSON_Duplicate(ns_json_get(json->root, "gate"), true);
    scenario->regions = cJSON_Duplicate(ns_json_get(json->root, "regions"), true);
}

static void read_shared(NsScenario *scenario, NsJson *json, const char *map_folder)
{
    const cJSON *root = json->root;
    ns_json_object(json, root,
                   NS_NAMES("$schema", "description", "seed", "mode", "bots", "seconds", "profile",
                            "maps", "external_maps", "sweep", "set", "arms", "gate", "regions"));
    for (int setting = 0; setting < NS_SET_REPEATS; setting++) {
        read_own_setting(scenario, json, ns_json_get(root, ns_setting_at(setting)->key), setting);
    }
    const cJSON *sweep = ns_json_get(root, "sweep");
    ns_json_object(json, sweep, NS_NAMES("spawns", "repeats"));
    read_own_setting(scenario, json, ns_json_get(sweep, "repeats"), NS_SET_REPEATS);
    if (ns_json_get(sweep, "spawns") != NULL) {
        read_spawns(scenario, json, ns_json_get(sweep, "spawns"));
    }
    ns_read_settings(json, ns_json_get(root, "set"), NS_SCOPE_SCENARIO, &scenario->settings);
    read_profile(scenario, json, ns_json_get(root, "profile"));
    read_questions(scenario, json);
    /* Both lists are checked, and the one read last is played. */
    if (map_folder == NULL && ns_json_get(root, "external_maps") != NULL) {
        read_maps(scenario, json, "external_maps", NULL);
    }
    read_maps(scenario, json, "maps", NULL);
    if (map_folder != NULL) {
        read_maps(scenario, json, "external_maps", map_folder);
    }
}

static bool assign(NsScenario *scenario, const char *assignment, NsError *error)
{
    const char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return NS_FAIL(error, "%s: expected KEY=VALUE after --set", assignment);
    }
    const char *key =
        ns_arena_printf(&scenario->arena, "%.*s", (int)(equals - assignment), assignment);
    if (strcmp(key, "sweep.spawns") != 0) {
        return ns_settings_assign_text(&scenario->settings, NS_SCOPE_SCENARIO, key, equals + 1,
                                       error) ||
               NS_FAIL_WITHIN(error, "%s", assignment);
    }
    cJSON *parsed = cJSON_ParseWithOpts(equals + 1, NULL, true);
    NsJson json = {assignment, parsed != NULL ? parsed : cJSON_CreateString(equals + 1), error,
                   false};
    read_spawns(scenario, &json, json.root);
    return ns_json_close(&json);
}

static bool apply_assignments(NsScenario *scenario, const char *const *assignments, NsError *error)
{
    for (int i = 0; assignments != NULL && assignments[i] != NULL; i++) {
        if (!assign(scenario, assignments[i], error)) {
            return NS_FAIL_WITHIN(error, "command line");
        }
    }
    return true;
}

static bool choose_arms(NsScenario *scenario, const char *names, NsError *error)
{
    const NsArmList known = scenario->arms;
    scenario->arms = (NsArmList){0};
    bool ok = true;
    for (const char *rest = names; ok && rest != NULL;) {
        rest += strspn(rest, " ");
        const char *name = ns_arena_printf(&scenario->arena, "%.*s", (int)strcspn(rest, ","), rest);
        NsArm arm;
        ok = ns_arm_find(&known, &scenario->settings, name, &arm, error) &&
             ns_arms_add(&scenario->arms, arm, error);
        rest = strchr(rest, ',') != NULL ? strchr(rest, ',') + 1 : NULL;
    }
    free(known.items);
    return ok || NS_FAIL_WITHIN(error, "command line: --arms");
}

static const char *const *usual_arms(const NsScenario *scenario)
{
    static const char *const WALKERS[] = {"master", "re-check", "detour-condition", NULL};
    const NsMode *mode = ns_mode_at((int)scenario->settings.values[NS_SET_MODE]);
    return mode->usual_arms != NULL ? mode->usual_arms : WALKERS;
}

static bool add_usual_arms(NsScenario *scenario, NsError *error)
{
    const char *const *names = usual_arms(scenario);
    for (int i = 0; names[i] != NULL; i++) {
        NsArm arm;
        if (!ns_arm_find(&scenario->arms, &scenario->settings, names[i], &arm, error) ||
            !ns_arms_add(&scenario->arms, arm, error)) {
            return false;
        }
    }
    return true;
}

/* They are what those followers are judged by. */
static void measure_motion_if_needed(NsScenario *scenario)
{
    bool needed = false;
    for (int i = 0; i < scenario->arms.count; i++) {
        needed |= ns_follower_at((int)scenario->arms.items[i].settings.values[NS_SET_FOLLOWER]) !=
                  &NS_FOLLOWER_MASTER;
    }
    const ptrdiff_t setting =
        ns_settings_of(&scenario->settings, &NS_MOTION) - scenario->settings.values;
    for (int i = -1; i < scenario->arms.count && needed; i++) {
        (i < 0 ? &scenario->settings : &scenario->arms.items[i].settings)->values[setting] = 1;
    }
}

/* Each is the baseline on another mesh, and is named by its file. */
static bool add_mesh_arms(NsScenario *scenario, const char *const *paths, NsError *error)
{
    for (int i = 0; paths[i] != NULL; i++) {
        NsArmMesh *mesh = NS_ARENA_NEW(&scenario->arena, NsArmMesh, 1);
        NsArm arm = scenario->arms.items[0];
        mesh->file = ns_arena_printf(&scenario->arena, "%s", paths[i]);
        arm.name = ns_path_stem(&scenario->arena, mesh->file);
        arm.meshes = mesh;
        arm.mesh_count = 1;
        if (!ns_arms_add(&scenario->arms, arm, error)) {
            return NS_FAIL_WITHIN(error, "command line: --try-mesh");
        }
    }
    return true;
}

static bool describes_a_map(const NsMapSource *source)
{
    return source->geometry != NULL || source->mesh != NULL || source->overlay != NULL ||
           (source->game_folders != NULL && source->game_folders[0] != NULL) ||
           source->scale > 0.0f || source->up != NS_UP_USUAL;
}

/* Leaves `json` without a root if the file is a map. */
static bool open_scenario(const char *path, NsJson *json, NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    const char *dot = strrchr(path, '.');
    const bool is_packed = ns_map_file_on_disk(&scratch, path) != path || ns_pk3_is_at(path);
    bool ok = is_packed || ns_file_read(&scratch, path, &file, error);
    if (ok && !is_packed && !ns_file_is_map(&file) &&
        (ns_json_recognise(&file) || (dot != NULL && strcasecmp(dot, ".json") == 0))) {
        ok = ns_json_open(json, &file, error);
    }
    ns_arena_free(&scratch);
    return ok;
}

bool ns_scenario_load(NsScenario *scenario, const char *path, const NsOverrides *overrides,
                      NsError *error)
{
    *scenario = (NsScenario){.settings = ns_settings_default()};
    scenario->path = ns_arena_printf(&scenario->arena, "%s", path);
    NsJson json = {0};
    if (!overrides->is_map && !open_scenario(scenario->path, &json, error)) {
        return false;
    }
    if (json.root != NULL) {
        read_shared(scenario, &json, overrides->map_folder);
        if (describes_a_map(&overrides->map)) {
            ns_json_fail(&json, json.root,
                         "this is a scenario, so its \"maps\" say what --geometry, --mesh, "
                         "--overlay, --game-dir, --scale and --up would");
        }
    } else if (overrides->map_folder != NULL) {
        return NS_FAIL(error, "%s: is a map, and --map-dir is for scenarios with \"external_maps\"",
                       path);
    } else {
        NsScenarioMap map = {.source = overrides->map, .scatter = -1};
        map.source.file = scenario->path;
        NS_PUSH(scenario->maps, map);
    }
    /* Arms are built on the shared settings, so the command line's go in first. */
    json.failed = json.failed || !apply_assignments(scenario, overrides->assignments, error);
    const cJSON *arms = ns_json_array(&json, ns_json_get(json.root, "arms"));
    if (arms != NULL && arms->child == NULL) {
        ns_json_fail(&json, arms, "expected at least one arm");
    }
    for (const cJSON *entry = cJSON_GetArrayItem(arms, 0); entry != NULL; entry = entry->next) {
        ns_arms_read(&scenario->arms, &json, entry, &scenario->settings,
                     overrides->map_folder != NULL
                         ? ns_arena_printf(&scenario->arena, "%s/", overrides->map_folder)
                         : scenario->path,
                     &scenario->arena);
    }
    if (!ns_json_close(&json) || !settle_profile(scenario, overrides->profile, error)) {
        return false;
    }
    if (scenario->settings.values[NS_SET_CLASS] > scenario->game.class_count) {
        return NS_FAIL(error, "%s: loadout.class: the profile has only %d", scenario->path,
                       scenario->game.class_count);
    }
    const bool tries_meshes = overrides->meshes != NULL && overrides->meshes[0] != NULL;
    const char *names = overrides->arms == NULL && tries_meshes && scenario->arms.count == 0
                            ? usual_arms(scenario)[0]
                            : overrides->arms;
    const bool ok = (names != NULL ? choose_arms(scenario, names, error)
                                   : scenario->arms.count > 0 || add_usual_arms(scenario, error)) &&
                    (!tries_meshes || add_mesh_arms(scenario, overrides->meshes, error));
    measure_motion_if_needed(scenario);
    return ok;
}

void ns_scenario_free(NsScenario *scenario)
{
    cJSON_Delete(scenario->profile);
    cJSON_Delete(scenario->gate);
    cJSON_Delete(scenario->regions);
    free(scenario->maps.items);
    free(scenario->arms.items);
    free(scenario->spawns.items);
    ns_arena_free(&scenario->arena);
    *scenario = (NsScenario){0};
}
