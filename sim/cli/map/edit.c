#include "sim/cli/map/map.h"
#include "sim/cli/mesh_output.h"
#include "sim/tools/map/diff.h"

enum { OPTION_EDIT = NS_MAP_OWN_OPTIONS, OPTION_FORCE };

static bool run(NsMapJob *job, NsError *error)
{
    const NsArguments *arguments = &job->arguments;
    const char *const *edits = arguments->all[OPTION_EDIT];
    if (!ns_map_job_prepare(job, arguments->operands[1], error)) {
        return false;
    }
    const NsMapSource *source = &job->scenario.maps.items[0].source;
    NsMeshOutput output;
    NsMapDiff diff = {0};
    /* The comparison reads the result, so nothing is written that cannot be read. */
    const bool ok =
        ns_mesh_output_open(&output, source, &job->agent, arguments->last[NS_MAP_OUTPUT],
                            arguments->last[OPTION_FORCE] != NULL, error) &&
        ns_mesh_output_edit(&output, edits, error) &&
        ns_map_diff(&diff, (const NsMapFile[]){output.mesh, output.edited}, source, &job->agent,
                    error) &&
        ns_mesh_output_write(&output, error);
    if (ok) {
        cJSON *data = ns_map_diff_data(&diff);
        ns_print_wrapped(stdout, "", "Wrote %s, from %s.", output.path, output.mesh.file.path);
        ns_map_diff_write_text(stdout, data, diff.either->frame, NS_MAP_DIFF_LINES);
        ns_mesh_output_print_commands(&output, edits, stdout);
        cJSON_Delete(data);
    }
    ns_map_diff_free(&diff);
    ns_arena_free(&output.arena);
    return ok;
}

static const struct poptOption OPTIONS[] = {
    NS_OPTION("edit", '\0', OPTION_EDIT, "EDIT",
              "mark:AREA:ATTRIBUTE, unmark:AREA:ATTRIBUTE, block:AREA, delete:AREA, link:FROM:TO, "
              "unlink:FROM:TO, cost:AREA:FACTOR, delay:FROM:TO:SECONDS, shift:FROM:TO:X:Y, "
              "trim:AREA:SIDE:DISTANCE or split:AREA:AXIS:POSITION; repeatable"),
    NS_FLAG("force", '\0', OPTION_FORCE, "let -o replace a mesh, even the one that is read"),
    POPT_TABLEEND};

const NsMapCommand NS_MAP_EDIT = {
    .name = "edit",
    .about =
        "edit writes the map's mesh to -o in the game's own format, with each --edit made in "
        "turn.\n"
        "Example:\n"
        "  navsweep map edit yard.bsp --edit mark:12:PRECISE --edit unlink:12:40 -o new/yard.nav\n",
    .formats = NS_NAMES("text"),
    .options = OPTIONS,
    .run = run,
    .operands = "MAP",
    .operand_count = 2};
