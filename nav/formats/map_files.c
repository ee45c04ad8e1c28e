#include "nav/formats/map_files.h"

#include <string.h>

bool ns_map_files_offer_to_do_without(const NsMapFiles *opened)
{
    const bool is_mesh = opened->main.format->holds_mesh;
    const NsError cause = *opened->error;
    ns_error_set(opened->error, cause.fault,
                 "%s. To use %s alone, give --%s %s (in a scenario, \"%s\": \"%s\")", cause.message,
                 opened->source->file, is_mesh ? "geometry" : "mesh",
                 is_mesh ? NS_GEOMETRY_INFERRED : NS_MESH_BAKED, is_mesh ? "geometry" : "mesh",
                 is_mesh ? NS_GEOMETRY_INFERRED : NS_MESH_BAKED);
    return false;
}

/* The search for a packed mesh reads the map itself, which there is no doing without. */
static bool is_fault_in_main(const NsMapFiles *opened)
{
    static const char PLACE[] = ": byte ";
    const size_t length = strlen(opened->main.file.path);
    return strncmp(opened->error->message, opened->main.file.path, length) == 0 &&
           strncmp(opened->error->message + length, PLACE, strlen(PLACE)) == 0;
}

static void take_as_mesh(NsMapFile *part)
{
    part->format = part->format->as_mesh != NULL ? part->format->as_mesh : part->format;
}

bool ns_map_files_open_part(NsMapFiles *opened, const char *path, bool holds_mesh, const char *role,
                            NsMapFile *part)
{
    if (!ns_map_file_open(&opened->files, path, part, opened->error)) {
        return false;
    }
    if (holds_mesh) {
        take_as_mesh(part);
    }
    return part->format->holds_mesh == holds_mesh ||
           NS_FAIL(opened->error, "%s: byte 0: this is %s, which cannot be %s%s", path,
                   holds_mesh ? "geometry" : "a mesh", role,
                   holds_mesh ? "; navsweep map bake makes a mesh from it" : "");
}

/* A file that holds a mesh too is its own companion. One that holds nothing else is a mesh. */
static void find_own_mesh(NsMapFiles *opened)
{
    const NsContents contents = opened->main.format->contents(&opened->main.file, opened->source);
    if (contents.has_mesh && contents.has_geometry) {
        opened->companion = opened->main;
        take_as_mesh(&opened->companion);
    } else if (contents.has_mesh) {
        take_as_mesh(&opened->main);
        opened->mesh = &opened->main;
        opened->geometry = &opened->companion;
    }
}

bool ns_map_files_find_companion(NsMapFiles *opened)
{
    const NsFormat *format = opened->main.format;
    NsMapFile *other = &opened->companion;
    if (format->contents != NULL) {
        find_own_mesh(opened);
    }
    if (format->find_companion == NULL) {
        return true;
    }
    if (!format->find_companion(&opened->files, &opened->main.file, &other->file, opened->error)) {
        return false;
    }
    return other->file.bytes == NULL ||
           ((other->format = ns_format_of(&other->file, opened->error)) != NULL &&
            (other->format->holds_mesh != format->holds_mesh ||
             NS_FAIL(opened->error, "%s: byte 0: expected the %s of %s here", other->file.path,
                     format->holds_mesh ? "geometry" : "mesh", opened->main.file.path)));
}

bool ns_source_asks_for_road(const NsMapSource *source)
{
    return source->for_cars && source->geometry != NULL &&
           strcmp(source->geometry, NS_GEOMETRY_INFERRED) == 0;
}

/* A copy of a source may have been given other files since. */
static bool is_open_already(const NsMapSource *source)
{
    const NsMapSource *then = source->opened != NULL ? source->opened->source : NULL;
    return then != NULL && then->file == source->file && then->mesh == source->mesh &&
           then->geometry == source->geometry && then->for_cars == source->for_cars;
}

bool ns_map_files_open(NsMapFiles *opened, const NsMapSource *source, bool search, NsError *error)
{
    *opened = (NsMapFiles){.source = source, .error = error};
    const bool is_open = search && is_open_already(source);
    if (is_open) {
        opened->main = source->opened->main;
        opened->companion = source->opened->companion;
        opened->other_was_sought = source->opened->other_was_sought;
    } else if (!ns_map_file_open(&opened->files, source->file, &opened->main, opened->error)) {
        return false;
    }
    if (source->geometry != NULL && !source->for_cars) {
        take_as_mesh(&opened->main);
    }
    const bool is_mesh = opened->main.format->holds_mesh;
    opened->mesh = is_mesh ? &opened->main : &opened->companion;
    opened->geometry = is_mesh ? &opened->companion : &opened->main;
    if (is_open) {
        return true;
    }
    if (is_mesh && source->mesh != NULL) {
        return NS_FAIL(opened->error,
                       "%s: is a mesh itself, so it takes no \"mesh\". To compare two, give the "
                       "old one as the map, and the new one to --try-mesh",
                       source->file);
    }
    if (!is_mesh && source->geometry != NULL && !ns_source_asks_for_road(source)) {
        if (opened->main.format->is_editor_file) {
            return NS_FAIL(opened->error,
                           "%s: takes no \"geometry\"; give %s as the map, and this as its "
                           "\"overlay\"",
                           source->file, source->geometry);
        }
        return NS_FAIL(opened->error,
                       "%s: has its own geometry; give %s as its \"overlay\" instead", source->file,
                       source->geometry);
    }
    const char *named = is_mesh ? source->geometry : source->mesh;
    if (source->for_cars && !is_mesh) {
        return true;
    }
    if (named == NULL) {
        opened->other_was_sought = search;
        return !search || ns_map_files_find_companion(opened) ||
               (!is_fault_in_main(opened) && ns_map_files_offer_to_do_without(opened));
    }
    return strcmp(named, is_mesh ? NS_GEOMETRY_INFERRED : NS_MESH_BAKED) == 0 ||
           ns_map_files_open_part(opened, named, !is_mesh,
                                  is_mesh ? "the \"geometry\"" : "the \"mesh\"",
                                  &opened->companion);
}

const NsFormat *ns_map_files_leader(const NsMapFiles *opened)
{
    return opened->geometry->format != NULL ? opened->geometry->format : opened->mesh->format;
}

const char *ns_map_profile(const NsMapSource *source, NsError *error)
{
    NsMapFiles opened;
    const char *profile = ns_map_files_open(&opened, source, false, error)
                              ? ns_map_files_leader(&opened)->profile
                              : NULL;
    ns_arena_free(&opened.files);
    return profile;
}
