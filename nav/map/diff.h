/* How two meshes differ. Each side is treated alike, so swapping them mirrors the result. */
#ifndef NS_MAP_DIFF_H
#define NS_MAP_DIFF_H

#include "nav/map/graph.h"

enum { NS_OLD, NS_NEW };

typedef struct NsAreaDiff {
    int twin; /* on the other side, or NS_NO_AREA */
    bool is_reshaped;
    bool is_cut_off; /* bots can get to it and back on this side, and not on the other */
} NsAreaDiff;

/* The links from one area to another, on each side. One side may have none. */
typedef struct NsLinkDiff {
    NsRange links[2];
} NsLinkDiff;

typedef struct NsMeshDiff {
    NsGraph graphs[2];
    NsAreaDiff *areas[2];
    NS_LIST(NsLinkDiff) links; /* only those that differ */
    double shares_lost[2];     /* of each side's ground, on the other; see ns_share_lost */
} NsMeshDiff;

/* Borrows the meshes, either of which may be zeroed. Release with ns_mesh_diff_free. */
NsMeshDiff ns_mesh_diff(const NsMesh *old, const NsMesh *new, const NsAgent *agent);
void ns_mesh_diff_free(NsMeshDiff *diff);

static inline bool ns_diff_area_changed(const NsMeshDiff *diff, int side, int index)
{
    const NsAreaDiff *area = &diff->areas[side][index];
    return area->twin != NS_NO_AREA &&
           (area->is_reshaped ||
            ns_graph_area(&diff->graphs[side], index)->attributes !=
                ns_graph_area(&diff->graphs[1 - side], area->twin)->attributes);
}

#endif
