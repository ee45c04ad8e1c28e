#include <string.h>

#include "sim/cli/next.h"
#include "sim/cli/one_arm.h"
#include "sim/cli/plugin_options.h"
#include "sim/cli/progress.h"
#include "sim/cli/stop.h"
#include "sim/library/request.h"
#include "sim/study/store/claim.h"
#include "sim/tools/tune/tune.h"

/* The first three are in the order of NsTuned. */
enum { RADIUS = NS_MAP_OPTIONS_END, CELL, CLIMB, OUTPUT, FORCE, JOBS, FORMAT, QUIET };

static const double LENGTH_MAX = 65536;

static const struct poptOption OPTIONS[] = {
    NS_OPTION("radius", '\0', RADIUS, "A,B", "agent radii to bake for"),
    NS_OPTION("cell", '\0', CELL, "A,B", "cell sizes to bake with"),
    NS_OPTION("climb", '\0', CLIMB, "A,B", "max climbs to bake for"),
    NS_OPTION("output", 'o', OUTPUT, "DB",
              "where to store the results, or those to resume (default: a new file in results/)"),
    NS_FLAG("force", '\0', FORCE, "replace the results that -o names, and start again"),
    NS_OPTION("arms", '\0', NS_OPTION_ARMS, "ARM", "the bots to tune it for"),
    NS_TAKE_REPEATS,
    NS_TAKE_SEED,
    NS_TAKE_SET,
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", ns_place_formats),
    NS_FLAG("quiet", 'q', QUIET, "show no progress"),
    NS_INCLUDE_MAP_OPTIONS,
    NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep tune", "MAP|SCENARIO.json", 1,
    "Plays the same bots on a range of bakes, and says which loses least time without losing\n"
    "ground. Lengths are in metres, or in u on Source, Quake III and JSON maps. Each value is "
    "tried\n"
    "with every other; with none, a range about the agent's own size is tried.\n\n"
    "Example:\n  navsweep tune level.obj --radius 0.4,0.5,0.6 --cell 0.1,0.2\n",
    OPTIONS};
const NsUsage *const NS_USAGE_TUNE = &USAGE;

typedef struct Work {
    NsArguments *arguments;
    NsRun run;
    NsTuning tuning;
    NsMadeReport made;
    bool quiet;
} Work;

static bool read_range(NsArguments *arguments, NsTuned tuned, NsTuneRange *range, NsError *error)
{
    const char *option = ns_arena_printf(&arguments->arena, "--%s", NS_TUNED_SETTINGS[tuned].name);
    for (const char *const *given = arguments->all[RADIUS + tuned]; *given != NULL; given++) {
        for (const char *rest = *given; rest != NULL;) {
            const int length = (int)strcspn(rest, ",");
            if (range->count == NS_COUNT_OF(range->values)) {
                return NS_FAIL(error, "%s: the limit is %d bakes", option, NS_ARMS_MAX - 1);
            }
            if (!ns_read_number(option, ns_arena_printf(&arguments->arena, "%.*s", length, rest), 0,
                                LENGTH_MAX, &range->values[range->count++], error)) {
                return false;
            }
            rest = rest[length] == ',' ? rest + length + 1 : NULL;
        }
    }
    return true;
}

static void show_bake(void *context, int done, int total)
{
    NsProgress *progress = context;
    progress->total = total;
    ns_progress_show(progress, done);
}

/* Short matches make for many pairs. */
static bool load(Work *work, NsTuneSpec *spec, NsError *error)
{
    NsOverrides overrides;
    NsScenario *scenario = &work->run.scenario;
    if (!ns_load_one_arm(work->arguments, "tune", NS_NAMES("seconds=30"), &overrides, scenario,
                         error)) {
        return false;
    }
    NsProgress progress = ns_progress_begin(0, "bakes", work->quiet);
    spec->on_bake = show_bake;
    spec->context = &progress;
    const bool ok = ns_tuning_add_arms(&work->tuning, scenario, spec, error);
    spec->context = NULL;
    ns_progress_end(&progress);
    return ok && ns_run_build(&work->run, error);
}

