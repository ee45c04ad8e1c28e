#include <string.h>
#include <unistd.h>

#include "sim/cli/mesh_output.h"
#include "sim/cli/next.h"
#include "sim/cli/one_arm.h"
#include "sim/cli/plugin_options.h"
#include "sim/cli/progress.h"
#include "sim/cli/runner_options.h"
#include "sim/cli/stop.h"
#include "sim/core/mode.h"
#include "sim/core/settings/bake.h"
#include "sim/library/decision.h"
#include "sim/study/store/claim.h"
#include "sim/tools/repair/page.h"

enum {
    OUTPUT = NS_RUNNER_OPTIONS_END,
    FORCE,
    BUDGET,
    BOT_MINUTES,
    RESULTS,
    JOBS,
    FORMAT,
    QUIET,
    HTML
};

static const double USUAL_BOT_MINUTES = 60000;

/* Of a budget in seconds, for the search; and of the search's play, for each arm of the run that
 * confirms it. That run may double while it is undecided. */
static const double SEARCH_SHARE = 0.85, CONFIRMING_SHARE = 0.04;

enum { CONFIRMING_PAIRS_MIN = 60 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "MESH", "where to write the repaired mesh"),
    NS_FLAG("force", '\0', FORCE, "let -o replace a mesh, even the one that is read"),
    NS_OPTION("html", '\0', HTML, "FILE",
              "also write a page that shows the traps and the edits in 3D"),
    NS_OPTION("budget", '\0', BUDGET, "SECONDS", "work for about this long at most"),
    NS_OPTION("bot-minutes", '\0', BOT_MINUTES, "N",
              "the most that the search plays; unlike --budget, it always gives the same edits "
              "(default: 60000)"),
    NS_OPTION("arms", '\0', NS_OPTION_ARMS, "ARM", "the bots to repair it for"),
    NS_TAKE_SET,
    NS_TAKE_SEED,
    NS_OPTION("repeats", '\0', NS_OPTION_REPEATS, "N", "pairs to confirm it with, at each spawn"),
    NS_OPTION("results", '\0', RESULTS, "DB",
              "where to store the confirming run (default: a new file in results/)"),
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", ns_place_formats),
    NS_FLAG("quiet", 'q', QUIET, "show no progress"),
    NS_INCLUDE_RUNNER_OPTIONS,
    NS_INCLUDE_MAP_OPTIONS,
    NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep repair", "MAP|SCENARIO.json -o MESH", 1,
    "Finds the mesh's traps, searches for the edits that cure them, and confirms those on other\n"
    "seeds or, with --runner, in the game. Ctrl-C writes the best mesh so far.\n\n"
    "Example:\n  navsweep repair yard.bsp -o repaired/yard.nav\n",
    OPTIONS};
const NsUsage *const NS_USAGE_REPAIR = &USAGE;

typedef struct Work {
    NsArguments *arguments;
    NsOverrides overrides;
    NsScenario scenario;
    NsMeshOutput output;
    NsRepair repair;
    NsRun run;
    NsMadeReport made;
    NsProgress clock;
    double budget_s, bot_minutes;
    int threads;
    atomic_bool *stop;
} Work;

/* The repair's edits make the second arm. With none, it is only a check of the options. */
static bool load_run(Work *work, const char *const *edits, NsError *error)
{
    NsOverrides overrides = work->overrides;
    overrides.edits = edits;
    ns_run_free(&work->run);
    work->run = (NsRun){.path = work->arguments->last[RESULTS],
                        .is_one_off = true,
                        .workers = {.threads = work->threads, .stop = work->stop}};
    return ns_read_runner_options(work->arguments, &overrides, error) &&
           ns_run_load(&work->run, work->arguments->operands[0], &overrides, error);
}

static bool check_results(const char *path, const NsMeshOutput *output, NsError *error)
{
    if (access(path, F_OK) == 0) {
        return NS_FAIL(error, "--results %s: it is there already; name a new file", path);
    }
    NsClaim claim;
    const bool ok = ns_claim_open(&claim, path, NS_CLAIM_NEW, error);
    ns_claim_close(&claim);
    return ok && ns_check_output(output->path, output->kind, path, error);
}

static bool check_page(const Work *work, NsError *error)
{
    const char *page = work->arguments->last[HTML];
    const char *results = work->arguments->last[RESULTS];
    return page == NULL ||
           (ns_check_output(page, NS_OUTPUT_REPAIR_PAGE, work->output.path, error) &&
            (results == NULL || ns_check_output(page, NS_OUTPUT_REPAIR_PAGE, results, error)));
}

