#include "sim/parts/bodies/quake3/sweeps.h"

#include "nav/space/clip.h"

static const float SKIN_U = 0.125f;

typedef void Visit(void *context, const NsQ3Near *near);

typedef struct Search {
    const NsQ3Surroundings *around;
    NsBox hull;
    NsVec3 offset;
    Visit *visit;
    void *context;
} Search;

NS_INLINE void show(const Search *search, const NsSolid *solid)
{
    const NsQ3Near near = {
        ns_box_for_origin(ns_box_moved(solid->bounds, search->offset), search->hull),
        search->hull,
        search->offset,
        solid->plane_count > 0 ? search->around->scene->world->planes.items + solid->first_plane
                               : NULL,
        solid->plane_count,
        solid->id};
    search->visit(search->context, &near);
}

static void show_from_tree(void *search, const NsSolid *solid)
{
    show(search, solid);
}

NS_INLINE void search_world(Search *search, NsBox room)
{
    const NsWorld *world = search->around->scene->world;
    const NsBox hull = search->around->hull;
    NsNearby *nearby = &search->around->body->nearby;
    if (!ns_nearby_cover(nearby, world, room, search->around->body->velocity)) {
        for (int layer = NS_LAYER_REAL; layer <= NS_LAYER_BODY; layer++) {
            search->hull = layer == NS_LAYER_BODY ? ns_world_inferred_hull(world, hull) : hull;
            ns_tree_visit(&world->layers[layer], room, show_from_tree, search);
        }
        return;
    }
    room = ns_box_for_signs(room);
    for (int i = 0; i < nearby->blocks; i++) {
        const NsNearbyBlock *block = &nearby->listed[i];
        const NsSigns met = ~NS_BOXES_APART(&block->bounds, room);
        if (i == nearby->real_blocks) {
            search->hull = ns_world_inferred_hull(world, hull);
        }
        for (unsigned lanes = ns_sign_bits(&met); lanes != 0;) {
            show(search, &world->shapes.items[block->ids[ns_next_lane(&lanes)]]);
        }
    }
}

NS_INLINE void show_box(const Search *search, int box)
{
    const NsScene *scene = search->around->scene;
    show(search, &(NsSolid){.bounds = scene->boxes[box], .id = scene->world->infos.count + box});
}

NS_INLINE void search_movables(Search *search, NsBox room)
{
    const NsScene *scene = search->around->scene;
    search->hull = search->around->hull;
    NsBoxSearch props = ns_box_search(scene->prop_set, room);
    for (int i = ns_box_search_next(&props); i >= 0; i = ns_box_search_next(&props)) {
        show_box(search, i);
    }
    const int *bodies = NULL;
    const int count = scene->bodies_collide ? ns_scene_bodies_in(scene, room, &bodies) : 0;
    for (int i = 0; i < count; i++) {
        if (bodies[i] != search->around->body->body) {
            show_box(search, scene->prop_count + bodies[i]);
        }
    }
    NsBoxSearch moving = ns_box_search(scene->moving.bounds, room);
    for (int i = ns_box_search_next(&moving); i >= 0; i = ns_box_search_next(&moving)) {
        const NsMovingSolid *solid = &scene->moving.items[i];
        search->offset = solid->offset;
        for (int piece = 0; piece < solid->volume.solid_count; piece++) {
            show(search, &scene->world->shapes.items[solid->volume.first_solid + piece]);
        }
    }
}

/* All that a hull meets while its feet keep to `region`. */
static NsBox room_for(const NsQ3Surroundings *around, NsBox region)
{
    return ns_box_grown(
        ns_box(ns_add(region.min, around->hull.min), ns_add(region.max, around->hull.max)),
        2 * SKIN_U, 2 * SKIN_U);
}

static inline void list(void *context, const NsQ3Near *near)
{
    NsQ3Surroundings *around = context;
    if (around->count < NS_Q3_NEAR_MAX) {
        around->near[around->count] = *near;
    }
    around->count++;
}

NS_HOT void ns_q3_survey(NsQ3Surroundings *around, const NsScene *scene, NsBody *body, NsVec3 reach)
{
    around->scene = scene;
    around->body = body;
    around->hull = ns_agent_hull(&body->profile->agent, body->crouched);
    around->region = ns_box(ns_sub(body->position, reach), ns_add(body->position, reach));
    around->count = 0;
    Search search = {around, around->hull, {0, 0, 0}, list, around};
    const NsBox room = room_for(around, around->region);
    search_world(&search, room);
    const int fixed = around->count;
    search_movables(&search, room);
    around->has_movables = around->count > fixed;
}

/* The share of a move that is behind all the planes so far. */
typedef struct Passage {
    float enter, leave;
    NsVec3 normal;
    bool starts_outside, ends_outside;
} Passage;

/* Takes the heights over one plane. False if that alone shows a miss. */
static inline bool cross(Passage *passage, float from_u, float to_u, NsVec3 normal)
{
    if (from_u > 0.0f) {
        if (to_u >= SKIN_U || to_u >= from_u) {
            return false;
        }
        const float share = ns_max((from_u - SKIN_U) / (from_u - to_u), 0.0f);
        if (share > passage->enter) {
            passage->enter = share;
            passage->normal = normal;
        }
        passage->starts_outside = true;
    } else if (to_u > 0.0f) {
        passage->leave = ns_min(passage->leave, (from_u + SKIN_U) / (from_u - to_u));
        passage->ends_outside = true;
    }
    return true;
}

