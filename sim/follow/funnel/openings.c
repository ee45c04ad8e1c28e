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

static bool fits(const NsMap *map, const NsAgent *agent, NsVec3 feet)
{
    return !ns_world_sweep(&map->world, ns_agent_hull_above_step(agent), feet, feet).starts_inside;
}

/* Moves one end of a lane to where the gate ends, and returns the radius to keep from the portal's.
 * If the body fits a margin in from that, the mesh allows for it already. If not, the mesh reaches
 * the wall, which the lane clears; one that has not been moved in is moved by the radius. */
static float inset_end(const NsMap *map, const NsAgent *agent, float margin_u, NsGate portal,
                       NsVec3 *lane_end)
{
    const float width_u = ns_max(ns_plan_distance(portal.left, portal.right), NS_SKIN_U);
    const NsVec3 near = ns_lerp(portal.left, portal.right, ns_min(margin_u / width_u, 0.5f));
    if (fits(map, agent, near)) {
        *lane_end = near;
        return 0.0f;
    }
    if (ns_plan_distance(portal.left, *lane_end) <= margin_u) {
        *lane_end = ns_lerp(portal.left, portal.right,
                            ns_min((agent->half_width_u + margin_u) / width_u, 0.5f));
    }
    return ns_min(agent->half_width_u, ns_plan_distance(portal.left, *lane_end));
}

static void inset(const NsMap *map, const NsAgent *agent, float margin_u, NsOpening *opening)
{
    const NsGate portal = opening->portal;
    NsGate *gate = &opening->gate;
    opening->left_radius_u = inset_end(map, agent, margin_u, portal, &gate->left);
    opening->right_radius_u =
        inset_end(map, agent, margin_u, (NsGate){portal.right, portal.left}, &gate->right);
    if (ns_dot(ns_sub(gate->right, gate->left), ns_sub(portal.right, portal.left)) < 0.0f) {
        gate->left = gate->right = ns_lerp(gate->left, gate->right, 0.5f);
    }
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
        if (link->kind == NS_LINK_PORTAL && opening->crossing != NS_CROSSING_NONE) {
            inset(map, agent, margin_u, opening);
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
