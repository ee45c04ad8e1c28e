/* How a bot takes each type of link, but for rides.
 *
 * It slows for a drop ahead, jumps a barrier from close by, backs off for a run-up to a gap, and
 * picks its speed off a ledge from the length of the drop. Once a pad has thrown it, it steers
 * by the pad's last link, whichever it meant to take. */
#include "sim/parts/followers/quake3/state.h"

static const float DUCK_WITHIN_U = 20.0f;
static const float GAP_SPEED_PER_U = 2.0f, GOAL_SPEED_PER_U = 4.0f, GOAL_SPEED_MIN = 10.0f;
static const float BARRIER_SPEED_PER_U = 6.0f, BARRIER_SPEED_MAX = 360.0f;
static const float BARRIER_RISE_U_PER_S = 250.0f; /* it pushes forward once it rises slower */
static const float RUN_UP_STEP_U = 10.0f, RUN_UP_SPEED_PER_U = 5.0f, RUN_UP_REACHED_U = 5.0f;
static const float ON_RUN_UP_COS = -0.8f, OVERSHOT_COS = -0.5f, OVERSHOT_U = 24.0f;
static const float EARLY_TAKE_OFF_U = 8.0f;
/* A drop whose ends are this close is crept up to. */
static const float SHEER_U = 20.0f, SHEER_SPEED_MIN = 144.0f, SHEER_SPEED_PER_U = 4.0f;
static const float TELEPORTER_NEAR_U = 30.0f, TELEPORTER_SPEED = 200.0f;
static const float BANK_AIM_U = 15.0f, BANK_AIM_SPREAD_U = 40.0f, BANK_NEAR_U = 40.0f;
static const float CLAMBER_AIM_U = 70.0f, CLAMBER_SPREAD_U = 10.0f, CLAMBER_DEPTH_U = 8.0f;
static const float FORECAST_STEP_S = 0.1f;
enum { FORECAST_STEPS = 50 };

static float spread(NsQ3Bot *self, float half_width)
{
    return ns_random_between(&self->random, -half_width, half_width);
}

static NsVec3 heading_to(const NsQ3Bot *self, NsVec3 point)
{
    return ns_heading(ns_q3_feet(self), point);
}

static float range_to(const NsQ3Bot *self, NsVec3 point)
{
    return ns_distance_2d(ns_q3_feet(self), point);
}

/* Level, unless it is swimming. */
static NsVec3 way_to(const NsQ3Bot *self, NsVec3 point)
{
    const NsVec3 way = ns_sub(point, ns_q3_feet(self));
    return self->swims ? way : ns_flattened(way);
}

static void feel_and_move(NsQ3Bot *self, NsVec3 direction, float speed)
{
    ns_q3_feel_for_blocker(self, direction);
    ns_q3_move(self, direction, speed);
}

/* Here the game scales its feeler by the whole way, so a bot far ahead counts as in the way. */
static void rush_at(NsQ3Bot *self, NsVec3 point)
{
    ns_q3_feel_for_blocker(self, ns_flattened(ns_sub(point, ns_q3_feet(self))));
    ns_q3_move(self, heading_to(self, point), NS_Q3_FULL_SPEED);
}

void ns_q3_approach(NsQ3Bot *self, NsVec3 goal)
{
    const NsVec3 way = way_to(self, goal);
    const float speed = GOAL_SPEED_PER_U * ns_length(way);
    feel_and_move(self, ns_unit(way), speed < GOAL_SPEED_MIN ? 0.0f : speed);
    if (self->swims) {
        ns_q3_look(self, way);
    }
}

static void walk(NsQ3Bot *self, const NsAasLink *link)
{
    const bool is_at_start = range_to(self, link->start) < ns_q3_setting(self, NS_Q3_WALK_TURN);
    const NsVec3 aim = is_at_start ? link->end : link->start;
    const NsVec3 heading = heading_to(self, aim);
    self->point = is_at_start ? 2 : 1;
    ns_q3_feel_for_blocker(self, is_at_start ? heading_to(self, link->start) : heading);
    self->wish.crouches =
        self->shared->aas->areas[link->to].crouched && range_to(self, aim) < DUCK_WITHIN_U;
    const float gap_u = ns_q3_gap_u(self, ns_q3_feet(self), heading);
    ns_q3_move(self, heading,
               gap_u > 0.0f ? ns_q3_setting(self, NS_Q3_GAP_SPEED) + GAP_SPEED_PER_U * gap_u
                            : NS_Q3_FULL_SPEED);
}

static void jump_barrier(NsQ3Bot *self, const NsAasLink *link)
{
    const float range_u = range_to(self, link->start);
    feel_and_move(self, heading_to(self, link->start),
                  ns_min(BARRIER_SPEED_PER_U * range_u, BARRIER_SPEED_MAX));
    if (range_u < ns_q3_setting(self, NS_Q3_BARRIER_TAKE_OFF)) {
        self->wish.speed = 0.0f;
        ns_q3_jump(self);
    }
}

