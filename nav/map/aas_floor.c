#include "nav/map/aas_floor.h"

#include "nav/map/aas_cache.h"

static const float CELL_U = 16.0f, HAIR_U = 0.01f;
/* An entry is a cell's three numbers, then whether its floor is level, then a node: that of the
 * floor's plane or, failing that, the lowest that has the whole cell on one side of all above it.
 */
enum { AXIS_BITS = 13, NODE_BITS = 24, LEVEL = 1 << NODE_BITS, KEY_SHIFT = NODE_BITS + 1 };

static NsSpan heights_over(const NsAasNode *node, NsBox box)
{
    const NsVec3 normal = node->plane.normal;
    const NsVec3 half = ns_scale(ns_sub(box.max, box.min), 0.5f);
    const float middle_u = ns_dot(normal, ns_box_centre(box)) - node->plane.distance_u;
    const float reach_u =
        fabsf(normal.x) * half.x + fabsf(normal.y) * half.y + fabsf(normal.z) * half.z;
    return (NsSpan){middle_u - reach_u - HAIR_U / 4, middle_u + reach_u + HAIR_U / 4};
}

static bool is_all(const NsAas *aas, int index, NsBox box, bool solid)
{
    if (index <= 0) {
        return (index == NS_AAS_SOLID) == solid;
    }
    const NsAasNode *node = &aas->nodes[index];
    const NsSpan heights = heights_over(node, box);
    return (heights.high < 0.0f || is_all(aas, node->children[0], box, solid)) &&
           (heights.low > 0.0f || is_all(aas, node->children[1], box, solid));
}

static int lowest_node_round(const NsAas *aas, NsBox box)
{
    for (int index = 1;;) {
        const NsSpan heights = heights_over(&aas->nodes[index], box);
        const int child = aas->nodes[index].children[heights.high < 0.0f];
        if (child <= 0 || (heights.low <= 0.0f && heights.high >= 0.0f)) {
            return index;
        }
        index = child;
    }
}

static float height_of(const NsAasNode *level)
{
    return level->plane.distance_u * level->plane.normal.z;
}

__attribute__((noinline)) static uint64_t survey(const NsAas *aas, NsVec3 corner)
{
    const NsBox cell = ns_box_grown(ns_box(ns_raised(corner, -NS_AAS_DROP_MAX_U),
                                           ns_add(corner, ns_vec(CELL_U, CELL_U, CELL_U))),
                                    HAIR_U, HAIR_U);
    const int top = lowest_node_round(aas, cell);
    const NsVec3 middle = ns_box_centre(cell);
    const NsAasHit hit = ns_aas_trace_from(aas, top, ns_at_height(middle, cell.max.z),
                                           ns_at_height(middle, cell.min.z), true);
    if (hit.normal.z == 1.0f) {
        const float floor_z = height_of(&aas->nodes[hit.node]);
        if (is_all(aas, top, ns_box(ns_at_height(cell.min, floor_z + HAIR_U), cell.max), false) &&
            is_all(aas, top,
                   ns_box(ns_at_height(cell.min, floor_z - HAIR_U),
                          ns_at_height(cell.max, floor_z - HAIR_U)),
                   true)) {
            return LEVEL | (uint64_t)hit.node;
        }
    }
    return (uint64_t)top;
}

NsAasHit ns_aas_drop(const NsAas *aas, NsVec3 from, float depth_u)
{
    const NsVec3 to = ns_raised(from, -depth_u);
    const NsVec3 cells = ns_scale(
        ns_add(from, ns_vec(NS_COORDINATE_MAX_U, NS_COORDINATE_MAX_U, NS_COORDINATE_MAX_U)),
        1 / CELL_U);
    if (!ns_in_range(from) || aas->node_count >= LEVEL) {
        return ns_aas_trace(aas, from, to, true);
    }
    const uint64_t x = (uint32_t)cells.x;
    const uint64_t y = (uint32_t)cells.y;
    const uint64_t z = (uint32_t)cells.z;
    const uint64_t key = ((z << AXIS_BITS | y) << AXIS_BITS | x) << KEY_SHIFT;
    _Atomic uint64_t *slot = &aas->cache->cells[(x + 363 * y + 50021 * z) % NS_AAS_CELLS];
    uint64_t entry = atomic_load_explicit(slot, memory_order_relaxed);
    if ((entry ^ key) >> KEY_SHIFT != 0 || entry == 0) {
        entry = key | survey(aas, ns_sub(ns_scale(ns_vec((float)x, (float)y, (float)z), CELL_U),
                                         ns_vec(NS_COORDINATE_MAX_U, NS_COORDINATE_MAX_U,
                                                NS_COORDINATE_MAX_U)));
        atomic_store_explicit(slot, entry, memory_order_relaxed);
    }
    const int node = (int)(entry % LEVEL);
    if (!(entry & LEVEL)) {
        return ns_aas_trace_from(aas, node, from, to, true);
    }
    const float floor_z = height_of(&aas->nodes[node]);
    if (from.z <= floor_z) {
        return ns_aas_trace(aas, from, to, true);
    }
    return to.z >= floor_z ? (NsAasHit){.position = to}
                           : (NsAasHit){ns_at_height(from, ns_min(floor_z + NS_AAS_SKIN_U, from.z)),
                                        {0.0f, 0.0f, 1.0f},
                                        node,
                                        true,
                                        false};
}
