/* Links that go through the air from one point to another: the take-off, and steering until the
 * landing. A jump pad or a teleporter starts a flight whether the bot meant it or not. */
#include "sim/follow/crossings.h"
#include "sim/follow/master/steps.h"

static const float TAKE_OFF_RANGE_U = 80.0f;
static const float AT_START_U = 12.0f;
static const float SLOWEST_U_PER_S = 100.0f;

static const NsLink *link_of(const NsPilot *pilot, const NsPathPoint *point)
{
    return &pilot->play->mesh->links.items[point->link];
}

static NsVec3 velocity_to_land(const NsPilot *pilot, float up_u_per_s, NsVec3 arrival)
{
    const NsVec3 offset = ns_sub(arrival, ns_pilot_feet(pilot));
    return ns_scale(ns_plan(offset),
                    1.0f / ns_time_to_land_s(&pilot->bot->profile, up_u_per_s, offset.z));
}

static void begin(NsPilot *pilot, const NsLink *link)
{
    pilot->flight = (NsFlight){true, link, ns_play_after(pilot->play, NS_FLIGHT_MAX_S)};
}

/* The link that the path takes from this pad, or else the one that goes most nearly its way. */
static const NsLink *find_pad_link(const NsPilot *pilot, const NsTrigger *pad)
{
    const NsMesh *mesh = pilot->play->mesh;
    const NsPathPoint *point = NULL;
    for (int i = 0; (point = ns_pilot_point(pilot, i)) != NULL; i++) {
        if (point->kind == NS_POINT_FLIGHT && ns_link_leaves_pad(link_of(pilot, point), pad)) {
            return link_of(pilot, point);
        }
    }
    const NsLink *best = NULL;
    float best_u_per_s = INFINITY;
    NsAreaQuery query = ns_area_query(&mesh->index, ns_pad_surround(pad));
    for (int area; (area = ns_area_query_next(&query)) != NS_NO_AREA;) {
        for (int i = 0; i < ns_mesh_area(mesh, area)->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, area, i);
            const NsVec3 velocity = pilot->bot->body.velocity;
            const float change_u_per_s =
                ns_plan_distance(velocity_to_land(pilot, velocity.z, link->arrival), velocity);
            if (ns_link_leaves_pad(link, pad) && change_u_per_s < best_u_per_s) {
                best = link;
                best_u_per_s = change_u_per_s;
            }
        }
    }
    return best;
}

static void notice_flight(NsPilot *pilot)
{
    const NsWalker *body = &pilot->bot->body;
    const NsPathPoint *goal = ns_pilot_point(pilot, 0);
    if (body->trigger != NS_NO_TRIGGER &&
        pilot->play->scene.tick - body->triggered_tick <= pilot->bot->profile.think_ticks) {
        const NsTrigger *trigger = &pilot->play->stage->map->triggers.items[body->trigger];
        begin(pilot, trigger->kind == NS_TRIGGER_PUSH ? find_pad_link(pilot, trigger) : NULL);
    } else if (!pilot->flight.active && !body->on_ground && !pilot->was_airborne && goal != NULL &&
               goal->kind == NS_POINT_FLIGHT && link_of(pilot, goal)->kind == NS_LINK_FALL &&
               ns_within(body->position, goal->position, TAKE_OFF_RANGE_U)) {
        begin(pilot, link_of(pilot, goal));
    }
}

static void steer_in_air(NsPilot *pilot, NsVec3 arrival)
{
    const NsProfile *profile = &pilot->bot->profile;
    const NsVec3 velocity = pilot->bot->body.velocity;
    const NsVec3 change = ns_sub(velocity_to_land(pilot, velocity.z, arrival), ns_plan(velocity));
    const float most_u_per_s =
        profile->air_acceleration_per_s * ns_run_speed(pilot->bot) * ns_think_s(profile);
    /* A move is held until the next think, and would count for far more on the ground. */
    if (ns_time_to_land_s(profile, velocity.z, arrival.z - ns_pilot_feet(pilot).z) >
        ns_think_s(profile)) {
        ns_pilot_move(pilot, ns_unit(change), ns_length(change) / most_u_per_s);
    }
}

/* A flight seldom ends just where it was meant to, so the bot plans again from there. */
static void end_flight(NsPilot *pilot)
{
    const NsLink *link = pilot->flight.link;
    pilot->flight.active = pilot->jumping = false;
    if (link != NULL && pilot->was_airborne &&
        ns_pilot_feet(pilot).z < link->arrival.z - ns_pilot_agent(pilot)->max_jump_u) {
        ns_pilot_fall_off(pilot, "landing");
    }
    ns_pilot_invalidate(pilot);
}

bool ns_master_fly(NsPilot *pilot)
{
    notice_flight(pilot);
    const NsFlight *flight = &pilot->flight;
    if (!flight->active) {
        return false;
    }
    if (pilot->bot->body.on_ground || ns_play_due(pilot->play, flight->give_up_tick)) {
        end_flight(pilot);
        return false;
    }
    if (flight->link != NULL) {
        steer_in_air(pilot, flight->link->arrival);
    }
    return true;
}

static void walk_toward(NsPilot *pilot, NsVec3 target, float speed_u_per_s)
{
    ns_view_look(&pilot->bot->view, target, NS_LOOK_PATH, ns_think_s(&pilot->bot->profile));
    ns_pilot_move(pilot, ns_heading(ns_pilot_feet(pilot), target),
                  ns_max(speed_u_per_s, SLOWEST_U_PER_S) / ns_run_speed(pilot->bot));
}

static bool is_at_start(const NsPilot *pilot, const NsLink *link)
{
    const NsVec3 offset = ns_plan(ns_sub(ns_pilot_feet(pilot), link->portal[0]));
    return ns_length(offset) <= AT_START_U ||
           (ns_dot(offset, link->outward) >= 0.0f &&
            fabsf(ns_cross_plan(offset, link->outward)) <= AT_START_U);
}

bool ns_master_take_off(NsPilot *pilot)
{
    const NsPathPoint *goal = ns_pilot_goal(pilot);
    const NsProfile *profile = &pilot->bot->profile;
    const NsVec3 feet = ns_pilot_feet(pilot);
    const float left_u = ns_plan_distance(feet, goal->position);
    if (goal->kind != NS_POINT_FLIGHT || !pilot->bot->body.on_ground || left_u > TAKE_OFF_RANGE_U) {
        return false;
    }
    const NsLink *link = link_of(pilot, goal);
    if (ns_link_carries(link)) {
        walk_toward(pilot, goal->position, ns_run_speed(pilot->bot));
    } else if (pilot->bot->area == link->to ||
               fabsf(feet.z - goal->position.z) > profile->agent.step_u + left_u) {
        /* It has come down already, or is on another floor. */
        ns_pilot_invalidate(pilot);
    } else if (!is_at_start(pilot, link)) {
        /* Slow enough to stop there. */
        walk_toward(pilot, goal->position, left_u / (3 * ns_think_s(profile)));
    } else if (link->kind == NS_LINK_FALL) {
        walk_toward(pilot, ns_along(feet, link->outward, TAKE_OFF_RANGE_U),
                    ns_length(velocity_to_land(pilot, 0.0f, link->arrival)));
    } else {
        const NsVec3 leap = velocity_to_land(pilot, profile->jump_u_per_s, link->arrival);
        pilot->bot->input.leap =
            ns_scale(ns_unit(leap), ns_min(ns_length(leap), ns_run_speed(pilot->bot)));
        ns_pilot_jump(pilot, NULL);
        begin(pilot, link);
    }
    return true;
}
