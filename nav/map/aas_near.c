#include "nav/map/aas_near.h"

#include <string.h>

#include "nav/base/hash.h"
#include "nav/map/aas_cache.h"

/* How far a start area is looked for: first straight up, then all round. */
static const float RISE_U = 4.0f, AROUND_U = 8.0f, AROUND_HEIGHT_U = 12.0f;
static const float FLOOR_CELL_U = 16.0f, TREE_CELL_U = 32.0f, HAIR_U = 0.01f;
static const float ROUNDING_U = 0.0625f; /* more than it can come to, at the edge of the world */
static const float HEIGHTS_PER_U = 128.0f;
enum { AREAS_NEAR_MAX = 10 };
/* A floor's entry is its cell's three numbers, then whether it is level, then its height. */
enum { AXIS_BITS = 13, HEIGHT_BITS = 24, LEVEL = 1 << HEIGHT_BITS, KEY_SHIFT = HEIGHT_BITS + 1 };
/* In the place of the height, where there is no level floor: one of these, or FIRST_TREE plus where
 * the cell's own tree is among the cache's `drop_nodes`. */
enum { NO_TREE, ALL_SOLID, ALL_OPEN, FIRST_TREE };
/* A drop cannot tell one area from another, so this stands for them all. */
enum { ANY_AREA = -1 };

/* The AAS's tree, less the planes that pass clear of one cell and the room round it. */
typedef struct NsAasSubtree {
    uint64_t key;
    const struct NsAasSubtree *next; /* in the same slot */
    bool has_links;
    NsAasNode nodes[];
} Subtree;

typedef struct Cell {
    uint64_t x, y, z;
} Cell;

typedef NS_LIST(NsAasNode) NodeList;

static Cell cell_at(NsVec3 point, float cell_u)
{
    const float per_u = 1 / cell_u;
    return (Cell){(uint32_t)((point.x + NS_COORDINATE_MAX_U) * per_u),
                  (uint32_t)((point.y + NS_COORDINATE_MAX_U) * per_u),
                  (uint32_t)((point.z + NS_COORDINATE_MAX_U) * per_u)};
}

static uint64_t key_of(Cell cell)
{
    return (cell.z << AXIS_BITS | cell.y) << AXIS_BITS | cell.x;
}

static uint64_t slot_of(Cell cell)
{
    return cell.x + 363 * cell.y + 50021 * cell.z;
}

/* With all that a drop from within it can reach. */
static NsBox column_of(Cell cell, float cell_u)
{
    const NsVec3 corner = ns_vec((float)cell.x * cell_u - NS_COORDINATE_MAX_U,
                                 (float)cell.y * cell_u - NS_COORDINATE_MAX_U,
                                 (float)cell.z * cell_u - NS_COORDINATE_MAX_U);
    return ns_box_grown(ns_box(ns_raised(corner, -NS_AAS_DROP_MAX_U),
                               ns_add(corner, ns_vec(cell_u, cell_u, cell_u))),
                        HAIR_U, HAIR_U);
}

static NsSpan heights_over(const NsAasNode *node, NsBox box)
{
    const NsVec3 normal = node->plane.normal;
    const NsVec3 half = ns_scale(ns_sub(box.max, box.min), 0.5f);
    const float middle_u = ns_dot(normal, ns_box_centre(box)) - node->plane.distance_u;
    const float reach_u =
        fabsf(normal.x) * half.x + fabsf(normal.y) * half.y + fabsf(normal.z) * half.z;
    return (NsSpan){middle_u - reach_u - HAIR_U / 4, middle_u + reach_u + HAIR_U / 4};
}

typedef struct Pruning {
    const NsAas *aas;
    NsBox box;
    bool is_for_drops;
    NodeList kept;
    bool has_links;
} Pruning;

static bool are_alike(const NsAasNode *nodes, int a, int b)
{
    return a <= 0 || b <= 0 ? a == b
                            : ns_within(nodes[a].plane.normal, nodes[b].plane.normal, 0.0f) &&
                                  nodes[a].plane.distance_u == nodes[b].plane.distance_u &&
                                  are_alike(nodes, nodes[a].children[0], nodes[b].children[0]) &&
                                  are_alike(nodes, nodes[a].children[1], nodes[b].children[1]);
}

