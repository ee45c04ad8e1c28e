/* A bounding-volume tree of solids. */
#ifndef NS_WORLD_TREE_H
#define NS_WORLD_TREE_H

#include "nav/base/memory.h"
#include "nav/world/solid.h"

/* In depth-first order: a branch's first child follows it. */
typedef struct NsTreeNode {
    NsBox bounds;
    int first; /* a leaf's first solid, or a branch's second child */
    int count; /* a leaf's solids; 0 for a branch */
} NsTreeNode;

typedef struct NsTree {
    NS_LIST(NsSolid) solids; /* in leaf order once built */
    NS_LIST(NsTreeNode) nodes;
} NsTree;

/* Builds the nodes over `solids`, which it reorders. Call it again after adding solids. */
void ns_tree_build(NsTree *tree);
void ns_tree_free(NsTree *tree);

void ns_tree_sweep(const NsTree *tree, const NsPlane *planes, const NsSweep *sweep, NsHit *hit);

/* Copies out the solids whose bounds overlap `box`. Returns -1 if more than `capacity` do. */
int ns_tree_gather(const NsTree *tree, NsBox box, NsSolid *solids, int capacity);

#endif
