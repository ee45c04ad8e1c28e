/* Two revisions of the git repository that we are in, and copies of their files. Neither the
 * working tree nor the index is touched. */
#ifndef NS_TOOLS_CHANGES_GIT_H
#define NS_TOOLS_CHANGES_GIT_H

#include <stdatomic.h>

#include "nav/base/file.h"
#include "nav/map/diff.h"

/* A side is NS_OLD or NS_NEW. */
enum { NS_SIDES = 2 };

/* Paths are from the top of the repository. Lists live in the arena. */
typedef struct NsRevision {
    const char *name;   /* as it was given */
    const char *tree;   /* git's id for it */
    const char *folder; /* that copies go into; ends with a slash */
    NsTextList files;
    NsTextList changed; /* the regular files that the other revision lacks, or has otherwise */
} NsRevision;

/* Set the first three, and zero the rest. */
typedef struct NsRepository {
    NsArena *arena;
    const char *scratch; /* an empty folder, by its absolute path */
    const atomic_bool *stop;

    const char *git_folder;
    const char *top; /* of the working tree, with a slash; NULL if there is none */
    NsRevision revisions[NS_SIDES];
    NsTextList changed_submodules;
} NsRepository;

/* `paths` limit what counts as changed, as they would git's own commands; they end with NULL. One
 * that matches nothing is an error. */
bool ns_repository_open(NsRepository *repository, const char *const names[NS_SIDES],
                        const char *const *paths, NsError *error);

/* Writes those files into the revision's folder as a checkout would, so through Git LFS if that is
 * set up. */
bool ns_repository_copy(NsRepository *repository, int side, const NsTextList *paths,
                        NsError *error);

/* Fails if the file is a pointer that Git LFS has not replaced. */
bool ns_require_lfs_content(const char *path, NsError *error);

#endif