/* Returns what stands in the place of `index`. */
static int prune(Pruning *pruning, int index)
{
    NodeList *kept = &pruning->kept;
    while (index > 0) {
        const NsAasNode *node = &pruning->aas->nodes[index];
        const NsSpan heights = heights_over(node, pruning->box);
        if (heights.low > 0.0f || heights.high < 0.0f) {
            index = node->children[heights.high < 0.0f];
            continue;
        }
        const int copy = kept->count;
        NS_PUSH(*kept, *node);
        const int front = prune(pruning, node->children[0]);
        const int back = prune(pruning, node->children[1]);
        if (front == back && (front == NS_AAS_SOLID || pruning->is_for_drops)) {
            kept->count = copy;
            return front;
        }
        /* A drop never crosses an upright plane. */
        if (pruning->is_for_drops && node->plane.normal.z == 0.0f &&
            are_alike(kept->items, front, back)) {
            kept->items[copy] = kept->items[front];
            kept->count = back;
            return copy;
        }
        kept->items[copy] = (NsAasNode){node->plane, {front, back}};
        return copy;
    }
    pruning->has_links |= pruning->aas->areas[-index].links.count > 0;
    return pruning->is_for_drops && index != NS_AAS_SOLID ? ANY_AREA : index;
}

/* Its root is node 1, as in an AAS. Release with free(items). */
static NodeList pruned(Pruning *pruning)
{
    NS_PUSH(pruning->kept, (NsAasNode){0});
    const int root = prune(pruning, 1);
    if (root <= 0) {
        NS_PUSH(pruning->kept, ((NsAasNode){.children = {root, root}}));
    }
    return pruning->kept;
}

/* Two threads may each add the same one, which does no harm. */
__attribute__((noinline)) static const Subtree *add_subtree(const NsAas *aas, Cell cell)
{
    NsAasCache *cache = aas->cache;
    Pruning pruning = {.aas = aas,
                       .box = ns_box_grown(column_of(cell, TREE_CELL_U), AROUND_U + 1.0f, 1.0f)};
    pruning.box.max.z += AROUND_HEIGHT_U;
    const NodeList kept = pruned(&pruning);
    const size_t size = (size_t)kept.count * sizeof *kept.items;
    pthread_mutex_lock(&cache->subtree_lock);
    Subtree *subtree = ns_arena_allocate(&cache->subtree_arena, 1, sizeof *subtree + size);
    _Atomic(const Subtree *) *slot = &cache->subtrees[slot_of(cell) % NS_AAS_SUBTREE_SLOTS];
    *subtree = (Subtree){key_of(cell), *slot, pruning.has_links};
    memcpy(subtree->nodes, kept.items, size);
    *slot = subtree;
    pthread_mutex_unlock(&cache->subtree_lock);
    free(kept.items);
    return subtree;
}

/* The point must be in range. */
static const Subtree *subtree_round(const NsAas *aas, NsVec3 point)
{
    const Cell cell = cell_at(point, TREE_CELL_U);
    const Subtree *subtree = aas->cache->subtrees[slot_of(cell) % NS_AAS_SUBTREE_SLOTS];
    while (subtree != NULL && subtree->key != key_of(cell)) {
        subtree = subtree->next;
    }
    return subtree != NULL ? subtree : add_subtree(aas, cell);
}

/* All that the questions below read of an AAS. */
static NsAas view_of(const NsAas *aas, const Subtree *subtree)
{
    return (NsAas){.areas = aas->areas, .nodes = (NsAasNode *)subtree->nodes};
}

