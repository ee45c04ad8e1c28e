/* Maps inside Quake III archives. */
#ifndef NS_FORMATS_QUAKE3_PK3_H
#define NS_FORMATS_QUAKE3_PK3_H

#include "nav/base/file.h"

/* Whether the file at `path` starts as an archive does. */
bool ns_pk3_is_at(const char *path);

/* Unpacks the map called `name`, or the only map if that is NULL. The file's path becomes
 * "ARCHIVE:maps/NAME.bsp". */
bool ns_pk3_read_map(NsArena *arena, const char *path, const char *name, NsFile *file,
                     NsError *error);

#endif
