#include "nav/formats/map.h"
#include "nav/base/json.h"
#include "nav/mesh/reach.h"
#include "nav/world/infer/audit.h"
#include "sim/body/game.h"
#include "sim/cli/cli.h"
#include "sim/report/report.h"

enum { FORMAT = 1, OUTPUT, GEOMETRY, OVERLAY };
enum { INFO, CHECK };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or json"),
    NS_OPTION("output", 'o', OUTPUT, "FILE", "write to a file"),
    NS_OPTION("geometry", '\0', GEOMETRY, "FILE", "a JSON map that is the mesh's real world"),
    NS_OPTION("overlay", '\0', OVERLAY, "FILE", "a JSON map to add"), POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep map", "info|check MAP", 2,
    "info counts what the map holds. check lists the places where an inferred world cannot\n"
    "agree with its mesh.\n\nExample:\n  navsweep map info maps/tower.json --format json\n",
    OPTIONS};

static cJSON *position_json(NsVec3 position)
{
    const double axes[3] = {round(position.x * 1e3) / 1e3, round(position.y * 1e3) / 1e3,
                            round(position.z * 1e3) / 1e3};
    return cJSON_CreateDoubleArray(axes, 3);
}

static cJSON *describe(const NsMap *map, const NsAgent *agent)
{
    NsReach *reach = NS_NEW(NsReach, map->mesh.areas.count);
    const int reachable = ns_mesh_reach(&map->mesh, agent, reach);
    free(reach);
    cJSON *info = cJSON_CreateObject();
    ns_json_add_text(info, "name", map->name);
    ns_json_add_text(info, "format", map->facts.format);
    ns_json_add_text(info, "geometry", map->inferred ? "inferred" : "real");
    const struct {
        const char *key;
        int count;
    } counts[] = {{"version", map->facts.version},
                  {"subversion", map->facts.subversion},
                  {"areas", map->mesh.areas.count},
                  {"reachable_areas", reachable},
                  {"links", map->facts.links},
                  {"one_way_links", map->facts.one_way_links},
                  {"closed_links", map->closed_links},
                  {"ladders", map->mesh.ladders.count},
                  {"brushes", map->facts.brushes},
                  {"spawns", ns_map_count_markers(map, NS_MARKER_SPAWN)},
                  {"ghost_spawns", ns_map_count_markers(map, NS_MARKER_GHOST)},
                  {"props", map->props.count},
                  {"hazards", map->hazards.count}};
    for (int i = 0; i < NS_COUNT_OF(counts); i++) {
        cJSON_AddNumberToObject(info, counts[i].key, counts[i].count);
    }
    cJSON *bounds = cJSON_AddArrayToObject(info, "bounds");
    cJSON_AddItemToArray(bounds, position_json(map->facts.bounds.min));
    cJSON_AddItemToArray(bounds, position_json(map->facts.bounds.max));
    return info;
}

static cJSON *check(const NsMap *map, const NsAgent *agent)
{
    const NsFindingList findings = ns_audit_world(&map->world, &map->mesh, agent);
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
            cJSON_AddItemToObject(entry, "position", position_json(finding->position));
        }
        cJSON_AddNumberToObject(result, NS_FINDING_NAMES[kind], count);
    }
    cJSON_AddItemToObject(result, "findings", list);
    free(findings.items);
    return result;
}

static void write_value(FILE *out, const cJSON *value)
{
    char *text = ns_allocated(cJSON_PrintUnformatted(value));
    ns_write_plain(out, cJSON_IsString(value) ? value->valuestring : text);
    free(text);
}

/* A line a field, and a line a finding. */
static void write_text(FILE *out, cJSON *fields)
{
    const cJSON *findings = ns_json_get(fields, "findings");
    for (const cJSON *field = fields->child; field != findings; field = field->next) {
        fprintf(out, "%-17s", field->string);
        write_value(out, field);
        fputc('\n', out);
    }
    for (const cJSON *entry = cJSON_GetArrayItem(findings, 0); entry != NULL; entry = entry->next) {
        for (const cJSON *field = entry->child; field != NULL; field = field->next) {
            fprintf(out, "  %s ", field != entry->child ? field->string : "-");
            write_value(out, field);
        }
        fputc('\n', out);
    }
    cJSON_Delete(fields);
}

static bool run(const NsArguments *arguments, NsError *error)
{
    const int action = ns_choose("map", arguments->operands[0], NS_NAMES("info", "check"), error);
    const int json =
        ns_choose("--format", arguments->last[FORMAT], NS_NAMES("text", "json"), error);
    const NsMapSource source = {arguments->operands[1], arguments->last[GEOMETRY],
                                arguments->last[OVERLAY], NULL};
    NsGame game;
    ns_game_default(&game);
    const NsAgent agent = ns_game_map_agent(&game);
    NsMap map;
    if (action < 0 || json < 0 || !ns_map_load(&map, &source, &agent, error)) {
        return false;
    }
    FILE *out = NULL;
    if (action == CHECK && !map.inferred) {
        ns_error_set(error, NS_FAULT_INPUT,
                     "%s: has real geometry, and map check tests only inferred geometry",
                     source.file);
    } else {
        out = ns_open_output(arguments->last[OUTPUT], error);
    }
    if (out != NULL) {
        cJSON *result =
            action == INFO ? describe(&map, &game.classes[0].agent) : check(&map, &agent);
        if (json) {
            ns_json_write(result, out);
        } else {
            write_text(out, result);
        }
    }
    ns_map_free(&map);
    return out != NULL && ns_close_output(out, arguments->last[OUTPUT], error);
}

bool ns_command_map(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    const bool ok =
        ns_parse_arguments(&arguments, &USAGE, argc, argv, error) && run(&arguments, error);
    ns_arena_free(&arguments.arena);
    return ok;
}
