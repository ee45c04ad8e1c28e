#include "nav/formats/model/assimp_gltf.h"

#include <float.h>
#include <limits.h>
#include <strings.h>

#include "nav/base/bytes.h"
#include "nav/base/hash.h"
#include "nav/base/json.h"
#include "nav/base/text.h"
#include "nav/formats/model/assimp_gltf_buffers.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };
enum { MODE_TRIANGLES = 4, MODE_FAN = 6 };
enum { ELEMENTS_MAX = 12000000, BUFFERS_MAX = 4096, DEPTH_MAX = 256, NAME_BYTES_MAX = 1000 };

static const char DRACO[] = "KHR_draco_mesh_compression";

/* One of the file's top-level lists, which others refer to by number. */
typedef struct Table {
    const char *key;
    int count;
    cJSON **items;
    bool *is_used;
} Table;

typedef struct Gltf {
    NsArena *arena;
    NsJson json;
    const char *root;
    NsFile binary; /* a GLB's own buffer */
    Table scenes, nodes, meshes, materials, accessors, views, buffers;
    NS_LIST(NsFile) files;
    const uint8_t **data;  /* by buffer */
    NS_LIST(float) floats; /* in place of quantized positions, which Assimp misreads */
    int added_accessors;
    size_t buffer_bytes;
    NsGltf *prepared;
} Gltf;

bool ns_glb_recognise(const NsFile *file)
{
    return strncmp((const char *)file->bytes, "glTF", strlen("glTF")) == 0;
}

/* Every glTF file has "asset" at its top level, and one that is cut short may still have another
 * of these. No JSON map or scenario has any. */
bool ns_gltf_recognise(const NsFile *file)
{
    const char *const *keys = NS_NAMES("\"asset\"", "\"accessors\"", "\"bufferViews\"");
    const char *at = ns_json_recognise(file) ? (const char *)file->bytes : "";
    for (int depth = 0; *(at += strcspn(at, "\"{}[]")) != '\0';) {
        if (*at != '"') {
            depth += *at == '{' || *at == '[' ? 1 : -1;
            at++;
            continue;
        }
        const char *text = at;
        at = ns_json_closing_quote(at) + 1;
        for (int i = 0; depth == 1 && keys[i] != NULL; i++) {
            if (strncmp(text, keys[i], strlen(keys[i])) == 0 && at[strspn(at, " \t\r\n")] == ':') {
                return true;
            }
        }
    }
    return false;
}

static cJSON *get(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void keep_keys(cJSON *object, const char *const *keys)
{
    for (cJSON *item = cJSON_IsObject(object) ? object->child : NULL, *next; item; item = next) {
        next = item->next;
        const char *const *key = keys;
        while (*key != NULL && strcmp(*key, item->string) != 0) {
            key++;
        }
        if (*key == NULL) {
            cJSON_Delete(cJSON_DetachItemViaPointer(object, item));
        }
    }
}

static void set(cJSON *object, const char *key, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, ns_allocated(value));
}

static int size_at(Gltf *gltf, const cJSON *object, const char *key)
{
    return ns_json_integer(&gltf->json, get(object, key), 0, INT_MAX, 0);
}

static Table open_table(Gltf *gltf, const char *key)
{
    const cJSON *array = ns_json_array(&gltf->json, get(gltf->json.root, key));
    Table table = {key, .count = cJSON_GetArraySize(array)};
    table.items = NS_ARENA_NEW(gltf->arena, cJSON *, table.count);
    table.is_used = NS_ARENA_NEW(gltf->arena, bool, table.count);
    cJSON *item = array != NULL ? array->child : NULL;
    for (int i = 0; item != NULL; item = item->next) {
        table.items[i++] = item;
    }
    return table;
}

