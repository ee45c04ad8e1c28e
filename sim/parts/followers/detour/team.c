#include "sim/parts/followers/detour/team.h"

const char *ns_detour_misfit(const NsArmSetup *setup)
{
    return ns_map_mesh(setup->stage->map, setup->mesh)->polygons != NULL
               ? NULL
               : "it needs a baked or a Detour mesh: to bake one from the map's geometry, give "
                 "--mesh baked (in a scenario, \"mesh\": \"baked\")";
}

void *ns_detour_prepare(const NsArmSetup *setup, NsError *error)
{
    const NsMap *map = setup->stage->map;

    NsDetourMesh *mesh =
        ns_detour_mesh_create(ns_map_mesh(map, setup->mesh)->polygons,
                              ns_map_mesh(map, setup->mesh), &setup->stage->profile.agent,
                              (ns_body_kind_of(setup->settings)->controls & NS_CONTROLS_KEYS) != 0);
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

NsDetourTeam *ns_detour_team_create(const NsPlay *play, NsArena *arena, NsDetourAgents *agents)
{
    NsDetourTeam *team = NS_ARENA_NEW(arena, NsDetourTeam, 1);
    team->play = play;
    team->agents = agents;
    team->detour_bots = NS_ARENA_NEW(arena, NsDetourBot, play->bot_count);
    for (int i = 0; i < play->bot_count; i++) {
        team->detour_bots[i] = ns_detour_bot_make(play, agents, &play->bots[i]);
    }
    return team;
}

void ns_detour_team_on_death(void *state, const NsBot *bot)
{
    const NsDetourTeam *team = state;
    team->detour_bots[bot->index] = ns_detour_bot_make(team->play, team->agents, bot);
}

static int write_ahead(const void *keeper, NsVec3 *points)
{
    const NsDetourBot *self = keeper;
    return ns_detour_corners(self->agents, self->bot->index, points, NS_PATH_POINTS_MAX);
}

NsIntent ns_detour_team_intent(const void *state, const NsBot *bot)
{
    const NsDetourBot *self = &((const NsDetourTeam *)state)->detour_bots[bot->index];
    const NsTraverse *traverse = &self->traverse;
    NsIntent intent = {.write_ahead = self->placed && self->sent ? write_ahead : NULL,
                       .keeper = self};
    if (traverse->stage != NS_TRAVERSE_NONE) {
        const bool is_planned = traverse->link != NULL;
        intent.activity = traverse->stage == NS_TRAVERSE_THROWN ? NS_ACTIVITY_FLIGHT
                          : is_planned && traverse->link->ladder != NS_NO_LADDER
                              ? NS_ACTIVITY_LADDER
                              : NS_ACTIVITY_JUMP;
        intent.has_goal = is_planned;
        intent.goal = traverse->stage == NS_TRAVERSE_APPROACH ? traverse->start : traverse->end;
    } else if (self->sent) {
        intent.activity = NS_ACTIVITY_FOLLOW;
        intent.has_goal = self->advice.under_way;
        intent.goal = self->advice.corner;
    }
    return intent;
}
