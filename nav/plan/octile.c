#include "nav/plan/octile.h"

#include <string.h>

/* Whole costs never round, however long the path. 577/408 is the root of 2 within 0.000003. */
enum { STRAIGHT = 408, DIAGONAL = 577 };

/* No open cell's total is more than two diagonals over the least, so a ring of lists sorts them.
 * The newest in a list comes out first, which follows one of many equal paths to its end. */
enum { BUCKETS = 2048 };

typedef struct NsOctileNode {
    uint32_t cost;
    int before, after; /* in its bucket */
    uint16_t search;   /* that last reached it, so that none has to clear the nodes */
    uint8_t step;      /* that led here */
} Node;

NsOctile ns_octile_make(NsArena *arena, int cell_count)
{
    return (NsOctile){.nodes = NS_ARENA_NEW(arena, Node, cell_count),
                      .buckets = NS_ARENA_NEW(arena, int, BUCKETS),
                      .node_count = cell_count};
}

unsigned ns_octile_ways(const NsCells *cells, int cell, bool cuts_corners)
{
    const NsCellStep at = ns_cell_offset(cells, 0, cell);
    const NsCellKind needed = cells->kinds[cell] == NS_CELL_WATER ? NS_CELL_WATER : NS_CELL_GROUND;
    unsigned open = 0;
    for (int i = 0; i < NS_CELL_STEPS; i++) {
        const int next = ns_cell_number(cells, at.x + NS_STEPS[i].x, at.y + NS_STEPS[i].y);
        open |= (unsigned)(ns_cell_kind(cells, next) >= needed) << i;
    }
    /* Diagonal n lies between straight steps n and n + 1. */
    const unsigned straight = open & 0xF;
    const unsigned turned = (straight >> 1 | straight << 3) & 0xF;
    const unsigned passable = cuts_corners ? straight | turned : straight & turned;
    return straight | (open & passable << NS_STRAIGHT_STEPS);
}

static uint32_t estimate(int dx, int dy)
{
    const int x = abs(dx);
    const int y = abs(dy);
    return (uint32_t)(STRAIGHT * (x + y) + (DIAGONAL - 2 * STRAIGHT) * (x < y ? x : y));
}

static void put_in(NsOctile *search, int cell, uint32_t total)
{
    int *first = &search->buckets[total % BUCKETS];
    search->nodes[cell].before = NS_NO_CELL;
    search->nodes[cell].after = *first;
    if (*first != NS_NO_CELL) {
        search->nodes[*first].before = cell;
    }
    *first = cell;
}

static void take_out(NsOctile *search, int cell, uint32_t total)
{
    const Node *node = &search->nodes[cell];
    *(node->before != NS_NO_CELL ? &search->nodes[node->before].after
                                 : &search->buckets[total % BUCKETS]) = node->after;
    if (node->after != NS_NO_CELL) {
        search->nodes[node->after].before = node->before;
    }
}

static void restart(NsOctile *search)
{
    for (int i = 0; i < BUCKETS; i++) {
        search->buckets[i] = NS_NO_CELL;
    }
    if (++search->search == 0) {
        memset(search->nodes, 0, (size_t)search->node_count * sizeof(Node));
        search->search = 1;
    }
}

static int cell_before(const NsOctile *search, const NsCells *cells, int cell)
{
    const NsCellStep step = NS_STEPS[search->nodes[cell].step];
    return cell - step.y * cells->columns - step.x;
}

static void trace_back(const NsOctile *search, const NsCells *cells, int start, int goal,
                       NsCellPath *path)
{
    int diagonals = 0;
    path->steps = 0;
    for (int cell = goal; cell != start; cell = cell_before(search, cells, cell)) {
        path->steps++;
        diagonals += search->nodes[cell].step >= NS_STRAIGHT_STEPS;
    }
    path->length_cells = path->steps - diagonals + diagonals * sqrt(2.0);
    for (int i = path->steps - 1, cell = goal; i >= 0;
         i--, cell = cell_before(search, cells, cell)) {
        if (i < path->capacity) {
            path->cells[i] = cell;
        }
    }
}

/* Returns how many cells it opened. The estimate is consistent, so none is ever opened twice. */
static int expand(NsOctile *search, const NsCells *cells, int cell, NsCellStep goal, unsigned ways)
{
    const NsCellStep at = ns_cell_offset(cells, 0, cell);
    const uint32_t cost_here = search->nodes[cell].cost;
    int opened = 0;
    for (; ways != 0; ways &= ways - 1) {
        const int i = __builtin_ctz(ways);
        const int next = cell + NS_STEPS[i].y * cells->columns + NS_STEPS[i].x;
        const uint32_t cost = cost_here + (i < NS_STRAIGHT_STEPS ? STRAIGHT : DIAGONAL);
        Node *node = &search->nodes[next];
        const bool seen = node->search == search->search;
        if (seen && node->cost <= cost) {
            continue;
        }
        const uint32_t left =
            estimate(at.x + NS_STEPS[i].x - goal.x, at.y + NS_STEPS[i].y - goal.y);
        if (seen) {
            take_out(search, next, node->cost + left);
        }
        opened += !seen;
        *node = (Node){.cost = cost, .search = search->search, .step = (uint8_t)i};
        put_in(search, next, cost + left);
    }
    return opened;
}

bool ns_octile_find(NsOctile *search, const NsCells *cells, int start, int goal, bool cuts_corners,
                    NsCellPath *path)
{
    if (start == NS_NO_CELL || ns_cell_kind(cells, goal) == NS_CELL_BLOCKED) {
        return false;
    }
    restart(search);
    const NsCellStep goal_place = ns_cell_offset(cells, 0, goal);
    const NsCellStep apart = ns_cell_offset(cells, start, goal);
    uint32_t total = estimate(apart.x, apart.y);
    search->nodes[start] = (Node){.search = search->search};
    put_in(search, start, total);
    for (int open = 1; open > 0; open--) {
        while (search->buckets[total % BUCKETS] == NS_NO_CELL) {
            total++;
        }
        const int cell = search->buckets[total % BUCKETS];
        if (cell == goal) {
            trace_back(search, cells, start, goal, path);
            return true;
        }
        take_out(search, cell, total);
        open += expand(search, cells, cell, goal_place, ns_octile_ways(cells, cell, cuts_corners));
    }
    return false;
}
