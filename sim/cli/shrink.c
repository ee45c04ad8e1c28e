#include "sim/tools/shrink/shrink.h"

#include "nav/base/shell.h"
#include "sim/cli/plugin_options.h"
#include "sim/study/scenario_file.h"
#include "sim/tools/replay/write.h"

enum { EVENT = 1, MAP_DIR, FORMAT, OUTPUT, JOBS };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("event", '\0', EVENT, "ID", "an event_id from event_list"),
    NS_OPTION("output", 'o', OUTPUT, "FILE", "the scenario to write; by default, one in results/"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "where the map's files are, if they have moved"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or json"),
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_INCLUDE_PLUGIN_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep shrink", "DB --event ID", 1,
    "Reduces a stuck, stall, fell_off, fall_death or no_path event to a small scenario that still\n"
    "fails there, and exits with 1 if it finds none. See docs/traps.md.\n"
    "Example:\n  navsweep shrink results/tower.db --event 120 -o stairs.json\n",
    OPTIONS};
const NsUsage *const NS_USAGE_SHRINK = &USAGE;

static bool open_replay(NsReplay *replay, NsArguments *arguments, NsError *error)
{
    NsMatchChoice choice = {.is_event = true};
    const char *folder = NULL;
    if (arguments->last[EVENT] == NULL) {
        return NS_FAIL(error, "give --event ID; see %s --help", USAGE.command);
    }
    return ns_read_id("--event", arguments->last[EVENT], &choice.id, error) &&
           ns_read_folder(&arguments->arena, arguments->last[MAP_DIR], &folder, error) &&
           ns_replay_open(replay, arguments->operands[0], choice, folder, error);
}

/* Returns where, or NULL. */
static const char *save(NsArguments *arguments, const NsReplay *replay, const NsShrunk *shrunk,
                        NsError *error)
{
    const char *path = arguments->last[OUTPUT];
    if (path == NULL) {
        const char *ending =
            ns_arena_printf(&arguments->arena, "-event-%lld.json", replay->stored.chosen_event->id);
        path = ns_create_default(arguments, ending, ns_file_create_empty, error);
    }
    FILE *out = path != NULL ? ns_open_output(path, NS_OUTPUT_SCENARIO, error) : NULL;
    if (out == NULL) {
        return NULL;
    }
    ns_scenario_print(out, shrunk->scenario, ns_path_beside(&arguments->arena, path, "."));
    return ns_close_output(out, path, error) ? path : NULL;
}

static const char *command_for(NsArguments *arguments, const char *path)
{
    NsArena *arena = &arguments->arena;
    const char *command = ns_arena_printf(arena, "navsweep run %s", ns_shell_path(arena, path));
    for (const char **plugin = arguments->all[NS_OPTION_PLUGIN]; *plugin != NULL; plugin++) {
        command = ns_arena_printf(arena, "%s --plugin %s", command, ns_shell_path(arena, *plugin));
    }
    return command;
}

bool ns_command_shrink(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    NsReplay replay = {0};
    NsShrunk shrunk = {0};
    int threads = 1;
    bool ok = ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
              ns_read_plugin_options(&arguments, error) &&
              ns_read_threads(arguments.last[JOBS], &threads, error);
    const int format =
        ok ? ns_choose("--format", arguments.last[FORMAT], NS_NAMES("text", "json"), error) : -1;
    ok = format >= 0 && ns_check_output(arguments.last[OUTPUT], NS_OUTPUT_SCENARIO, NULL, error) &&
         open_replay(&replay, &arguments, error) && ns_shrink_replay(&shrunk, &replay, error) &&
         ns_require_as_stored(&arguments.arena, &replay, &shrunk.outcome, error) &&
         ns_shrink(&shrunk, &replay, threads, error);
    const char *path = ok ? save(&arguments, &replay, &shrunk, error) : NULL;
    if (path != NULL && format == 0) {
        ns_write_shrunk_text(stdout, &replay, &shrunk, command_for(&arguments, path));
    } else if (path != NULL) {
        ns_write_shrunk_json(stdout, &replay, &shrunk, command_for(&arguments, path), path);
    }
    ns_shrunk_free(&shrunk);
    ns_replay_close(&replay);
    ns_arena_free(&arguments.arena);
    return path != NULL;
}
