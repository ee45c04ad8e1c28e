#include <math.h>
#include <string.h>
#include <strings.h>

#include "nav/base/names.h"
#include "nav/base/unicode.h"
#include "sim/cli/help.h"
#include "sim/cli/progress.h"
#include "sim/study/pool.h"
#include "sim/study/store/results.h"

enum { OPTION_HELP = NS_OPTIONS_MAX, SPARE_VALUES = 8 };

/* By what the help calls its value. */
static bool takes_path(const struct poptOption *options, int number)
{
    bool takes = false;
    for (; options->longName != NULL || options->arg != NULL; options++) {
        if (options->argInfo == POPT_ARG_INCLUDE_TABLE) {
            takes |= takes_path(options->arg, number);
        } else if (options->val == number && options->argDescrip != NULL) {
            for (const char *const *word = NS_NAMES("FILE", "DIR", "DB", ".db", "MESH", "PROGRAM");
                 *word != NULL; word++) {
                takes |= strstr(options->argDescrip, *word) != NULL;
            }
        }
    }
    return takes;
}

static const char *path_argument(NsArguments *arguments, const char *text)
{
    return ns_arena_text(&arguments->arena, ns_path_on_disk(&arguments->arena, text));
}

static bool read_options(NsArguments *arguments, const NsUsage *usage, poptContext context,
                         NsError *error)
{
    int option = 0;
    while ((option = poptGetNextOpt(context)) > 0) {
        if (option == OPTION_HELP) {
            ns_print_help(usage);
            exit(EXIT_SUCCESS);
        }
        char *value = poptGetOptArg(context);
        arguments->last[option] =
            value != NULL && takes_path(usage->options, option)
                ? path_argument(arguments, value)
                : ns_arena_printf(&arguments->arena, "%s", value != NULL ? value : "");
        if (value != NULL) {
            arguments->all[option][arguments->counts[option]++] = arguments->last[option];
        }
        free(value);
    }
    return option == -1 ||
           NS_FAIL(error, "%s: %s; see %s --help", poptBadOption(context, POPT_BADOPTION_NOALIAS),
                   poptStrerror(option), usage->command);
}

bool ns_fail_usage(const NsUsage *usage, NsError *error)
{
    return NS_FAIL(error, "usage: %s %s; see %s --help", usage->command, usage->operands,
                   usage->command);
}

static bool read_operands(NsArguments *arguments, const NsUsage *usage, poptContext context,
                          NsError *error)
{
    for (int i = 0; usage->operand_count == NS_ANY_OPERANDS && poptPeekArg(context) != NULL; i++) {
        arguments->operand_list[i] = path_argument(arguments, poptGetArg(context));
    }
    for (int i = 0; i < usage->operand_count; i++) {
        if (poptPeekArg(context) == NULL) {
            return ns_fail_usage(usage, error);
        }
        arguments->operands[i] = path_argument(arguments, poptGetArg(context));
    }
    return poptPeekArg(context) == NULL ||
           NS_FAIL(error, "%s: one argument too many; usage: %s %s", poptPeekArg(context),
                   usage->command, usage->operands);
}

NsFormatHelp ns_report_formats, ns_place_formats;

void ns_describe_formats(NsFormatHelp help, const char *const *names)
{
    snprintf(help, sizeof(NsFormatHelp), "%s (default)", names[0]);
    for (int i = 1; names[i] != NULL; i++) {
        const size_t length = strlen(help);
        snprintf(help + length, sizeof(NsFormatHelp) - length, "%s%s",
                 names[i + 1] != NULL ? ", " : " or ", names[i]);
    }
}

static bool is_quiet(NsArguments *arguments)
{
    const NsOptionList options = ns_list_options(&arguments->arena, arguments->options);
    for (int i = 0; i < options.count; i++) {
        if (ns_name_is(options.items[i].option->longName, "quiet")) {
            return arguments->last[options.items[i].option->val] != NULL;
        }
    }
    return false;
}

