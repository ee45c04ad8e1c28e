#include "nav/plan/drop.h"

static const float SEARCH_STEP_U = 10.0f;
static const float LINE_START_U = 35.5f;      /* above the lower area */
static const float LINE_HALF_WIDTH_U = 0.01f; /* with none, it would pass through a grate */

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
    /* Inferred solids bound the hull's feet, so there the hull is itself the thin line. */
    const NsBox line = world->inferred_half_width_u > 0.0f ? ns_agent_hull(agent, true)
                                                           : ns_hull(LINE_HALF_WIDTH_U, 0.0f, 0.0f);
    const NsVec3 above = ns_at_height(*top, landing_z + LINE_START_U);
    const NsVec3 below = ns_at_height(*top, ns_min(world->bounds.min.z, landing_z) - 1);
    const NsHit ground = ns_world_sweep(world, line, above, below);
    *landing = ns_hit_position(ground, above, below);
    return ns_hit_something(ground) && landing->z < top->z - agent->step_u;
}
