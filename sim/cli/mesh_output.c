#include "sim/cli/mesh_output.h"

#include <string.h>
#include <strings.h>

#include "nav/base/compressed.h"
#include "nav/base/text.h"
#include "nav/formats/lone_mesh.h"
#include "nav/formats/source_nav/edit.h"

static const struct {
    const NsFormat *format;
    const char *what, *extensions[4];
} WRITTEN[] = {
    {&NS_FORMAT_SOURCE_NAV, "a Source .nav", {".nav"}},
    {&NS_FORMAT_QUAKE3_AAS, "an .aas", {".aas"}},
    {&NS_FORMAT_DETOUR, "a Detour mesh (.bin, .mset or .navmesh)", {".bin", ".mset", ".navmesh"}},
};

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(ns_path_name(path), '.');
    return dot != NULL ? dot : "";
}

bool ns_require_mesh_extension(const char *path, const NsFormat *format, NsError *error)
{
    for (int i = 0; i < NS_COUNT_OF(WRITTEN); i++) {
        for (const char *const *known = WRITTEN[i].extensions; WRITTEN[i].format == format;
             known++) {
            if (*known == NULL) {
                return NS_FAIL(
                    error,
                    "%s: the mesh is %s, and cannot be converted; give it a name that ends so",
                    path, WRITTEN[i].what);
            }
            if (strcasecmp(extension_of(path), *known) == 0) {
                return true;
            }
        }
    }
    return NS_FAIL(error,
                   "%s: a %s file cannot be written, only a Source .nav, an .aas or a Detour mesh",
                   path, format->name);
}

/* A bake goes by its geometry's path. */
static bool is_bake(const NsMapFile *mesh)
{
    NsArena scratch = {0};
    NsMapFile on_disk;
    NsError ignored;
    const bool is_baked = mesh->format == &NS_FORMAT_DETOUR &&
                          !(ns_map_file_open(&scratch, mesh->file.path, &on_disk, &ignored) &&
                            on_disk.format == mesh->format);
    ns_arena_free(&scratch);
    return is_baked;
}

/* Games give Detour meshes all manner of names, so one may keep the extension that it came with. */
static bool check_name(NsMeshOutput *output, NsError *error)
{
    const char *own = ns_path_uncompressed(&output->arena, output->mesh.file.path);
    if (ns_require_mesh_extension(output->path, output->mesh.format, error)) {
        return true;
    }
    if (output->is_ready) {
        return NS_FAIL(error,
                       "%s: the mesh of %s can only be written as a Detour mesh; give it a name "
                       "that ends in .bin, .mset or .navmesh",
                       output->path, own);
    }
    return output->is_baked ? NS_FAIL_WITHIN(error, "%s has no mesh file, so it was baked", own)
                            : strcasecmp(extension_of(output->path), extension_of(own)) == 0;
}

bool ns_mesh_output_open(NsMeshOutput *output, const NsMapSource *source, const NsAgent *agent,
                         const char *path, bool force, NsError *error)
{
    *output = (NsMeshOutput){.path = path, .kind = force ? NS_OUTPUT_ANY_MESH : NS_OUTPUT_MESH};
    if (path == NULL) {
        return NS_FAIL(error, "give -o MESH, the file to write");
    }
    if (!ns_map_open_mesh(&output->arena, source, agent, &output->mesh, error)) {
        return false;
    }
    output->is_baked = is_bake(&output->mesh);
    output->is_ready = output->mesh.format->is_ready_mesh;
    if (!ns_map_make_editable(&output->arena, source, agent, &output->mesh, error) ||
        !check_name(output, error)) {
        return false;
    }
    output->edited = output->mesh;
    if (output->is_ready && ns_is_same_file(path, output->mesh.file.path)) {
        return NS_FAIL(
            error, "%s: is not a Detour mesh, so it cannot be replaced; choose another name", path);
    }
    if (!force && ns_is_same_file(path, output->mesh.file.path)) {
        return NS_FAIL(error,
                       "%s: is the mesh that is being read; choose another name, or give --force "
                       "to replace it",
                       path);
    }
    return ns_check_output(path, output->kind, NULL, error);
}

bool ns_mesh_output_edit(NsMeshOutput *output, const char *const *edits, NsError *error)
{
    output->edited = output->mesh;
    return (*edits == NULL && output->mesh.format->edit == NULL) ||
           ns_map_file_edit(&output->arena, &output->edited, edits, error);
}

bool ns_mesh_output_write(NsMeshOutput *output, NsError *error)
{
    const bool ok = ns_write_output(output->path, output->kind, output->edited.file.bytes,
                                    output->edited.file.size, error);
    output->kind = ok ? NS_OUTPUT_ANY_MESH : output->kind;
    return ok;
}

void ns_mesh_output_print_commands(const NsMeshOutput *output, const char *const *edits, FILE *out)
{
    if (output->is_ready) {
        ns_print_wrapped(
            out, "", "%s is a Detour mesh, which --mesh and --try-mesh play. %s is as it was%s.",
            output->path, output->mesh.file.path,
            *edits != NULL ? ", so make the same changes in its editor" : "");
    }
    const int count = ns_text_count(edits);
    NsEdit *parsed = NS_NEW(NsEdit, count);
    bool ok = count > 0 && output->mesh.format == &NS_FORMAT_SOURCE_NAV;
    for (int i = 0; i < count && ok; i++) {
        NsError ignored;
        ok = ns_edit_parse(edits[i], &parsed[i], &ignored);
    }
    if (ok) {
        fputs("\n", out);
        ns_write_wrapped(out, "// ",
                         "The same in the game's console, as the host of a listen server:");
        ns_nav_write_commands(out, &output->mesh.file, parsed, count);
    }
    free(parsed);
}
