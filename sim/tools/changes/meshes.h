/* The meshes that differ between two revisions, each old one with the new one that it became. */
#ifndef NS_TOOLS_CHANGES_MESHES_H
#define NS_TOOLS_CHANGES_MESHES_H

#include "nav/formats/format.h"
#include "sim/tools/changes/git.h"

typedef struct NsMeshVersion {
    const char *path;      /* in the repository; "FILE:MEMBER" if it is packed */
    const char *container; /* likewise, of the file that it is packed in; or NULL */
    const char *file;      /* a copy of it alone */
    const NsFormat *format;
    uint64_t hash;
    bool is_model;     /* only its name says that it is a mesh, and not a level */
    const char *fault; /* why it cannot be read; or NULL */
    bool is_untouched; /* a scene, none of whose listed files has changed */
} NsMeshVersion;

/* One that was added has no old version, and one that was deleted no new. One whose geometry may
 * have changed is listed even if its versions are the same. */
typedef struct NsMeshChange {
    const NsMeshVersion *versions[NS_SIDES];
} NsMeshChange;

typedef struct NsMeshChanges {
    NS_LIST(NsMeshChange) list;
    NsTextList geometry; /* the paths of the worlds that are new, or have changed */
} NsMeshChanges;

/* They live in the repository's arena. A mesh that cannot be read is listed, with its fault. */
bool ns_mesh_changes_find(NsMeshChanges *changes, NsRepository *repository,
                          const char *const *excluded, NsError *error);

/* As a mesh, even if it is a scene or a model. */
bool ns_mesh_version_open(NsArena *arena, const NsMeshVersion *version, NsMapFile *mesh,
                          NsError *error);

/* In any case. The list ends with NULL. */
bool ns_has_ending(const char *path, const char *const *endings);

#endif
