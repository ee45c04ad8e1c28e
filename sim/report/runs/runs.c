#include "sim/report/runs/runs.h"

#include <string.h>

enum { OLD, NEW, SIDES };

/* One run, and where its parts have gone in the whole; -1 for those that the other lacks. */
typedef struct Side {
    const NsResults *run;
    int *arms, *maps, *pairs;
    int *metrics; /* the other way round: by metric of the whole */
} Side;

static void pair_arms(NsResults *both, Side *sides)
{
    for (int i = 0; i < sides[NEW].run->arms.count; i++) {
        const char *name = sides[NEW].run->arms.items[i].name;
        const int old = ns_results_arm(sides[OLD].run, name);
        for (int side = 0; side < SIDES && old >= 0; side++) {
            const int index = side == OLD ? old : i;
            NsResultArm arm = sides[side].run->arms.items[index];
            arm.label = ns_arena_printf(&both->arena, "%s (%s)", name, side == OLD ? "old" : "new");
            sides[side].arms[index] = both->arms.count;
            NS_PUSH(both->arms, arm);
        }
    }
}

static void pair_metrics(NsResults *both, Side *sides)
{
    for (int i = 0; i < sides[NEW].run->metrics.count; i++) {
        const NsResultMetric metric = sides[NEW].run->metrics.items[i];
        const int old = ns_results_metric(sides[OLD].run, metric.name);
        if (old >= 0) {
            sides[OLD].metrics[both->metrics.count] = old;
            sides[NEW].metrics[both->metrics.count] = i;
            NS_PUSH(both->metrics, metric);
        }
    }
}

static void pair_maps(NsResults *both, Side *sides)
{
    for (int i = 0; i < sides[NEW].run->maps.count; i++) {
        NsResultMap map = sides[NEW].run->maps.items[i];
        const int indices[SIDES] = {ns_results_map(sides[OLD].run, map.name), i};
        if (indices[OLD] < 0) {
            continue;
        }
        const NsResultMap *old = &sides[OLD].run->maps.items[indices[OLD]];
        map.hazards_known &= old->hazards_known;
        if (old->has_made_up_walls && !old->inference_was_asked) {
            map.has_made_up_walls = true;
            map.inference_was_asked = false;
        }
        map.grounds = NS_ARENA_NEW(&both->arena, NsGround, both->arms.count);
        for (int side = 0; side < SIDES; side++) {
            const NsResults *run = sides[side].run;
            sides[side].maps[indices[side]] = both->maps.count;
            for (int arm = 0; arm < run->arms.count; arm++) {
                NsGround ground = run->maps.items[indices[side]].grounds[arm];
                ground.mesh = ground.mesh * SIDES + side;
                if (sides[side].arms[arm] >= 0) {
                    map.grounds[sides[side].arms[arm]] = ground;
                }
            }
        }
        NS_PUSH(both->maps, map);
    }
}

typedef struct Entry {
    int map, spawn, repeat;
    int side, pair;
} Entry;

static int order_places(const Entry *a, const Entry *b)
{
    return a->map != b->map       ? NS_ORDER(a->map, b->map)
           : a->spawn != b->spawn ? NS_ORDER(a->spawn, b->spawn)
                                  : NS_ORDER(a->repeat, b->repeat);
}

static int order_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    return order_places(a, b) != 0 ? order_places(a, b) : NS_ORDER(a->side, b->side);
}

static void copy_matches(NsResults *both, const Side *side, int pair)
{
    NsResultMatch *matches = both->pairs.items[side->pairs[pair]].matches;
    for (int arm = 0; arm < side->run->arms.count; arm++) {
        NsResultMatch match = side->run->pairs.items[pair].matches[arm];
        if (match.played && side->arms[arm] >= 0) {
            double *values = NS_ARENA_NEW(&both->arena, double, both->metrics.count);
            for (int i = 0; i < both->metrics.count; i++) {
                values[i] = match.values[side->metrics[i]];
            }
            match.values = values;
            matches[side->arms[arm]] = match;
        }
    }
}

