/* The nodes of a scene that make up a level, sorted by what they do. */
#ifndef NS_FORMATS_GODOT_LEVEL_H
#define NS_FORMATS_GODOT_LEVEL_H

#include "nav/formats/godot/scene.h"
#include "nav/formats/godot/shape.h"

typedef struct NsGodotPart {
    const NsGodotNode *node;
    const char *path;
    NsPose pose;
    NsGodotResource *resource; /* its shape or mesh, if it has one */
    const NsGodotShape *shape; /* once that has been made */
} NsGodotPart;

typedef NS_LIST(NsGodotPart) NsGodotPartList;

typedef struct NsGodotLevel {
    NsGodotProject project;
    NsGodotScene scene;
    const char *const *excluded;
    NsGodotPartList colliders, drawn, regions, links;
    NsGodotPartList unread_looks; /* models that cannot be read, on bodies with their own shapes */
    NsPointList characters;       /* where they are */
    NsTextList paths;             /* of all its nodes, even those that are excluded */
    NsTextList unmodelled;
    bool has_unread_models;
} NsGodotLevel;

/* With `wants_solids` false, only those models are read that may hold a navigation mesh. Release
 * with ns_godot_close_level, even after a failure. */
bool ns_godot_open_level(NsGodotLevel *level, NsArena *arena, const NsFile *file,
                         const NsMapSource *source, bool wants_solids, NsError *error);
void ns_godot_close_level(NsGodotLevel *level);

/* Gives the NavigationMesh in `file` to the level's only region, or to those that have a mesh of
 * the same name or uid. */
bool ns_godot_swap_mesh(NsGodotLevel *level, const NsFile *file);

/* Lists something that could affect a route. */
void ns_godot_note(NsGodotLevel *level, const NsGodotPart *part, const char *fate);

/* Adds to the error how to do without the part. Returns false. */
bool ns_godot_offer_to_exclude(const NsGodotLevel *level, const NsGodotPart *part);

/* The child's part, if the parent is a Node3D. */
NsGodotPart ns_godot_part_below(NsGodotLevel *level, const NsGodotPart *parent,
                                const NsGodotNode *child);

static inline bool ns_godot_is_csg(const NsGodotNode *node)
{
    return node != NULL && strncmp(node->type, "CSG", 3) == 0;
}

/* csg.c: adds a part with a shape for each solid that a tree of CSG nodes makes. */
bool ns_godot_add_csg(NsGodotLevel *level, const NsGodotPart *root, NsGodotPartList *parts);

/* grid_map.c: adds a part with a resource for what each cell has under `key`, which is "shapes",
 * "mesh" or "navigation_mesh". */
bool ns_godot_add_cells(NsGodotLevel *level, const NsGodotPart *grid, const char *key,
                        NsGodotPartList *parts);

#endif
