#include "sim/study/scenario.h"

#include <string.h>

#include "nav/formats/foreign.h"
#include "nav/formats/format.h"
#include "nav/formats/godot/project.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"
#include "sim/core/motion.h"
#include "sim/core/settings/core.h"
#include "sim/core/settings/values.h"
#include "sim/registry/parts.h"
#include "sim/registry/plugin/plugins.h"
#include "sim/study/drills.h"
#include "sim/study/game/choice.h"
#include "sim/study/scenario_keys.h"
#include "sim/study/scenario_profile.h"
#include "sim/study/server_cfg.h"
#include "sim/study/usual_play.h"

bool ns_setting_is_outside_set(int setting)
{
    return setting <= NS_SET_REPEATS;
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
                   false, NULL};
    ns_scenario_read_spawns(scenario, &json, json.root);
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

static bool has_any(const char *const *texts)
{
    return texts != NULL && texts[0] != NULL;
}

static bool tries_meshes(const NsOverrides *overrides)
{
    return has_any(overrides->meshes) || has_any(overrides->edits);
}

/* Whether all that is asked is if some meshes are safe, so that we may choose how to find out. */
static bool only_gates_meshes(const NsScenario *scenario, const NsOverrides *overrides)
{
    const bool *given = scenario->settings.given;
    return overrides->is_for_gate && scenario->is_bare_map && tries_meshes(overrides) &&
           overrides->arms == NULL && !scenario->has_runners && !given[NS_SET_MODE] &&
           !given[NS_SET_BOTS] && !given[NS_SET_SECONDS] && !given[NS_SET_BODY_COLLIDE] &&
           !given[NS_SET_FOLLOWER];
}

/* A round of ctg leaves much of a map unvisited, and once one bot meets the edit, the fighting
 * makes the whole round differ by chance. Lone trips go everywhere, and differ only if they meet
 * the edit. Half start at a spawn, as much of a game's traffic does. Every class has its turn, as
 * an edit may shut out only one. */
static const NsAssignment LONE_TRIPS[] = {{"mode", "trips"},
                                          {"bots", "1"},
                                          {"trips.limit", "1"},
                                          {"trips.from_goal", "0.5"},
                                          {"trips.everywhere", "true"},
                                          {"loadout.random_class", "true"},
                                          {0}};

static void assume_all(NsSettings *settings, const NsAssignment *usual)
{
    for (int i = 0; usual != NULL && usual[i].key != NULL; i++) {
        ns_settings_assume(settings, usual[i]);
    }
}

/* A track or an arena is for its own mode, unless another is asked for. One that cars cannot play
 * is still described as a track, but played by walkers. */
static void settle_cars(NsScenario *scenario, const NsOverrides *overrides)
{
    if (scenario->drill != NULL) {
        ns_settings_assume(&scenario->settings, (NsAssignment){"mode", "drill"});
    }
    const NsMapUse use = scenario->settings.given[NS_SET_MODE] || scenario->maps.count == 0
                             ? NS_USE_WALKING
                             : ns_map_use(&scenario->maps.items[0].source);
    if (use != NS_USE_WALKING && (use != NS_USE_EITHER || overrides->is_map)) {
        ns_settings_assume(&scenario->settings,
                           (NsAssignment){"mode", use == NS_USE_AUTOBALL ? "autoball" : "race"});
    }
}

