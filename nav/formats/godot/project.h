/* A Godot project's folder: finds the files that resources refer to, and reads each of them once.
 * Nothing outside the folder is read. */
#ifndef NS_FORMATS_GODOT_PROJECT_H
#define NS_FORMATS_GODOT_PROJECT_H

#include "nav/formats/godot/document.h"
#include "nav/formats/godot/index.h"

typedef struct NsGodotProject {
    NsGodotStore store;
    NsError *error;
    const char *root; /* a real path, ending in a slash */
    bool has_settings;
    NsGodotValue settings;
    uint64_t hash; /* of all that has been read */
    NsNameIndex files, uids;
    const struct NsGodotFile *last_found;
    bool is_searched; /* for uids */
} NsGodotProject;

typedef struct NsGodotFile {
    const char *path;  /* NULL if it was not found */
    const char *fault; /* why it cannot be had, once that is known */
    bool is_model;     /* Godot imports it, as it does a .glb */
    bool is_read, is_scanned, names_navmesh;
    bool is_being_instanced;
    NsGodotDocument document;
    const struct NsGodotFile *earlier; /* the one that was found before it */
} NsGodotFile;

/* Opens the project that holds `path`. Failing that, it is the one that holds `other_path`, which
 * may be NULL, or else the folder of `path`. All that it reads lives in `arena`. */
bool ns_godot_open_project(NsGodotProject *project, NsArena *arena, const char *path,
                           const char *other_path, NsError *error);

/* As ns_godot_use_memory, with an error. */
bool ns_godot_spend(NsGodotProject *project, NsGodotPlace place, size_t bytes);

/* The file that an external resource names, which has not yet been read. */
NsGodotFile *ns_godot_find(NsGodotProject *project, NsGodotResource *external);

/* These give NULL on failure. The second gives an internal resource back as it is. */
NsGodotDocument *ns_godot_load(NsGodotProject *project, NsGodotResource *external);
NsGodotResource *ns_godot_follow(NsGodotProject *project, NsGodotResource *resource);

/* Far quicker than importing the model. */
bool ns_godot_may_hold_navmesh(NsGodotProject *project, NsGodotResource *model);

/* For a project.godot or its folder, the path of the main scene; for anything else, `path` itself.
 * NULL on failure. */
const char *ns_godot_main_scene(NsArena *arena, const char *path, NsError *error);

#endif
