/* Walking the tree. */
#include "nav/space/tree.h"

enum { STACK_MAX = (NS_EIGHT - 1) * NS_TREE_DEPTH_MAX + NS_EIGHT };

/* More than rounding and the skin can come to. */
static const float MARGIN_U = 0.125f;

/* A sweep along one axis, as a ray against boxes that are grown by its hull. */
typedef struct Slab {
    float leading, trailing, per_u;
    size_t near, far; /* where in a block the sides are that it meets first and last */
} Slab;

NS_INLINE Slab slab_of(size_t axis, float from, float to, float low, float high)
{
    const float per_u = 1.0f / copysignf(ns_max(fabsf(to - from), 1e-12f), to - from);
    const float ends[] = {from + high + MARGIN_U, from + low - MARGIN_U};
    const size_t sides[] = {offsetof(NsBoxBlock, min) + axis * sizeof(NsEight),
                            offsetof(NsBoxBlock, max) + axis * sizeof(NsEight)};
    const bool goes_back = per_u < 0.0f;
    return (Slab){ends[goes_back], ends[!goes_back], per_u, sides[goes_back], sides[!goes_back]};
}

NS_INLINE float side_at(const NsBoxBlock *boxes, size_t offset, int lane)
{
    return ((const float *)((const char *)boxes + offset))[lane];
}

NS_INLINE float entering(const Slab *slab, const NsBoxBlock *boxes, int lane)
{
    return (side_at(boxes, slab->near, lane) - slab->leading) * slab->per_u;
}

NS_INLINE float leaving(const Slab *slab, const NsBoxBlock *boxes, int lane)
{
    return (side_at(boxes, slab->far, lane) - slab->trailing) * slab->per_u;
}

NS_HOT void ns_tree_sweep(const NsTree *tree, const NsPlane *planes, const NsSweep *sweep,
                          bool any_hit, NsHit *hit)
{
    if (tree->nodes.count == 0) {
        return;
    }
    const NsBox hull = sweep->hull;
    const Slab x = slab_of(0, sweep->from.x, sweep->to.x, hull.min.x, hull.max.x);
    const Slab y = slab_of(1, sweep->from.y, sweep->to.y, hull.min.y, hull.max.y);
    const Slab z = slab_of(2, sweep->from.z, sweep->to.z, hull.min.z, hull.max.z);
    struct Pending {
        int child;
        float entry;
    } stack[STACK_MAX];
    int depth = 0;
    stack[depth++] = (struct Pending){0, 0.0f};
    while (depth > 0) {
        const struct Pending pending = stack[--depth];
        const float fraction = hit->fraction;
        if (pending.entry > fraction) {
            continue;
        }
        if (pending.child < 0) {
            ns_solid_sweep(&tree->solids.items[~pending.child], planes, sweep, hit);
            depth = any_hit && ns_hit_something(*hit) ? 0 : depth;
            continue;
        }
        const NsTreeNode *node = &tree->nodes.items[pending.child];
        const NsBoxBlock *boxes = &node->bounds;
        float enter[NS_EIGHT];
        int meets[NS_EIGHT];
        /* Compilers vectorize this loop for any processor, as they do not a minimum of NsEight. */
        for (int i = 0; i < NS_EIGHT; i++) {
            enter[i] = ns_max(ns_max(entering(&x, boxes, i), entering(&y, boxes, i)),
                              ns_max(entering(&z, boxes, i), 0.0f));
            const float leave = ns_min(ns_min(leaving(&x, boxes, i), leaving(&y, boxes, i)),
                                       ns_min(leaving(&z, boxes, i), fraction));
            meets[i] = -(enter[i] <= leave);
        }
        NsSigns signs;
        memcpy(&signs, meets, sizeof signs);
        const int first = depth;
        for (unsigned met = ns_sign_bits(&signs); met != 0;) {
            const int lane = ns_next_lane(&met);
            if (node->children[lane] == 0) {
                continue; /* No child, whose empty bounds a NaN would meet. */
            }
            /* The nearest goes on top: a hit there may rule out the others. */
            int slot = depth++;
            for (; slot > first && stack[slot - 1].entry < enter[lane]; slot--) {
                stack[slot] = stack[slot - 1];
            }
            stack[slot] = (struct Pending){node->children[lane], enter[lane]};
        }
    }
}

NS_INLINE void visit_all(const NsTree *tree, NsBox box, void (*visit)(void *, const NsSolid *),
                         void *context)
{
    const NsBox wanted = ns_box_for_signs(box);
    int stack[STACK_MAX];
    stack[0] = 0;
    for (int depth = tree->nodes.count > 0; depth > 0;) {
        const NsTreeNode *node = &tree->nodes.items[stack[--depth]];
        const NsSigns meets = ~NS_BOXES_APART(&node->bounds, wanted);
        for (unsigned met = ns_sign_bits(&meets); met != 0;) {
            const int child = node->children[ns_next_lane(&met)];
            if (child < 0) {
                visit(context, &tree->solids.items[~child]);
            } else if (child > 0) {
                stack[depth++] = child;
            }
        }
    }
}

NS_HOT void ns_tree_visit(const NsTree *tree, NsBox box,
                          void (*visit)(void *context, const NsSolid *solid), void *context)
{
    visit_all(tree, box, visit, context);
}

typedef struct Listing {
    const NsSolid **solids;
    int count, capacity;
} Listing;

static void list(void *context, const NsSolid *solid)
{
    Listing *listing = context;
    if (listing->count < listing->capacity) {
        listing->solids[listing->count] = solid;
    }
    listing->count++;
}

NS_HOT int ns_tree_gather(const NsTree *tree, NsBox box, const NsSolid **solids, int capacity)
{
    Listing listing = {solids, 0, capacity};
    visit_all(tree, box, list, &listing);
    return listing.count;
}
