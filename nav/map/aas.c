#include "nav/map/aas.h"

#include <stdlib.h>

#include "nav/map/aas_cache.h"

NsAas *ns_aas_create(void)
{
    NsAas *aas = NS_NEW(NsAas, 1);
    aas->cache = NS_NEW(NsAasCache, 1);
    aas->cache->drop_nodes = ns_allocated(malloc(NS_AAS_DROP_NODES_MAX * sizeof(NsAasNode)));
    pthread_mutex_init(&aas->cache->lock, NULL);
    pthread_mutex_init(&aas->cache->subtree_lock, NULL);
    return aas;
}

void ns_aas_free(NsAas *aas)
{
    if (aas != NULL) {
        pthread_mutex_destroy(&aas->cache->lock);
        pthread_mutex_destroy(&aas->cache->subtree_lock);
        ns_arena_free(&aas->cache->arena);
        ns_arena_free(&aas->cache->subtree_arena);
        free(aas->cache->drop_nodes);
        free(aas->cache);
        free(aas->links.items);
        free(aas->nodes);
        free(aas->areas);
        free(aas);
    }
}

const char *ns_travel_name(NsTravel travel)
{
    static const char *const NAMES[NS_TRAVEL_COUNT] = {
        "unknown",     "invalid",   "walk",           "crouch",   "barrier_jump",
        "jump",        "ladder",    "walk_off_ledge", "swim",     "water_jump",
        "teleport",    "elevator",  "rocket_jump",    "bfg_jump", "grapple_hook",
        "double_jump", "ramp_jump", "strafe_jump",    "jump_pad", "func_bob"};
    return NAMES[travel];
}

static inline float height_over(const NsAasNode *node, NsVec3 point)
{
    return ns_dot(node->plane.normal, point) - node->plane.distance_u;
}

int ns_aas_area_at(const NsAas *aas, NsVec3 feet)
{
    int node = 1;
    while (node > 0) {
        node = aas->nodes[node].children[height_over(&aas->nodes[node], feet) <= 0.0f];
    }
    return -node;
}

static int ground_area_under(const NsAas *aas, int index, NsVec3 centre, NsVec3 half)
{
    if (index <= 0) {
        return aas->areas[-index].grounded || aas->areas[-index].liquid ? -index : NS_AAS_SOLID;
    }
    const NsAasNode *node = &aas->nodes[index];
    const NsVec3 normal = node->plane.normal;
    const float reach_u =
        fabsf(normal.x) * half.x + fabsf(normal.y) * half.y + fabsf(normal.z) * half.z;
    const int in_front = height_over(node, centre) >= -reach_u
                             ? ground_area_under(aas, node->children[0], centre, half)
                             : NS_AAS_SOLID;
    return in_front == NS_AAS_SOLID && height_over(node, centre) < reach_u
               ? ground_area_under(aas, node->children[1], centre, half)
               : in_front;
}

int ns_aas_ground_area_in(const NsAas *aas, NsBox box)
{
    return ground_area_under(aas, 1, ns_box_centre(box), ns_scale(ns_sub(box.max, box.min), 0.5f));
}

/* The part of a line that lies under one node, as shares of the whole. */
typedef struct Piece {
    int node;
    int entered_by; /* the node whose plane it starts on, or 0 */
    float begin, end;
} Piece;

/* Goes through the leaves that a line meets, nearest first. */
typedef struct Walk {
    const NsAas *aas;
    NsVec3 from, way;
    int pending;
    Piece pieces[NS_AAS_DEPTH_MAX + 1];
} Walk;

static inline void begin_walk(Walk *walk, const NsAas *aas, NsVec3 from, NsVec3 to)
{
    walk->aas = aas;
    walk->from = from;
    walk->way = ns_sub(to, from);
    walk->pieces[0] = (Piece){1, 0, 0.0f, 1.0f};
    walk->pending = 1;
}

/* There must be one pending. */
static inline Piece next_leaf(Walk *walk)
{
    Piece piece = walk->pieces[--walk->pending];
    while (piece.node > 0) {
        const NsAasNode *node = &walk->aas->nodes[piece.node];
        const float from_u = height_over(node, walk->from);
        const float gain_u = ns_dot(node->plane.normal, walk->way);
        const bool begins_behind = from_u + gain_u * piece.begin < 0.0f;
        if (begins_behind != (from_u + gain_u * piece.end < 0.0f)) {
            const float crossing = ns_clamp(-from_u / gain_u, piece.begin, piece.end);
            walk->pieces[walk->pending++] =
                (Piece){node->children[!begins_behind], piece.node, crossing, piece.end};
            piece.end = crossing;
        }
        piece.node = node->children[begins_behind];
    }
    return piece;
}

int ns_aas_areas_along(const NsAas *aas, NsVec3 from, NsVec3 to, int *areas, NsVec3 *entries,
                       int capacity)
{
    Walk walk;
    int count = 0;
    for (begin_walk(&walk, aas, from, to); walk.pending > 0 && count < capacity;) {
        const Piece leaf = next_leaf(&walk);
        if (leaf.node != NS_AAS_SOLID) {
            if (entries != NULL) {
                entries[count] = ns_along(from, walk.way, leaf.begin);
            }
            areas[count++] = -leaf.node;
        }
    }
    return count;
}

NsAasHit ns_aas_trace(const NsAas *aas, NsVec3 from, NsVec3 to, bool crouched)
{
    Walk walk;
    for (begin_walk(&walk, aas, from, to); walk.pending > 0;) {
        const Piece leaf = next_leaf(&walk);
        if (leaf.node != NS_AAS_SOLID && (crouched || !aas->areas[-leaf.node].crouched)) {
            continue;
        }
        if (leaf.entered_by == 0) {
            return (NsAasHit){.position = from, .stopped = true, .starts_inside = true};
        }
        const NsVec3 normal = aas->nodes[leaf.entered_by].plane.normal;
        const float gain_u = ns_dot(normal, walk.way);
        const float share = ns_max(leaf.begin - NS_AAS_SKIN_U / fabsf(gain_u), 0.0f);
        return (NsAasHit){.position = ns_along(from, walk.way, share),
                          .normal = ns_scale(normal, gain_u > 0.0f ? -1.0f : 1.0f),
                          .stopped = true};
    }
    return (NsAasHit){.position = to};
}
