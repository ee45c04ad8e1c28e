#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/cli/map_options.h"
#include "sim/cli/next.h"
#include "sim/cli/plugin_options.h"
#include "sim/cli/progress.h"
#include "sim/tools/hunt/document.h"

enum { OUTPUT = NS_MAP_OPTIONS_END, TRIES, REPEATS, TOP, JOBS, FORMAT, QUIET };

enum { TRIES_MAX = 2000000, REPEATS_MAX = 10000, TOP_MAX = 1000000 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "DIR",
              "a folder for the spots' scenarios (default: a new one in results/)"),
    NS_OPTION("tries", '\0', TRIES, "N", "tries of the search on each map (default: 10000)"),
    NS_OPTION("repeats", '\0', REPEATS, "N", "fresh starts for each spot and arm (default: 20)"),
    NS_OPTION("top", '\0', TOP, "N", "list this many, with their scenarios (default: 10)"),
    NS_OPTION("arms", '\0', NS_OPTION_ARMS, "A,B", "arms to search with and to measure"),
    NS_OPTION("try-mesh", '\0', NS_OPTION_TRY_MESH, "FILE",
              "add an arm that is the baseline on this mesh; repeatable"),
    NS_TAKE_SEED,
    NS_TAKE_SET,
    NS_OPTION("map-dir", '\0', NS_OPTION_EXTERNAL_MAPS, "DIR",
              "search the scenario's external_maps, found here"),
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", ns_place_formats),
    NS_FLAG("quiet", 'q', QUIET, "show no progress"),
    NS_INCLUDE_MAP_OPTIONS,
    NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep hunt", "MAP|SCENARIO.json", 1,
    "Example:\n  navsweep hunt maps/door-leaf.json --arms master,re-check\n", OPTIONS};
const NsUsage *const NS_USAGE_HUNT = &USAGE;

typedef struct Work {
    NsScenario scenario;
    NsStudy study;
    NsHunt hunt;
    NsProgress progress;
} Work;

static void advance(void *context, int tries)
{
    Work *work = context;
    ns_progress_show(&work->progress, work->progress.done + tries);
}

static bool load(Work *work, NsArguments *arguments, NsError *error)
{
    NsOverrides overrides;
    return ns_read_overrides(arguments, &overrides, error) &&
           ns_scenario_load(&work->scenario, arguments->operands[0], &overrides, error) &&
           ns_hunt_build_study(&work->study, &work->scenario, error);
}

static bool create_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

/* Before the hunt, so that none is run in vain. */
static bool check_folder(const char *folder, NsError *error)
{
    struct stat status;
    if (folder == NULL) {
        return true;
    }
    if (stat(folder, &status) != 0) {
        return (create_folder(folder) && rmdir(folder) == 0) ||
               NS_FAIL_ERRNO(error, folder, "create");
    }
    return (S_ISDIR(status.st_mode) || NS_FAIL(error,
                                               "%s: is not a folder; -o says where the scenarios "
                                               "go, and the list goes to standard output",
                                               folder)) &&
           (access(folder, W_OK | X_OK) == 0 || NS_FAIL_ERRNO(error, folder, "write"));
}

/* Under a name that no file has yet. */
static bool write_scenario(NsHunt *hunt, int index, const char *folder, NsError *error)
{
    NsTrap *trap = &hunt->traps.items[index];
    trap->file = ns_arena_printf(&hunt->arena, "%s%sspot-%02d.json", folder,
                                 folder[strlen(folder) - 1] == '/' ? "" : "/", index + 1);
    FILE *out = ns_open_new_output(&hunt->arena, &trap->file, NS_OUTPUT_SCENARIO, error);
    if (out == NULL) {
        return false;
    }
    ns_trap_write_scenario(hunt, trap, folder, out);
    return ns_close_output(out, trap->file, error);
}

static bool write_scenarios(NsHunt *hunt, NsArguments *arguments, NsError *error)
{
    const char *folder = arguments->last[OUTPUT];
    if (hunt->listed == 0) {
        return true;
    }
    bool ok = folder != NULL
                  ? ns_ensure_folder(folder, error)
                  : (folder = ns_create_default(arguments, "-hunt", create_folder, error)) != NULL;
    for (int i = 0; i < hunt->listed && ok; i++) {
        ok = write_scenario(hunt, i, folder, error);
    }
    return ok;
}

static void suggest(const NsHunt *hunt, NsArguments *arguments)
{
    if (hunt->listed > 0) {
        ns_suggest("play the first spot's scenario", "run %s%s",
                   ns_shell_path(&arguments->arena, hunt->traps.items[0].file),
                   ns_options_again(arguments, NS_NAMES("plugin")));
    } else {
        ns_suggest("play whole matches", "run %s%s%s",
                   ns_shell_path(&arguments->arena, arguments->operands[0]),
                   ns_map_options_again(arguments),
                   ns_options_again(arguments, NS_NAMES("arms", "try-mesh", "map-dir", "plugin")));
    }
}

static bool hunt(Work *work, NsArguments *arguments, NsError *error)
{
    const char *const *given = arguments->last;
    int top = NS_SPOTS_USUAL_TOP;
    NsHuntSpec spec = {.tries = NS_HUNT_USUAL_TRIES,
                       .repeats = NS_HUNT_USUAL_REPEATS,
                       .progress = {advance, work}};
    const NsDocWriter *writer = ns_choose_writer(given[FORMAT], NULL, NS_DOC_PLACES, error);
    if (writer == NULL ||
        !ns_read_whole("--tries", given[TRIES], 1, TRIES_MAX, &spec.tries, error) ||
        !ns_read_whole("--repeats", given[REPEATS], NS_HUNT_FAILURES_MIN, REPEATS_MAX,
                       &spec.repeats, error) ||
        !ns_read_whole("--top", given[TOP], 1, TOP_MAX, &top, error) ||
        !ns_read_threads(given[JOBS], &spec.threads, error) ||
        !check_folder(given[OUTPUT], error) || !load(work, arguments, error)) {
        return false;
    }
    work->progress =
        ns_progress_begin(spec.tries * work->scenario.maps.count, "tries", given[QUIET] != NULL);
    ns_hunt_run(&work->hunt, &work->study, &spec);
    ns_progress_end(&work->progress);
    work->hunt.listed = (int)fmin(top, work->hunt.traps.count);
    if (!write_scenarios(&work->hunt, arguments, error)) {
        return false;
    }
    ns_hunt_write(&work->hunt, writer, stdout);
    if (given[QUIET] == NULL && ns_is_text(writer)) {
        suggest(&work->hunt, arguments);
    }
    return true;
}

bool ns_command_hunt(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    Work work = {0};
    const bool ok = ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
                    ns_read_plugin_options(&arguments, error) && hunt(&work, &arguments, error);
    ns_hunt_free(&work.hunt);
    ns_study_free(&work.study);
    ns_scenario_free(&work.scenario);
    ns_arena_free(&arguments.arena);
    return ok;
}
