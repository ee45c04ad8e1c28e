#include "nav/formats/doors.h"

/* A leaf moves by jumps, as each place needs bevels of its own. */
enum { OPENING_STAGES = 6 };

static const float DOORWAY_U = 48.0f;

static NsVolume add_leaf(NsMap *map, const NsDoorSpec *spec, float opened)
{
    const NsPose pose = ns_pose_turned(spec->origin, ns_along(spec->degrees, spec->swing, opened));
    NsSolidInfo info = {.name = spec->name,
                        .in_mesh =
                            spec->in_mesh && opened == (spec->door.starts_open ? 1.0f : 0.0f)};
    if (ns_door_swings(&spec->door)) {
        info.kind = NS_SOLID_DOOR;
        info.hinge = pose.origin;
        info.leaf_direction =
            ns_heading(pose.origin, ns_box_centre(ns_shape_bounds(spec->shape, &pose)));
    }
    return ns_world_add_shape(&map->world, 0, spec->shape, &pose, info);
}

int ns_map_add_door(NsMap *map, const NsDoorSpec *spec)
{
    const NsVolume closed = add_leaf(map, spec, 0.0f);
    if (closed.solid_count == 0) {
        return NS_NO_INDEX;
    }
    NsDoor door = spec->door;
    const bool swings = ns_door_swings(&door);
    door.last_stage = swings ? OPENING_STAGES : 1;
    door.opening_s = ns_clamp(door.opening_s, 0.0f, 60.0f);
    door.reach = ns_box_grown(closed.bounds, swings ? DOORWAY_U : 2.0f, 0.0f);
    NsVolume *leaves = NS_ARENA_NEW(&map->arena, NsVolume, 2 * door.last_stage + 1);
    leaves += door.last_stage;
    for (int stage = door.either_way ? -door.last_stage : 0; stage <= door.last_stage; stage++) {
        leaves[stage] = stage == 0 ? closed
                        : swings   ? add_leaf(map, spec, (float)stage / (float)door.last_stage)
                                   : (NsVolume){ns_box_empty(), 0, 0};
    }
    door.leaves = leaves;
    NS_PUSH(map->doors, door);
    return map->doors.count - 1;
}
