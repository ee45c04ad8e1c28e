#include "nav/base/file.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "nav/base/compressed.h"
#include "nav/base/unicode.h"

static bool find_status(const char *path, struct stat *status)
{
    NsArena scratch = {0};
    const bool found = stat(ns_path_on_disk(&scratch, path), status) == 0;
    ns_arena_free(&scratch);
    return found;
}

bool ns_file_read(NsArena *arena, const char *path, NsFile *file, NsError *error)
{
    struct stat status;
    const char *on_disk = ns_path_on_disk(arena, path);
    if (stat(on_disk, &status) != 0) {
        return NS_FAIL_ERRNO(error, path, "open");
    }
    if (!S_ISREG(status.st_mode)) {
        return NS_FAIL(error, "%s: is %s", path,
                       S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    }
    if (status.st_size == 0) {
        return NS_FAIL(error, "%s: byte 0: the file is empty", path);
    }
    if (status.st_size > NS_FILE_MAX_BYTES) {
        return NS_FAIL(error, "%s: is larger than the limit of %d MiB", path,
                       NS_FILE_MAX_BYTES >> 20);
    }
    FILE *stream = fopen(on_disk, "rb");
    if (stream == NULL) {
        return NS_FAIL_ERRNO(error, path, "open");
    }
    const size_t size = (size_t)status.st_size;
    uint8_t *bytes = NS_ARENA_NEW(arena, uint8_t, size + 1);
    const size_t read = fread(bytes, 1, size, stream);
    fclose(stream);
    if (read != size) {
        return NS_FAIL_SYSTEM(error, "%s: byte %zu: reading failed", path, read);
    }
    *file = (NsFile){path, bytes, size};
    return true;
}

NsFile ns_file_copy(NsArena *arena, const NsFile *file)
{
    return (NsFile){ns_arena_printf(arena, "%s", file->path),
                    memcpy(ns_arena_allocate(arena, file->size + 1, 1), file->bytes, file->size),
                    file->size};
}

const char *ns_after_byte_order_mark(const void *text)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    return (const char *)text + (strncmp(text, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0);
}

bool ns_file_create_empty(const char *path)
{
    FILE *file = fopen(path, "wx");
    return file != NULL && fclose(file) == 0;
}

bool ns_is_regular_file(const char *path)
{
    struct stat status;
    return find_status(path, &status) && S_ISREG(status.st_mode);
}

const char *ns_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool ns_is_same_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return other != NULL && find_status(path, &a) && find_status(other, &b) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

const char *ns_path_stem(NsArena *arena, const char *path)
{
    const char *name = ns_composed(arena, ns_path_name(ns_path_uncompressed(arena, path)));
    const char *dot = strrchr(name, '.');
    const size_t length = dot != NULL && dot != name ? (size_t)(dot - name) : strlen(name);
    return ns_arena_printf(arena, "%.*s", (int)length, name);
}

const char *ns_path_beside(NsArena *arena, const char *file, const char *path)
{
    const int folder_length = path[0] == '/' ? 0 : (int)(ns_path_name(file) - file);
    return ns_arena_printf(arena, "%.*s%s", folder_length, file, path);
}

const char *ns_path_seen_from(NsArena *arena, const char *file, const char *path)
{
    const char *folder = ns_real_path(arena, ns_path_beside(arena, file, "."));
    const char *whole = ns_real_path(arena, path);
    if (folder == NULL || whole == NULL) {
        return path;
    }
    folder = ns_arena_printf(arena, "%s/", folder);
    size_t shared = 0;
    for (size_t i = 0; folder[i] != '\0' && folder[i] == whole[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    const char *way = whole + shared;
    for (const char *rest = folder + shared; *rest != '\0'; rest++) {
        way = *rest == '/' ? ns_arena_printf(arena, "../%s", way) : way;
    }
    return shared > 1 ? way : whole;
}

bool ns_ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

const char *ns_plain_name(NsArena *arena, const char *name)
{
    char *plain = ns_arena_printf(arena, "%s", ns_composed(arena, name));
    for (char *letter = plain; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '\\' ? '/' : tolower((unsigned char)*letter));
    }
    return plain;
}

bool ns_name_is(const void *context, const char *name)
{
    return context != NULL && strcmp(context, name) == 0;
}

bool ns_name_fits(const void *context, const char *name)
{
    return fnmatch(context, name, FNM_PERIOD) == 0;
}

NsTextList ns_list_folder(NsArena *arena, const char *folder, NsNameFilter *wanted,
                          const void *context)
{
    NsTextList paths = {0};
    DIR *stream = opendir(folder[0] != '\0' ? ns_path_on_disk(arena, folder) : ".");
    if (stream == NULL) {
        return paths;
    }
    NsArena scratch = {0};
    for (const struct dirent *entry; (entry = readdir(stream)) != NULL;) {
        if (wanted == NULL || wanted(context, ns_plain_name(&scratch, entry->d_name))) {
            NS_PUSH(paths, ns_arena_printf(arena, "%s%s", folder, entry->d_name));
        }
    }
    closedir(stream);
    ns_arena_free(&scratch);
    ns_sort(ns_arena_keep(arena, paths.items), paths.count, sizeof *paths.items, ns_order_texts);
    return paths;
}
