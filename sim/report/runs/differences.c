/* What differs between two runs besides their builds, any of which may explain a change. */
#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/base/text.h"
#include "sim/report/runs/runs.h"

enum { DIFFERENCES_SHOWN_MAX = 20 };

typedef struct Differences {
    NsResults *both;
    int count;
    bool one_sided; /* a setting is known to only one of the builds */
} Differences;

/* Files are told apart by their hashes, and the other keys do not shape a match. */
static const char *const IGNORED_KEYS[] = {
    "file",   "geometry",    "overlay",          "mesh",        "game_dirs", "sweep",
    "spawns", "gate",        "regions",          "description", "console",   "logged",
    "runner", "runner_hash", "runner_knows_arm", "tiers",       NULL};

static const char *shown(NsArena *arena, const cJSON *value)
{
    if (value == NULL || cJSON_IsObject(value) || cJSON_IsArray(value)) {
        return value == NULL ? "not given" : "another";
    }
    return ns_arena_keep(arena, ns_allocated(cJSON_PrintUnformatted(value)));
}

static const char *name_of(const cJSON *entry)
{
    return cJSON_GetStringValue(ns_json_get(entry, "name"));
}

static void compare_values(Differences *differences, const char *place, const cJSON *old,
                           const cJSON *new);

static void compare_objects(Differences *differences, const char *place, const cJSON *old,
                            const cJSON *new)
{
    const bool holds_settings = new->string != NULL &&strcmp(new->string, "set") == 0;
    for (int side = 0; side < 2; side++) {
        for (const cJSON *field = (side == 0 ? new : old)->child; field != NULL;
             field = field->next) {
            const cJSON *other = ns_json_get(side == 0 ? old : new, field->string);
            if (holds_settings && other == NULL) {
                differences->one_sided = true;
            } else if ((side == 0 || other == NULL) &&
                       ns_name_index(IGNORED_KEYS, field->string) < 0) {
                const char *inner = ns_arena_printf(&differences->both->arena, "%s%s%s", place,
                                                    place[0] != '\0' ? ": " : "", field->string);
                compare_values(differences,
                               holds_settings || strcmp(field->string, "set") != 0 ? inner : place,
                               side == 0 ? other : field, side == 0 ? field : other);
            }
        }
    }
}

/* Arms and maps go by name. Other lists are in a profile, where order matters. */
static void compare_lists(Differences *differences, const char *place, const cJSON *old,
                          const cJSON *new, bool by_name)
{
    int index = 0;
    for (const cJSON *entry = new->child; entry != NULL; entry = entry->next, index++) {
        const char *name = name_of(entry);
        const cJSON *other = by_name ? old->child : cJSON_GetArrayItem(old, index);
        while (by_name && other != NULL &&
               (name == NULL || name_of(other) == NULL || strcmp(name_of(other), name) != 0)) {
            other = other->next;
        }
        if (other != NULL) {
            compare_values(differences,
                           ns_arena_printf(&differences->both->arena, "%s: %s", place,
                                           name != NULL ? name : "entry"),
                           other, entry);
        }
    }
}

static void compare_values(Differences *differences, const char *place, const cJSON *old,
                           const cJSON *new)
{
    NsResults *both = differences->both;
    const bool by_name = strcmp(place, "arms") == 0 || strcmp(place, "maps") == 0;
    if (old != NULL && new != NULL && cJSON_IsObject(old) && cJSON_IsObject(new)) {
        compare_objects(differences, place, old, new);
    } else if (old != NULL && new != NULL && cJSON_IsArray(old) && cJSON_IsArray(new) &&
               (by_name || cJSON_GetArraySize(old) == cJSON_GetArraySize(new))) {
        compare_lists(differences, place, old, new, by_name);
    } else if (!cJSON_Compare(old, new, true) && differences->count++ < DIFFERENCES_SHOWN_MAX) {
        NS_RESULTS_WARN(both, "The settings differ: %s was %s, and is now %s.", place,
                        shown(&both->arena, old), shown(&both->arena, new));
    }
}

static int count_matches(const NsResults *run, int arm, int map)
{
    int count = 0;
    for (int i = 0; i < run->pairs.count; i++) {
        for (int k = 0; k < run->arms.count; k++) {
            count += run->pairs.items[i].matches[k].played &&
                     (k == arm || run->pairs.items[i].map == map);
        }
    }
    return count;
}

