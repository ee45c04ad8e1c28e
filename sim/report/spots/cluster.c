/* Episodes are binned into small cells. The busiest cell that no spot reaches becomes the centre of
 * a new one, and each cell goes to the nearest centre. Spots never grow, so they cannot chain. */
#include "sim/report/spots/episodes.h"

static const float CELL_WIDTH_U = 32.0f;
static const float CELL_HEIGHT_U = 16.0f;

/* Whole numbers sum alike in any order, so the order of the arms cannot move a centre. */
static const float STEPS_PER_U = 64.0f;

/* A key holds z, x and y, each in this many bits. */
enum { AXIS_BITS = 20 };

/* Episodes are listed as cells of their own until this many more are waiting to be merged. */
enum { UNMERGED_MIN = 1 << 14 };

typedef struct NsSpotCell {
    int64_t key;
    double steps[3]; /* the sum of its episodes' positions */
    int map, episodes, bots;
    int first_visitor, last_visitor;
    NsVec3 middle; /* of its episodes */
    int spot;
    float spot_distance_u;
} Cell;

/* Those of one map, by key. */
typedef struct Cells {
    Cell *items;
    int count;
} Cells;

typedef struct Peak {
    int nearby_bots, bots, cell;
} Peak;

static int64_t key_step(int x, int y, int z)
{
    return ((int64_t)z * (1 << AXIS_BITS) + x) * (1 << AXIS_BITS) + y;
}

static int64_t key_of(NsVec3 point)
{
    return key_step((int)floorf(point.x / CELL_WIDTH_U), (int)floorf(point.y / CELL_WIDTH_U),
                    (int)floorf(point.z / CELL_HEIGHT_U));
}

static int order_places(const void *first, const void *second)
{
    const Cell *a = first;
    const Cell *b = second;
    return a->map != b->map ? NS_ORDER(a->map, b->map) : NS_ORDER(a->key, b->key);
}

/* Where both visitors tie as well, either order gives the same sum. */
static int order_cells(const void *first, const void *second)
{
    const Cell *a = first;
    const Cell *b = second;
    const int order = order_places(a, b);
    return order != 0                             ? order
           : a->first_visitor != b->first_visitor ? NS_ORDER(a->first_visitor, b->first_visitor)
                                                  : NS_ORDER(a->last_visitor, b->last_visitor);
}

static int order_peaks(const void *first, const void *second)
{
    const Peak *a = first;
    const Peak *b = second;
    return a->nearby_bots != b->nearby_bots ? NS_ORDER(b->nearby_bots, a->nearby_bots)
           : a->bots != b->bots             ? NS_ORDER(b->bots, a->bots)
                                            : NS_ORDER(a->cell, b->cell);
}

static Cell cell_of(const NsSpots *spots, const NsEpisode *episode)
{
    const NsVec3 scaled = ns_scale(episode->event->position, STEPS_PER_U);
    return (Cell){.key = key_of(episode->event->position),
                  .steps = {roundf(scaled.x), roundf(scaled.y), roundf(scaled.z)},
                  .map = spots->results->pairs.items[episode->event->pair].map,
                  .episodes = 1,
                  .bots = 1,
                  .first_visitor = episode->visitor,
                  .last_visitor = episode->visitor,
                  .spot = -1,
                  .spot_distance_u = INFINITY};
}

static void merge(NsSpotCells *cells)
{
    ns_sort(cells->items, cells->count, sizeof(Cell), order_cells);
    int kept = 0;
    for (int i = 0; i < cells->count; i++) {
        const Cell *next = &cells->items[i];
        if (kept == 0 || order_places(&cells->items[kept - 1], next) != 0) {
            cells->items[kept++] = *next;
            continue;
        }
        Cell *cell = &cells->items[kept - 1];
        for (int axis = 0; axis < 3; axis++) {
            cell->steps[axis] += next->steps[axis];
        }
        cell->episodes += next->episodes;
        cell->bots += next->bots - (next->first_visitor == cell->last_visitor);
        cell->last_visitor = next->last_visitor;
    }
    cells->count = cells->merged_count = kept;
}

