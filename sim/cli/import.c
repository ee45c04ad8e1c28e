#include <string.h>

#include "nav/base/json.h"
#include "nav/base/names.h"
#include "nav/base/text.h"
#include "sim/cli/map_options.h"
#include "sim/cli/next.h"
#include "sim/cli/stop.h"
#include "sim/core/settings/bake.h"
#include "sim/report/document/escape.h"
#include "sim/study/import/log.h"
#include "sim/study/store/claim.h"

enum {
    OUTPUT = NS_MAP_OPTIONS_END,
    FORCE,
    LOGGED,
    DISTINCT,
    DECIMAL,
    DROP_UNFINISHED,
    MAP,
    ARM,
    SPAWN
};

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "DB", "the database to write"),
    NS_FLAG("force", '\0', FORCE, "replace it if it exists"),
    NS_OPTION("logged", '\0', LOGGED, "KIND,...",
              "kinds that the game logs, so that finding none means zero"),
    NS_OPTION("distinct", '\0', DISTINCT, "NAME",
              "an arm, map or kind that only looks like a misspelling; repeatable"),
    NS_OPTION("decimal", '\0', DECIMAL, "point|comma",
              "the decimal mark, if the numbers leave it in doubt"),
    NS_FLAG("drop-unfinished", '\0', DROP_UNFINISHED, "leave out matches that have no match_end"),
    NS_OPTION("map", '\0', MAP, "NAME=FILE",
              "a logged map's file, for its outlines, areas, units and axes; repeatable. NAME "
              "alone is the map of every trace"),
    NS_OPTION("arm", '\0', ARM, "NAME",
              "the arm of every trace or Source log, or give one for each (default: " NS_TRACE_ARM
              ")"),
    NS_OPTION("spawn", '\0', SPAWN, "N", "the spawn of every trace or Source log (default: 0)"),
    NS_INCLUDE_MAP_OPTIONS,
    POPT_TABLEEND};

static const NsUsage USAGE = {
    .command = "navsweep import",
    .operands = "LOG... -o DB",
    .operand_count = NS_ANY_OPERANDS,
    .about =
        "A log is CSV or JSON Lines with arm, map, spawn, repeat, time_s, bot, kind, x, y, z.\n"
        "A row of kind match_end closes each match. The first arm seen is the baseline.\n"
        "Rows of kind position are judged by the referee.\n"
        "Or it is a Source server's log, or a trace of Q3Rally's bots, as the game writes it.\n"
        "See docs/real-games.md.\n\n"
        "Example:\n  navsweep import old.csv new.csv -o servers.db\n",
    .options = OPTIONS};
const NsUsage *const NS_USAGE_IMPORT = &USAGE;

typedef struct Drawing {
    NsScenario scenario;
    NsMap map;
    bool loaded;
} Drawing;

/* One for each --map. */
typedef struct Drawings {
    NsArguments *arguments;
    Drawing *items;
} Drawings;

static bool draw_map(NsLog *log, NsArguments *arguments, const char *given, Drawing *drawing,
                     NsError *error)
{
    const char *equals = strchr(given, '=');
    if (equals == NULL) {
        return (log->form != NS_LOG_EVENTS && given == log->options.trace_map) ||
               NS_FAIL(error, "--map %s: expected NAME=FILE", given);
    }
    const char **names = NS_ARENA_NEW(&arguments->arena, const char *, log->stored.maps.count + 1);
    for (int i = 0; i < log->stored.maps.count; i++) {
        names[i] = log->stored.maps.items[i].name;
    }
    const int map = ns_name_require(
        names, ns_arena_printf(&arguments->arena, "%.*s", (int)(equals - given), given), "map",
        error);
    if (map < 0) {
        return NS_FAIL_WITHIN(error, "--map %s", given);
    }
    if (log->stored.maps.items[map].outlines != NULL) {
        return NS_FAIL(error, "--map %s: that map already has a file", given);
    }
    NsOverrides overrides;
    const bool ok = ns_read_overrides(arguments, &overrides, error);
    overrides.is_map = true;
    if (!ok || !ns_scenario_load(&drawing->scenario, equals + 1, &overrides, error)) {
        return false;
    }
    const NsAgent agent = ns_game_map_agent(&drawing->scenario.game);
    NsMapSource source = drawing->scenario.maps.items[0].source;
    source.bake = ns_bake_settings_of(&drawing->scenario.settings, &agent);
    drawing->loaded = ns_map_load(&drawing->map, &source, &agent, error);
    if (drawing->loaded) {
        log->stored.maps.items[map] = (NsLoggedMap){.name = names[map],
                                                    .outlines = &drawing->map,
                                                    .agent = agent,
                                                    .profile = &drawing->scenario.game.classes[0]};
    }
    return drawing->loaded;
}

static bool draw_maps(NsLog *log, void *context, NsError *error)
{
    const Drawings *drawings = context;
    const char *const *given = drawings->arguments->all[MAP];
    bool ok = true;
    for (int i = 0; given[i] != NULL && ok; i++) {
        ok = draw_map(log, drawings->arguments, given[i], &drawings->items[i], error);
    }
    return ok;
}

