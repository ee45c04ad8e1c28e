#include "nav/world/tree.h"

/* Splitting at the median keeps the depth within the bits of a count. */
enum { LEAF_SOLIDS_MAX = 4, DEPTH_MAX = 64 };

static int order_along(const NsSolid *a, const NsSolid *b, NsVec3 axis)
{
    const int order =
        NS_ORDER(ns_dot(ns_box_centre(a->bounds), axis), ns_dot(ns_box_centre(b->bounds), axis));
    return order != 0 ? order : NS_ORDER(a->id, b->id);
}

static int order_by_x(const void *a, const void *b)
{
    return order_along(a, b, ns_vec(1, 0, 0));
}

static int order_by_y(const void *a, const void *b)
{
    return order_along(a, b, ns_vec(0, 1, 0));
}

static int order_by_z(const void *a, const void *b)
{
    return order_along(a, b, ns_vec(0, 0, 1));
}

static void build_node(NsTree *tree, int first, int count)
{
    NsSolid *solids = tree->solids.items + first;
    NsTreeNode node = {ns_box_empty(), first, count};
    NsBox centres = ns_box_empty();
    for (int i = 0; i < count; i++) {
        node.bounds = ns_box_union(node.bounds, solids[i].bounds);
        centres = ns_box_with(centres, ns_box_centre(solids[i].bounds));
    }
    const int index = tree->nodes.count;
    NS_PUSH(tree->nodes, node);
    if (count <= LEAF_SOLIDS_MAX) {
        return;
    }
    const NsVec3 spread = ns_sub(centres.max, centres.min);
    /* Walls are tall, so a split by height separates little unless it is much the longest. */
    const bool by_height = spread.z > 4.0f * ns_max(spread.x, spread.y);
    ns_sort(solids, count, sizeof *solids,
            by_height              ? order_by_z
            : spread.x >= spread.y ? order_by_x
                                   : order_by_y);
    build_node(tree, first, count / 2);
    tree->nodes.items[index].first = tree->nodes.count;
    tree->nodes.items[index].count = 0;
    build_node(tree, first + count / 2, count - count / 2);
}

void ns_tree_build(NsTree *tree)
{
    tree->nodes.count = 0;
    if (tree->solids.count > 0) {
        build_node(tree, 0, tree->solids.count);
    }
}

void ns_tree_free(NsTree *tree)
{
    free(tree->solids.items);
    free(tree->nodes.items);
    *tree = (NsTree){0};
}

/* A sweep as a ray against boxes that are grown by its hull and a safe margin. */
typedef struct Ray {
    NsVec3 from_min, from_max, per_u;
} Ray;

static float reciprocal(float distance_u)
{
    return fabsf(distance_u) > 1e-12f ? 1.0f / distance_u : 1e12f;
}

static Ray ray_of(const NsSweep *sweep)
{
    const NsBox start = ns_box_grown(ns_box_moved(sweep->hull, sweep->from), 0.125f, 0.125f);
    const NsVec3 move = ns_sub(sweep->to, sweep->from);
    return (Ray){start.min, start.max,
                 ns_vec(reciprocal(move.x), reciprocal(move.y), reciprocal(move.z))};
}

/* The share of the move at which the ray enters `box`, or INFINITY. */
static inline float ray_entry(const Ray *ray, NsBox box)
{
    const NsVec3 low = ns_sub(box.min, ray->from_max);
    const NsVec3 high = ns_sub(box.max, ray->from_min);
    const NsBox shares =
        ns_box_between(ns_vec(low.x * ray->per_u.x, low.y * ray->per_u.y, low.z * ray->per_u.z),
                       ns_vec(high.x * ray->per_u.x, high.y * ray->per_u.y, high.z * ray->per_u.z));
    const float enter = ns_max(ns_max(shares.min.x, shares.min.y), ns_max(shares.min.z, 0.0f));
    const float leave = ns_min(ns_min(shares.max.x, shares.max.y), shares.max.z);
    return enter <= leave ? enter : INFINITY;
}

void ns_tree_sweep(const NsTree *tree, const NsPlane *planes, const NsSweep *sweep, NsHit *hit)
{
    if (tree->nodes.count == 0) {
        return;
    }
    const NsTreeNode *nodes = tree->nodes.items;
    const Ray ray = ray_of(sweep);
    struct Pending {
        int node;
        float entry;
    } stack[DEPTH_MAX];
    int depth = 0;
    stack[depth++] = (struct Pending){0, 0.0f};
    while (depth > 0) {
        const struct Pending pending = stack[--depth];
        if (pending.entry > hit->fraction) {
            continue;
        }
        const NsTreeNode *node = &nodes[pending.node];
        for (int i = 0; i < node->count; i++) {
            const NsSolid *solid = &tree->solids.items[node->first + i];
            if (ns_box_overlaps(solid->bounds, sweep->reach)) {
                ns_solid_sweep(solid, planes, sweep, hit);
            }
        }
        if (node->count == 0) {
            const struct Pending a = {pending.node + 1, ray_entry(&ray, node[1].bounds)};
            const struct Pending b = {node->first, ray_entry(&ray, nodes[node->first].bounds)};
            /* The nearer child goes on top: a hit there may rule out the other. */
            stack[depth] = a.entry <= b.entry ? b : a;
            depth += stack[depth].entry <= hit->fraction;
            stack[depth] = a.entry <= b.entry ? a : b;
            depth += stack[depth].entry <= hit->fraction;
        }
    }
}

int ns_tree_gather(const NsTree *tree, NsBox box, NsSolid *solids, int capacity)
{
    int stack[DEPTH_MAX] = {0};
    int count = 0;
    for (int depth = tree->nodes.count > 0; depth > 0;) {
        const int index = stack[--depth];
        const NsTreeNode *node = &tree->nodes.items[index];
        if (!ns_box_overlaps(node->bounds, box)) {
            continue;
        }
        if (node->count == 0) {
            stack[depth++] = node->first;
            stack[depth++] = index + 1;
        }
        for (int i = 0; i < node->count; i++) {
            const NsSolid *solid = &tree->solids.items[node->first + i];
            if (ns_box_overlaps(solid->bounds, box)) {
                if (count == capacity) {
                    return -1;
                }
                solids[count++] = *solid;
            }
        }
    }
    return count;
}