/* Straight back from the jump, for as long as the area lasts. */
static NsVec3 run_up_start(const NsQ3Bot *self, const NsAasLink *link)
{
    const NsAas *aas = self->shared->aas;
    const NsVec3 edge = ns_raised(link->start, 2.0f);
    const NsVec3 back = ns_heading(link->end, link->start);
    float length_u = 0.0f;
    while (length_u < ns_q3_setting(self, NS_Q3_RUN_UP) &&
           ns_aas_area_at(aas, ns_along(edge, back, length_u + RUN_UP_STEP_U)) == self->link_area) {
        length_u += RUN_UP_STEP_U;
    }
    return ns_along(link->start, back, length_u);
}

static void jump_gap(NsQ3Bot *self, const NsAasLink *link)
{
    const NsVec3 behind = run_up_start(self, link);
    const float behind_u = range_to(self, behind);
    if (behind_u >= RUN_UP_REACHED_U &&
        ns_dot(heading_to(self, link->start), heading_to(self, behind)) >= ON_RUN_UP_COS) {
        ns_q3_move(self, heading_to(self, behind), RUN_UP_SPEED_PER_U * behind_u);
        return;
    }
    const float beyond_u = range_to(self, link->start) - ns_q3_setting(self, NS_Q3_TAKE_OFF);
    if (beyond_u < 0.0f) {
        ns_q3_jump(self);
    } else if (beyond_u < EARLY_TAKE_OFF_U) {
        self->wish.jumps_again = !self->jumped_last;
    }
    ns_q3_move(self, heading_to(self, link->end), NS_Q3_FULL_SPEED);
    self->has_taken_off = true;
}

/* What a free fall needs, in u/s, which the bots take for their own measure of speed. */
static float drop_speed(const NsQ3Bot *self, const NsAasLink *link)
{
    const NsProfile *profile = &self->bot->profile;
    const float fall_s =
        sqrtf(ns_max(2 * (link->start.z - link->end.z) / profile->gravity_u_per_s2, 0.0f));
    const float across_u = ns_distance_2d(link->start, link->end);
    return fall_s > 0.0f && across_u <= profile->normal_u_per_s * fall_s ? across_u / fall_s
                                                                         : NS_Q3_FULL_SPEED;
}

static void walk_off_ledge(NsQ3Bot *self, const NsAasLink *link)
{
    const bool is_sheer = ns_distance_2d(link->start, link->end) < SHEER_U;
    const float range_u = range_to(self, link->start);
    ns_q3_feel_for_blocker(self, ns_unit(ns_sub(link->start, ns_q3_feet(self))));
    if (range_u < ns_q3_setting(self, NS_Q3_LEDGE_TURN)) {
        feel_and_move(self, heading_to(self, link->end),
                      is_sheer ? ns_q3_setting(self, NS_Q3_LEDGE_SPEED) : drop_speed(self, link));
    } else {
        feel_and_move(self, heading_to(self, link->start),
                      is_sheer ? SHEER_SPEED_MIN + SHEER_SPEED_PER_U * range_u : NS_Q3_FULL_SPEED);
    }
}

static void swim(NsQ3Bot *self, const NsAasLink *link)
{
    const NsVec3 direction = ns_unit(ns_sub(link->start, ns_q3_feet(self)));
    feel_and_move(self, direction, NS_Q3_FULL_SPEED);
    ns_q3_look(self, direction);
}

static void make_for_bank(NsQ3Bot *self, const NsAasLink *link)
{
    const NsVec3 aim = ns_raised(link->end, BANK_AIM_U + spread(self, BANK_AIM_SPREAD_U));
    self->result.heading = ns_unit(ns_sub(aim, ns_q3_feet(self)));
    self->wish.goes_forward = true;
    self->wish.rises = range_to(self, link->end) < BANK_NEAR_U;
    ns_q3_look(self, self->result.heading);
}

static void enter_teleporter(NsQ3Bot *self, const NsAasLink *link)
{
    if (self->bot->body.glide_left_s <= 0.0f) {
        const NsVec3 way = way_to(self, link->start);
        feel_and_move(self, ns_unit(way),
                      ns_length(way) < TELEPORTER_NEAR_U ? TELEPORTER_SPEED : NS_Q3_FULL_SPEED);
        if (self->swims) {
            ns_q3_look(self, ns_vec(1.0f, 0.0f, 0.0f));
        }
    }
}

