#include "nav/world/infer/audit.h"
#include "sim/cli/map/map.h"

static bool run(NsMapJob *job, NsError *error)
{
    const NsMap *map = &job->map;
    if (!map->inferred) {
        return NS_FAIL(error, "%s: has real geometry, and map check tests only inferred geometry",
                       map->path);
    }
    const NsFindingList findings = ns_audit_world(&map->world, &map->mesh, &job->agent);
    cJSON *result = cJSON_CreateObject();
    ns_json_add_text(result, "name", map->name);
    ns_json_add_text(result, "geometry", map->inferred ? "inferred" : "real");
    cJSON *list = cJSON_CreateArray();
    for (int kind = 0; kind < NS_FINDING_KIND_COUNT; kind++) {
        int count = 0;
        for (const NsFinding *finding = findings.items; finding - findings.items < findings.count;
             finding++) {
            if ((int)finding->kind != kind) {
                continue;
            }
            count++;
            cJSON *entry = ns_json_append_object(list);
            ns_json_add_text(entry, "kind", NS_FINDING_NAMES[kind]);
            cJSON_AddNumberToObject(entry, "area", ns_mesh_area(&map->mesh, finding->area)->id);
            if (finding->other != NS_NO_AREA) {
                cJSON_AddNumberToObject(entry, "to", ns_mesh_area(&map->mesh, finding->other)->id);
            }
            cJSON_AddItemToObject(entry, "position", ns_map_position_json(map, finding->position));
        }
        cJSON_AddNumberToObject(result, NS_FINDING_NAMES[kind], count);
    }
    cJSON_AddItemToObject(result, "findings", list);
    free(findings.items);
    return ns_map_write_fields(job, result, job->format == 1, error);
}

const NsMapCommand NS_MAP_CHECK = {
    "check", "check lists the places where an inferred world cannot agree with its mesh.\n",
    NS_NAMES("text", "json"), NULL, run};
