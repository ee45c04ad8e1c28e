/* Pooling is sound only if every pair is a new draw of the same comparison. */
#include <stdio.h>
#include <string.h>

#include "nav/base/hash.h"
#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/base/unicode.h"
#include "sim/report/runs/pool.h"

/* These do not shape a match, or are checked by hash, or are what passes may differ in. */
static const char *const FREE_KEYS[] = {"seed",        "maps",    "sweep",
                                        "gate",        "regions", "arms",
                                        "description", "runner",  "runner_knows_arm",
                                        "mesh",        "edits",   NULL};

/* The first key whose values differ, or NULL. */
static const char *find_difference(const cJSON *first, const cJSON *second)
{
    for (int side = 0; side < 2; side++) {
        for (const cJSON *field = cJSON_GetArrayItem(side == 0 ? first : second, 0); field != NULL;
             field = field->next) {
            const cJSON *other = ns_json_get(side == 0 ? second : first, field->string);
            if (field->string == NULL || ns_name_index(FREE_KEYS, field->string) >= 0 ||
                cJSON_Compare(field, other, true)) {
                continue;
            }
            const char *key = cJSON_IsObject(field) && cJSON_IsObject(other)
                                  ? find_difference(field, other)
                                  : field->string;
            if (key != NULL) {
                return key;
            }
        }
    }
    return NULL;
}

static const char *find_other_arm(NsArena *arena, const NsResults *first, const NsResults *second)
{
    for (int i = 0; i < first->arms.count; i++) {
        const NsResultArm *arm = &first->arms.items[i];
        const int other = ns_results_arm(second, arm->name);
        if (other < 0 || first->arms.count != second->arms.count) {
            return "they have different arms";
        }
        const char *key = find_difference(arm->entry, second->arms.items[other].entry);
        if (key != NULL) {
            return ns_arena_printf(arena, "their arm %s differs in \"%s\"", arm->name, key);
        }
    }
    bool are_alike = first->plugin_count == second->plugin_count;
    for (int i = 0; i < first->plugin_count && are_alike; i++) {
        bool found = false;
        for (int k = 0; k < second->plugin_count; k++) {
            found |= first->plugins[i].hash == second->plugins[k].hash &&
                     strcmp(first->plugins[i].label, second->plugins[k].label) == 0;
        }
        are_alike = found;
    }
    return are_alike ? NULL : "their plug-ins differ";
}

static const char *find_other_metric(NsArena *arena, const NsResults *pass, const NsResults *rest)
{
    for (int i = 0; i < pass->metrics.count; i++) {
        const NsResultMetric *metric = &pass->metrics.items[i];
        if (metric->sense != NS_NEUTRAL && ns_results_metric(rest, metric->name) < 0) {
            return ns_arena_printf(arena, "only %s has %s%s", pass->path, metric->name,
                                   pass->from_game ? "; if both games log it, use --logged" : "");
        }
    }
    return NULL;
}

static bool is_same_world(const NsResults *first, const NsResultMap *one, const NsResults *second,
                          const NsResultMap *other)
{
    bool same =
        strcmp(one->geometry, other->geometry) == 0 &&
        one->inference_was_asked == other->inference_was_asked &&
        (one->hash[0] == '\0' || other->hash[0] == '\0' || strcmp(one->hash, other->hash) == 0);
    for (int i = 0; i < first->arms.count; i++) {
        const int arm = ns_results_arm(second, first->arms.items[i].name);
        const cJSON *edits =
            ns_json_get(ns_json_get(first->arms.items[i].entry, "edits"), one->name);
        const cJSON *others =
            ns_json_get(ns_json_get(second->arms.items[arm].entry, "edits"), other->name);
        same &= one->grounds[i].mesh == other->grounds[arm].mesh &&
                (edits == others || cJSON_Compare(edits, others, true));
    }
    return same;
}

static const cJSON *entry_of(const NsResults *results, int map, const char *key)
{
    return ns_json_get(cJSON_GetArrayItem(ns_json_get(results->scenario, "maps"), map), key);
}

static const char *seed_of(const NsResults *results, int map)
{
    const char *seed = cJSON_GetStringValue(entry_of(results, map, "seed"));
    return seed != NULL ? seed : results->maps.items[map].name;
}

static bool shares_spawn(const NsResults *first, int one, const NsResults *second, int other)
{
    bool found = false;
    for (int i = 0; i < first->pairs.count && !found; i++) {
        const NsResultPair *pair = &first->pairs.items[i];
        const bool is_new = i == 0 || pair[-1].map != pair->map || pair[-1].spawn != pair->spawn;
        for (int k = 0; k < second->pairs.count && is_new && pair->map == one; k++) {
            found |=
                second->pairs.items[k].map == other && second->pairs.items[k].spawn == pair->spawn;
        }
    }
    return found;
}

