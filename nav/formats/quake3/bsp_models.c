/* The brushes and curved patches of a model. */
#include "nav/formats/quake3/bsp.h"
#include "nav/formats/quake3/solids.h"

static const float GROUND_NORMAL_Z_MIN = 0.7f;
enum { NO_DAMAGE = 1, SLICK = 2, SIDE_SHADER_AT = 4 };
enum { MODEL_SURFACES_AT = 24, MODEL_BRUSHES_AT = 32 };
enum { SURFACE_TYPE_AT = 8, SURFACE_SIZE_AT = 96, SURFACE_PATCH = 2, VERTEX_NORMAL_AT = 28 };

static bool spend(NsQ3Bsp *bsp, long long parts)
{
    bsp->parts_left -= parts;
    if (bsp->parts_left < 0) {
        ns_reader_fail(&bsp->in, bsp->in.offset,
                       "the models have more sides and triangles than the file has bytes");
    }
    return !bsp->in.failed;
}

static NsRange read_model_run(NsQ3Bsp *bsp, int model, int byte, enum NsQ3Lump lump)
{
    ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_MODELS], model, byte);
    const NsRange run = ns_lump_read_run(&bsp->in, &bsp->lumps[lump], false);
    return spend(bsp, run.count) ? run : (NsRange){0, 0};
}

/* Returns its shader. */
static int read_brush(NsQ3Bsp *bsp, int brush, NsRange *sides)
{
    ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_BRUSHES], brush, 0);
    *sides = ns_lump_read_run(&bsp->in, &bsp->lumps[NS_Q3_SIDES], false);
    return ns_lump_read_index(&bsp->in, &bsp->lumps[NS_Q3_SHADERS]);
}

static void add_piece(NsQ3Bsp *bsp, NsRange sides, NsShape *shape)
{
    const NsLump *lump = &bsp->lumps[NS_Q3_PLANES];
    NsPlane *planes = NS_NEW(NsPlane, sides.count);
    for (int i = 0; i < sides.count; i++) {
        ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_SIDES], sides.first + i, 0);
        planes[i] = ns_lump_read_plane(&bsp->in, lump, ns_lump_read_index(&bsp->in, lump));
    }
    if (spend(bsp, sides.count)) {
        ns_shape_add_piece(shape, planes, sides.count);
    }
    free(planes);
}

static NsShape shape_of_model(void *source, int model)
{
    NsQ3Bsp *bsp = source;
    NsShape shape = {0};
    const NsRange brushes = read_model_run(bsp, model, MODEL_BRUSHES_AT, NS_Q3_BRUSHES);
    for (int i = 0; i < brushes.count; i++) {
        NsRange sides;
        read_brush(bsp, brushes.first + i, &sides);
        add_piece(bsp, sides, &shape);
    }
    return shape;
}

static void mark_surface(const NsQ3Bsp *bsp, int shader, NsSolidInfo *info)
{
    info->is_cushioned |= (bsp->shader_flags[shader] & NO_DAMAGE) != 0;
    info->is_slick |= (bsp->shader_flags[shader] & SLICK) != 0;
}

/* By the sides that can be stood on. */
static void mark_top(NsQ3Bsp *bsp, NsRange sides, const NsShape *shape, NsSolidInfo *info)
{
    for (int i = 0; i < shape->planes.count; i++) {
        if (shape->planes.items[i].normal.z >= GROUND_NORMAL_Z_MIN) {
            ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_SIDES], sides.first + i, SIDE_SHADER_AT);
            mark_surface(bsp, ns_lump_read_index(&bsp->in, &bsp->lumps[NS_Q3_SHADERS]), info);
        }
    }
}

static void add_brush(NsQ3Bsp *bsp, int brush, NsVec3 origin, NsSolidInfo info)
{
    NsRange sides;
    const int shader = read_brush(bsp, brush, &sides);
    const uint32_t contents = bsp->shader_contents[shader];
    if (!ns_q3_matters(contents, info)) {
        return;
    }
    NsShape shape = {0};
    add_piece(bsp, sides, &shape);
    info.name = info.name != NULL ? info.name : bsp->shader_names[shader];
    mark_top(bsp, sides, &shape, &info);
    ns_q3_add_brush(bsp->map, &shape, origin, contents, info);
    ns_shape_free(&shape);
}

