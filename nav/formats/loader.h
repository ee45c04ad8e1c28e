/* A map that is being loaded, as load.c and swaps.c share it. */
#ifndef NS_FORMATS_LOADER_H
#define NS_FORMATS_LOADER_H

#include "nav/formats/map_files.h"

typedef struct NsLoader {
    NsMap *map;
    const NsMapSource *source;
    const NsAgent *agent;
    NsError *error;
    NsMapFiles opened;
    NsArena *scratch;
    int own_liquids, own_movers; /* before the overlay's */
    bool saves_bakes, saves_ready_meshes;
    NsMapFile own_mesh;   /* as the arms play it */
    NsMapFile saved_bake; /* the latest, as many arms edit the same one */
    NsBakeSettings saved_with;
} NsLoader;

NsFrame ns_loader_frame(const NsLoader *loader, const NsFormat *format);
void ns_loader_hash(const NsLoader *loader, const NsMapFile *part);
bool ns_loader_read(const NsLoader *loader, const NsMapFile *part, NsFileRole role);
bool ns_loader_bake(const NsLoader *loader, const NsBakeSettings *chosen);

/* Adds the arms' meshes or, for cars, their routes. `choose` may be NULL. */
bool ns_loader_add_swaps(NsLoader *loader, NsSwapChooser *choose, void *context);

#endif
