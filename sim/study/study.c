#include "sim/study/study.h"

#include "nav/base/unicode.h"
#include "sim/core/body_kind.h"
#include "sim/core/loadout.h"
#include "sim/core/motion.h"
#include "sim/study/arm_meshes.h"
#include "sim/study/arm_setup.h"
#include "sim/study/drills.h"
#include "sim/study/map_seed.h"
#include "sim/study/unread_map.h"
#include "sim/study/variants.h"

/* Enough for a gate to pass. */
enum { BARE_MAP_PAIRS_MIN = 60 };

static bool any_arm_collides(const NsScenario *scenario)
{
    bool collides = false;
    for (int i = 0; i < scenario->arms.count; i++) {
        collides |= scenario->arms.items[i].settings.values[NS_SET_BODY_COLLIDE] != 0;
    }
    return collides;
}

static bool add_sites(NsStudy *study, int map, const NsMode *mode, NsError *error)
{
    const NsScenario *scenario = study->scenario;
    const NsStage *stage = &study->stages[map];
    const int bots = (int)scenario->settings.values[NS_SET_BOTS];
    if (study->drill != NULL) {
        NS_PUSH(study->sites, (NsSite){.map = map});
        return ns_drill_check(study->drill, stage, error) ||
               NS_FAIL_WITHIN(error, "%s: drill", scenario->path);
    }
    const int own_count = scenario->maps.items[map].spawn_count;
    const bool listed = own_count == 0 && scenario->spawns.count > 0;
    const int count = listed                        ? scenario->spawns.count
                      : own_count > 0               ? own_count
                      : ns_map_was_read(stage->map) ? stage->spawns.count
                                                    : 1;
    for (int i = 0; i < count; i++) {
        const int spawn = listed ? scenario->spawns.items[i] : i;
        /* A game puts its bots down itself, and makes what it will of the number. */
        if (scenario->has_runners) {
            NS_PUSH(study->sites, ((NsSite){map, spawn, NULL}));
            continue;
        }
        if (spawn >= stage->spawns.count) {
            return NS_FAIL(error,
                           "%s: sweep.spawns: there is no spawn %d; %s has %d, numbered from 0",
                           scenario->path, spawn, stage->map->name, stage->spawns.count);
        }
        if (mode->check != NULL && !mode->check(stage, spawn, error)) {
            return NS_FAIL_WITHIN(error, "%s: spawn %d", stage->map->path, spawn);
        }
        NsVec3 *starts = NS_ARENA_NEW(&study->arena, NsVec3, bots);
        if (!mode->drives && !ns_mode_place(mode, stage, spawn, bots, starts) &&
            any_arm_collides(scenario)) {
            return NS_FAIL(error, "%s: bots: %s has no room for %d bots that collide",
                           scenario->path, stage->map->name, bots);
        }
        const NsSite site = {map, spawn, starts};
        NS_PUSH(study->sites, site);
    }
    return true;
}

static const NsFollower *follower_of(const NsArm *arm)
{
    return ns_follower_at((int)arm->settings.values[NS_SET_FOLLOWER]);
}

static bool is_on_foot(const NsArm *arm)
{
    return ns_arm_is_on_foot(follower_of(arm)->module.name,
                             ns_body_kind_of(&arm->settings)->module.name);
}

/* Otherwise places are found for a box, where any body fits. */
static bool has_only_cylinders(const NsScenario *scenario)
{
    bool has = true;
    for (int i = 0; i < scenario->arms.count; i++) {
        has &= ns_body_kind_of(&scenario->arms.items[i].settings)->is_cylinder;
    }
    return has;
}

static bool set_up_arms(NsStudy *study, int map, NsError *error)
{
    const NsScenario *scenario = study->scenario;
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsArm *arm = &scenario->arms.items[i];
        const int slot = map * scenario->arms.count + i;
        const NsArmSetup setup = {&study->stages[map], study->meshes[slot], &arm->settings};
        if (!ns_arm_setup_check(&setup, error) ||
            (follower_of(arm)->prepare != NULL &&
             (study->prepared[slot] = follower_of(arm)->prepare(&setup, error)) == NULL)) {
            return NS_FAIL_WITHIN(error, "%s: arm \"%s\"", scenario->path, arm->name);
        }
    }
    return true;
}

static bool build_stage(NsStage *stage, const NsMap *map, const NsMode *mode,
                        const NsStageSpec *spec, NsError *error)
{
    if (!mode->drives) {
        return ns_stage_build(stage, map, spec, error);
    }
    return (spec->scatter == 0 ||
            NS_FAIL(error,
                    "%s: props.scatter: props are scattered over a mesh, which %s has no use "
                    "for; place them in an overlay",
                    map->path, mode->module.name)) &&
           ns_stage_begin(stage, map, spec, error);
}

