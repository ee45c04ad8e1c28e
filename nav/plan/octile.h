/* Eight-way A* over cells that are open or not, where a step costs 1 or the root of 2. Searches
 * allocate nothing. For cells with prices, see grid.h. */
#ifndef NS_PLAN_OCTILE_H
#define NS_PLAN_OCTILE_H

#include "nav/base/memory.h"
#include "nav/plan/cells.h"

typedef struct NsOctile {
    struct NsOctileNode *nodes;
    int *buckets;
    int node_count;
    uint16_t search;
} NsOctile;

typedef struct NsCellPath {
    int *cells; /* the caller's; gets the first `capacity` of those after the start */
    int capacity;
    int steps;
    double length_cells;
} NsCellPath;

NsOctile ns_octile_make(NsArena *arena, int cell_count);

/* A bit for each of NS_STEPS that can be taken. A diagonal needs both cells beside it open or, with
 * `cuts_corners`, one. A blocked cell is left as ground is. */
unsigned ns_octile_ways(const NsCells *cells, int cell, bool cuts_corners);

/* False if there is no way. */
bool ns_octile_find(NsOctile *search, const NsCells *cells, int start, int goal, bool cuts_corners,
                    NsCellPath *path);

#endif
