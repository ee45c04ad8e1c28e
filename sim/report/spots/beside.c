#include <strings.h>

#include "sim/report/spots/beside.h"
#include "sim/report/spots/words.h"

enum { SIDES = 2 };

typedef struct Side {
    const NsResults *run;
    int *maps;  /* where each has gone in the whole, or -1 */
    bool *arms; /* whether each is used */
} Side;

/* -1 if there is none of that name in any case, or it is taken. */
static int map_like(const Side *side, const char *name)
{
    int found = ns_results_map(side->run, name);
    for (int i = 0; i < side->run->maps.count && found < 0; i++) {
        found = strcasecmp(side->run->maps.items[i].name, name) == 0 ? i : -1;
    }
    return found >= 0 && side->maps[found] < 0 ? found : -1;
}

/* An imported log may not know the map's units or which way is up. */
static bool has_own_frame(const NsResultMap *map)
{
    return map->frame.y_up || map->frame.unit_u != 1;
}

/* Two versions of a far level may have different origins. */
static NsGround moved(NsArena *arena, NsGround ground, NsFrame from, NsFrame to)
{
    if (!ns_frame_is_moved(from) && !ns_frame_is_moved(to)) {
        return ground;
    }
    NsArea *areas = NS_ARENA_NEW(arena, NsArea, ground.area_count);
    for (int i = 0; i < ground.area_count; i++) {
        NsArea area = ground.areas[i];
        for (int k = 0; k < area.corner_count; k++) {
            area.corners[k] = ns_frame_locate(to, ns_frame_coordinates(from, area.corners[k]).axes);
        }
        areas[i] = ns_area_make(area.id, area.corners, area.corner_count);
    }
    ground.areas = areas;
    return ground;
}

static void join_map(NsResults *both, Side *sides, const int *indices)
{
    const NsResultMap *maps[SIDES] = {&sides[0].run->maps.items[indices[0]],
                                      &sides[1].run->maps.items[indices[1]]};
    NsResultMap map = *maps[!has_own_frame(maps[0]) && has_own_frame(maps[1])];
    map.grounds = NS_ARENA_NEW(&both->arena, NsGround, SIDES);
    map.inferred = false;
    for (int side = 0; side < SIDES; side++) {
        sides[side].maps[indices[side]] = both->maps.count;
        bool one_mesh = true;
        for (int arm = 0; arm < sides[side].run->arms.count; arm++) {
            one_mesh &= maps[side]->grounds[arm].mesh == maps[side]->grounds[0].mesh;
        }
        map.grounds[side] =
            one_mesh ? moved(&both->arena, maps[side]->grounds[0], maps[side]->frame, map.frame)
                     : (NsGround){0};
        map.grounds[side].mesh = side;
        if (maps[side]->inferred) {
            NS_RESULTS_WARN(
                both,
                "%s: %s has inferred geometry, which lacks the real map's door leaves, props and "
                "pipes.%s",
                sides[side].run->path, maps[side]->name,
                maps[side]->hazards_known ? "" : " Fall deaths are not modelled there.");
        }
    }
    NS_PUSH(both->maps, map);
}

static void join_maps(NsResults *both, Side *sides)
{
    for (int i = 0; i < sides[0].run->maps.count; i++) {
        const int other = map_like(&sides[1], sides[0].run->maps.items[i].name);
        if (other >= 0) {
            join_map(both, sides, (const int[]){i, other});
        }
    }
    /* A log need not name its map. */
    if (both->maps.count == 0 && (sides[0].run->imported || sides[1].run->imported) &&
        sides[0].run->maps.count == 1 && sides[1].run->maps.count == 1) {
        NS_RESULTS_WARN(
            both, "The maps \"%s\" and \"%s\" are taken to be one, as each database has no other.",
            sides[0].run->maps.items[0].name, sides[1].run->maps.items[0].name);
        join_map(both, sides, (const int[]){0, 0});
    }
    for (const Side *side = sides; side < sides + SIDES; side++) {
        for (int i = 0; i < side->run->maps.count; i++) {
            if (side->maps[i] < 0) {
                NS_RESULTS_WARN(both, "The map %s is left out: only %s has it.",
                                side->run->maps.items[i].name, side->run->path);
            }
        }
    }
}