/* What `number` refers to. NULL if it is absent, or after any failure. `is_new` may be NULL. */
static cJSON *follow(Gltf *gltf, const Table *table, const cJSON *number, bool *is_new)
{
    const int i = ns_json_integer(&gltf->json, number, 0, INT_MAX, 0);
    if (number != NULL && i >= table->count) {
        ns_json_fail(&gltf->json, number, "there is no %s[%d]; the file has %d", table->key, i,
                     table->count);
    }
    if (number == NULL || gltf->json.failed ||
        !ns_json_object(&gltf->json, table->items[i], NULL)) {
        return NULL;
    }
    if (is_new != NULL) {
        *is_new = !table->is_used[i];
    }
    table->is_used[i] = true;
    return table->items[i];
}

static void add_file(Gltf *gltf, cJSON *buffer, NsFile file)
{
    file.path = ns_arena_printf(gltf->arena, "%d.bin", gltf->files.count);
    set(buffer, "uri", cJSON_CreateString(file.path));
    NS_PUSH(gltf->files, file);
}

static void load_buffer(Gltf *gltf, cJSON *buffer, int index)
{
    NsJson *json = &gltf->json;
    const char *uri = ns_json_text(json, get(buffer, "uri"), NULL);
    const size_t size = (size_t)size_at(gltf, buffer, "byteLength");
    const bool is_inline = uri != NULL && strncasecmp(uri, "data:", strlen("data:")) == 0;
    NsFile file = gltf->binary;
    NsError cause;
    gltf->buffer_bytes += size;
    if (is_inline) {
        if (!ns_gltf_read_inline(gltf->arena, uri, &file)) {
            ns_json_fail(json, get(buffer, "uri"), "its data is not valid base64");
        }
    } else if (uri == NULL && (index > 0 || file.bytes == NULL)) {
        ns_json_fail(json, buffer, "it has no \"uri\", and the file holds no data for it");
    } else if (uri != NULL &&
               !ns_gltf_read_uri(gltf->arena, json->path, uri, gltf->root, &file, &cause)) {
        ns_json_fail_with(json, get(buffer, "uri"), &cause);
    } else if (uri != NULL) {
        gltf->prepared->buffer_hash =
            ns_hash_bytes(gltf->prepared->buffer_hash, file.bytes, file.size);
        gltf->buffer_bytes += file.size > size ? file.size - size : 0;
    }
    if (file.size < size) {
        ns_json_fail(json, buffer, "it should have %zu bytes, but %s has %zu (truncated?)", size,
                     uri != NULL && !is_inline ? file.path : "its data", file.size);
    } else if (gltf->buffer_bytes > NS_FILE_MAX_BYTES || gltf->files.count > BUFFERS_MAX) {
        ns_json_fail(json, buffer, "the limits are %d buffers, and %d MiB in all", BUFFERS_MAX,
                     NS_FILE_MAX_BYTES >> 20);
    } else {
        add_file(gltf, buffer, file);
        gltf->data[index] = file.bytes;
    }
}

typedef struct Elements {
    const uint8_t *first;
    size_t stride;
} Elements;

/* `user` takes `count` elements from its "bufferView". There are none after a failure. */
static Elements check_view(Gltf *gltf, const cJSON *user, int count, int element_bytes)
{
    NsJson *json = &gltf->json;
    const cJSON *view = follow(gltf, &gltf->views, ns_json_require(json, user, "bufferView"), NULL);
    bool is_new = false;
    cJSON *buffer =
        view ? follow(gltf, &gltf->buffers, ns_json_require(json, view, "buffer"), &is_new) : NULL;
    if (buffer == NULL) {
        return (Elements){0};
    }
    const int index = size_at(gltf, view, "buffer");
    if (is_new) {
        load_buffer(gltf, buffer, index);
    }
    const int64_t length = size_at(gltf, view, "byteLength");
    const int64_t stride = size_at(gltf, view, "byteStride");
    const int64_t needed = (int64_t)size_at(gltf, user, "byteOffset") + element_bytes +
                           (stride > 0 ? stride : element_bytes) * (count - 1);
    if (length + size_at(gltf, view, "byteOffset") > size_at(gltf, buffer, "byteLength")) {
        ns_json_fail(json, view, "it runs past the end of its buffer");
    } else if (stride > 0 && stride < element_bytes) {
        ns_json_fail(json, view, "its stride is less than an element's %d bytes", element_bytes);
    } else if (needed > length) {
        ns_json_fail(json, user, "its %d elements need %lld bytes, but its buffer view has %lld",
                     count, (long long)needed, (long long)length);
    }
    const size_t start =
        (size_t)size_at(gltf, view, "byteOffset") + (size_t)size_at(gltf, user, "byteOffset");
    return json->failed ? (Elements){0}
                        : (Elements){gltf->data[index] + start,
                                     (size_t)(stride > 0 ? stride : element_bytes)};
}

