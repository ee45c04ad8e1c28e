#include "sim/study/run.h"

#include "sim/registry/plugin/guard.h"
#include "sim/study/game/choice.h"
#include "sim/study/import/log.h"
#include "sim/study/store/resume.h"
#include "sim/study/store/writer.h"
#include "sim/study/unread_map.h"

typedef struct Session {
    NsRun *run;
    NsResumption resumption;
    NsWriter writer;
    int first_stage;
} Session;

bool ns_run_load(NsRun *run, const char *path, const NsOverrides *overrides, NsError *error)
{
    const bool has_runners = ns_overrides_have_runners(overrides);
    NsOverrides own = *overrides;
    own.is_map |= has_runners && ns_is_only_a_name(path);
    return ns_scenario_load(&run->scenario, path, &own, error) &&
           (has_runners ? ns_runner_arms_assign(&run->scenario, &own, error)
                        : ns_arms_check_idle(&run->scenario.arms, error) ||
                              NS_FAIL_WITHIN(error, "%s", path)) &&
           ns_run_build(run, error);
}

bool ns_run_build(NsRun *run, NsError *error)
{
    const bool ok = ns_study_build(&run->study, &run->scenario, error);
    run->workers.runner = &NS_SIMULATOR;
    run->stopping = (NsStopping){.repeats = {(int)run->scenario.settings.values[NS_SET_REPEATS]},
                                 .stage_count = 1};
    return ok;
}

void ns_run_free(NsRun *run)
{
    ns_study_free(&run->study);
    ns_scenario_free(&run->scenario);
}

static void size_study(NsRun *run, int stage)
{
    const int repeats = run->stopping.repeats[stage];
    run->scenario.settings.values[NS_SET_REPEATS] = repeats;
    run->study.match_count = repeats * run->study.sites.count * run->scenario.arms.count;
}

/* A run that is resumed found no decision at the stages that it has played beyond, and looks that
 * it took at other stages still count. */
static void find_first_stage(Session *session, const NsResults *stored)
{
    const NsStopping *stopping = &session->run->stopping;
    const int count = stopping->stage_count;
    const double stored_repeats =
        cJSON_GetNumberValue(ns_json_get(ns_json_get(stored->scenario, "sweep"), "repeats"));
    bool has_same_stages = stored->looks <= 1;
    for (int stage = 0; stage < count; stage++) {
        has_same_stages |= stopping->repeats[stage] == stored_repeats;
        session->first_stage +=
            stage + 1 < count && stopping->repeats[stage] < stored->played_repeats;
    }
    const int earlier = stored->looks + (has_same_stages ? 0 : count - session->first_stage);
    session->resumption.looks = earlier > count ? earlier : count;
}

static bool prepare(Session *session, NsError *error)
{
    const bool resumes = session->resumption.claim->keeps_results;
    NsResults stored = {0};
    bool ok = !resumes || ns_results_load(&stored, session->run->path, 0, error);
    find_first_stage(session, &stored);
    size_study(session->run, session->first_stage);
    ok = ok && ns_resume_begin(&session->resumption, resumes ? &stored : NULL, error);
    ns_results_free(&stored);
    return ok;
}

static bool record(void *context, const NsPlayed *played, int count, NsError *error)
{
    (void)error; /* The writer was given the same one. */
    Session *session = context;
    for (int i = 0; i < count; i++) {
        if (played[i].log != NULL) {
            ns_writer_add_logged(&session->writer, played[i].match, &played[i].log->stored,
                                 played[i].failed_tries, played[i].outcome.digest);
        } else {
            ns_writer_add(&session->writer, played[i].match, &played[i].outcome);
        }
    }
    session->run->played += count;
    if (session->run->on_progress != NULL) {
        session->run->on_progress(session->run);
    }
    return ns_writer_commit(&session->writer);
}

static bool play_stage(Session *session, int stage, NsError *error)
{
    NsRun *run = session->run;
    NsWriter *writer = &session->writer;
    size_study(run, stage);
    ns_writer_reopen(writer, run->path, &run->study, error);
    if (run->on_busy != NULL) {
        ns_database_on_busy(&writer->db, run->on_busy, run->workers.stop);
    }
    ns_writer_resize(writer, session->resumption.looks);
    const NsPending pending = ns_writer_pending(writer);
    run->held = pending.done - run->played;
    run->due = pending.total - run->held;
    const bool ok =
        ns_writer_commit(writer) && ns_pool_run(&pending, &run->workers, record, session, error);
    free(pending.due);
    return ns_writer_finish(writer) && ok;
}

static void say_how_to_resume(const NsRun *run, NsError *error)
{
    if (error->fault == NS_FAULT_INTERRUPTED || ns_guard_has_lost_thread()) {
        ns_error_prefix(error, "%s", run->path);
    }
    if (error->fault != NS_FAULT_INPUT && !ns_guard_has_lost_thread() && !run->is_one_off) {
        const NsError cause = *error;
        ns_error_set(error, cause.fault, "%s. To resume, run it again with -o %s%s", cause.message,
                     run->path, run->force ? " and without --force" : "");
    }
}

static bool play_stages(Session *session, NsError *error)
{
    const NsRun *run = session->run;
    const int last = run->stopping.stage_count - 1;
    bool ok = true;
    bool decided = false;
    for (int stage = session->first_stage; stage <= last && ok && !decided; stage++) {
        ok = play_stage(session, stage, error) &&
             (stage == last || run->stopping.is_decided(run, &decided, error));
    }
    ok = ok && (run->held == 0 || ns_resume_end(&session->resumption, error));
    if (!ok) {
        say_how_to_resume(run, error);
    }
    return ok;
}

bool ns_run_play(NsRun *run, NsError *error)
{
    NsClaim claim;
    Session session = {
        .run = run,
        .resumption = {.claim = &claim, .study = &run->study, .stop = run->workers.stop}};
    run->played = 0;
    const bool ok =
        ns_claim_open(&claim, run->path, run->force ? NS_CLAIM_REPLACE : NS_CLAIM_RESUME, error) &&
        prepare(&session, error) && play_stages(&session, error);
    ns_claim_close(&claim);
    size_study(run, 0); /* as it was loaded, so that it can be played again */
    return ok;
}
