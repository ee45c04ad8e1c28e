#include "sim/tools/replay/replay.h"

#include "sim/registry/plugin/guard.h"
#include "sim/registry/plugin/plugins.h"
#include "sim/study/store/stored_match.h"
#include "sim/tools/replay/narrow.h"
#include "sim/tools/replay/plugins.h"

static const char MOVED[] = "--map-dir DIR names a folder that holds the map as it was";

static bool fail_as_edited(const char *path, NsError *error)
{
    return NS_FAIL(error, "%s: its scenario and its tables disagree; was it edited?", path);
}

static bool build_study(NsReplay *replay, const char *path, const char *map_folder, NsError *error)
{
    const NsStoredMatch *stored = &replay->stored;
    if (!ns_plugins_recall(stored->run.plugins, stored->run.plugin_count, error)) {
        return NS_FAIL_WITHIN(error, "%s", path);
    }
    cJSON *narrowed = ns_scenario_narrowed(stored->run.scenario, stored->map_index, map_folder);
    if (narrowed == NULL) {
        return fail_as_edited(path, error);
    }
    ns_drop_lost_plugin_settings(narrowed, stored->run.plugin_count);
    const bool ok = ns_scenario_load_stored(&replay->scenario, path, narrowed, error) &&
                    ns_study_build(&replay->study, &replay->scenario, error);
    cJSON_Delete(narrowed);
    if (!ok) {
        const NsError cause = *error;
        const bool is_of_map = replay->scenario.maps.count > 0;
        ns_error_set(error, cause.fault, "match %lld on %s cannot be set up again: %s%s%s",
                     stored->id, stored->map, cause.message, is_of_map ? ". " : "",
                     is_of_map ? MOVED : "");
    }
    return ok;
}

static bool check_map(const NsReplay *replay, const char *path, NsError *error)
{
    const NsStoredMatch *stored = &replay->stored;
    const NsMap *map = replay->study.stages[0].map;
    return map->hash == stored->map_hash ||
           NS_FAIL(error,
                   "%s: match %lld: the map %s has changed since the run: %s, or a file that goes "
                   "with it, gives the hash %016llx and not %016llx. %s",
                   path, stored->id, stored->map, map->path, (unsigned long long)map->hash,
                   stored->map_hash, MOVED);
}

bool ns_replay_find(const NsReplay *replay, int arm, int spawn, int repeat, NsMatchSpec *spec)
{
    const NsStudy *study = &replay->study;
    const NsArmList *arms = &replay->scenario.arms;
    if (arm < 0 || arm >= arms->count || repeat < 0 ||
        repeat >= replay->scenario.settings.values[NS_SET_REPEATS]) {
        return false;
    }
    for (int site = 0; site < study->sites.count; site++) {
        if (study->sites.items[site].spawn == spawn) {
            *spec = ns_study_match(study, (repeat * study->sites.count + site) * arms->count + arm)
                        .spec;
            return true;
        }
    }
    return false;
}

static bool find_spec(NsReplay *replay, const char *path, NsError *error)
{
    const NsStoredMatch *stored = &replay->stored;
    return (ns_replay_find(replay, stored->arm_index, stored->spawn, stored->repeat,
                           &replay->spec) ||
            fail_as_edited(path, error)) &&
           ns_check_replay_plugins(replay, error);
}

bool ns_replay_open_map(NsReplay *replay, const char *path, NsMatchChoice choice,
                        const char *map_folder, NsError *error)
{
    *replay = (NsReplay){0};
    if (!ns_stored_match_load(&replay->stored, path, choice, error)) {
        return false;
    }
    if (replay->stored.run.from_game) {
        const char *runner = replay->stored.run.arms.items[replay->stored.arm_index].runner;
        return NS_FAIL(error, "%s: match %lld was %s%s; only simulated matches can be played again",
                       path, replay->stored.id,
                       runner != NULL ? "played by the runner " : "imported from a game's log",
                       runner != NULL ? runner : "");
    }
    return build_study(replay, path, map_folder, error) && check_map(replay, path, error);
}

bool ns_replay_open(NsReplay *replay, const char *path, NsMatchChoice choice,
                    const char *map_folder, NsError *error)
{
    return ns_replay_open_map(replay, path, choice, map_folder, error) &&
           find_spec(replay, path, error);
}

bool ns_replay_borrow(NsReplay *other, const NsReplay *replay, const char *path,
                      NsMatchChoice choice, NsError *error)
{
    *other = *replay;
    other->stored = (NsStoredMatch){0};
    return ns_stored_match_load(&other->stored, path, choice, error) &&
           find_spec(other, path, error);
}

bool ns_replay_beside(NsReplay *other, const NsReplay *replay, const char *path, const char *arm,
                      NsError *error)
{
    other->stored = (NsStoredMatch){0};
    NsMatchChoice choice = {0};
    if (!ns_find_partner(path, &replay->stored, arm, &choice.id, error) ||
        !ns_replay_borrow(other, replay, path, choice, error)) {
        return false;
    }
    NsArena *arena = &other->stored.arena;
    ns_guard_set_subject(NS_FAULT_SYSTEM, "%s: %s or %s", path,
                         ns_describe_match(arena, &replay->stored),
                         ns_describe_match(arena, &other->stored));
    return true;
}

void ns_replay_close(NsReplay *replay)
{
    ns_study_free(&replay->study);
    ns_scenario_free(&replay->scenario);
    ns_stored_match_free(&replay->stored);
}
