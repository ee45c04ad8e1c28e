#include "sim/follow/funnel/openings.h"

static NsCrossing crossing_of(const NsMap *map, const NsLink *link, const NsAgent *agent)
{
    if (!ns_link_passable(link, agent) || link->ladder != NS_NO_LADDER ||
        link->rise_u > agent->step_u ||
        (link->kind != NS_LINK_PORTAL && link->kind != NS_LINK_FALL)) {
        return NS_CROSSING_NONE;
    }
    if (link->kind == NS_LINK_FALL || link->rise_u < -agent->step_u) {
        return NS_CROSSING_DROP;
    }
    /* An inferred world has a floor across each gap. */
    return link->gap_u <= NS_GAP_MIN_U || map->inferred ? NS_CROSSING_WALK : NS_CROSSING_NONE;
}

/* Where the body fits at the end of a portal, the mesh allows for it already, and the margin is
 * enough. Where it does not, the mesh reaches the wall, and the lane is what clears that. Returns
 * the radius to keep from this end. */
static float inset_end(const NsMap *map, const NsAgent *agent, float margin_u, NsVec3 end,
                       NsVec3 *lane_end)
{
    const float lane_u = ns_plan_distance(end, *lane_end);
    if (lane_u <= margin_u) {
        return 0.0f;
    }
    const NsVec3 near = ns_lerp(end, *lane_end, margin_u / lane_u);
    if (ns_world_sweep(&map->world, ns_agent_hull_above_step(agent), near, near).starts_inside) {
        return ns_min(agent->half_width_u, lane_u);
    }
    *lane_end = near;
    return 0.0f;
}

NsOpening *ns_openings_make(const NsMap *map, const NsMesh *mesh, const NsAgent *agent,
                            float margin_u)
{
    NsOpening *openings = NS_NEW(NsOpening, mesh->links.count);
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        NsOpening *opening = &openings[i];
        *opening = (NsOpening){.crossing = crossing_of(map, link, agent),
                               .portal = ns_portal_gate(link, 0.0f),
                               .gate = ns_lane_gate(link)};
        if (opening->crossing == NS_CROSSING_WALK) {
            opening->left_radius_u =
                inset_end(map, agent, margin_u, opening->portal.left, &opening->gate.left);
            opening->right_radius_u =
                inset_end(map, agent, margin_u, opening->portal.right, &opening->gate.right);
        }
    }
    return openings;
}

/* Grazes a circle that `feet` is outside: on its left if `side` is 1, and on its right if -1. */
static NsVec3 tangent(NsVec3 feet, NsVec3 centre, float radius_u, float side)
{
    const NsVec3 toward = ns_heading(feet, centre);
    const float sine = radius_u / ns_plan_distance(feet, centre);
    return ns_along(ns_scale(toward, sqrtf(1.0f - sine * sine)), ns_left_of(toward), side * sine);
}

NsVec3 ns_opening_clamp(const NsOpening *opening, NsVec3 feet, NsVec3 heading)
{
    const NsGate portal = opening->portal;
    const NsVec3 rightward = ns_heading(portal.left, portal.right);
    const float left_u = ns_plan_distance(feet, portal.left);
    const float right_u = ns_plan_distance(feet, portal.right);
    if (ns_cross_plan(rightward, ns_sub(feet, portal.left)) > -NS_SKIN_U) {
        return heading;
    }
    if (left_u <= opening->left_radius_u) {
        return rightward;
    }
    if (right_u <= opening->right_radius_u) {
        return ns_scale(rightward, -1.0f);
    }
    const NsVec3 left = tangent(feet, portal.left, opening->left_radius_u, -1.0f);
    const NsVec3 right = tangent(feet, portal.right, opening->right_radius_u, 1.0f);
    if (ns_cross_plan(right, left) < 0.0f) {
        return left_u < right_u ? left : right;
    }
    if (ns_cross_plan(right, heading) >= 0.0f && ns_cross_plan(heading, left) >= 0.0f) {
        return heading;
    }
    return ns_dot(heading, left) > ns_dot(heading, right) ? left : right;
}
