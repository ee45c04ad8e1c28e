#include "nav/space/walk_search.h"

#include "nav/base/hash.h"

/* The floor of a large room. */
enum { PLACES_MAX = 1 << 15, SLOTS = 2 * PLACES_MAX };

static bool go(const NsWalkSearch *search, NsVec3 *feet, NsVec3 to)
{
    const NsAgent *agent = search->agent;
    const float half_width_u =
        agent->half_width_u - (search->squeezes ? ns_walk_pace_u(agent) / 2 : 0.0f);
    NsSweep sweep = ns_sweep(ns_hull(half_width_u, 0.0f, agent->crouch_height_u), *feet, to);
    sweep.round = true;
    const NsHit hit = ns_world_sweep_trees(search->world, &sweep);
    *feet = hit.starts_inside ? *feet : ns_hit_position(hit, *feet, to);
    return !ns_hit_something(hit);
}

/* Up, across, and down onto something. */
static bool pace(const NsWalkSearch *search, NsVec3 *feet, NsVec3 offset)
{
    const float climb_u = search->agent->step_u + 2 * NS_SKIN_U;
    const float lowest_z = feet->z - climb_u;
    go(search, feet, ns_raised(*feet, climb_u));
    return go(search, feet, ns_add(*feet, offset)) &&
           !go(search, feet, ns_vec(feet->x, feet->y, lowest_z));
}

/* The slot that holds this place, or else the empty one that would. */
static uint64_t *slot_of(uint64_t *slots, const NsWalkSearch *search, NsVec3 feet, uint64_t *key)
{
    const NsVec3 offset = ns_sub(feet, search->visited.items[0]);
    const float pace_u = ns_walk_pace_u(search->agent);
    *key = ns_hash_word(ns_hash_word(ns_hash_word(0, (uint64_t)lroundf(offset.x / pace_u)),
                                     (uint64_t)lroundf(offset.y / pace_u)),
                        (uint64_t)lroundf(2 * offset.z / search->agent->crouch_height_u)) |
           (uint64_t)1 << 63;
    size_t at = *key % SLOTS;
    while (slots[at] != 0 && slots[at] != *key) {
        at = (at + 1) % SLOTS;
    }
    return &slots[at];
}

bool ns_walk_may_arrive(NsWalkSearch *search, NsVec3 from)
{
    const float pace_u = ns_walk_pace_u(search->agent);
    const NsVec3 offsets[] = {{pace_u, 0, 0}, {0, pace_u, 0}, {-pace_u, 0, 0}, {0, -pace_u, 0}};
    uint64_t *slots = NS_NEW(uint64_t, SLOTS);
    search->visited.count = 0;
    NS_PUSH(search->visited, from);
    bool may_arrive = false;
    for (int head = 0; head < search->visited.count && !may_arrive; head++) {
        const NsVec3 here = search->visited.items[head];
        may_arrive =
            search->has_arrived(search->context, here) || search->visited.count > PLACES_MAX;
        for (int i = 0; i < NS_COUNT_OF(offsets); i++) {
            const NsVec3 level = ns_add(here, offsets[i]);
            NsVec3 feet = here;
            uint64_t key = 0;
            if ((search->within != NULL && !ns_box_contains(*search->within, level)) ||
                *slot_of(slots, search, level, &key) != 0 || !pace(search, &feet, offsets[i])) {
                continue;
            }
            uint64_t *slot = slot_of(slots, search, feet, &key);
            if (*slot == 0) {
                *slot = key;
                NS_PUSH(search->visited, feet);
            }
        }
    }
    free(slots);
    return may_arrive;
}
