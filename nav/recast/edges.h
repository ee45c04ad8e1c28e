/* Walks along the edges of a mesh that have no ground beyond them, to find where each leads. */
#ifndef NS_RECAST_EDGES_H
#define NS_RECAST_EDGES_H

#include "nav/map/map.h"

/* Both meshes stop a half-width and a cell or two short of a ledge. */
#define NS_STEP_OUT_HALF_WIDTHS 3.0f

typedef struct NsEdgeScan {
    NsMesh *mesh;
    const NsWorld *world;
    const NsAgent *agent;
    float max_drop_u;
    const void *context;
    /* For each stretch of edge, from `a` to `b`, off which a hull comes down on one area. */
    void (*link)(const struct NsEdgeScan *scan, int upper, int lower, NsVec3 a, NsVec3 b,
                 NsVec3 outward);
} NsEdgeScan;

void ns_scan_edges(const NsEdgeScan *scan, int area);

#endif
