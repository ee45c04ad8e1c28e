/* `report`, and `compare`, which is the same over two runs. */
#include "sim/cli/reporting.h"

enum { OUTPUT = NS_REPORT_OPTIONS_END, MAP_DIR };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "FILE",
              "write to a file, whose extension gives the default format"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "where the map's files are, if they have moved"),
    NS_INCLUDE_REPORT_OPTIONS, POPT_TABLEEND};

static const NsUsage REPORT = {
    "navsweep report", "DB...", NS_ANY_OPERANDS,
    "Several databases are pooled, as passes of one study with different seeds or maps.\n\n"
    "Examples:\n  navsweep report results/demo.db --baseline re-check --by map\n"
    "  navsweep report results/demo.db -o report.html\n",
    OPTIONS};

static const NsUsage COMPARE = {
    "navsweep compare", "OLD.db NEW.db", 2,
    "Each arm of the new run is paired with itself in the old.\n\n"
    "Example:\n  navsweep compare main.db branch.db --gate --format md\n",
    OPTIONS};

const NsUsage *const NS_USAGE_REPORT = &REPORT, *const NS_USAGE_COMPARE = &COMPARE;

static bool run(const NsUsage *usage, int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    NsReportOptions options = {0};
    const bool compares = usage == &COMPARE;
    bool ok = ns_parse_arguments(&arguments, usage, argc, argv, error) &&
              (compares || arguments.operand_list[0] != NULL || ns_fail_usage(usage, error)) &&
              ns_read_report_options(&options, &arguments, arguments.last[OUTPUT],
                                     compares ? arguments.operands[0] : NULL, error) &&
              ns_read_folder(&arguments.arena, arguments.last[MAP_DIR], &options.map_folder, error);
    options.request.other_passes = compares ? NULL : arguments.operand_list + 1;
    ok = ok && ns_print_report(compares ? arguments.operands[1] : arguments.operand_list[0],
                               &options, error);
    if (!ok) {
        ns_report_failure(&options, error);
    }
    ns_arena_free(&arguments.arena);
    return ok;
}

bool ns_command_report(int argc, const char **argv, NsError *error)
{
    return run(&REPORT, argc, argv, error);
}

bool ns_command_compare(int argc, const char **argv, NsError *error)
{
    return run(&COMPARE, argc, argv, error);
}
