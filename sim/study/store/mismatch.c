#include "sim/study/store/mismatch.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"

typedef struct Runs {
    NsArena *arena;
    const NsResults *source, *run;
    const char *run_name;
    bool may_grow;
} Runs;

/* Files are told apart by their hashes. A map's seed may follow from its ground, so it comes after.
 */
static const char *const KEYS_CHECKED_APART[] = {
    "file", "geometry", "overlay", "mesh", "game_dirs", "runner", "runner_knows_arm", "seed", NULL};

static const char *differs(const Runs *runs, const char *what, const char *there, const char *here)
{
    return ns_arena_printf(runs->arena, "it has %s %s, and %s has %s", what, there, runs->run_name,
                           here);
}

static const char *shown(NsArena *arena, const cJSON *value)
{
    const char *text =
        value != NULL ? ns_arena_keep(arena, ns_allocated(cJSON_PrintUnformatted(value))) : "none";
    return ns_arena_printf(arena, "%.120s", text);
}

static const char *in_value(const Runs *runs, const char *place, const cJSON *there,
                            const cJSON *here);

/* Passes over the keys in `ignored`. */
static const char *in_object(const Runs *runs, const char *place, const cJSON *there,
                             const cJSON *here, const char *const *ignored)
{
    /* With one build, a setting that only the new run has is that of a new plug-in. */
    const bool may_gain = runs->may_grow && here->string != NULL && !strcmp(here->string, "set");
    const char *found = NULL;
    for (int side = 0; side < (may_gain ? 1 : 2); side++) {
        for (const cJSON *field = (side == 0 ? there : here)->child; field != NULL && found == NULL;
             field = field->next) {
            const char *key = field->string;
            const cJSON *other = ns_json_get(side == 0 ? here : there, key);
            if ((side == 0 || other == NULL) && ns_name_index(ignored, key) < 0) {
                found = in_value(
                    runs, ns_arena_printf(runs->arena, "%s%s%s", place, *place ? "." : "", key),
                    side == 0 ? field : NULL, side == 0 ? other : field);
            }
        }
    }
    return found;
}

static const char *in_value(const Runs *runs, const char *place, const cJSON *there,
                            const cJSON *here)
{
    if (there != NULL && here != NULL && cJSON_IsObject(there) && cJSON_IsObject(here)) {
        return in_object(runs, place, there, here, NS_NAMES(NULL));
    }
    return (there == NULL && here == NULL) || cJSON_Compare(there, here, true)
               ? NULL
               : differs(runs, ns_arena_printf(runs->arena, "%s =", place),
                         shown(runs->arena, there), shown(runs->arena, here));
}

/* An entry of "arms" or "maps", which the tables list in the same order. */
static const char *in_entry(const Runs *runs, const char *list, const char *name, int there,
                            int here)
{
    const cJSON *old = cJSON_GetArrayItem(ns_json_get(runs->source->scenario, list), there);
    const cJSON *new = cJSON_GetArrayItem(ns_json_get(runs->run->scenario, list), here);
    const char *place = ns_arena_printf(runs->arena, "%s[%s]", list, name);
    return cJSON_IsObject(old) && cJSON_IsObject(new)
               ? in_object(runs, place, old, new, KEYS_CHECKED_APART)
               : in_value(runs, place, old, new);
}

static const char *in_shared_settings(const Runs *runs)
{
    const cJSON *there = runs->source->scenario;
    const cJSON *here = runs->run->scenario;
    if (!runs->may_grow) {
        return in_object(runs, "", there, here, NS_NAMES("arms", "maps"));
    }
    const char *found = in_object(runs, "", there, here,
                                  NS_NAMES("arms", "maps", "sweep", "gate", "regions", "logged"));
    return found != NULL
               ? found
               : in_value(runs, "sweep.spawns", ns_json_get(ns_json_get(there, "sweep"), "spawns"),
                          ns_json_get(ns_json_get(here, "sweep"), "spawns"));
}

static const char *describe_plugin(NsArena *arena, const NsResults *results, int index)
{
    const NsPluginRecord *plugin = &results->plugins[index];
    return index < results->plugin_count
               ? ns_arena_printf(arena, "%s (hash %016llx)", plugin->label, plugin->hash)
               : "none";
}

/* Rules act in the order that they were loaded in, so a new one must come last. */
static const char *in_plugins(const Runs *runs)
{
    for (int i = 0; i < (runs->may_grow ? runs->source->plugin_count : NS_PLUGINS_MAX); i++) {
        const char *there = describe_plugin(runs->arena, runs->source, i);
        const char *here = describe_plugin(runs->arena, runs->run, i);
        if (strcmp(there, here) != 0) {
            return differs(runs, ns_arena_printf(runs->arena, "as plug-in %d", i + 1), there, here);
        }
    }
    return NULL;
}

static const char *list_arms(NsArena *arena, const NsResults *results)
{
    const char *list = results->arms.items[0].name;
    for (int i = 1; i < results->arms.count; i++) {
        list = ns_arena_printf(arena, "%s,%s", list, results->arms.items[i].name);
    }
    return list;
}