static void name_leftovers(NsResults *both, const NsResults *run, const char *side)
{
    for (int i = 0; i < run->arms.count; i++) {
        if (ns_results_arm(both, run->arms.items[i].name) < 0) {
            NS_RESULTS_WARN(both, "Only the %s run has the arm %s; unpaired matches left out: %d.",
                            side, run->arms.items[i].name, count_matches(run, i, -1));
        }
    }
    for (int i = 0; i < run->maps.count; i++) {
        if (ns_results_map(both, run->maps.items[i].name) < 0) {
            NS_RESULTS_WARN(both, "Only the %s run has the map %s; unpaired matches left out: %d.",
                            side, run->maps.items[i].name, count_matches(run, -1, i));
        }
    }
    for (int i = 0; i < run->metrics.count; i++) {
        const NsResultMetric *metric = &run->metrics.items[i];
        if (metric->sense != NS_NEUTRAL && ns_results_metric(both, metric->name) < 0) {
            NS_PUSH(both->unpaired_metrics, *metric);
            NS_RESULTS_WARN(both, "Only the %s run has the metric %s, so it is not compared.%s",
                            side, metric->name,
                            run->imported ? " If both games log it, import with --logged." : "");
        }
    }
    if (run->played_matches < run->planned_matches) {
        both->has_incomplete_run = true;
        NS_RESULTS_WARN(both, "The %s run is incomplete: %d of %d matches were played.", side,
                        run->played_matches, run->planned_matches);
    }
}

static void copy_warnings(NsResults *both, const NsResults *old, const NsResults *new)
{
    for (int i = 0; i < new->warnings.count; i++) {
        const char *text = new->warnings.items[i];
        NS_RESULTS_WARN(both, "%s%s",
                        ns_has_text(&old->warnings, text) ? "" : "In the new run: ", text);
    }
    for (int i = 0; i < old->warnings.count; i++) {
        if (!ns_has_text(&new->warnings, old->warnings.items[i])) {
            NS_RESULTS_WARN(both, "In the old run: %s", old->warnings.items[i]);
        }
    }
}

static void name_plugin_builds(NsResults *both, const NsResults *old, const NsResults *new)
{
    for (int i = 0; i < new->plugin_count; i++) {
        for (int k = 0; k < old->plugin_count; k++) {
            const NsPluginRecord *now = &new->plugins[i];
            const NsPluginRecord *then = &old->plugins[k];
            if (strcmp(now->label, then->label) == 0 && now->hash != then->hash) {
                NS_RESULTS_WARN(
                    both,
                    "The plug-in %s is another build: old has the hash %016llx, and new %016llx.",
                    now->label, then->hash, now->hash);
            }
        }
    }
}

void ns_runs_name_differences(NsResults *both, const NsResults *old, const NsResults *new)
{
    Differences differences = {.both = both};
    if (both->imported) {
        NS_RESULTS_WARN(both, "Old is %s, and new is %s. %s imported logs.", old->path, new->path,
                        old->imported == new->imported ? "Both are"
                                                       : "One is a runner's, and one is");
    } else {
        const bool same = strcmp(old->build, new->build) == 0;
        NS_RESULTS_WARN(both, "Old is %s (build %s), and new is %s (%s%s).", old->path, old->build,
                        new->path, same ? "the same build" : "build ", same ? "" : new->build);
        name_plugin_builds(both, old, new);
        compare_values(&differences, "", old->scenario, new->scenario);
    }
    both->inputs_differ = differences.count > 0;
    if (differences.count > DIFFERENCES_SHOWN_MAX) {
        NS_RESULTS_WARN(both, "%d more settings differ.",
                        differences.count - DIFFERENCES_SHOWN_MAX);
    }
    if (differences.one_sided) {
        NS_RESULTS_WARN(both, "Settings that only one of the builds has are not compared.");
    }
    for (int i = 0; i < both->maps.count; i++) {
        const NsResultMap *map = &both->maps.items[i];
        const NsResultMap *before = &old->maps.items[ns_results_map(old, map->name)];
        /* A log that was imported without its map's file has no hash. */
        if (before->hash[0] != '\0' && map->hash[0] != '\0' &&
            strcmp(before->hash, map->hash) != 0) {
            both->inputs_differ = true;
            NS_RESULTS_WARN(
                both, "The map differs: %s had the hash %s (%s geometry), and now has %s (%s).",
                map->name, before->hash, before->geometry, map->hash, map->geometry);
        }
    }
    both->has_untested_arm = both->arms.count < 2 * new->arms.count;
    both->lacks_old_map = both->maps.count < old->maps.count;
    name_leftovers(both, old, "old");
    name_leftovers(both, new, "new");
    copy_warnings(both, old, new);
}
