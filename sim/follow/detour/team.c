#include "sim/follow/detour/team.h"

#include "nav/recast/outline.h"

const char *const NS_DETOUR_BODIES[] = {"walker", "disc", NULL};

const char *ns_detour_misfit(const NsCasting *casting)
{
    return ns_outline_of(casting->stage->map, casting->mesh) != NULL
               ? NULL
               : "it needs a baked or a Detour mesh: to bake one from the map's geometry, give "
                 "--mesh baked (in a scenario, \"mesh\": \"baked\")";
}

void *ns_detour_prepare(const NsCasting *casting, NsError *error)
{
    const NsMap *map = casting->stage->map;

    NsDetourMesh *mesh =
        ns_detour_mesh_create(ns_outline_of(map, casting->mesh), ns_map_mesh(map, casting->mesh),
                              &casting->stage->profile.agent, ns_steers_walkers(casting->settings));
    if (mesh == NULL) {
        ns_error_set(error, NS_FAULT_INPUT,
                     "the mesh of %s is too large for the Detour followers, which take 32,767 "
                     "polygons and 65,534 corners and link ends; bake it with larger cells",
                     map->name);
    }
    return mesh;
}

void ns_detour_release(void *prepared)
{
    ns_detour_mesh_destroy(prepared);
}

NsDetourTeam *ns_detour_team_create(NsPlay *play, NsDetourAgents *agents)
{
    NsDetourTeam *team = NS_ARENA_NEW(&play->arena, NsDetourTeam, 1);
    team->play = play;
    team->agents = agents;
    team->riders = NS_ARENA_NEW(&play->arena, NsRider, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        team->riders[i] = ns_rider_make(play, agents, &play->bots[i]);
    }
    return team;
}

void ns_detour_team_on_death(void *state, NsBot *bot)
{
    const NsDetourTeam *team = state;
    team->riders[bot->index] = ns_rider_make(team->play, team->agents, bot);
}

void ns_detour_team_destroy(void *state)
{
    ns_detour_agents_destroy(((NsDetourTeam *)state)->agents);
}

static int write_ahead(const void *keeper, NsVec3 *points)
{
    const NsRider *rider = keeper;
    return ns_detour_corners(rider->agents, rider->bot->index, points, NS_PATH_POINTS_MAX);
}

NsIntent ns_detour_team_intent(const void *state, const NsBot *bot)
{
    const NsRider *rider = &((const NsDetourTeam *)state)->riders[bot->index];
    const NsTraverse *traverse = &rider->traverse;
    NsIntent intent = {.write_ahead = rider->placed && rider->sent ? write_ahead : NULL,
                       .keeper = rider};
    if (traverse->stage != NS_TRAVERSE_NONE) {
        const bool is_planned = traverse->link != NULL;
        intent.activity = traverse->stage == NS_TRAVERSE_THROWN ? NS_ACTIVITY_FLIGHT
                          : is_planned && traverse->link->ladder != NS_NO_LADDER
                              ? NS_ACTIVITY_LADDER
                              : NS_ACTIVITY_JUMP;
        intent.has_goal = is_planned;
        intent.goal = traverse->stage == NS_TRAVERSE_APPROACH ? traverse->start : traverse->end;
    } else if (rider->sent) {
        intent.activity = NS_ACTIVITY_FOLLOW;
        intent.has_goal = rider->advice.under_way;
        intent.goal = rider->advice.corner;
    }
    return intent;
}