/* So that no search is made in vain. */
static bool check_request(Work *work, NsError *error)
{
    const char *results = work->arguments->last[RESULTS];
    const NsMapFile *mesh = &work->output.mesh;
    NsMapFile copy = *mesh; /* to see that its format can be edited */
    NsGameRunner game = {0};
    const bool ok =
        ns_map_file_edit(&work->arguments->arena, &copy, (const char *[]){NULL}, error) &&
        check_page(work, error) &&
        (results == NULL || check_results(results, &work->output, error)) &&
        (work->arguments->last[NS_OPTION_RUNNER] == NULL ||
         (load_run(work, NULL, error) &&
          ns_open_runner(work->arguments, &work->run, &game, error) &&
          (!work->output.is_baked ||
           NS_FAIL(error,
                   "--runner: %s has no mesh file that a game could be given; name one with --mesh",
                   mesh->file.path)) &&
          (!work->output.is_ready || NS_FAIL(error,
                                             "--runner: %s is repaired as a Detour mesh, which its "
                                             "game would not read; leave out --runner",
                                             mesh->file.path))));
    ns_game_runner_close(&game);
    return ok;
}

static double time_used(void *context)
{
    const Work *work = context;
    return ns_progress_seconds(&work->clock) / (SEARCH_SHARE * work->budget_s);
}

static void show_round(void *context, const NsRepair *repair)
{
    const Work *work = context;
    const double share =
        fmax(work->budget_s > 0 ? time_used(context) : 0, repair->bot_minutes / work->bot_minutes);
    fprintf(stderr,
            "%3.0f %%  round %d: edits at %d place%s; %.2f s stalled a bot-minute, from %.2f\n",
            100 * fmin(share, 1), repair->rounds, repair->cures.count,
            ns_plural(repair->cures.count, "s"), repair->stalled_s, repair->first_stalled_s);
}

static bool search(Work *work, NsError *error)
{
    const NsRepairSpec spec = {.scenario = &work->scenario,
                               .mesh = work->output.mesh,
                               .threads = work->threads,
                               .bot_minutes = work->bot_minutes,
                               .stop = work->stop,
                               .time_used = work->budget_s > 0 ? time_used : NULL,
                               .on_round = work->clock.quiet ? NULL : show_round,
                               .context = work};
    return ns_repair_run(&work->repair, &spec, error);
}

static bool confirm(Work *work, const char *const *edits, NsError *error)
{
    NsRun *run = &work->run;
    NsDecision decision = {.until_decided = work->arguments->last[NS_OPTION_REPEATS] == NULL};
    NsGameRunner game = {0};
    if (!ns_report_request_settle(&decision.request, error) || !load_run(work, edits, error)) {
        return false;
    }
    double *settings = run->scenario.settings.values;
    if (decision.until_decided) {
        const double pairs = run->scenario.has_runners
                                 ? 0
                                 : CONFIRMING_SHARE * work->repair.bot_minutes * 60 /
                                       (settings[NS_SET_BOTS] * settings[NS_SET_SECONDS]);
        settings[NS_SET_REPEATS] =
            fmin(ceil(fmax(pairs, CONFIRMING_PAIRS_MIN) / run->study.sites.count),
                 ns_setting_at(NS_SET_REPEATS)->high / 2);
        decision.max_pairs = 2 * settings[NS_SET_REPEATS] * run->study.sites.count;
    }
    NsProgress progress = ns_progress_begin(0, "matches", work->clock.quiet);
    const bool ok =
        ns_run_set_decision(run, &decision, error) &&
        ns_open_runner(work->arguments, run, &game, error) &&
        (run->path != NULL || (run->path = ns_create_default(work->arguments, "-repair.db",
                                                             ns_claim_reserve, error)) != NULL) &&
        ns_play_with_progress(run, &progress, error);
    ns_progress_end(&progress);
    ns_game_runner_close(&game);
    return ok && ns_make_report(&work->made, run->path, &decision.request, error);
}

static bool write_page(const Work *work, const NsConfirmation *confirmation, const char *written,
                       NsError *error)
{
    const char *path = work->arguments->last[HTML];
    const NsAgent agent = ns_game_map_agent(&work->scenario.game);
    FILE *out = ns_open_output(path, NS_OUTPUT_REPAIR_PAGE, error);
    if (out != NULL) {
        ns_repair_write_page(out, &work->repair, confirmation, written,
                             &work->scenario.maps.items[0].source, &agent);
    }
    return out != NULL && ns_close_output(out, path, error);
}