void ns_q3_travel(NsQ3Bot *self, const NsAasLink *link)
{
    self->point = 1;
    switch (link->travel) {
    case NS_TRAVEL_WALK:
        walk(self, link);
        break;
    case NS_TRAVEL_CROUCH:
        feel_and_move(self, heading_to(self, link->end), NS_Q3_FULL_SPEED);
        self->wish.crouches = true;
        break;
    case NS_TRAVEL_BARRIER_JUMP:
        jump_barrier(self, link);
        break;
    case NS_TRAVEL_JUMP:
        jump_gap(self, link);
        break;
    case NS_TRAVEL_WALK_OFF_LEDGE:
        walk_off_ledge(self, link);
        break;
    case NS_TRAVEL_SWIM:
        swim(self, link);
        break;
    case NS_TRAVEL_WATER_JUMP:
        make_for_bank(self, link);
        break;
    case NS_TRAVEL_TELEPORT:
        enter_teleporter(self, link);
        break;
    case NS_TRAVEL_JUMP_PAD:
        rush_at(self, link->start);
        break;
    default:
        ns_q3_ride(self, link);
    }
}

/* Pushes against the miss that it would have on falling through the target's height. */
static void steer_in_air(NsQ3Bot *self, NsVec3 target)
{
    const float gravity_u = self->bot->profile.gravity_u_per_s2 * FORECAST_STEP_S * FORECAST_STEP_S;
    NsVec3 feet = ns_q3_feet(self);
    NsVec3 step = ns_scale(self->bot->body.velocity, FORECAST_STEP_S);
    for (int i = 0; i < FORECAST_STEPS; i++) {
        step.z -= gravity_u;
        if (step.z < 0.0f && feet.z + step.z < target.z) {
            const NsVec3 miss = ns_sub(target, ns_along(feet, step, (target.z - feet.z) / step.z));
            ns_q3_move(self, ns_unit(miss), ns_q3_setting(self, NS_Q3_AIR_GAIN) * ns_length(miss));
            return;
        }
        feet = ns_add(feet, step);
    }
    ns_q3_move(self, heading_to(self, target), NS_Q3_FULL_SPEED);
}

static void fall_from_ledge(NsQ3Bot *self, const NsAasLink *link)
{
    const float beyond_u = ns_q3_setting(self, NS_Q3_LEDGE_BEYOND);
    ns_q3_feel_for_blocker(self, ns_sub(link->end, ns_q3_feet(self))); /* as in rush_at */
    steer_in_air(self, ns_along(link->end, heading_to(self, link->end),
                                range_to(self, link->end) > beyond_u ? beyond_u : 0.0f));
}

static void fly_over_gap(NsQ3Bot *self, const NsAasLink *link)
{
    const NsVec3 heading = heading_to(self, link->end);
    const bool has_overshot = ns_dot(heading, ns_heading(link->start, link->end)) < OVERSHOT_COS &&
                              range_to(self, link->end) < OVERSHOT_U;
    if (self->has_taken_off && !has_overshot) {
        ns_q3_move(self, heading, NS_Q3_FULL_SPEED);
    }
}

static void clamber_out(NsQ3Bot *self, const NsAasLink *link)
{
    const NsVec3 feet = ns_q3_feet(self);
    if (!self->bot->body.water_jumping &&
        ns_scene_liquid_at(&self->play->scene, ns_raised(feet, -CLAMBER_DEPTH_U)) != NULL) {
        NsVec3 way = ns_sub(link->end, feet);
        way.x += spread(self, CLAMBER_SPREAD_U);
        way.y += spread(self, CLAMBER_SPREAD_U);
        way.z += CLAMBER_AIM_U + spread(self, CLAMBER_SPREAD_U);
        ns_q3_move(self, ns_unit(way), NS_Q3_FULL_SPEED);
        ns_q3_look(self, way);
    }
}

void ns_q3_travel_in_air(NsQ3Bot *self, const NsAasLink *link)
{
    switch (link->travel) {
    case NS_TRAVEL_WALK:
        walk(self, link);
        break;
    case NS_TRAVEL_BARRIER_JUMP:
        if (self->bot->body.velocity.z < BARRIER_RISE_U_PER_S) {
            rush_at(self, link->end);
        }
        break;
    case NS_TRAVEL_JUMP:
        fly_over_gap(self, link);
        break;
    case NS_TRAVEL_WALK_OFF_LEDGE:
        fall_from_ledge(self, link);
        break;
    case NS_TRAVEL_SWIM:
        swim(self, link);
        break;
    case NS_TRAVEL_WATER_JUMP:
        clamber_out(self, link);
        break;
    case NS_TRAVEL_JUMP_PAD:
        steer_in_air(self, link->end);
        ns_q3_feel_for_blocker(self, self->wish.direction);
        break;
    case NS_TRAVEL_ELEVATOR:
    case NS_TRAVEL_BOBBING:
        ns_q3_ride_in_air(self, link);
        break;
    default:
        break;
    }
}