static bool stage_map(NsStudy *study, int index, const char *map_seed, NsError *error)
{
    const NsScenario *scenario = study->scenario;
    const double *settings = scenario->settings.values;
    const NsMode *mode = ns_mode_of(&scenario->settings);
    const NsScenarioMap *entry = &scenario->maps.items[index];
    const int *meshes = study->meshes + (ptrdiff_t)index * scenario->arms.count;
    NsMap *map = &study->maps[index];
    for (int i = 0; i < index; i++) {
        if (ns_is_same_name(study->maps[i].name, map->name)) {
            return NS_FAIL(error,
                           "%s: maps[%d]: maps[%d] is also named \"%s\"; give one a \"name\"",
                           scenario->path, index, i, map->name);
        }
    }
    NsStageSpec spec = {
        .game = &scenario->game,
        .profile = ns_loadout_common(&scenario->game, mode, &scenario->settings),
        .seed = (uint64_t)settings[NS_SET_SEED],
        .scatter = entry->scatter >= 0 ? entry->scatter : (int)settings[NS_SET_PROPS_SCATTER],
        .derived_spawns =
            entry->spawn_count > NS_DERIVED_SPAWNS ? entry->spawn_count : NS_DERIVED_SPAWNS,
        .uses_player_spawns = !mode->has_teams,
        .map_seed = map_seed,
        .earlier = study->stages,
        .earlier_count = index,
        .baseline_mesh = meshes[0],
        .arm_meshes = meshes,
        .arm_count = scenario->fixes_task ? 1 : scenario->arms.count,
        .on_foot = is_on_foot(&scenario->arms.items[0]),
        .variant = entry->variant,
        .objective = mode->objective};
    spec.profile.agent.is_cylinder = has_only_cylinders(scenario);
    for (int i = 0; i < scenario->spawns.count; i++) {
        const int needed = scenario->spawns.items[i] + 1;
        spec.derived_spawns = needed > spec.derived_spawns ? needed : spec.derived_spawns;
    }
    if (!ns_map_was_read(map)) {
        study->stages[index] = (NsStage){.map = map, .game = spec.game, .profile = spec.profile};
        ns_stage_seed(&study->stages[index], &spec, (NsVec3){0});
        return add_sites(study, index, mode, error);
    }
    if (!ns_study_add_drill(study, map, &spec.profile, error) ||
        !build_stage(&study->stages[index], map, mode, &spec, error) ||
        (mode->prepare != NULL &&
         !mode->prepare(&study->stages[index], &scenario->settings, error))) {
        return false;
    }
    if (!scenario->settings.given[NS_SET_MODE] && ns_map_use(&entry->source) != NS_USE_WALKING) {
        NS_STAGE_WARN(&study->stages[index],
                      "%s: it is a Q3Rally map, but walkers played it, as no mode was given. For "
                      "cars, give --set mode=race.",
                      map->name);
    }
    for (int i = 0; i < scenario->warnings.count && index == 0; i++) {
        NS_STAGE_WARN(&study->stages[index], "%s", scenario->warnings.items[i]);
    }
    if (map->obstacles.count > 0 && study->stages[index].cells == NULL) {
        NS_STAGE_WARN(&study->stages[index],
                      "%s: its obstacles are left out of every mode but chase.", map->name);
    }
    if (index == 0 && mode->has_combat && ns_motion_is_wanted(&scenario->settings)) {
        NS_STAGE_WARN(&study->stages[index],
                      "Travel time, distance, turning and wall contacts are not measured in %s. "
                      "For those, give --set mode=trips.",
                      mode->module.name);
    }
    if (study->stages[index].courses != NULL && study->stages[index].courses->ghost_path != NULL) {
        map->hash = ns_hash_word(map->hash, study->stages[index].courses->ghost_hash);
    }
    return ns_arm_meshes_check_overlap(&study->stages[index], scenario, meshes, error) &&
           (scenario->has_runners || set_up_arms(study, index, error)) &&
           add_sites(study, index, mode, error);
}

static bool load_maps(NsStudy *study, NsScenario *scenario, NsError *error)
{
    study->meshes = NS_ARENA_NEW(&study->arena, int, scenario->maps.count * scenario->arms.count);
    for (int i = 0; i < scenario->maps.count; i++) {
        NsMapSource *source = &scenario->maps.items[i].source;
        NsMap map;
        if (ns_map_is_unread(scenario, source)) {
            map = ns_unread_map(scenario, source);
        } else if (!ns_arm_meshes_load_map(&map, scenario, i,
                                           study->meshes + (ptrdiff_t)i * scenario->arms.count,
                                           error)) {
            return source->file != scenario->path &&
                   NS_FAIL_WITHIN(error, "%s: maps[%d]", scenario->path, i);
        }
        NS_PUSH(study->loaded, map);
    }
    study->maps = study->loaded.items;
    return scenario->is_stored || ns_arm_meshes_check(scenario, study->maps, error);
}

static bool check_match_count(const NsScenario *scenario, int sites, const char *how_sure,
                              NsError *error)
{
    const double matches = scenario->settings.values[NS_SET_REPEATS] * sites * scenario->arms.count;
    return matches <= NS_MATCHES_MAX ||
           NS_FAIL(error, "%s: sweep: it comes to %s%.0f matches; the limit is %d", scenario->path,
                   how_sure, matches, NS_MATCHES_MAX);
}

