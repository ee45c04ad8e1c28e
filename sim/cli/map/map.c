#include "sim/cli/map/map.h"

#include <string.h>

#include "nav/base/names.h"
#include "nav/formats/format.h"
#include "sim/cli/help.h"
#include "sim/cli/next.h"
#include "sim/core/settings/bake.h"
#include "sim/registry/parts.h"

static const NsMapCommand *const COMMANDS[] = {&NS_MAP_INFO, &NS_MAP_CHECK, &NS_MAP_PLOT,
                                               &NS_MAP_PATH, &NS_MAP_BAKE,  &NS_MAP_EDIT,
                                               &NS_MAP_DIFF};

static const char USAGE[] = "navsweep map info|check|plot|path|bake|edit MAP, or diff OLD NEW";

static bool prepare(NsMapJob *job, const char *path, bool (*takes_cars)(const NsMapJob *job),
                    NsError *error)
{
    const bool ok = ns_read_overrides(&job->arguments, &job->overrides, error);
    job->overrides.is_map = true;
    if (!ok || !ns_scenario_load(&job->scenario, path, &job->overrides, error)) {
        return false;
    }
    const NsMode *mode = ns_mode_of(&job->scenario.settings);
    job->use = !mode->drives           ? NS_USE_WALKING
               : mode == &NS_MODE_RACE ? NS_USE_RACING
                                       : NS_USE_AUTOBALL;
    job->for_cars =
        mode->drives && job->overrides.map.mesh == NULL && takes_cars != NULL && takes_cars(job);
    /* A mesh is for walkers, and is made with their figures, whatever else the map holds. */
    if (mode->drives && !job->for_cars) {
        ns_add_assignment(&job->arguments, "mode", "ctg");
        ns_scenario_free(&job->scenario);
        if (!ns_scenario_load(&job->scenario, path, &job->overrides, error)) {
            return false;
        }
    }
    job->agent = ns_game_map_agent(&job->scenario.game);
    job->scenario.maps.items[0].source.bake =
        ns_bake_settings_of(&job->scenario.settings, &job->agent);
    return true;
}

bool ns_map_job_prepare(NsMapJob *job, const char *path, NsError *error)
{
    return prepare(job, path, NULL, error);
}

static bool load(NsMapJob *job, const NsMapCommand *command, NsError *error)
{
    if (!prepare(job, job->arguments.operands[1], command->takes_cars, error)) {
        return false;
    }
    NsMapSource *source = &job->scenario.maps.items[0].source;
    source->is_unhashed = true;
    return ns_map_load(&job->map, source, &job->agent, error);
}

static bool is_output(NsMapJob *job, const char *path)
{
    return path != NULL && ns_is_same_file(job->arguments.last[NS_MAP_OUTPUT],
                                           ns_map_file_on_disk(&job->arguments.arena, path));
}

/* An input may itself be an earlier output, as a baseline or a baked mesh is. */
static bool check_output(NsMapJob *job, NsError *error)
{
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    if (path == NULL || !ns_is_regular_file(path)) {
        return true;
    }
    if (is_output(job, job->map.path) || is_output(job, job->map.geometry_path) ||
        is_output(job, job->map.mesh_path)) {
        return NS_FAIL(error, "%s: holds a map, which -o would destroy", path);
    }
    for (int option = 0; option < NS_OPTIONS_MAX; option++) {
        const bool is_input = option != NS_MAP_OUTPUT && option != NS_MAP_FORMAT;
        for (const char **value = job->arguments.all[option]; is_input && *value != NULL; value++) {
            if (is_output(job, *value)) {
                return NS_FAIL(error, "%s: is an input of this command, which -o would destroy",
                               path);
            }
        }
    }
    return true;
}

bool ns_map_write_fields(const NsMapJob *job, NsOutputKind kind, cJSON *fields, NsError *error)
{
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    FILE *out = ns_open_output(path, kind, error);
    if (out != NULL) {
        job->writer->write(&(NsDocument){.kind = NS_DOC_FIELDS, .data = fields}, out);
    }
    cJSON_Delete(fields);
    return out != NULL && ns_close_output(out, path, error);
}

bool ns_map_check_track(const NsMapJob *job, unsigned variants, NsTrackCheck *check, NsError *error)
{
    const bool ok =
        ns_track_check_run(check, &job->map, job->use, variants, &job->overrides, error);
    ns_warn_all(&check->warnings);
    return ok;
}

static const char *const *formats_of(NsArena *arena, const NsMapCommand *command)
{
    return command->formats != NULL ? command->formats : ns_writer_names(arena, NS_DOC_FIELDS);
}

