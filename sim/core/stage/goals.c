/* Goals for a map that has none: the centre of each area. A bake may leave a whole hall as two
 * triangles, and trips between their centres would miss most of it. So an engine's character is
 * also sent to points that are spread evenly over the ground. */
#include "sim/core/stage/stage.h"

static const float SPACING_RADII = 4.0f;

/* Each row and column is shifted by this much more, so that few trips run along an axis. */
static const float GOLDEN_SHIFT = 0.618034f;

/* On a larger level they are further apart. */
enum { SPREAD_GOALS_MAX = 4096 };

/* Returns whether it would do, but that not every arm's mesh reaches it. */
static bool offer(NsStage *stage, NsVec3 point)
{
    NsVec3 feet;
    bool usable = ns_stage_stand(stage, point, true, &feet) && !ns_stage_is_unsafe(stage, feet);
    for (int i = stage->scattered_from; i < stage->props.count && usable; i++) {
        usable = !ns_box_contains(ns_stage_prop_surround(stage, &stage->props.items[i]), feet);
    }
    if (usable && ns_stage_is_common_ground(stage, feet)) {
        NS_PUSH(stage->goals, feet);
        return false;
    }
    return usable;
}

static float shift_of(int line)
{
    const float shift = (float)line * GOLDEN_SHIFT;
    return shift - floorf(shift);
}

/* One lattice covers the level. Returns how many points were left out. */
static int spread_over(NsStage *stage, const NsArea *area, float spacing_u)
{
    const NsVec3 low = ns_scale(area->bounds.min, 1.0f / spacing_u);
    const NsVec3 high = ns_scale(area->bounds.max, 1.0f / spacing_u);
    int left_out = 0;
    for (int row = (int)floorf(low.y); row <= (int)floorf(high.y); row++) {
        for (int column = (int)floorf(low.x); column <= (int)floorf(high.x); column++) {
            const NsVec3 point = ns_scale(
                ns_vec((float)column + shift_of(row), (float)row + shift_of(column), 0), spacing_u);
            if (ns_area_contains(area, point)) {
                left_out += offer(stage, ns_area_nearest(area, point));
            }
        }
    }
    return left_out;
}

static void add_goals(NsStage *stage, uint32_t avoided)
{
    const NsMesh *mesh = ns_stage_mesh(stage);
    const NsAgent *agent = &stage->profile.agent;
    const float spacing_u = ns_max(
        SPACING_RADII * agent->half_width_u,
        (float)sqrt(ns_stage_ground_u2(stage, stage->reach[stage->task_mesh]) / SPREAD_GOALS_MAX));
    int left_out = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        if (ns_stage_reach(stage, i) == NS_REACH_INSIDE && !(area->flags & avoided)) {
            left_out += offer(stage, area->centre);
            left_out += agent->is_cylinder ? spread_over(stage, area, spacing_u) : 0;
        }
    }
    if (left_out > 0 && stage->goals.count > 0) {
        stage->goals_left_out = left_out;
        NS_STAGE_WARN(stage,
                      "%s: goals left out, on scraps of ground that not every arm's mesh reaches: "
                      "%d of %d (see navsweep map diff).",
                      stage->map->name, left_out, left_out + stage->goals.count);
    }
}

void ns_stage_derive_goals(NsStage *stage)
{
    add_goals(stage, NS_AREA_UNDER_WATER);
    if (stage->goals.count == 0) {
        add_goals(stage, 0);
    }
}
