#include "sim/tools/check/data.h"

#include "sim/report/document/document.h"

cJSON *ns_map_position_json(const NsMap *map, NsVec3 position)
{
    return cJSON_CreateDoubleArray(ns_frame_rounded(map->frame, position, 1e3).axes, 3);
}

static void add_finding(cJSON *entry, const NsMap *map, const NsFinding *finding)
{
    ns_json_add_text(entry, "kind", ns_finding_name(finding->kind));
    cJSON_AddNumberToObject(entry, "area", ns_mesh_area(&map->mesh, finding->area)->id);
    if (finding->other != NS_NO_AREA) {
        cJSON_AddNumberToObject(entry, "to", ns_mesh_area(&map->mesh, finding->other)->id);
    }
    if (finding->area_count > 0) {
        cJSON_AddNumberToObject(entry, "areas", finding->area_count);
    }
    if (finding->failures > 0) {
        cJSON_AddNumberToObject(entry, "failures", finding->failures);
    }
    cJSON_AddItemToObject(entry, "position", ns_map_position_json(map, finding->position));
    ns_json_add_text(entry, "cause", finding->cause);
    ns_json_add_text(entry, "blocker", finding->blocker);
    for (int i = 0; i < NS_CULPRITS_MAX && finding->culprits[i] != NULL; i++) {
        ns_json_add_texts(entry, "culprits", &finding->culprits[i], 1);
    }
}

static cJSON *begin_result(const NsMap *map)
{
    cJSON *result = cJSON_CreateObject();
    ns_json_add_text(result, "name", map->name);
    ns_json_add_text(result, "geometry", map->inferred ? "inferred" : "real");
    return result;
}

static cJSON *summarise(const NsMap *map, const NsCheck *check)
{
    cJSON *result = begin_result(map);
    cJSON_AddNumberToObject(result, "links_walked", check->links_walked);
    cJSON_AddNumberToObject(result, "links_too_hard", check->links_beyond_body);
    cJSON_AddNumberToObject(result, "links_unwalked", check->links_unwalked);
    cJSON_AddNumberToObject(result, "slivers", check->slivers);
    cJSON_AddNumberToObject(result, "tries", check->tries);
    int counts[NS_FINDING_KIND_COUNT] = {0};
    for (int i = 0; i < check->findings.count; i++) {
        counts[check->findings.items[i].kind]++;
    }
    for (int kind = 0; kind < NS_FINDING_KIND_COUNT; kind++) {
        cJSON_AddNumberToObject(result, ns_finding_name((NsFindingKind)kind), counts[kind]);
    }
    return result;
}

cJSON *ns_check_data(const NsMap *map, const NsCheck *check)
{
    cJSON *result = summarise(map, check);
    cJSON *findings = cJSON_AddArrayToObject(result, "findings");
    for (int i = 0; i < check->findings.count; i++) {
        add_finding(ns_json_append_object(findings), map, &check->findings.items[i]);
    }
    return result;
}

static void add_course(cJSON *entry, const NsCourse *course)
{
    const NsLine *base = &course->lines[NS_LINE_BASE];
    if (course->ghost_path != NULL) {
        ns_json_add_text(entry, "ghost", course->ghost_path);
        cJSON_AddNumberToObject(entry, "ghosts", course->ghost_count);
        if (course->ghost_lap_s > 0.0f) {
            cJSON_AddNumberToObject(entry, "ghost_lap_s", round(course->ghost_lap_s * 1e3) / 1e3);
        }
    } else {
        cJSON_AddNumberToObject(entry, "routes", course->line_count);
        cJSON_AddNumberToObject(entry, "nodes", base->node_count);
    }
    cJSON_AddNumberToObject(entry, "length", roundf(base->length_u));
    if (course->is_sprint) {
        cJSON_AddTrueToObject(entry, "sprint");
    }
}

static void add_drive(cJSON *entry, const NsTestDrive *drive)
{
    cJSON_AddBoolToObject(entry, "finished", drive->finished);
    if (drive->laps > 0) {
        cJSON_AddNumberToObject(entry, "lap_s", round(drive->lap_s * 1e2) / 1e2);
    }
    cJSON_AddNumberToObject(entry, "crashes", drive->crashes);
    cJSON_AddNumberToObject(entry, "stuck", drive->stuck);
    cJSON_AddNumberToObject(entry, "resets", drive->resets);
}

void ns_track_add_variants(cJSON *fields, const NsTrackCheck *check)
{
    cJSON *list = cJSON_AddArrayToObject(fields, "variants");
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        const int first = check->variants[i].first_alike;
        const NsVariantCheck *variant = &check->variants[first];
        cJSON *entry = ns_json_append_object(list);
        ns_json_add_text(entry, "variant", NS_VARIANT_NAMES[i]);
        ns_json_add_text(entry, "source",
                         variant->error != NULL               ? "none"
                         : variant->course.ghost_path != NULL ? "ghost"
                                                              : "nodes");
        if (variant->error == NULL) {
            add_course(entry, &variant->course);
        }
        if (variant->drive.driven) {
            add_drive(entry, &variant->drive);
        }
        ns_json_add_text(entry, "same_as", first != i ? NS_VARIANT_NAMES[first] : NULL);
        ns_json_add_text(entry, "message", variant->error);
    }
}

void ns_track_add_warnings(cJSON *fields, const NsMap *map, const NsTrackCheck *check)
{
    ns_json_add_texts(fields, "warnings", map->warnings.items, map->warnings.count);
    ns_json_add_texts(fields, "warnings", check->warnings.items, check->warnings.count);
}

/* A program that reads a mesh's counts finds every key, also for a .bsp that is a track. */
static void add_absent_counts(cJSON *result, const NsMap *map)
{
    cJSON *counts = summarise(map, &(NsCheck){0});
    for (const cJSON *count = counts->child; count != NULL; count = count->next) {
        if (!cJSON_HasObjectItem(result, count->string)) {
            cJSON_AddNullToObject(result, count->string);
        }
    }
    cJSON_Delete(counts);
}

cJSON *ns_track_check_data(const NsTrackCheck *check, NsMapUse use, bool for_programs)
{
    cJSON *result = begin_result(check->map);
    ns_json_add_text(result, "mode", use == NS_USE_RACING ? "race" : "autoball");
    if (use == NS_USE_RACING) {
        ns_track_add_variants(result, check);
    }
    if (for_programs) {
        add_absent_counts(result, check->map);
        ns_track_add_warnings(result, check->map, check);
    }
    cJSON_AddNumberToObject(result, "finding_count", check->findings.count);
    cJSON *findings = cJSON_AddArrayToObject(result, "findings");
    for (int i = 0; i < check->findings.count; i++) {
        const NsTrackFinding *finding = &check->findings.items[i];
        cJSON *entry = ns_json_append_object(findings);
        ns_json_add_text(entry, "kind", NS_TRACK_FAULT_NAMES[finding->kind]);
        ns_json_add_text(entry, "variant",
                         finding->variant != NS_NO_VARIANT ? NS_VARIANT_NAMES[finding->variant]
                                                           : NULL);
        cJSON_AddItemToObject(entry, "position",
                              ns_map_position_json(check->map, finding->position));
        ns_json_add_text(entry, "cause", finding->cause);
    }
    return result;
}