static bool store(NsLog *log, const char *path, bool force, NsError *error)
{
    NsClaim claim;
    const atomic_bool *stop = ns_catch_stop_signals();
    bool ok = ns_claim_open(&claim, path, force ? NS_CLAIM_REPLACE : NS_CLAIM_NEW, error) &&
              ns_claim_begin_draft(&claim, error) &&
              ns_imported_write(&log->stored, claim.draft, error);
    if (*stop) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted; nothing was imported");
        ok = false;
    }
    ok = ok && ns_claim_publish(&claim, error);
    ns_claim_close(&claim);
    ns_release_stop_signals();
    return ok;
}

static void summarise(NsLog *log, const char *path)
{
    const NsImported *stored = &log->stored;
    NsArena *arena = &log->arena;
    ns_write_line(stderr, "Imported into ", path);
    fprintf(stderr, "  matches: %d (%d unpaired)\n  events:  %d\n", stored->matches.count,
            log->unpaired_matches, stored->events.count);
    ns_write_wrapped(stderr, "  arms:    ", ns_log_names_listed(&log->arms, arena));
    ns_write_wrapped(stderr, "  maps:    ", ns_log_names_listed(&log->maps, arena));
    ns_write_wrapped(stderr, "  kinds:   ", ns_log_names_listed(&log->kinds, arena));
    if (log->ignored_columns.list.count > 0) {
        ns_write_wrapped(stderr,
                         "  ignored columns: ", ns_log_names_listed(&log->ignored_columns, arena));
    }
    ns_warn_all(&stored->warnings);
    ns_suggest("get the report", "report %s", ns_shell_path(arena, path));
}

static bool read_trace_options(NsArguments *arguments, NsLogOptions *options, NsError *error)
{
    const char *const *maps = arguments->all[MAP];
    for (int i = 0; maps[i] != NULL; i++) {
        options->trace_map = strchr(maps[i], '=') == NULL ? maps[i] : options->trace_map;
    }
    if (ns_text_count(maps) == 1) {
        options->only_drawn_map =
            ns_arena_printf(&arguments->arena, "%.*s", (int)strcspn(maps[0], "="), maps[0]);
    }
    options->trace_arms = arguments->all[ARM];
    const int arms = ns_text_count(options->trace_arms);
    if (arms > 1 && arms != ns_text_count(options->paths)) {
        return NS_FAIL(error,
                       "--arm is given %d times for %d files; give it once, or once for each", arms,
                       ns_text_count(options->paths));
    }
    return ns_read_whole("--spawn", arguments->last[SPAWN], 0, NS_SPAWNS_MAX - 1,
                         &options->trace_spawn, error);
}

static bool import(NsArguments *arguments, NsError *error)
{
    const char *const *logs = arguments->operand_list;
    const char *path = arguments->last[OUTPUT];
    const char *decimal = arguments->last[DECIMAL];
    const bool force = arguments->last[FORCE] != NULL;
    if (logs[0] == NULL || path == NULL) {
        return ns_fail_usage(&USAGE, error);
    }
    const int mark = ns_choose("--decimal", decimal, NS_NAMES("point", "comma"), error);
    if (mark < 0) {
        return false;
    }
    NsLogOptions options = {.paths = logs,
                            .logged = arguments->all[LOGGED],
                            .distinct = arguments->all[DISTINCT],
                            .decimal_mark = (char)(decimal != NULL ? ".,"[mark] : '\0'),
                            .drop_unfinished = arguments->last[DROP_UNFINISHED] != NULL};
    if (!read_trace_options(arguments, &options, error)) {
        return false;
    }
    const int maps = ns_text_count(arguments->all[MAP]);
    Drawing *drawings = NS_ARENA_NEW(&arguments->arena, Drawing, maps);
    options.find_maps = draw_maps;
    options.context = &(Drawings){arguments, drawings};
    NsLog log;
    bool ok =
        ns_log_read(&log, &options, error) &&
        (log.form != NS_LOG_EVENTS ||
         (arguments->last[ARM] == NULL && arguments->last[SPAWN] == NULL) ||
         NS_FAIL(error, "--arm and --spawn are for traces and Source logs, and %s is an event log",
                 logs[0]));
    for (int option = 1; option < NS_MAP_OPTIONS_END && ok && maps == (options.trace_map != NULL);
         option++) {
        ok = arguments->last[option] == NULL ||
             NS_FAIL(error, "a map's options, such as --scale and --up, need --map NAME=FILE");
    }
    ok = ok && store(&log, path, force, error);
    if (ok) {
        summarise(&log, path);
    }
    for (int i = 0; i < maps; i++) {
        if (drawings[i].loaded) {
            ns_map_free(&drawings[i].map);
        }
        ns_scenario_free(&drawings[i].scenario);
    }
    ns_log_free(&log);
    return ok;
}

bool ns_command_import(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, import, error);
}
