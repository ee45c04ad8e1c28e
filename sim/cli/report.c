#include "sim/report/report.h"

#include <string.h>

#include "nav/base/json.h"
#include "sim/cli/cli.h"

enum { BASELINE = 1, FORMAT, INTERVAL, OUTPUT };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("baseline", '\0', BASELINE, "ARM", "compare against this arm (default: the first)"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or json"),
    NS_OPTION("interval", '\0', INTERVAL, "METHOD", "studentized (default) or percentile"),
    NS_OPTION("output", 'o', OUTPUT, "FILE", "write the report to a file"), POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep report", "DB", 1,
                              "Example:\n  navsweep report results/demo.db --baseline re-check\n",
                              OPTIONS};

bool ns_read_report_options(NsReportOptions *options, const char *format, const char *interval,
                            NsError *error)
{
    const int json = ns_choose("--format", format, NS_NAMES("text", "json"), error);
    const int percentile =
        ns_choose("--interval", interval, NS_NAMES("studentized", "percentile"), error);
    options->json = json == 1;
    options->method = percentile == 1 ? NS_INTERVAL_PERCENTILE : NS_INTERVAL_STUDENTIZED;
    return json >= 0 && percentile >= 0;
}

static bool print_results(NsResults *results, const NsReportOptions *options, NsError *error)
{
    const char **names = NS_ARENA_NEW(&results->arena, const char *, results->arms.count + 1);
    memcpy(names, results->arms.items, (size_t)results->arms.count * sizeof *names);
    const int baseline = ns_choose("--baseline", options->baseline, names, error);
    FILE *out = baseline >= 0 ? ns_open_output(options->output, error) : NULL;
    if (out == NULL) {
        return false;
    }
    NsReport report;
    ns_report_build(&report, results, baseline, options->method);
    (options->json ? ns_report_write_json : ns_report_write_text)(&report, out);
    ns_report_free(&report);
    return ns_close_output(out, options->output, error);
}

bool ns_print_report(const char *database, const NsReportOptions *options, NsError *error)
{
    NsResults results;
    const bool ok =
        ns_results_load(&results, database, error) && print_results(&results, options, error);
    ns_results_free(&results);
    return ok;
}

bool ns_command_report(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    bool ok = ns_parse_arguments(&arguments, &USAGE, argc, argv, error);
    NsReportOptions options = {.baseline = arguments.last[BASELINE],
                               .output = arguments.last[OUTPUT]};
    ok =
        ok &&
        ns_read_report_options(&options, arguments.last[FORMAT], arguments.last[INTERVAL], error) &&
        ns_print_report(arguments.operands[0], &options, error);
    ns_arena_free(&arguments.arena);
    return ok;
}
