/* Every file that a command writes, but for a database, goes through here. */
#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nav/base/draft.h"
#include "nav/base/file.h"
#include "sim/cli/cli.h"
#include "sim/report/document/escape.h"

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};

/* One output is open at a time. It is kept here so that a signal can remove its draft. */
static NsDraft draft;
static NsArena names;
static const char *_Atomic unfinished;
static const char *_Atomic reserved; /* an empty file that keeps a new name for the draft */

void ns_warn(const char *text)
{
    flockfile(stderr);
    ns_write_line(stderr, "navsweep: warning: ", text);
    funlockfile(stderr);
}

void ns_warn_all(const NsTextList *texts)
{
    for (int i = 0; i < texts->count; i++) {
        ns_warn(texts->items[i]);
    }
}

void ns_abandon_output(void)
{
    const char *const paths[] = {atomic_exchange(&unfinished, NULL),
                                 atomic_exchange(&reserved, NULL)};
    for (int i = 0; i < NS_COUNT_OF(paths); i++) {
        if (paths[i] != NULL) {
            unlink(paths[i]);
        }
    }
}

static void abandon_and_end(int number)
{
    ns_abandon_output();
    raise(number);
}

/* Those that the caller has chosen to ignore stay so. */
static void abandon_on_signals(void)
{
    const struct sigaction action = {.sa_handler = abandon_and_end, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < NS_COUNT_OF(ENDING_SIGNALS); i++) {
        struct sigaction before;
        if (sigaction(ENDING_SIGNALS[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            sigaction(ENDING_SIGNALS[i], &action, NULL);
        }
    }
}

/* A device, a pipe or an open descriptor has no content to lose, and no name to take. */
static bool is_stream(const char *target)
{
    struct stat status;
    return ns_path_descriptor(target) >= 0 ||
           (stat(target, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* Opening a descriptor's file again by name would empty it, even after the shell's >>. */
static FILE *open_stream(const char *target)
{
    const int descriptor = ns_path_descriptor(target);
    return descriptor >= 0 ? fdopen(dup(descriptor), "w") : fopen(target, "w");
}

static bool may_replace(const char *path, NsOutputKind kind, NsError *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (errno == ENOENT && *path != '\0') || NS_FAIL_ERRNO(error, path, "write");
    }
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return NS_FAIL_ERRNO(error, path, "write");
    }
    return (status.st_size == 0 || ns_require_earlier_output(path, kind, error)) &&
           (access(path, W_OK) == 0 || NS_FAIL_ERRNO(error, path, "write"));
}

FILE *ns_open_output(const char *path, NsOutputKind kind, NsError *error)
{
    assert(draft.stream == NULL);
    if (path == NULL) {
        return stdout;
    }
    ns_arena_free(&names);
    const char *target = ns_path_follow_links(&names, path);
    if (is_stream(target)) {
        FILE *out = open_stream(target);
        if (out == NULL) {
            ns_error_from_errno(error, path, "write");
        }
        return out;
    }
    if (!may_replace(path, kind, error)) {
        return NULL;
    }
    abandon_on_signals();
    /* A signal must not come between the draft's being made and its being known. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (ns_draft_open(&draft, &names, target)) {
        unfinished = draft.path;
    } else {
        ns_error_from_errno(error, path, "write in its folder");
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return draft.stream;
}

FILE *ns_open_new_output(NsArena *arena, const char **path, NsOutputKind kind, NsError *error)
{
    const char *wanted = *path;
    const char *extension = strrchr(wanted, '.');
    for (int number = 2; !ns_file_create_empty(*path); number++) {
        if (errno != EEXIST) {
            ns_error_from_errno(error, *path, "create");
            return NULL;
        }
        *path = ns_arena_printf(arena, "%.*s-%d%s", (int)(extension - wanted), wanted, number,
                                extension);
    }
    reserved = *path;
    FILE *out = ns_open_output(*path, kind, error);
    if (out == NULL) {
        ns_abandon_output();
    }
    return out;
}

static bool close_stream(FILE *out)
{
    const bool written = fflush(out) == 0 && !ferror(out);
    return (out == stdout || fclose(out) == 0) && written;
}

bool ns_close_output(FILE *out, const char *path, NsError *error)
{
    const bool is_draft = out == draft.stream;
    const bool written = is_draft ? ns_draft_publish(&draft) : close_stream(out);
    if (!written) {
        ns_error_from_errno(error, path != NULL ? path : "standard output", "write");
        error->fault = NS_FAULT_SYSTEM;
    }
    if (is_draft) {
        unfinished = NULL;
        reserved = written ? NULL : reserved;
        ns_abandon_output();
    }
    return written;
}

bool ns_write_output(const char *path, NsOutputKind kind, const void *bytes, size_t size,
                     NsError *error)
{
    FILE *out = ns_open_output(path, kind, error);
    if (out != NULL) {
        fwrite(bytes, 1, size, out);
    }
    return out != NULL && ns_close_output(out, path, error);
}

/* Neither file need exist yet. */
static bool lead_to_one_name(NsArena *arena, const char *path, const char *other)
{
    path = ns_path_follow_links(arena, path);
    other = ns_path_follow_links(arena, other);
    return strcmp(ns_path_name(path), ns_path_name(other)) == 0 &&
           ns_is_same_file(ns_path_beside(arena, path, "."), ns_path_beside(arena, other, "."));
}

bool ns_check_output(const char *path, NsOutputKind kind, const char *database, NsError *error)
{
    NsArena scratch = {0};
    /* Opening a pipe and closing it again would tell its reader that all has been written. */
    bool ok = path == NULL || is_stream(ns_path_follow_links(&scratch, path));
    if (!ok && database != NULL && lead_to_one_name(&scratch, path, database)) {
        ns_error_set(error, NS_FAULT_INPUT, "%s: %s and -o name the same file", path,
                     kind == NS_OUTPUT_TRACE                                ? "--trace"
                     : kind == NS_OUTPUT_REPAIR_PAGE                        ? "--html"
                     : kind == NS_OUTPUT_MESH || kind == NS_OUTPUT_ANY_MESH ? "--results"
                                                                            : "--junit");
    } else if (!ok && ns_open_output(path, kind, error) != NULL) {
        unfinished = NULL;
        ns_draft_discard(&draft);
        ok = true;
    }
    ns_arena_free(&scratch);
    return ok;
}
