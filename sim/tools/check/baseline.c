#include "sim/tools/check/baseline.h"

#include <string.h>

#include "nav/map/finding.h"
#include "sim/report/spots/spots.h"

/* Ids change when a mesh is made again, so a finding is also known by its place. */
static const float SAME_PLACE_U = 48.0f;

/* Solids are numbered afresh when a map is compiled, but a bot still meets them at one point. */
static const float SAME_POINT_U = 8.0f;

typedef struct Known {
    const char *kind, *variant;
    const char *culprits[NS_CULPRITS_MAX]; /* see NsFinding */
    double area, to;
    NsVec3 position;
    int area_count;
    bool is_spot, claimed;
} Known;

typedef NS_LIST(Known) KnownList;

static void read_culprits(NsJson *json, const cJSON *entry, Known *known)
{
    /* A track's cause is a sentence, with the speed and the lap in it. */
    const cJSON *cause = isnan(known->area) ? NULL : ns_json_get(entry, "cause");
    known->culprits[0] =
        ns_json_text(json, ns_json_get(entry, "blocker"), ns_json_text(json, cause, ""));
    const cJSON *list = ns_json_array(json, ns_json_get(entry, "culprits"));
    for (int i = 0; i < cJSON_GetArraySize(list) && i < NS_CULPRITS_MAX; i++) {
        known->culprits[i] = ns_json_text(json, cJSON_GetArrayItem(list, i), "");
    }
}

static KnownList read_known(NsJson *json, const cJSON *entries, const NsMap *map)
{
    KnownList list = {0};
    if (entries == NULL) {
        ns_json_fail(json, json->root, "expected the output of map check --format json");
    }
    for (const cJSON *entry = cJSON_GetArrayItem(entries, 0); entry != NULL && !json->failed;
         entry = entry->next) {
        ns_json_object(json, entry, NULL);
        Known known = {.kind = ns_json_text(json, ns_json_require(json, entry, "kind"), ""),
                       .variant = ns_json_text(json, ns_json_get(entry, "variant"), ""),
                       .area = cJSON_GetNumberValue(ns_json_get(entry, "area")),
                       .to = cJSON_GetNumberValue(ns_json_get(entry, "to"))};
        known.position = ns_frame_to_world(
            map->frame, ns_json_coordinates(json, ns_json_require(json, entry, "position")));
        known.area_count = ns_json_integer(json, ns_json_get(entry, "areas"), 0, NS_AREAS_MAX, 0);
        read_culprits(json, entry, &known);
        known.is_spot = ns_json_get(entry, "failures") != NULL;
        NS_PUSH(list, known);
    }
    return list;
}

static bool differ_only_in_digits(const char *a, const char *b)
{
    static const char DIGITS[] = "0123456789";
    for (;; a++, b++) {
        a += strspn(a, DIGITS);
        b += strspn(b, DIGITS);
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static bool has_same_culprit(const Known *known, const Known *finding)
{
    const bool is_same_point = ns_within(known->position, finding->position, SAME_POINT_U);
    bool found = false;
    for (int i = 0; i < NS_CULPRITS_MAX && known->culprits[i] != NULL; i++) {
        found |= is_same_point ? differ_only_in_digits(known->culprits[i], finding->culprits[0])
                               : strcmp(known->culprits[i], finding->culprits[0]) == 0;
    }
    return found;
}

/* A group that has grown is news. A link that failed before is not, whatever stops the bot now; but
 * one area may hold several stalls, and each may be placed at any event of its spot. */
static bool covers(const Known *known, const Known *finding, bool by_ids)
{
    const bool same_ids =
        known->area == finding->area && (isnan(finding->to) || known->to == finding->to);
    return !known->claimed && (same_ids || !by_ids) && finding->area_count <= known->area_count &&
           ns_within(known->position, finding->position,
                     finding->is_spot ? NS_SPOT_RADIUS_U : SAME_PLACE_U) &&
           strcmp(known->kind, finding->kind) == 0 &&
           strcmp(known->variant, finding->variant) == 0 &&
           ((same_ids && !isnan(finding->to)) || has_same_culprit(known, finding));
}

/* Each known finding excuses one at most, and its own before a neighbour. */
static int match_up(KnownList *known, const KnownList *findings, bool *is_new)
{
    int unclaimed = known->count;
    for (int i = 0; i < findings->count; i++) {
        is_new[i] = true;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < findings->count; i++) {
            for (int k = 0; k < known->count && is_new[i]; k++) {
                if (covers(&known->items[k], &findings->items[i], pass == 0)) {
                    known->items[k].claimed = true;
                    is_new[i] = false;
                    unclaimed--;
                }
            }
        }
    }
    return unclaimed;
}

/* Returns how many are new. */
static int mark_news(cJSON *data, const bool *is_new, int fixed, bool for_programs)
{
    cJSON *findings = cJSON_DetachItemFromObject(data, "findings");
    int new_count = 0;
    for (cJSON *entry = findings->child, *next = NULL; entry != NULL; entry = next, is_new++) {
        next = entry->next;
        new_count += *is_new;
        if (for_programs) {
            cJSON_AddBoolToObject(entry, "new", *is_new);
        } else if (!*is_new) {
            cJSON_Delete(cJSON_DetachItemViaPointer(findings, entry));
        }
    }
    cJSON_AddNumberToObject(data, "new", new_count);
    cJSON_AddNumberToObject(data, "fixed", fixed);
    cJSON_AddItemToObject(data, for_programs ? "findings" : "new_findings", findings);
    return new_count;
}

int ns_baseline_mark_news(NsJson *baseline, const NsMap *map, cJSON *data, bool for_programs)
{
    cJSON *findings = cJSON_GetObjectItem(data, "findings");
    NsArena scratch = {0};
    KnownList known =
        read_known(baseline, ns_json_array(baseline, ns_json_get(baseline->root, "findings")), map);
    KnownList found =
        read_known(&(NsJson){map->path, findings, baseline->error, false, NULL}, findings, map);
    bool *is_new = NS_ARENA_NEW(&scratch, bool, cJSON_GetArraySize(findings));
    const int new_count = mark_news(data, is_new, match_up(&known, &found, is_new), for_programs);
    free(found.items);
    free(known.items);
    ns_arena_free(&scratch);
    return new_count;
}

bool ns_baseline_compare(const char *path, const NsMap *map, cJSON *data, bool for_programs,
                         int *new_count, NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    NsJson json;
    bool ok = ns_file_read(&scratch, path, &file, error) && ns_json_open(&json, &file, error);
    if (ok) {
        *new_count = ns_baseline_mark_news(&json, map, data, for_programs);
        ok = ns_json_close(&json);
    }
    ns_arena_free(&scratch);
    return ok;
}
