#include "nav/infer/fit.h"

static const float COLUMN_PACE_U = 2.0f;

enum { COLUMN_PACES_OUT = 16, COLUMN_PACES_ASIDE = 8 };

/* The ends are left out, as the floors there are meant to be near. */
static bool is_clear(const NsWorld *world, const NsAgent *agent, const NsLadder *ladder,
                     NsVec3 column)
{
    const NsVec3 low = ns_at_height(column, ladder->bottom.z + agent->step_u);
    return !ns_hit_something(ns_world_sweep(world, ns_agent_hull(agent, true), low,
                                            ns_at_height(column, ns_max(ladder->top.z, low.z))));
}

void ns_fit_ladders(NsMesh *mesh, const NsWorld *world, const NsAgent *agent)
{
    for (int i = 0; i < mesh->ladders.count; i++) {
        const NsLadder ladder = mesh->ladders.items[i];
        float nearest_u = INFINITY;
        for (int out = 0; out <= COLUMN_PACES_OUT; out++) {
            for (int aside = -COLUMN_PACES_ASIDE; aside <= COLUMN_PACES_ASIDE; aside++) {
                const NsVec3 shift = ns_scale(ns_along(ns_scale(ladder.normal, (float)out),
                                                       ns_left_of(ladder.normal), (float)aside),
                                              COLUMN_PACE_U);
                if (ns_length(shift) < nearest_u &&
                    is_clear(world, agent, &ladder, ns_add(ladder.column, shift))) {
                    nearest_u = ns_length(shift);
                    ns_mesh_move_ladder_column(mesh, i, ns_add(ladder.column, shift));
                }
            }
        }
    }
}
