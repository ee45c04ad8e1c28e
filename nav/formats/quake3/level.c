#include "nav/formats/quake3/level.h"

const char *ns_q3_place(const NsQ3Level *level, int entity)
{
    const NsEntity *item = &level->entities.items[entity];
    return ns_arena_printf(&level->map->arena, "%s: line %d%s: entity %d (%s)", level->path,
                           item->line, level->is_compiled ? " of its entity text" : "", entity,
                           ns_entity_text(item, "classname"));
}

NsVolume ns_q3_add_volume(const NsQ3Level *level, int entity, const char *name)
{
    const NsQ3Placing placing = level->placings[entity];
    NsShape shape = placing.model > 0
                        ? level->models.shape(level->models.source, placing.model, false)
                        : (NsShape){0};
    const NsPose pose = ns_pose_at(placing.origin);
    const NsVolume volume =
        ns_world_add_shape(&level->map->world, 0, &shape, &pose, (NsSolidInfo){.name = name});
    ns_shape_free(&shape);
    return volume;
}