static int index_bytes(Gltf *gltf, const cJSON *indices)
{
    const int type = size_at(gltf, indices, "componentType");
    if (type != UNSIGNED_BYTE && type != UNSIGNED_SHORT && type != UNSIGNED_INT) {
        ns_json_fail(&gltf->json, indices, "indices cannot have the component type %d", type);
    }
    return type == UNSIGNED_BYTE ? 1 : type == UNSIGNED_SHORT ? 2 : 4;
}

static int position_bytes(Gltf *gltf, const cJSON *accessor, bool may_be_quantized)
{
    const int type = size_at(gltf, accessor, "componentType");
    if (type != FLOAT && (type < BYTE || type > UNSIGNED_SHORT)) {
        ns_json_fail(&gltf->json, accessor, "positions cannot have the component type %d", type);
    } else if (type != FLOAT && !may_be_quantized) {
        ns_json_fail(&gltf->json, accessor,
                     "quantized positions are not read if they are sparse or use Draco too; export "
                     "without quantization");
    }
    return 3 * (type == FLOAT ? 4 : type >= SHORT ? 2 : 1);
}

static float quantized_at(const uint8_t *at, int type, bool is_normalized)
{
    static const float GREATEST[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    const int bits = type >= SHORT ? ns_load_u16(at) : *at;
    const float value = (float)(type == BYTE ? (int8_t)bits : type == SHORT ? (int16_t)bits : bits);
    return is_normalized ? fmaxf(value / GREATEST[type - BYTE], -1) : value;
}

/* Makes `number` refer to a new accessor, of floats. */
static void dequantize(Gltf *gltf, cJSON *number, const cJSON *accessor, Elements elements)
{
    const int type = size_at(gltf, accessor, "componentType");
    const int count = size_at(gltf, accessor, "count");
    const bool is_normalized = cJSON_IsTrue(get(accessor, "normalized"));
    cJSON *added = ns_json_append_object(get(gltf->json.root, "accessors"));
    set(added, "type", cJSON_CreateString("VEC3"));
    set(added, "componentType", cJSON_CreateNumber(FLOAT));
    set(added, "count", cJSON_CreateNumber(count));
    set(added, "bufferView", cJSON_CreateNumber(gltf->views.count));
    set(added, "byteOffset", cJSON_CreateNumber((double)gltf->floats.count * sizeof(float)));
    cJSON_SetNumberHelper(number, gltf->accessors.count + gltf->added_accessors++);
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        const uint8_t *at =
            elements.first + i / 3 * elements.stride + i % 3 * (type >= SHORT ? 2 : 1);
        NS_PUSH(gltf->floats, quantized_at(at, type, is_normalized));
    }
}

static void add_floats(Gltf *gltf)
{
    const size_t size = (size_t)gltf->floats.count * sizeof(float);
    cJSON *view = ns_json_append_object(get(gltf->json.root, "bufferViews"));
    cJSON *buffer = ns_json_append_object(get(gltf->json.root, "buffers"));
    set(view, "buffer", cJSON_CreateNumber(gltf->buffers.count));
    set(view, "byteLength", cJSON_CreateNumber((double)size));
    set(buffer, "byteLength", cJSON_CreateNumber((double)size));
    add_file(gltf, buffer, (NsFile){.bytes = (const uint8_t *)gltf->floats.items, .size = size});
}