/* Cells along one wall or slope have the same tree, which is kept once. */
static uint32_t keep_drop_tree(NsAasCache *cache, const NsAasNode *nodes, int count)
{
    const size_t size = (size_t)count * sizeof *nodes;
    int *root = &cache->drop_roots[ns_hash_bytes(0, nodes, size) % NS_AAS_DROP_ROOT_SLOTS];
    pthread_mutex_lock(&cache->subtree_lock);
    if (*root == 0 || *root + count > cache->drop_node_count + 1 ||
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are wanted */
        memcmp(&cache->drop_nodes[*root], nodes, size) != 0) {
        *root =
            cache->drop_node_count + count < NS_AAS_DROP_NODES_MAX ? cache->drop_node_count + 1 : 0;
        if (*root != 0) {
            memcpy(&cache->drop_nodes[*root], nodes, size);
            cache->drop_node_count += count;
        }
    }
    const uint32_t floor = *root != 0 ? FIRST_TREE + (uint32_t)*root - 1 : NO_TREE;
    pthread_mutex_unlock(&cache->subtree_lock);
    return floor;
}

/* Cuts `near` down further, for the drops within `column`. Returns the low bits of their entry. */
static uint32_t add_drop_tree(NsAasCache *cache, const NsAas *near, NsBox column)
{
    Pruning pruning = {
        .aas = near, .box = ns_box_grown(column, ROUNDING_U, ROUNDING_U), .is_for_drops = true};
    const NodeList kept = pruned(&pruning);
    const int *children = kept.items[1].children;
    const uint32_t floor = children[0] != children[1]
                               ? keep_drop_tree(cache, &kept.items[1], kept.count - 1)
                           : children[0] == NS_AAS_SOLID ? ALL_SOLID
                                                         : ALL_OPEN;
    free(kept.items);
    return floor;
}

static bool is_all(const NsAas *aas, int index, const NsBox *box, bool solid)
{
    if (index <= 0) {
        return (index == NS_AAS_SOLID) == solid;
    }
    const NsAasNode *node = &aas->nodes[index];
    const NsSpan heights = heights_over(node, *box);
    return (heights.high < 0.0f || is_all(aas, node->children[0], box, solid)) &&
           (heights.low > 0.0f || is_all(aas, node->children[1], box, solid));
}

static float height_in(uint64_t entry)
{
    return (float)(entry % LEVEL) / HEIGHTS_PER_U - NS_COORDINATE_MAX_U;
}

/* The low bits of a floor's entry. */
__attribute__((noinline)) static uint64_t survey(const NsAas *aas, NsVec3 point)
{
    const NsAas near = view_of(aas, subtree_round(aas, point));
    const NsBox box = column_of(cell_at(point, FLOOR_CELL_U), FLOOR_CELL_U);
    const NsVec3 middle = ns_box_centre(box);
    const NsAasHit hit =
        ns_aas_trace(&near, ns_at_height(middle, box.max.z), ns_at_height(middle, box.min.z), true);
    if (hit.normal.z != 1.0f || !ns_in_range(hit.position)) {
        return add_drop_tree(aas->cache, &near, box);
    }
    const uint64_t height = (uint64_t)fmax(
        ((double)hit.position.z - NS_AAS_SKIN_U + NS_COORDINATE_MAX_U) * HEIGHTS_PER_U + 0.5, 0);
    const float floor_z = height_in(height);
    const NsBox air = ns_box(ns_at_height(box.min, floor_z + HAIR_U), box.max);
    const NsBox ground =
        ns_box(ns_at_height(box.min, floor_z - HAIR_U), ns_at_height(box.max, floor_z - HAIR_U));
    return is_all(&near, 1, &air, false) && is_all(&near, 1, &ground, true)
               ? LEVEL | height
               : add_drop_tree(aas->cache, &near, box);
}

/* The low bits of the entry for a point that is in range. */
static inline uint32_t floor_under(const NsAas *aas, NsVec3 point)
{
    const Cell cell = cell_at(point, FLOOR_CELL_U);
    const uint64_t key = key_of(cell) << KEY_SHIFT;
    _Atomic uint64_t *slot = &aas->cache->floors[slot_of(cell) % NS_AAS_FLOOR_SLOTS];
    uint64_t entry = atomic_load_explicit(slot, memory_order_acquire);
    if ((entry ^ key) >> KEY_SHIFT != 0 || entry == 0) {
        entry = key | survey(aas, point);
        atomic_store_explicit(slot, entry, memory_order_release);
    }
    return (uint32_t)(entry ^ key);
}

