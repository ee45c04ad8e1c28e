#include "nav/plan/frontier.h"

#include <string.h>

NsFrontier ns_frontier_make(NsArena *arena, int node_count)
{
    return (NsFrontier){.nodes = NS_ARENA_NEW(arena, NsSearchNode, node_count),
                        .heap = NS_ARENA_NEW(arena, uint64_t, node_count),
                        .node_count = node_count};
}

void ns_frontier_restart(NsFrontier *frontier)
{
    frontier->heap_count = 0;
    if (++frontier->search == 0) {
        memset(frontier->nodes, 0, (size_t)frontier->node_count * sizeof(NsSearchNode));
        frontier->search = 1;
    }
}

static void place(NsFrontier *frontier, int index, uint64_t entry)
{
    frontier->heap[index] = entry;
    frontier->nodes[(uint32_t)entry].heap_index = index;
}

void ns_frontier_reach(NsFrontier *frontier, int node, int via, float cost, float estimate)
{
    NsSearchNode *record = &frontier->nodes[node];
    const bool open = record->search == frontier->search && record->heap_index >= 0;
    int index = open ? record->heap_index : frontier->heap_count++;
    *record = (NsSearchNode){cost, via, index, frontier->search};
    /* Floats that are not negative sort as their bits do. */
    const float total = cost + estimate;
    uint32_t bits = 0;
    memcpy(&bits, &total, sizeof bits);
    const uint64_t entry = (uint64_t)bits << 32 | (uint32_t)node;
    for (; index > 0 && frontier->heap[(index - 1) / 2] > entry; index = (index - 1) / 2) {
        place(frontier, index, frontier->heap[(index - 1) / 2]);
    }
    place(frontier, index, entry);
}

int ns_frontier_pop(NsFrontier *frontier)
{
    if (frontier->heap_count == 0) {
        return NS_NO_NODE;
    }
    const int best = (int)(uint32_t)frontier->heap[0];
    const int count = --frontier->heap_count;
    const uint64_t *heap = frontier->heap;
    const uint64_t last = heap[count];
    int index = 0;
    for (int child = 1; child < count; child = 2 * index + 1) {
        /* `last` still lies just past the end, and stops the walk if it is taken for a child. */
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last) {
            break;
        }
        place(frontier, index, heap[child]);
        index = child;
    }
    place(frontier, index, last);
    frontier->nodes[best].heap_index = -1;
    return best;
}

int ns_frontier_trace(const NsFrontier *frontier, int since, int last, int *nodes, int capacity)
{
    int count = 0;
    for (int node = last; node != since; node = frontier->nodes[node].via) {
        count++;
    }
    if (count > capacity) {
        return 0;
    }
    for (int i = count - 1, node = last; i >= 0; i--, node = frontier->nodes[node].via) {
        nodes[i] = node;
    }
    return count;
}
