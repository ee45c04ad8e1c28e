#include "sim/core/surroundings.h"

#include "nav/map/platform.h"

/* A bot that nothing blocks is taken to wait for a platform that passes within this of it. */
static const float WAITING_U = 64.0f;

bool ns_is_mover_solid(const NsPlay *play, int solid)
{
    const NsSolidInfo *info = ns_scene_info_of(&play->scene, solid);
    return info != NULL && play->stage->map->movers.count > 0 &&
           (info->kind == NS_SOLID_MOVER || info->kind == NS_SOLID_SLIDING_DOOR);
}

/* A door that is broad enough to stand on serves as a lift or a bridge. A train's track is left
 * out, as it may wind through the whole map. */
static bool carries(const NsMover *mover, const NsAgent *agent)
{
    const NsVec3 size = ns_sub(mover->bounds.max, mover->bounds.min);
    return ns_is_platform(mover) ||
           (mover->kind == NS_MOVER_DOOR && mover->volume.solid_count > 0 &&
            ns_min(size.x, size.y) > 3 * agent->half_width_u);
}

static int platform_within(const NsPlay *play, const NsBot *bot, float reach_u)
{
    const NsMap *map = play->stage->map;
    const NsAgent *agent = &bot->profile.agent;
    const NsBox near = ns_box_grown(ns_body_box(&bot->body), reach_u, agent->step_u);
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        if (carries(mover, agent) && ns_box_overlaps(ns_platform_shaft(mover), near)) {
            return mover->volume.first_solid;
        }
    }
    return NS_NO_SOLID;
}

static int solid_underfoot(const NsPlay *play, const NsBot *bot)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    const NsSweep down = ns_sweep_shaped(ns_agent_hull(agent, bot->body.crouched),
                                         agent->is_cylinder, feet, ns_raised(feet, -agent->step_u));
    NsHit hit = ns_world_sweep_trees(play->scene.world, &down);
    ns_scene_sweep_moving(&play->scene, &down, &hit);
    return hit.solid;
}

int ns_mover_at_hand(const NsPlay *play, const NsBot *bot)
{
    const int contact = ns_play_contact(play, bot);
    if (play->stage->map->movers.count == 0 || contact >= ns_scene_solid_of_body(&play->scene, 0)) {
        return NS_NO_SOLID;
    }
    const int floor = solid_underfoot(play, bot);
    const int touched = ns_is_mover_solid(play, contact) ? contact
                        : ns_is_mover_solid(play, floor) ? floor
                                                         : platform_within(play, bot, 0.0f);
    return touched == NS_NO_SOLID && contact == NS_NO_SOLID ? platform_within(play, bot, WAITING_U)
                                                            : touched;
}

const NsLiquid *ns_water_at_hand(const NsPlay *play, const NsBot *bot)
{
    const NsBody *body = &bot->body;
    const bool floats = ns_body_swims(body) || !body->on_ground;
    return floats && ns_play_contact(play, bot) < ns_scene_solid_of_body(&play->scene, 0)
               ? body->liquid
               : NULL;
}
