#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nav/formats/format.h"
#include "sim/cli/cli.h"
#include "sim/cli/map_options.h"
#include "sim/cli/progress.h"
#include "sim/report/report.h"
#include "sim/store/writer.h"
#include "sim/sweep/pool.h"

enum {
    OUTPUT = NS_MAP_OPTIONS_END,
    FORCE,
    JOBS,
    ARMS,
    REPEATS,
    SEED,
    SET,
    FORMAT,
    INTERVAL,
    QUIET,
    MAP_DIR,
    TRY_MESH
};

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "DB",
              "where to store the results (default: a new file in results/)"),
    NS_FLAG("force", '\0', FORCE, "replace the results that -o names"),
    NS_OPTION("jobs", 'j', JOBS, "N", "threads (default: one a core)"),
    NS_OPTION("arms", '\0', ARMS, "A,B", "arms to play; the first is the baseline"),
    NS_OPTION("try-mesh", '\0', TRY_MESH, "FILE",
              "add an arm that is the baseline on this mesh; may be repeated"),
    NS_OPTION("repeats", '\0', REPEATS, "N", "pairs to play at each spawn"),
    NS_OPTION("seed", '\0', SEED, "N", "the scenario's seed"),
    NS_OPTION("set", '\0', SET, "KEY=VALUE", "change a setting for all arms; see navsweep list"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "play the scenario's external_maps, found here"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "of the report: text (default) or json"),
    NS_OPTION("interval", '\0', INTERVAL, "METHOD", "studentized (default) or percentile"),
    NS_FLAG("quiet", 'q', QUIET, "show no progress"),
    NS_INCLUDE_MAP_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep run", "SCENARIO.json|MAP", 1,
                              "Example:\n  navsweep run maps/tower.json --set mode=trips --set "
                              "props.scatter=12 --repeats 8\n",
                              OPTIONS};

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

static bool read_threads(const char *text, int *threads, NsError *error)
{
    char *end = NULL;
    const long count = text != NULL ? strtol(text, &end, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    if (text != NULL && (*end != '\0' || count < 1 || count > NS_THREADS_MAX)) {
        return NS_FAIL(error, "-j %s: expected a whole number from 1 to %d", text, NS_THREADS_MAX);
    }
    *threads = count < 1 ? 1 : count > NS_THREADS_MAX ? NS_THREADS_MAX : (int)count;
    return true;
}

/* Claims the name, so that two runs can never share one. */
static bool create_empty(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return file >= 0 && close(file) == 0;
}

static const char *create_default_output(NsArguments *arguments, NsError *error)
{
    const char *operand = arguments->operands[0];
    const char *on_disk = ns_map_file_on_disk(&arguments->arena, operand);
    const char *stem = ns_path_stem(&arguments->arena,
                                    on_disk != operand ? operand + strlen(on_disk) + 1 : operand);
    if (mkdir("results", 0777) != 0 && errno != EEXIST) {
        ns_error_from_errno(error, "results", "create");
        return NULL;
    }
    for (int number = 1;; number++) {
        const char *path = ns_arena_printf(
            &arguments->arena, number == 1 ? "results/%s.db" : "results/%s-%d.db", stem, number);
        if (create_empty(path)) {
            return path;
        }
        if (errno != EEXIST) {
            ns_error_from_errno(error, path, "create");
            return NULL;
        }
    }
}

static bool create_output(const char *path, bool force, NsError *error)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode) || (status.st_size > 0 && !ns_database_is_ours(path))) {
            return NS_FAIL(
                error, "%s: already exists and is not navsweep results; choose another -o", path);
        }
        if (!force) {
            return NS_FAIL(
                error, "%s: already exists; choose another -o, or add --force to replace it", path);
        }
        unlink(path);
    }
    return create_empty(path) || NS_FAIL_ERRNO(error, path, "create");
}

typedef struct Recorder {
    NsWriter writer;
    NsProgress progress;
} Recorder;

static bool record(void *context, int first, const NsOutcome *outcomes, int count, NsError *error)
{
    (void)error; /* The writer was given the same one. */
    Recorder *recorder = context;
    ns_progress_show(&recorder->progress, first + count);
    return ns_writer_add(&recorder->writer, first, outcomes, count);
}

static bool play(const NsPlan *plan, const char *path, int threads, bool quiet, NsError *error)
{
    Recorder recorder = {.progress = ns_progress_begin(plan->match_count, quiet)};
    on_stop_signals(request_stop);
    bool ok = ns_writer_begin(&recorder.writer, path, plan, error) &&
              ns_pool_run(plan, threads, &stop_requested, record, &recorder, error);
    ok = ns_writer_finish(&recorder.writer) && ok;
    on_stop_signals(SIG_DFL);
    const double seconds = ns_progress_end(&recorder.progress);
    if (ok && !quiet) {
        fprintf(stderr, "Played %d match%s in %.1f s, into ", plan->match_count,
                plan->match_count == 1 ? "" : "es", seconds);
        ns_write_plain(stderr, path);
        fputc('\n', stderr);
    }
    return ok || (error->fault == NS_FAULT_INTERRUPTED && NS_FAIL_WITHIN(error, "%s", path));
}

static NsOverrides read_overrides(NsArguments *arguments)
{
    const char **end = arguments->all[SET];
    while (*end != NULL) {
        end++;
    }
    if (arguments->last[SEED] != NULL) {
        *end++ = ns_arena_printf(&arguments->arena, "seed=%s", arguments->last[SEED]);
    }
    if (arguments->last[REPEATS] != NULL) {
        *end = ns_arena_printf(&arguments->arena, "sweep.repeats=%s", arguments->last[REPEATS]);
    }
    return (NsOverrides){.assignments = arguments->all[SET],
                         .arms = arguments->last[ARMS],
                         .meshes = arguments->all[TRY_MESH],
                         .map_folder = arguments->last[MAP_DIR],
                         .profile = arguments->last[NS_OPTION_PROFILE]};
}

static bool run(NsArguments *arguments, NsScenario *scenario, NsPlan *plan, NsError *error)
{
    NsReportOptions options = {0};
    NsOverrides overrides = read_overrides(arguments);
    int threads = 1;
    if (!read_threads(arguments->last[JOBS], &threads, error) ||
        !ns_read_report_options(&options, arguments->last[FORMAT], arguments->last[INTERVAL],
                                error) ||
        !ns_read_map_options(arguments, &overrides.map, error) ||
        !ns_scenario_load(scenario, arguments->operands[0], &overrides, error) ||
        !ns_plan_build(plan, scenario, error)) {
        return false;
    }
    const char *path = arguments->last[OUTPUT];
    if (path != NULL ? !create_output(path, arguments->last[FORCE] != NULL, error)
                     : (path = create_default_output(arguments, error)) == NULL) {
        return false;
    }
    return play(plan, path, threads, arguments->last[QUIET] != NULL, error) &&
           ns_print_report(path, &options, error);
}

bool ns_command_run(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    NsScenario scenario = {0};
    NsPlan plan = {0};
    const bool ok = ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
                    run(&arguments, &scenario, &plan, error);
    ns_plan_free(&plan);
    ns_scenario_free(&scenario);
    ns_arena_free(&arguments.arena);
    return ok;
}
