/* The body that a mesh is made for and routes are planned for: its size, and what it can climb. */
#ifndef NS_SPACE_AGENT_H
#define NS_SPACE_AGENT_H

#include "nav/base/vec.h"

/* The size and reach of whoever uses a mesh. */
typedef struct NsAgent {
    float half_width_u;
    float height_u, crouch_height_u;
    float step_u;
    float max_jump_u;   /* rises of this much or more are refused */
    float death_drop_u; /* drops of more than this are refused */
    float ground_normal_z_min;
    float unit_u;    /* the length that its game calls 1, in files that have no unit of their own */
    int fits_bake;   /* 1 if a bake's cells follow from these sizes, where nothing chose them */
    int is_cylinder; /* 1 if it is the cylinder within its hull, and not the whole box */
} NsAgent;

/* The rise over the run of the steepest ground that it walks. */
static inline float ns_agent_steepest(const NsAgent *agent)
{
    const float z = ns_max(agent->ground_normal_z_min, 0.05f);
    return sqrtf(1.0f - z * z) / z;
}

/* How far its feet may be from the height of the ground that it stands on. A cylinder's rim holds
 * it up on a slope, often by more than its step. A box is taken to have a step that covers that. */
static inline float ns_agent_level_u(const NsAgent *agent)
{
    return agent->is_cylinder
               ? agent->step_u + agent->half_width_u * ns_min(ns_agent_steepest(agent), 1.0f)
               : agent->step_u;
}

static inline NsBox ns_agent_hull(const NsAgent *agent, bool crouched)
{
    return ns_hull(agent->half_width_u, 0.0f, crouched ? agent->crouch_height_u : agent->height_u);
}

/* The crouched hull, less what can be stepped over. */
static inline NsBox ns_agent_hull_above_step(const NsAgent *agent)
{
    return ns_hull(agent->half_width_u, agent->step_u, agent->crouch_height_u);
}

#endif
