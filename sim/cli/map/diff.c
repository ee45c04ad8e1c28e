#include "sim/tools/map/diff.h"

#include <string.h>

#include "nav/base/names.h"
#include "nav/base/text.h"
#include "nav/formats/lone_mesh.h"
#include "nav/formats/map_files.h"
#include "sim/cli/map/map.h"
#include "sim/cli/next.h"
#include "sim/report/drawing/plot/plot.h"

static const char *const FORMATS[] = {"text", "json", "svg", "html", NULL};
enum { TEXT, JSON, SVG, HTML };

/* Git gives a path, then a file, a hash and a mode for each side, and two more for a rename. */
enum { GIT_OPERANDS = 7, GIT_RENAME_OPERANDS = 9, GIT_OLD = 1, GIT_NEW = 4, GIT_NEW_PATH = 7 };

typedef struct Pair {
    const char *paths[2];
    const char *names[2]; /* as the user knows them */
} Pair;

static bool is_absent(const char *path)
{
    return strcmp(path, "/dev/null") == 0;
}

/* A Detour mesh does not say what unit it is in or give the agent, but a map that is compared with
 * one may. */
static const char *leading_path(const Pair *pair)
{
    NsArena scratch = {0};
    NsMapFile files[2];
    NsError ignored;
    for (int side = 0; side < 2; side++) {
        ns_map_file_open(&scratch, pair->paths[side], &files[side], &ignored);
    }
    const NsFormat *old = files[NS_OLD].format;
    const bool is_telling =
        old != NULL && (strcmp(old->profile, NS_FORMAT_DETOUR.profile) != 0 ||
                        (old != &NS_FORMAT_DETOUR && files[NS_NEW].format == &NS_FORMAT_DETOUR));
    ns_arena_free(&scratch);
    return pair->paths[is_telling || is_absent(pair->paths[NS_NEW]) ? NS_OLD : NS_NEW];
}

/* Nothing in a model says whether it is a level or a mesh. */
static void warn_if_model_was_baked(const char *path, const NsMapFile *mesh)
{
    NsArena scratch = {0};
    NsMapFile file;
    NsError ignored;
    if (mesh->format == &NS_FORMAT_DETOUR && ns_map_file_open(&scratch, path, &file, &ignored) &&
        file.format->as_mesh != NULL && file.format->contents == NULL) {
        ns_warn(ns_arena_printf(&scratch,
                                "%s was taken for a level, and baked. If it is a navigation mesh, "
                                "name its level with --geometry.",
                                path));
    }
    ns_arena_free(&scratch);
}

static bool is_scene(const NsMapFile *mesh)
{
    return mesh->format != NULL && NS_FORMAT_GODOT_SCENE.recognise(&mesh->file);
}

static bool compare(NsMapJob *job, const Pair *pair, NsMapDiff *diff, NsError *error)
{
    if (!ns_map_job_prepare(job, leading_path(pair), error)) {
        return false;
    }
    NsArena *arena = &job->arguments.arena;
    NsMapSource sources[2];
    NsMapFile files[2] = {0};
    for (int side = 0; side < 2; side++) {
        sources[side] = job->scenario.maps.items[0].source;
        sources[side].file = pair->paths[side];
        if (!is_absent(pair->paths[side]) &&
            !ns_map_open_mesh(arena, &sources[side], &job->agent, &files[side], error)) {
            return false;
        }
        warn_if_model_was_baked(pair->paths[side], &files[side]);
    }
    /* As map edit and repair write a ready mesh. */
    for (int side = 0; side < 2; side++) {
        if (files[side].format != NULL && files[1 - side].format == &NS_FORMAT_DETOUR &&
            !ns_map_make_editable(arena, &sources[side], &job->agent, &files[side], error)) {
            return false;
        }
    }
    /* A lone NavigationMesh is read as part of the source's scene, if it names one. */
    NsMapSource source = sources[is_scene(&files[NS_OLD]) ? NS_OLD : NS_NEW];
    if (source.geometry != NULL && strcmp(source.geometry, NS_GEOMETRY_INFERRED) != 0) {
        source.file = source.geometry;
    }
    return ns_map_diff(diff, files, &source, &job->agent, error);
}

static bool write_diff(NsMapJob *job, const Pair *pair, const NsMapDiff *diff, int format,
                       NsError *error)
{
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    const char *between = ns_arena_printf(&job->arguments.arena, "from %s to %s",
                                          pair->names[NS_OLD], pair->names[NS_NEW]);
    FILE *out = ns_open_output(path, NS_OUTPUT_MAP_DIFF, error);
    if (out == NULL) {
        return false;
    }
    if (format == SVG) {
        ns_plot_diff(out, &diff->meshes, between, diff->either->frame, &job->agent);
    } else if (format == HTML) {
        ns_map_diff_write_page(out, diff, between, &job->agent);
    } else if (format == JSON) {
        ns_write_json(ns_map_diff_data(diff), out);
    } else {
        cJSON *data = ns_map_diff_data(diff);
        ns_print_wrapped(out, "", NS_DIFF_TITLE " %s", between);
        ns_map_diff_write_text(out, data, diff->either->frame, NS_MAP_DIFF_LINES);
        cJSON_Delete(data);
    }
    return ns_close_output(out, path, error);
}

