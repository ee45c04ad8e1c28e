/* How a bot waits for a lift or a bobbing platform, boards it, and gets off. */
#include "sim/parts/followers/quake3/state.h"

static const float WALK_SPEED_PER_U = 6.0f, WALK_SPEED_MAX = 360.0f, WALK_SPEED_MIN = 5.0f;
static const float CENTRE_SPEED_PER_U = 4.0f, CENTRED_U = 10.0f, CENTRED_IN_AIR_U = 5.0f;
static const float NEAR_END_U = 64.0f, AT_START_U = 20.0f;
static const float STEP_ON_SPEED = 50.0f, STEP_OFF_SPEED = 100.0f, LIFT_AIR_SPEED = 300.0f;
/* It is on the platform if a box of this size meets that, going down from the chest. */
static const float ABOARD_HALF_WIDTH_U = 16.0f, ABOARD_HALF_HEIGHT_U = 8.0f;
static const float ABOARD_TOP_U = 48.0f, ABOARD_BOTTOM_U = -24.0f;

typedef struct Ride {
    NsQ3Bot *self;
    const NsAasLink *link;
    const NsMoverState *platform;
    NsVec3 centre; /* of the platform, at the height of the link's start */
} Ride;

static bool find_platform(Ride *ride)
{
    const int index = ns_map_mover_of_model(ride->self->play->stage->map, ride->link->model);
    if (index != NS_NO_MOVER) {
        ride->platform = &ride->self->shared->movers[index];
        ride->centre =
            ns_at_height(ns_box_centre(ns_mover_bounds(ride->platform)), ride->link->start.z);
    }
    return index != NS_NO_MOVER;
}

static bool is_aboard(const Ride *ride)
{
    const NsPlay *play = ride->self->play;
    const NsVec3 feet = ns_q3_feet(ride->self);
    const NsHit hit = ns_scene_probe(
        &play->scene, ns_hull(ABOARD_HALF_WIDTH_U, -ABOARD_HALF_HEIGHT_U, ABOARD_HALF_HEIGHT_U),
        ns_raised(feet, ABOARD_TOP_U), ns_raised(feet, ABOARD_BOTTOM_U));
    return !hit.starts_inside && ns_mover_of_solid(play->stage->map, hit.solid) ==
                                     ride->platform - ride->self->shared->movers;
}

/* How far a bobbing platform is from a place along its swing. */
static float swing_from(const Ride *ride, float place_u)
{
    const NsVec3 middle = ns_box_centre(ns_mover_bounds(ride->platform));
    const NsVec3 swing = ride->platform->mover->end;
    return fabsf((swing.x != 0.0f ? middle.x : swing.y != 0.0f ? middle.y : middle.z) - place_u);
}

static bool has_come(const Ride *ride)
{
    return ride->link->travel == NS_TRAVEL_ELEVATOR
               ? ns_mover_bounds(ride->platform).max.z <
                     ride->link->start.z + NS_QUAKE3_ORIGIN_HEIGHT_U
               : swing_from(ride, ride->link->near) <= ns_q3_setting(ride->self, NS_Q3_BOARD);
}

static bool has_arrived(const Ride *ride)
{
    return ride->link->travel == NS_TRAVEL_ELEVATOR
               ? fabsf(ns_q3_feet(ride->self).z - ride->link->end.z) <
                     ns_q3_setting(ride->self, NS_Q3_BARRIER_HEIGHT)
               : swing_from(ride, ride->link->far) < ns_q3_setting(ride->self, NS_Q3_ALIGHT);
}

static NsVec3 way_to(const Ride *ride, NsVec3 point)
{
    const NsVec3 way = ns_sub(point, ns_q3_feet(ride->self));
    return ride->self->swims ? way : ns_flattened(way);
}

static float walk_speed(NsVec3 way)
{
    return ns_min(WALK_SPEED_PER_U * ns_length(way), WALK_SPEED_MAX);
}

static void keep_to_centre(const Ride *ride, float tolerance_u)
{
    const NsVec3 way = ns_flattened(way_to(ride, ride->centre));
    if (ns_length(way) > tolerance_u) {
        ns_q3_move(ride->self, ns_unit(way), CENTRE_SPEED_PER_U * ns_length(way));
    }
}

static void step_off(const Ride *ride, NsVec3 way)
{
    NsQ3Bot *self = ride->self;
    if ((self->swims || !ns_q3_tries_barrier(self, way, STEP_ON_SPEED)) &&
        walk_speed(way) > WALK_SPEED_MIN) {
        ns_q3_move(self, ns_unit(way), walk_speed(way));
    }
    self->link_end_tick = -1;
}

static void wait_or_board(const Ride *ride)
{
    NsQ3Bot *self = ride->self;
    const NsVec3 to_start = way_to(ride, ride->link->start);
    const NsVec3 to_centre = way_to(ride, ride->centre);
    self->result.waits = !has_come(ride);
    const bool is_past_start = ns_length(to_start) < AT_START_U ||
                               ns_length(to_centre) < ns_length(to_start) ||
                               ns_dot(to_start, to_centre) < 0.0f;
    const NsVec3 way = !self->result.waits && is_past_start ? to_centre : to_start;
    ns_q3_feel_for_blocker(self, ns_unit(way));
    self->result.heading = ns_unit(way);
    if (!self->swims && !ns_q3_tries_barrier(self, ns_unit(way), STEP_ON_SPEED) &&
        (!self->result.waits || walk_speed(way) > WALK_SPEED_MIN)) {
        ns_q3_move(self, ns_unit(way), walk_speed(way));
    }
}

void ns_q3_ride(NsQ3Bot *self, const NsAasLink *link)
{
    Ride ride = {.self = self, .link = link};
    const NsVec3 to_end = ns_sub(link->end, ns_q3_feet(self));
    if (!find_platform(&ride)) {
        self->result.waits = true;
        ns_q3_approach(self, link->start);
    } else if (!is_aboard(&ride)) {
        if (ns_length(to_end) < NEAR_END_U) {
            step_off(&ride, to_end);
        } else {
            wait_or_board(&ride);
        }
    } else if (!has_arrived(&ride)) {
        keep_to_centre(&ride, CENTRED_U);
    } else if (!ns_q3_tries_barrier(self, ns_flattened(to_end), STEP_OFF_SPEED)) {
        ns_q3_move(self, ns_unit(ns_flattened(to_end)), NS_Q3_FULL_SPEED);
    }
}

void ns_q3_ride_in_air(NsQ3Bot *self, const NsAasLink *link)
{
    Ride ride = {.self = self, .link = link};
    if (!find_platform(&ride)) {
        return;
    }
    if (link->travel == NS_TRAVEL_ELEVATOR) {
        const NsVec3 down = ns_sub(ride.centre, ns_q3_feet(self));
        const NsVec3 up = ns_sub(link->end, ns_q3_feet(self));
        ns_q3_move(self, ns_unit(fabsf(down.z) < fabsf(up.z) ? down : up), LIFT_AIR_SPEED);
    } else if (swing_from(&ride, link->far) >= ns_q3_setting(self, NS_Q3_BOARD)) {
        keep_to_centre(&ride, CENTRED_IN_AIR_U);
    }
}
