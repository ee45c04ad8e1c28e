#include "nav/map/map.h"

void ns_map_free(NsMap *map)
{
    ns_world_free(&map->world);
    ns_mesh_free(&map->mesh);
    for (int i = 0; i < map->other_meshes.count; i++) {
        ns_mesh_free(&map->other_meshes.items[i]);
    }
    free(map->other_meshes.items);
    ns_track_free(&map->track);
    free(map->props.items);
    free(map->hazards.items);
    free(map->obstacles.items);
    free(map->triggers.items);
    free(map->doors.items);
    free(map->movers.items);
    free(map->door_numbers.items);
    free(map->wiring.entities.items);
    free(map->wiring.outputs.items);
    free(map->unmodelled.items);
    free(map->switches.items);
    free(map->liquids.items);
    free(map->items.items);
    free(map->markers.items);
    free(map->connections.items);
    free(map->facts.counts.items);
    free(map->missing_models.items);
    free(map->warnings.items);
    ns_arena_free(&map->arena);
    *map = (NsMap){0};
}

int ns_map_mover_of_model(const NsMap *map, int model)
{
    for (int i = 0; i < map->movers.count && model > 0; i++) {
        if (map->movers.items[i].model == model) {
            return i;
        }
    }
    return NS_NO_MOVER;
}

int ns_map_count_markers(const NsMap *map, NsMarkerKind kind)
{
    int count = 0;
    for (int i = 0; i < map->markers.count; i++) {
        count += map->markers.items[i].kind == kind;
    }
    return count;
}

void ns_map_add_count(NsMap *map, const char *group, const char *key, int value)
{
    const NsCount count = {group, key, value};
    NS_PUSH(map->facts.counts, count);
}
