#include "sim/parts/followers/detour/traverse.h"

#include <limits.h>

#include "nav/recast/navmesh.h"
#include "sim/parts/followers/common.h"

static const float SPARE_S = 3.0f;
static const float FLOOR_SAMPLE_U = 8.0f;

static bool has_floor(const NsPlay *play, NsVec3 point, float high_z, float low_z)
{
    const NsAgent *agent = &play->profile->agent;
    return ns_hit_something(ns_scene_probe(&play->scene, ns_hull(agent->half_width_u, 0.0f, 1.0f),
                                           ns_at_height(point, high_z + agent->step_u),
                                           ns_at_height(point, low_z - agent->step_u)));
}

static bool is_over_gap(const NsPlay *play, NsVec3 start, NsVec3 end)
{
    const int samples = (int)(ns_distance_2d(start, end) / FLOOR_SAMPLE_U);
    for (int i = 1; i < samples; i++) {
        if (!has_floor(play, ns_lerp(start, end, (float)i / (float)samples), ns_max(start.z, end.z),
                       ns_min(start.z, end.z))) {
            return true;
        }
    }
    return false;
}

NsTraverse ns_traverse_of_link(const NsPlay *play, const NsBot *bot, const NsLink *link)
{
    const NsVec3 start = ns_detour_link_start(play->mesh, link);
    const NsVec3 end = ns_detour_link_end(play->mesh, link);
    if (ns_link_swims_or_rides(link)) {
        return (NsTraverse){NS_TRAVERSE_LEAVE,
                            link,
                            start,
                            end,
                            .give_up_tick = INT_MAX,
                            ns_transit_begin(play, bot, link)};
    }
    const bool is_ladder = link->ladder != NS_NO_LADDER;
    const float speed_u_per_s = is_ladder ? bot->profile.ladder_speed_u_per_s : ns_top_speed(bot);
    const float way_s = ns_link_carries(link) ? 0.0f : ns_distance(start, end) / speed_u_per_s;
    return (NsTraverse){NS_TRAVERSE_APPROACH,
                        link,
                        start,
                        end,
                        !is_ladder && !ns_link_carries(link) && is_over_gap(play, start, end),
                        ns_play_after(play, way_s + SPARE_S),
                        {0}};
}

NsTraverse ns_traverse_of_trigger(const NsPlay *play, const NsBot *bot, const NsLink *planned)
{
    const NsTrigger *trigger = &play->stage->map->triggers.items[bot->body.trigger];
    const bool meant = planned != NULL && ns_link_leaves_pad(planned, trigger);
    return (NsTraverse){.stage = NS_TRAVERSE_THROWN,
                        .link = meant ? planned : NULL,
                        .end = meant ? planned->arrival : trigger->target,
                        .give_up_tick = ns_play_after(play, NS_FLIGHT_MAX_S)};
}

static void run_toward(const NsPlay *play, const NsBot *bot, NsVec3 target)
{
    ns_ask_for_velocity(play, bot,
                        ns_scale(ns_heading(bot->body.position, target), ns_top_speed(bot)));
}

/* A body that is steered as firmly in the air as on the ground must brake to come down on `end`. */
static void glide_toward(const NsPlay *play, const NsBot *bot, NsVec3 end)
{
    const NsProfile *profile = &bot->profile;
    const float left_u = ns_distance_2d(bot->body.position, end);
    const float stoppable_u_per_s =
        sqrtf(profile->air_acceleration_per_s * ns_top_speed(bot) * left_u);
    ns_ask_for_velocity(play, bot,
                        ns_scale(ns_heading(bot->body.position, end),
                                 ns_min(stoppable_u_per_s, left_u / (2 * ns_think_s(profile)))));
}

/* Pushes the way that the body's velocity must change if it is to come down on `end`. */
static void steer_thrown(const NsPlay *play, const NsBot *bot, NsVec3 end)
{
    const NsProfile *profile = &bot->profile;
    const NsVec3 velocity = bot->body.velocity;
    const NsVec3 offset = ns_sub(end, bot->body.position);
    const float left_s = ns_time_to_land_s(profile, velocity.z, offset.z);
    if (left_s > ns_think_s(profile)) {
        const NsVec3 change = ns_sub(ns_scale(offset, 1.0f / left_s), velocity);
        ns_ask_for_velocity(
            play, bot,
            ns_scale(change, 1.0f / (profile->air_acceleration_per_s * ns_think_s(profile))));
    }
}

