#include "nav/formats/quake3/solids.h"

enum { BLOCK_SEGMENTS_MAX = 32 };

/* The game's figures for a player who is ankle deep. */
static const float LAVA_DAMAGE_PER_S = 30.0f / 0.7f;
static const float SLIME_DAMAGE_PER_S = 10.0f / 0.7f;

/* The game collides with facets this coarse, and its meshes are made for them. */
static const float CURVE_TOLERANCE_U = 16.0f;

unsigned ns_q3_layers(uint32_t contents)
{
    return contents & NS_Q3_SOLID                            ? NS_BLOCKS_ALL
           : contents & (NS_Q3_PLAYER_CLIP | NS_Q3_BOT_CLIP) ? NS_BLOCKS_BODIES
                                                             : 0;
}

bool ns_q3_add_brush(NsMap *map, const NsShape *brush, NsVec3 origin, uint32_t contents,
                     NsSolidInfo info)
{
    const NsPose pose = ns_pose_at(origin);
    const NsVolume volume =
        ns_world_add_shape(&map->world, ns_q3_layers(contents), brush, &pose, info);
    if (contents & (NS_Q3_LAVA | NS_Q3_SLIME | NS_Q3_WATER) && volume.solid_count > 0) {
        const NsLiquid liquid = contents & NS_Q3_LAVA    ? (NsLiquid){"lava", NS_LAVA, volume}
                                : contents & NS_Q3_SLIME ? (NsLiquid){"slime", NS_SLIME, volume}
                                                         : (NsLiquid){"water", NS_WATER, volume};
        const NsHazard hazard = {liquid.name, volume,
                                 liquid.kind == NS_LAVA ? LAVA_DAMAGE_PER_S : SLIME_DAMAGE_PER_S,
                                 .is_liquid = true};
        NS_PUSH(map->liquids, liquid);
        if (liquid.kind != NS_WATER) {
            NS_PUSH(map->hazards, hazard);
        }
    }
    return volume.solid_count > 0;
}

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

static void add_facet(NsWorld *world, const NsQ3Patch *patch, NsVec3 a, NsVec3 b, NsVec3 c,
                      NsVec3 open)
{
    const bool reversed = ns_dot(ns_cross(ns_sub(b, a), ns_sub(c, a)), open) < 0.0f;
    const NsVec3 corners[3] = {a, reversed ? c : b, reversed ? b : c};
    ns_world_add_triangle(world, patch->layers, corners, patch->info);
}

static void add_block(NsWorld *world, const NsQ3Patch *patch, int first, int columns, int rows,
                      long long *parts_left)
{
    const NsVec3 *block = patch->points + first;
    for (int i = 0; i < columns * rows && *parts_left >= 0; i++) {
        *parts_left -= 2;
        const int row = i / columns;
        const float left = (float)(i % columns) / (float)columns;
        const float right = left + 1.0f / (float)columns;
        const float top = (float)row / (float)rows;
        const float bottom = top + 1.0f / (float)rows;
        const NsVec3 open = patch->normals == NULL
                                ? ns_vec(0.0f, 0.0f, 0.0f)
                                : on_block(patch->normals + first, patch->width, (left + right) / 2,
                                           (top + bottom) / 2);
        const NsVec3 near = on_block(block, patch->width, left, top);
        const NsVec3 far = on_block(block, patch->width, right, bottom);
        add_facet(world, patch, near, on_block(block, patch->width, right, top), far, open);
        add_facet(world, patch, near, far, on_block(block, patch->width, left, bottom), open);
    }
}

void ns_q3_add_patch(NsWorld *world, const NsQ3Patch *patch, long long *parts_left)
{
    int *rows = NS_NEW(int, patch->height);
    for (int y = 0; y + 2 < patch->height; y += 2) {
        const int first = y * patch->width;
        rows[y] = count_segments(patch->points + first, patch->width, 1, patch->width);
    }
    for (int x = 0; x + 2 < patch->width; x += 2) {
        const int columns = count_segments(patch->points + x, 1, patch->width, patch->height);
        for (int y = 0; y + 2 < patch->height; y += 2) {
            add_block(world, patch, y * patch->width + x, columns, rows[y], parts_left);
        }
    }
    free(rows);
}
