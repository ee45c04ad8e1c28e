/* glTF, GLB and FBX: places each node's meshes, as Assimp imports them, in a model. */
#include "nav/base/hash.h"
#include "nav/formats/model/assimp_gltf.h"
#include "nav/formats/model/model.h"

enum { PATH_BYTES_MAX = 128 << 20, AXIS_Y = 1, AXIS_Z = 2 };

/* Three rows of four. Doubles keep a child exact under a parent that is far from zero. */
typedef struct Transform {
    double rows[3][4];
} Transform;

typedef struct Import {
    NsArena *arena, scratch;
    const NsFile *file;
    const char *root;
    const char *const *excluded;
    bool may_keep_z_up, may_be_empty;
    NsModel *model;
    NsError *error;
    NsAssimpScene scene;
    const char **paths; /* by node */
    bool *is_kept;
    bool is_z_up;
    int triangles, skinned_meshes;
} Import;

static bool is_fbx(const NsFile *file)
{
    static const char BINARY[] = "Kaydara FBX Binary";
    static const char FIRST_SECTION[] = "FBXHeaderExtension";
    const char *text = ns_after_byte_order_mark(file->bytes);
    while (text += strspn(text, " \t\r\n"), *text == ';') {
        text += strcspn(text, "\n");
    }
    return strncmp(text, BINARY, strlen(BINARY)) == 0 ||
           strncmp(text, FIRST_SECTION, strlen(FIRST_SECTION)) == 0;
}

static bool import_scene(Import *import)
{
    const NsFile *file = import->file;
    if (is_fbx(file)) {
        const uint8_t *start = (const uint8_t *)ns_after_byte_order_mark(file->bytes);
        const NsFile named = {"level.fbx", start, file->size - (size_t)(start - file->bytes)};
        const NsAssimpInput input = {"Autodesk FBX Importer", &named, .file_count = 1};
        return ns_assimp_import(&import->scratch, file->path, &input, &import->scene,
                                import->error);
    }
    NsGltf gltf;
    if (!ns_gltf_prepare(&import->scratch, file, import->root, &gltf, import->error)) {
        return false;
    }
    import->skinned_meshes = gltf.skinned_nodes;
    if (gltf.scene_name != NULL) {
        import->model->scene_name = ns_arena_text(import->arena, gltf.scene_name);
    }
    if (gltf.buffer_hash != 0) {
        import->model->other_files_hash =
            ns_hash_word(import->model->other_files_hash, gltf.buffer_hash);
    }
    return ns_assimp_import(&import->scratch, file->path, &gltf.input, &import->scene,
                            import->error);
}

/* Leaves out the root, and the nodes that Assimp adds for an FBX's pivots. */
static bool find_paths(Import *import)
{
    const NsAssimpScene *scene = &import->scene;
    const char **paths = NS_ARENA_NEW(&import->scratch, const char *, scene->node_count);
    size_t bytes = 0;
    for (int i = 1; i < scene->node_count && bytes <= PATH_BYTES_MAX; i++) {
        const NsAssimpNode *node = &scene->nodes[i];
        paths[i] = paths[node->parent];
        if (strstr(node->name, "$AssimpFbx$") == NULL) {
            paths[i] = ns_joined(&import->scratch, paths[i], "/",
                                 node->name[0] != '\0' ? node->name : "node");
            bytes += strlen(paths[i]);
        }
    }
    for (int i = 0; i < scene->node_count; i++) {
        paths[i] = paths[i] != NULL ? paths[i] : "mesh";
    }
    import->paths = paths;
    return bytes <= PATH_BYTES_MAX ||
           NS_FAIL(import->error,
                   "%s: nodes: their paths are longer in all than the limit of %d MiB",
                   import->file->path, PATH_BYTES_MAX >> 20);
}

static int64_t count_triangles(const NsAssimpScene *scene, const NsAssimpNode *node)
{
    int64_t triangles = 0;
    for (int i = 0; i < node->mesh_count; i++) {
        const NsAssimpMesh *mesh = &scene->meshes[node->meshes[i]];
        triangles += mesh->is_skinned ? 0 : mesh->triangles;
    }
    return triangles;
}

