/* The brushes and curved patches of a model. */
#include "nav/formats/quake3/bsp.h"

enum { SOLID = 0x1, LAVA = 0x8, SLIME = 0x10, PLAYER_CLIP = 0x10000, BOT_CLIP = 0x400000 };
enum { MODEL_SURFACES_AT = 24, MODEL_BRUSHES_AT = 32 };
enum { SURFACE_TYPE_AT = 8, SURFACE_SIZE_AT = 96, SURFACE_PATCH = 2, VERTEX_NORMAL_AT = 28 };
enum { BLOCK_SEGMENTS_MAX = 32 };

/* The game's figures for a player who is ankle deep. */
static const float LAVA_DAMAGE_PER_S = 30.0f / 0.7f;
static const float SLIME_DAMAGE_PER_S = 10.0f / 0.7f;

/* The game collides with facets this coarse, and its meshes are made for them. */
static const float CURVE_TOLERANCE_U = 16.0f;

static unsigned layers_of(uint32_t contents)
{
    return contents & SOLID                      ? NS_BLOCKS_ALL
           : contents & (PLAYER_CLIP | BOT_CLIP) ? NS_BLOCKS_BODIES
                                                 : 0;
}

static bool spend(NsQ3Bsp *bsp, long long parts)
{
    bsp->parts_left -= parts;
    if (bsp->parts_left < 0) {
        ns_reader_fail(&bsp->in, bsp->in.offset,
                       "the models have more sides and triangles than the file has bytes");
    }
    return !bsp->in.failed;
}

static NsRun read_model_run(NsQ3Bsp *bsp, int model, int byte, enum NsQ3Lump lump)
{
    ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_MODELS], model, byte);
    const NsRun run = ns_lump_read_run(&bsp->in, &bsp->lumps[lump], false);
    return spend(bsp, run.count) ? run : (NsRun){0, 0};
}

/* Returns its shader. */
static int read_brush(NsQ3Bsp *bsp, int brush, NsRun *sides)
{
    ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_BRUSHES], brush, 0);
    *sides = ns_lump_read_run(&bsp->in, &bsp->lumps[NS_Q3_SIDES], false);
    return ns_lump_read_index(&bsp->in, &bsp->lumps[NS_Q3_SHADERS]);
}

static void add_piece(NsQ3Bsp *bsp, NsRun sides, NsShape *shape)
{
    const NsLump *lump = &bsp->lumps[NS_Q3_PLANES];
    NsPlane *planes = NS_NEW(NsPlane, sides.count);
    for (int i = 0; i < sides.count; i++) {
        ns_lump_seek(&bsp->in, &bsp->lumps[NS_Q3_SIDES], sides.first + i, 0);
        planes[i] = ns_lump_read_plane(&bsp->in, lump, ns_lump_read_index(&bsp->in, lump));
    }
    if (spend(bsp, sides.count) && sides.count > 0) {
        ns_shape_add_piece(shape, planes, sides.count);
    }
    free(planes);
}

static NsShape shape_of_model(void *source, int model, bool blocking_only)
{
    NsQ3Bsp *bsp = source;
    NsShape shape = {0};
    const NsRun brushes = read_model_run(bsp, model, MODEL_BRUSHES_AT, NS_Q3_BRUSHES);
    for (int i = 0; i < brushes.count; i++) {
        NsRun sides;
        const int shader = read_brush(bsp, brushes.first + i, &sides);
        if (!blocking_only || layers_of(bsp->shader_contents[shader]) != 0) {
            add_piece(bsp, sides, &shape);
        }
    }
    return shape;
}

static void add_brush(NsQ3Bsp *bsp, int brush, NsVec3 origin, NsSolidInfo info)
{
    NsRun sides;
    const int shader = read_brush(bsp, brush, &sides);
    const uint32_t contents = bsp->shader_contents[shader];
    if (layers_of(contents) == 0 && !(contents & (LAVA | SLIME))) {
        return;
    }
    NsShape shape = {0};
    add_piece(bsp, sides, &shape);
    info.name = info.name != NULL ? info.name : bsp->shader_names[shader];
    const NsPose pose = ns_pose_at(origin);
    const NsVolume volume =
        ns_world_add_shape(&bsp->map->world, layers_of(contents), &shape, &pose, info);
    if (contents & (LAVA | SLIME) && volume.solid_count > 0) {
        const NsHazard hazard = contents & LAVA ? (NsHazard){"lava", volume, LAVA_DAMAGE_PER_S}
                                                : (NsHazard){"slime", volume, SLIME_DAMAGE_PER_S};
        NS_PUSH(bsp->map->hazards, hazard);
    }
    ns_shape_free(&shape);
}

