#include "sim/parts/followers/funnel/steering.h"

#include "sim/parts/followers/common.h"
#include "sim/parts/followers/crossings.h"

static const float GLANCING_COSINE = 0.25f;

static NsVec3 heading_at_drop(NsTrail *trail, const NsBot *bot, float stride_u)
{
    const NsLink *link = trail->route.links[trail->next];
    const NsVec3 feet = bot->body.position;
    const float near_u = stride_u + bot->profile.agent.half_width_u / 2;
    trail->dropping = ns_distance_2d(feet, trail->aim) <= near_u ||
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

static bool ends_next_portal(const NsTrail *trail, NsVec3 corner)
{
    if (trail->next == trail->route.link_count) {
        return false;
    }
    const NsVec3 *portal = trail->route.links[trail->next]->portal;
    return ns_within(corner, portal[0], NS_SKIN_U) || ns_within(corner, portal[1], NS_SKIN_U);
}

/* The funnel knows only the route's own portals. Where the mesh reaches the walls, the line across
 * an area can also run into the corner at the end of another, and goes round the nearest such. */
static NsVec3 heading_clear_of_corners(const NsTrail *trail, NsVec3 feet, NsVec3 straight)
{
    const NsArea *area = ns_mesh_area(trail->mesh, ns_trail_area(trail, trail->next));
    NsVec3 heading = straight;
    float nearest_u = ns_distance_2d(feet, trail->aim);
    for (int i = 0; i < 2 * area->link_count; i++) {
        const NsOpening *opening = &trail->openings[area->first_link + i / 2];
        const NsVec3 corner = i % 2 ? opening->portal.right : opening->portal.left;
        const float radius_u = i % 2 ? opening->right_radius_u : opening->left_radius_u;
        const float ahead_u = ns_dot(straight, ns_sub(corner, feet));
        const float aside_u = ns_cross_2d(straight, ns_sub(corner, feet));
        if (fabsf(aside_u) >= radius_u || ahead_u <= 0.0f || ahead_u >= nearest_u ||
            ends_next_portal(trail, corner)) {
            continue;
        }
        /* A line along the area's edge meets a corner squarely, and goes round on the inside. */
        const float open_side = fabsf(aside_u) > radius_u / 4
                                    ? -aside_u
                                    : ns_cross_2d(straight, ns_sub(area->centre, corner));
        heading = ns_graze(feet, corner, radius_u, open_side > 0.0f ? 1.0f : -1.0f);
        nearest_u = ahead_u;
    }
    return heading;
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
    const float left_u = ns_distance_2d(feet, aim.position);
    NsVec3 heading = ns_heading(feet, aim.position);
    if (trail->next == trail->route.link_count) {
        return ns_scale(heading_clear_of_corners(trail, feet, heading),
                        ns_min(speed, left_u / bot->profile.tick_s));
    }
    if (trail->next == trail->last) {
        return ns_scale(heading_at_drop(trail, bot, stride_u), speed);
    }
    /* An agent that comes along a portal would pace to and fro past its waypoint and never cross.
     */
    const NsVec3 outward = trail->route.links[trail->next]->outward;
    if (left_u <= NS_SKIN_U || (left_u <= stride_u && ns_dot(heading, outward) < GLANCING_COSINE)) {
        return ns_scale(outward, speed);
    }
    if (steering->span) {
        heading = ns_opening_clamp(ns_trail_opening(trail, trail->next), feet, heading);
    }
    return ns_scale(heading_clear_of_corners(trail, feet, heading), speed);
}

static bool must_crouch(const NsTrail *trail, const NsBot *bot)
{
    uint32_t flags = ns_mesh_area(trail->mesh, ns_trail_area(trail, trail->next))->flags;
    if (trail->next < trail->route.link_count) {
        const NsLink *link = trail->route.links[trail->next];
        const NsVec3 feet = bot->body.position;
        const NsVec3 nearest = ns_nearest_on_segment_2d(link->portal[0], link->portal[1], feet);
        if (ns_within(feet, nearest, 4 * bot->profile.agent.half_width_u)) {
            flags |= link->headroom_u < bot->profile.agent.height_u
                         ? NS_AREA_CROUCH
                         : ns_mesh_area(trail->mesh, link->to)->flags;
        }
    }
    return flags & NS_AREA_CROUCH;
}

void ns_steer(const NsSteering *steering, NsTrail *trail, const NsPlay *play, const NsBot *bot)
{
    ns_ask_for_velocity(play, bot, velocity_for(steering, trail, bot));
    ns_mind_depth(play, bot, trail->aim, &(NsOrder){.go = true, .destination = trail->goal});
    ns_input_of(play, bot)->keys |= must_crouch(trail, bot) ? NS_KEY_CROUCH : 0u;
}
