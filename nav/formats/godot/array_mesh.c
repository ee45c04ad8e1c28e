/* An ArrayMesh keeps each surface as the bytes that go to the graphics card. */
#include "nav/base/bytes.h"
#include "nav/formats/godot/shape.h"

enum { TRIANGLES = 3, TRIANGLE_STRIP = 4 };

static const uint64_t IS_2D = 1u << 25;
static const uint64_t IS_COMPRESSED = 1u << 29;

/* Since Godot 4.2. Before that, each position was followed by its normal and tangent. */
static const uint64_t HAS_POSITIONS_FIRST = (uint64_t)1 << 35;

typedef struct Surface {
    NsGodotValue vertices, indices, bounds;
    size_t vertex_count, stride, index_size;
    bool is_compressed;
} Surface;

static NsGodotValue bytes_at(NsGodotValue dictionary, const char *key)
{
    const NsGodotValue value = ns_godot_get(dictionary, key);
    return value.kind == NS_GODOT_BYTES ? value : (NsGodotValue){0};
}

/* A compressed one is in 65,535ths of the surface's bounds. */
static NsVec3 position_of(const Surface *surface, size_t vertex)
{
    const uint8_t *at = surface->vertices.bytes + vertex * surface->stride;
    double position[3];
    for (size_t i = 0; i < 3; i++) {
        position[i] = surface->is_compressed
                          ? surface->bounds.numbers[i] + surface->bounds.numbers[3 + i] *
                                                             ns_load_u16(at + 2 * i) / UINT16_MAX
                          : ns_load_float(at + 4 * i);
    }
    return ns_godot_point(position);
}

static size_t vertex_of(const Surface *surface, size_t corner)
{
    if (surface->index_size == 0) {
        return corner;
    }
    const uint8_t *at = surface->indices.bytes + corner * surface->index_size;
    return surface->index_size == 2 ? ns_load_u16(at) : ns_load_u32(at);
}

/* False if it is damaged. */
static bool add_surface(NsGodotShape *shape, NsGodotValue fields)
{
    const double primitive = ns_godot_number(fields, "primitive", TRIANGLES);
    const double number = ns_godot_number(fields, "format", 0);
    const uint64_t format = number >= 0 && number < 1e18 ? (uint64_t)number : 0;
    Surface surface = {bytes_at(fields, "vertex_data"), bytes_at(fields, "index_data"),
                       ns_godot_get(fields, "aabb"),
                       ns_godot_bits(ns_godot_number(fields, "vertex_count", 0)),
                       .is_compressed = (format & IS_COMPRESSED) != 0};
    if (primitive < TRIANGLES || format & IS_2D || surface.vertex_count == 0) {
        return true;
    }
    const size_t index_count = ns_godot_bits(ns_godot_number(fields, "index_count", 0));
    const size_t position_size = surface.is_compressed ? 8 : 12;
    const size_t vertex_size = (size_t)surface.vertices.count / surface.vertex_count;
    surface.stride = format & HAS_POSITIONS_FIRST ? position_size : vertex_size;
    surface.index_size = index_count > 0 ? (size_t)surface.indices.count / index_count : 0;
    if (vertex_size < position_size ||
        (index_count > 0 && surface.index_size != 2 && surface.index_size != 4) ||
        (surface.is_compressed &&
         (surface.bounds.kind != NS_GODOT_NUMBERS || surface.bounds.count != 6))) {
        return false;
    }
    const bool is_strip = primitive == TRIANGLE_STRIP;
    const size_t corner_count = index_count > 0 ? index_count : surface.vertex_count;
    for (size_t i = 0; i + 3 <= corner_count && shape->cost <= NS_SOLIDS_MAX;
         i += is_strip ? 1 : 3) {
        NsVec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            const size_t vertex = vertex_of(&surface, i + (is_strip && i % 2 == 1 ? k : 2 - k));
            if (vertex >= surface.vertex_count) {
                return false;
            }
            corners[k] = position_of(&surface, vertex);
        }
        ns_shape_add(shape, corners, 3, false);
    }
    return true;
}

bool ns_shape_add_array_mesh(NsGodotShape *shape, NsGodotValue properties, NsError *error)
{
    if (ns_godot_get(properties, "surfaces/0").kind != NS_GODOT_NULL) {
        return NS_FAIL(error, "this mesh " NS_GODOT_3_ADVICE);
    }
    const NsGodotValue surfaces = ns_godot_get(properties, "_surfaces");
    for (int i = 0; surfaces.kind == NS_GODOT_ARRAY && i < surfaces.count; i++) {
        if (!add_surface(shape, surfaces.items[i])) {
            return NS_FAIL(error, "surface %d: its data does not match its counts (damaged?)", i);
        }
    }
    return true;
}
