#include "nav/map/platform.h"

NsBox ns_platform_shaft(const NsMover *mover)
{
    return ns_box_union(ns_box_moved(mover->volume.bounds, ns_platform_stop(mover, 0)),
                        ns_box_moved(mover->volume.bounds, ns_platform_stop(mover, 1)));
}

NsVec3 ns_platform_deck(const NsMap *map, const NsMover *mover, const NsAgent *agent)
{
    const NsVolume *volume = &mover->volume;
    const NsVec3 above = ns_at_height(ns_box_centre(volume->bounds), volume->bounds.max.z + 1.0f);
    const NsVec3 below = ns_at_height(above, volume->bounds.min.z);
    const NsSweep down = ns_sweep(ns_agent_hull(agent, true), above, below);
    NsHit hit = ns_no_hit();
    for (int i = 0; i < volume->solid_count; i++) {
        ns_solid_sweep(&map->world.shapes.items[volume->first_solid + i], map->world.planes.items,
                       &down, &hit);
    }
    return ns_hit_position(hit, above, below);
}

float ns_platform_round_trip_s(const NsMover *mover)
{
    return mover->kind == NS_MOVER_BOBBING ? mover->travel_s
                                           : 2 * (mover->travel_s + mover->wait_s);
}

static NsBox nearer(NsBox best, NsBox box, const NsAgent *agent, NsVec3 feet)
{
    const bool is_level = box.max.z > feet.z && box.min.z < feet.z + agent->height_u;
    return is_level &&
                   (best.min.x > best.max.x || ns_distance(ns_box_nearest(box, feet), feet) <
                                                   ns_distance(ns_box_nearest(best, feet), feet))
               ? box
               : best;
}

NsBox ns_platform_caller(const NsMap *map, int mover, const NsAgent *agent, NsVec3 feet)
{
    NsBox best = ns_box_empty();
    for (int i = 0; i < map->switches.count; i++) {
        if (ns_targets_include(map->switches.items[i].targets, mover)) {
            best = nearer(best, map->switches.items[i].volume.bounds, agent, feet);
        }
    }
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *button = &map->movers.items[i];
        if (button->kind == NS_MOVER_BUTTON && !button->is_shot &&
            ns_targets_include(button->targets, mover)) {
            best = nearer(best, button->bounds, agent, feet);
        }
    }
    return best;
}
