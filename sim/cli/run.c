#include "nav/base/json.h"
#include "sim/cli/plugin_options.h"
#include "sim/cli/progress.h"
#include "sim/cli/runner_options.h"
#include "sim/cli/stop.h"
#include "sim/library/decision.h"
#include "sim/registry/plugin/plugins.h"
#include "sim/study/store/claim.h"
#include "sim/tools/replay/tracer.h"

enum {
    OUTPUT = NS_RUNNER_OPTIONS_END,
    FORCE,
    JOBS,
    QUIET,
    UNTIL_DECIDED,
    MAX_PAIRS,
    DECIDE,
    AGAINST,
    TRACE,
    SHARD
};

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "DB",
              "where to store the results, or those to resume (default: a new file in results/)"),
    NS_FLAG("force", '\0', FORCE, "replace the results that -o names, and start again"),
    NS_OPTION("shard", '\0', SHARD, "I/N", "play only part I of N, from 1; see navsweep merge"),
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_TAKE_ARMS,
    NS_TAKE_TRY_MESH,
    NS_OPTION("try-route", '\0', NS_OPTION_TRY_MESH, "FILE",
              "add an arm that races on this file's nodes"),
    NS_TAKE_REPEATS,
    NS_TAKE_SEED,
    NS_TAKE_SET,
    NS_OPTION("map-dir", '\0', NS_OPTION_EXTERNAL_MAPS, "DIR",
              "play the scenario's external_maps, found here"),
    NS_FLAG("until-decided", '\0', UNTIL_DECIDED,
            "add repeats until one metric is decided; a gate always does so"),
    NS_OPTION("max-pairs", '\0', MAX_PAIRS, "N",
              "stop adding repeats here (default: 2000; up to 20000 for a gate on short matches)"),
    NS_OPTION("decide", '\0', DECIDE, "METRIC",
              "the metric for --until-decided (default: stalled_s)"),
    NS_OPTION("against", '\0', AGAINST, "OLD.db",
              "compare each arm with itself in this run, as compare does"),
    NS_OPTION("trace", '\0', TRACE, "FILE.jsonl", "also trace the first match of each arm"),
    NS_FLAG("quiet", 'q', QUIET, "show no progress"),
    NS_INCLUDE_RUNNER_OPTIONS,
    NS_INCLUDE_PLUGIN_OPTIONS,
    NS_INCLUDE_MAP_OPTIONS,
    NS_INCLUDE_REPORT_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep run", "SCENARIO.json|MAP", 1,
    "Given the same -o, a run plays only the matches that are not there yet.\n\n"
    "Example:\n  navsweep run maps/tower.json --mode trips --set "
    "props.scatter=12 --repeats 8\n",
    OPTIONS};
const NsUsage *const NS_USAGE_RUN = &USAGE;

static bool read_shard(const NsArguments *arguments, NsShard *shard, NsError *error)
{
    const char *text = arguments->last[SHARD];
    if (text == NULL) {
        return true;
    }
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    const long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || number < 1 || number > count || count > NS_SHARDS_MAX) {
        return NS_FAIL(error, "--shard %s: expected I/N, with I from 1 to N and N up to %d", text,
                       NS_SHARDS_MAX);
    }
    *shard = (NsShard){(int)number, (int)count};
    return count == 1 || arguments->last[UNTIL_DECIDED] == NULL ||
           NS_FAIL(error, "--until-decided: no shard sees enough to decide; give the shards a set "
                          "number of --repeats");
}

/* It bears on what is loaded, which in turn lowers its limit. */
static bool read_max_pairs(const NsArguments *arguments, double most, NsDecision *decision,
                           NsError *error)
{
    return ns_read_number("--max-pairs", arguments->last[MAX_PAIRS], 1, most, &decision->max_pairs,
                          error);
}

static bool name_database(NsArguments *arguments, NsRun *run, NsError *error)
{
    const NsShard shard = run->study.shard;
    const char *ending = shard.count > 1 ? ns_arena_printf(&arguments->arena, "-shard-%d-of-%d.db",
                                                           shard.number, shard.count)
                                         : ".db";
    run->path = ns_create_default(arguments, ending, ns_claim_reserve, error);
    return run->path != NULL;
}

static bool write_trace(const char *path, const NsStudy *study, NsError *error)
{
    FILE *out = path != NULL ? ns_open_output(path, NS_OUTPUT_TRACE, error) : NULL;
    if (out == NULL) {
        return path == NULL;
    }
    ns_trace_first_matches(study, out);
    return ns_close_output(out, path, error);
}

