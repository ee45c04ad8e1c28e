#include "sim/cli/play.h"

#include <signal.h>
#include <string.h>

#include "sim/cli/progress.h"
#include "sim/plugin/guard.h"
#include "sim/store/outline.h"
#include "sim/store/writer.h"
#include "sim/sweep/pool.h"

typedef struct Recorder {
    NsWriter writer;
    NsProgress progress;
} Recorder;

static atomic_bool stop_requested;

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = true;
}

static void on_stop_signals(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool ns_check_play(const NsPlayJob *job, NsError *error)
{
    if (job->last_repeats > 0 && job->scenario->arms.count == 1 && job->request->old_path == NULL) {
        return NS_FAIL(error, "--until-decided: there is only one arm, and no --against");
    }
    NsResults outline = ns_results_outline(job->plan);
    const bool ok = ns_check_report_request(job->request, &outline, job->metric, error);
    ns_results_free(&outline);
    return ok;
}

static bool record(void *context, int first, const NsOutcome *outcomes, int count, NsError *error)
{
    (void)error; /* The writer was given the same one. */
    Recorder *recorder = context;
    ns_progress_show(&recorder->progress, first + count);
    return ns_writer_add(&recorder->writer, first, outcomes, count);
}

static bool gate_needs_pairs(const NsReport *report)
{
    bool needs = false;
    for (int i = 0; i < report->contrasts.count; i++) {
        for (int k = 0; k < report->contrasts.items[i].gates.count; k++) {
            needs |= report->contrasts.items[i].gates.items[k].needs_pairs;
        }
    }
    return needs;
}

static bool is_decided(const NsReport *report, const char *metric)
{
    if (report->spec.gate) {
        return report->gate == NS_GATE_FAIL || !gate_needs_pairs(report);
    }
    const int index = ns_results_metric(report->results, metric);
    bool decided = true;
    for (int i = 0; i < report->contrasts.count; i++) {
        decided &=
            report->contrasts.items[i].whole.comparisons[index].verdict != NS_VERDICT_INCONCLUSIVE;
    }
    return decided;
}

static bool look(const NsPlayJob *job, bool *done, NsError *error)
{
    NsReportRequest request = *job->request;
    request.write = ns_report_write_json;
    memset(request.spec.by, 0, sizeof request.spec.by);
    NsMadeReport made;
    const bool ok = ns_make_report(&made, job->path, &request, error);
    *done = !ok || is_decided(&made.report, job->metric);
    ns_made_report_free(&made);
    return ok;
}

static bool play_in_stages(const NsPlayJob *job, Recorder *recorder, NsError *error)
{
    NsPlan *plan = job->plan;
    double *repeats = &job->scenario->settings.values[NS_SET_REPEATS];
    const int first = (int)*repeats;
    const int last = job->last_repeats > first ? job->last_repeats : first;
    const int looks = ns_look_count(first, last);
    const int matches_a_repeat = plan->match_count / first;
    bool ok = true;
    bool done = false;
    for (int stage = 0; stage < looks && ok && !done; stage++) {
        *repeats = ns_look_repeats(first, last, stage);
        plan->first_match = stage > 0 ? plan->match_count : 0;
        recorder->progress.total = plan->match_count = (int)*repeats * matches_a_repeat;
        ok = ns_writer_replan(&recorder->writer, looks) &&
             ns_pool_run(plan, job->threads, &stop_requested, record, recorder, error) &&
             (stage + 1 == looks || look(job, &done, error));
    }
    return ok;
}

bool ns_play(const NsPlayJob *job, NsError *error)
{
    const NsPlan *plan = job->plan;
    Recorder recorder = {.progress = ns_progress_begin(plan->match_count, job->quiet)};
    on_stop_signals(request_stop);
    bool ok = ns_writer_begin(&recorder.writer, job->path, plan, error) &&
              play_in_stages(job, &recorder, error);
    ok = ns_writer_finish(&recorder.writer) && ok;
    on_stop_signals(SIG_DFL);
    const double seconds = ns_progress_end(&recorder.progress);
    if (ok && !job->quiet) {
        fprintf(stderr, "Played %d match%s in %.1f s, into ", plan->match_count,
                plan->match_count == 1 ? "" : "es", seconds);
        ns_write_plain(stderr, job->path);
        fputc('\n', stderr);
    }
    return ok || ((error->fault == NS_FAULT_INTERRUPTED || ns_guard_has_lost_thread()) &&
                  NS_FAIL_WITHIN(error, "%s", job->path));
}
