/* Finds the solids that a box or a sweep may touch: a bounding-volume tree, eight children to a
 * node. */
#ifndef NS_SPACE_TREE_H
#define NS_SPACE_TREE_H

#include "nav/base/box_set.h"
#include "nav/space/solid.h"

/* Building keeps to this, which bounds the stack of a walk. */
enum { NS_TREE_DEPTH_MAX = 48 };

typedef struct NsTreeNode {
    NsBoxBlock bounds;      /* empty where there is no child */
    int children[NS_EIGHT]; /* a node, or ~n for the nth solid */
} NsTreeNode;

typedef struct NsTree {
    NS_LIST(NsSolid) solids;
    NS_LIST(NsTreeNode) nodes; /* the root first */
    NsBox bounds;
    int built_count; /* the first so many solids are those that the nodes were built over */
} NsTree;

/* Builds the nodes over `solids`. Call it again after adding solids. */
void ns_tree_build(NsTree *tree);
void ns_tree_free(NsTree *tree);

/* With `any_hit`, it stops at one that need not be the first. */
void ns_tree_sweep(const NsTree *tree, const NsPlane *planes, const NsSweep *sweep, bool any_hit,
                   NsHit *hit);

/* Lists the solids whose bounds overlap `box`, in no set order. Returns how many there are, which
 * may be more than were listed. */
int ns_tree_gather(const NsTree *tree, NsBox box, const NsSolid **solids, int capacity);

/* Shows `visit` the same solids. */
void ns_tree_visit(const NsTree *tree, NsBox box,
                   void (*visit)(void *context, const NsSolid *solid), void *context);

#endif