/* It never fails. */
static bool warn_of_idle_plugins(NsArguments *arguments, const NsScenario *scenario)
{
    for (int i = 0; ns_plugin_at(i) != NULL; i++) {
        bool is_used = false;
        for (int arm = 0; arm < scenario->arms.count; arm++) {
            is_used |= ns_plugin_is_used(ns_plugin_at(i), &scenario->arms.items[arm].settings);
        }
        if (!is_used) {
            ns_plugins_warn(ns_arena_printf(&arguments->arena,
                                            "no arm uses the plug-in %s; name it in --arms",
                                            ns_plugin_at(i)->label));
        }
    }
    return true;
}

/* A gate carries such a run on, rather than choose matches that it could not be resumed with. */
static bool holds_whole_matches(const NsRun *run)
{
    NsResults stored = {0};
    NsError ignored; /* Playing will report it. */
    const bool holds =
        run->path != NULL && !run->force &&
        ns_results_load(&stored, run->path, NS_LOAD_NO_MATCHES, &ignored) &&
        !cJSON_IsTrue(ns_json_get(ns_json_get(stored.scenario, "set"), "trips.everywhere"));
    ns_results_free(&stored);
    return holds;
}

static bool load(NsArguments *arguments, const NsDecision *decision, NsRun *run, NsError *error)
{
    NsOverrides overrides;
    const bool ok = ns_read_overrides(arguments, &overrides, error);
    overrides.is_for_gate = ns_decision_allows_lone_trips(decision) && !holds_whole_matches(run);
    return ok && ns_read_plugin_options(arguments, error) &&
           ns_read_runner_options(arguments, &overrides, error) &&
           (arguments->last[NS_OPTION_RUNNER] == NULL || arguments->last[TRACE] == NULL ||
            NS_FAIL(error,
                    "--trace is for the simulator, and with --runner nothing is simulated")) &&
           ns_run_load(run, arguments->operands[0], &overrides, error);
}

static bool play(NsRun *run, bool quiet, NsError *error)
{
    NsProgress progress = ns_progress_begin(0, "matches", quiet);
    run->workers.stop = ns_catch_stop_signals();
    const bool ok = ns_play_with_progress(run, &progress, error);
    ns_release_stop_signals();
    const double seconds = ns_progress_end(&progress);
    if (ok && !quiet) {
        fprintf(stderr, "Played %d match%s in %.1f s, into ", run->played,
                ns_plural(run->played, "es"), seconds);
        ns_write_plain(stderr, run->path);
        if (run->held > 0) {
            fprintf(stderr, ", which had %d already", run->held);
        }
        fputc('\n', stderr);
    }
    return ok;
}

static bool run_study(NsArguments *arguments, NsError *error)
{
    const char *const *given = arguments->last;
    NsRun run = {.path = given[OUTPUT], .force = given[FORCE] != NULL};
    NsReportOptions report;
    NsGameRunner game = {0};
    bool ok = ns_read_report_options(&report, arguments, NULL, given[AGAINST], error);
    report.is_quiet = given[QUIET] != NULL;
    NsDecision decision = {report.request, given[UNTIL_DECIDED] != NULL, given[DECIDE], 0};
    ok = ok && ns_read_threads(given[JOBS], &run.workers.threads, error) &&
         read_max_pairs(arguments, NS_MATCHES_MAX, &decision, error) &&
         load(arguments, &decision, &run, error) &&
         read_shard(arguments, &run.study.shard, error) &&
         read_max_pairs(arguments, ns_study_pairs_max(&run.study), &decision, error) &&
         ns_run_set_decision(&run, &decision, error) &&
         warn_of_idle_plugins(arguments, &run.scenario) &&
         ns_check_output(given[TRACE], NS_OUTPUT_TRACE, run.path, error) &&
         ns_check_output(report.junit, NS_OUTPUT_JUNIT, run.path, error) &&
         ns_open_runner(arguments, &run, &game, error) &&
         (run.path != NULL || name_database(arguments, &run, error)) &&
         play(&run, given[QUIET] != NULL, error);
    ns_game_runner_close(&game);
    ok = ok && write_trace(given[TRACE], &run.study, error) &&
         ns_print_report(run.path, &report, error);
    if (!ok) {
        ns_report_failure(&report, error);
        ns_exit_if_thread_is_lost(error);
    }
    ns_run_free(&run);
    return ok;
}

bool ns_command_run(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, run_study, error);
}