static const char *in_arm(const Runs *runs, int there, int here)
{
    const NsResultArm *old = &runs->source->arms.items[there];
    const NsResultArm *new = &runs->run->arms.items[here];
    if (old->runner != NULL && strcmp(old->runner_hash, new->runner_hash) != 0) {
        return ns_arena_printf(runs->arena,
                               "its arm %s was played by %s (hash %s), and in %s it is another "
                               "program or build, %s (hash %s)",
                               old->name, old->runner, old->runner_hash, runs->run_name,
                               new->runner, new->runner_hash);
    }
    return in_entry(runs, "arms", old->name, there, here);
}

static const char *in_arms(const Runs *runs)
{
    const NsResults *source = runs->source;
    const char *found = NULL;
    for (int i = 0; i < source->arms.count && found == NULL; i++) {
        const char *name = source->arms.items[i].name;
        const int here = ns_results_arm(runs->run, name);
        const bool is_kept =
            runs->may_grow ? here >= 0 : here == i && source->arms.count == runs->run->arms.count;
        found = is_kept ? in_arm(runs, i, here)
                        : differs(runs, "the arms", list_arms(runs->arena, source),
                                  list_arms(runs->arena, runs->run));
    }
    return found;
}

static const char *in_ground(const Runs *runs, const NsResultMap *there, const NsResultMap *here)
{
    const NsResults *source = runs->source;
    bool is_same = strcmp(there->hash, here->hash) == 0;
    if (!is_same && source->arms.count == runs->run->arms.count) {
        return differs(runs, ns_arena_printf(runs->arena, "the map %s with the hash", there->name),
                       there->hash, here->hash);
    }
    is_same &= strcmp(there->stage_hash, here->stage_hash) == 0;
    for (int i = 0; i < source->arms.count; i++) {
        const int arm = ns_results_arm(runs->run, source->arms.items[i].name);
        is_same &= there->grounds[i].mesh == here->grounds[arm].mesh;
    }
    return is_same
               ? NULL
               : ns_arena_printf(runs->arena,
                                 "the map %s differs in %s: its files have changed, or an arm's "
                                 "mesh or follower alters the ground that all arms share",
                                 there->name, runs->run_name);
}

static const char *in_seed(const Runs *runs, const char *name, int map)
{
    return in_value(
        runs, ns_arena_printf(runs->arena, "maps[%s].seed", name),
        ns_json_get(cJSON_GetArrayItem(ns_json_get(runs->source->scenario, "maps"), map), "seed"),
        ns_json_get(cJSON_GetArrayItem(ns_json_get(runs->run->scenario, "maps"), map), "seed"));
}

static const char *in_maps(const Runs *runs)
{
    const NsResults *source = runs->source;
    const NsResults *run = runs->run;
    const char *found = NULL;
    for (int i = 0; (i < source->maps.count || i < run->maps.count) && found == NULL; i++) {
        const NsResultMap *there = i < source->maps.count ? &source->maps.items[i] : NULL;
        const NsResultMap *here = i < run->maps.count ? &run->maps.items[i] : NULL;
        if (there == NULL || here == NULL || strcmp(there->name, here->name) != 0) {
            return differs(runs, ns_arena_printf(runs->arena, "as map %d", i + 1),
                           there != NULL ? there->name : "none",
                           here != NULL ? here->name : "none");
        }
        found = in_entry(runs, "maps", there->name, i, i);
        found = found != NULL ? found : in_ground(runs, there, here);
        found = found != NULL ? found : in_seed(runs, there->name, i);
    }
    return found;
}

/* One build, with the same settings, measures the same; only a new plug-in adds to that. */
static const char *in_metrics(const Runs *runs)
{
    const NsResults *source = runs->source;
    const NsResults *run = runs->run;
    const bool may_gain = source->plugin_count < run->plugin_count;
    bool same = may_gain || source->metrics.count == run->metrics.count;
    for (int i = 0; i < source->metrics.count; i++) {
        const int here = ns_results_metric(run, source->metrics.items[i].name);
        same &= may_gain ? here >= 0 : here == i;
    }
    return same ? NULL
                : ns_arena_printf(runs->arena, "it has other metrics than %s; was it edited?",
                                  runs->run_name);
}

static const char *origin_of(const NsResults *run)
{
    return run->imported ? "imported" : run->from_game ? "played by a runner" : "simulated";
}

const char *ns_find_mismatch(NsArena *arena, const NsResults *source, const NsResults *run,
                             const char *run_name, NsRunRelation relation)
{
    const Runs runs = {arena, source, run, run_name, relation == NS_GROWN_RUN};
    if (source->imported) {
        return "it was imported from a game's logs";
    }
    if (source->from_game != run->from_game || run->imported) {
        return ns_arena_printf(arena, "it was %s, and %s is %s", origin_of(source), run_name,
                               origin_of(run));
    }
    if (strcmp(source->build, run->build) != 0) {
        return differs(&runs, "the navsweep build", source->build, run->build);
    }
    const char *found = in_plugins(&runs);
    found = found != NULL ? found : in_shared_settings(&runs);
    found = found != NULL ? found : in_arms(&runs);
    found = found != NULL ? found : in_maps(&runs);
    return found != NULL || run->from_game ? found : in_metrics(&runs);
}