/* Returns the arms to play if none are named. */
static const char *const *settle_play(NsScenario *scenario, const cJSON *arms,
                                      const NsOverrides *overrides)
{
    const NsNamedArms named = {arms, overrides->arms};
    const NsUsualPlay *usual = ns_usual_play(scenario, named);
    if (!usual->gates_own_mode && only_gates_meshes(scenario, overrides)) {
        assume_all(&scenario->settings, LONE_TRIPS);
        scenario->plays_lone_trips = true;
    }
    const char *const *usual_arms = ns_usual_play_assume(usual, scenario, named);
    const NsMode *mode = ns_mode_of(&scenario->settings);
    assume_all(&scenario->settings, mode->usual);
    for (int i = 0; i < scenario->maps.count; i++) {
        scenario->maps.items[i].source.for_cars = mode->drives;
        scenario->maps.items[i].source.for_teams = mode->has_teams;
    }
    return usual_arms;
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

static bool add_usual_arms(NsScenario *scenario, const char *const *names, NsError *error)
{
    /* Plug-ins take the place of all but the baseline. */
    for (int i = 0; names[i] != NULL && (i == 0 || ns_plugin_at(0) == NULL); i++) {
        NsArm arm;
        if (!ns_arm_find(&scenario->arms, &scenario->settings, names[i], &arm, error) ||
            !ns_arms_add(&scenario->arms, arm, error)) {
            return false;
        }
    }
    return ns_arms_add_plugins(&scenario->arms, &scenario->settings, error);
}

/* They are what those followers are judged by. */
static void measure_motion_if_needed(NsScenario *scenario)
{
    if (ns_mode_of(&scenario->settings)->drives) {
        return;
    }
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

static bool add_edited_arm(NsScenario *scenario, const char *const *edits, NsError *error)
{
    NsArm arm = scenario->arms.items[0];
    arm.name = NS_EDITED_ARM;
    return ((scenario->maps.count == 1 ||
             NS_FAIL(error, "there are several maps, so give them in the scenario, as an arm's "
                            "\"edits\": {\"MAP\": [...]}")) &&
            ns_arm_add_edits(&arm, NULL, edits, &scenario->arena, error) &&
            ns_arms_add(&scenario->arms, arm, error)) ||
           NS_FAIL_WITHIN(error, "command line: --edit");
}

static bool describes_a_map(const NsMapSource *source)
{
    return source->geometry != NULL || source->mesh != NULL || source->overlay != NULL ||
           has_any(source->game_folders) || has_any(source->excluded) || source->scale > 0.0f ||
           source->up != NS_UP_USUAL;
}

/* Leaves `json` without a root if the file is a map. */
static bool open_scenario(const char *path, NsJson *json, NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    const bool is_packed = ns_map_file_on_disk(&scratch, path) != path || ns_archive_is_at(path) ||
                           ns_godot_main_scene(&scratch, path, error) != path;
    bool ok = is_packed || ns_file_read(&scratch, path, &file, error);
    if (!ok) {
        ns_refuse_foreign_name(path, error);
    } else if (!is_packed && !ns_file_is_map(&file) &&
               (ns_json_recognise(&file) || ns_json_is_named(path))) {
        ok = ns_refuse_foreign_content(&file, error) && ns_refuse_foreign_name(path, error) &&
             ns_json_open(json, &file, error);
    }
    ns_arena_free(&scratch);
    return ok;
}

/* `stored` is read in place of the file, unless it is NULL. */
static bool load(NsScenario *scenario, const char *path, const cJSON *stored,
                 const NsOverrides *overrides, NsError *error)
{
    *scenario = (NsScenario){.settings = ns_settings_default()};
    scenario->path = ns_arena_printf(&scenario->arena, "%s", path);
    scenario->has_runners = ns_overrides_have_runners(overrides);
    NsJson json = {0};
    if (stored != NULL) {
        scenario->is_stored = true;
        json = (NsJson){scenario->path, ns_allocated(cJSON_Duplicate(stored, true)), error, false,
                        NULL};
    } else if (!overrides->is_map && !open_scenario(scenario->path, &json, error)) {
        return false;
    }
    if (json.root != NULL) {
        ns_scenario_read_shared(scenario, &json, overrides->map_folder);
        if (describes_a_map(&overrides->map)) {
            ns_json_fail(&json, json.root,
                         "this is a scenario, so its \"maps\" say what --geometry, --mesh, "
                         "--overlay, --game-dir, --exclude, --scale and --up would");
        }
    } else if (overrides->map_folder != NULL) {
        return NS_FAIL(error, "%s: is a map, and --map-dir is for scenarios with \"external_maps\"",
                       path);
    } else {
        NsScenarioMap map = {.source = overrides->map, .scatter = -1, .variant = -1};
        map.source.file = scenario->path;
        scenario->is_bare_map = true;
        NS_PUSH(scenario->maps, map);
    }
    /* Arms are built on the shared settings, so the command line's go in first. */
    json.failed = json.failed ||
                  (overrides->cfg != NULL &&
                   !ns_server_cfg_read(overrides->cfg, NS_SCOPE_SCENARIO, &scenario->settings, NULL,
                                       &scenario->warnings, &scenario->arena, error)) ||
                  !apply_assignments(scenario, overrides->assignments, error);
    if (!json.failed) {
        settle_cars(scenario, overrides);
        json.failed = !ns_scenario_settle_profile(scenario, &json, overrides, error);
    }
    if (json.failed) {
        return ns_json_close(&json);
    }
    const char *const *usual_arms =
        settle_play(scenario, ns_json_get(json.root, "arms"), overrides);
    json.failed = !ns_drill_settle(scenario, error);
    const cJSON *arms = ns_json_array(&json, ns_json_get(json.root, "arms"));
    if (arms != NULL && arms->child == NULL) {
        ns_json_fail(&json, arms, "expected at least one arm");
    }
    for (const cJSON *entry = cJSON_GetArrayItem(arms, 0); entry != NULL && !json.failed;
         entry = entry->next) {
        if (ns_runner_arm_read(scenario, overrides, entry)) {
            continue;
        }
        ns_arms_read(&scenario->arms, &json, entry, &scenario->settings,
                     overrides->map_folder != NULL
                         ? ns_arena_printf(&scenario->arena, "%s/", overrides->map_folder)
                         : scenario->path,
                     &scenario->warnings, &scenario->arena);
    }
    if (!ns_json_close(&json) || !ns_runner_arms_add(scenario, overrides, error)) {
        return false;
    }
    if (scenario->settings.values[NS_SET_CLASS] > scenario->game.class_count) {
        return NS_FAIL(error, "%s: loadout.class: the profile has only %d", scenario->path,
                       scenario->game.class_count);
    }
    const char *names =
        overrides->arms == NULL && tries_meshes(overrides) && scenario->arms.count == 0
            ? usual_arms[0]
            : overrides->arms;
    const bool ok =
        (names != NULL ? choose_arms(scenario, names, error)
                       : scenario->arms.count > 0 || add_usual_arms(scenario, usual_arms, error)) &&
        (overrides->meshes == NULL || add_mesh_arms(scenario, overrides->meshes, error)) &&
        (!has_any(overrides->edits) || add_edited_arm(scenario, overrides->edits, error));
    measure_motion_if_needed(scenario);
    return ok;
}

bool ns_scenario_load(NsScenario *scenario, const char *path, const NsOverrides *overrides,
                      NsError *error)
{
    return load(scenario, path, NULL, overrides, error);
}

bool ns_scenario_load_stored(NsScenario *scenario, const char *path, const cJSON *stored,
                             NsError *error)
{
    return load(scenario, path, stored, &(NsOverrides){0}, error);
}

void ns_scenario_free(NsScenario *scenario)
{
    cJSON_Delete(scenario->profile);
    cJSON_Delete(scenario->gate);
    free(scenario->warnings.items);
    cJSON_Delete(scenario->drill);
    cJSON_Delete(scenario->regions);
    free(scenario->maps.items);
    free(scenario->arms.items);
    free(scenario->spawns.items);
    ns_arena_free(&scenario->arena);
    *scenario = (NsScenario){0};
}
