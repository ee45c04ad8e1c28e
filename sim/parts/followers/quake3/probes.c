/* What a bot finds out about the ground and the things just ahead of it. */
#include "nav/map/aas_near.h"
#include "sim/parts/followers/quake3/state.h"

static const float GROUND_REACH_U = 10.0f;
static const float LEVEL_Z_MAX = 0.7f; /* of a direction that is not mostly up or down */
static const float HEAD_CLEARANCE_U = 10.0f;
static const float GAP_STEP_U = 8.0f, FLOOR_REACH_U = 60.0f;
static const float GAP_PROBE_TOP_U = 24.0f, GAP_WATER_U = 4.0f;
static const float SIDESTEP_S = 0.2f;
static const float BARRIER_PUSH_U_PER_S = 50.0f;

/* The AAS has no movers in it, so they are tried too. */
static NsAasHit with_movers(const NsQ3Bot *self, NsVec3 from, NsAasHit hit, bool crouched)
{
    if (hit.starts_inside || self->shared->movers == NULL) {
        return hit;
    }
    const NsSweep sweep =
        ns_sweep(ns_agent_hull(&self->bot->profile.agent, crouched), from, hit.position);
    NsHit mover = ns_no_hit();
    ns_scene_sweep_moving(&self->play->scene, &sweep, &mover);
    return ns_hit_something(mover) ? (NsAasHit){ns_hit_position(mover, from, hit.position),
                                                mover.normal, true, mover.starts_inside}
                                   : hit;
}

static NsAasHit trace(const NsQ3Bot *self, NsVec3 from, NsVec3 to)
{
    return with_movers(self, from, ns_aas_trace(self->shared->aas, from, to, false), false);
}

static NsAasHit drop(const NsQ3Bot *self, NsVec3 from, float depth_u, bool near_movers)
{
    const NsAasHit hit = ns_aas_drop(self->shared->aas, from, depth_u);
    return near_movers ? with_movers(self, from, hit, true) : hit;
}

static bool passes_movers(const NsQ3Bot *self, NsVec3 from, NsVec3 to)
{
    const NsBox hull =
        ns_box_grown(ns_agent_hull(&self->bot->profile.agent, true), 0.0f, ns_distance(from, to));
    NsBoxSearch search =
        ns_box_search(self->play->scene.moving.bounds, ns_sweep(hull, from, to).reach);
    return ns_box_search_next(&search) >= 0;
}

bool ns_q3_is_grounded(const NsQ3Bot *self)
{
    const NsBody *body = &self->bot->body;
    return body->on_ground || drop(self, body->position, GROUND_REACH_U, true).normal.z >=
                                  self->bot->profile.agent.ground_normal_z_min;
}

void ns_q3_feel_for_blocker(NsQ3Bot *self, NsVec3 direction)
{
    const NsScene *scene = &self->play->scene;
    const NsBody *body = &self->bot->body;
    NsBox hull = ns_agent_hull(&self->bot->profile.agent, body->crouched);
    if (fabsf(direction.z) < LEVEL_Z_MAX) {
        hull.min.z += self->bot->profile.agent.step_u;
        hull.max.z -= HEAD_CLEARANCE_U;
    }
    const NsSweep sweep =
        ns_sweep(hull, body->position,
                 ns_along(body->position, direction, ns_q3_setting(self, NS_Q3_BLOCKED_REACH)));
    if (ns_scene_is_vacant(scene, body->body, sweep.reach)) {
        return;
    }
    const NsHit hit = ns_scene_feel(scene, body->body, &sweep);
    if (!hit.starts_inside && ns_hit_something(hit) &&
        (ns_scene_info_of(scene, hit.solid) == NULL ||
         ns_mover_of_solid(self->play->stage->map, hit.solid) != NS_NO_MOVER)) {
        self->result.blocker = hit.solid;
    }
}

float ns_q3_gap_u(const NsQ3Bot *self, NsVec3 feet, NsVec3 heading)
{
    const float reach_u = ns_q3_setting(self, NS_Q3_GAP_REACH);
    const bool near_movers = passes_movers(self, feet, ns_along(feet, heading, reach_u));
    const NsAasHit under = drop(self, feet, FLOOR_REACH_U, near_movers);
    if (!under.stopped) {
        return 1.0f;
    }
    float floor_z = under.position.z + 1.0f;
    NsAasRow tops = {feet, heading, GAP_STEP_U, (int)(reach_u / GAP_STEP_U)};
    for (int i = 1; i <= tops.last; i++) {
        tops.start.z = floor_z + GAP_PROBE_TOP_U;
        i = near_movers ? i : ns_aas_skip_level_drops(self->shared->aas, &tops, i, floor_z);
        if (i > tops.last) {
            break;
        }
        const NsAasHit floor =
            drop(self, ns_aas_row_point(&tops, i), NS_AAS_DROP_MAX_U, near_movers);
        if (floor.starts_inside || floor.position.z == floor_z) {
            continue;
        }
        if (floor.position.z < floor_z - ns_q3_setting(self, NS_Q3_GAP_DEPTH)) {
            const NsLiquid *liquid =
                ns_scene_liquid_at(&self->play->scene, ns_raised(floor.position, GAP_WATER_U));
            return liquid != NULL && liquid->kind == NS_WATER ? 0.0f : GAP_STEP_U * (float)i;
        }
        floor_z = floor.position.z;
    }
    return 0.0f;
}

