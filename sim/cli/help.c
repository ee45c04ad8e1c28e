#include "sim/cli/help.h"

#include <string.h>

#include "nav/base/names.h"

/* Where a command has many options, those of these that it has come first, in this order. */
static const char *const COMMON[] = {"radius",  "cell",     "climb",    "output", "match", "event",
                                     "arms",    "try-mesh", "edit",     "agent",  "mode",  "bots",
                                     "seconds", "repeats",  "set",      "budget", "top",   "gate",
                                     "full",    "format",   "baseline", NULL};

enum { FEW_OPTIONS = 18, HELP_COLUMN = 30 };

static void add_options(NsOptionList *list, const struct poptOption *table, const char *group)
{
    for (; table->longName != NULL || table->arg != NULL; table++) {
        if (table->longName != NULL) {
            NS_PUSH(*list, ((NsListedOption){table, group}));
        } else {
            add_options(list, table->arg, table->descrip != NULL ? table->descrip : group);
        }
    }
}

NsOptionList ns_list_options(NsArena *arena, const struct poptOption *table)
{
    NsOptionList list = {0};
    add_options(&list, table, NULL);
    ns_arena_keep(arena, list.items);
    return list;
}

const char *ns_option_synopsis(NsArena *arena, const struct poptOption *option)
{
    return ns_arena_printf(
        arena, "%s--%s%s%s",
        option->shortName != '\0' ? ns_arena_printf(arena, "-%c, ", option->shortName) : "",
        option->longName, option->argDescrip != NULL ? "=" : "",
        option->argDescrip != NULL ? option->argDescrip : "");
}

static void print_option(NsArena *arena, const struct poptOption *option)
{
    const int column = ns_columns_of(stdout) > 2 * HELP_COLUMN ? HELP_COLUMN : HELP_COLUMN / 3;
    const char *lead = ns_arena_printf(arena, "%s%s", option->shortName != '\0' ? "  " : "      ",
                                       ns_option_synopsis(arena, option));
    if ((int)strlen(lead) + 2 > column) {
        puts(lead);
        lead = "";
    }
    ns_write_wrapped(stdout, ns_arena_printf(arena, "%-*s", column, lead), option->descrip);
}

/* Takes them out of the list. */
static void print_common(NsArena *arena, NsOptionList *options)
{
    puts("\nCommon options:");
    for (const char *const *name = COMMON; *name != NULL; name++) {
        for (int i = 0; i < options->count; i++) {
            if (strcmp(options->items[i].option->longName, *name) == 0) {
                print_option(arena, options->items[i].option);
            }
        }
    }
    NS_KEEP_IF(*options, ns_name_index(COMMON, options->items[i].option->longName) < 0);
}

void ns_print_about(const char *about)
{
    NsArena arena = {0};
    const char *paragraph = NULL;
    putchar('\n');
    while (*about != '\0') {
        const int length = (int)strcspn(about, "\n");
        const char *line = ns_arena_printf(&arena, "%.*s", length, about);
        about += length + (about[length] != '\0');
        if (*line == ' ') {
            ns_write_command(stdout, "  ", line + strspn(line, " "));
            continue;
        }
        paragraph = ns_joined(&arena, paragraph, " ", line);
        if (length == 0 || strchr(" \n", *about) != NULL ||
            strncmp(about, "Example", strlen("Example")) == 0) {
            ns_write_wrapped(stdout, "", paragraph);
            paragraph = NULL;
        }
    }
    ns_arena_free(&arena);
}

void ns_print_help(const NsUsage *usage)
{
    NsArena arena = {0};
    NsOptionList options = ns_list_options(&arena, usage->options);
    const bool has_many = options.count >= FEW_OPTIONS;
    ns_print_wrapped(stdout, "Usage: ", "%s%s%s [OPTION...]", usage->command,
                     *usage->operands != '\0' ? " " : "", usage->operands);
    if (has_many) {
        print_common(&arena, &options);
    }
    for (int i = 0; i < options.count; i++) {
        const char *group = options.items[i].group;
        if (i == 0 || group != options.items[i - 1].group) {
            printf("\n%s\n", group != NULL ? group : has_many ? "More options:" : "Options:");
        }
        print_option(&arena, options.items[i].option);
    }
    ns_print_about(usage->about);
    ns_arena_free(&arena);
}