/* Counts before any face is made, as a small file can place a large mesh many times. */
static bool choose_nodes(Import *import)
{
    const NsAssimpScene *scene = &import->scene;
    import->is_kept = NS_ARENA_NEW(&import->scratch, bool, scene->node_count);
    int64_t in_file = 0;
    int64_t kept = 0;
    int64_t most = 0;
    int largest = 0;
    for (int i = 0; i < scene->node_count; i++) {
        const int64_t triangles = count_triangles(scene, &scene->nodes[i]);
        in_file += triangles;
        import->is_kept[i] =
            triangles > 0 && !ns_node_is_excluded(import->paths[i], import->excluded);
        kept += import->is_kept[i] ? triangles : 0;
        if (import->is_kept[i] && triangles > most) {
            most = triangles;
            largest = i;
        }
    }
    for (int i = 0; i < scene->mesh_count; i++) {
        import->skinned_meshes += scene->meshes[i].is_skinned;
    }
    if (in_file == 0 && !import->may_be_empty) {
        return NS_FAIL(import->error, "%s: nodes: none has a face%s", import->file->path,
                       import->skinned_meshes > 0
                           ? ", but for skinned meshes, which are taken for characters"
                           : "");
    }
    import->triangles = (int)kept;
    return kept <= NS_SOLIDS_MAX ||
           NS_FAIL(import->error,
                   "%s: nodes: they place %lld triangles, and the limit is %d. Leave some out with "
                   "--exclude; the largest is \"%.200s\", with %lld",
                   import->file->path, (long long)kept, NS_SOLIDS_MAX, import->paths[largest],
                   (long long)most);
}

/* Into metres, and turned so that the file's up axis becomes `to`. */
static Transform upright(const NsAssimpScene *scene, int to)
{
    const int from = scene->up_axis;
    const double unit_m = scene->unit_m;
    const double up = scene->up_is_negative ? -unit_m : unit_m;
    Transform turn = {0};
    turn.rows[to][from] = up;
    if (from == to) {
        turn.rows[(to + 1) % 3][(to + 1) % 3] = up;
        turn.rows[(to + 2) % 3][(to + 2) % 3] = unit_m;
    } else {
        turn.rows[from][to] = -up;
        turn.rows[3 - from - to][3 - from - to] = unit_m;
    }
    return turn;
}

static Transform compose(const Transform *parent, const float *child)
{
    Transform both = {0};
    for (int row = 0; row < 3; row++) {
        both.rows[row][3] = parent->rows[row][3];
        for (int i = 0; i < 12; i++) {
            both.rows[row][i % 4] += parent->rows[row][i / 4] * child[i];
        }
    }
    return both;
}

static bool is_mirrored(const Transform *transform)
{
    const double(*m)[4] = transform->rows;
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        determinant += m[0][i] * (m[1][(i + 1) % 3] * m[2][(i + 2) % 3] -
                                  m[1][(i + 2) % 3] * m[2][(i + 1) % 3]);
    }
    return determinant < 0;
}

/* False if it is not finite. */
static bool place(const Transform *transform, const float *stored, NsVec3 *point)
{
    float placed[3];
    for (int i = 0; i < 3; i++) {
        const double *row = transform->rows[i];
        placed[i] = (float)(row[0] * stored[0] + row[1] * stored[1] + row[2] * stored[2] + row[3]);
    }
    *point = ns_vec(placed[0], placed[1], placed[2]);
    return isfinite(placed[0]) && isfinite(placed[1]) && isfinite(placed[2]);
}

static bool add_mesh(NsModel *model, const NsAssimpMesh *mesh, const Transform *transform)
{
    const bool is_reversed = is_mirrored(transform);
    NsPointList corners = {0};
    bool ok = true;
    for (int at = 0; at < mesh->index_count && ok; at += 1 + corners.count) {
        const int count = mesh->indices[at];
        corners.count = 0;
        for (int i = 0; i < count; i++) {
            const size_t vertex =
                (size_t)mesh->indices[at + 1 + (is_reversed ? (count - i) % count : i)];
            NsVec3 corner;
            ok &= place(transform, &mesh->positions[3 * vertex], &corner);
            NS_PUSH(corners, corner);
        }
        ns_model_add_face(model, corners.items, count, false);
        model->faces.items[model->faces.count - 1].is_two_sided = mesh->is_two_sided;
    }
    free(corners.items);
    return ok;
}

/* Assimp splits a glTF mesh of several primitives, and numbers the parts. */
static const char *mesh_name(const Import *import, const NsAssimpNode *node)
{
    const char *name = node->mesh_count > 0 ? import->scene.meshes[node->meshes[0]].name : "";
    const bool is_part = node->mesh_count > 1 && ns_ends_with(name, "-0");
    return ns_arena_printf(import->arena, "%.*s", (int)strlen(name) - (is_part ? 2 : 0), name);
}

static void add_to_tree(const Import *import, const NsAssimpNode *node, const Transform *transform)
{
    NsVec3 columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = ns_vec((float)transform->rows[0][i], (float)transform->rows[1][i],
                            (float)transform->rows[2][i]);
    }
    const bool is_own = node != import->scene.nodes && strstr(node->name, "$AssimpFbx$") == NULL;
    const NsModelNode added = {is_own ? ns_arena_text(import->arena, node->name) : NULL,
                               mesh_name(import, node),
                               node->parent,
                               {columns[3], {columns[0], columns[1], columns[2]}}};
    NS_PUSH(import->model->tree, added);
}

