/* Reading whole files, listing folders, and taking paths apart. A path finds its file in either
 * Unicode form (see unicode.h). */
#ifndef NS_BASE_FILE_H
#define NS_BASE_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "nav/base/memory.h"

enum { NS_FILE_MAX_BYTES = 256 << 20 };

typedef struct NsFile {
    const char *path;
    const uint8_t *bytes; /* followed by a NUL */
    size_t size;
} NsFile;

/* Reads a whole, non-empty, regular file into `arena`. Borrows `path`. */
bool ns_file_read(NsArena *arena, const char *path, NsFile *file, NsError *error);

/* Its path and its bytes, in `arena`. */
NsFile ns_file_copy(NsArena *arena, const NsFile *file);

/* Past the byte-order mark that Windows editors put before UTF-8, if there is one. */
const char *ns_after_byte_order_mark(const void *text);

/* Fails, with errno set, if the name is taken; so two processes can never share one. */
bool ns_file_create_empty(const char *path);

bool ns_is_regular_file(const char *path);

/* By identity, so links and other spellings count. `other` may be NULL. */
bool ns_is_same_file(const char *path, const char *other);

/* "maps/yard.old.nav" has the name "yard.old.nav" and the stem "yard.old". A stem is in NFC, and
 * leaves out ".bz2" or ".gz" too. */
const char *ns_path_name(const char *path);
const char *ns_path_stem(NsArena *arena, const char *path);

/* Resolves `path` against the folder that holds `file`. */
const char *ns_path_beside(NsArena *arena, const char *file, const char *path);

/* The way to `path`, which exists, from the folder of `file`, which need not. It is absolute if the
 * two share no folder but the root. */
const char *ns_path_seen_from(NsArena *arena, const char *file, const char *path);

bool ns_ends_with(const char *text, const char *end);

/* In NFC and lower case, and with forward slashes, as games ignore case and the direction of
 * slashes. */
const char *ns_plain_name(NsArena *arena, const char *name);

/* Takes a plain name. The two below are such filters: for one name, which may be NULL, and for a
 * shell pattern. */
typedef bool NsNameFilter(const void *context, const char *name);
NsNameFilter ns_name_is, ns_name_fits;

/* The sorted paths of what `wanted`, if it is not NULL, accepts in `folder`, which is "" or ends in
 * a slash. The list lives in `arena`. */
NsTextList ns_list_folder(NsArena *arena, const char *folder, NsNameFilter *wanted,
                          const void *context);

/* Tells an NsReader or an NsWords which record of its file it is at, for messages. */
#define NS_AT_RECORD(in, ...) snprintf((in)->record, sizeof((in)->record), __VA_ARGS__)

#endif