/* Returns its count. */
static int check_accessor(Gltf *gltf, cJSON *number, bool is_position, bool is_draco)
{
    NsJson *json = &gltf->json;
    cJSON *accessor = follow(gltf, &gltf->accessors, number, NULL);
    if (accessor == NULL) {
        return 0;
    }
    const int count = size_at(gltf, accessor, "count");
    const cJSON *sparse = get(accessor, "sparse");
    const int bytes = is_position ? position_bytes(gltf, accessor, !is_draco && sparse == NULL)
                                  : index_bytes(gltf, accessor);
    ns_json_choice(json, ns_json_require(json, accessor, "type"),
                   NS_NAMES(is_position ? "VEC3" : "SCALAR"), 0);
    Elements elements = {0};
    if (count > 0 && !is_draco && (sparse == NULL || get(accessor, "bufferView") != NULL)) {
        elements = check_view(gltf, accessor, count, bytes);
    }
    if (sparse != NULL && ns_json_object(json, sparse, NULL)) {
        const int changed =
            ns_json_integer(json, ns_json_require(json, sparse, "count"), 1, count, 1);
        const cJSON *indices = ns_json_require(json, sparse, "indices");
        check_view(gltf, indices, changed, index_bytes(gltf, indices));
        check_view(gltf, ns_json_require(json, sparse, "values"), changed, bytes);
    }
    gltf->prepared->input.elements += count;
    if (gltf->prepared->input.elements > ELEMENTS_MAX) {
        ns_json_fail(json, accessor,
                     "its %d elements take the meshes past the limit of %d vertices and indices",
                     count, ELEMENTS_MAX);
    } else if (is_position && elements.first != NULL && bytes < 3 * (int)sizeof(float)) {
        dequantize(gltf, number, accessor, elements);
    }
    return count;
}

/* Returns whether it has any faces. */
static bool trim_primitive(Gltf *gltf, cJSON *primitive)
{
    NsJson *json = &gltf->json;
    cJSON *positions = get(get(primitive, "attributes"), "POSITION");
    if (!ns_json_object(json, primitive, NULL) ||
        !ns_json_object(json, ns_json_require(json, primitive, "attributes"), NULL) ||
        positions == NULL ||
        ns_json_integer(json, get(primitive, "mode"), 0, MODE_FAN, MODE_TRIANGLES) <
            MODE_TRIANGLES) {
        return false;
    }
    keep_keys(primitive, NS_NAMES("attributes", "indices", "mode", "material", "extensions"));
    keep_keys(get(primitive, "attributes"), NS_NAMES("POSITION"));
    keep_keys(get(primitive, "extensions"), NS_NAMES(DRACO));
    keep_keys(follow(gltf, &gltf->materials, get(primitive, "material"), NULL),
              NS_NAMES("doubleSided"));
    const cJSON *draco = get(get(primitive, "extensions"), DRACO);
    if (draco != NULL) {
        keep_keys(get(draco, "attributes"), NS_NAMES("POSITION"));
        check_view(gltf, draco, 1, 1);
        set(json->root, "extensionsUsed", cJSON_CreateStringArray(NS_NAMES(DRACO), 1));
    }
    const int vertices = check_accessor(gltf, positions, true, draco != NULL);
    cJSON *indices = get(primitive, "indices");
    return (indices != NULL ? check_accessor(gltf, indices, false, draco != NULL) : vertices) >= 3;
}

static void trim_mesh(Gltf *gltf, cJSON *mesh)
{
    keep_keys(mesh, NS_NAMES("name", "primitives"));
    cJSON *primitives = get(mesh, "primitives");
    if (ns_json_array(&gltf->json, ns_json_require(&gltf->json, mesh, "primitives")) == NULL) {
        return;
    }
    /* None is taken out until all are checked, as that would change the places of the rest. */
    bool *has_faces = NS_ARENA_NEW(gltf->arena, bool, cJSON_GetArraySize(primitives));
    int i = 0;
    for (cJSON *primitive = primitives->child; primitive != NULL; primitive = primitive->next) {
        has_faces[i++] = trim_primitive(gltf, primitive);
    }
    for (cJSON *primitive = primitives->child, *next; primitive != NULL; primitive = next) {
        next = primitive->next;
        if (!*has_faces++) {
            cJSON_Delete(cJSON_DetachItemViaPointer(primitives, primitive));
        }
    }
}

