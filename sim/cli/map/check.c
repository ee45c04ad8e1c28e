#include "sim/check/baseline.h"
#include "sim/cli/map/map.h"

enum { BASELINE = NS_MAP_OWN_OPTIONS, GATE };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("baseline", '\0', BASELINE, "FILE",
              "exit 1 on any finding that this earlier JSON output lacks"),
    NS_FLAG("gate", '\0', GATE, "with no baseline, exit 1 on any finding"), POPT_TABLEEND};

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
    cJSON_AddItemToObject(entry, "position", ns_map_position_json(map, finding->position));
    ns_json_add_text(entry, "cause", finding->cause);
    ns_json_add_text(entry, "blocker", finding->blocker);
}

static cJSON *summarise(const NsMap *map, const NsCheck *check)
{
    cJSON *result = cJSON_CreateObject();
    ns_json_add_text(result, "name", map->name);
    ns_json_add_text(result, "geometry", map->inferred ? "inferred" : "real");
    cJSON_AddNumberToObject(result, "links_walked", check->links_walked);
    cJSON_AddNumberToObject(result, "links_too_hard", check->links_beyond_body);
    cJSON_AddNumberToObject(result, "links_unwalked", check->links_unwalked);
    cJSON_AddNumberToObject(result, "slivers", check->slivers);
    int counts[NS_FINDING_KIND_COUNT] = {0};
    for (int i = 0; i < check->findings.count; i++) {
        counts[check->findings.items[i].kind]++;
    }
    for (int kind = 0; kind < NS_FINDING_KIND_COUNT; kind++) {
        cJSON_AddNumberToObject(result, ns_finding_name((NsFindingKind)kind), counts[kind]);
    }
    return result;
}

static bool judge(NsMapJob *job, const NsCheck *check, NsError *error)
{
    const NsFindingList *findings = &check->findings;
    const char *baseline = job->arguments.last[BASELINE];
    bool *is_new = NS_ARENA_NEW(&job->arguments.arena, bool, findings->count);
    int fixed = 0;
    if (baseline != NULL &&
        !ns_baseline_compare(baseline, &job->map, findings, is_new, &fixed, error)) {
        return false;
    }
    const bool as_json = job->format == 1;
    cJSON *result = summarise(&job->map, check);
    cJSON *list = cJSON_CreateArray();
    int new_count = 0;
    for (int i = 0; i < findings->count; i++) {
        new_count += is_new[i];
        /* A reader wants the news; a program may want to keep the whole as the next baseline. */
        if (baseline == NULL || as_json || is_new[i]) {
            cJSON *entry = ns_json_append_object(list);
            add_finding(entry, &job->map, &findings->items[i]);
            if (baseline != NULL && as_json) {
                cJSON_AddBoolToObject(entry, "new", is_new[i]);
            }
        }
    }
    if (baseline != NULL) {
        cJSON_AddNumberToObject(result, "new", new_count);
        cJSON_AddNumberToObject(result, "fixed", fixed);
    }
    cJSON_AddItemToObject(result, baseline != NULL && !as_json ? "new_findings" : "findings", list);
    if (!ns_map_write_fields(job, result, as_json, error)) {
        return false;
    }
    if (baseline != NULL) {
        return new_count == 0 || NS_FAIL_GATE(error, "%s: findings that are not in %s: %d",
                                              job->map.path, baseline, new_count);
    }
    return job->arguments.last[GATE] == NULL || findings->count == 0 ||
           NS_FAIL_GATE(error, "%s: findings: %d", job->map.path, findings->count);
}

static bool run(NsMapJob *job, NsError *error)
{
    NsCheck check;
    const bool ok =
        ns_check_map(&check, &job->map, &job->scenario.game, &job->scenario.settings, error) &&
        judge(job, &check, error);
    free(check.findings.items);
    return ok;
}

const NsMapCommand NS_MAP_CHECK = {
    "check",
    "check lists islands, one-way traps, floating areas, and links that a bot fails to cross when\n"
    "it is sent over them. Example:\n"
    "  navsweep map check maps/tower.json --format json -o known.json\n"
    "  navsweep map check maps/tower.json --baseline known.json\n",
    NS_NAMES("text", "json"), OPTIONS, run};