NsAasHit ns_aas_drop(const NsAas *aas, NsVec3 from, float depth_u)
{
    const NsVec3 to = ns_raised(from, -depth_u);
    if (!ns_in_range(from)) {
        return ns_aas_trace(aas, from, to, true);
    }
    const uint32_t floor = floor_under(aas, from);
    if (floor == ALL_SOLID) {
        return (NsAasHit){.position = from, .stopped = true, .starts_inside = true};
    }
    const float floor_z = floor & LEVEL ? height_in(floor) : -INFINITY;
    if (floor >= FIRST_TREE && floor < LEVEL) {
        const NsAas own = {.nodes = &aas->cache->drop_nodes[floor - FIRST_TREE]};
        return ns_aas_trace(&own, from, to, true);
    }
    if (floor == NO_TREE || from.z <= floor_z) {
        const NsAas near = view_of(aas, subtree_round(aas, from));
        return ns_aas_trace(&near, from, to, true);
    }
    return to.z >= floor_z
               ? (NsAasHit){.position = to}
               : (NsAasHit){.position = ns_at_height(from, ns_min(floor_z + NS_AAS_SKIN_U, from.z)),
                            .normal = {0.0f, 0.0f, 1.0f},
                            .stopped = true};
}

int ns_aas_skip_level_drops(const NsAas *aas, const NsAasRow *row, int first, float rest_z)
{
    int i = first;
    for (; i <= row->last; i++) {
        const NsVec3 from = ns_aas_row_point(row, i);
        const uint32_t floor = ns_in_range(from) ? floor_under(aas, from) : NO_TREE;
        if (floor != ALL_SOLID &&
            !((floor & LEVEL) && height_in(floor) + NS_AAS_SKIN_U == rest_z)) {
            break;
        }
    }
    return i;
}

typedef struct Nearest {
    int area, any_area;
    float distance_u;
} Nearest;

static void look_along(const NsAas *aas, NsVec3 feet, NsVec3 way, Nearest *nearest)
{
    int areas[AREAS_NEAR_MAX];
    NsVec3 entries[AREAS_NEAR_MAX];
    const int count =
        ns_aas_areas_along(aas, feet, ns_add(feet, way), areas, entries, AREAS_NEAR_MAX);
    for (int i = 0; i < count; i++) {
        const float distance_u = ns_distance(entries[i], feet);
        if (aas->areas[areas[i]].links.count > 0 && distance_u < nearest->distance_u) {
            nearest->area = areas[i];
            nearest->distance_u = distance_u;
        }
        nearest->any_area = nearest->any_area != NS_AAS_SOLID ? nearest->any_area : areas[i];
    }
}

int ns_aas_start_area(const NsAas *aas, NsVec3 feet)
{
    if (!ns_in_range(feet)) {
        return NS_AAS_SOLID;
    }
    const Subtree *subtree = subtree_round(aas, feet);
    const NsAas near = view_of(aas, subtree);
    Nearest nearest = {NS_AAS_SOLID, ns_aas_area_at(&near, feet), INFINITY};
    if (aas->areas[nearest.any_area].links.count > 0 ||
        (nearest.any_area != NS_AAS_SOLID && !subtree->has_links)) {
        return nearest.any_area;
    }
    look_along(&near, feet, ns_vec(0.0f, 0.0f, RISE_U), &nearest);
    for (int level = 1; level >= -1 && nearest.area == NS_AAS_SOLID; level--) {
        for (int i = 0; i < 9; i++) {
            const int east = 1 - i / 3;
            const int north = 1 - i % 3;
            look_along(&near, feet,
                       ns_vec(AROUND_U * (float)east, AROUND_U * (float)north,
                              AROUND_HEIGHT_U * (float)level),
                       &nearest);
        }
    }
    return nearest.area != NS_AAS_SOLID ? nearest.area : nearest.any_area;
}
