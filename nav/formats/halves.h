/* Finds and opens a map's two files: its geometry and its mesh. Either may be absent. */
#ifndef NS_FORMATS_HALVES_H
#define NS_FORMATS_HALVES_H

#include "nav/formats/format.h"

typedef struct NsHalves {
    const NsMapSource *source;
    NsError *error;
    NsMapFile main, other_half;
    const NsMapFile *mesh, *geometry; /* those two, by what they hold */
    bool other_was_sought;            /* rather than named */
    NsArena files;
} NsHalves;

/* With `search`, a half that the source does not name is looked for. `halves` must stay where it
 * is. Release with ns_arena_free(&halves->files), even after a failure. */
bool ns_halves_open(NsHalves *halves, const NsMapSource *source, bool search, NsError *error);

/* One more file, which must hold what its `role` needs. */
bool ns_halves_open_part(NsHalves *halves, const char *path, bool holds_mesh, const char *role,
                         NsMapFile *part);

/* The format that gives the map its frame and its profile. */
const NsFormat *ns_halves_leader(const NsHalves *halves);

/* Adds advice to a fault in a half that the user never asked for. Returns false. */
bool ns_halves_offer_to_do_without(const NsHalves *halves);

bool ns_source_asks_for_road(const NsMapSource *source);

#endif
