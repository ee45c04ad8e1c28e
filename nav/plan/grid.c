#include "nav/plan/grid.h"

static const float DIAGONAL = 1.41421356f;

static float octile_distance(const NsGrid *grid, int a, int b)
{
    const int dx = abs(a % grid->columns - b % grid->columns);
    const int dy = abs(a / grid->columns - b / grid->columns);
    return (float)abs(dx - dy) + DIAGONAL * (float)(dx < dy ? dx : dy);
}

static float step_cost(const NsGrid *grid, int cell, int dx, int dy)
{
    const int x = cell % grid->columns + dx;
    const int y = cell / grid->columns + dy;
    if (x < 0 || y < 0 || x >= grid->columns || y >= grid->rows) {
        return 0.0f;
    }
    const float price = grid->price(grid->context, cell, y * grid->columns + x);
    if (dx == 0 || dy == 0) {
        return price;
    }
    const bool corners_open = grid->price(grid->context, cell, cell + dx) > 0.0f &&
                              grid->price(grid->context, cell, cell + dy * grid->columns) > 0.0f;
    return corners_open ? price * DIAGONAL : 0.0f;
}

int ns_grid_find(const NsGrid *grid, NsFrontier *frontier, int start, int goal, int *cells,
                 int capacity)
{
    ns_frontier_restart(frontier);
    ns_frontier_reach(frontier, start, NS_NO_NODE, 0.0f, 0.0f);
    for (int cell; (cell = ns_frontier_pop(frontier)) != NS_NO_NODE;) {
        if (cell == goal) {
            return ns_frontier_trace(frontier, NS_NO_NODE, goal, cells, capacity);
        }
        for (int way = 0; way < 9; way++) {
            const int dx = way % 3 - 1;
            const int dy = way / 3 - 1;
            const int next = cell + dy * grid->columns + dx;
            const float step = next != cell ? step_cost(grid, cell, dx, dy) : 0.0f;
            const float cost = frontier->nodes[cell].cost + step;
            if (step > 0.0f && ns_frontier_improves(frontier, next, cost)) {
                ns_frontier_reach(frontier, next, cell, cost, octile_distance(grid, next, goal));
            }
        }
    }
    return 0;
}
