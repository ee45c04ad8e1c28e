#include "sim/core/stage/stage.h"

#include "nav/map/platform.h"
#include "sim/core/settings/core.h"

static const float DERIVED_CAPTURE_RADIUS_U = 128.0f;

/* A game's props are placed roughly, and fall into place when it starts. */
static const float GAME_PROP_DROP_U = 256.0f;

/* Most bakes have some ground on tables and walls. */
static const double CUT_OFF_SHARE_MIN = 0.2;

/* Onto the world or another prop. Those before it have fallen already. */
static NsVec3 let_fall(const NsStage *stage, int index)
{
    const NsMap *map = stage->map;
    const NsProp *prop = &map->props.items[index];
    const NsVec3 below = ns_raised(prop->position, -GAME_PROP_DROP_U);
    const NsSweep fall = ns_sweep(prop->hull, prop->position, below);
    NsHit hit = ns_world_sweep(&map->world, prop->hull, prop->position, below);
    for (int i = 0; i < map->props.count; i++) {
        const NsProp *other = i < index ? &stage->props.items[i] : &map->props.items[i];
        const NsSolid box = {.bounds = ns_box_moved(other->hull, other->position)};
        if (i != index) {
            ns_solid_sweep(&box, NULL, &fall, &hit);
        }
    }
    return ns_hit_something(hit) ? ns_hit_position(hit, prop->position, below) : prop->position;
}

static bool add_map_props(NsStage *stage, NsError *error)
{
    const NsMap *map = stage->map;
    const NsAgent *agent = &stage->profile.agent;
    for (int i = 0; i < map->props.count; i++) {
        NsProp prop = map->props.items[i];
        if (prop.from_game) {
            prop.position = let_fall(stage, i);
            NS_PUSH(stage->props, prop);
            continue;
        }
        /* One that finds no ground may be stacked on another, and stays where it is. */
        if (!ns_world_settle(&map->world, agent, prop.hull, prop.position, agent->step_u,
                             &prop.position)) {
            const NsVec3 raised = ns_raised(prop.position, 2 * NS_SKIN_U);
            if (ns_world_sweep(&map->world, prop.hull, raised, raised).starts_inside) {
                return NS_FAIL(error, "%s: it is inside a solid", prop.place);
            }
        }
        NS_PUSH(stage->props, prop);
    }
    stage->scattered_from = stage->props.count;
    return true;
}

static void append(NsPointList *list, const NsPointList *more, int count_max)
{
    for (int i = 0; i < more->count && i < count_max; i++) {
        NS_PUSH(*list, more->items[i]);
    }
}

/* A team with nowhere to score must reach the other's base. */
static void derive_captures(NsStage *stage)
{
    for (int team = 0; team < NS_TEAM_COUNT; team++) {
        bool has_zone = false;
        for (int i = 0; i < stage->captures.count; i++) {
            has_zone |= stage->captures.items[i].team != 1 - team;
        }
        if (!has_zone) {
            const NsMarker zone = {.kind = NS_MARKER_CAPTURE,
                                   .position = stage->bases[1 - team].items[0],
                                   .team = team,
                                   .radius_u = DERIVED_CAPTURE_RADIUS_U};
            NS_PUSH(stage->captures, zone);
        }
    }
}

/* A game's ghost spawns are there for ctg. Those of a JSON map or an overlay say where a study
 * starts. */
static bool has_only_game_ghosts(const NsMap *map)
{
    for (int i = 0; i < map->markers.count; i++) {
        if (map->markers.items[i].kind == NS_MARKER_GHOST && !map->markers.items[i].from_game) {
            return false;
        }
    }
    return true;
}

static float longest_ride_s(const NsMap *map)
{
    float longest_s = 0.0f;
    for (int mesh = 0; mesh < ns_map_mesh_count(map) && map->movers.count > 0; mesh++) {
        for (int i = 0; i < ns_map_mesh(map, mesh)->links.count; i++) {
            const NsLink *link = &ns_map_mesh(map, mesh)->links.items[i];
            if (link->kind == NS_LINK_RIDE) {
                longest_s =
                    ns_max(longest_s, ns_platform_round_trip_s(&map->movers.items[link->mover]));
            }
        }
    }
    return longest_s;
}

/* Two runs are pairs only if their spawns agree, so a place serves as well as a name, and no
 * renaming of a file changes it. Two copies of a map must not play the same matches, which would
 * count as independent. */