/* Control points in rows. Each 3 by 3 block, sharing its edges, is a biquadratic surface. */
typedef struct Patch {
    NsVec3 *points, *normals;
    int width, height;
    unsigned layers;
    NsSolidInfo info;
} Patch;

static NsVec3 on_curve(NsVec3 start, NsVec3 control, NsVec3 end, float share)
{
    /* In this form the ends are exact, so that neighbouring blocks meet. */
    const float rest = 1.0f - share;
    return ns_along(ns_along(ns_scale(start, rest * rest), control, 2 * rest * share), end,
                    share * share);
}

static NsVec3 on_block(const NsVec3 *block, int width, float across, float down)
{
    NsVec3 rows[3];
    for (int row = 0; row < 3; row++, block += width) {
        rows[row] = on_curve(block[0], block[1], block[2], across);
    }
    return on_curve(rows[0], rows[1], rows[2], down);
}

/* For a whole strip of blocks, whose curves run by `step` and lie `stride` apart. */
static int count_segments(const NsVec3 *first, int step, int stride, int curves)
{
    float bulge_u = 0.0f;
    for (int i = 0; i < curves; i++) {
        const int start = i * stride;
        const NsVec3 chord = ns_lerp(first[start], first[start + 2 * step], 0.5f);
        bulge_u = ns_max(bulge_u, ns_distance(chord, first[start + step]) / 2);
    }
    int segments = 1;
    while (segments < BLOCK_SEGMENTS_MAX &&
           bulge_u >= CURVE_TOLERANCE_U * (float)(segments * segments)) {
        segments *= 2;
    }
    return segments;
}

static void add_facet(NsQ3Bsp *bsp, const Patch *patch, NsVec3 a, NsVec3 b, NsVec3 c, NsVec3 open)
{
    const bool reversed = ns_dot(ns_cross(ns_sub(b, a), ns_sub(c, a)), open) < 0.0f;
    const NsVec3 corners[3] = {a, reversed ? c : b, reversed ? b : c};
    ns_world_add_triangle(&bsp->map->world, patch->layers, corners, patch->info);
}

static void add_block(NsQ3Bsp *bsp, const Patch *patch, int first, int columns, int rows)
{
    const NsVec3 *block = patch->points + first;
    for (int i = 0; i < columns * rows && spend(bsp, 2); i++) {
        const int row = i / columns;
        const float left = (float)(i % columns) / (float)columns;
        const float right = left + 1.0f / (float)columns;
        const float top = (float)row / (float)rows;
        const float bottom = top + 1.0f / (float)rows;
        const NsVec3 open =
            on_block(patch->normals + first, patch->width, (left + right) / 2, (top + bottom) / 2);
        const NsVec3 near = on_block(block, patch->width, left, top);
        const NsVec3 far = on_block(block, patch->width, right, bottom);
        add_facet(bsp, patch, near, on_block(block, patch->width, right, top), far, open);
        add_facet(bsp, patch, near, far, on_block(block, patch->width, left, bottom), open);
    }
}

static void add_blocks(NsQ3Bsp *bsp, const Patch *patch)
{
    int *rows = NS_NEW(int, patch->height);
    for (int y = 0; y + 2 < patch->height; y += 2) {
        const int first = y * patch->width;
        rows[y] = count_segments(patch->points + first, patch->width, 1, patch->width);
    }
    for (int x = 0; x + 2 < patch->width; x += 2) {
        const int columns = count_segments(patch->points + x, 1, patch->width, patch->height);
        for (int y = 0; y + 2 < patch->height; y += 2) {
            add_block(bsp, patch, y * patch->width + x, columns, rows[y]);
        }
    }
    free(rows);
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
    Patch patch = {.layers = layers_of(bsp->shader_contents[shader]), .info = info};
    if (patch.layers == 0) {
        return;
    }
    patch.info.name = info.name != NULL ? info.name : bsp->shader_names[shader];
    ns_lump_seek(in, surfaces, surface, SURFACE_TYPE_AT + 4);
    const NsRun vertices = ns_lump_read_run(in, &bsp->lumps[NS_Q3_VERTICES], false);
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
    add_blocks(bsp, &patch);
    free(patch.points);
    free(patch.normals);
}

static void add_model(void *source, int model, NsVec3 origin, const char *name, bool in_mesh)
{
    NsQ3Bsp *bsp = source;
    const NsSolidInfo info = {.kind = NS_SOLID_PLAIN, .in_mesh = in_mesh, .name = name};
    const NsRun brushes = read_model_run(bsp, model, MODEL_BRUSHES_AT, NS_Q3_BRUSHES);
    for (int i = 0; i < brushes.count && !bsp->in.failed; i++) {
        add_brush(bsp, brushes.first + i, origin, info);
    }
    const NsRun surfaces = read_model_run(bsp, model, MODEL_SURFACES_AT, NS_Q3_SURFACES);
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