static inline bool cross_bounds(Passage *passage, NsBox box, NsVec3 from, NsVec3 to)
{
    return cross(passage, box.min.x - from.x, box.min.x - to.x, ns_vec(-1, 0, 0)) &&
           cross(passage, from.x - box.max.x, to.x - box.max.x, ns_vec(1, 0, 0)) &&
           cross(passage, box.min.y - from.y, box.min.y - to.y, ns_vec(0, -1, 0)) &&
           cross(passage, from.y - box.max.y, to.y - box.max.y, ns_vec(0, 1, 0)) &&
           cross(passage, box.min.z - from.z, box.min.z - to.z, ns_vec(0, 0, -1)) &&
           cross(passage, from.z - box.max.z, to.z - box.max.z, ns_vec(0, 0, 1));
}

static inline bool cross_planes(Passage *passage, const NsQ3Near *near, NsVec3 from, NsVec3 to)
{
    from = ns_sub(from, near->offset);
    to = ns_sub(to, near->offset);
    for (int i = 0; i < near->plane_count; i++) {
        const NsVec3 normal = near->planes[i].normal;
        const float distance_u = ns_plane_for_box(near->planes[i], near->hull);
        if (!cross(passage, ns_dot(normal, from) - distance_u, ns_dot(normal, to) - distance_u,
                   normal)) {
            return false;
        }
    }
    return true;
}

typedef struct Move {
    const NsScene *scene;
    NsVec3 from, to;
    NsHit hit;
} Move;

/* Where planes tie, a brush gives one of its bounds, and a patch its own surface. */
static void clip(void *context, const NsQ3Near *near)
{
    Move *move = context;
    const NsWorld *world = move->scene->world;
    const bool is_patch = near->id < world->infos.count && world->infos.items[near->id].is_triangle;
    Passage passage = {.enter = -1.0f, .leave = 1.0f};
    if ((is_patch && !cross_planes(&passage, near, move->from, move->to)) ||
        !cross_bounds(&passage, near->bounds, move->from, move->to) ||
        (!is_patch && !cross_planes(&passage, near, move->from, move->to)) ||
        move->hit.starts_inside) {
        return;
    }
    if (!passage.starts_outside) {
        if (!passage.ends_outside && !is_patch) {
            move->hit = (NsHit){0.0f, {0.0f, 0.0f, 0.0f}, near->id, true};
        }
    } else if (passage.enter < passage.leave &&
               (passage.enter < move->hit.fraction ||
                (passage.enter == move->hit.fraction && near->id < move->hit.solid))) {
        move->hit = (NsHit){passage.enter, passage.normal, near->id, false};
    }
}

/* Whether one of its planes shows a miss, as most do; four at a time. */
NS_INLINE bool is_missed(const NsQ3Near *near, NsVec3 from, NsVec3 to)
{
    const NsSweep own = {.hull = near->hull};
    from = ns_sub(from, near->offset);
    to = ns_sub(to, near->offset);
    for (int i = 0; i < near->plane_count; i += NS_LANES) {
        const NsPlanes four = ns_planes_for_hull(near->planes + i, &own);
        const NsLanes from_u =
            four.x * from.x + four.y * from.y + four.z * from.z - four.distance_u;
        const NsLanes to_u = four.x * to.x + four.y * to.y + four.z * to.z - four.distance_u;
        if (ns_lanes_bits((from_u > 0.0f) & (to_u >= ns_lanes_min(from_u, ns_lanes_all(SKIN_U)))) !=
            0) {
            return true;
        }
    }
    return false;
}

__attribute__((noinline)) static void sweep_unlisted(const NsQ3Surroundings *around, Move *move)
{
    Search search = {around, around->hull, {0, 0, 0}, clip, move};
    const NsBox room = room_for(around, ns_box_between(move->from, move->to));
    search_world(&search, room);
    search_movables(&search, room);
}

NS_HOT NsHit ns_q3_sweep(NsQ3Surroundings *around, NsVec3 from, NsVec3 to)
{
    Move move = {around->scene, from, to, ns_no_hit()};
    if (around->count > NS_Q3_NEAR_MAX || !ns_box_contains(around->region, from) ||
        !ns_box_contains(around->region, to)) {
        sweep_unlisted(around, &move);
        return move.hit;
    }
    /* It can be stopped only by what it starts in, or ends nearer to and within a skin of. */
    const NsLanes start = ns_lanes_of(from);
    const NsLanes end = ns_lanes_of(to);
    const NsLanes low = ns_lanes_choose(end < start, end - SKIN_U, start);
    const NsLanes high = ns_lanes_choose(end > start, end + SKIN_U, start);
    for (int i = 0; i < around->count; i++) {
        const NsQ3Near *near = &around->near[i];
        /* The fourth lane holds whatever comes next. */
        const NsLaneMask apart =
            (ns_lanes_at(&near->bounds) > high) | (ns_lanes_at((const float *)near + 3) < low);
        if ((ns_lanes_bits(apart) & 7u) == 0 && !is_missed(near, from, to)) {
            clip(&move, near);
        }
    }
    return move.hit;
}
