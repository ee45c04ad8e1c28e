#include "nav/plan/aas_goal.h"

static const float NUDGE_U = 4.0f, DROP_U = 50.0f;
static const float HANGING_U = 21.0f; /* above the ground, a place is in mid-air */
static const float FLIGHT_STEP_S = 0.1f;
static const float GROUND_NORMAL_Z_MIN = 0.7f;
/* A player whose feet are within these of a goal's touches it. */
static const float TOUCH_U = 28.0f, TOUCH_HEIGHT_U = 40.0f;
static const NsBox WITHIN_REACH = {{-28.0f, -28.0f, -21.0f}, {28.0f, 28.0f, 37.0f}}; /* crouched */
enum { NUDGES = 5, FLIGHT_STEPS = 30, SAMPLES_PER_STEP = 8, SLIDES_MAX = 3 };

static NsAasGoal nearest_fit(const NsAas *aas, NsVec3 feet)
{
    for (int up = 0; up < NUDGES; up++) {
        for (int out = 0; out < NUDGES; out++) {
            for (int i = 0; i < (out > 0 ? 9 : 1); i++) {
                const int east = out * (i / 3 - 1);
                const int north = out * (i % 3 - 1);
                const NsVec3 tried =
                    ns_along(feet, ns_vec((float)east, (float)north, (float)up), NUDGE_U);
                const int area = ns_aas_area_at(aas, tried);
                if (area != NS_AAS_SOLID) {
                    return (NsAasGoal){area, tried};
                }
            }
        }
    }
    return (NsAasGoal){NS_AAS_SOLID, feet};
}

static bool passes_through(NsBox box, NsVec3 from, NsVec3 to, NsVec3 *at)
{
    for (int i = 1; i <= SAMPLES_PER_STEP; i++) {
        *at = ns_lerp(from, to, (float)i / SAMPLES_PER_STEP);
        if (ns_box_contains(box, *at)) {
            return true;
        }
    }
    return false;
}

NsAasHit ns_aas_flight(const NsAas *aas, NsVec3 feet, NsVec3 *velocity, float gravity_u_per_s2,
                       const NsBox *passes)
{
    for (int step = 0; step < FLIGHT_STEPS; step++) {
        velocity->z -= gravity_u_per_s2 * FLIGHT_STEP_S;
        NsVec3 way = ns_scale(*velocity, FLIGHT_STEP_S);
        for (int slide = 0; slide < SLIDES_MAX; slide++) {
            NsAasHit hit = ns_aas_trace(aas, feet, ns_add(feet, way), false);
            NsVec3 at;
            if (passes != NULL && passes_through(*passes, feet, hit.position, &at)) {
                return (NsAasHit){.position = at, .stopped = true};
            }
            if (hit.starts_inside || hit.normal.z >= GROUND_NORMAL_Z_MIN) {
                return hit;
            }
            way = ns_sub(ns_add(feet, way), hit.position);
            way = ns_along(way, hit.normal, -ns_dot(way, hit.normal));
            *velocity = ns_along(*velocity, hit.normal, -ns_dot(*velocity, hit.normal));
            feet = hit.position;
            if (!hit.stopped) {
                break;
            }
        }
    }
    return (NsAasHit){.position = feet};
}

/* The largest of those that lie in it. */
static int area_of_pad(const NsAas *aas, const NsTrigger *pad)
{
    const NsBox reach = ns_box_grown(pad->volume.bounds, 0.0f, TOUCH_HEIGHT_U);
    int largest = NS_AAS_SOLID;
    float largest_u3 = -1.0f;
    for (int i = 1; i < aas->area_count; i++) {
        const NsAasArea *area = &aas->areas[i];
        if ((area->contents & NS_AAS_JUMP_PAD) && area->links.count > 0 &&
            ns_box_overlaps(area->bounds, reach)) {
            const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
            largest = size.x * size.y * size.z > largest_u3 ? i : largest;
            largest_u3 = ns_max(largest_u3, size.x * size.y * size.z);
        }
    }
    return largest;
}

static int pad_that_passes(const NsAas *aas, const NsMap *map, float gravity_u_per_s2, NsVec3 feet)
{
    const NsBox touching = ns_box_grown(ns_box(feet, feet), TOUCH_U, TOUCH_HEIGHT_U);
    for (int i = 0; i < map->triggers.count; i++) {
        const NsTrigger *pad = &map->triggers.items[i];
        if (pad->kind != NS_TRIGGER_PUSH) {
            continue;
        }
        const NsVec3 centre =
            ns_raised(ns_box_centre(pad->volume.bounds), -NS_QUAKE3_ORIGIN_HEIGHT_U);
        const NsAasHit ground =
            ns_aas_trace(aas, ns_raised(centre, 2 * NS_QUAKE3_ORIGIN_HEIGHT_U), centre, true);
        NsVec3 velocity = pad->velocity;
        const NsAasHit end = ns_aas_flight(aas, ground.starts_inside ? centre : ground.position,
                                           &velocity, gravity_u_per_s2, &touching);
        if (ns_box_contains(touching, end.position)) {
            return area_of_pad(aas, pad);
        }
    }
    return NS_AAS_SOLID;
}

NsAasGoal ns_aas_goal(const NsAas *aas, const NsMap *map, float gravity_u_per_s2, NsVec3 feet)
{
    NsAasGoal goal = nearest_fit(aas, feet);
    if (goal.area == NS_AAS_SOLID) {
        return (NsAasGoal){ns_aas_ground_area_in(aas, ns_box_moved(WITHIN_REACH, feet)), feet};
    }
    const NsVec3 start = ns_raised(goal.feet, 0.25f);
    const NsAasHit ground = ns_aas_trace(aas, start, ns_raised(start, -DROP_U), true);
    const int pad = ground.position.z < feet.z - HANGING_U && !aas->areas[goal.area].liquid
                        ? pad_that_passes(aas, map, gravity_u_per_s2, feet)
                        : NS_AAS_SOLID;
    if (pad != NS_AAS_SOLID) {
        return (NsAasGoal){pad, feet};
    }
    const int area = ns_aas_area_at(aas, ground.position);
    return ground.stopped && !ground.starts_inside && area != NS_AAS_SOLID
               ? (NsAasGoal){area, ground.position}
               : goal;
}
