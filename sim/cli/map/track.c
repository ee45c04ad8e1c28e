#include "sim/cli/map/track.h"

bool ns_map_check_track(const NsMapJob *job, unsigned variants, NsTrackCheck *check, NsError *error)
{
    if (job->use == NS_USE_AUTOBALL) {
        ns_arena_check(check, &job->map);
        ns_map_print_warnings(&check->warnings);
        return true;
    }
    ns_track_check_begin(check, &job->map);
    ns_map_print_warnings(&check->warnings);
    unsigned distinct = 0;
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        distinct |= (unsigned)ns_variant_is_in(variants, i) << check->variants[i].first_alike;
    }
    bool ok = true;
    for (int i = 0; i < NS_VARIANT_COUNT && ok; i++) {
        if (ns_variant_is_in(distinct, i) && ns_track_check_has_course(check, i)) {
            ns_track_check_lines(check, i);
            ok = ns_track_check_drive(check, i, &job->overrides, error);
        }
    }
    return ok;
}

bool ns_map_require_races(const NsTrackCheck *check, unsigned variants, NsError *error)
{
    const char *lack = NULL;
    bool any = false;
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        const NsVariantCheck *variant = &check->variants[check->variants[i].first_alike];
        if (!ns_variant_is_in(variants, i)) {
            continue;
        }
        if (variant->exists && variant->error != NULL) {
            return NS_FAIL(error, "%s", variant->error);
        }
        any |= variant->exists;
        lack = lack != NULL ? lack : variant->error;
    }
    return any || lack == NULL || NS_FAIL(error, "%s", lack);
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

void ns_map_add_variants(cJSON *fields, const NsTrackCheck *check)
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
