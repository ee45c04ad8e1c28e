#include "nav/space/nearby.h"

#include <assert.h>

#include "nav/space/clip.h"

/* They are gathered this far out, and for this many more moves like the last. */
static const float SIDEWAYS_U = 8.0f, HEIGHT_U = 48.0f;
static const float MOVES = 24.0f, AHEAD_MAX_U = 128.0f;

/* A body that takes long steps needs more room to turn in. */
static const float TURNING_U = 32.0f;
enum { SOLIDS_MAX = NS_NEARBY_BLOCKS_MAX * NS_EIGHT };

static int gather(const NsTree *tree, NsBox region, const NsSolid **solids, int count)
{
    const int room = count < SOLIDS_MAX ? SOLIDS_MAX - count : 0;
    return count + (tree->nodes.count > 0
                        ? ns_tree_gather(tree, region, solids + SOLIDS_MAX - room, room)
                        : 0);
}

static void list(NsNearby *nearby, const NsSolid *const *solids, int first, int end, int ground)
{
    for (int i = first; i < end || i % NS_EIGHT != 0; i++) {
        NsNearbyBlock *block = &nearby->listed[(unsigned)i / NS_EIGHT];
        const int lane = (int)((unsigned)i % NS_EIGHT);
        ns_box_block_put(&block->bounds, lane, i < end ? solids[i]->bounds : ns_box_empty());
        block->ids[lane] = i < end ? solids[i]->id : NS_NO_SOLID;
        nearby->ground = i < end && solids[i]->id == ground ? i + 1 : nearby->ground;
    }
}

static void forget_hints(NsNearby *nearby, NsBox hull, bool round)
{
    nearby->hull = hull;
    nearby->round = round;
    for (int i = 0; i < nearby->blocks && i < NS_NEARBY_BLOCKS_MAX; i++) {
        memset(nearby->listed[i].hints, 0, sizeof nearby->listed[i].hints);
    }
}

__attribute__((noinline)) static void refill(const NsWorld *world, NsNearby *nearby, NsBox room,
                                             NsVec3 move)
{
    const NsBox around = ns_box_grown(room, SIDEWAYS_U, HEIGHT_U);
    const float moves = ns_min(MOVES, AHEAD_MAX_U / (ns_length(move) + 1.0f));
    const NsBox region = ns_box_union(around, ns_box_moved(around, ns_scale(move, moves)));
    const int ground = nearby->ground > 0 ? ns_nearby_id(nearby, nearby->ground - 1) : NS_NO_SOLID;
    const NsSolid *solids[SOLIDS_MAX];
    const int real_end = gather(&world->layers[NS_LAYER_CLIP], region, solids,
                                gather(&world->layers[NS_LAYER_REAL], region, solids, 0));
    const int real_blocks = (real_end + NS_EIGHT - 1) / NS_EIGHT;
    const int end = gather(&world->layers[NS_LAYER_BODY], region, solids, real_blocks * NS_EIGHT);
    nearby->region = region;
    nearby->valid = true;
    nearby->real_blocks = real_blocks;
    nearby->blocks = (end + NS_EIGHT - 1) / NS_EIGHT;
    nearby->ground = 0;
    if (end <= SOLIDS_MAX) {
        list(nearby, solids, 0, real_end, ground);
        list(nearby, solids, real_blocks * NS_EIGHT, end, ground);
    }
    nearby->hull = ns_box_empty(); /* so the hints are for none */
}

/* A bit for each solid in these blocks that neither its bounds nor its hint rule out, as
 * ns_crossing would. It has no branches, as they could not be predicted. */
NS_INLINE uint64_t find_candidates(const NsNearbyBlock *blocks, int count, const NsSweep *sweep,
                                   const NsHit *hit)
{
    const NsBox reach = ns_reach_of_hits(sweep);
    const NsVec3 from = sweep->from;
    const NsVec3 to = sweep->to;
    const NsSigns if_wins = (NsSigns)(ns_latest_entry(hit, false) - (NsEight){0});
    const NsSigns if_loses = (NsSigns)(ns_latest_entry(hit, true) - (NsEight){0});
    uint64_t candidates = 0;
    for (const NsNearbyBlock *block = blocks + count; block-- > blocks;) {
        const NsEight *hint = block->hints;
        const NsEight start_u = hint[0] * from.x + hint[1] * from.y + hint[2] * from.z - hint[3];
        const NsEight end_u = hint[0] * to.x + hint[1] * to.y + hint[2] * to.z - hint[3];
        const NsEight share = (start_u - NS_SKIN_U) / (start_u - end_u);
        const NsSigns wins = (block->ids - hit->solid) >> 31;
        const NsEight latest = (NsEight)(if_loses ^ (wins & (if_wins ^ if_loses)));
        const NsSigns enters = (NsSigns)(end_u - NS_GRAZE_U) & (NsSigns)(end_u - start_u);
        const NsSigns ruled_out = (NsSigns)(0.0f - start_u) & (~enters | (NsSigns)(latest - share));
        const NsSigns left = ~(ruled_out | NS_BOXES_APART(&block->bounds, reach));
        candidates = candidates << NS_EIGHT | ns_sign_bits(&left);
    }
    return candidates;
}

