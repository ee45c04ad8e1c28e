#include "sim/stage/stage.h"

#include "sim/settings/core.h"

/* Markers are often placed a little above the floor. */
static const float MARKER_DROP_U = 64.0f;
static const float DERIVED_CAPTURE_RADIUS_U = 128.0f;

enum { WARNINGS_MAX = 8 };

static bool add_map_props(NsStage *stage, NsError *error)
{
    const NsMap *map = stage->map;
    const NsAgent *agent = &stage->profile.agent;
    for (int i = 0; i < map->props.count; i++) {
        NsProp prop = map->props.items[i];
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

static bool add_marker(NsStage *stage, NsMarker marker, NsError *error)
{
    const NsMap *map = stage->map;
    const NsAgent *agent = &stage->profile.agent;
    const bool is_spawn = marker.kind == NS_MARKER_SPAWN;
    int area = NS_NO_AREA;
    if (!ns_world_settle(&map->world, agent, ns_agent_hull(agent, !is_spawn), marker.position,
                         MARKER_DROP_U, &marker.position) ||
        (area = ns_mesh_nearest_area(&map->mesh, marker.position, MARKER_DROP_U, NULL, NULL)) ==
            NS_NO_AREA) {
        return NS_FAIL(error,
                       "%s: a bot cannot stand at (%g, %g, %g): it is in a solid, or off the mesh",
                       marker.place, (double)marker.position.x, (double)marker.position.y,
                       (double)marker.position.z);
    }
    /* It may be meant, as a test of dead ends. A spawn need only lead somewhere. */
    if (stage->reach[area] < (is_spawn ? NS_REACH_OUTSIDE : NS_REACH_INSIDE) &&
        stage->warnings.count < WARNINGS_MAX) {
        NS_PUSH(stage->warnings, ns_arena_printf(&stage->arena,
                                                 "%s is outside the reachable part of the mesh, so "
                                                 "bots may stall or time out whatever the arm.",
                                                 marker.place));
    }
    if (marker.kind == NS_MARKER_CAPTURE) {
        NS_PUSH(stage->captures, marker);
        return true;
    }
    NsPointList *list = is_spawn                         ? &stage->player_spawns
                        : marker.kind == NS_MARKER_GHOST ? &stage->spawns
                                                         : &stage->goals;
    NS_PUSH(*list, marker.position);
    if (is_spawn && marker.team != NS_ANY_TEAM) {
        NS_PUSH(stage->bases[marker.team], marker.position);
    }
    return true;
}

static void append(NsPointList *list, const NsPointList *more, int count_max)
{
    for (int i = 0; i < more->count && i < count_max; i++) {
        NS_PUSH(*list, more->items[i]);
    }
}

static bool add_markers(NsStage *stage, bool sweep_player_spawns, NsError *error)
{
    bool ok = true;
    for (int i = 0; i < stage->map->markers.count && ok; i++) {
        ok = add_marker(stage, stage->map->markers.items[i], error);
    }
    if (sweep_player_spawns && stage->spawns.count == 0) {
        append(&stage->spawns, &stage->player_spawns, stage->player_spawns.count);
    }
    return ok;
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

static void derive_goals(NsStage *stage)
{
    const NsMesh *mesh = &stage->map->mesh;
    for (int area = 0; area < mesh->areas.count; area++) {
        NsVec3 feet;
        bool usable = stage->reach[area] == NS_REACH_INSIDE &&
                      ns_stage_stand(stage, ns_mesh_area(mesh, area)->centre, true, &feet);
        for (int i = stage->scattered_from; i < stage->props.count && usable; i++) {
            usable = !ns_box_contains(ns_stage_prop_surround(stage, &stage->props.items[i]), feet);
        }
        if (usable) {
            NS_PUSH(stage->goals, feet);
        }
    }
}

bool ns_stage_build(NsStage *stage, const NsMap *map, const NsStageSpec *spec, NsError *error)
{
    *stage = (NsStage){.map = map, .game = spec->game, .profile = spec->profile};
    stage->reach = NS_ARENA_NEW(&stage->arena, NsReach, map->mesh.areas.count);
    ns_mesh_reach(&map->mesh, &stage->profile.agent, stage->reach);
    if (!add_map_props(stage, error) || !add_markers(stage, spec->sweep_player_spawns, error)) {
        return false;
    }
    ns_stage_derive_spawns(stage, spec->derived_spawns);
    if (stage->spawns.count == 0 || stage->bases[0].count == 0 || stage->bases[1].count == 0) {
        return NS_FAIL(error, "%s: there is no reachable place where a bot can stand", map->path);
    }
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
        derive_goals(stage);
    }
    return stage->goals.count > 0 ||
           NS_FAIL(error, "%s: there is no reachable place that is clear of props", map->path);
}

void ns_stage_free(NsStage *stage)
{
    free(stage->props.items);
    free(stage->spawns.items);
    free(stage->player_spawns.items);
    for (int team = 0; team < NS_TEAM_COUNT; team++) {
        free(stage->bases[team].items);
    }
    free(stage->captures.items);
    free(stage->goals.items);
    free(stage->warnings.items);
    ns_arena_free(&stage->arena);
    *stage = (NsStage){0};
}
