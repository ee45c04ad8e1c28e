#include "nav/formats/halves.h"

#include <string.h>

bool ns_halves_offer_to_do_without(const NsHalves *halves)
{
    const bool is_mesh = halves->main.format->holds_mesh;
    const NsError cause = *halves->error;
    ns_error_set(halves->error, cause.fault,
                 "%s. To use %s alone, give --%s %s (in a scenario, \"%s\": \"%s\")", cause.message,
                 halves->source->file, is_mesh ? "geometry" : "mesh",
                 is_mesh ? NS_GEOMETRY_INFERRED : NS_MESH_BAKED, is_mesh ? "geometry" : "mesh",
                 is_mesh ? NS_GEOMETRY_INFERRED : NS_MESH_BAKED);
    return false;
}

/* The search for a packed mesh reads the map itself, which there is no doing without. */
static bool is_fault_in_main(const NsHalves *halves)
{
    static const char PLACE[] = ": byte ";
    const size_t length = strlen(halves->main.file.path);
    return strncmp(halves->error->message, halves->main.file.path, length) == 0 &&
           strncmp(halves->error->message + length, PLACE, strlen(PLACE)) == 0;
}

bool ns_halves_open_part(NsHalves *halves, const char *path, bool holds_mesh, const char *role,
                         NsMapFile *part)
{
    if (!ns_map_file_open(&halves->files, path, part, halves->error)) {
        return false;
    }
    return part->format->holds_mesh == holds_mesh ||
           NS_FAIL(halves->error, "%s: byte 0: this is %s, which cannot be %s%s", path,
                   holds_mesh ? "geometry" : "a mesh", role,
                   holds_mesh ? "; navsweep map bake makes a mesh from it" : "");
}

static bool find_other_half(NsHalves *halves)
{
    const NsFormat *format = halves->main.format;
    NsMapFile *other = &halves->other_half;
    if (format->find_companion == NULL) {
        return true;
    }
    if (!format->find_companion(&halves->files, &halves->main.file, halves->source, &other->file,
                                halves->error)) {
        return false;
    }
    return other->file.bytes == NULL ||
           ((other->format = ns_format_of(&other->file, halves->error)) != NULL &&
            (other->format->holds_mesh != format->holds_mesh ||
             NS_FAIL(halves->error, "%s: byte 0: expected the %s of %s here", other->file.path,
                     format->holds_mesh ? "geometry" : "mesh", halves->main.file.path)));
}

bool ns_source_asks_for_road(const NsMapSource *source)
{
    return source->for_cars && source->geometry != NULL &&
           strcmp(source->geometry, NS_GEOMETRY_INFERRED) == 0;
}

bool ns_halves_open(NsHalves *halves, const NsMapSource *source, bool search, NsError *error)
{
    *halves = (NsHalves){.source = source, .error = error};
    if (!ns_map_file_open(&halves->files, source->file, &halves->main, halves->error)) {
        return false;
    }
    const bool is_mesh = halves->main.format->holds_mesh;
    halves->mesh = is_mesh ? &halves->main : &halves->other_half;
    halves->geometry = is_mesh ? &halves->other_half : &halves->main;
    if (is_mesh && source->mesh != NULL) {
        return NS_FAIL(halves->error,
                       "%s: is a mesh itself, so it takes no \"mesh\". To compare two, give the "
                       "old one as the map, and the new one to --try-mesh",
                       source->file);
    }
    if (!is_mesh && source->geometry != NULL && !ns_source_asks_for_road(source)) {
        if (halves->main.format == &NS_FORMAT_RADIANT) {
            return NS_FAIL(halves->error,
                           "%s: takes no \"geometry\"; give %s as the map, and this as its "
                           "\"overlay\"",
                           source->file, source->geometry);
        }
        return NS_FAIL(halves->error,
                       "%s: has its own geometry; give %s as its \"overlay\" instead", source->file,
                       source->geometry);
    }
    const char *named = is_mesh ? source->geometry : source->mesh;
    if (source->for_cars && !is_mesh) {
        return true;
    }
    if (named == NULL) {
        halves->other_was_sought = search;
        return !search || find_other_half(halves) ||
               (!is_fault_in_main(halves) && ns_halves_offer_to_do_without(halves));
    }
    return strcmp(named, is_mesh ? NS_GEOMETRY_INFERRED : NS_MESH_BAKED) == 0 ||
           ns_halves_open_part(halves, named, !is_mesh,
                               is_mesh ? "the \"geometry\"" : "the \"mesh\"", &halves->other_half);
}

const NsFormat *ns_halves_leader(const NsHalves *halves)
{
    return halves->geometry->format != NULL ? halves->geometry->format : halves->mesh->format;
}

const char *ns_map_profile(const NsMapSource *source, NsError *error)
{
    NsHalves halves;
    const char *profile =
        ns_halves_open(&halves, source, false, error) ? ns_halves_leader(&halves)->profile : NULL;
    ns_arena_free(&halves.files);
    return profile;
}
