/* Finds the bytes of a glTF file: its JSON, and its buffers. */
#ifndef NS_FORMATS_MODEL_ASSIMP_GLTF_BUFFERS_H
#define NS_FORMATS_MODEL_ASSIMP_GLTF_BUFFERS_H

#include "nav/base/file.h"

/* Takes a GLB apart. `binary` borrows from it, and is empty if it has no such chunk. */
bool ns_glb_split(NsArena *arena, const NsFile *file, NsFile *text, NsFile *binary, NsError *error);

/* Reads the file that `uri` names from beside the file at `from`, if it is in the folder `root`. */
bool ns_gltf_read_uri(NsArena *arena, const char *from, const char *uri, const char *root,
                      NsFile *file, NsError *error);

/* A "data:" URI. False unless it is base64. */
bool ns_gltf_read_inline(NsArena *arena, const char *uri, NsFile *file);

#endif
