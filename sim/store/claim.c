#include "sim/store/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nav/base/hash.h"
#include "nav/base/json.h"
#include "sim/store/database.h"

/* Files with these endings are removed unasked, so no user must ever choose them. */
static const char LOCK[] = "navsweep-lock";
static const char DRAFT[] = "navsweep-draft";

static bool has_room(const char *path, const char *ending)
{
    return strlen(ns_path_name(path)) + 1 + strlen(ending) <= NAME_MAX;
}

/* A hash stands in for a name that leaves no room for the ending. */
static const char *beside(NsArena *arena, const char *path, const char *ending)
{
    const char *name = ns_path_name(path);
    return has_room(path, ending)
               ? ns_arena_printf(arena, "%s-%s", path, ending)
               : ns_arena_printf(arena, "%.*s%016llx-%s", (int)(name - path), path,
                                 (unsigned long long)ns_hash_text(0, name), ending);
}

bool ns_claim_reserve(const char *path)
{
    struct stat status;
    if (lstat(path, &status) == 0) {
        errno = EEXIST;
        return false;
    }
    NsArena scratch = {0};
    const bool reserved = ns_file_create_empty(beside(&scratch, path, LOCK));
    ns_arena_free(&scratch);
    return reserved;
}

/* The system drops the lock when its holder dies, so a file that a kill left shuts nobody out. */
static bool take_lock(NsClaim *claim, NsError *error)
{
    const char *name = beside(&claim->arena, claim->target, LOCK);
    while (claim->lock < 0) {
        const int file = open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0) {
            return NS_FAIL_ERRNO(error, claim->path, "create");
        }
        if (lockf(file, F_TLOCK, 0) != 0) {
            if (errno == EACCES || errno == EAGAIN) {
                ns_error_set(error, NS_FAULT_INPUT,
                             "%s: another navsweep is writing to it; wait for that to end, or "
                             "choose another -o",
                             claim->path);
            } else {
                ns_error_from_errno(error, name, "lock");
            }
            close(file);
            return false;
        }
        /* Its last holder may have removed it since we opened it. */
        struct stat held;
        struct stat named;
        if (fstat(file, &held) == 0 && stat(name, &named) == 0 && held.st_ino == named.st_ino) {
            claim->lock = file;
        } else {
            close(file);
        }
    }
    return true;
}

bool ns_claim_open(NsClaim *claim, const char *path, NsClaimKind kind, NsError *error)
{
    *claim = (NsClaim){.path = path, .lock = -1};
    /* To replace a link is to leave what it points to alone. */
    char *real = kind == NS_CLAIM_RESUME ? realpath(path, NULL) : NULL;
    claim->target = ns_arena_printf(&claim->arena, "%s", real != NULL ? real : path);
    claim->draft = beside(&claim->arena, claim->target, DRAFT);
    free(real);
    if (!has_room(claim->target, "wal")) {
        return NS_FAIL(error, "%s: the name leaves no room for SQLite to add -wal; shorten it",
                       path);
    }
    struct stat status;
    if (stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || (status.st_size > 0 && !ns_database_is_ours(path)))) {
        return NS_FAIL(error, "%s: already exists and is not navsweep results; choose another -o",
                       path);
    }
    if (!take_lock(claim, error)) {
        return false;
    }
    claim->keeps_results = kind != NS_CLAIM_REPLACE && ns_database_is_ours(path);
    if (claim->keeps_results && kind == NS_CLAIM_NEW) {
        return NS_FAIL(error, "%s: already exists; choose another -o, or add --force to replace it",
                       path);
    }
    return !claim->keeps_results || access(path, W_OK) == 0 || NS_FAIL_ERRNO(error, path, "write");
}

bool ns_claim_begin_draft(NsClaim *claim, NsError *error)
{
    unlink(claim->draft);
    return ns_file_create_empty(claim->draft) || NS_FAIL_ERRNO(error, claim->path, "create");
}

bool ns_claim_publish(NsClaim *claim, NsError *error)
{
    /* SQLite would apply the old file's log to the new one, so that goes first. Results that are
     * kept must be whole without it, in case we are killed in between. */
    if (claim->keeps_results && !ns_database_end_log(claim->path, NS_BUSY_WAIT_MS, error)) {
        return false;
    }
    for (const char *const *end = NS_NAMES("wal", "shm", "journal"); *end != NULL; end++) {
        const char *log = beside(&claim->arena, claim->target, *end);
        if (unlink(log) != 0 && errno != ENOENT) {
            return NS_FAIL_ERRNO(error, log, "remove");
        }
    }
    claim->keeps_results = true;
    return rename(claim->draft, claim->target) == 0 || NS_FAIL_ERRNO(error, claim->path, "replace");
}

void ns_claim_close(NsClaim *claim)
{
    if (claim->lock >= 0) {
        unlink(claim->draft);
        unlink(beside(&claim->arena, claim->target, LOCK));
        close(claim->lock);
    }
    ns_arena_free(&claim->arena);
}