static bool add_nodes(Import *import)
{
    const NsAssimpScene *scene = &import->scene;
    import->is_z_up = import->may_keep_z_up && scene->up_axis == AXIS_Z && !scene->up_is_negative;
    const Transform top = upright(scene, import->is_z_up ? AXIS_Z : AXIS_Y);
    Transform *transforms = NS_ARENA_NEW(&import->scratch, Transform, scene->node_count);
    for (int i = 0; i < scene->node_count; i++) {
        const NsAssimpNode *node = &scene->nodes[i];
        /* The root is not the file's. Some versions of Assimp put the unit and axes there. */
        transforms[i] = i > 0 ? compose(&transforms[node->parent], node->transform) : top;
        NS_PUSH(import->model->nodes, ns_arena_text(import->arena, import->paths[i]));
        add_to_tree(import, node, &transforms[i]);
        for (int j = 0; j < node->mesh_count && import->is_kept[i]; j++) {
            const NsAssimpMesh *mesh = &scene->meshes[node->meshes[j]];
            if (!mesh->is_skinned && !add_mesh(import->model, mesh, &transforms[i])) {
                return NS_FAIL(import->error,
                               "%s: \"%.200s\": a position is not a finite number (damaged?)",
                               import->file->path, import->paths[i]);
            }
        }
    }
    return true;
}

static bool import_model(Import *import)
{
    const bool ok =
        import_scene(import) && find_paths(import) && choose_nodes(import) && add_nodes(import);
    ns_arena_free(&import->scratch);
    return ok;
}

bool ns_assimp_read_model(NsArena *arena, const NsFile *file, const char *root, NsModel *model,
                          NsError *error)
{
    return import_model(&(Import){arena, .file = file, .root = root, .may_be_empty = true,
                                  .model = model, .error = error});
}

/* A file with z up keeps its axes, so that reports give the positions that its editor shows. */
static bool read_file(const NsReading *given, bool is_mesh)
{
    NsReading reading = *given;
    NsMap *map = reading.map;
    NsModel model = {0};
    Import import = {reading.scratch,
                     .file = reading.file,
                     .root = ns_path_beside(reading.scratch, reading.file->path, "."),
                     .excluded = is_mesh ? NULL : reading.source->excluded,
                     .may_keep_z_up =
                         !is_mesh || !map->frame.y_up || strcmp(map->path, reading.file->path) == 0,
                     .model = &model,
                     .error = reading.error};
    bool ok = import_model(&import);
    if (import.is_z_up && reading.source->up == NS_UP_USUAL) {
        reading.frame.y_up = false;
        map->frame.y_up &= is_mesh && reading.geometry != NULL;
    }
    ok = ok && ns_model_check_up_axis(&reading, &model, true) &&
         (is_mesh ? ns_model_make_mesh(&reading, &model, NULL, 0)
                  : ns_model_add_solids(&reading, &model));
    if (model.other_files_hash != 0) {
        map->hash = ns_hash_word(map->hash, model.other_files_hash);
    }
    if (!is_mesh) {
        ns_map_add_count(map, NULL, "triangles", import.triangles);
    }
    if (ok && import.skinned_meshes > 0) {
        NS_MAP_WARN(map, "%s: %d skinned mesh%s left out, as characters are no part of a level.",
                    reading.file->path, import.skinned_meshes,
                    import.skinned_meshes == 1 ? " is" : "es are");
    }
    ns_model_free(&model);
    return ok;
}

static bool read_level(const NsReading *reading)
{
    return read_file(reading, false);
}

static bool read_mesh(const NsReading *reading)
{
    return read_file(reading, true);
}

static bool is_gltf(const NsFile *file)
{
    return ns_glb_recognise(file) || ns_gltf_recognise(file);
}

#define IN_METRES .profile = "recast", .unitless = true, .y_up = true

static const NsFormat GLTF_MESH = {"gltf", .holds_mesh = true, .is_ready_mesh = true, IN_METRES,
                                   .read = read_mesh};
static const NsFormat FBX_MESH = {"fbx", .holds_mesh = true, .is_ready_mesh = true, IN_METRES,
                                  .read = read_mesh};

const NsFormat NS_FORMAT_GLTF = {"gltf", IN_METRES, .as_mesh = &GLTF_MESH, .recognise = is_gltf,
                                 .read = read_level};
const NsFormat NS_FORMAT_FBX = {"fbx", IN_METRES, .as_mesh = &FBX_MESH, .recognise = is_fbx,
                                .read = read_level};
