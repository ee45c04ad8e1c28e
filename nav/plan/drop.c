#include "nav/plan/drop.h"

static const float SEARCH_STEP_U = 10.0f;

enum { SEARCH_STEPS = 8 };

bool ns_find_drop(const NsWorld *world, const NsMesh *mesh, const NsAgent *agent,
                  const NsLink *link, NsVec3 portal, NsVec3 *top, NsVec3 *landing)
{
    const float landing_z = ns_area_height(ns_mesh_area(mesh, link->to), portal);
    /* Measured from the plane of the area left, so that a slope which carries on is no drop. */
    if ((portal.z - landing_z) * ns_mesh_area(mesh, link->from)->normal.z <= agent->step_u) {
        return false;
    }
    const NsBox box =
        ns_hull(agent->half_width_u + NS_DROP_CLEARANCE_U, agent->step_u, agent->crouch_height_u);
    *top = portal;
    for (int i = 1;
         i <= SEARCH_STEPS &&
         ns_hit_something(ns_world_sweep(world, box, *top, ns_at_height(*top, landing_z - 1)));
         i++) {
        *top = ns_along(portal, link->outward, SEARCH_STEP_U * (float)i);
    }
    const NsVec3 above = ns_raised(*top, agent->step_u);
    const NsVec3 below = ns_at_height(*top, landing_z - agent->max_jump_u);
    const NsHit ground = ns_world_sweep(world, ns_agent_hull(agent, true), above, below);
    *landing = ns_hit_position(ground, above, below);
    return ns_hit_something(ground) && landing->z < top->z - agent->step_u;
}