static const char *compare_maps(NsArena *arena, const NsResults *first, int one,
                                const NsResults *second, int other)
{
    const NsResultMap *map = &first->maps.items[one];
    const NsResultMap *twin = &second->maps.items[other];
    const bool is_named_alike = ns_is_same_name(map->name, twin->name);
    const cJSON *scatters[] = {entry_of(first, one, "scatter"), entry_of(second, other, "scatter")};
    if (is_named_alike &&
        (!is_same_world(first, map, second, twin) ||
         (scatters[0] != scatters[1] && !cJSON_Compare(scatters[0], scatters[1], true)))) {
        return ns_arena_printf(arena, "the map %s, or an arm's mesh of it, is not the same in both",
                               map->name);
    }
    /* A copy of a map under another name plays the same matches. */
    if (!first->imported &&
        (is_named_alike || strcmp(seed_of(first, one), seed_of(second, other)) == 0) &&
        cJSON_Compare(ns_json_get(first->scenario, "seed"), ns_json_get(second->scenario, "seed"),
                      true) &&
        shares_spawn(first, one, second, other)) {
        return ns_arena_printf(arena,
                               "both played %s with the same seed, so the same matches would count "
                               "twice; give each pass its own --seed",
                               map->name);
    }
    return NULL;
}

typedef NS_LIST(uint64_t) Hashes;

static int order_hashes(const void *a, const void *b)
{
    return NS_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Of the times and places of each match's events, if it has any. */
static Hashes hash_matches(const NsResults *results)
{
    Hashes hashes = {0};
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *event = ns_incident_at(results, i);
        if (i == 0 || event[-1].pair != event->pair || event[-1].arm != event->arm) {
            const char *map = results->maps.items[results->pairs.items[event->pair].map].name;
            NS_PUSH(hashes,
                    ns_hash_text(ns_hash_text(0, map), results->arms.items[event->arm].name));
        }
        const NsVec3 at = event->has_position ? event->position : (NsVec3){0};
        char figures[128];
        snprintf(figures, sizeof figures, "%a %d %a %a %a", event->time_s, event->bot, (double)at.x,
                 (double)at.y, (double)at.z);
        hashes.items[hashes.count - 1] = ns_hash_text(hashes.items[hashes.count - 1], figures);
    }
    ns_sort(hashes.items, hashes.count, sizeof(uint64_t), order_hashes);
    return hashes;
}

/* A log has no seed, but two real matches never have just the same events. */
static bool shares_logged_match(const NsResults *first, const NsResults *second)
{
    const Hashes ones = hash_matches(first);
    const Hashes others = hash_matches(second);
    bool found = false;
    for (int i = 0; i < ones.count && others.count > 0 && !found; i++) {
        found = bsearch(&ones.items[i], others.items, (size_t)others.count, sizeof(uint64_t),
                        order_hashes) != NULL;
    }
    free(ones.items);
    free(others.items);
    return found;
}

const char *ns_runs_why_not_pooled(NsArena *arena, const NsResults *first, const NsResults *second)
{
    if (ns_is_same_file(first->path, second->path)) {
        return "they are one file";
    }
    if (first->shard.count > 1 || second->shard.count > 1) {
        return "a shard is only part of a pass; join shards with navsweep merge";
    }
    if (first->from_game != second->from_game || first->imported != second->imported) {
        return "they were not played the same way: by the simulator, by a runner, or from logs";
    }
    if (!first->from_game && strcmp(first->build, second->build) != 0) {
        return "two builds of navsweep played them; navsweep compare sets one against the other";
    }
    const char *why = find_other_arm(arena, first, second);
    const char *key = first->imported ? NULL : find_difference(first->scenario, second->scenario);
    why = why == NULL && key != NULL ? ns_arena_printf(arena, "they differ in \"%s\"", key) : why;
    why = why != NULL ? why : find_other_metric(arena, first, second);
    why = why != NULL ? why : find_other_metric(arena, second, first);
    for (int i = 0; i < first->maps.count * second->maps.count && why == NULL; i++) {
        why = compare_maps(arena, first, i / second->maps.count, second, i % second->maps.count);
    }
    return why == NULL && first->imported && shares_logged_match(first, second)
               ? "the same logged match is in both, and would count twice"
               : why;
}
