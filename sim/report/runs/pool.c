#include "sim/report/runs/pool.h"

#include <string.h>

#include "nav/base/text.h"

static const double LOOKS_MAX = 1e6;

/* A pair of one pass, and its place among them all. */
typedef struct Entry {
    int map, spawn, pass, pair;
} Entry;

static int order_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    return a->map != b->map       ? NS_ORDER(a->map, b->map)
           : a->spawn != b->spawn ? NS_ORDER(a->spawn, b->spawn)
           : a->pass != b->pass   ? NS_ORDER(a->pass, b->pass)
                                  : NS_ORDER(a->pair, b->pair);
}

/* Where a pass's parts are in the whole, and the other way round for its metrics. */
typedef struct Indices {
    int *arms, *maps, *pairs, *metrics;
} Indices;

static void add_maps(NsResults *all, const NsResults *pass, const Indices *indices)
{
    for (int i = 0; i < pass->maps.count; i++) {
        NsResultMap map = pass->maps.items[i];
        indices->maps[i] = ns_results_map(all, map.name);
        if (indices->maps[i] < 0) {
            map.grounds = NS_ARENA_NEW(&all->arena, NsGround, all->arms.count);
            for (int arm = 0; arm < pass->arms.count; arm++) {
                map.grounds[indices->arms[arm]] = pass->maps.items[i].grounds[arm];
            }
            indices->maps[i] = all->maps.count;
            NS_PUSH(all->maps, map);
        }
    }
    for (int i = 0; i < pass->lost_ground.count; i++) {
        NsLostGround lost = pass->lost_ground.items[i];
        lost.map = indices->maps[lost.map];
        NS_PUSH(all->lost_ground, lost);
    }
}

static Indices add_pass(NsResults *all, const NsResults *pass)
{
    const Indices indices = {NS_ARENA_NEW(&all->arena, int, pass->arms.count),
                             NS_ARENA_NEW(&all->arena, int, pass->maps.count),
                             NS_ARENA_NEW(&all->arena, int, pass->pairs.count),
                             NS_ARENA_NEW(&all->arena, int, all->metrics.count)};
    for (int i = 0; i < pass->arms.count; i++) {
        indices.arms[i] = ns_results_arm(all, pass->arms.items[i].name);
    }
    for (int i = 0; i < all->metrics.count; i++) {
        indices.metrics[i] = ns_results_metric(pass, all->metrics.items[i].name);
    }
    add_maps(all, pass, &indices);
    for (int i = 0; i < pass->warnings.count; i++) {
        const char *warning = pass->warnings.items[i];
        ns_add_text_once(&all->warnings, warning);
    }
    all->planned_matches += pass->planned_matches;
    all->played_matches += pass->played_matches;
    all->has_all_incidents &= pass->has_all_incidents;
    /* Each pass may have stopped at any of its looks, whatever the others did. */
    all->looks = (int)fmin((double)all->looks * pass->looks, LOOKS_MAX);
    return indices;
}

static NsResultPair copy_pair(NsResults *all, const NsResults *pass, const Indices *indices,
                              int index)
{
    NsResultPair pair = pass->pairs.items[index];
    pair.map = indices->maps[pair.map];
    pair.pass = pass->path;
    pair.matches = NS_ARENA_NEW(&all->arena, NsResultMatch, all->arms.count);
    for (int arm = 0; arm < pass->arms.count; arm++) {
        const NsResultMatch *match = &pass->pairs.items[index].matches[arm];
        NsResultMatch *copy = &pair.matches[indices->arms[arm]];
        *copy = *match;
        copy->values = NS_ARENA_NEW(&all->arena, double, all->metrics.count);
        for (int i = 0; i < all->metrics.count && match->played; i++) {
            copy->values[i] = indices->metrics[i] >= 0 ? match->values[indices->metrics[i]] : 0;
        }
    }
    return pair;
}

