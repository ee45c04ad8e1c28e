#include "sim/tools/changes/git.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "nav/base/json.h"
#include "nav/base/text.h"
#include "sim/study/game/process.h"

extern char **environ;

enum { PATHS_AT_ONCE = 200, SUBMODULE_MODE = 0160000 };

static const char *const SIDE_NAMES[NS_SIDES] = {"old", "new"};

static void append(NsTextList *list, const char *const *texts)
{
    for (; texts != NULL && *texts != NULL; texts++) {
        NS_PUSH(*list, *texts);
    }
}

/* Each side has an index of its own. `folder` and `paths` may be NULL. */
static bool git(const NsRepository *repository, int side, const char *folder,
                const char *const *arguments, const char *const *paths, NsFile *printed,
                NsError *error)
{
    NsArena *arena = repository->arena;
    NsTextList all = {0};
    append(&all, NS_NAMES("/usr/bin/env",
                          ns_arena_printf(arena, "GIT_INDEX_FILE=%s/%s.index", repository->scratch,
                                          SIDE_NAMES[side]),
                          "git", "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"));
    append(&all, arguments);
    append(&all, paths);
    NS_PUSH(all, NULL);
    const NsProcess process = {.arguments = all.items,
                               .environment = (const char *const *)environ,
                               .folder = folder,
                               .output = ns_arena_printf(arena, "%s/git.out", repository->scratch),
                               .errors = ns_arena_printf(arena, "%s/git.err", repository->scratch),
                               .timeout_s = INFINITY};
    bool ok = ns_process_run(&process, repository->stop, error);
    if (*repository->stop) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "interrupted");
        ok = false;
    } else if (!ok) {
        const NsError cause = *error;
        const char *said = ns_process_last_output(arena, process.errors);
        ns_error_set(error, NS_FAULT_INPUT, "git: %s", *said != '\0' ? said : cause.message);
    }
    struct stat status;
    *printed = (NsFile){.bytes = (const uint8_t *)""};
    ok = ok && ((stat(process.output, &status) == 0 && status.st_size == 0) ||
                ns_file_read(arena, process.output, printed, error));
    remove(process.output);
    remove(process.errors);
    free((void *)all.items);
    return ok;
}

static const char *line_of(NsArena *arena, const NsFile *printed)
{
    return ns_arena_printf(arena, "%.*s", (int)printed->size - (printed->size > 0), printed->bytes);
}

static NsTextList split_at_nuls(NsArena *arena, const NsFile *printed)
{
    NsTextList texts = {0};
    for (size_t at = 0; at < printed->size; at += strlen((const char *)printed->bytes + at) + 1) {
        NS_PUSH(texts, (const char *)printed->bytes + at);
    }
    ns_arena_keep(arena, (void *)texts.items);
    return texts;
}

static bool open_revision(NsRepository *repository, int side, const char *name, NsError *error)
{
    NsArena *arena = repository->arena;
    NsRevision *revision = &repository->revisions[side];
    NsFile printed;
    revision->name = name;
    revision->folder = ns_arena_printf(arena, "%s/%s/", repository->scratch, SIDE_NAMES[side]);
    if (!git(repository, side, NULL,
             NS_NAMES("rev-parse", "--verify", "--quiet", "--end-of-options",
                      ns_arena_printf(arena, "%s^{tree}", name)),
             NULL, &printed, error)) {
        return error->fault == NS_FAULT_INPUT &&
               NS_FAIL(error, "%s: git knows no such revision; a shallow clone must fetch it first",
                       name);
    }
    revision->tree = line_of(arena, &printed);
    const bool ok =
        (mkdir(revision->folder, 0777) == 0 || NS_FAIL_ERRNO(error, revision->folder, "write")) &&
        git(repository, side, NULL, NS_NAMES("read-tree", revision->tree), NULL, &printed, error) &&
        git(repository, side, NULL,
            NS_NAMES("ls-tree", "-r", "-z", "--name-only", "--full-tree", revision->tree), NULL,
            &printed, error);
    revision->files = split_at_nuls(arena, &printed);
    return ok;
}

