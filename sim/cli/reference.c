#include "sim/cli/reference.h"

#include <string.h>

#include "sim/cli/help.h"

typedef struct Command {
    const NsUsage *usage;
    NsOptionList options;
} Command;

typedef NS_LIST(Command) Commands;

static bool is_same(const struct poptOption *a, const struct poptOption *b)
{
    return strcmp(a->longName, b->longName) == 0 && strcmp(a->descrip, b->descrip) == 0;
}

/* How many commands have this very option, outside any group. */
static int count_uses(const Commands *commands, const struct poptOption *option)
{
    int uses = 0;
    for (const Command *command = commands->items; command < commands->items + commands->count;
         command++) {
        for (int i = 0; i < command->options.count; i++) {
            uses += command->options.items[i].group == NULL &&
                    is_same(command->options.items[i].option, option);
        }
    }
    return uses;
}

/* Of the meanings that one name has, only the most common can go by that name alone. */
static bool is_shared(const Commands *commands, const struct poptOption *option)
{
    const struct poptOption *common = NULL;
    int most = 1;
    for (const Command *command = commands->items; command < commands->items + commands->count;
         command++) {
        for (int i = 0; i < command->options.count; i++) {
            const NsListedOption *entry = &command->options.items[i];
            if (entry->group == NULL && strcmp(entry->option->longName, option->longName) == 0 &&
                count_uses(commands, entry->option) > most) {
                most = count_uses(commands, entry->option);
                common = entry->option;
            }
        }
    }
    return common != NULL && is_same(common, option);
}

static bool is_in_group(const NsListedOption *entry, const char *group)
{
    return entry->group != NULL && group != NULL ? strcmp(entry->group, group) == 0
                                                 : entry->group == group;
}

static void print_option(NsArena *arena, const struct poptOption *option)
{
    printf("- `%s`: %s\n", ns_option_synopsis(arena, option), option->descrip);
}

static const char *group_name(NsArena *arena, const char *group)
{
    return ns_arena_printf(arena, "%.*s", (int)strcspn(group, ":"), group);
}

static void print_command(NsArena *arena, const Commands *commands, const Command *command)
{
    const NsListedOption *entries = command->options.items;
    const char *shared = NULL;
    const char *groups = NULL;
    bool has_own = false;
    printf("\n**`%s%s%s`**\n", command->usage->command + strlen("navsweep "),
           *command->usage->operands != '\0' ? " " : "", command->usage->operands);
    for (int i = 0; i < command->options.count; i++) {
        if (entries[i].group == NULL && is_shared(commands, entries[i].option)) {
            shared = ns_joined(arena, shared, " ",
                               ns_arena_printf(arena, "`--%s`", entries[i].option->longName));
        } else if (entries[i].group != NULL &&
                   (i == 0 || !is_in_group(&entries[i - 1], entries[i].group))) {
            groups = ns_joined(arena, groups, ", ",
                               ns_arena_printf(arena, "*%s*", group_name(arena, entries[i].group)));
        }
    }
    if (shared != NULL || groups != NULL) {
        printf("takes %s.\n", groups != NULL ? ns_joined(arena, shared, ", ", groups) : shared);
    }
    for (int i = 0; i < command->options.count; i++) {
        if (entries[i].group == NULL && !is_shared(commands, entries[i].option)) {
            fputs(has_own ? "" : "\n", stdout);
            has_own = true;
            print_option(arena, entries[i].option);
        }
    }
}

/* Each option of the group once or, for NULL, each that commands share outside any group. */
static void print_shared(NsArena *arena, const Commands *commands, const char *group)
{
    NsTextList seen = {0};
    for (const Command *command = commands->items; command < commands->items + commands->count;
         command++) {
        for (int i = 0; i < command->options.count; i++) {
            const struct poptOption *option = command->options.items[i].option;
            if (is_in_group(&command->options.items[i], group) &&
                (group != NULL || is_shared(commands, option)) &&
                ns_add_text_once(
                    &seen, ns_arena_printf(arena, "%s %s", option->longName, option->descrip))) {
                print_option(arena, option);
            }
        }
    }
    free(seen.items);
}

void ns_print_options_reference(NsArena *arena)
{
    Commands commands = {0};
    NsTextList groups = {0};
    const NsUsage *usage = NULL;
    while ((usage = ns_usage_at(arena, commands.count)) != NULL) {
        const Command command = {usage, ns_list_options(arena, usage->options)};
        NS_PUSH(commands, command);
    }
    puts("\n## Commands\n\nEach takes `--help`, which gives an example. Options that commands "
         "share are "
         "[described once](#shared-options), and a name in italics stands for a group of them.");
    for (const Command *command = commands.items; command < commands.items + commands.count;
         command++) {
        print_command(arena, &commands, command);
        for (int i = 0; i < command->options.count; i++) {
            if (command->options.items[i].group != NULL) {
                ns_add_text_once(&groups, command->options.items[i].group);
            }
        }
    }
    puts("\n## Shared options\n");
    print_shared(arena, &commands, NULL);
    for (int i = 0; i < groups.count; i++) {
        printf("\n*%s*\n\n", group_name(arena, groups.items[i]));
        print_shared(arena, &commands, groups.items[i]);
    }
    free(groups.items);
    free(commands.items);
}
