#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp):           \
                       FNM_LEADING_DIR */
#include "nav/formats/model/model.h"

#include <fnmatch.h>
#include <string.h>

#include "nav/base/load_progress.h"
#include "nav/formats/model/faces.h"
#include "nav/formats/model/hull.h"

enum { NAME_LENGTH_MAX = 200, FACES_A_STEP = 1 << 16 };

void ns_model_add_face(NsModel *model, const NsVec3 *corners, int count, bool is_hull)
{
    const NsFace face = {model->corners.count, count, model->nodes.count - 1, .is_hull = is_hull};
    NS_PUSH(model->faces, face);
    for (int i = 0; i < count; i++) {
        NS_PUSH(model->corners, corners[i]);
    }
}

void ns_model_free(NsModel *model)
{
    free(model->corners.items);
    free(model->faces.items);
    free(model->nodes.items);
    free(model->tree.items);
    *model = (NsModel){0};
}

/* A pattern may start at any name in the path, and takes all that is under what it names. */
static bool is_named(const char *path, const char *pattern)
{
    const size_t length = strlen(pattern);
    for (const char *name = path; name != NULL; name = strchr(name, '/')) {
        name += *name == '/';
        if (fnmatch(pattern, name, FNM_LEADING_DIR) == 0 ||
            (strncmp(name, pattern, length) == 0 && strchr("/", name[length]) != NULL)) {
            return true;
        }
    }
    return false;
}

bool ns_node_is_excluded(const char *path, const char *const *patterns)
{
    while (patterns != NULL && *patterns != NULL && !is_named(path, *patterns)) {
        patterns++;
    }
    return patterns != NULL && *patterns != NULL;
}

/* Gives each node its name in the map, or NULL if it is left out. */
static bool name_nodes(const NsReading *reading, const NsModel *model, const char **names)
{
    for (int i = 0; i < model->nodes.count; i++) {
        names[i] =
            ns_arena_printf(&reading->map->arena, "%.*s", NAME_LENGTH_MAX, model->nodes.items[i]);
    }
    const char *const *patterns = reading->source->excluded;
    for (; patterns != NULL && *patterns != NULL; patterns++) {
        bool is_used = false;
        for (int i = 0; i < model->nodes.count; i++) {
            if (is_named(model->nodes.items[i], *patterns)) {
                names[i] = NULL;
                is_used = true;
            }
        }
        if (!is_used) {
            return NS_FAIL(reading->error,
                           "%s: has no node \"%s\" to exclude; navsweep map info lists its nodes",
                           reading->file->path, *patterns);
        }
    }
    return true;
}

static void add_solid(NsWorld *world, NsPointList *corners, const NsFace *face, NsSolidInfo info,
                      NsPointList *triangles)
{
    if (face->is_hull) {
        ns_world_add_hull(world, corners->items, corners->count, info);
        return;
    }
    ns_face_triangulate(corners, triangles);
    for (int i = 0; i < triangles->count; i += 3) {
        const NsVec3 *given = &triangles->items[i];
        const NsVec3 turned_over[3] = {given[0], given[2], given[1]};
        const bool turns = face->is_two_sided && ns_face_normal(given, 3).z < 0;
        ns_world_add_triangle(world, NS_BLOCKS_ALL, turns ? turned_over : given, info);
    }
}

bool ns_model_add_solids(const NsReading *reading, const NsModel *model)
{
    NsMap *map = reading->map;
    const char **names = NS_ARENA_NEW(reading->scratch, const char *, model->nodes.count);
    NsFrame frame;
    if (!name_nodes(reading, model, names) ||
        !ns_faces_frame(reading, model, names, true, &frame)) {
        return false;
    }
    NsPointList corners = {0};
    NsPointList triangles = {0};
    NsMapNode *nodes = NS_ARENA_NEW(&map->arena, NsMapNode, model->nodes.count);
    for (int i = 0; i < model->faces.count && !map->world.full; i++) {
        const NsFace *face = &model->faces.items[i];
        if (i % FACES_A_STEP == 0) {
            ns_note_load_step(&(NsLoadStep){reading->file->path, "making solids",
                                            model->faces.count, i, model->faces.count});
        }
        if (names[face->node] != NULL) {
            nodes[face->node].path = names[face->node];
            nodes[face->node].triangles += face->is_hull ? 1 : face->corner_count - 2;
            ns_face_corners(model, face, frame, &corners);
            add_solid(&map->world, &corners, face,
                      (NsSolidInfo){.in_mesh = true, .name = names[face->node]}, &triangles);
        }
    }
    free(corners.items);
    free(triangles.items);
    map->nodes = nodes;
    map->node_count = model->nodes.count;
    map->bake = ns_bake_settings_demo();
    return true;
}
