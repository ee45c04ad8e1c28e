#include "sim/parts/followers/funnel/openings.h"

#include "sim/core/stage/stage.h"

static const float PACE_HALF_WIDTHS = 0.125f;

enum { PACES_MAX = 16 };

static NsCrossing crossing_of(const NsMap *map, const NsLink *link, const NsAgent *agent)
{
    if (!ns_link_is_on_foot(map, link, agent)) {
        return NS_CROSSING_NONE;
    }
    return link->kind == NS_LINK_FALL || link->rise_u < -agent->step_u ? NS_CROSSING_DROP
                                                                       : NS_CROSSING_WALK;
}

/* A mesh may go on to where only a corner of the hull is left on a ledge. */
static bool fits(const NsMap *map, const NsAgent *agent, NsVec3 feet)
{
    return !ns_world_sweep_agent(&map->world, agent, ns_agent_hull_above_step(agent), feet, feet)
                .starts_inside &&
           ns_hit_something(
               ns_world_sweep(&map->world, ns_hull(agent->half_width_u / 2, 0.0f, 1.0f),
                              ns_raised(feet, agent->step_u), ns_raised(feet, -2 * agent->step_u)));
}

/* How far in from the portal's left end the gate ends. Where the body fits, the mesh allows for it
 * already and the margin is enough. Where it does not, the mesh reaches the wall: the lane is meant
 * to clear that, and is made narrower if the world says otherwise. */
static float inset_of(const NsMap *map, const NsAgent *agent, float margin_u, NsGate portal,
                      NsVec3 lane_end, float *radius_u)
{
    const float width_u = ns_max(ns_distance_2d(portal.left, portal.right), NS_SKIN_U);
    if (fits(map, agent, ns_lerp(portal.left, portal.right, ns_min(margin_u / width_u, 0.5f)))) {
        return margin_u;
    }
    const NsVec3 on_portal = ns_nearest_on_segment_2d(portal.left, portal.right, lane_end);
    const float lane_u = ns_max(ns_distance_2d(portal.left, on_portal), margin_u);
    float inset_u = lane_u;
    for (int pace = 0; pace <= PACES_MAX; pace++) {
        const float tried_u = lane_u + PACE_HALF_WIDTHS * agent->half_width_u * (float)pace;
        if (tried_u <= width_u &&
            fits(map, agent, ns_lerp(portal.left, portal.right, tried_u / width_u))) {
            inset_u = tried_u + (pace > 0 ? margin_u : 0.0f);
            break;
        }
    }
    *radius_u = ns_min(agent->half_width_u + margin_u, inset_u);
    return inset_u;
}

static void inset(const NsMap *map, const NsAgent *agent, float margin_u, NsOpening *opening)
{
    const NsGate portal = opening->portal;
    const float width_u = ns_max(ns_distance_2d(portal.left, portal.right), NS_SKIN_U);
    float left_u =
        inset_of(map, agent, margin_u, portal, opening->gate.left, &opening->left_radius_u);
    float right_u = width_u - inset_of(map, agent, margin_u, (NsGate){portal.right, portal.left},
                                       opening->gate.right, &opening->right_radius_u);
    if (left_u > right_u) {
        left_u = right_u = ns_clamp((left_u + right_u) / 2, 0.0f, width_u);
    }
    opening->gate = (NsGate){ns_lerp(portal.left, portal.right, left_u / width_u),
                             ns_lerp(portal.left, portal.right, right_u / width_u)};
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
        if (link->kind == NS_LINK_PORTAL && link->ladder == NS_NO_LADDER) {
            inset(map, agent, margin_u, opening);
        }
    }
    return openings;
}

bool ns_is_through(const NsLink *link, NsVec3 feet, float slack_u)
{
    const NsVec3 offset =
        ns_sub(feet, ns_nearest_on_segment_2d(link->portal[0], link->portal[1], feet));
    return ns_dot(offset, link->outward) >= 0.0f &&
           fabsf(ns_cross_2d(offset, link->outward)) <= slack_u;
}

NsVec3 ns_graze(NsVec3 feet, NsVec3 centre, float radius_u, float side)
{
    const NsVec3 toward = ns_heading(feet, centre);
    const float sine = radius_u / ns_max(ns_distance_2d(feet, centre), ns_max(radius_u, NS_SKIN_U));
    return ns_along(ns_scale(toward, sqrtf(1.0f - sine * sine)), ns_left_of(toward), side * sine);
}

NsVec3 ns_opening_clamp(const NsOpening *opening, NsVec3 feet, NsVec3 heading)
{
    const NsGate portal = opening->portal;
    const NsVec3 rightward = ns_heading(portal.left, portal.right);
    const float left_u = ns_distance_2d(feet, portal.left);
    const float right_u = ns_distance_2d(feet, portal.right);
    if (ns_cross_2d(rightward, ns_sub(feet, portal.left)) > -NS_SKIN_U) {
        return heading;
    }
    if (left_u <= opening->left_radius_u) {
        return rightward;
    }
    if (right_u <= opening->right_radius_u) {
        return ns_scale(rightward, -1.0f);
    }
    const NsVec3 left = ns_graze(feet, portal.left, opening->left_radius_u, -1.0f);
    const NsVec3 right = ns_graze(feet, portal.right, opening->right_radius_u, 1.0f);
    if (ns_cross_2d(right, left) < 0.0f) {
        return left_u < right_u ? left : right;
    }
    if (ns_cross_2d(right, heading) >= 0.0f && ns_cross_2d(heading, left) >= 0.0f) {
        return heading;
    }
    return ns_dot(heading, left) > ns_dot(heading, right) ? left : right;
}
