/* Reads back what the child wrote. Damage may have got through Assimp, so all of it is checked. */
#include "nav/formats/model/assimp_scene.h"

#include "nav/base/child.h"
#include "nav/base/reader.h"

enum { WORD = 4, TRANSFORM_WORDS = 12 };

/* The limits grow with the input, so that a small file with a huge count in it fails at once. */
static const double MEMORY_MIB_MIN = 192, MEMORY_MIB_MAX = 1536, MEMORY_PER_BYTE = 150;
static const double CPU_S_MIN = 4, CPU_S_MAX = 60, CPU_S_PER_MIB = 2;

static const void *read_words(NsReader *in, int count)
{
    const void *words = in->file->bytes + in->offset;
    ns_read_skip(in, (size_t)count * WORD, "list");
    return words;
}

static const void *read_list(NsReader *in, int *count)
{
    *count = ns_read_count(in, WORD, WORD, "list");
    return read_words(in, *count);
}

static const char *read_text(NsReader *in)
{
    int words = 0;
    const char *text = read_list(in, &words);
    return words > 0 && text[words * WORD - 1] == '\0' ? text : "";
}

static bool are_below(const int *numbers, int count, int limit)
{
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok &= numbers[i] >= 0 && numbers[i] < limit;
    }
    return ok;
}

static bool read_mesh(NsReader *in, NsAssimpMesh *mesh)
{
    mesh->name = read_text(in);
    mesh->is_skinned = ns_read_uint(in, WORD, "skin");
    mesh->is_two_sided = ns_read_uint(in, WORD, "sides");
    mesh->positions = read_list(in, &mesh->vertex_count);
    mesh->vertex_count /= 3;
    mesh->indices = read_list(in, &mesh->index_count);
    for (int i = 0; i < mesh->index_count; i += 1 + mesh->indices[i]) {
        const int corners = mesh->indices[i];
        if (corners < 3 || corners >= mesh->index_count - i ||
            !are_below(&mesh->indices[i + 1], corners, mesh->vertex_count)) {
            return false;
        }
        mesh->triangles += corners - 2;
    }
    return !in->failed;
}

static bool read_node(NsReader *in, const NsAssimpScene *scene, int number)
{
    NsAssimpNode *node = &scene->nodes[number];
    node->parent = ns_read_int(in, WORD, "parent");
    node->name = read_text(in);
    node->transform = read_words(in, TRANSFORM_WORDS);
    node->meshes = read_list(in, &node->mesh_count);
    return !in->failed && (number == 0 || are_below(&node->parent, 1, number)) &&
           are_below(node->meshes, node->mesh_count, scene->mesh_count);
}

static bool read_scene(NsArena *arena, NsReader *in, NsAssimpScene *scene)
{
    const char *path = in->file->path;
    scene->unit_m = ns_read_float(in, "unit") / 100;
    scene->up_axis = ns_read_int(in, WORD, "axis");
    scene->up_is_negative = ns_read_uint(in, WORD, "sign");
    if (scene->unit_m <= 0 || !are_below(&scene->up_axis, 1, 3)) {
        return NS_FAIL(in->error, "%s: GlobalSettings: its %s is not valid (damaged?)", path,
                       scene->unit_m <= 0 ? "UnitScaleFactor" : "UpAxis");
    }
    scene->mesh_count = ns_read_count(in, WORD, (size_t)4 * WORD, "meshes");
    scene->meshes = NS_ARENA_NEW(arena, NsAssimpMesh, scene->mesh_count);
    for (int i = 0; i < scene->mesh_count; i++) {
        if (!read_mesh(in, &scene->meshes[i])) {
            return NS_FAIL(in->error, "%s: mesh %d: a face uses a vertex that it lacks (damaged?)",
                           path, i);
        }
    }
    scene->node_count = ns_read_count(in, WORD, (size_t)TRANSFORM_WORDS * WORD, "nodes");
    scene->nodes = NS_ARENA_NEW(arena, NsAssimpNode, scene->node_count);
    for (int i = 0; i < scene->node_count; i++) {
        if (!read_node(in, scene, i)) {
            return NS_FAIL(in->error, "%s: node %d: it uses a mesh that is not there (damaged?)",
                           path, i);
        }
    }
    return !in->failed;
}

bool ns_assimp_import(NsArena *arena, const char *path, const NsAssimpInput *input,
                      NsAssimpScene *scene, NsError *error)
{
    double size = input->elements;
    for (int i = 0; i < input->file_count; i++) {
        size += (double)input->files[i].size;
    }
    const double size_mib = size / (1 << 20);
    const NsChildJob job = {
        ns_assimp_write_scene, input,
        .memory_mib = (int)fmin(MEMORY_MIB_MIN + MEMORY_PER_BYTE * size_mib, MEMORY_MIB_MAX),
        .cpu_s = (int)fmin(CPU_S_MIN + CPU_S_PER_MIB * size_mib, CPU_S_MAX)};
    NsFile output;
    NsError cause;
    *scene = (NsAssimpScene){0};
    if (!ns_run_in_child(arena, &job, &output, &cause)) {
        ns_error_set(error, cause.fault, "%s: the importer %s%s", path, cause.message,
                     cause.fault == NS_FAULT_INPUT
                         ? ", so the file is damaged or too large; export it again"
                         : "");
        return false;
    }
    output.path = path;
    NsReader in = {.file = &output, .error = error};
    const char *complaint = read_text(&in);
    return complaint[0] == '\0'
               ? read_scene(arena, &in, scene)
               : NS_FAIL(error, "%s: cannot be imported (damaged?): %s", path, complaint);
}
