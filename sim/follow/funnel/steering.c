#include "sim/follow/funnel/steering.h"

#include "sim/follow/common.h"

static NsVec3 heading_at_drop(NsTrail *trail, const NsBot *bot, float stride_u)
{
    const NsLink *link = trail->route.links[trail->next];
    const NsVec3 feet = bot->body.position;
    const float near_u = stride_u + bot->profile.agent.half_width_u / 2;
    trail->dropping = ns_plan_distance(feet, trail->aim) <= near_u ||
                      ns_is_through(link, feet, bot->profile.agent.half_width_u) ||
                      (trail->dropping && !bot->body.on_ground);
    if (!trail->dropping) {
        return ns_heading(feet, trail->aim);
    }
    if (bot->body.on_ground) {
        return link->outward;
    }
    const NsArea *below = ns_mesh_area(trail->mesh, link->to);
    return ns_heading(feet, link->kind == NS_LINK_FALL ? link->arrival : below->centre);
}

static NsVec3 velocity_for(const NsSteering *steering, NsTrail *trail, const NsBot *bot)
{
    const NsVec3 feet = bot->body.position;
    const float speed = ns_top_speed(bot);
    const float stride_u = speed * bot->profile.tick_s;
    NsWaypoint aim = ns_trail_aim(trail, steering->turns, feet);
    if (steering->turns != NS_TURNS_DYNAMIC && trail->next < trail->last &&
        ns_dot(ns_heading(feet, aim.position), aim.heading) < steering->heading_cosine_min) {
        ns_trail_lay(trail, feet);
        aim = ns_trail_aim(trail, steering->turns, feet);
    }
    trail->aim = aim.position;
    const float left_u = ns_plan_distance(feet, aim.position);
    NsVec3 heading = ns_heading(feet, aim.position);
    if (trail->next == trail->route.link_count) {
        return ns_scale(heading, ns_min(speed, left_u / bot->profile.tick_s));
    }
    if (trail->next == trail->last) {
        return ns_scale(heading_at_drop(trail, bot, stride_u), speed);
    }
    if (left_u <= NS_SKIN_U) {
        heading = trail->route.links[trail->next]->outward;
    }
    if (steering->span) {
        heading = ns_opening_clamp(ns_trail_opening(trail, trail->next), feet, heading);
    }
    return ns_scale(heading, speed);
}

static bool must_crouch(const NsTrail *trail, const NsBot *bot)
{
    uint32_t flags = ns_mesh_area(trail->mesh, ns_trail_area(trail, trail->next))->flags;
    if (trail->next < trail->route.link_count) {
        const NsLink *link = trail->route.links[trail->next];
        const NsVec3 feet = bot->body.position;
        const NsVec3 nearest = ns_nearest_on_segment_plan(link->portal[0], link->portal[1], feet);
        if (ns_within(feet, nearest, 4 * bot->profile.agent.half_width_u)) {
            flags |= link->headroom_u < bot->profile.agent.height_u
                         ? NS_AREA_CROUCH
                         : ns_mesh_area(trail->mesh, link->to)->flags;
        }
    }
    return flags & NS_AREA_CROUCH;
}

void ns_steer(const NsSteering *steering, NsTrail *trail, NsBot *bot)
{
    ns_ask_for_velocity(bot, velocity_for(steering, trail, bot));
    bot->input.keys |= must_crouch(trail, bot) ? NS_KEY_CROUCH : 0u;
}