bool ns_parse_arguments(NsArguments *arguments, const NsUsage *usage, int argc, const char **argv,
                        NsError *error)
{
    *arguments = (NsArguments){.options = usage->options};
    for (int i = 0; i < NS_OPTIONS_MAX; i++) {
        arguments->all[i] = NS_ARENA_NEW(&arguments->arena, const char *, argc + SPARE_VALUES);
    }
    arguments->operand_list = NS_ARENA_NEW(&arguments->arena, const char *, argc);
    ns_describe_formats(ns_report_formats, ns_writer_names(&arguments->arena, NS_DOC_REPORT));
    ns_describe_formats(ns_place_formats, ns_writer_names(&arguments->arena, NS_DOC_PLACES));
    const struct poptOption options[] = {
        NS_FLAG("help", 'h', OPTION_HELP, NULL),
        {NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)usage->options, 0, NULL, NULL},
        POPT_TABLEEND};
    argv[0] = usage->command;
    poptContext context = poptGetContext(NULL, argc, argv, options, POPT_CONTEXT_NO_EXEC);
    const bool ok = read_options(arguments, usage, context, error) &&
                    read_operands(arguments, usage, context, error);
    poptFreeContext(context);
    ns_on_load_step(is_quiet(arguments) ? NULL : ns_show_load_step);
    return ok;
}

bool ns_with_arguments(const NsUsage *usage, int argc, const char **argv,
                       bool (*body)(NsArguments *arguments, NsError *error), NsError *error)
{
    NsArguments arguments;
    const bool ok =
        ns_parse_arguments(&arguments, usage, argc, argv, error) && body(&arguments, error);
    ns_arena_free(&arguments.arena);
    return ok;
}

int ns_choose(const char *option, const char *value, const char *const *names, NsError *error)
{
    const int index = value != NULL ? ns_name_require(names, value, "value", error) : 0;
    if (index < 0) {
        ns_error_prefix(error, "%s", option);
    }
    return index;
}

const char *ns_format_name(const char *given, const char *output, const char *const *names)
{
    const char *dot = output != NULL ? strrchr(output, '.') : NULL;
    for (; given == NULL && dot != NULL && *names != NULL; names++) {
        const NsDocWriter *writer = ns_writer_named(*names);
        const char *extension =
            writer != NULL && writer->extension != NULL ? writer->extension : *names;
        given = strcasecmp(dot + 1, extension) == 0 ? *names : NULL;
    }
    return given;
}

const NsDocWriter *ns_choose_writer(const char *given, const char *output, NsDocKind kind,
                                    NsError *error)
{
    NsArena scratch = {0};
    const char *const *names = ns_writer_names(&scratch, kind);
    const int format = ns_choose("--format", ns_format_name(given, output, names), names, error);
    const NsDocWriter *writer = format >= 0 ? ns_writer_named(names[format]) : NULL;
    ns_arena_free(&scratch);
    return writer;
}

bool ns_read_number(const char *option, const char *text, double low, double high, double *value,
                    NsError *error)
{
    if (text == NULL) {
        return true;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return (end != text && *end == '\0' && *value >= low && *value <= high) ||
           NS_FAIL(error, "%s %s: expected a number from %.15g to %.15g", option, text, low, high);
}

static bool read_whole(const char *option, const char *text, double low, double high, double *value,
                       NsError *error)
{
    return (ns_read_number(option, text, low, high, value, error) && *value == floor(*value)) ||
           NS_FAIL(error, "%s %s: expected a whole number from %.0f to %.0f", option, text, low,
                   high);
}

bool ns_read_whole(const char *option, const char *text, int low, int high, int *value,
                   NsError *error)
{
    double number = *value;
    const bool ok = read_whole(option, text, low, high, &number, error);
    *value = ok ? (int)number : *value;
    return ok;
}

bool ns_read_id(const char *option, const char *text, long long *id, NsError *error)
{
    double number = 0;
    const bool ok = read_whole(option, text, 1, NS_ID_MAX, &number, error);
    *id = ok ? (long long)number : 0;
    return ok;
}

bool ns_read_threads(const char *text, int *threads, NsError *error)
{
    *threads = ns_core_count();
    return ns_read_whole("-j", text, 1, NS_THREADS_MAX, threads, error);
}

bool ns_read_folder(NsArena *arena, const char *text, const char **folder, NsError *error)
{
    if (text == NULL) {
        return true;
    }
    /* The slash makes a file an error. */
    char *absolute = realpath(ns_arena_printf(arena, "%s/", text), NULL);
    if (absolute == NULL) {
        return NS_FAIL_ERRNO(error, text, "open the folder");
    }
    *folder = ns_arena_printf(arena, "%s", absolute);
    free(absolute);
    return true;
}
