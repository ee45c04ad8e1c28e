#include "nav/base/unicode.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

static bool is_ascii(const char *text)
{
    while (*text != '\0' && (unsigned char)*text < 0x80) {
        text++;
    }
    return *text == '\0';
}

const char *ns_composed(NsArena *arena, const char *text)
{
    utf8proc_uint8_t *composed = is_ascii(text) ? NULL : utf8proc_NFC((const uint8_t *)text);
    return composed != NULL ? ns_arena_keep(arena, composed) : text;
}

bool ns_is_same_name(const char *a, const char *b)
{
    NsArena scratch = {0};
    const bool is_same = strcmp(ns_composed(&scratch, a), ns_composed(&scratch, b)) == 0;
    ns_arena_free(&scratch);
    return is_same;
}

static bool needs_respelling(const char *path)
{
    struct stat status;
    return !is_ascii(path) && lstat(path, &status) != 0;
}

/* Of several spellings it takes the least, so that the disk's order decides nothing. */
static const char *entry_like(NsArena *arena, const char *folder, const char *name)
{
    const char *found = NULL;
    DIR *stream = opendir(folder[0] != '\0' ? folder : ".");
    if (stream == NULL) {
        return NULL;
    }
    for (const struct dirent *entry; (entry = readdir(stream)) != NULL;) {
        if (ns_is_same_name(entry->d_name, name) &&
            (found == NULL || strcmp(entry->d_name, found) < 0)) {
            found = ns_arena_text(arena, entry->d_name);
        }
    }
    closedir(stream);
    return found;
}

const char *ns_path_on_disk(NsArena *arena, const char *path)
{
    if (!needs_respelling(path)) {
        return path;
    }
    const char *done = "";
    for (const char *rest = path; *rest != '\0';) {
        const int length = (int)strcspn(rest, "/");
        const int slashes = (int)strspn(rest + length, "/");
        const char *name = ns_arena_printf(arena, "%.*s", length, rest);
        if (needs_respelling(ns_arena_printf(arena, "%s%s", done, name)) &&
            (name = entry_like(arena, done, name)) == NULL) {
            return ns_arena_printf(arena, "%s%s", done, rest);
        }
        done = ns_arena_printf(arena, "%s%s%.*s", done, name, slashes, rest + length);
        rest += length + slashes;
    }
    return done;
}

const char *ns_real_path(NsArena *arena, const char *path)
{
    char *real = realpath(ns_path_on_disk(arena, path), NULL);
    return real != NULL ? ns_arena_keep(arena, real) : NULL;
}