static bool run_pair(NsMapJob *job, const Pair *pair, NsError *error)
{
    const int format = ns_name_index(FORMATS, job->format);
    NsMapDiff diff = {0};
    const bool ok = compare(job, pair, &diff, error) && write_diff(job, pair, &diff, format, error);
    ns_map_diff_free(&diff);
    return ok;
}

/* A failure would stop git from showing the files that come after this one. */
static bool run_for_git(NsMapJob *job, const char *const *operands, int count, NsError *error)
{
    const char *new_path = operands[count == GIT_RENAME_OPERANDS ? GIT_NEW_PATH : 0];
    Pair pair = {{operands[GIT_OLD], operands[GIT_NEW]}, {operands[GIT_OLD], operands[GIT_NEW]}};
    if (!is_absent(pair.paths[NS_OLD])) {
        pair.names[NS_OLD] = ns_arena_printf(&job->arguments.arena, "a/%s", operands[0]);
    }
    if (!is_absent(pair.paths[NS_NEW])) {
        pair.names[NS_NEW] = ns_arena_printf(&job->arguments.arena, "b/%s", new_path);
    }
    if (run_pair(job, &pair, error)) {
        return true;
    }
    if (error->fault == NS_FAULT_INPUT) {
        ns_print_wrapped(stdout, "", "%s cannot be compared: %s", new_path, error->message);
    }
    return error->fault == NS_FAULT_INPUT;
}

/* A whole map can be compared too, but cannot be an arm's mesh unless it has one in its file. */
static bool is_mesh(const NsMapJob *job, const char *path)
{
    const NsMapSource source = {.file = path, .geometry = job->arguments.last[NS_OPTION_GEOMETRY]};
    NsMapFiles opened;
    NsError ignored;
    const bool holds_mesh = ns_map_files_open(&opened, &source, false, &ignored) &&
                            (opened.main.format->holds_mesh ||
                             (opened.main.format->contents != NULL &&
                              opened.main.format->contents(&opened.main.file, &source).has_mesh));
    ns_arena_free(&opened.files);
    return holds_mesh;
}

static bool run(NsMapJob *job, NsError *error)
{
    const char *const *operands = job->arguments.operand_list + 1;
    const int count = ns_text_count(operands);
    if (job->arguments.last[NS_OPTION_MESH] != NULL ||
        job->arguments.last[NS_OPTION_OVERLAY] != NULL) {
        return NS_FAIL(error, "map diff compares two meshes alone, so it takes no --mesh or "
                              "--overlay; name the meshes, and give their level to --geometry");
    }
    if (count == GIT_OPERANDS || count == GIT_RENAME_OPERANDS) {
        return run_for_git(job, operands, count, error);
    }
    if (count == 1 && getenv("GIT_DIFF_PATH_TOTAL") != NULL) {
        ns_print_wrapped(stdout, "", "%s is not merged.", operands[0]);
        return true;
    }
    const bool ok =
        count == 2
            ? run_pair(job, &(Pair){{operands[0], operands[1]}, {operands[0], operands[1]}}, error)
            : NS_FAIL(error, "usage: navsweep map diff OLD NEW");
    if (ok && (ns_is_text(job->writer) || job->arguments.last[NS_MAP_OUTPUT] != NULL) &&
        !is_absent(operands[0]) && is_mesh(job, operands[1])) {
        NsArena *arena = &job->arguments.arena;
        ns_suggest(
            "test the new mesh against the old", "run %s %s%s", ns_shell_path(arena, operands[0]),
            ns_shell_option(arena, "try-mesh", operands[1]), ns_map_options_again(&job->arguments));
    }
    return ok;
}

const NsMapCommand NS_MAP_DIFF = {
    .name = "diff",
    .about = "diff lists the areas and links that differ between two meshes, and the ground that "
             "is cut\n"
             "off, or draws them. It also serves as a diff driver for git. A glTF, FBX or OBJ file "
             "is taken\n"
             "for a level and baked, unless --geometry names its level. Example:\n"
             "  navsweep map diff old/yard.nav yard.nav -o changes.svg\n",
    .formats = FORMATS,
    .run = run,
    .operands = "OLD NEW",
    .operand_count = NS_ANY_OPERANDS};