static void choose_arms(NsResults *both, Side *sides)
{
    bool any = false;
    for (int i = 0; i < sides[0].run->arms.count; i++) {
        for (int k = 0; k < sides[1].run->arms.count; k++) {
            if (strcasecmp(sides[0].run->arms.items[i].name, sides[1].run->arms.items[k].name) ==
                0) {
                any = sides[0].arms[i] = sides[1].arms[k] = true;
            }
        }
    }
    if (!any) {
        NS_RESULTS_WARN(both,
                        "No arm has the same name in both, so all of each one's arms are pooled.");
    }
    for (const Side *side = sides; side < sides + SIDES; side++) {
        for (int i = 0; i < side->run->arms.count; i++) {
            side->arms[i] |= !any;
            if (!side->arms[i]) {
                NS_RESULTS_WARN(both, "The arm %s is left out: only %s has it.",
                                side->run->arms.items[i].name, side->run->path);
            }
        }
    }
}

static void choose_kinds(NsResults *both, const Side *sides)
{
    for (int i = 0; i < sides[0].run->metrics.count; i++) {
        if (ns_results_metric(sides[1].run, sides[0].run->metrics.items[i].name) >= 0) {
            NS_PUSH(both->metrics, sides[0].run->metrics.items[i]);
        }
    }
    const unsigned logged =
        ns_spot_kinds_measured(sides[0].run) | ns_spot_kinds_measured(sides[1].run);
    for (const Side *side = sides; side < sides + SIDES; side++) {
        for (unsigned kind = 0; kind < NS_SPOT_KINDS; kind++) {
            if ((logged & ~ns_spot_kinds_measured(side->run)) >> kind & 1u) {
                NS_RESULTS_WARN(both, "%s events are left out: %s does not log them.",
                                NS_SPOT_KIND_NAMES[kind], side->run->path);
            }
        }
    }
}

/* Each match becomes a pair that only its own database played. */
static void copy_side(NsResults *both, const Side *side, int index)
{
    const NsResults *run = side->run;
    NsResultMatch *matches = NS_ARENA_NEW(&both->arena, NsResultMatch, SIDES);
    int *pairs = NS_NEW(int, run->pairs.count * run->arms.count);
    matches[index].played = true;
    for (int i = 0; i < run->pairs.count * run->arms.count; i++) {
        const NsResultPair *pair = &run->pairs.items[i / run->arms.count];
        const int arm = i % run->arms.count;
        const bool used =
            side->maps[pair->map] >= 0 && side->arms[arm] && pair->matches[arm].played;
        pairs[i] = used ? both->pairs.count : -1;
        if (used) {
            NS_PUSH(both->pairs,
                    ((NsResultPair){.map = side->maps[pair->map], .matches = matches}));
        }
    }
    for (int i = 0; i < run->incidents.count; i++) {
        NsIncident event = *ns_incident_at(run, i);
        const int map = run->pairs.items[event.pair].map;
        event.pair = pairs[event.pair * run->arms.count + event.arm];
        event.arm = index;
        if (event.pair >= 0) {
            event.position = ns_frame_locate(
                both->maps.items[side->maps[map]].frame,
                ns_frame_coordinates(run->maps.items[map].frame, event.position).axes);
            event.has_position &= ns_in_range(ns_scale(event.position, 0.5f));
            ns_incident_add(both, event);
        }
    }
    free(pairs);
}

bool ns_results_beside(NsResults *both, const NsResults *first, const NsResults *second,
                       NsError *error)
{
    *both = (NsResults){.looks = 1,
                        .planned_matches = first->planned_matches + second->planned_matches,
                        .played_matches = first->played_matches + second->played_matches,
                        .scenario =
                            cJSON_Duplicate((first->imported ? second : first)->scenario, true)};
    both->path = ns_arena_printf(&both->arena, "%s and %s", first->path, second->path);
    Side sides[SIDES] = {{.run = first}, {.run = second}};
    for (Side *side = sides; side < sides + SIDES; side++) {
        side->arms = NS_ARENA_NEW(&both->arena, bool, side->run->arms.count);
        side->maps = NS_ARENA_NEW(&both->arena, int, side->run->maps.count);
        for (int i = 0; i < side->run->maps.count; i++) {
            side->maps[i] = -1;
        }
        NsResultArm pooled = {.name = side->run->path,
                              .label = side->run->path,
                              .database = side->run->from_game ? NULL : side->run->path};
        for (int i = 0; i < side->run->plugin_count; i++) {
            pooled.plugins[i] = &side->run->plugins[i];
        }
        NS_PUSH(both->arms, pooled);
    }
    join_maps(both, sides);
    if (both->maps.count == 0) {
        return NS_FAIL(error,
                       "%s: there is nothing to compare, as they have no map of the same name",
                       both->path);
    }
    choose_arms(both, sides);
    choose_kinds(both, sides);
    for (int side = 0; side < SIDES; side++) {
        copy_side(both, &sides[side], side);
    }
    return true;
}
