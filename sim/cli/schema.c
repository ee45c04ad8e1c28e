#include "sim/cli/plugin_options.h"
#include "sim/study/scenario.h"

static const struct poptOption OPTIONS[] = {NS_INCLUDE_PLUGIN_OPTIONS, POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep schema", "", 0,
                              "Example:\n  navsweep schema > scenario.schema.json\n", OPTIONS};
const NsUsage *const NS_USAGE_SCHEMA = &USAGE;

bool ns_command_schema(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    const bool ok = ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
                    ns_read_plugin_options(&arguments, error);
    if (ok) {
        ns_json_write(ns_scenario_schema(), stdout);
    }
    ns_arena_free(&arguments.arena);
    return ok;
}