/* As far as that is known before the maps are loaded. */
static int fewest_sites(const NsScenario *scenario)
{
    int sites = 0;
    for (int i = 0; i < scenario->maps.count; i++) {
        const int own_count = scenario->maps.items[i].spawn_count;
        const int count = own_count > 0 ? own_count : scenario->spawns.count;
        sites += count > 0 && scenario->drill == NULL ? count : 1;
    }
    return sites;
}

bool ns_study_build(NsStudy *study, NsScenario *scenario, NsError *error)
{
    *study = (NsStudy){.scenario = scenario, .shard = NS_WHOLE_RUN};
    if (!check_match_count(scenario, fewest_sites(scenario), "at least ", error) ||
        !load_maps(study, scenario, error) || !ns_variants_expand(study, scenario, error)) {
        return false;
    }
    study->prepared =
        NS_ARENA_NEW(&study->arena, void *, scenario->maps.count * scenario->arms.count);
    study->stages = NS_ARENA_NEW(&study->arena, NsStage, scenario->maps.count);
    for (int i = 0; i < scenario->maps.count; i++) {
        NsScenarioMap *entry = &scenario->maps.items[i];
        const char *map_seed = ns_map_given_seed(&study->arena, entry, &study->maps[i]);
        entry->source.name = ns_arena_printf(&scenario->arena, "%s", study->maps[i].name);
        if (!stage_map(study, i, map_seed, error)) {
            return false;
        }
        entry->seed = ns_arena_printf(&scenario->arena, "%s", study->stages[i].map_seed);
    }
    /* The usual repeats would give a map with one spawn too few pairs for any verdict. */
    double *repeats = &scenario->settings.values[NS_SET_REPEATS];
    if (scenario->is_bare_map && !scenario->settings.given[NS_SET_REPEATS]) {
        *repeats = fmax(*repeats, ceil((double)BARE_MAP_PAIRS_MIN / study->sites.count));
    }
    if (!check_match_count(scenario, study->sites.count, "", error)) {
        return false;
    }
    study->match_count =
        (int)scenario->settings.values[NS_SET_REPEATS] * study->sites.count * scenario->arms.count;
    return true;
}

void ns_study_free(NsStudy *study)
{
    for (int i = 0; study->stages != NULL && i < study->scenario->maps.count; i++) {
        const NsArmList *arms = &study->scenario->arms;
        for (int arm = 0; arm < arms->count; arm++) {
            void *prepared = study->prepared[i * arms->count + arm];
            if (prepared != NULL) {
                follower_of(&arms->items[arm])->release(prepared);
            }
        }
        ns_stage_free(&study->stages[i]);
    }
    for (int i = 0; i < study->loaded.count; i++) {
        ns_map_free(&study->loaded.items[i]);
    }
    free(study->loaded.items);
    free(study->sites.items);
    ns_arena_free(&study->arena);
    *study = (NsStudy){0};
}

NsStudyMatch ns_study_match(const NsStudy *study, int index)
{
    const NsScenario *scenario = study->scenario;
    const int pair = index / scenario->arms.count;
    const NsSite *site = &study->sites.items[pair % study->sites.count];
    NsStudyMatch match = {
        .map = site->map, .arm = index % scenario->arms.count, .repeat = pair / study->sites.count};

    const uint64_t map_seed = ns_hash_text((uint64_t)scenario->settings.values[NS_SET_SEED],
                                           study->stages[site->map].map_seed);
    const NsArm *arm = &scenario->arms.items[match.arm];
    const uint64_t pair_seed =
        ns_hash_word(ns_hash_word(map_seed, (uint64_t)site->spawn), (uint64_t)match.repeat);
    const uint64_t reseed = (uint64_t)arm->settings.values[NS_SET_RESEED];
    match.spec =
        (NsMatchSpec){.stage = &study->stages[site->map],
                      .settings = &arm->settings,
                      .rules = &arm->rules,
                      .prepared = study->prepared[site->map * scenario->arms.count + match.arm],
                      .spawn = site->spawn,
                      .mesh = study->meshes[site->map * scenario->arms.count + match.arm],
                      .tier = (site->spawn + match.repeat) % NS_TIER_COUNT,
                      .starts = site->starts,
                      .situation = study->drill,
                      /* 53 bits, so that it survives SQL, JSON and spreadsheets. */
                      .seed = (reseed > 0 ? ns_hash_word(pair_seed, reseed) : pair_seed) >> 11};
    return match;
}

NsMatchName ns_study_name_match(const NsStudy *study, int index)
{
    const NsStudyMatch match = ns_study_match(study, index);
    NsMatchName name;
    snprintf(name.text, sizeof name.text, "match %d (arm %.80s, map %.80s, spawn %d, repeat %d)",
             index + 1, study->scenario->arms.items[match.arm].name, study->maps[match.map].name,
             match.spec.spawn, match.repeat);
    return name;
}
