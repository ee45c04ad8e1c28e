/* A level's solids: its collision shapes or, where they make no floor, what is drawn as well. */
#ifndef NS_FORMATS_GODOT_SOLIDS_H
#define NS_FORMATS_GODOT_SOLIDS_H

#include "nav/formats/godot/level.h"

typedef struct NsGodotSolids {
    NsGodotLevel *level;
    const NsModel *mesh; /* the level's navigation mesh, which may be empty */
    NsGodotPartList parts, boundaries;
    int64_t cost;
    int drawn_count; /* the last of `parts` */
    bool are_floor;  /* there are some, and they lie under most of the mesh */
} NsGodotSolids;

/* Takes one with only `level` and `mesh` set. Release with ns_godot_free_solids. */
bool ns_godot_choose_solids(NsGodotSolids *solids);
void ns_godot_free_solids(NsGodotSolids *solids);

void ns_godot_place_solids(const NsGodotSolids *solids, NsModel *model);

#endif
