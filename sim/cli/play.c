#include "sim/cli/play.h"

#include <string.h>

#include "sim/cli/progress.h"
#include "sim/cli/stop.h"
#include "sim/plugin/guard.h"
#include "sim/store/outline.h"
#include "sim/store/resume.h"
#include "sim/store/writer.h"
#include "sim/sweep/pool.h"

/* A run that is not waiting for a decision has a single stage. */
typedef struct Stages {
    int first_repeats, last_repeats;
    int matches_a_repeat;
    int start, count;
    int looks; /* that its intervals allow for */
} Stages;

typedef struct Session {
    const NsPlayJob *job;
    Stages stages;
    NsWriter writer;
    NsProgress progress;
    atomic_bool *stop;
    int held; /* matches that were there at the start */
} Session;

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

static bool record(void *context, const NsPlayed *played, int count, NsError *error)
{
    (void)error; /* The writer was given the same one. */
    Session *session = context;
    for (int i = 0; i < count; i++) {
        ns_writer_add(&session->writer, played[i].match, &played[i].outcome, 1);
    }
    ns_progress_show(&session->progress, session->progress.done + count);
    return ns_writer_commit(&session->writer);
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

static int repeats_at(const Stages *stages, int stage)
{
    return ns_look_repeats(stages->first_repeats, stages->last_repeats, stage);
}

/* `stored` is zeroed for a new run. One that is resumed found no decision at the stages that it has
 * played beyond, and looks that it took on another schedule still count. */
static Stages plan_stages(const NsPlayJob *job, const NsResults *stored)
{
    const int first = (int)job->scenario->settings.values[NS_SET_REPEATS];
    Stages stages = {.first_repeats = first,
                     .last_repeats = job->last_repeats > first ? job->last_repeats : first,
                     .matches_a_repeat = job->plan->match_count / first};
    stages.count = ns_look_count(first, stages.last_repeats);
    const double stored_repeats =
        cJSON_GetNumberValue(ns_json_get(ns_json_get(stored->scenario, "sweep"), "repeats"));
    bool is_on_schedule = stored->looks <= 1;
    for (int stage = 0; stage < stages.count; stage++) {
        is_on_schedule |= repeats_at(&stages, stage) == stored_repeats;
        stages.start +=
            stage + 1 < stages.count && repeats_at(&stages, stage) < stored->played_repeats;
    }
    const int earlier = stored->looks + (is_on_schedule ? 0 : stages.count - stages.start);
    stages.looks = earlier > stages.count ? earlier : stages.count;
    return stages;
}

static void size_plan(const Session *session, int stage)
{
    const int repeats = repeats_at(&session->stages, stage);
    session->job->scenario->settings.values[NS_SET_REPEATS] = repeats;
    session->job->plan->match_count = repeats * session->stages.matches_a_repeat;
}

static bool prepare(Session *session, NsClaim *claim, NsError *error)
{
    const NsPlayJob *job = session->job;
    NsResults stored = {0};
    bool ok =
        !claim->keeps_results || ns_results_load(&stored, job->path, NS_LOAD_NO_MATCHES, error);
    session->stages = plan_stages(job, &stored);
    size_plan(session, session->stages.start);
    const NsResumption resumption = {claim, job->plan, session->stages.looks, session->stop};
    ok = ok && ns_resume_begin(&resumption, claim->keeps_results ? &stored : NULL, error);
    ns_results_free(&stored);
    return ok;
}

static bool play_stage(Session *session, int stage, NsError *error)
{
    const NsPlayJob *job = session->job;
    NsWriter *writer = &session->writer;
    size_plan(session, stage);
    ns_writer_reopen(writer, job->path, job->plan, error);
    ns_writer_replan(writer, session->stages.looks);
    const NsAgenda agenda = ns_writer_agenda(writer);
    session->held = agenda.done - session->progress.done;
    session->progress.total = agenda.total - session->held;
    const bool ok = ns_writer_commit(writer) &&
                    ns_pool_run(&agenda, job->threads, session->stop, record, session, error);
    free(agenda.due);
    return ns_writer_finish(writer) && ok;
}

static bool play_in_stages(Session *session, NsError *error)
{
    const Stages *stages = &session->stages;
    bool ok = true;
    bool done = false;
    for (int stage = stages->start; stage < stages->count && ok && !done; stage++) {
        ok = play_stage(session, stage, error) &&
             (stage + 1 == stages->count || look(session->job, &done, error));
    }
    return ok;
}

static void say_how_to_resume(const NsPlayJob *job, NsError *error)
{
    if (error->fault == NS_FAULT_INTERRUPTED || ns_guard_has_lost_thread()) {
        ns_error_prefix(error, "%s", job->path);
    }
    if (error->fault != NS_FAULT_INPUT && !ns_guard_has_lost_thread()) {
        const NsError cause = *error;
        ns_error_set(error, cause.fault, "%s. To resume, run it again with -o %s%s", cause.message,
                     job->path, job->force ? " and without --force" : "");
    }
}

/* A reader that stays attached loses us nothing, so it is no failure. */
static void leave_one_file(const char *path, bool is_finished)
{
    NsError hindrance;
    if (!ns_database_end_log(path, is_finished ? NS_BUSY_WAIT_MS : 0, &hindrance) && is_finished) {
        fputs("navsweep: warning: ", stderr);
        ns_write_plain(stderr, hindrance.message);
        fputs(". Keep its -wal file with it, or run this again to make them one file.\n", stderr);
    }
}

static bool play_into(Session *session, NsClaim *claim, NsError *error)
{
    const NsPlayJob *job = session->job;
    const NsResumption resumption = {claim, job->plan, session->stages.looks, session->stop};
    const bool ok =
        play_in_stages(session, error) && (session->held == 0 || ns_resume_end(&resumption, error));
    if (!ok) {
        say_how_to_resume(job, error);
    }
    const double seconds = ns_progress_end(&session->progress);
    leave_one_file(job->path, ok);
    if (ok && !job->quiet) {
        const int played = session->progress.done;
        fprintf(stderr, "Played %d match%s in %.1f s, into ", played, played == 1 ? "" : "es",
                seconds);
        ns_write_plain(stderr, job->path);
        if (session->held > 0) {
            fprintf(stderr, ", which had %d already", session->held);
        }
        fputc('\n', stderr);
    }
    return ok;
}

bool ns_play(const NsPlayJob *job, NsError *error)
{
    NsClaim claim;
    Session session = {
        .job = job, .progress = ns_progress_begin(0, job->quiet), .stop = ns_catch_stop_signals()};
    const bool ok =
        ns_claim_open(&claim, job->path, job->force ? NS_CLAIM_REPLACE : NS_CLAIM_RESUME, error) &&
        prepare(&session, &claim, error) && play_into(&session, &claim, error);
    ns_claim_close(&claim);
    ns_release_stop_signals();
    return ok;
}
