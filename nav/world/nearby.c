#include "nav/world/nearby.h"

#include <assert.h>

#include "nav/world/clip.h"

/* They are gathered this far out, and for this many more moves like the last. */
static const float PLAN_U = 12.0f, HEIGHT_U = 34.0f;
static const float MOVES = 14.0f, AHEAD_MAX_U = 128.0f;

/* A sweep's reach can be this much less and still hold all that it can hit, after any rounding. It
 * then leaves out the floor that a body rests on. */
static const float RESTING_U = NS_SKIN_U / 5;

enum { SOLIDS_MAX = NS_NEARBY_BLOCKS_MAX * NS_LANES };

static int gather(const NsTree *tree, NsBox region, const NsSolid **solids, int count)
{
    const int room = count < SOLIDS_MAX ? SOLIDS_MAX - count : 0;
    return count + (tree->nodes.count > 0
                        ? ns_tree_gather(tree, region, solids + SOLIDS_MAX - room, room)
                        : 0);
}

static void list(NsNearby *nearby, const NsSolid *const *solids, int first, int end, int ground)
{
    for (int i = first; i < end || i % NS_LANES != 0; i++) {
        NsNearbyBlock *block = &nearby->listed[(unsigned)i / NS_LANES];
        const int lane = (int)((unsigned)i % NS_LANES);
        ns_boxes_put(&block->bounds, lane, i < end ? solids[i]->bounds : ns_box_empty());
        block->ids[lane] = i < end ? solids[i]->id : NS_NO_SOLID;
        nearby->ground = i < end && solids[i]->id == ground ? i + 1 : nearby->ground;
    }
}

static void forget_hints(NsNearby *nearby, const NsSweep *sweep)
{
    nearby->hull = sweep->hull;
    nearby->round = sweep->round;
    for (int i = 0; i < nearby->blocks && i < NS_NEARBY_BLOCKS_MAX; i++) {
        nearby->listed[i].hints = (NsPlanes){.distance_u = ns_lanes_all(1.0f)};
    }
}

static int listed_id(const NsNearby *nearby, int place)
{
    return nearby->listed[(unsigned)place / NS_LANES].ids[(unsigned)place % NS_LANES];
}

static void refill(const NsWorld *world, NsNearby *nearby, const NsSweep *sweep)
{
    const NsBox around = ns_box_grown(sweep->reach, PLAN_U, HEIGHT_U);
    const NsVec3 move = ns_plan(ns_sub(sweep->to, sweep->from));
    const float moves = ns_min(MOVES, AHEAD_MAX_U / (ns_length(move) + 1.0f));
    const NsBox region = ns_box_union(around, ns_box_moved(around, ns_scale(move, moves)));
    const int ground = nearby->ground > 0 ? listed_id(nearby, nearby->ground - 1) : NS_NO_SOLID;
    const NsSolid *solids[SOLIDS_MAX];
    const int real_end = gather(&world->layers[NS_LAYER_CLIP], region, solids,
                                gather(&world->layers[NS_LAYER_REAL], region, solids, 0));
    const int real_blocks = (real_end + NS_LANES - 1) / NS_LANES;
    const int end = gather(&world->layers[NS_LAYER_BODY], region, solids, real_blocks * NS_LANES);
    nearby->region = region;
    nearby->valid = true;
    nearby->real_blocks = real_blocks;
    nearby->blocks = (end + NS_LANES - 1) / NS_LANES;
    nearby->ground = 0;
    if (end <= SOLIDS_MAX) {
        list(nearby, solids, 0, real_end, ground);
        list(nearby, solids, real_blocks * NS_LANES, end, ground);
    }
    forget_hints(nearby, sweep);
}

/* A fall tries the last ground first, as the rest can then be ruled out by a plane each. */
NS_HOT static void sweep_blocks(const NsWorld *world, NsNearby *nearby, int first, int end,
                                const NsSweep *sweep, NsHit *hit)
{
    const NsSolid *shapes = world->shapes.items;
    const NsWideSweep wide = ns_widen(sweep);
    const NsBoxes reach = ns_boxes_all(ns_box_grown(sweep->reach, -RESTING_U, -RESTING_U));
    const bool falls = sweep->to.z < sweep->from.z;
    const int tried = falls && nearby->ground > first * NS_LANES && nearby->ground <= end * NS_LANES
                          ? listed_id(nearby, nearby->ground - 1)
                          : NS_NO_SOLID;
    if (tried != NS_NO_SOLID) {
        ns_clip_solid(&shapes[tried], world->planes.items, &wide, (NsHint){NULL, 0}, hit);
    }
    for (int i = first; i < end; i++) {
        NsNearbyBlock *block = &nearby->listed[i];
        unsigned met = ns_boxes_overlap(&block->bounds, &reach);
        if (met == 0) {
            continue;
        }
        const NsLaneMask ids = (NsLaneMask)ns_lanes_at(block->ids);
        met &= ~(ns_cross_planes(&block->hints, &wide, ns_latest_entries(hit, ids)).rules_out |
                 ns_lanes_bits(ids == tried));
        while (met != 0) {
            const int lane = ns_next_lane(&met);
            if (ns_clip_solid(&shapes[block->ids[lane]], world->planes.items, &wide,
                              (NsHint){&block->hints, lane}, hit) &&
                falls) {
                nearby->ground = i * NS_LANES + lane + 1;
            }
        }
    }
}

NS_INLINE bool holds(const NsBox *outer, const NsBox *inner)
{
    const unsigned over = ns_lanes_bits(ns_lanes_at(inner) >= ns_lanes_at(outer));
    const unsigned under = ns_lanes_bits(ns_lanes_at((const float *)inner + 2) <=
                                         ns_lanes_at((const float *)outer + 2));
    return (over & under >> 1 & 7u) == 7u;
}

NsHit ns_world_sweep_body(const NsWorld *world, NsNearby *nearby, const NsSweep *real)
{
    if (!nearby->valid || !holds(&nearby->region, &real->reach)) {
        assert(ns_world_inferred_layer(world, real->hull) == NS_LAYER_BODY);
        refill(world, nearby, real);
    } else if (real->round != nearby->round || !holds(&nearby->hull, &real->hull) ||
               !holds(&real->hull, &nearby->hull)) {
        forget_hints(nearby, real);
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
