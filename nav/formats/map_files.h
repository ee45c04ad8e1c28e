/* Finds and opens a map's two files: its geometry and its mesh. Either may be absent. */
#ifndef NS_FORMATS_MAP_FILES_H
#define NS_FORMATS_MAP_FILES_H

#include "nav/formats/format.h"

typedef struct NsMapFiles {
    const NsMapSource *source;
    NsError *error;
    NsMapFile main, companion;
    const NsMapFile *mesh, *geometry; /* those two, by what they hold */
    bool other_was_sought;            /* rather than named */
    NsArena files;
} NsMapFiles;

/* With `search`, whichever file the source does not name is looked for. `opened` must stay where it
 * is. Release with ns_arena_free(&opened->files), even after a failure. */
bool ns_map_files_open(NsMapFiles *opened, const NsMapSource *source, bool search, NsError *error);

/* One more file, which must hold what its `role` needs. */
bool ns_map_files_open_part(NsMapFiles *opened, const char *path, bool holds_mesh, const char *role,
                            NsMapFile *part);

/* The format that gives the map its frame and its profile. */
const NsFormat *ns_map_files_leader(const NsMapFiles *opened);

/* Adds advice to a fault in a file that the user never asked for. Returns false. */
bool ns_map_files_offer_to_do_without(const NsMapFiles *opened);

bool ns_source_asks_for_road(const NsMapSource *source);

/* Looks for the other half of one that was opened without a search. Finding none is no failure. */
bool ns_map_files_find_companion(NsMapFiles *opened);

#endif