static bool play(Work *work, NsError *error)
{
    NsRun *run = &work->run;
    NsReportRequest request = {0};
    if (run->path == NULL && (run->path = ns_create_default(work->arguments, "-tune.db",
                                                            ns_claim_reserve, error)) == NULL) {
        return false;
    }
    NsProgress progress = ns_progress_begin(0, "matches", work->quiet);
    run->workers.stop = ns_catch_stop_signals();
    const bool ok = ns_play_with_progress(run, &progress, error);
    ns_release_stop_signals();
    ns_progress_end(&progress);
    return ok && ns_report_request_settle(&request, error) &&
           ns_make_report(&work->made, run->path, &request, error);
}

static void suggest(const Work *work)
{
    NsArguments *arguments = work->arguments;
    NsArena *arena = &arguments->arena;
    const NsBakeCandidate *best = work->tuning.best;
    const NsMap *map = &work->run.study.maps[0];
    const bool names_geometry =
        work->run.scenario.is_bare_map && strcmp(map->path, map->geometry_path) == 0;
    if (best != NULL ? !names_geometry : work->tuning.lost_s_per_bot_minute > 0) {
        ns_suggest("see where the time is lost", "spots %s", ns_shell_path(arena, work->run.path));
        return;
    }
    const char *options = ns_joined(arena, ns_map_options_again(arguments), "",
                                    ns_options_again(arguments, NS_NAMES("arms", "plugin")));
    if (best != NULL && work->tuning.has_mesh_file) {
        options = ns_joined(arena, options, " ", "--mesh " NS_MESH_BAKED);
    }
    for (NsTuned i = 0; i < NS_TUNED_COUNT && best != NULL; i++) {
        if (best->values[i] != work->tuning.present[i]) {
            options =
                ns_arena_printf(arena, "%s --set %s=%g", options, ns_tuned_key(i), best->values[i]);
        }
    }
    ns_suggest(best != NULL ? "search that bake for traps" : "search for rarer traps", "hunt %s%s",
               ns_shell_path(arena, arguments->operands[0]), options);
}

static bool tune(Work *work, NsError *error)
{
    const char *const *given = work->arguments->last;
    const NsDocWriter *writer = ns_choose_writer(given[FORMAT], NULL, NS_DOC_PLACES, error);
    NsTuneSpec spec = {0};
    bool ok = writer != NULL && ns_read_threads(given[JOBS], &work->run.workers.threads, error);
    for (NsTuned i = 0; i < NS_TUNED_COUNT && ok; i++) {
        ok = read_range(work->arguments, i, &spec.ranges[i], error);
    }
    if (!ok || !ns_read_plugin_options(work->arguments, error) || !load(work, &spec, error) ||
        !play(work, error)) {
        return false;
    }
    ns_tuning_judge(&work->tuning, &work->run.study, &work->made.report);
    NsDocument document = ns_tuning_document(&work->tuning);
    writer->write(&document, stdout);
    if (writer->drops_notes) {
        ns_warn_all(&work->made.report.results->warnings);
    }
    ns_document_free(&document);
    if (!work->quiet && ns_is_text(writer)) {
        suggest(work);
    }
    return true;
}

static bool run(NsArguments *arguments, NsError *error)
{
    const char *const *given = arguments->last;
    Work work = {.arguments = arguments,
                 .run = {.path = given[OUTPUT], .force = given[FORCE] != NULL},
                 .quiet = given[QUIET] != NULL};
    const bool ok = tune(&work, error);
    if (!ok) {
        ns_exit_if_thread_is_lost(error);
    }
    ns_tuning_free(&work.tuning);
    ns_made_report_free(&work.made);
    ns_run_free(&work.run);
    return ok;
}

bool ns_command_tune(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, run, error);
}
