/* The public header, in terms of the calls that the commands make. */
#include "sim/include/navsweep/navsweep.h"

#include <locale.h>

#include "sim/library/decision.h"

struct NavsweepStudy {
    NsRun run;
    NsArena arena;
};

struct NavsweepReport {
    NsMadeReport made;
    NS_LIST(NavsweepVerdict) verdicts;
    char *json;
};

/* Files are read and written with decimal points, whatever locale the caller has chosen. */
static locale_t begin_call(void)
{
    return uselocale(ns_allocated(newlocale(LC_ALL_MASK, "C", NULL)));
}

static bool end_call(locale_t callers_locale, bool ok, const NsError *cause, NavsweepError *error)
{
    freelocale(uselocale(callers_locale));
    if (!ok) {
        error->fault = cause->fault == NS_FAULT_INPUT         ? NAVSWEEP_BAD_INPUT
                       : cause->fault == NS_FAULT_INTERRUPTED ? NAVSWEEP_STOPPED
                                                              : NAVSWEEP_SYSTEM_FAILURE;
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return ok;
}

static const char *copy_of(NsArena *arena, const char *text)
{
    return text != NULL ? ns_arena_printf(arena, "%s", text) : NULL;
}

NavsweepStudy *navsweep_study_load(const char *path, const NavsweepSetup *setup,
                                   NavsweepError *error)
{
    NavsweepStudy *study = NS_NEW(NavsweepStudy, 1);
    const NsOverrides overrides = {.assignments = setup->set,
                                   .arms = setup->arms,
                                   .meshes = setup->try_meshes,
                                   .edits = setup->edits,
                                   .profile = setup->profile,
                                   .agent = NS_NAMES(setup->agent),
                                   .is_for_gate = setup->is_for_gate,
                                   .map = {.mesh = copy_of(&study->arena, setup->mesh),
                                           .geometry = copy_of(&study->arena, setup->geometry)}};
    NsError cause;
    const locale_t locale = begin_call();
    if (!end_call(locale, ns_run_load(&study->run, path, &overrides, &cause), &cause, error)) {
        navsweep_study_free(study);
        return NULL;
    }
    return study;
}

void navsweep_study_free(NavsweepStudy *study)
{
    if (study != NULL) {
        ns_run_free(&study->run);
        ns_arena_free(&study->arena);
        free(study);
    }
}

static NsReportRequest request_of(const NavsweepQuestion *question)
{
    return (NsReportRequest){.old_path = question->against,
                             .baseline = question->baseline,
                             .tolerances = question->tolerances,
                             .spec = {.gate = question->gate}};
}

static void tell_progress(const NsRun *run)
{
    const NavsweepPlay *play = run->progress_context;
    if (!play->on_progress(play->context, run->played, run->due)) {
        *run->workers.stop = true;
    }
}

NavsweepReport *navsweep_study_play(NavsweepStudy *study, const char *database,
                                    const NavsweepPlay *play, const NavsweepQuestion *question,
                                    NavsweepError *error)
{
    atomic_bool stop = false;
    NsDecision decision = {request_of(question), play->decide != NULL, play->decide,
                           play->max_pairs};
    NsRun *run = &study->run;
    run->path = database;
    run->force = play->force;
    run->workers.threads = play->threads != 0 ? play->threads : ns_core_count();
    run->workers.stop = &stop;
    run->on_progress = play->on_progress != NULL ? tell_progress : NULL;
    run->progress_context = (void *)play;
    NsError cause;
    const locale_t locale = begin_call();
    const bool ok =
        ((play->threads >= 0 && play->threads <= NS_THREADS_MAX) ||
         NS_FAIL(&cause, "threads: expected 0 to %d, not %d", NS_THREADS_MAX, play->threads)) &&
        ns_report_request_settle(&decision.request, &cause) &&
        ns_run_set_decision(run, &decision, &cause) && ns_run_play(run, &cause);
    run->workers.stop = NULL;
    run->stopping.context = NULL;
    return end_call(locale, ok, &cause, error) ? navsweep_report_load(database, question, error)
                                               : NULL;
}

static void publish(NavsweepReport *report)
{
    const NsReport *made = &report->made.report;
    const NsResultArm *arms = made->results->arms.items;
    for (int i = 0; i < made->contrasts.count && made->results->arms.count > 1; i++) {
        const NsContrast *contrast = &made->contrasts.items[i];
        const NavsweepVerdict verdict = {arms[contrast->arm].label, arms[contrast->baseline].label,
                                         ns_verdict_name(contrast->verdict), contrast->headline,
                                         contrast->whole.pairs};
        NS_PUSH(report->verdicts, verdict);
    }
    size_t size = 0;
    FILE *out = ns_allocated(open_memstream(&report->json, &size));
    ns_report_write(made, ns_writer_named("json"), NULL, out);
    fclose(out);
}

NavsweepReport *navsweep_report_load(const char *database, const NavsweepQuestion *question,
                                     NavsweepError *error)
{
    NavsweepReport *report = NS_NEW(NavsweepReport, 1);
    NsReportRequest request = request_of(question);
    NsError cause;
    const locale_t locale = begin_call();
    const bool ok = ns_report_request_settle(&request, &cause) &&
                    ns_make_report(&report->made, database, &request, &cause);
    if (ok) {
        publish(report);
    }
    if (!end_call(locale, ok, &cause, error)) {
        navsweep_report_free(report);
        return NULL;
    }
    return report;
}

void navsweep_report_free(NavsweepReport *report)
{
    if (report != NULL) {
        ns_made_report_free(&report->made);
        free(report->verdicts.items);
        free(report->json);
        free(report);
    }
}

const NavsweepVerdict *navsweep_report_verdict(const NavsweepReport *report, int index)
{
    return index >= 0 && index < report->verdicts.count ? &report->verdicts.items[index] : NULL;
}

NavsweepGate navsweep_report_gate(const NavsweepReport *report)
{
    const NsReport *made = &report->made.report;
    return (NavsweepGate){.outcome = made->gate == NS_GATE_PASS   ? NAVSWEEP_PASS
                                     : made->gate == NS_GATE_FAIL ? NAVSWEEP_FAIL
                                                                  : NAVSWEEP_UNDECIDED,
                          .summary = made->spec.gate ? made->gate_summary : "not asked for"};
}

const char *navsweep_report_json(const NavsweepReport *report)
{
    return report->json;
}