static void add_pairs(NsResults *all, const NsResults *passes, const Indices *indices, int count)
{
    NS_LIST(Entry) entries = {0};
    for (int pass = 0; pass < count; pass++) {
        for (int i = 0; i < passes[pass].pairs.count; i++) {
            const NsResultPair *pair = &passes[pass].pairs.items[i];
            NS_PUSH(entries, ((Entry){indices[pass].maps[pair->map], pair->spawn, pass, i}));
        }
    }
    ns_sort(entries.items, entries.count, sizeof(Entry), order_entries);
    for (int i = 0, repeat = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        NsResultPair pair =
            copy_pair(all, &passes[entry->pass], &indices[entry->pass], entry->pair);
        const bool goes_on =
            i > 0 && entry[-1].map == entry->map && entry[-1].spawn == entry->spawn;
        pair.repeat = repeat = goes_on && pair.repeat <= repeat ? repeat + 1 : pair.repeat;
        all->played_repeats = all->imported ? 0 : (int)fmax(all->played_repeats, repeat + 1);
        indices[entry->pass].pairs[entry->pair] = i;
        NS_PUSH(all->pairs, pair);
    }
    free(entries.items);
}

/* A count with no better direction may be missing from a log that never had one. A runner's
 * failures are stored only where there were some, and must not be lost. */
static void add_metrics(NsResults *all, const NsResults *passes, int count)
{
    for (const NsResults *pass = passes; pass < passes + count; pass++) {
        for (int i = 0; i < pass->metrics.count; i++) {
            const NsResultMetric metric = pass->metrics.items[i];
            bool is_shared = true;
            for (int k = 0; k < count && strcmp(metric.name, NS_FAILED_TRIES) != 0; k++) {
                is_shared &= ns_results_metric(&passes[k], metric.name) >= 0;
            }
            if (is_shared && ns_results_metric(all, metric.name) < 0) {
                NS_PUSH(all->metrics, metric);
            }
        }
    }
}

static bool check_passes(NsResults *all, const NsResults *passes, int count, NsError *error)
{
    for (int i = 1; i < count; i++) {
        for (int k = 0; k < i; k++) {
            const char *why = ns_runs_why_not_pooled(&all->arena, &passes[k], &passes[i]);
            if (why != NULL) {
                return NS_FAIL(error, "%s and %s cannot be pooled: %s", passes[k].path,
                               passes[i].path, why);
            }
        }
    }
    return true;
}

bool ns_runs_pool(NsResults *all, const NsResults *passes, int count, NsError *error)
{
    *all = (NsResults){.build = passes->build,
                       .scenario = ns_allocated(cJSON_Duplicate(passes->scenario, true)),
                       .from_game = passes->from_game,
                       .imported = passes->imported,
                       .shard = NS_WHOLE_RUN,
                       .has_all_incidents = true,
                       .action_kind = passes->action_kind,
                       .passes = count,
                       .looks = 1};
    if (!check_passes(all, passes, count, error)) {
        return false;
    }
    for (int i = 0; i < passes->arms.count; i++) {
        NsResultArm arm = passes->arms.items[i];
        arm.database = NULL; /* an event's id no longer says which one */
        NS_PUSH(all->arms, arm);
    }
    add_metrics(all, passes, count);
    Indices *indices = NS_ARENA_NEW(&all->arena, Indices, count);
    for (int i = 0; i < count; i++) {
        indices[i] = add_pass(all, &passes[i]);
        all->path = ns_joined(&all->arena, all->path, ", ", passes[i].path);
    }
    add_pairs(all, passes, indices, count);
    for (int pass = 0; pass < count; pass++) {
        for (int i = 0; i < passes[pass].incidents.count; i++) {
            NsIncident incident = *ns_incident_at(&passes[pass], i);
            incident.pair = indices[pass].pairs[incident.pair];
            incident.arm = indices[pass].arms[incident.arm];
            ns_incident_add(all, incident);
        }
    }
    return true;
}
