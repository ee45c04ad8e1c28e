/* A scene as Assimp imports it: meshes, and the nodes that place them. Assimp trusts its input, so
 * it runs in a child process, with limits, and sees only the bytes that it is handed. */
#ifndef NS_FORMATS_MODEL_ASSIMP_SCENE_H
#define NS_FORMATS_MODEL_ASSIMP_SCENE_H

#include "nav/base/file.h"

typedef struct NsAssimpInput {
    const char *importer; /* as Assimp names it */
    const NsFile *files;  /* the main one first, each with the path that Assimp will ask for */
    int file_count;
    double elements; /* the vertices and indices that it is known to unpack to */
} NsAssimpInput;

typedef struct NsAssimpMesh {
    const char *name;
    bool is_skinned, is_two_sided;
    int vertex_count, index_count, triangles;
    const float *positions; /* three for each vertex */
    const int *indices;     /* each polygon's count of corners, and then their vertices */
} NsAssimpMesh;

typedef struct NsAssimpNode {
    int parent; /* an earlier node; the first is the root, and has none */
    const char *name;
    const float *transform; /* into its parent's space: three rows of four */
    int mesh_count;
    const int *meshes;
} NsAssimpNode;

typedef struct NsAssimpScene {
    float unit_m;
    int up_axis; /* from 0, for x */
    bool up_is_negative;
    int mesh_count, node_count;
    NsAssimpMesh *meshes;
    NsAssimpNode *nodes;
} NsAssimpScene;

/* The scene lives in `arena`, and all its indices are in range. `path` is for messages. */
bool ns_assimp_import(NsArena *arena, const char *path, const NsAssimpInput *input,
                      NsAssimpScene *scene, NsError *error);

/* The child's half, which takes an NsAssimpInput. It writes 32-bit words: Assimp's complaint and,
 * if that is empty, the scene. */
void ns_assimp_write_scene(const void *input, FILE *out);

#endif
