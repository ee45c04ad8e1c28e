#include "nav/formats/source_bsp/studio.h"

#include <string.h>
#include <strings.h>

#include "nav/base/reader.h"
#include "nav/space/brush.h"

enum { PHY_HEADER_BYTES = 16, SOLID_HEADER_BYTES = 28, SURFACE_BYTES = 48, ROOT_OFFSET = 32 };
enum { NODE_BYTES = 28, LEDGE_BYTES = 16, TRIANGLE_BYTES = 16, POINT_BYTES = 16 };
enum { MDL_HULL_OFFSET = 104, MDL_KEYS_OFFSET = 312 };

static const float U_PER_METRE = 1.0f / 0.0254f;
static const float SAME_NORMAL = 1e-3f;

typedef struct Solid {
    NsReader *in; /* its file ends where the solid does */
    NsShape *shape;
    size_t bytes_left; /* no two nodes or ledges share any, so a walk that needs more has looped */
    NsPointList corners;
} Solid;

/* Moves to `step` bytes from `base`, where there must be `size` bytes. */
static size_t go(NsReader *in, size_t base, int64_t step, size_t size, const char *what)
{
    const int64_t offset = (int64_t)base + step;
    if (offset < 0 || (size_t)offset + size > in->file->size) {
        ns_reader_fail(in, in->offset, "its %s would lie outside it", what);
    }
    in->offset = in->failed ? in->offset : (size_t)offset;
    return in->offset;
}

static bool use_up(Solid *solid, size_t size)
{
    if (size > solid->bytes_left) {
        ns_reader_fail(solid->in, solid->in->offset, "its tree reaches some pieces more than once");
    } else {
        solid->bytes_left -= size;
    }
    return !solid->in->failed;
}

/* Each plane is moved out to the furthest corner, so a thin triangle's poor normal cuts nothing. */
static void add_support(const NsPointList *corners, NsVec3 normal, NsPlane *planes, int *count)
{
    for (int i = 0; i < *count; i++) {
        if (ns_within(planes[i].normal, normal, SAME_NORMAL)) {
            return;
        }
    }
    float distance_u = -INFINITY;
    for (int i = 0; i < corners->count; i++) {
        distance_u = ns_max(distance_u, ns_dot(normal, corners->items[i]));
    }
    planes[(*count)++] = (NsPlane){normal, distance_u};
}

