#include "sim/cli/next.h"

#include <stdarg.h>

#include "sim/cli/help.h"

void ns_suggest(const char *purpose, const char *format, ...)
{
    char *command = NULL;
    size_t size = 0;
    FILE *memory = ns_allocated(open_memstream(&command, &size));
    va_list values;
    va_start(values, format);
    fputs("navsweep ", memory);
    vfprintf(memory, format, values);
    va_end(values);
    fclose(memory);
    /* A failure to write the output is the last thing to say. */
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        fputc('\n', stderr);
        ns_print_wrapped(stderr, "", "Next, %s:", purpose);
        ns_write_command(stderr, "  ", ns_allocated(command));
    }
    free(command);
}

const char *ns_options_again(NsArguments *arguments, const char *const *names)
{
    NsArena *arena = &arguments->arena;
    const NsOptionList options = ns_list_options(arena, arguments->options);
    const char *text = "";
    for (int i = 0; i < options.count; i++) {
        const struct poptOption *option = options.items[i].option;
        for (int k = 0;
             k < arguments->counts[option->val] && ns_name_index(names, option->longName) >= 0;
             k++) {
            text =
                ns_joined(arena, text, " ",
                          ns_shell_option(arena, option->longName, arguments->all[option->val][k]));
        }
    }
    return text;
}

const char *ns_map_options_again(NsArguments *arguments)
{
    return ns_options_again(arguments, NS_NAMES("geometry", "mesh", "overlay", "game-dir",
                                                "exclude", "scale", "up", "profile", "agent",
                                                "mode", "bots", "seconds", "set", "cfg"));
}