/* Assimp passes over one that is malformed, and so misplaces the node. */
static void check_numbers(Gltf *gltf, const cJSON *node, const char *key, int count)
{
    const cJSON *array = ns_json_array(&gltf->json, get(node, key));
    if (array != NULL && cJSON_GetArraySize(array) != count) {
        ns_json_fail(&gltf->json, array, "expected %d numbers", count);
    }
    for (const cJSON *item = array != NULL ? array->child : NULL; item; item = item->next) {
        ns_json_number(&gltf->json, item, -FLT_MAX, FLT_MAX, 0);
    }
}

static void name_node(cJSON *node, int number, const cJSON *mesh)
{
    const char *name = cJSON_GetStringValue(get(node, "name"));
    name = name != NULL && name[0] != '\0' ? name : cJSON_GetStringValue(get(mesh, "name"));
    char text[NAME_BYTES_MAX];
    if (name != NULL && name[0] != '\0') {
        snprintf(text, sizeof text, "%s", name);
    } else {
        snprintf(text, sizeof text, "node%d", number);
    }
    set(node, "name", cJSON_CreateString(text));
}

static void trim_node(Gltf *gltf, const cJSON *number, int depth)
{
    NsJson *json = &gltf->json;
    bool is_new = false;
    cJSON *node = follow(gltf, &gltf->nodes, number, &is_new);
    if (node == NULL) {
        return;
    }
    const cJSON *instances = get(get(node, "extensions"), "EXT_mesh_gpu_instancing");
    if (!is_new) {
        ns_json_fail(json, number,
                     "nodes[%d] is in the scene already, so it holds itself or has two parents",
                     number->valueint);
    } else if (depth > DEPTH_MAX) {
        ns_json_fail(json, node, "nodes are nested deeper than the limit of %d", DEPTH_MAX);
    } else if (instances != NULL) {
        ns_json_fail(json, instances, "this is not supported; export without GPU instancing");
    }
    if (get(node, "skin") != NULL) {
        gltf->prepared->skinned_nodes++;
        cJSON_DeleteItemFromObjectCaseSensitive(node, "mesh");
    }
    keep_keys(node,
              NS_NAMES("name", "mesh", "children", "matrix", "translation", "rotation", "scale"));
    check_numbers(gltf, node, "matrix", 16);
    check_numbers(gltf, node, "translation", 3);
    check_numbers(gltf, node, "rotation", 4);
    check_numbers(gltf, node, "scale", 3);
    cJSON *mesh = follow(gltf, &gltf->meshes, get(node, "mesh"), &is_new);
    if (mesh != NULL && is_new) {
        trim_mesh(gltf, mesh);
    }
    name_node(node, number->valueint, mesh);
    const cJSON *children = ns_json_array(json, get(node, "children"));
    for (const cJSON *child = children ? children->child : NULL; child; child = child->next) {
        trim_node(gltf, child, depth + 1);
    }
}

/* Leaves one scene, under a root of our own, as Assimp adds one only to some. */
static void trim_scene(Gltf *gltf)
{
    NsJson *json = &gltf->json;
    const cJSON *number = get(json->root, "scene");
    cJSON *scene = number != NULL           ? follow(gltf, &gltf->scenes, number, NULL)
                   : gltf->scenes.count > 0 ? gltf->scenes.items[0]
                                            : NULL;
    const cJSON *tops = ns_json_array(json, get(scene, "nodes"));
    if (tops == NULL || tops->child == NULL) {
        ns_json_fail(json, scene,
                     "there is no scene with a node in it; was anything selected for export?");
        return;
    }
    const char *name = cJSON_GetStringValue(get(scene, "name"));
    gltf->prepared->scene_name = name != NULL ? ns_arena_text(gltf->arena, name) : NULL;
    for (const cJSON *top = tops->child; top != NULL; top = top->next) {
        trim_node(gltf, top, 1);
    }
    if (!json->failed) {
        set(ns_json_append_object(get(json->root, "nodes")), "children",
            cJSON_Duplicate(tops, true));
    }
}