static void pair_matches(NsResults *both, Side *sides)
{
    NS_LIST(Entry) entries = {0};
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < sides[side].run->pairs.count; i++) {
            const NsResultPair *pair = &sides[side].run->pairs.items[i];
            const Entry entry = {sides[side].maps[pair->map], pair->spawn, pair->repeat, side, i};
            if (entry.map >= 0) {
                NS_PUSH(entries, entry);
            }
        }
    }
    ns_sort(entries.items, entries.count, sizeof(Entry), order_entries);
    for (int i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        Side *side = &sides[entry->side];
        if (i == 0 || order_places(entry - 1, entry) != 0) {
            NsResultPair pair = side->run->pairs.items[entry->pair];
            pair.map = entry->map;
            pair.matches = NS_ARENA_NEW(&both->arena, NsResultMatch, both->arms.count);
            NS_PUSH(both->pairs, pair);
        }
        side->pairs[entry->pair] = both->pairs.count - 1;
        copy_matches(both, side, entry->pair);
    }
    free(entries.items);
}

static void copy_incidents(NsResults *both, const Side *side)
{
    for (int i = 0; i < side->run->incidents.count; i++) {
        NsIncident incident = *ns_incident_at(side->run, i);
        incident.pair = side->pairs[incident.pair];
        incident.arm = side->arms[incident.arm];
        if (incident.pair >= 0 && incident.arm >= 0) {
            ns_incident_add(both, incident);
        }
    }
}

static bool is_alike(const NsResultMap *old, const NsResultMap *new, bool by_task)
{
    return by_task ? old->grounds[0].reach.count > 0 && old->task_hash != NULL &&
                         new->task_hash != NULL &&strcmp(old->task_hash, new->task_hash) == 0
                   : old->hash[0] != '\0' && strcmp(old->hash, new->hash) == 0;
}

/* It is known by its files' bytes or, if it has been edited too, by its walkers' spawns and goals.
 */
void ns_runs_follow_renames(NsResults *old, const NsResults *new)
{
    for (int by_task = 0; by_task < 2; by_task++) {
        for (int i = 0; i < old->maps.count; i++) {
            NsResultMap *map = &old->maps.items[i];
            for (int k = 0; k < new->maps.count &&ns_results_map(new, map->name) < 0; k++) {
                const NsResultMap *now = &new->maps.items[k];
                if (is_alike(map, now, by_task) && ns_results_map(old, now->name) < 0) {
                    NS_RESULTS_WARN(old, "%s was named %s.", now->name, map->name);
                    map->name = ns_arena_printf(&old->arena, "%s", now->name);
                }
            }
        }
    }
}

static int *unplaced(NsArena *arena, int count)
{
    return memset(NS_ARENA_NEW(arena, int, count), 0xFF, (size_t)count * sizeof(int));
}

bool ns_runs_pair(NsResults *both, const NsResults *old, const NsResults *new, NsError *error)
{
    *both = (NsResults){.build = new->build,
                        .scenario = ns_allocated(cJSON_Duplicate(new->scenario, true)),
                        .from_game = new->from_game,
                        .imported = old->imported || new->imported,
                        .is_two_runs = true,
                        .has_all_incidents = old->has_all_incidents &&new->has_all_incidents,
                        .action_kind = new->action_kind,
                        .looks = old->looks > new->looks ? old->looks : new->looks};
    both->path = ns_arena_printf(&both->arena, "%s and %s", old->path, new->path);
    if (old->from_game != new->from_game) {
        return NS_FAIL(error,
                       "%s: one is simulated and the other is from the game, so their matches are "
                       "not pairs and their rates are not alike; navsweep spots --beside compares "
                       "their places",
                       both->path);
    }
    Side sides[SIDES] = {{.run = old}, {.run = new}};
    for (int i = 0; i < SIDES; i++) {
        sides[i].arms = unplaced(&both->arena, sides[i].run->arms.count);
        sides[i].maps = unplaced(&both->arena, sides[i].run->maps.count);
        sides[i].pairs = unplaced(&both->arena, sides[i].run->pairs.count);
        sides[i].metrics = unplaced(&both->arena, new->metrics.count);
    }
    pair_arms(both, sides);
    pair_metrics(both, sides);
    pair_maps(both, sides);
    if (both->arms.count == 0 || both->maps.count == 0) {
        return NS_FAIL(
            error, "%s: there is nothing to compare, as they have no %s of the same name%s",
            both->path, both->arms.count == 0 ? "arm" : "map",
            both->arms.count == 0 && new->imported ? "; import the logs together, and use report"
                                                   : "");
    }
    pair_matches(both, sides);
    copy_incidents(both, &sides[OLD]);
    copy_incidents(both, &sides[NEW]);
    ns_runs_compare_tasks(both, old, new);
    ns_runs_name_differences(both, old, new);
    return true;
}
