/* The map's own spawns and objectives, put on the task's mesh. */
#include "nav/base/units.h"
#include "sim/core/stage/stage.h"

/* Markers are often placed a little above the floor. */
static const float MARKER_DROP_U = 64.0f;

/* Games let them fall further, and their meshes need not pass right under them. */
static const float GAME_DROP_U = 1024.0f;
static const float GAME_SEARCH_U = 128.0f;

enum { WARNINGS_MAX = 8 };

static NsReach needed_reach(const NsMarker *marker)
{
    return marker->kind == NS_MARKER_SPAWN ? NS_REACH_OUTSIDE : NS_REACH_INSIDE;
}

bool ns_stage_marker_is_usable(const NsStage *stage, int mesh, const NsMarker *marker)
{
    return ns_stage_reach_at(stage, mesh, marker->position) >= needed_reach(marker);
}

/* Returns the area of the task's mesh that it stands on, or NS_NO_AREA. */
static int settle(const NsStage *stage, NsMarker *marker, NsVec3 point)
{
    const NsMap *map = stage->map;
    const NsAgent *agent = &stage->profile.agent;
    const NsBox hull = ns_agent_hull(agent, marker->kind != NS_MARKER_SPAWN);
    NsVec3 feet;
    const int area =
        ns_world_settle_agent(&map->world, agent, hull, point, MARKER_DROP_U, &feet) &&
                ns_stage_mover_at(stage, hull, feet) == NULL
            ? ns_mesh_nearest_area(ns_stage_mesh(stage), feet, MARKER_DROP_U, NULL, NULL)
            : NS_NO_AREA;
    marker->position = area != NS_NO_AREA ? feet : marker->position;
    return area;
}

static bool is_in_view(const void *context, NsVec3 point, NsVec3 spot)
{
    const NsStage *stage = context;
    const float waist_u = stage->profile.agent.height_u / 2;
    const NsHit hit = ns_world_sweep(&stage->map->world, ns_hull(0, 0, 0), ns_raised(spot, waist_u),
                                     ns_raised(point, waist_u));
    NsVec3 feet;
    /* A marker may stand inside the model that shows it. */
    return (1.0f - hit.fraction) * ns_distance(point, spot) < MARKER_DROP_U &&
           ns_stage_reach_at(stage, stage->task_mesh, spot) == NS_REACH_INSIDE &&
           ns_stage_stand(stage, spot, false, &feet);
}

static bool place_game_marker(const NsStage *stage, NsMarker *marker)
{
    const NsMap *map = stage->map;
    const NsVec3 start = ns_raised(marker->position, 1.0f);
    const NsVec3 below = ns_raised(start, -GAME_DROP_U);
    const NsVec3 landing = ns_hit_position(
        ns_world_sweep_agent(&map->world, &stage->profile.agent,
                             ns_agent_hull(&stage->profile.agent, true), start, below),
        start, below);
    int area = settle(stage, marker, landing);
    if (area != NS_NO_AREA && ns_stage_reach(stage, area) >= needed_reach(marker) &&
        ns_stage_marker_is_usable(stage, stage->task_mesh, marker)) {
        return true;
    }
    area = ns_mesh_nearest_area(ns_stage_mesh(stage), landing, GAME_SEARCH_U, is_in_view, stage);
    return area != NS_NO_AREA &&
           ns_stage_stand(stage, ns_area_nearest(ns_mesh_area(ns_stage_mesh(stage), area), landing),
                          false, &marker->position);
}

static bool place_own_marker(NsStage *stage, NsMarker *marker, NsError *error)
{
    const int area = settle(stage, marker, marker->position);
    if (area == NS_NO_AREA) {
        const NsCoordinates at = ns_frame_coordinates(stage->map->frame, marker->position);
        const int digits = ns_coordinate_digits(stage->map->frame, 6);
        return NS_FAIL(
            error, "%s: a bot cannot stand at (%.*g, %.*g, %.*g): it is in a solid, %soff the mesh",
            marker->place, digits, at.axes[0], digits, at.axes[1], digits, at.axes[2],
            stage->map->movers.count > 0 ? "on a lift, or " : "or ");
    }
    /* It may be meant, as a test of dead ends. */
    if (ns_stage_reach(stage, area) < needed_reach(marker) &&
        stage->warnings.count < WARNINGS_MAX) {
        NS_STAGE_WARN(
            stage, "%s %s.", marker->place,
            stage->body_reach[stage->task_mesh][area] < needed_reach(marker)
                ? "is outside the reachable part of the mesh, so bots may stall or time "
                  "out whatever the arm"
                : "needs a jump, ladder, lift, jump pad or teleporter, so a funnel follower or "
                  "a disc will fail there however well it steers");
    }
    return true;
}

bool ns_stage_loses_markers(const NsStage *stage, int from_mesh, int to_mesh)
{
    NsStage from = *stage;
    NsStage to = *stage;
    from.task_mesh = from_mesh;
    to.task_mesh = to_mesh;
    bool loses = false;
    for (int i = 0; i < stage->map->markers.count && !loses; i++) {
        NsMarker marker = stage->map->markers.items[i];
        NsMarker other = marker;
        const bool is_placed = marker.from_game
                                   ? place_game_marker(&from, &marker)
                                   : settle(&from, &marker, marker.position) != NS_NO_AREA;
        loses =
            is_placed && ((ns_stage_marker_is_usable(stage, from_mesh, &marker) &&
                           !ns_stage_marker_is_usable(stage, to_mesh, &marker)) ||
                          (!marker.from_game && settle(&to, &other, other.position) == NS_NO_AREA));
    }
    return loses;
}

static void keep(NsStage *stage, NsMarker marker, NsMarkerKind objective)
{
    if (marker.kind == NS_MARKER_CAPTURE) {
        NS_PUSH(stage->captures, marker);
    } else if (marker.kind == NS_MARKER_GOAL) {
        NS_PUSH(stage->goals, marker.position);
    } else if (marker.kind == NS_MARKER_SPAWN) {
        NS_PUSH(stage->player_spawns, marker.position);
        if (marker.team != NS_ANY_TEAM) {
            NS_PUSH(stage->bases[marker.team], marker.position);
        }
    } else if (marker.kind == objective) {
        NS_PUSH(stage->spawns, marker.position);
    }
}

bool ns_stage_add_markers(NsStage *stage, NsMarkerKind objective, NsError *error)
{
    const NsMap *map = stage->map;
    objective = ns_map_count_markers(map, objective) > 0 ? objective : NS_MARKER_GHOST;
    const char *first_left_out = NULL;
    int left_out = 0;
    for (int i = 0; i < map->markers.count; i++) {
        NsMarker marker = map->markers.items[i];
        if (!marker.from_game && !place_own_marker(stage, &marker, error)) {
            return false;
        }
        if (!marker.from_game || place_game_marker(stage, &marker)) {
            keep(stage, marker, objective);
        } else if (left_out++ == 0) {
            first_left_out = marker.place;
        }
        NS_PUSH(stage->markers, marker);
    }
    if (left_out > 0) {
        NS_STAGE_WARN(stage,
                      "%s: %d of its %d spawns and objectives are left out, as they are not on "
                      "reachable ground; the first is %s.",
                      map->name, left_out, map->markers.count, first_left_out);
    }
    return true;
}
