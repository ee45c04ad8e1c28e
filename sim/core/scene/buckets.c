#include "sim/core/scene/buckets.h"

#include "nav/base/lanes.h"

enum { NONE = -1, CELLS_PER_POINT = 16, ROWS_AT_ONCE = 3 };

typedef struct NsBucketEntry {
    int cell, next;
} NsBucketEntry;

NsBuckets ns_buckets_make(NsArena *arena, int count, float cell_u)
{
    int side = 1;
    while (side * side < CELLS_PER_POINT * count) {
        side *= 2;
    }
    NsBuckets buckets = {1.0f / cell_u, side, NS_ARENA_NEW(arena, int, side *side),
                         NS_ARENA_NEW(arena, NsBucketEntry, count),
                         NS_ARENA_NEW(arena, int, count)};
    for (int i = 0; i < side * side; i++) {
        buckets.firsts[i] = NONE;
    }
    for (int i = 0; i < count; i++) {
        buckets.entries[i].cell = NONE;
    }
    return buckets;
}

static int line_of(const NsBuckets *buckets, float coordinate_u)
{
    const float limit_u = NS_COORDINATE_MAX_U;
    return (int)((ns_clamp(coordinate_u, -limit_u, limit_u) + limit_u) * buckets->cells_per_u);
}

static int cell_at(const NsBuckets *buckets, int column, int row)
{
    return (row & (buckets->side - 1)) * buckets->side + (column & (buckets->side - 1));
}

void ns_buckets_remove(NsBuckets *buckets, int index)
{
    NsBucketEntry *entry = &buckets->entries[index];
    if (entry->cell != NONE) {
        int *link = &buckets->firsts[entry->cell];
        while (*link != index) {
            link = &buckets->entries[*link].next;
        }
        *link = entry->next;
        entry->cell = NONE;
    }
}

void ns_buckets_put(NsBuckets *buckets, int index, NsVec3 point)
{
    const int cell = cell_at(buckets, line_of(buckets, point.x), line_of(buckets, point.y));
    if (cell != buckets->entries[index].cell) {
        ns_buckets_remove(buckets, index);
        buckets->entries[index] = (NsBucketEntry){cell, buckets->firsts[cell]};
        buckets->firsts[cell] = index;
    }
}

static int list_cell(const NsBuckets *buckets, int cell, int count)
{
    for (int i = buckets->firsts[cell]; i != NONE; i = buckets->entries[i].next) {
        buckets->found[count++] = i;
    }
    return count;
}

int ns_buckets_search(const NsBuckets *buckets, NsBox box)
{
    const int west = line_of(buckets, box.min.x);
    const int east = line_of(buckets, box.max.x);
    const int south = line_of(buckets, box.min.y);
    const int north = line_of(buckets, box.max.y);
    int count = 0;
    const int side = buckets->side;
    if (east - west < NS_LANES && north - south < ROWS_AT_ONCE && east >= west && north >= south &&
        (west & (side - 1)) + NS_LANES <= side) {
        /* Most cells are empty, and a loop over them could not be predicted. */
        unsigned occupied = 0;
        for (int row = 0; row < ROWS_AT_ONCE; row++) {
            const NsLaneMask firsts =
                (NsLaneMask)ns_lanes_at(&buckets->firsts[cell_at(buckets, west, south + row)]);
            occupied |= (ns_lanes_bits(firsts != NONE) & ((2u << (east - west)) - 1))
                        << row * NS_LANES;
        }
        for (occupied &= (1u << (north - south + 1) * NS_LANES) - 1; occupied != 0;) {
            const int bit = ns_next_lane(&occupied);
            count = list_cell(
                buckets, cell_at(buckets, west + bit % NS_LANES, south + bit / NS_LANES), count);
        }
        return count;
    }
    for (int row = south; row <= north && row < south + buckets->side; row++) {
        for (int column = west; column <= east && column < west + buckets->side; column++) {
            count = list_cell(buckets, cell_at(buckets, column, row), count);
        }
    }
    return count;
}
