/* A file is written under another name beside its own and then renamed, so that its name never
 * stands for half of it. All of these fail with errno set.
 *
 * The new file keeps the old one's permissions, and a symbolic link still leads to it, but
 * another hard link keeps the old content. Devices and pipes are written directly. */
#ifndef NS_BASE_DRAFT_H
#define NS_BASE_DRAFT_H

#include <stdio.h>

#include "nav/base/memory.h"

typedef struct NsDraft {
    FILE *stream;
    const char *path, *target;
} NsDraft;

/* "PATH-ENDING". A hash stands in for a name that leaves no room for the ending. */
const char *ns_path_with_ending(NsArena *arena, const char *path, const char *ending);

/* The file that the symbolic links at `path` lead to, which need not exist yet. A link that stands
 * for one of this process's descriptors, such as /dev/fd/1, is not followed. */
const char *ns_path_follow_links(NsArena *arena, const char *path);

/* The descriptor that such a link stands for, or -1. */
int ns_path_descriptor(const char *path);

/* Makes an empty draft at `path`, which must be free, with the permissions that `target` has. */
bool ns_draft_create(NsDraft *draft, const char *path, const char *target);

/* The same, under a free name beside `target`. */
bool ns_draft_open(NsDraft *draft, NsArena *arena, const char *target);

/* Both close the draft. If it cannot be put in the target's place, whole, it is removed. */
bool ns_draft_publish(NsDraft *draft);
void ns_draft_discard(NsDraft *draft);

#endif