/* Each change is ":OLD_MODE NEW_MODE ...", and then its path. */
static void list_changes(NsRepository *repository, const NsFile *printed)
{
    const NsTextList fields = split_at_nuls(repository->arena, printed);
    for (int i = 0; i + 1 < fields.count; i += 2) {
        char *end = NULL;
        const long old_mode = strtol(fields.items[i] + 1, &end, 8);
        const long new_mode = strtol(end, NULL, 8);
        for (int side = 0; side < NS_SIDES; side++) {
            if (S_ISREG(side == NS_OLD ? old_mode : new_mode)) {
                NS_PUSH(repository->revisions[side].changed, fields.items[i + 1]);
            }
        }
        if (new_mode == SUBMODULE_MODE) {
            NS_PUSH(repository->changed_submodules, fields.items[i + 1]);
        }
    }
    ns_arena_keep(repository->arena, (void *)repository->changed_submodules.items);
    for (int side = 0; side < NS_SIDES; side++) {
        ns_arena_keep(repository->arena, (void *)repository->revisions[side].changed.items);
    }
}

bool ns_repository_open(NsRepository *repository, const char *const names[NS_SIDES],
                        const char *const *paths, NsError *error)
{
    NsArena *arena = repository->arena;
    const NsRevision *revisions = repository->revisions;
    NsFile printed;
    if (!git(repository, NS_NEW, NULL, NS_NAMES("rev-parse", "--absolute-git-dir"), NULL, &printed,
             error)) {
        return false;
    }
    repository->git_folder = line_of(arena, &printed);
    if (git(repository, NS_NEW, NULL, NS_NAMES("rev-parse", "--show-toplevel"), NULL, &printed,
            error)) {
        repository->top = ns_arena_printf(arena, "%s/", line_of(arena, &printed));
    }
    /* A misspelt path would otherwise pass, as one in which nothing has changed. */
    const bool ok =
        open_revision(repository, NS_OLD, names[NS_OLD], error) &&
        open_revision(repository, NS_NEW, names[NS_NEW], error) &&
        (paths[0] == NULL ||
         git(repository, NS_NEW, NULL,
             NS_NAMES("ls-files", "--error-unmatch", "--with-tree", revisions[NS_OLD].tree, "--"),
             paths, &printed, error)) &&
        git(repository, NS_NEW, paths[0] == NULL ? repository->top : NULL,
            NS_NAMES("diff-tree", "-r", "-z", "--raw", "--no-renames", revisions[NS_OLD].tree,
                     revisions[NS_NEW].tree, "--"),
            paths, &printed, error);
    if (ok) {
        list_changes(repository, &printed);
    }
    return ok;
}

bool ns_repository_copy(NsRepository *repository, int side, const NsTextList *paths, NsError *error)
{
    const char *folder = repository->revisions[side].folder;
    const char *batch[PATHS_AT_ONCE + 1];
    int count = 0;
    bool ok = true;
    for (int i = 0; i < paths->count && ok; i++) {
        batch[count] = paths->items[i];
        count +=
            !ns_is_regular_file(ns_arena_printf(repository->arena, "%s%s", folder, batch[count]));
        if (count == PATHS_AT_ONCE || (count > 0 && i + 1 == paths->count)) {
            NsFile printed;
            batch[count] = NULL;
            count = 0;
            ok = git(repository, side, folder,
                     NS_NAMES("--git-dir", repository->git_folder, "--work-tree", folder,
                              "checkout-index", "--force", "--"),
                     batch, &printed, error);
        }
    }
    return ok;
}

bool ns_require_lfs_content(const char *path, NsError *error)
{
    static const char POINTER[] = "version https://git-lfs.github.com/spec/";
    char opening[sizeof POINTER] = "";
    FILE *file = fopen(path, "rbe");
    if (file != NULL) {
        opening[fread(opening, 1, sizeof opening - 1, file)] = '\0';
        fclose(file);
    }
    return strcmp(opening, POINTER) != 0 ||
           NS_FAIL(error,
                   "%s: is a Git LFS pointer, and git did not give the file for it. Install "
                   "git-lfs, run git lfs install, and do not set GIT_LFS_SKIP_SMUDGE",
                   path);
}
