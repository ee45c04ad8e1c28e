#include <math.h>

#include <unistd.h>

#include "nav/base/names.h"
#include "sim/cli/cli.h"
#include "sim/sweep/pool.h"

enum { OPTION_HELP = NS_OPTIONS_MAX };

static bool read_options(NsArguments *arguments, const NsUsage *usage, poptContext context,
                         NsError *error)
{
    int counts[NS_OPTIONS_MAX] = {0};
    int option = 0;
    while ((option = poptGetNextOpt(context)) > 0) {
        if (option == OPTION_HELP) {
            poptPrintHelp(context, stdout, 0);
            printf("\n%s", usage->about);
            exit(EXIT_SUCCESS);
        }
        char *value = poptGetOptArg(context);
        arguments->last[option] =
            ns_arena_printf(&arguments->arena, "%s", value != NULL ? value : "");
        if (value != NULL) {
            arguments->all[option][counts[option]++] = arguments->last[option];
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
        arguments->operand_list[i] = ns_arena_printf(&arguments->arena, "%s", poptGetArg(context));
    }
    for (int i = 0; i < usage->operand_count; i++) {
        if (poptPeekArg(context) == NULL) {
            return ns_fail_usage(usage, error);
        }
        arguments->operands[i] = ns_arena_printf(&arguments->arena, "%s", poptGetArg(context));
    }
    return poptPeekArg(context) == NULL ||
           NS_FAIL(error, "%s: one argument too many; usage: %s %s", poptPeekArg(context),
                   usage->command, usage->operands);
}

bool ns_parse_arguments(NsArguments *arguments, const NsUsage *usage, int argc, const char **argv,
                        NsError *error)
{
    *arguments = (NsArguments){0};
    for (int i = 0; i < NS_OPTIONS_MAX; i++) {
        arguments->all[i] = NS_ARENA_NEW(&arguments->arena, const char *, argc + 3);
    }
    arguments->operand_list = NS_ARENA_NEW(&arguments->arena, const char *, argc);
    const struct poptOption options[] = {
        NS_FLAG("help", 'h', OPTION_HELP, "show this help"),
        {NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)usage->options, 0, NULL, NULL},
        POPT_TABLEEND};
    argv[0] = usage->command;
    poptContext context = poptGetContext(NULL, argc, argv, options, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context,
                           ns_arena_printf(&arguments->arena, "%s [OPTION...]", usage->operands));
    const bool ok = read_options(arguments, usage, context, error) &&
                    read_operands(arguments, usage, context, error);
    poptFreeContext(context);
    return ok;
}

void ns_add_assignment(NsArguments *arguments, int set_option, const char *key, int option)
{
    const char **end = arguments->all[set_option];
    while (*end != NULL) {
        end++;
    }
    if (arguments->last[option] != NULL) {
        *end = ns_arena_printf(&arguments->arena, "%s=%s", key, arguments->last[option]);
    }
}

int ns_choose(const char *option, const char *value, const char *const *names, NsError *error)
{
    const int index = value != NULL ? ns_name_require(names, value, "value", error) : 0;
    if (index < 0) {
        ns_error_prefix(error, "%s", option);
    }
    return index;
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

bool ns_read_whole(const char *option, const char *text, double low, double high, double *value,
                   NsError *error)
{
    return ns_read_number(option, text, low, high, value, error) &&
           (*value == floor(*value) ||
            NS_FAIL(error, "%s %s: expected a whole number", option, text));
}

bool ns_read_threads(const char *text, int *threads, NsError *error)
{
    char *end = NULL;
    const long count = text != NULL ? strtol(text, &end, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    if (text != NULL && (*end != '\0' || count < 1 || count > NS_THREADS_MAX)) {
        return NS_FAIL(error, "-j %s: expected a whole number from 1 to %d", text, NS_THREADS_MAX);
    }
    *threads = count < 1 ? 1 : count > NS_THREADS_MAX ? NS_THREADS_MAX : (int)count;
    return true;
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
