/* Writes a map's mesh with edits, for every command whose -o is a mesh. */
#ifndef NS_CLI_MESH_OUTPUT_H
#define NS_CLI_MESH_OUTPUT_H

#include "nav/formats/format.h"
#include "sim/cli/cli.h"

typedef struct NsMeshOutput {
    const char *path;
    NsOutputKind kind;
    NsMapFile mesh;   /* as it was */
    NsMapFile edited; /* once there are edits */
    bool is_baked;    /* the map has no mesh file */
    bool is_ready;    /* it has a ready mesh, of which `mesh` is a Detour copy */
    NsArena arena;
} NsMeshOutput;

/* Finds the map's mesh, and checks that it can be written to `path`, so that no long job is done in
 * vain. With `force` that may replace any mesh, even the map's own. Release `output->arena`, even
 * after a failure. */
bool ns_mesh_output_open(NsMeshOutput *output, const NsMapSource *source, const NsAgent *agent,
                         const char *path, bool force, NsError *error);

/* Sets `edited` to the mesh as it was, with `edits`, which end with NULL. */
bool ns_mesh_output_edit(NsMeshOutput *output, const char *const *edits, NsError *error);

/* Writes `edited`, whole or not at all. A later call replaces what an earlier one wrote. */
bool ns_mesh_output_write(NsMeshOutput *output, NsError *error);

/* For a Source mesh, a heading and the console commands that make the same edits. For a ready
 * mesh, a note that its own file has none of them. */
void ns_mesh_output_print_commands(const NsMeshOutput *output, const char *const *edits, FILE *out);

/* Fails unless the name suits a mesh of this format. */
bool ns_require_mesh_extension(const char *path, const NsFormat *format, NsError *error);

#endif
