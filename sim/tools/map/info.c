/* What a map holds. */
#include "nav/map/reach.h"
#include "sim/report/document/document.h"
#include "sim/tools/map/map.h"

static void add_counts(cJSON *info, const NsCount *counts, int count)
{
    for (int i = 0; i < count; i++) {
        const char *group = counts[i].group;
        cJSON *parent = group != NULL ? cJSON_GetObjectItem(info, group) : info;
        cJSON_AddNumberToObject(parent != NULL ? parent : cJSON_AddObjectToObject(info, group),
                                counts[i].key, counts[i].value);
    }
}

/* Turning a box to the file's axes swaps two of its ends. */
static void add_bounds(cJSON *info, const NsMap *map)
{
    NsBox box = map->facts.bounds;
    if (map->frame.y_up) {
        box = ns_box(ns_vec(box.min.x, box.max.y, box.min.z),
                     ns_vec(box.max.x, box.min.y, box.max.z));
    }
    cJSON *bounds = cJSON_AddArrayToObject(info, "bounds");
    cJSON_AddItemToArray(bounds, ns_map_position_json(map, box.min));
    cJSON_AddItemToArray(bounds, ns_map_position_json(map, box.max));
}

static int count_reachable(const NsMesh *mesh, const NsAgent *agent)
{
    NsReach *reach = NS_NEW(NsReach, mesh->areas.count);
    const int count = ns_mesh_reach(mesh, agent, reach);
    free(reach);
    return count;
}

static int count_doors(const NsMap *map)
{
    int count = map->doors.count;
    for (int i = 0; i < map->movers.count; i++) {
        count += map->movers.items[i].kind == NS_MOVER_DOOR;
    }
    return count;
}

static void add_track(cJSON *info, const NsTrack *track, NsMapUse use, const NsTrackCheck *race)
{
    ns_json_add_text(info, "mode", use == NS_USE_RACING ? "race" : "autoball");
    const NsCount counts[] = {{NULL, "nodes", track->nodes.count},
                              {NULL, "checkpoints", track->checkpoints.count},
                              {NULL, "car_starts", track->slots.count},
                              {NULL, "pickups", track->pickups.count},
                              {NULL, "fuel_zones", track->fuel_zones.count},
                              {NULL, "ball_goals", track->goals.count}};
    add_counts(info, counts, NS_COUNT_OF(counts));
    if (use == NS_USE_RACING) {
        ns_track_add_variants(info, race);
    }
}

cJSON *ns_map_info_data(const NsMap *map, const NsAgent *agent, NsMapUse use,
                        const NsTrackCheck *race)
{
    cJSON *info = cJSON_CreateObject();
    ns_json_add_text(info, "name", map->name);
    ns_json_add_text(info, "format", map->facts.format);
    ns_json_add_text(info, "geometry", map->inferred ? "inferred" : "real");
    ns_json_add_text(info, "geometry_file", map->geometry_path);
    ns_json_add_text(info, "mesh",
                     agent == NULL            ? "none"
                     : map->mesh_path != NULL ? "stored"
                                              : "baked");
    ns_json_add_text(info, "mesh_file", agent == NULL ? NULL : map->mesh_path);
    const NsCount counts[] = {
        {NULL, "version", map->facts.version},
        {NULL, "subversion", map->facts.subversion},
        {NULL, "areas", map->facts.areas},
        {NULL, "reachable_areas", agent == NULL ? 0 : count_reachable(&map->mesh, agent)},
        {NULL, "links", map->facts.links},
        {NULL, "one_way_links", map->facts.one_way_links},
        {NULL, "closed_links", map->closed_links},
        {NULL, "ladders", map->mesh.ladders.count},
        {NULL, "brushes", map->facts.brushes},
        {NULL, "spawns", ns_map_count_markers(map, NS_MARKER_SPAWN)},
        {NULL, "ghost_spawns", ns_map_count_markers(map, NS_MARKER_GHOST)},
        {NULL, "props", map->props.count},
        {NULL, "doors", count_doors(map)},
        {NULL, "movers", map->movers.count},
        {NULL, "liquids", map->liquids.count},
        {NULL, "items", map->items.count},
        {NULL, "hazards", map->hazards.count}};
    add_counts(info, counts, NS_COUNT_OF(counts));
    add_counts(info, map->facts.counts.items, map->facts.counts.count);
    add_bounds(info, map);
    if (map->frame.unit_u != 1.0f || map->frame.y_up) {
        cJSON_AddNumberToObject(info, "unit_u", round(map->frame.unit_u * 1e6) / 1e6);
        ns_json_add_text(info, "up", map->frame.y_up ? "y" : "z");
    }
    if (ns_frame_is_moved(map->frame)) {
        cJSON_AddItemToObject(info, "origin", ns_map_position_json(map, ns_vec(0, 0, 0)));
    }
    ns_map_info_add_nodes(info, map);
    ns_json_add_texts(info, "missing_models", map->missing_models.items, map->missing_models.count);
    if (map->unmodelled.count > 0) {
        ns_json_add_texts(info, "not_modelled", map->unmodelled.items, map->unmodelled.count);
    }
    if (use != NS_USE_WALKING) {
        add_track(info, &map->track, use, race);
    }
    return info;
}