void ns_stage_seed(NsStage *stage, const NsStageSpec *spec, NsVec3 start)
{
    const char *own =
        spec->map_seed != NULL
            ? spec->map_seed
            : ns_arena_printf(&stage->arena, "%ld %ld %ld%s%s", lroundf(start.x), lroundf(start.y),
                              lroundf(start.z), spec->variant >= 0 ? " " : "",
                              spec->variant >= 0 ? NS_VARIANT_NAMES[spec->variant] : "");
    stage->map_seed = own;
    /* Copies are numbered in order, so one pass finds the next number. */
    for (int i = 0, copies = 1; i < spec->earlier_count; i++) {
        if (strcmp(spec->earlier[i].map_seed, stage->map_seed) == 0) {
            stage->map_seed = ns_arena_printf(&stage->arena, "%s #%d", own, ++copies);
        }
    }
}

bool ns_stage_begin(NsStage *stage, const NsMap *map, const NsStageSpec *spec, NsError *error)
{
    *stage = (NsStage){.map = map,
                       .game = spec->game,
                       .profile = spec->profile,
                       .variant = spec->variant,
                       .baseline_mesh = spec->baseline_mesh,
                       .task_mesh = spec->baseline_mesh,
                       .ride_s = longest_ride_s(map)};
    ns_stage_seed(stage, spec,
                  map->markers.count > 0 ? map->markers.items[0].position : (NsVec3){0});
    ns_stage_find_reach(stage, spec->on_foot);
    return add_map_props(stage, error);
}

/* An engine's level has no spawns to show which of its ground is meant for play. */
static void warn_if_much_is_cut_off(NsStage *stage)
{
    const double share = 1 - ns_stage_ground_u2(stage, stage->body_reach[stage->task_mesh]) /
                                 ns_stage_ground_u2(stage, NULL);
    if (stage->profile.agent.is_cylinder && share >= CUT_OFF_SHARE_MIN) {
        NS_STAGE_WARN(stage,
                      "%s: %.0f %% of the mesh is cut off from the rest, and no bot is sent there. "
                      "Unless that is roofs and the like, look for a narrow door or a high step "
                      "with navsweep map check.",
                      stage->map->name, 100 * share);
    }
}

bool ns_stage_build(NsStage *stage, const NsMap *map, const NsStageSpec *spec, NsError *error)
{
    if (!ns_stage_begin(stage, map, spec, error)) {
        return false;
    }
    ns_stage_find_peers(stage, spec);
    if (!ns_stage_add_markers(stage, spec->objective, error)) {
        return false;
    }
    if (spec->uses_player_spawns && (stage->spawns.count == 0 || has_only_game_ghosts(map)) &&
        stage->player_spawns.count > 0) {
        stage->spawns.count = 0;
        append(&stage->spawns, &stage->player_spawns, stage->player_spawns.count);
    }
    ns_stage_derive_spawns(stage, spec->derived_spawns);
    if (stage->spawns.count == 0 || stage->bases[0].count == 0 || stage->bases[1].count == 0) {
        return NS_FAIL(error, "%s: there is no reachable place where a bot can stand", map->path);
    }
    ns_stage_seed(stage, spec, stage->spawns.items[0]);
    stage->landmarks = ns_landmarks_make(&stage->arena, ns_stage_mesh(stage), &stage->profile.agent,
                                         stage->body_reach[stage->task_mesh]);
    const double off_foot = spec->on_foot ? ns_stage_share_off_foot(stage) : 0;
    if (off_foot > 0) {
        NS_STAGE_WARN(
            stage,
            "%s: %.0f %% of the reachable ground needs a jump, ladder, lift, jump pad or "
            "teleporter, which the baseline does not take. No arm is given "
            "a spawn or goal there, unless you placed it, so the figures do not weigh that.",
            map->name, 100 * off_foot);
    }
    warn_if_much_is_cut_off(stage);
    derive_captures(stage);
    if (stage->player_spawns.count == 0) {
        append(&stage->player_spawns, &stage->spawns, NS_DERIVED_SPAWNS);
        for (int team = 0; team < NS_TEAM_COUNT &&
                           !ns_within(stage->bases[0].items[0], stage->bases[1].items[0], 0);
             team++) {
            append(&stage->player_spawns, &stage->bases[team], 1);
        }
    }
    if (!ns_stage_scatter(stage, spec->seed, spec->scatter, error)) {
        return false;
    }
    if (stage->goals.count == 0) {
        ns_stage_derive_goals(stage);
    }
    return stage->goals.count > 0 ||
           NS_FAIL(error, "%s: there is no reachable place that is clear of props", map->path);
}

void ns_stage_free(NsStage *stage)
{
    free(stage->peers.items);
    free(stage->props.items);
    free(stage->spawns.items);
    free(stage->player_spawns.items);
    for (int team = 0; team < NS_TEAM_COUNT; team++) {
        free(stage->bases[team].items);
    }
    free(stage->captures.items);
    free(stage->goals.items);
    free(stage->markers.items);
    free(stage->warnings.items);
    ns_arena_free(&stage->arena);
    *stage = (NsStage){0};
}
