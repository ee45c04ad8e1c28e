#include "sim/tools/repair/ground.h"

static void add_agent(NsGround *ground, const NsAgent *agent, const NsMesh *mesh, NsArena *arena)
{
    for (const NsAgent *known = ground->agents; known < ground->agents + ground->agent_count;
         known++) {
        if (known->max_jump_u == agent->max_jump_u && known->death_drop_u == agent->death_drop_u &&
            known->crouch_height_u == agent->crouch_height_u) {
            return;
        }
    }
    ground->agents[ground->agent_count] = *agent;
    ground->reach[ground->agent_count] = NS_ARENA_NEW(arena, NsReach, mesh->areas.count);
    ns_mesh_reach(mesh, agent, ground->reach[ground->agent_count++]);
}

NsGround ns_ground_of(const NsStage *stage, const NsMesh *mesh, NsArena *arena)
{
    NsGround ground = {.scratch = NS_ARENA_NEW(arena, NsReach, mesh->areas.count),
                       .area_count = mesh->areas.count};
    NsProfile team = stage->game->classes[0];
    add_agent(&ground, &stage->profile.agent, mesh, arena);
    for (int i = 0; i < stage->game->class_count; i++) {
        add_agent(&ground, &stage->game->classes[i].agent, mesh, arena);
        ns_profile_include(&team, &stage->game->classes[i]);
    }
    add_agent(&ground, &team.agent, mesh, arena);
    return ground;
}

bool ns_ground_is_kept(const NsGround *ground, const NsMesh *edited)
{
    bool is_kept = edited->areas.count == ground->area_count;
    for (int agent = 0; agent < ground->agent_count && is_kept; agent++) {
        ns_mesh_reach(edited, &ground->agents[agent], ground->scratch);
        for (int i = 0; i < ground->area_count; i++) {
            is_kept &= ground->scratch[i] >= ground->reach[agent][i];
        }
    }
    return is_kept;
}
