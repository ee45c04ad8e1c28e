/* Makes a glTF or GLB file ready for Assimp. It checks what Assimp would trust or misread, so that
 * a refusal can name the place, and cuts the file down to its scene's positions and faces. */
#ifndef NS_FORMATS_MODEL_ASSIMP_GLTF_H
#define NS_FORMATS_MODEL_ASSIMP_GLTF_H

#include "nav/formats/model/assimp_scene.h"

bool ns_glb_recognise(const NsFile *file);
bool ns_gltf_recognise(const NsFile *file);

typedef struct NsGltf {
    NsAssimpInput input;
    const char *scene_name; /* or NULL */
    int skinned_nodes;      /* whose meshes were taken out */
    uint64_t buffer_hash;   /* of the other files that were read; 0 for none */
} NsGltf;

/* What it makes lives in `arena`, and may borrow from `file`. No file outside `root` is read. */
bool ns_gltf_prepare(NsArena *arena, const NsFile *file, const char *root, NsGltf *prepared,
                     NsError *error);

#endif
