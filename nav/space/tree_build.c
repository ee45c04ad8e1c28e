/* Each split is the one that leaves least surface, weighed by the solids behind it. No result
 * depends on the tree's shape. */
#include "nav/space/tree.h"

enum { BINS = 16 };

/* From this depth on splits are even, and 8 to the power of what is left holds any world. */
enum { EVEN_DEPTH = NS_TREE_DEPTH_MAX - 16 };

typedef struct Item {
    NsLanes min, max;
    int solid;
} Item;

typedef struct Group {
    Item *items;
    int count;
    NsLanes min, max;
} Group;

static Group no_group(Item *items)
{
    return (Group){items, 0, ns_lanes_all(INFINITY), ns_lanes_all(-INFINITY)};
}

static void join(Group *group, NsLanes min, NsLanes max, int count)
{
    group->min = ns_lanes_min(group->min, min);
    group->max = ns_lanes_max(group->max, max);
    group->count += count;
}

static Group group_of(Item *items, int count)
{
    Group group = no_group(items);
    for (int i = 0; i < count; i++) {
        join(&group, items[i].min, items[i].max, 1);
    }
    return group;
}

static NsBox bounds_of(const Group *group)
{
    return ns_box(ns_vec(group->min[0], group->min[1], group->min[2]),
                  ns_vec(group->max[0], group->max[1], group->max[2]));
}

/* What meets it is a box, not a ray, so a flat group is not free. */
static float cost_of(const Group *group)
{
    const NsLanes size = group->max - group->min + 16.0f;
    return (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) * (float)group->count;
}

typedef struct Cut {
    NsLanes low, bins_per_u;
    int axis, bin; /* the first on the far side; 0 if there is no cut */
} Cut;

static int bin_of(const Cut *cut, const Item *item, int axis)
{
    return (int)((item->min[axis] + item->max[axis] - cut->low[axis]) * cut->bins_per_u[axis]);
}

static Cut find_cut(const Group *group)
{
    Group middles = no_group(NULL);
    for (const Item *item = group->items; item < group->items + group->count; item++) {
        join(&middles, item->min + item->max, item->min + item->max, 1);
    }
    Cut cut = {.low = middles.min,
               .bins_per_u = (BINS - 0.01f) / (middles.max - middles.min + 1.0f)};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        Group bins[BINS];
        float far_costs[BINS];
        for (int i = 0; i < BINS; i++) {
            bins[i] = no_group(NULL);
        }
        for (const Item *item = group->items; item < group->items + group->count; item++) {
            join(&bins[bin_of(&cut, item, axis)], item->min, item->max, 1);
        }
        Group side = no_group(NULL);
        for (int i = BINS - 1; i > 0; i--) {
            join(&side, bins[i].min, bins[i].max, bins[i].count);
            far_costs[i] = side.count > 0 ? cost_of(&side) : INFINITY;
        }
        side = no_group(NULL);
        for (int i = 1; i < BINS; i++) {
            join(&side, bins[i - 1].min, bins[i - 1].max, bins[i - 1].count);
            if (bins[i - 1].count > 0 && cost_of(&side) + far_costs[i] < least) {
                least = cost_of(&side) + far_costs[i];
                cut.axis = axis;
                cut.bin = i;
            }
        }
    }
    return cut;
}

/* Leaves the near side in `group`, and returns the far one. */
static Group split(Group *group, bool evenly)
{
    Item *items = group->items;
    const int count = group->count;
    const Cut cut = evenly || count == 2 ? (Cut){0} : find_cut(group);
    int near = cut.bin == 0 ? count / 2 : 0;
    for (int i = 0; i < count && cut.bin > 0; i++) {
        if (bin_of(&cut, &items[i], cut.axis) < cut.bin) {
            const Item moved = items[i];
            items[i] = items[near];
            items[near++] = moved;
        }
    }
    *group = group_of(items, near);
    return group_of(items + near, count - near);
}

/* Of those that can be split; -1 if none can. */
static int costliest(const Group *groups, int count, bool by_count)
{
    int chosen = -1;
    for (int i = 0; i < count; i++) {
        if (groups[i].count > 1 &&
            (chosen < 0 || (by_count ? groups[i].count > groups[chosen].count
                                     : cost_of(&groups[i]) > cost_of(&groups[chosen])))) {
            chosen = i;
        }
    }
    return chosen;
}

static int build_node(NsTree *tree, Group all, int depth)
{
    const bool evenly = depth >= EVEN_DEPTH || all.count <= NS_EIGHT;
    Group groups[NS_EIGHT] = {all};
    int count = 1;
    for (int next = costliest(groups, count, evenly); count < NS_EIGHT && next >= 0;
         next = costliest(groups, count, evenly)) {
        groups[count] = split(&groups[next], evenly);
        count++;
    }
    const int index = tree->nodes.count;
    NsTreeNode node = {0};
    for (int i = count; i < NS_EIGHT; i++) {
        ns_box_block_put(&node.bounds, i, ns_box_empty());
    }
    NS_PUSH(tree->nodes, node);
    for (int i = 0; i < count; i++) {
        ns_box_block_put(&node.bounds, i, bounds_of(&groups[i]));
        node.children[i] =
            groups[i].count == 1 ? ~groups[i].items->solid : build_node(tree, groups[i], depth + 1);
    }
    tree->nodes.items[index] = node;
    return index;
}

void ns_tree_build(NsTree *tree)
{
    if (tree->built_count > 0 && tree->built_count == tree->solids.count) {
        return;
    }
    tree->built_count = tree->solids.count;
    Item *items = NS_NEW(Item, tree->solids.count);
    for (int i = 0; i < tree->solids.count; i++) {
        const NsBox bounds = tree->solids.items[i].bounds;
        items[i] = (Item){ns_lanes_of(bounds.min), ns_lanes_of(bounds.max), i};
    }
    const Group all = group_of(items, tree->solids.count);
    tree->nodes.count = 0;
    tree->bounds = bounds_of(&all);
    if (all.count > 0) {
        build_node(tree, all, 0);
    }
    free(items);
}

void ns_tree_free(NsTree *tree)
{
    free(tree->solids.items);
    free(tree->nodes.items);
    *tree = (NsTree){0};
}
