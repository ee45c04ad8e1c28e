#include "sim/cli/next.h"
#include "sim/cli/reporting.h"

const struct poptOption NS_REPORT_OPTIONS[] = {
    NS_OPTION("format", '\0', NS_OPTION_FORMAT, "FORMAT", ns_report_formats),
    NS_FLAG("full", '\0', NS_OPTION_FULL,
            "add totals, tiers, every metric and all the notes to the short report"),
    NS_OPTION("baseline", '\0', NS_OPTION_BASELINE, "ARM",
              "compare against this arm (default: the first)"),
    NS_OPTION("by", '\0', NS_OPTION_BY, "map|tier|spawn",
              "give the full report with every metric by group; repeatable"),
    NS_OPTION("interval", '\0', NS_OPTION_INTERVAL, "METHOD",
              "the kind of bootstrap: studentized (default) or percentile"),
    NS_OPTION("over", '\0', NS_OPTION_OVER, "pairs|spawns",
              "spawns widens the intervals to cover other spawns like these"),
    NS_OPTION("margin", '\0', NS_OPTION_MARGIN, "RATIO",
              "arms that differ by less are equivalent (default: 1.1)"),
    NS_OPTION("sphere", '\0', NS_OPTION_SPHERE, "NAME=[MAP:]X,Y,Z,R",
              "count the events in a sphere"),
    NS_OPTION("box", '\0', NS_OPTION_BOX, "NAME=[MAP:]X,Y,Z,X,Y,Z", "count the events in a box"),
    NS_OPTION(
        "after", '\0', NS_OPTION_AFTER, "[KIND:]SECONDS",
        "count the events this soon after the same bot's rule action, or its event of this kind"),
    NS_FLAG("gate", '\0', NS_OPTION_GATE,
            "exit 0 only if every arm is shown to do no harm beyond the tolerances"),
    NS_FLAG("strict", '\0', NS_OPTION_STRICT, "gate the follower's own counts too"),
    NS_OPTION(
        "tolerance", '\0', NS_OPTION_TOLERANCE, "METRIC=RATIO",
        "gate this metric, in place of the usual ones; repeatable, and \"usual\" keeps those"),
    NS_OPTION("junit", '\0', NS_OPTION_JUNIT, "FILE",
              "gate, and also write the outcome as JUnit XML"),
    POPT_TABLEEND};

static bool read_breakdowns(NsReportSpec *spec, const char *const *names, NsError *error)
{
    for (; *names != NULL; names++) {
        const int by = ns_choose("--by", *names, NS_GROUPING_NAMES, error);
        if (by < 0) {
            return false;
        }
        spec->by[by] = true;
    }
    return true;
}

static bool read_after(NsReportRequest *request, NsArena *arena, const char *text, NsError *error)
{
    const char *colon = text != NULL ? strrchr(text, ':') : NULL;
    if (colon != NULL && colon > text) {
        request->action_kind = ns_arena_printf(arena, "%.*s", (int)(colon - text), text);
        text = colon + 1;
    }
    return ns_read_number("--after", text, 0.001, 86400, &request->spec.after_s, error);
}

bool ns_read_report_options(NsReportOptions *options, NsArguments *arguments, const char *output,
                            const char *old_path, NsError *error)
{
    const char *const *given = arguments->last;
    *options = (NsReportOptions){.request = {.old_path = old_path,
                                             .baseline = given[NS_OPTION_BASELINE],
                                             .tolerances = arguments->all[NS_OPTION_TOLERANCE],
                                             .spheres = arguments->all[NS_OPTION_SPHERE],
                                             .boxes = arguments->all[NS_OPTION_BOX]},
                                 .output = output,
                                 .junit = given[NS_OPTION_JUNIT]};
    NsReportSpec *spec = &options->request.spec;
    const int method = ns_choose("--interval", given[NS_OPTION_INTERVAL], NS_INTERVAL_NAMES, error);
    const int over = ns_choose("--over", given[NS_OPTION_OVER], NS_NAMES("pairs", "spawns"), error);
    if (method < 0 || over < 0 ||
        (options->writer = ns_choose_writer(given[NS_OPTION_FORMAT], options->output, NS_DOC_REPORT,
                                            error)) == NULL ||
        !read_breakdowns(spec, arguments->all[NS_OPTION_BY], error) ||
        !ns_read_number("--margin", given[NS_OPTION_MARGIN], 1.001, 100, &spec->margin, error) ||
        !read_after(&options->request, &arguments->arena, given[NS_OPTION_AFTER], error)) {
        return false;
    }
    spec->method = (NsIntervalMethod)method;
    spec->over_spawns = over == 1;
    spec->strict = given[NS_OPTION_STRICT] != NULL;
    spec->gate = given[NS_OPTION_GATE] != NULL || options->junit != NULL ||
                 options->writer->write_error != NULL;
    spec->summarises = options->writer->short_report != NS_SHORT_NEVER;
    spec->full = given[NS_OPTION_FULL] != NULL || given[NS_OPTION_BY] != NULL ||
                 options->writer->short_report == NS_SHORT_THEN_FOLDED;
    options->again = ns_arena_printf(
        &arguments->arena, "%s%s%s",
        ns_options_again(arguments, NS_NAMES("by", "interval", "over", "margin", "sphere", "box",
                                             "after", "tolerance")),
        spec->gate ? " --gate" : "", spec->strict ? " --strict" : "");
    options->request.draws = options->writer->detail == NS_DETAIL_ILLUSTRATED;
    return ns_report_request_settle(&options->request, error);
}
