/* Links that go through the air from one point to another: the take-off, and steering until the
 * landing. A jump pad or a teleporter starts a flight whether the bot meant it or not.
 *
 * This steering is ours, for Quake III's links. A bot slows to the link's start, and a jump sets
 * its speed at once in place of a run-up. A landing more than a jump too low is a fell_off.
 * Rules do not act in flight. */
#include "sim/parts/followers/crossings.h"
#include "sim/parts/followers/master/steps.h"

static const float TAKE_OFF_RANGE_U = 80.0f;
static const float AT_START_U = 12.0f;
static const float SLOWEST_U_PER_S = 100.0f;

static const NsLink *link_of(const NsMasterBot *self, const NsPathPoint *point)
{
    return &self->play->mesh->links.items[point->link];
}

static NsVec3 velocity_to_land(const NsMasterBot *self, float up_u_per_s, NsVec3 arrival)
{
    const NsVec3 offset = ns_sub(arrival, ns_master_bot_feet(self));
    return ns_scale(ns_flattened(offset),
                    1.0f / ns_time_to_land_s(&self->bot->profile, up_u_per_s, offset.z));
}

static void begin(NsMasterBot *self, const NsLink *link)
{
    self->flight = (NsFlight){true, link, ns_play_after(self->play, NS_FLIGHT_MAX_S)};
}

/* The link that the path takes from this pad, or else the one that goes most nearly its way. */
static const NsLink *find_pad_link(const NsMasterBot *self, const NsTrigger *pad)
{
    const NsMesh *mesh = self->play->mesh;
    const NsPathPoint *point = NULL;
    for (int i = 0; (point = ns_master_bot_point(self, i)) != NULL; i++) {
        if (point->kind == NS_POINT_FLIGHT && ns_link_leaves_pad(link_of(self, point), pad)) {
            return link_of(self, point);
        }
    }
    const NsLink *best = NULL;
    float best_u_per_s = INFINITY;
    NsAreaQuery query = ns_area_query(&mesh->index, ns_pad_surround(pad));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        for (int i = 0; i < ns_mesh_area(mesh, area)->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, area, i);
            const NsVec3 velocity = self->bot->body.velocity;
            const float change_u_per_s =
                ns_distance_2d(velocity_to_land(self, velocity.z, link->arrival), velocity);
            if (ns_link_leaves_pad(link, pad) && change_u_per_s < best_u_per_s) {
                best = link;
                best_u_per_s = change_u_per_s;
            }
        }
    }
    return best;
}

static void notice_flight(NsMasterBot *self)
{
    const NsBody *body = &self->bot->body;
    const NsPathPoint *goal = ns_master_bot_point(self, 0);
    if (body->trigger != NS_NO_TRIGGER &&
        self->play->scene.tick - body->triggered_tick <= self->bot->profile.think_ticks) {
        const NsTrigger *trigger = &self->play->stage->map->triggers.items[body->trigger];
        begin(self, trigger->kind == NS_TRIGGER_PUSH ? find_pad_link(self, trigger) : NULL);
    } else if (!self->flight.active && !body->on_ground && !self->was_airborne && goal != NULL &&
               goal->kind == NS_POINT_FLIGHT && link_of(self, goal)->kind == NS_LINK_FALL &&
               ns_within(body->position, goal->position, TAKE_OFF_RANGE_U)) {
        begin(self, link_of(self, goal));
    }
}

static void steer_in_air(NsMasterBot *self, NsVec3 arrival)
{
    const NsProfile *profile = &self->bot->profile;
    const NsVec3 velocity = self->bot->body.velocity;
    const NsVec3 change =
        ns_sub(velocity_to_land(self, velocity.z, arrival), ns_flattened(velocity));
    const float most_u_per_s =
        profile->air_acceleration_per_s * ns_run_speed(self->bot) * ns_think_s(profile);
    /* A move is held until the next think, and would count for far more on the ground. */
    if (ns_time_to_land_s(profile, velocity.z, arrival.z - ns_master_bot_feet(self).z) >
        ns_think_s(profile)) {
        ns_master_bot_move(self, ns_unit(change), ns_length(change) / most_u_per_s);
    }
}

/* A flight seldom ends just where it was meant to, so the bot plans again from there. */
static void end_flight(NsMasterBot *self)
{
    const NsLink *link = self->flight.link;
    self->flight.active = self->jumping = false;
    if (link != NULL && self->was_airborne &&
        ns_master_bot_feet(self).z < link->arrival.z - ns_master_bot_agent(self)->max_jump_u) {
        ns_master_bot_fall_off(self, "landing");
    }
    ns_master_bot_invalidate(self);
}

bool ns_master_fly(NsMasterBot *self)
{
    notice_flight(self);
    const NsFlight *flight = &self->flight;
    if (!flight->active) {
        return false;
    }
    if (self->bot->body.on_ground || ns_body_swims(&self->bot->body) ||
        ns_play_due(self->play, flight->give_up_tick)) {
        end_flight(self);
        return false;
    }
    if (flight->link != NULL) {
        steer_in_air(self, flight->link->arrival);
    }
    return true;
}

static void walk_toward(NsMasterBot *self, NsVec3 target, float speed_u_per_s)
{
    ns_look_at(self->play, self->bot, target, NS_LOOK_PATH, ns_think_s(&self->bot->profile));
    ns_master_bot_move(self, ns_heading(ns_master_bot_feet(self), target),
                       ns_max(speed_u_per_s, SLOWEST_U_PER_S) / ns_run_speed(self->bot));
}

static bool is_at_start(const NsMasterBot *self, const NsLink *link)
{
    const NsVec3 offset = ns_flattened(ns_sub(ns_master_bot_feet(self), link->portal[0]));
    return ns_length(offset) <= AT_START_U ||
           (ns_dot(offset, link->outward) >= 0.0f &&
            fabsf(ns_cross_2d(offset, link->outward)) <= AT_START_U);
}

bool ns_master_take_off(NsMasterBot *self)
{
    const NsPathPoint *goal = ns_master_bot_goal(self);
    const NsProfile *profile = &self->bot->profile;
    const NsVec3 feet = ns_master_bot_feet(self);
    const float left_u = ns_distance_2d(feet, goal->position);
    if (goal->kind != NS_POINT_FLIGHT || !self->bot->body.on_ground || left_u > TAKE_OFF_RANGE_U) {
        return false;
    }
    const NsLink *link = link_of(self, goal);
    if (ns_link_carries(link) || ns_link_swims_or_rides(link)) {
        walk_toward(self, goal->position, ns_run_speed(self->bot));
    } else if (self->bot->area == link->to ||
               fabsf(feet.z - goal->position.z) > profile->agent.step_u + left_u) {
        /* It has come down already, or is on another floor. */
        ns_master_bot_invalidate(self);
    } else if (!is_at_start(self, link)) {
        /* Slow enough to stop there. */
        walk_toward(self, goal->position, left_u / (3 * ns_think_s(profile)));
    } else if (link->kind == NS_LINK_FALL) {
        walk_toward(self, ns_along(feet, link->outward, TAKE_OFF_RANGE_U),
                    ns_length(velocity_to_land(self, 0.0f, link->arrival)));
    } else {
        const NsVec3 leap = velocity_to_land(self, profile->jump_u_per_s, link->arrival);
        ns_input_of(self->play, self->bot)->leap =
            ns_scale(ns_unit(leap), ns_min(ns_length(leap), ns_run_speed(self->bot)));
        ns_master_bot_jump(self, NULL);
        begin(self, link);
    }
    return true;
}
