/* A model: named faces, as an OBJ, a glTF or FBX file or a Godot scene holds them. It can become a
 * map's solids or its mesh. */
#ifndef NS_FORMATS_MODEL_MODEL_H
#define NS_FORMATS_MODEL_MODEL_H

#include "nav/base/pose.h"
#include "nav/formats/format.h"

typedef struct NsFace {
    int first_corner, corner_count; /* anticlockwise from the open side */
    int node;
    bool is_hull;      /* its corners are the points of a convex solid, in any order */
    bool is_two_sided; /* so whichever side faces up is ground */
} NsFace;

typedef struct NsModelNode {
    const char *name;      /* NULL for the root, and for a node that only the importer has */
    const char *mesh_name; /* empty if it has no mesh */
    int parent;
    NsPose pose; /* in the file's space; its axes may be scaled */
} NsModelNode;

/* Positions are the file's, with every node's transform applied. A zeroed value is empty. */
typedef struct NsModel {
    NsPointList corners;
    NS_LIST(NsFace) faces;
    NsTextList nodes;          /* borrowed paths from the root, as in "Level/Props/Crate" */
    uint64_t other_files_hash; /* of those that its file refers to, for the map's; 0 for none */
    NS_LIST(NsModelNode) tree; /* by node, in a model that Assimp has read */
    const char *scene_name;    /* a glTF scene's own, or NULL */
} NsModel;

/* The face belongs to the last of `nodes`. */
void ns_model_add_face(NsModel *model, const NsVec3 *corners, int count, bool is_hull);
void ns_model_free(NsModel *model);

/* `patterns` are those of NsMapSource.excluded. */
bool ns_node_is_excluded(const char *path, const char *const *patterns);

/* Adds the faces to the world, but for the nodes that the source excludes. A level that is far from
 * zero moves the origin of the map's frame. The map's bake becomes RecastDemo's. */
bool ns_model_add_solids(const NsReading *reading, const NsModel *model);

/* Fails if the other axis looks more like up. It only warns if the user chose the axis, or it
 * `is_stated` by the file or its format. */
bool ns_model_check_up_axis(const NsReading *reading, const NsModel *model, bool is_stated);

/* Makes the faces the map's mesh, joined where their edges meet, and lowered onto the map's solids
 * if it has any. Ids count polygons from 1. `links` are in the file's coordinates and units. */
bool ns_model_make_mesh(const NsReading *reading, const NsModel *model, const NsOffMeshLink *links,
                        int link_count);

/* These add a file's faces to `model`, and put its nodes' names in `arena`. The second reads glTF,
 * GLB and FBX, in metres with y up, and follows no reference out of the folder `root`. */
bool ns_obj_read_model(NsArena *arena, const NsFile *file, NsModel *model, NsError *error);
bool ns_assimp_read_model(NsArena *arena, const NsFile *file, const char *root, NsModel *model,
                          NsError *error);

#endif
