/* An accented letter may be one code point (NFC, as keyboards type it) or a letter and a mark (NFD,
 * as a Mac may save it). Names that differ only so are the same name. */
#ifndef NS_BASE_UNICODE_H
#define NS_BASE_UNICODE_H

#include "nav/base/memory.h"

/* In NFC. It is `text` itself if that is ASCII, or is not UTF-8. */
const char *ns_composed(NsArena *arena, const char *text);

bool ns_is_same_name(const char *a, const char *b);

/* `path` as the disk spells it, as far as it exists. It is `path` itself unless that is missing and
 * has accents. All that file.h offers does this for itself. */
const char *ns_path_on_disk(NsArena *arena, const char *path);

/* The same, made absolute and without links. NULL, with errno set, if there is no such file. */
const char *ns_real_path(NsArena *arena, const char *path);

#endif