bool ns_q3_tries_barrier(NsQ3Bot *self, NsVec3 direction, float speed)
{
    const NsVec3 feet = ns_q3_feet(self);
    const NsVec3 heading = ns_unit(ns_flattened(direction));
    const float step_z = feet.z + self->bot->profile.agent.step_u;
    const NsAasHit up =
        trace(self, feet, ns_raised(feet, ns_q3_setting(self, NS_Q3_BARRIER_HEIGHT)));
    if (up.starts_inside || up.position.z < step_z) {
        return false;
    }
    const float stride_u = speed * ns_think_s(self->play->profile) / 2;
    const NsVec3 over = trace(self, up.position, ns_along(up.position, heading, stride_u)).position;
    const NsAasHit top = trace(self, over, ns_at_height(over, feet.z));
    if (top.starts_inside || !top.stopped || top.position.z < step_z) {
        return false;
    }
    ns_q3_jump(self);
    ns_q3_move(self, heading, speed);
    self->clears_barrier = true;
    return true;
}

static bool is_harmful(const NsQ3Bot *self, NsVec3 feet)
{
    const NsLiquid *liquid = ns_scene_liquid_at(&self->play->scene, ns_raised(feet, 2.0f));
    return liquid != NULL && liquid->kind != NS_WATER;
}

/* Where a jump would land, if that is safe ground and not at another edge. */
static bool foresee_jump(const NsQ3Bot *self, NsVec3 heading, NsVec3 *end)
{
    const NsProfile *profile = &self->bot->profile;
    NsVec3 velocity =
        ns_along(self->bot->body.velocity, heading,
                 profile->normal_u_per_s * profile->air_acceleration_per_s * ns_think_s(profile));
    velocity.z = profile->jump_u_per_s;
    const NsAasHit landing = ns_aas_flight(self->shared->aas, ns_raised(ns_q3_feet(self), 0.5f),
                                           &velocity, profile->gravity_u_per_s2, NULL);
    *end = landing.position;
    return landing.stopped && -velocity.z <= profile->safe_landing_u_per_s &&
           ns_q3_gap_u(self, *end, heading) == 0.0f &&
           ns_q3_gap_u(self, *end, ns_unit(ns_flattened(velocity))) == 0.0f;
}

/* Over a step, and along the first wall that it meets. */
static NsVec3 foresee_walk(const NsQ3Bot *self, NsVec3 heading)
{
    const NsProfile *profile = &self->bot->profile;
    const NsVec3 feet = ns_q3_feet(self);
    const NsVec3 start = trace(self, feet, ns_raised(feet, profile->agent.step_u)).position;
    const NsVec3 aim = ns_along(start, heading, profile->normal_u_per_s * SIDESTEP_S);
    const NsAasHit wall = trace(self, start, aim);
    const NsVec3 rest =
        ns_along(aim, wall.normal, -ns_dot(ns_sub(aim, wall.position), wall.normal));
    return ns_at_height(trace(self, wall.position, rest).position, feet.z);
}

bool ns_q3_tries_heading(NsQ3Bot *self, NsVec3 heading)
{
    if (self->swims || !ns_q3_is_grounded(self)) {
        if (self->swims ||
            (self->clears_barrier && self->bot->body.velocity.z < BARRIER_PUSH_U_PER_S)) {
            ns_q3_move(self, heading, NS_Q3_FULL_SPEED);
        }
        return true;
    }
    if (ns_q3_tries_barrier(self, heading, NS_Q3_FULL_SPEED)) {
        return true;
    }
    self->clears_barrier = false;
    const bool jumps = ns_q3_gap_u(self, ns_q3_feet(self), heading) > 0.0f;
    NsVec3 end = foresee_walk(self, heading);
    if ((jumps && !foresee_jump(self, heading, &end)) || is_harmful(self, end) ||
        ns_distance_2d(end, ns_q3_feet(self)) <
            NS_Q3_FULL_SPEED * ns_think_s(self->play->profile) / 2) {
        return false;
    }
    if (jumps) {
        ns_q3_jump(self);
    }
    ns_q3_move(self, heading, NS_Q3_FULL_SPEED);
    return true;
}