static void add_piece(NsShape *shape, const NsPointList *corners)
{
    static const NsVec3 AXES[] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                  {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    NsPlane planes[NS_BRUSH_PLANES_MAX];
    int count = 0;
    for (int i = 0; i < NS_COUNT_OF(AXES); i++) {
        add_support(corners, AXES[i], planes, &count);
    }
    for (int i = 0; i + 2 < corners->count && count < NS_BRUSH_PLANES_MAX; i += 3) {
        const NsVec3 *at = &corners->items[i];
        NsVec3 normal;
        if (ns_normal_to(ns_sub(at[1], at[0]), ns_sub(at[2], at[0]), &normal)) {
            add_support(corners, normal, planes, &count);
        }
    }
    ns_shape_add_piece(shape, planes, count);
}

/* Ledges may share an array of points, so only those that its triangles name are a ledge's. */
static void read_ledge(Solid *solid, size_t ledge)
{
    NsReader *in = solid->in;
    const int64_t points = ns_read_int(in, 4, "point offset");
    ns_read_skip(in, 8, "ledge");
    const size_t triangles = ns_read_uint(in, 2, "triangle count");
    use_up(solid, LEDGE_BYTES + triangles * TRIANGLE_BYTES);
    solid->corners.count = 0;
    for (size_t i = 0; i < 3 * triangles && !in->failed; i++) {
        go(in, ledge + LEDGE_BYTES + i / 3 * TRIANGLE_BYTES, (int64_t)(i % 3 + 1) * 4, 4,
           "triangles");
        const int64_t point = ns_read_uint(in, 2, "point index");
        go(in, ledge, points + point * POINT_BYTES, POINT_BYTES, "points");
        const NsVec3 metres = ns_read_position(in, "point");
        NS_PUSH(solid->corners, ns_scale(ns_vec(metres.x, metres.z, -metres.y), U_PER_METRE));
    }
    if (triangles > 0 && !in->failed) {
        add_piece(solid->shape, &solid->corners);
    }
}

/* A branch may have a ledge too, but that only wraps its children, and would fill hollow props. */
static void read_surface(NsReader *in, NsShape *shape)
{
    const size_t surface = in->offset;
    Solid solid = {in, shape, in->file->size - surface, {0}};
    NS_LIST(size_t) nodes = {0};
    go(in, surface, ROOT_OFFSET, SURFACE_BYTES - ROOT_OFFSET, "surface");
    const size_t root = go(in, surface, ns_read_int(in, 4, "root"), NODE_BYTES, "root node");
    NS_PUSH(nodes, root);
    while (nodes.count > 0 && use_up(&solid, NODE_BYTES)) {
        const size_t node = in->offset = nodes.items[--nodes.count];
        const int32_t right = ns_read_int(in, 4, "right child");
        if (right == 0) {
            read_ledge(&solid, go(in, node, ns_read_int(in, 4, "ledge"), LEDGE_BYTES, "ledge"));
        } else {
            NS_PUSH(nodes, go(in, node, right, NODE_BYTES, "right child"));
            NS_PUSH(nodes, go(in, node, NODE_BYTES, NODE_BYTES, "left child"));
        }
    }
    free(nodes.items);
    free(solid.corners.items);
}

/* The text from the start of a quoted key's value, or NULL. */
static const char *value_in(const char *text, const char *quoted_key)
{
    const char *key = strstr(text, quoted_key);
    const char *quote = key != NULL ? strchr(key + strlen(quoted_key), '"') : NULL;
    return quote != NULL ? quote + 1 : NULL;
}

static float mass_in(const char *text)
{
    const char *value = value_in(text, "\"mass\"");
    const float mass_kg = value != NULL ? strtof(value, NULL) : 0.0f;
    return isfinite(mass_kg) ? mass_kg : 0.0f;
}

bool ns_phy_read(const NsFile *file, NsShape *shape, float *mass_kg, NsError *error)
{
    NsReader in = {.file = file, .error = error};
    NS_AT_RECORD(&in, "header");
    if (ns_read_uint(&in, 4, "size") != PHY_HEADER_BYTES) {
        ns_reader_fail(&in, 0, "this is not a .phy file");
    }
    ns_read_skip(&in, 4, "id");
    const int solids = ns_read_count(&in, 4, SURFACE_BYTES, "solids");
    ns_read_skip(&in, 4, "checksum");
    *mass_kg = 0.0f;
    if (solids != 1 || in.failed) {
        return !in.failed;
    }
    NS_AT_RECORD(&in, "solid");
    const size_t size = (size_t)ns_read_count(&in, 4, 1, "bytes");
    const NsFile solid = {file->path, file->bytes, in.offset + size};
    in.file = &solid;
    *mass_kg = mass_in((const char *)file->bytes + solid.size);
    uint32_t type = 0;
    if (size >= 4 && memcmp(file->bytes + in.offset, "VPHY", 4) == 0) {
        ns_read_skip(&in, 6, "header");
        type = ns_read_uint(&in, 2, "type");
        ns_read_skip(&in, SOLID_HEADER_BYTES - 8, "header");
    }
    if (type == 0) {
        read_surface(&in, shape);
    }
    return !in.failed;
}

bool ns_mdl_read(const NsFile *file, NsShape *shape, NsError *error)
{
    NsReader in = {.file = file, .error = error};
    NS_AT_RECORD(&in, "header");
    if (file->size < 4 || memcmp(file->bytes, "IDST", 4) != 0) {
        ns_reader_fail(&in, 0, "this is not a Source .mdl file");
    }
    ns_read_skip(&in, MDL_HULL_OFFSET, "header");
    const NsVec3 low = ns_read_position(&in, "hull");
    const NsVec3 high = ns_read_position(&in, "hull");
    if (!in.failed) {
        ns_shape_add_box(shape, ns_box_between(low, high));
    }
    return !in.failed;
}

static bool is_sturdy(const char *base)
{
    static const char *const KINDS[] = {"Metal.", "Plastic.", "Item."};
    bool is = false;
    for (int i = 0; i < NS_COUNT_OF(KINDS); i++) {
        const size_t length = strlen(KINDS[i]);
        is |= strncasecmp(base, KINDS[i], length) == 0 &&
              strncasecmp(base + length, "break", strlen("break")) != 0;
    }
    return is;
}

bool ns_mdl_may_break(const NsFile *file)
{
    NsReader in = {.file = file, .error = &(NsError){0}};
    ns_read_skip(&in, MDL_KEYS_OFFSET, "header");
    const size_t offset = ns_read_uint(&in, 4, "keys");
    const size_t size = ns_read_uint(&in, 4, "size of the keys");
    if (in.failed || offset + size > file->size) {
        return false;
    }
    char *keys = ns_allocated(strndup((const char *)file->bytes + offset, size));
    const char *data = strstr(keys, "prop_data");
    const char *health = data != NULL ? value_in(data, "\"health\"") : NULL;
    const char *base = data != NULL ? value_in(data, "\"base\"") : NULL;
    const bool may =
        health != NULL ? strtof(health, NULL) > 0.0f : base != NULL && !is_sturdy(base);
    free(keys);
    return may;
}
