/* Temporary files, for outside programs to read and write. */
#ifndef NS_STUDY_GAME_SCRATCH_H
#define NS_STUDY_GAME_SCRATCH_H

#include "nav/base/memory.h"

/* The absolute path of a new and private folder in `parent` or, for NULL, in $TMPDIR. NULL on
 * failure. */
const char *ns_scratch_folder(NsArena *arena, const char *parent, NsError *error);

/* With all that it holds. */
void ns_scratch_remove(const char *folder);

bool ns_scratch_write(const char *path, const void *bytes, size_t size, NsError *error);

#endif
