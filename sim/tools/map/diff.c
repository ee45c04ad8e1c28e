#include "sim/tools/map/diff.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/base/text.h"
#include "nav/formats/lone_mesh.h"
#include "sim/tools/check/data.h"

static const char *const SIDES[] = {[NS_OLD] = "old", [NS_NEW] = "new"};

static bool has_one_origin(const NsMapDiff *diff)
{
    return ns_within(diff->maps[NS_OLD].frame.origin, diff->either->frame.origin, 0);
}

bool ns_map_diff(NsMapDiff *diff, const NsMapFile files[2], const NsMapSource *source,
                 const NsAgent *agent, NsError *error)
{
    const int there = files[NS_NEW].format != NULL ? NS_NEW : NS_OLD;
    const NsFile *old = &files[NS_OLD].file;
    const NsFile *new = &files[NS_NEW].file;
    *diff = (NsMapDiff){.format = files[there].format, .either = &diff->maps[there]};
    if (files[NS_OLD].format != NULL && files[NS_OLD].format != diff->format) {
        return NS_FAIL(error, "%s is a %s and %s a %s; only meshes of one format can be compared",
                       old->path, files[NS_OLD].format->name, new->path, diff->format->name);
    }
    NsVec3 origin = {0};
    for (int side = 0; side < 2; side++) {
        if (files[side].format != NULL &&
            !ns_map_read_mesh_at(&diff->maps[side], &files[side], origin, source, agent, error)) {
            return false;
        }
        origin = diff->maps[side].frame.origin;
    }
    /* The new mesh may have grown out of the range that held the old. */
    if (files[NS_OLD].format != NULL && !has_one_origin(diff)) {
        ns_map_free(&diff->maps[NS_OLD]);
        if (!ns_map_read_mesh_at(&diff->maps[NS_OLD], &files[NS_OLD], origin, source, agent,
                                 error)) {
            return false;
        }
        if (!has_one_origin(diff)) {
            return NS_FAIL(error, "%s and %s lie too far apart to be compared", old->path,
                           new->path);
        }
    }
    if (files[NS_OLD].format != NULL &&
        diff->maps[NS_OLD].frame.unit_u != diff->either->frame.unit_u) {
        return NS_FAIL(error, "%s and %s were baked in different units, so cannot be compared",
                       old->path, new->path);
    }
    /* Only a scene's or a .gltf's other files are hashed here. */
    diff->has_same_bytes =
        old->size == new->size &&memcmp(old->bytes, new->bytes, old->size) == 0 &&
        diff->maps[NS_OLD].hash == diff->maps[NS_NEW].hash;
    diff->meshes = ns_mesh_diff(&diff->maps[NS_OLD].mesh, &diff->maps[NS_NEW].mesh, agent);
    return true;
}

void ns_map_diff_free(NsMapDiff *diff)
{
    ns_mesh_diff_free(&diff->meshes);
    ns_map_free(&diff->maps[NS_OLD]);
    ns_map_free(&diff->maps[NS_NEW]);
}

static const NsArea *area_on(const NsMapDiff *diff, int side, int area)
{
    return ns_graph_area(&diff->meshes.graphs[side], area);
}

static void add_id(cJSON *data, const char *key, const NsArea *area)
{
    cJSON_AddItemToArray(cJSON_GetObjectItem(data, key), cJSON_CreateNumber(area->id));
}

static void add_ids(cJSON *data, const char *key, const NsArea *first, const NsArea *second)
{
    cJSON_AddItemToArray(cJSON_GetObjectItem(data, key),
                         cJSON_CreateDoubleArray((const double[]){first->id, second->id}, 2));
}

static void describe_area(cJSON *entry, const NsMapDiff *diff, int side, int index)
{
    const NsArea *area = area_on(diff, side, index);
    NsArena scratch = {0};
    const char *attributes = diff->either->mesh.aas != NULL
                                 ? ns_name_bits(&scratch, NS_AAS_ATTRIBUTES, area->attributes)
                             : diff->format->name_attributes != NULL
                                 ? diff->format->name_attributes(&scratch, area->attributes)
                                 : NULL;
    NsBox bounds = area->bounds;
    if (diff->either->frame.y_up) { /* whose z runs against our y */
        bounds.min.y = area->bounds.max.y;
        bounds.max.y = area->bounds.min.y;
    }
    cJSON *fields = cJSON_AddObjectToObject(entry, SIDES[side]);
    cJSON_AddNumberToObject(fields, "id", area->id);
    cJSON_AddItemToObject(fields, "min", ns_map_position_json(diff->either, bounds.min));
    cJSON_AddItemToObject(fields, "max", ns_map_position_json(diff->either, bounds.max));
    cJSON_AddStringToObject(fields, "attributes", attributes != NULL ? attributes : "");
    ns_arena_free(&scratch);
}