static bool is_patch(NsQ3Bsp *bsp, int surface)
{
    ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_SURFACES], surface, SURFACE_TYPE_AT);
    return ns_read_int(&bsp->in, 4, "type") == SURFACE_PATCH;
}

static void add_patch(NsQ3Bsp *bsp, int surface, NsVec3 origin, NsSolidInfo info)
{
    NsReader *in = &bsp->in;
    const NsLump *surfaces = &bsp->lumps[NS_Q3_SURFACES];
    ns_lump_seek(in, surfaces, surface, 0);
    const int shader = ns_lump_read_index(in, &bsp->lumps[NS_Q3_SHADERS]);
    NsQ3Patch patch = {.layers = ns_q3_layers(bsp->shader_contents[shader]), .info = info};
    if (patch.layers == 0) {
        return;
    }
    mark_surface(bsp, shader, &patch.info);
    patch.info.name = info.name != NULL ? info.name : bsp->shader_names[shader];
    ns_lump_seek(in, surfaces, surface, SURFACE_TYPE_AT + 4);
    const NsRange vertices = ns_lump_read_run(in, &bsp->lumps[NS_Q3_VERTICES], false);
    ns_lump_seek(in, surfaces, surface, SURFACE_SIZE_AT);
    const size_t at = in->offset;
    patch.width = ns_read_int(in, 4, "width");
    patch.height = ns_read_int(in, 4, "height");
    if (patch.width < 3 || patch.height < 3 || patch.width % 2 == 0 || patch.height % 2 == 0 ||
        (long long)patch.width * patch.height > vertices.count) {
        ns_reader_fail(in, at, "%d vertices make no patch of %d by %d; both must be odd, from 3 up",
                       vertices.count, patch.width, patch.height);
    }
    if (!spend(bsp, vertices.count)) {
        return;
    }
    patch.points = NS_NEW(NsVec3, vertices.count);
    patch.normals = NS_NEW(NsVec3, vertices.count);
    for (int i = 0; i < vertices.count; i++) {
        ns_lump_seek(in, &bsp->lumps[NS_Q3_VERTICES], vertices.first + i, 0);
        patch.points[i] = ns_add(origin, ns_read_position(in, "position"));
        ns_read_skip(in, VERTEX_NORMAL_AT - sizeof(NsVec3), "texture coordinates");
        /* Compilers leave NaN where a patch is pinched, and the game does not mind. */
        NsError ignored;
        NsReader lenient = {.file = in->file, .error = &ignored, .offset = in->offset};
        patch.normals[i] = ns_read_position(&lenient, "normal");
    }
    if (!in->failed) {
        ns_q3_add_patch(&bsp->map->world, &patch, &bsp->parts_left);
        spend(bsp, 0);
    }
    free(patch.points);
    free(patch.normals);
}

static void add_model(void *source, int model, NsVec3 origin, NsSolidInfo info)
{
    NsQ3Bsp *bsp = source;
    const NsRange brushes = read_model_run(bsp, model, MODEL_BRUSHES_AT, NS_Q3_BRUSHES);
    for (int i = 0; i < brushes.count && !bsp->in.failed; i++) {
        add_brush(bsp, brushes.first + i, origin, info);
    }
    const NsRange surfaces = read_model_run(bsp, model, MODEL_SURFACES_AT, NS_Q3_SURFACES);
    for (int i = 0; i < surfaces.count; i++) {
        if (is_patch(bsp, surfaces.first + i)) {
            add_patch(bsp, surfaces.first + i, origin, info);
        }
    }
}

NsQ3Models ns_q3_bsp_models(NsQ3Bsp *bsp)
{
    return (NsQ3Models){bsp, add_model, shape_of_model};
}

int ns_q3_count_patches(NsQ3Bsp *bsp)
{
    int count = 0;
    for (int i = 0; i < bsp->lumps[NS_Q3_SURFACES].count; i++) {
        count += is_patch(bsp, i);
    }
    return count;
}
