#include "nav/formats/doors.h"

/* A leaf moves by jumps, as each place needs bevels of its own. */
enum { OPENING_STAGES = 6 };

static NsVolume add_leaf(NsMap *map, const NsDoorSpec *spec, float opened)
{
    const bool swings = spec->motion == NS_DOOR_SWINGS;
    const NsPose pose = ns_pose_turned(ns_along(spec->origin, spec->travel, swings ? 0 : opened),
                                       ns_along(spec->degrees, spec->travel, swings ? opened : 0));
    NsSolidInfo info = {.kind = swings                           ? NS_SOLID_DOOR
                                : spec->motion == NS_DOOR_SLIDES ? NS_SOLID_SLIDING_DOOR
                                                                 : NS_SOLID_PLAIN,
                        .name = spec->name};
    if (swings) {
        info.hinge = pose.origin;
        info.leaf_direction =
            ns_heading(pose.origin, ns_box_centre(ns_shape_bounds(spec->shape, &pose)));
    }
    return ns_world_add_shape(&map->world, 0, spec->shape, &pose, info);
}

void ns_map_add_door(NsMap *map, const NsDoorSpec *spec)
{
    const NsVolume closed = add_leaf(map, spec, 0.0f);
    if (closed.solid_count == 0) {
        return;
    }
    const bool breaks = spec->motion == NS_DOOR_BREAKS;
    NsDoor door = {.last_stage = breaks ? 1 : OPENING_STAGES,
                   .opening_s = ns_clamp(spec->opening_s, 0.0f, 60.0f),
                   .wait_s = breaks ? -1.0f : ns_min(spec->wait_s, 86400.0f),
                   .breaks = breaks,
                   .starts_open = spec->starts_open,
                   .either_way = spec->either_way && !breaks,
                   .reach = ns_box(ns_sub(closed.bounds.min, spec->reach_u),
                                   ns_add(closed.bounds.max, spec->reach_u))};
    NsVolume *leaves = NS_ARENA_NEW(&map->arena, NsVolume, 2 * door.last_stage + 1);
    leaves += door.last_stage;
    for (int stage = door.either_way ? -door.last_stage : 0; stage <= door.last_stage; stage++) {
        leaves[stage] = stage == 0 ? closed
                        : breaks   ? (NsVolume){ns_box_empty(), 0, 0}
                                   : add_leaf(map, spec, (float)stage / (float)door.last_stage);
    }
    door.leaves = leaves;
    NS_PUSH(map->doors, door);
}
