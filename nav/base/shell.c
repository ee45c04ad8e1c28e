#include "nav/base/shell.h"

#include <string.h>

static const char PLAIN[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";

const char *ns_shell_path(NsArena *arena, const char *path)
{
    const char *rest = ns_arena_printf(arena, "%s%s", *path == '-' ? "./" : "", path);
    if (*rest != '\0' && rest[strspn(rest, PLAIN)] == '\0') {
        return rest;
    }
    const char *word = "'";
    for (const char *quote; (quote = strchr(rest, '\'')) != NULL; rest = quote + 1) {
        word = ns_arena_printf(arena, "%s%.*s'\\''", word, (int)(quote - rest), rest);
    }
    return ns_arena_printf(arena, "%s%s'", word, rest);
}

const char *ns_shell_option(NsArena *arena, const char *name, const char *value)
{
    if (*value != '-') {
        return ns_arena_printf(arena, "--%s %s", name, ns_shell_path(arena, value));
    }
    return ns_arena_printf(arena, "--%s",
                           ns_shell_path(arena, ns_arena_printf(arena, "%s=%s", name, value)));
}
