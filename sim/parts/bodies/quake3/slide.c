#include "sim/parts/bodies/quake3/slide.h"

static const float REBOUND = 1.001f;
static const float SAME_SURFACE_COS = 0.99f;
static const float LEAVING_U_PER_S = 0.1f;
enum { SWEEPS_MAX = 4, SURFACES_MAX = 5 };

/* What a slide may not move into. */
typedef struct Surfaces {
    NsVec3 normals[SURFACES_MAX];
    int count;
} Surfaces;

/* Under gravity a body moves at its mean velocity over the tick, and is left with the final one. */
typedef struct Motion {
    NsVec3 mean, final;
} Motion;

NsVec3 ns_q3_deflect(NsVec3 velocity, NsVec3 normal)
{
    const float outward = ns_dot(velocity, normal);
    return ns_along(velocity, normal, outward < 0.0f ? -outward * REBOUND : -outward / REBOUND);
}

static Motion deflected(Motion motion, NsVec3 normal)
{
    return (Motion){ns_q3_deflect(motion.mean, normal), ns_q3_deflect(motion.final, normal)};
}

/* The first surface from `first` on that `velocity` does not leave, but for two that are dealt
 * with.
 */
static int next_in_the_way(const Surfaces *surfaces, NsVec3 velocity, int first, int a, int b)
{
    int i = first;
    while (i < surfaces->count &&
           (i == a || i == b || ns_dot(velocity, surfaces->normals[i]) >= LEAVING_U_PER_S)) {
        i++;
    }
    return i;
}

/* Along one surface or the crease between two. False in the corner of three. */
static bool steer_clear(const Surfaces *surfaces, Motion *motion)
{
    const int first = next_in_the_way(surfaces, motion->mean, 0, -1, -1);
    if (first == surfaces->count) {
        return true;
    }
    const NsVec3 normal = surfaces->normals[first];
    Motion clear = deflected(*motion, normal);
    for (int second = 0;
         (second = next_in_the_way(surfaces, clear.mean, second, first, -1)) < surfaces->count;
         second++) {
        clear = deflected(clear, surfaces->normals[second]);
        if (ns_dot(clear.mean, normal) < 0.0f) {
            const NsVec3 crease = ns_unit(ns_cross(normal, surfaces->normals[second]));
            clear = (Motion){ns_scale(crease, ns_dot(crease, motion->mean)),
                             ns_scale(crease, ns_dot(crease, motion->final))};
            if (next_in_the_way(surfaces, clear.mean, 0, first, second) < surfaces->count) {
                return false;
            }
        }
    }
    *motion = clear;
    return true;
}

static bool is_known(const Surfaces *surfaces, NsVec3 normal)
{
    bool known = false;
    for (int i = 0; i < surfaces->count; i++) {
        known |= ns_dot(normal, surfaces->normals[i]) > SAME_SURFACE_COS;
    }
    return known;
}

static void note_blocker(const NsQ3Slider *slider, NsHit hit)
{
    if (hit.normal.z < slider->body->profile->agent.ground_normal_z_min) {
        slider->body->blocker = hit.solid;
        slider->body->blocked_tick = slider->around.scene->tick;
    }
}

/* False if the body is brought to a halt, with `motion->mean` what it is left with. */
static bool meet(NsQ3Slider *slider, Surfaces *surfaces, NsHit hit, Motion *motion)
{
    note_blocker(slider, hit);
    if (hit.starts_inside) {
        motion->mean.z = 0.0f;
        return false;
    }
    if (surfaces->count < SURFACES_MAX && is_known(surfaces, hit.normal)) {
        /* Rounding has brought it back to a slope that it was leaving. */
        motion->mean = ns_add(motion->mean, hit.normal);
        return true;
    }
    if (surfaces->count < SURFACES_MAX) {
        surfaces->normals[surfaces->count++] = hit.normal;
        if (steer_clear(surfaces, motion)) {
            return true;
        }
    }
    motion->mean = ns_vec(0.0f, 0.0f, 0.0f);
    return false;
}

bool ns_q3_slide(NsQ3Slider *slider, bool falls)
{
    NsBody *body = slider->body;
    const bool touches_ground = ns_hit_something(slider->ground);
    Motion motion = {body->velocity, body->velocity};
    if (falls) {
        motion.final.z -= body->profile->gravity_u_per_s2 * body->profile->tick_s;
        motion.mean.z = (motion.mean.z + motion.final.z) / 2;
        motion.mean =
            touches_ground ? ns_q3_deflect(motion.mean, slider->ground.normal) : motion.mean;
    }
    const NsVec3 unhindered = motion.final;
    Surfaces surfaces = {{slider->ground.normal}, touches_ground};
    float left_s = body->profile->tick_s;
    int met = 0;
    for (; met < SWEEPS_MAX; met++) {
        const NsVec3 to = ns_along(body->position, motion.mean, left_s);
        const NsHit hit = ns_q3_sweep(&slider->around, body->position, to);
        body->position = ns_hit_position(hit, body->position, to);
        if (!ns_hit_something(hit)) {
            break;
        }
        if (met == 0) {
            /* It never turns back against the way that it set out. */
            surfaces.normals[surfaces.count++] = ns_unit(motion.mean);
        }
        left_s -= left_s * hit.fraction;
        if (!meet(slider, &surfaces, hit, &motion)) {
            body->velocity = motion.mean;
            return true;
        }
    }
    body->velocity = slider->keeps_velocity ? unhindered : falls ? motion.final : motion.mean;
    return met > 0;
}

void ns_q3_slide_or_step(NsQ3Slider *slider, bool falls)
{
    NsBody *body = slider->body;
    const NsAgent *agent = &body->profile->agent;
    const NsVec3 start = body->position;
    const NsVec3 velocity = body->velocity;
    const int blocker = body->blocker;
    const int blocked_tick = body->blocked_tick;
    if (!ns_q3_slide(slider, falls) ||
        (body->velocity.z > 0.0f &&
         ns_q3_sweep(&slider->around, start, ns_raised(start, -agent->step_u)).normal.z <
             agent->ground_normal_z_min)) {
        return;
    }
    const NsVec3 above = ns_raised(start, agent->step_u);
    const NsHit ceiling = ns_q3_sweep(&slider->around, start, above);
    if (ceiling.starts_inside) {
        return;
    }
    body->position = ns_hit_position(ceiling, start, above);
    body->velocity = velocity;
    /* A riser that it gets over has not blocked it. */
    body->blocker = blocker;
    body->blocked_tick = blocked_tick;
    const float rise_u = body->position.z - start.z;
    ns_q3_slide(slider, falls);
    const NsVec3 below = ns_raised(body->position, -rise_u);
    const NsHit tread = ns_q3_sweep(&slider->around, body->position, below);
    body->position = ns_hit_position(tread, body->position, below);
    body->velocity = ns_q3_deflect(body->velocity, tread.normal);
}