static bool climb_ladder(NsTraverse *traverse, const NsPlay *play, const NsBot *bot)
{
    const NsBody *body = &bot->body;
    if (body->climb_spent) {
        return false;
    }
    const NsVec3 column = play->mesh->ladders.items[traverse->link->ladder].column;
    run_toward(play, bot, traverse->stage == NS_TRAVERSE_APPROACH ? traverse->start : column);
    if (traverse->stage != NS_TRAVERSE_APPROACH) {
        ns_hold_rungs(ns_input_of(play, bot), play->mesh, traverse->link);
    }
    traverse->stage = body->on_ladder ? NS_TRAVERSE_ALOFT : traverse->stage;
    return true;
}

static bool must_jump(const NsTraverse *traverse, const NsPlay *play, const NsBot *bot)
{
    const NsVec3 feet = bot->body.position;
    const NsVec3 next = ns_along(feet, bot->body.velocity, ns_think_s(&bot->profile));
    if (traverse->over_gap && !has_floor(play, next, feet.z, feet.z)) {
        return true;
    }
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 ahead = ns_along(next, ns_heading(feet, traverse->end), agent->half_width_u);
    return ns_hit_something(
        ns_scene_probe(&play->scene, ns_agent_hull_above_step(agent), feet, ahead));
}

/* A drop, a climb or a gap. */
static bool go_over(NsTraverse *traverse, const NsPlay *play, const NsBot *bot, float stride_u)
{
    const NsBody *body = &bot->body;
    const float step_u = bot->profile.agent.step_u;
    if (traverse->stage == NS_TRAVERSE_APPROACH) {
        run_toward(play, bot, traverse->start);
        return true;
    }
    const float above_u = body->position.z - traverse->end.z;
    const bool is_level = above_u >= -step_u && above_u <= ns_agent_level_u(&bot->profile.agent);
    const bool is_over = ns_distance_2d(body->position, traverse->end) <= stride_u;
    if (ns_body_swims(body) && traverse->end.z > body->position.z + step_u) {
        run_toward(play, bot, traverse->end);
        ns_mind_depth(play, bot, traverse->end, NULL);
        return true;
    }
    if ((body->on_ground || ns_body_swims(body)) &&
        (traverse->stage == NS_TRAVERSE_ALOFT || (is_level && is_over))) {
        return false;
    }
    /* A drop may end beneath its own ledge, so the way off is straight out. In water, turning back
     * for the end would be taken for a wish to climb out. */
    const bool ends_under_water =
        play->scene.liquids != NULL &&
        ns_scene_liquid_at(&play->scene, ns_raised(traverse->end, step_u)) != NULL;
    const bool is_drop = !traverse->over_gap && traverse->link->rise_u < -step_u && !is_level;
    if (is_drop && (body->on_ground || ends_under_water)) {
        run_toward(play, bot, ns_add(body->position, traverse->link->outward));
    } else if (bot->profile.agent.is_cylinder && !body->on_ground) {
        glide_toward(play, bot, traverse->end);
    } else {
        run_toward(play, bot, traverse->end);
    }
    if (!body->on_ground) {
        traverse->stage = NS_TRAVERSE_ALOFT;
        ns_input_of(play, bot)->keys |=
            bot->profile.crouch_jumps && body->water_level == 0 ? NS_KEY_CROUCH : 0u;
    } else if (!is_drop && !body->jump_held && must_jump(traverse, play, bot)) {
        ns_input_of(play, bot)->keys |= NS_KEY_JUMP;
    }
    return true;
}

static bool steer(NsTraverse *traverse, const NsPlay *play, const NsBot *bot)
{
    if (traverse->stage == NS_TRAVERSE_THROWN) {
        if (traverse->link != NULL && !bot->body.on_ground) {
            steer_thrown(play, bot, traverse->end);
        }
        return !bot->body.on_ground && !ns_body_swims(&bot->body);
    }
    if (traverse->transit.link != NULL) {
        return ns_transit_steer(&traverse->transit, play, bot);
    }
    if (ns_link_carries(traverse->link)) {
        run_toward(play, bot, traverse->start);
        return true;
    }
    const float stride_u =
        ns_max(ns_top_speed(bot) * ns_think_s(&bot->profile), bot->profile.agent.half_width_u);
    if (traverse->stage == NS_TRAVERSE_APPROACH &&
        (ns_distance_2d(bot->body.position, traverse->start) <= stride_u || !bot->body.on_ground)) {
        traverse->stage = NS_TRAVERSE_LEAVE;
    }
    return traverse->link->ladder != NS_NO_LADDER ? climb_ladder(traverse, play, bot)
                                                  : go_over(traverse, play, bot, stride_u);
}

bool ns_traverse_steer(NsTraverse *traverse, const NsPlay *play, const NsBot *bot)
{
    if (ns_play_due(play, traverse->give_up_tick) || !steer(traverse, play, bot)) {
        traverse->stage = NS_TRAVERSE_NONE;
    }
    return traverse->stage != NS_TRAVERSE_NONE;
}