void ns_spot_cells_add(NsSpotCells *cells, const NsSpots *spots, const NsEpisode *episode)
{
    NS_PUSH(*cells, cell_of(spots, episode));
    if (cells->count > 2 * cells->merged_count + UNMERGED_MIN) {
        merge(cells);
    }
}

static int first_from(const Cells *cells, int64_t key)
{
    int low = 0;
    for (int high = cells->count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (cells->items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Peak *rank_cells(const Cells *cells)
{
    Peak *peaks = NS_NEW(Peak, cells->count);
    for (int i = 0; i < cells->count; i++) {
        peaks[i] = (Peak){0, cells->items[i].bots, i};
    }
    for (int row = 0; row < 9; row++) {
        const int64_t step = key_step(row % 3 - 1, 0, row / 3 - 1);
        for (int i = 0, from = 0; i < cells->count; i++) {
            const int64_t key = cells->items[i].key + step;
            while (from < cells->count && cells->items[from].key < key - 1) {
                from++;
            }
            for (int k = from; k < cells->count && cells->items[k].key <= key + 1; k++) {
                peaks[i].nearby_bots += cells->items[k].bots;
            }
        }
    }
    ns_sort(peaks, cells->count, sizeof *peaks, order_peaks);
    return peaks;
}

static void claim_cells(Cells *cells, Cell centre, int spot, float radius_u, float rise_u)
{
    const int across = (int)ceilf(radius_u / CELL_WIDTH_U);
    const int up = (int)ceilf(rise_u / CELL_HEIGHT_U);
    for (int z = -up; z <= up; z++) {
        for (int x = -across; x <= across; x++) {
            const int64_t key = centre.key + key_step(x, 0, z);
            for (int i = first_from(cells, key - across);
                 i < cells->count && cells->items[i].key <= key + across; i++) {
                Cell *cell = &cells->items[i];
                const float distance_u = ns_distance(cell->middle, centre.middle);
                if (distance_u < cell->spot_distance_u &&
                    ns_distance_2d(cell->middle, centre.middle) <= radius_u &&
                    fabsf(cell->middle.z - centre.middle.z) <= rise_u) {
                    cell->spot = spot;
                    cell->spot_distance_u = distance_u;
                }
            }
        }
    }
}

static void cluster_map(NsSpots *spots, Cells cells)
{
    const int map = cells.items->map;
    const float scale = ns_spot_scale(spots->results);
    const float rise_u =
        scale * NS_SPOT_RISE_HEIGHTS * spots->results->maps.items[map].agent_height_u;
    for (Cell *cell = cells.items; cell < cells.items + cells.count; cell++) {
        cell->middle = ns_scale(ns_vec((float)(cell->steps[0] / cell->episodes),
                                       (float)(cell->steps[1] / cell->episodes),
                                       (float)(cell->steps[2] / cell->episodes)),
                                1 / STEPS_PER_U);
    }
    Peak *peaks = rank_cells(&cells);
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.items[peaks[i].cell];
        if (cell.spot < 0) {
            claim_cells(&cells, cell, spots->list.count, scale * NS_SPOT_RADIUS_U, rise_u);
            NS_PUSH(spots->list, ((NsSpot){.map = map, .centre = cell.middle}));
        }
    }
    free(peaks);
}

void ns_spot_cells_cluster(NsSpotCells *cells, NsSpots *spots)
{
    merge(cells);
    for (int first = 0, end = 1; end <= cells->count; end++) {
        if (end == cells->count || cells->items[end].map != cells->items[first].map) {
            cluster_map(spots, (Cells){cells->items + first, end - first});
            first = end;
        }
    }
}

int ns_spot_of(const NsSpotCells *cells, const NsSpots *spots, const NsEpisode *episode)
{
    const Cell wanted = cell_of(spots, episode);
    const Cell *cell =
        bsearch(&wanted, cells->items, (size_t)cells->count, sizeof wanted, order_places);
    return cell->spot;
}

void ns_spot_cells_count(const NsSpotCells *cells, int *episodes)
{
    for (int i = 0; i < cells->count; i++) {
        episodes[cells->items[i].spot] += cells->items[i].episodes;
    }
}