static void add_area(cJSON *data, const NsMapDiff *diff, int side, int index)
{
    const NsAreaDiff *fate = &diff->meshes.areas[side][index];
    const NsArea *area = area_on(diff, side, index);
    if (fate->is_cut_off) {
        add_id(data, side == NS_OLD ? "areas_cut_off" : "areas_joined", area);
    }
    if (fate->twin == NS_NO_AREA) {
        add_id(data, side == NS_OLD ? "areas_removed" : "areas_added", area);
        describe_area(ns_json_append_object(cJSON_GetObjectItem(data, "areas")), diff, side, index);
        return;
    }
    if (side == NS_NEW && area_on(diff, NS_OLD, fate->twin)->id != area->id) {
        add_ids(data, "areas_renumbered", area_on(diff, NS_OLD, fate->twin), area);
    }
    if (side == NS_NEW && ns_diff_area_changed(&diff->meshes, side, index)) {
        cJSON *entry = ns_json_append_object(cJSON_GetObjectItem(data, "areas"));
        add_id(data, "areas_changed", area);
        describe_area(entry, diff, NS_OLD, fate->twin);
        describe_area(entry, diff, NS_NEW, index);
        cJSON_AddBoolToObject(entry, "reshaped", fate->is_reshaped);
    }
}

static void add_links(cJSON *data, const NsMapDiff *diff, const NsLinkDiff *both)
{
    const NsRange *ranges = both->links;
    const int named = ranges[NS_NEW].count > 0 ? NS_NEW : NS_OLD;
    const NsGraphLink *first = &diff->meshes.graphs[named].links.items[ranges[named].first];
    const NsArea *from = area_on(diff, named, first->from);
    const NsArea *to = area_on(diff, named, first->to);
    add_ids(data,
            named == NS_OLD             ? "links_removed"
            : ranges[NS_OLD].count == 0 ? "links_added"
                                        : "links_changed",
            from, to);
    cJSON *entry = ns_json_append_object(cJSON_GetObjectItem(data, "links"));
    cJSON_AddNumberToObject(entry, "from", from->id);
    cJSON_AddNumberToObject(entry, "to", to->id);
    for (int side = 0; side < 2; side++) {
        cJSON *list = ranges[side].count > 0 ? cJSON_AddArrayToObject(entry, SIDES[side]) : NULL;
        for (int i = 0; i < ranges[side].count; i++) {
            const NsGraphLink *link =
                &diff->meshes.graphs[side].links.items[ranges[side].first + i];
            cJSON *fields = ns_json_append_object(list);
            cJSON_AddStringToObject(fields, "kind", link->kind);
            cJSON_AddItemToObject(fields, "start", ns_map_position_json(diff->either, link->start));
            cJSON_AddItemToObject(fields, "end", ns_map_position_json(diff->either, link->end));
            if (link->time_cs > 0) {
                cJSON_AddNumberToObject(fields, "time_s", link->time_cs / 100.0);
            }
        }
    }
}

cJSON *ns_map_diff_data(const NsMapDiff *diff)
{
    cJSON *data = cJSON_CreateObject();
    cJSON_AddBoolToObject(data, "same_bytes", diff->has_same_bytes);
    cJSON_AddNumberToObject(data, "share_of_ground_lost",
                            round(diff->meshes.shares_lost[NS_OLD] * 1e6) / 1e6);
    cJSON_AddNumberToObject(data, "share_of_ground_gained",
                            round(diff->meshes.shares_lost[NS_NEW] * 1e6) / 1e6);
    for (const char *const *key =
             NS_NAMES("areas_added", "areas_removed", "areas_changed", "links_added",
                      "links_removed", "links_changed", "areas_cut_off", "areas_joined",
                      "areas_renumbered", "areas", "links");
         *key != NULL; key++) {
        cJSON_AddArrayToObject(data, *key);
    }
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < diff->meshes.graphs[side].boxes.areas.count; i++) {
            add_area(data, diff, side, i);
        }
    }
    for (int i = 0; i < diff->meshes.links.count; i++) {
        add_links(data, diff, &diff->meshes.links.items[i]);
    }
    return data;
}
