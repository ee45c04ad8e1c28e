/* Maps inside Quake III archives.
 *
 * Of several files for a map's other half, the one whose checksum fits is taken; failing that,
 * the first, with a warning. */
#ifndef NS_FORMATS_QUAKE3_PK3_H
#define NS_FORMATS_QUAKE3_PK3_H

#include "nav/base/file.h"
#include "nav/map/map.h"

/* Unpacks the map called `name`, or the only map if that is NULL. The file's path becomes
 * "ARCHIVE:maps/NAME.bsp". */
bool ns_pk3_read_map(NsArena *arena, const char *path, const char *name, NsFile *file,
                     NsError *error);

/* What an AAS file records of the BSP file that it was made for. */
uint32_t ns_quake3_checksum(const NsFile *bsp);

/* The find_companion of both formats. It looks in the file's own archive or folder, and then in the
 * game's other archives. One with the right checksum is preferred. */
bool ns_quake3_find_companion(NsArena *arena, const NsFile *file, NsFile *found, NsError *error);

/* Whether that search finds an .aas for a map's file, whatever it was made from. */
bool ns_quake3_has_aas(const char *map_path);

#endif
