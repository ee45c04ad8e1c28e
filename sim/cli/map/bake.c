#include <string.h>
#include <unistd.h>

#include "sim/cli/map/map.h"
#include "sim/cli/mesh_output.h"

static bool check_output(const NsMapJob *job, const char *path, bool as_obj, NsError *error)
{
    if (path == NULL) {
        return as_obj || !isatty(STDOUT_FILENO) ||
               NS_FAIL(error, "an MSET is binary; give -o FILE, or --format obj");
    }
    if (!ns_check_output(path, NS_OUTPUT_MAP_BAKE, NULL, error)) {
        return false;
    }
    return as_obj || job->arguments.last[NS_MAP_FORMAT] != NULL ||
           strchr(ns_path_name(path), '.') == NULL ||
           ns_require_mesh_extension(path, &NS_FORMAT_DETOUR, error) ||
           NS_FAIL(error,
                   "%s: a bake is saved for Detour (.bin, .mset or .navmesh) or as an .obj; "
                   "give --format mset if your game's Detour meshes have this extension",
                   path);
}

static bool save(NsMapJob *job, NsBake *bake, const char *path, bool as_obj, NsError *error)
{
    /* The frame that the file will be read in, given the same options. */
    const NsFrame frame = ns_frame_aligned(
        ns_format_frame(&NS_FORMAT_DETOUR, &job->scenario.maps.items[0].source, &job->agent),
        job->map.frame);
    ns_bake_add_connections(bake);
    if (!as_obj) {
        NsFile file;
        return ns_bake_save(&job->arguments.arena, bake, frame, &file, error) &&
               ns_write_output(path, NS_OUTPUT_MAP_BAKE, file.bytes, file.size, error);
    }
    FILE *out = ns_open_output(path, NS_OUTPUT_MAP_BAKE, error);
    if (out != NULL) {
        ns_write_obj(out, &bake->polygons, frame);
    }
    return out != NULL && ns_close_output(out, path, error);
}

static bool run(NsMapJob *job, NsError *error)
{
    const NsMapSource *source = &job->scenario.maps.items[0].source;
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    const bool as_obj = strcmp(job->format, "obj") == 0;
    if (job->map.inferred) {
        return NS_FAIL(error, "%s: has no geometry to bake a mesh from", job->map.path);
    }
    if (source->overlay != NULL) {
        return NS_FAIL(error, "%s: an overlay does not change a bake; add it when the mesh is used",
                       source->overlay);
    }
    if (!check_output(job, path, as_obj, error)) {
        return false;
    }
    NsBake bake;
    const bool ok = (ns_bake(&bake, &job->map, &source->bake, &job->agent, error) ||
                     NS_FAIL_WITHIN(error, "%s: solids", job->map.geometry_path)) &&
                    save(job, &bake, path, as_obj, error);
    if (ok) {
        fprintf(stderr, "navsweep: baked %d polygons and %d off-mesh links\n",
                bake.polygons.list.count, bake.polygons.links.count);
    }
    ns_bake_free(&bake);
    return ok;
}

const NsMapCommand NS_MAP_BAKE = {
    .name = "bake",
    .about = "bake makes a mesh from the map's geometry, and saves it for Detour (MSET) or, if -o "
             "ends in\n"
             ".obj, for a modelling tool. Example:\n"
             "  navsweep map bake maps/tower.json --set bake.agent_radius=20 -o tower.mset\n",
    .formats = NS_NAMES("mset", "obj"),
    .run = run};