static NsUsage *usage_of(NsArena *arena, const NsMapCommand *command)
{
    static const struct poptOption NONE[] = {POPT_TABLEEND};
    char *formats = NS_ARENA_NEW(arena, char, sizeof(NsFormatHelp));
    ns_describe_formats(formats, formats_of(arena, command));
    const struct poptOption options[] = {
        {NULL, '\0', POPT_ARG_INCLUDE_TABLE,
         (void *)(command->options != NULL ? command->options : NONE), 0, NULL, NULL},
        NS_OPTION("output", 'o', NS_MAP_OUTPUT, "FILE", "write to a file"),
        NS_OPTION("format", '\0', NS_MAP_FORMAT, "FORMAT", formats),
        NS_INCLUDE_SETTING_OPTIONS,
        NS_INCLUDE_MAP_OPTIONS,
        POPT_TABLEEND};
    const bool reads_itself = command->operands != NULL;
    NsUsage *usage = NS_ARENA_NEW(arena, NsUsage, 1);
    *usage = (NsUsage){
        "navsweep map",
        ns_arena_printf(arena, "%s %s", command->name, reads_itself ? command->operands : "MAP"),
        reads_itself ? command->operand_count : 2, command->about,
        memcpy(NS_ARENA_NEW(arena, struct poptOption, NS_COUNT_OF(options)), options,
               sizeof options)};
    return usage;
}

const NsUsage *ns_map_usage_at(NsArena *arena, int index)
{
    return index < NS_COUNT_OF(COMMANDS) ? usage_of(arena, COMMANDS[index]) : NULL;
}

/* Each leads on toward a verdict. What is not text may be going to a program. */
static void suggest(NsMapJob *job, const NsMapCommand *command)
{
    NsArguments *arguments = &job->arguments;
    const char *output = arguments->last[NS_MAP_OUTPUT];
    if (command == &NS_MAP_DIFF || (output == NULL && !ns_is_text(job->writer))) {
        return;
    }
    const char *map = ns_arena_printf(&arguments->arena, "%s%s",
                                      ns_shell_path(&arguments->arena, arguments->operands[1]),
                                      ns_map_options_again(arguments));
    if (command == &NS_MAP_EDIT) {
        ns_suggest("test the new mesh against the old", "run %s %s", map,
                   ns_shell_option(&arguments->arena, "try-mesh", output));
    } else if (command != &NS_MAP_CHECK) {
        ns_suggest("check the map for faults", "map check %s", map);
    } else if (job->for_cars) {
        ns_suggest("play it", "run %s", map);
    } else {
        ns_suggest("search it for traps", "hunt %s", map);
    }
}

static bool run(const NsMapCommand *command, int argc, const char **argv, NsError *error)
{
    NsMapJob job = {0};
    NsArena texts = {0};
    const char *const *names = formats_of(&texts, command);
    const bool reads_itself = command->operands != NULL;
    int format = 0;
    bool ok = ns_parse_arguments(&job.arguments, usage_of(&texts, command), argc, argv, error) &&
              (format = ns_choose("--format",
                                  ns_format_name(job.arguments.last[NS_MAP_FORMAT],
                                                 job.arguments.last[NS_MAP_OUTPUT], names),
                                  names, error)) >= 0 &&
              (reads_itself || (load(&job, command, error) && check_output(&job, error)));
    if (ok) {
        job.format = names[format];
        job.writer = ns_writer_named(job.format);
        ns_warn_all(&job.map.warnings);
        ok = command->run(&job, error);
    }
    if (ok) {
        suggest(&job, command);
    }
    ns_map_free(&job.map);
    ns_scenario_free(&job.scenario);
    ns_arena_free(&job.arguments.arena);
    ns_arena_free(&texts);
    return ok;
}

bool ns_command_map(int argc, const char **argv, NsError *error)
{
    const char *names[NS_COUNT_OF(COMMANDS) + 1] = {NULL};
    for (int i = 0; i < NS_COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i]->name;
    }
    /* Options may come before the command's name. */
    for (int i = 1; i < argc; i++) {
        const int command = ns_name_index(names, argv[i]);
        if (command >= 0) {
            return run(COMMANDS[command], argc, argv, error);
        }
    }
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        ns_print_wrapped(stdout, "Usage: ", "%s [OPTION...]", USAGE);
        for (int i = 0; i < NS_COUNT_OF(COMMANDS); i++) {
            ns_print_about(COMMANDS[i]->about);
        }
        ns_print_about("navsweep map COMMAND --help gives a command's options.\n");
        return true;
    }
    return argc > 1 && argv[1][0] != '-'
               ? ns_choose("map", argv[1], names, error) >= 0
               : NS_FAIL(error, "usage: %s; see navsweep map --help", USAGE);
}
