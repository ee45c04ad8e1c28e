#include "sim/cli/reporting.h"

#include "sim/cli/next.h"
#include "sim/tools/replay/recording/illustrate.h"

static bool write_to(const char *path, NsOutputKind kind, const NsDocWriter *writer,
                     const NsReport *report, const char *map_folder, NsError *error)
{
    FILE *out = ns_open_output(path, kind, error);
    if (out != NULL) {
        ns_report_write(report, writer, &(NsIllustrator){ns_illustrate, path, map_folder}, out);
    }
    return out != NULL && ns_close_output(out, path, error);
}

static void suggest(const char *path, const NsReportOptions *options, const NsReport *report)
{
    const NsReportRequest *request = &options->request;
    const NsResults *results = report->results;
    NsArena arena = {0};
    const char *runs = ns_shell_path(&arena, path);
    for (const char *const *pass = request->other_passes; pass != NULL && *pass != NULL; pass++) {
        runs = ns_joined(&arena, runs, " ", ns_shell_path(&arena, *pass));
    }
    if (request->baseline != NULL) {
        runs = ns_joined(&arena, runs, " ", ns_shell_option(&arena, "baseline", request->baseline));
    }
    const char *again = request->old_path != NULL
                            ? ns_arena_printf(&arena, "compare %s %s",
                                              ns_shell_path(&arena, request->old_path), runs)
                            : ns_arena_printf(&arena, "report %s", runs);
    if (results->incidents.count > 0 && !results->is_two_runs && results->passes == 0) {
        ns_suggest("see where the bots have trouble", "spots %s", runs);
    } else if (!report->spec.full) {
        ns_suggest("see every figure", "%s%s --full", again, options->again);
    } else {
        ns_suggest("see it in a browser", "%s%s -o report.html", again, options->again);
    }
    ns_arena_free(&arena);
}

bool ns_print_report(const char *path, const NsReportOptions *options, NsError *error)
{
    NsMadeReport made;
    const NsReport *report = &made.report;
    const char *junit = options->junit;
    bool ok = ns_make_report(&made, path, &options->request, error) &&
              write_to(options->output, NS_OUTPUT_REPORT, options->writer, report,
                       options->map_folder, error) &&
              (junit == NULL ||
               write_to(junit, NS_OUTPUT_JUNIT, ns_writer_named("junit"), report, NULL, error));
    for (int i = 0; ok && options->writer->drops_notes && i < report->notes.count; i++) {
        ns_write_line(stderr, "navsweep: note: ", report->notes.items[i]);
    }
    if (ok && !options->is_quiet && ns_is_text(options->writer)) {
        suggest(path, options, report);
    }
    if (ok && report->spec.gate && report->gate != NS_GATE_PASS) {
        ok = NS_FAIL_GATE(error, "gate: %s", report->gate_summary);
    }
    ns_made_report_free(&made);
    return ok;
}

static void write_failure(const char *path, const char *message)
{
    NsError ignored; /* The first error is the one to show. */
    FILE *out = path != NULL ? ns_open_output(path, NS_OUTPUT_JUNIT, &ignored) : NULL;
    if (out != NULL) {
        ns_writer_named("junit")->write_error(out, message);
        ns_close_output(out, path, &ignored);
    }
}

void ns_report_failure(const NsReportOptions *options, const NsError *error)
{
    if (error->fault != NS_FAULT_GATE) {
        write_failure(options->junit, error->message);
        write_failure(options->writer == ns_writer_named("junit") ? options->output : NULL,
                      error->message);
    }
}