/* Whatever stopped the confirming, the search's work is kept. */
static bool finish(Work *work, bool was_searched, const NsDocWriter *writer, NsError *error)
{
    NsArena *arena = &work->arguments->arena;
    NsRepair *repair = &work->repair;
    const char *const *edits = ns_cures_edits(repair->cures.items, repair->cures.count, arena);
    NsConfirmation confirmation = {0};
    const bool ok = was_searched && (*edits == NULL || confirm(work, edits, error));
    if (ok && *edits != NULL) {
        const NsMetric *journeys = ns_metric_at(ns_journey_metric(&work->scenario.settings));
        confirmation = ns_confirmation_of(&work->made.report, journeys->name, arena);
    }
    if (!ok) {
        confirmation.reason = error->fault == NS_FAULT_INTERRUPTED ? "it was interrupted"
                                                                   : "the confirming run failed";
    }
    const bool writes = confirmation.outcome != NS_REPAIR_HARMFUL;
    if (writes && !(ns_mesh_output_edit(&work->output, edits, error) &&
                    ns_mesh_output_write(&work->output, error))) {
        return false;
    }
    ns_repair_write(repair, &confirmation, writes ? work->output.path : NULL, writer, stdout);
    if (writes && writer == ns_writer_named("text")) {
        ns_mesh_output_print_commands(&work->output, edits, stdout);
    }
    if (work->arguments->last[HTML] != NULL &&
        !write_page(work, &confirmation, writes ? work->output.path : NULL, error)) {
        return false;
    }
    if (confirmation.report != NULL && !work->clock.quiet && ns_is_text(writer)) {
        ns_suggest("see the confirming run", "report %s", ns_shell_path(arena, work->run.path));
    }
    if (!ok && error->fault == NS_FAULT_INTERRUPTED) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted; %s has the best mesh so far",
                     work->output.path);
    }
    return ok && (confirmation.reason == NULL ||
                  NS_FAIL_GATE(error, "the repair is not confirmed, as %s", confirmation.reason));
}

static bool repair_map(Work *work, NsError *error)
{
    NsArguments *arguments = work->arguments;
    const char *const *given = arguments->last;
    const NsDocWriter *writer = ns_choose_writer(given[FORMAT], NULL, NS_DOC_PLACES, error);
    work->clock = ns_progress_begin(0, "", given[QUIET] != NULL);
    work->bot_minutes = given[BUDGET] != NULL ? INFINITY : USUAL_BOT_MINUTES;
    if (writer == NULL ||
        !ns_read_number("--bot-minutes", given[BOT_MINUTES], 1, 1e12, &work->bot_minutes, error) ||
        !ns_read_threads(given[JOBS], &work->threads, error) ||
        !ns_read_number("--budget", given[BUDGET], 1, 1e6, &work->budget_s, error) ||
        !ns_read_plugin_options(arguments, error) ||
        !ns_read_runner_options(arguments, &(NsOverrides){0}, error) ||
        !ns_load_one_arm(arguments, "repair", (const char *[]){NULL}, &work->overrides,
                         &work->scenario, error)) {
        return false;
    }
    const NsAgent agent = ns_game_map_agent(&work->scenario.game);
    NsMapSource *source = &work->scenario.maps.items[0].source;
    source->bake = ns_bake_settings_of(&work->scenario.settings, &agent);
    if (!ns_mesh_output_open(&work->output, source, &agent, given[OUTPUT], given[FORCE] != NULL,
                             error) ||
        !check_request(work, error)) {
        return false;
    }
    work->stop = ns_catch_stop_signals();
    const bool was_searched = search(work, error);
    const bool ok = (was_searched || error->fault == NS_FAULT_INTERRUPTED) &&
                    finish(work, was_searched, writer, error);
    ns_release_stop_signals();
    return ok;
}

static bool run(NsArguments *arguments, NsError *error)
{
    Work *work = NS_NEW(Work, 1);
    work->arguments = arguments;
    const bool ok = repair_map(work, error);
    if (!ok) {
        ns_exit_if_thread_is_lost(error);
    }
    ns_made_report_free(&work->made);
    ns_run_free(&work->run);
    ns_repair_free(&work->repair);
    ns_arena_free(&work->output.arena);
    ns_scenario_free(&work->scenario);
    free(work);
    return ok;
}

bool ns_command_repair(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, run, error);
}