static void check_version(NsJson *json)
{
    const cJSON *asset = ns_json_require(json, json->root, "asset");
    const cJSON *version = get(asset, "version");
    if (!cJSON_IsString(version) || version->valuestring[0] != '2') {
        ns_json_fail(json, asset, "only version 2 is supported; export glTF 2.0");
    }
}

/* Most say only how surfaces look. Instancing is refused where it is used. */
static void check_extensions(NsJson *json)
{
    const char *const *harmless =
        NS_NAMES("_materials_", "_texture_", "_lights_", "_techniques_", "_animation_", DRACO,
                 "KHR_mesh_quantization", "EXT_mesh_gpu_instancing");
    const cJSON *required = ns_json_array(json, get(json->root, "extensionsRequired"));
    for (const cJSON *item = required ? required->child : NULL; item; item = item->next) {
        const char *name = ns_json_text(json, item, "");
        const char *const *part = harmless;
        while (*part != NULL && strstr(name, *part) == NULL) {
            part++;
        }
        if (*part == NULL) {
            ns_json_fail(json, item, "%.80s is not supported; export without it%s", name,
                         strstr(name, "meshopt") != NULL ? ", or with Draco compression" : "");
        }
    }
}

bool ns_gltf_prepare(NsArena *arena, const NsFile *file, const char *root, NsGltf *prepared,
                     NsError *error)
{
    *prepared = (NsGltf){.input.importer = "glTF2 Importer"};
    Gltf gltf = {arena, .root = root, .prepared = prepared};
    NsJson *json = &gltf.json;
    NsFile text = *file;
    if ((ns_glb_recognise(file) && !ns_glb_split(arena, file, &text, &gltf.binary, error)) ||
        !ns_json_open(json, &text, error)) {
        return false;
    }
    ns_json_object(json, json->root, NULL);
    check_version(json);
    check_extensions(json);
    keep_keys(json->root, NS_NAMES("scene", "scenes", "nodes", "meshes", "materials", "accessors",
                                   "bufferViews", "buffers"));
    gltf.scenes = open_table(&gltf, "scenes");
    gltf.nodes = open_table(&gltf, "nodes");
    gltf.meshes = open_table(&gltf, "meshes");
    gltf.materials = open_table(&gltf, "materials");
    gltf.accessors = open_table(&gltf, "accessors");
    gltf.views = open_table(&gltf, "bufferViews");
    gltf.buffers = open_table(&gltf, "buffers");
    NS_PUSH(gltf.files, ((NsFile){.path = "level.gltf"}));
    gltf.data = NS_ARENA_NEW(arena, const uint8_t *, gltf.buffers.count);
    trim_scene(&gltf);
    if (ns_arena_keep(arena, gltf.floats.items) != NULL) {
        add_floats(&gltf);
    }
    if (!json->failed) {
        set(json->root, "asset", cJSON_Parse("{\"version\": \"2.0\"}"));
        set(json->root, "scene", cJSON_CreateNumber(0));
        set(json->root, "scenes",
            cJSON_Parse(ns_arena_printf(arena, "[{\"nodes\": [%d]}]", gltf.nodes.count)));
        const char *trimmed =
            ns_arena_keep(arena, ns_allocated(cJSON_PrintUnformatted(json->root)));
        gltf.files.items[0].bytes = (const uint8_t *)trimmed;
        gltf.files.items[0].size = strlen(trimmed);
    }
    prepared->input.file_count = gltf.files.count;
    prepared->input.files = ns_arena_keep(arena, gltf.files.items);
    return ns_json_close(json);
}
