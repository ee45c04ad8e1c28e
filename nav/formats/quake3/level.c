#include "nav/formats/quake3/level.h"

#include <string.h>

const char *ns_q3_place(const NsQ3Level *level, int entity)
{
    const NsEntity *item = &level->entities.items[entity];
    return ns_arena_printf(&level->map->arena, "%s: line %d%s: entity %d (%s)", level->path,
                           item->line, level->is_compiled ? " of its entity text" : "", entity,
                           ns_entity_text(item, "classname"));
}

const char *ns_q3_name(const NsQ3Level *level, int entity)
{
    return ns_arena_printf(&level->map->arena, "%s *%d",
                           ns_entity_text(&level->entities.items[entity], "classname"),
                           level->placings[entity].model);
}

float ns_q3_number_or(const NsEntity *entity, const char *key, float usual)
{
    const float value = ns_entity_number(entity, key, 0.0f);
    return value != 0.0f ? value : usual;
}

bool ns_q3_is_in_game(const NsQ3Level *level, const NsEntity *entity)
{
    const bool teams = level->source->for_teams;
    const char *type = teams ? "ctf" : "ffa";
    const NsEntityField *only = ns_entity_field(entity, "gametype");
    return level->source->for_cars ||
           (ns_entity_number(entity, teams ? "notteam" : "notfree", 0.0f) == 0.0f &&
            (only == NULL || strstr(only->value, type) != NULL) &&
            strstr(ns_entity_text(entity, "!gametype"), type) == NULL);
}

int ns_q3_team_leader(const NsQ3Level *level, int entity)
{
    const char *team = ns_entity_text(&level->entities.items[entity], "team");
    int leader = team[0] != '\0' ? 0 : entity;
    while (strcmp(ns_entity_text(&level->entities.items[leader], "team"), team) != 0) {
        leader++;
    }
    return leader;
}

NsVolume ns_q3_add_volume(const NsQ3Level *level, int entity, const char *name)
{
    const NsQ3Placing placing = level->placings[entity];
    NsShape shape =
        placing.model > 0 ? level->models.shape(level->models.source, placing.model) : (NsShape){0};
    const NsPose pose = ns_pose_at(placing.origin);
    const NsVolume volume =
        ns_world_add_shape(&level->map->world, 0, &shape, &pose, (NsSolidInfo){.name = name});
    ns_shape_free(&shape);
    return volume;
}