NS_HOT static bool clip_listed(const NsWorld *world, NsNearby *nearby, int place,
                               const NsSweep *sweep, NsHit *hit)
{
    const NsWideSweep wide = ns_widen(sweep);
    const NsHint hint = {nearby->listed[(unsigned)place / NS_EIGHT].hints,
                         (int)((unsigned)place % NS_EIGHT)};
    return ns_clip_solid(&world->shapes.items[ns_nearby_id(nearby, place)], world->planes.items,
                         &wide, hint, hit);
}

/* A fall tries the last ground first, as the rest can then be ruled out by a plane each. */
NS_HOT static void sweep_blocks(const NsWorld *world, NsNearby *nearby, int first, int end,
                                const NsSweep *sweep, NsHit *hit)
{
    const bool falls = sweep->to.z < sweep->from.z;
    const int tried = falls && nearby->ground > first * NS_EIGHT && nearby->ground <= end * NS_EIGHT
                          ? nearby->ground - 1
                          : -1;
    if (tried >= 0) {
        clip_listed(world, nearby, tried, sweep, hit);
    }
    for (; first < end; first += NS_WORD_BLOCKS) {
        const int count = end - first < NS_WORD_BLOCKS ? end - first : NS_WORD_BLOCKS;
        const unsigned tried_bit = (unsigned)(tried - first * NS_EIGHT);
        uint64_t candidates = find_candidates(&nearby->listed[first], count, sweep, hit) &
                              ~((uint64_t)(tried_bit < NS_WORD_BOXES) << tried_bit % NS_WORD_BOXES);
        while (candidates != 0) {
            const int place = first * NS_EIGHT + ns_next_bit(&candidates);
            if (clip_listed(world, nearby, place, sweep, hit) && falls) {
                nearby->ground = place + 1;
            }
        }
    }
}

static bool holds(const NsBox *outer, const NsBox *inner)
{
    return inner->min.x >= outer->min.x && inner->max.x <= outer->max.x &&
           inner->min.y >= outer->min.y && inner->max.y <= outer->max.y &&
           inner->min.z >= outer->min.z && inner->max.z <= outer->max.z;
}

static bool is_same_box(const NsBox *a, const NsBox *b)
{
    /* Overlapping loads: the first four floats, and the last four. */
    return ns_lanes_bits(
               (ns_lanes_at(a) != ns_lanes_at(b)) |
               (ns_lanes_at((const float *)a + 2) != ns_lanes_at((const float *)b + 2))) == 0;
}

bool ns_nearby_cover(NsNearby *nearby, const NsWorld *world, NsBox room, NsVec3 velocity)
{
    if (!nearby->valid || !holds(&nearby->region, &room)) {
        refill(world, nearby, ns_box_grown(room, TURNING_U, 0.0f), ns_flattened(velocity));
    }
    return nearby->blocks <= NS_NEARBY_BLOCKS_MAX;
}

NsHit ns_world_sweep_body(const NsWorld *world, NsNearby *nearby, const NsSweep *real)
{
    if (!nearby->valid || !holds(&nearby->region, &real->reach)) {
        assert(ns_world_inferred_layer(world, real->hull) == NS_LAYER_BODY);
        refill(world, nearby, real->reach, ns_flattened(ns_sub(real->to, real->from)));
    }
    if (real->round != nearby->round || !is_same_box(&real->hull, &nearby->hull)) {
        forget_hints(nearby, real->hull, real->round);
    }
    if (nearby->blocks > NS_NEARBY_BLOCKS_MAX) {
        return ns_world_sweep_trees(world, real);
    }
    NsHit hit = ns_no_hit();
    if (nearby->real_blocks > 0) {
        sweep_blocks(world, nearby, 0, nearby->real_blocks, real, &hit);
    }
    if (nearby->blocks > nearby->real_blocks) {
        const NsSweep inferred =
            ns_sweep(ns_world_inferred_hull(world, real->hull), real->from, real->to);
        sweep_blocks(world, nearby, nearby->real_blocks, nearby->blocks, &inferred, &hit);
    }
    return hit;
}

/* No two such sweeps are alike, so hints would not pay. */
NS_HOT NsHit ns_world_sweep_near(const NsWorld *world, NsNearby *nearby, const NsSweep *sweep,
                                 NsVec3 stride)
{
    if (!ns_nearby_cover(nearby, world, sweep->reach, stride)) {
        return ns_world_sweep_trees(world, sweep);
    }
    NsHit hit = ns_no_hit();
    const NsBox reach = ns_box_for_signs(sweep->reach);
    for (int i = 0; i < nearby->blocks; i++) {
        const NsNearbyBlock *block = &nearby->listed[i];
        const NsSigns met = ~NS_BOXES_APART(&block->bounds, reach);
        for (unsigned lanes = ns_sign_bits(&met); lanes != 0;) {
            ns_solid_sweep(&world->shapes.items[block->ids[ns_next_lane(&lanes)]],
                           world->planes.items, sweep, &hit);
        }
    }
    return hit;
}
