#include "sim/core/stage/standing_place.h"

/* Samples on each side of the centre. */
enum { RINGS = 8 };

typedef struct Search {
    const NsStage *stage;
    const NsArea *area;
    NsStandingPlace best;
} Search;

/* A mesh may run up to a wall, which the hull's middle stays half its width from. */
static void try_point(Search *search, NsVec3 point)
{
    const NsWorld *world = &search->stage->map->world;
    const NsAgent *agent = &search->stage->profile.agent;
    const NsVec3 on_area = ns_area_nearest(search->area, point);
    const NsBox reach = ns_box_grown(ns_box(on_area, on_area), agent->half_width_u, 0.0f);
    const NsVec3 centre = search->area->centre;
    point.z = on_area.z;
    if (!ns_box_contains(reach, point) ||
        (search->best.found &&
         ns_distance_2d(point, centre) >= ns_distance_2d(search->best.feet, centre))) {
        return;
    }
    NsVec3 feet;
    if (!ns_hit_something(
            ns_world_sweep_agent(world, agent, ns_agent_hull(agent, true), on_area,
                                 ns_raised(on_area, -1.5f * ns_agent_level_u(agent))))) {
        search->best.in_the_air = true;
    } else if (ns_stage_stand(search->stage, point, true, &feet)) {
        const bool unsafe = ns_stage_is_unsafe(search->stage, feet);
        search->best.unsafe |= unsafe;
        search->best.found |= !unsafe;
        search->best.feet = unsafe ? search->best.feet : feet;
    }
}

NsStandingPlace ns_stage_standing_place(const NsStage *stage, const NsMesh *mesh, int index)
{
    const NsArea *area = ns_mesh_area(mesh, index);
    Search search = {.stage = stage, .area = area};
    const NsBox box = ns_box_grown(area->bounds, stage->profile.agent.half_width_u, 0.0f);
    const NsVec3 pace = ns_scale(ns_sub(box.max, box.min), 0.499f / RINGS);
    try_point(&search, area->centre);
    for (int ring = 1; ring <= RINGS && !search.best.found; ring++) {
        for (int row = -ring; row <= ring; row++) {
            for (int column = -ring; column <= ring; column += abs(row) == ring ? 1 : 2 * ring) {
                try_point(&search, ns_add(ns_box_centre(box),
                                          ns_vec(pace.x * (float)column, pace.y * (float)row, 0)));
            }
        }
    }
    for (int i = 0; i < area->link_count; i++) {
        search.best.launches |= ns_link_carries(ns_mesh_link(mesh, index, i));
    }
    return search.best;
}
