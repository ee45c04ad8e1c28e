/* Single files that are compressed with bzip2 or gzip, as game servers publish maps. They are
 * unpacked in memory only. */
#ifndef NS_BASE_COMPRESSED_H
#define NS_BASE_COMPRESSED_H

#include "nav/base/file.h"

/* No map packs tighter than this, so a larger claim is damage. */
enum { NS_PACKING_RATIO_MAX = 8192 };

/* What a file's name may have added: "" first, and NULL after the last. */
extern const char *const NS_COMPRESSED_ENDINGS[];

/* "maps/yard.bsp.bz2" is "maps/yard.bsp". */
const char *ns_path_uncompressed(NsArena *arena, const char *path);

bool ns_is_compressed(const NsFile *file);

/* As ns_file_read, but a compressed file gives its content, under its own path. */
bool ns_file_read_uncompressed(NsArena *arena, const char *path, NsFile *file, NsError *error);

#endif
