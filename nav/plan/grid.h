/* Eight-way A* over priced cells, numbered row by row. It cuts no corner of a closed cell. */
#ifndef NS_PLAN_GRID_H
#define NS_PLAN_GRID_H

#include "nav/plan/frontier.h"

typedef struct NsGrid {
    int columns, rows;
    /* What a cell's width of travel from one cell into another costs: at least 1, or 0 if closed.
     */
    float (*price)(void *context, int from, int to);
    void *context;
} NsGrid;

/* `frontier` has a node for each cell. Writes the cells from `start` to `goal`, and returns how
 * many; 0 if there is no way, or none within `capacity` cells. */
int ns_grid_find(const NsGrid *grid, NsFrontier *frontier, int start, int goal, int *cells,
                 int capacity);

#endif
