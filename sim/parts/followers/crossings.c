#include "sim/parts/followers/crossings.h"

#include "nav/map/platform.h"
#include "sim/parts/entities/movers.h"
#include "sim/parts/followers/common.h"

static const float NEAR_HALF_WIDTHS = 2.0f;
static const float SPARE_S = 4.0f;
/* A swim may take this many times as long as a walk of its length. */
static const float SWIM_WALKS = 3.0f;
/* It slows down for a place, but not so much that friction would hold it. */
static const float SLOWING_S = 0.3f, SLOWEST_U_PER_S = 80.0f, IN_PLACE_U = 8.0f;
/* A platform that never stops is boarded and left within this of the end of its swing. */
static const float SWING_END_U = 24.0f;

/* Whether a swimmer at height `z` could get to above or below the target, and then down to it. */
static bool is_open_at(const NsPlay *play, const NsBot *bot, NsVec3 target, float z)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsBox box = ns_hull(agent->half_width_u / 2, agent->step_u,
                              bot->body.crouched ? agent->crouch_height_u : agent->height_u);
    const NsVec3 over = ns_at_height(target, z);
    return !ns_hit_something(
               ns_scene_probe(&play->scene, box, ns_at_height(bot->body.position, z), over)) &&
           (target.z >= z || ns_play_in_view(play, over, target));
}

/* Near enough to dive for it at 45 degrees. */
static bool is_over(const NsPlay *play, const NsBot *bot, NsVec3 place)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    const float depth_u = feet.z - place.z;
    return depth_u > -agent->step_u &&
           ns_distance_2d(feet, place) < depth_u + 2 * agent->half_width_u &&
           ns_play_in_view(play, feet, place);
}

void ns_mind_depth(const NsPlay *play, const NsBot *bot, NsVec3 target, const NsOrder *order)
{
    const NsBody *body = &bot->body;
    if (!ns_body_swims(body)) {
        return;
    }
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = body->position;
    const bool is_under = body->water_level == NS_UNDER_WATER;
    const bool is_open = is_open_at(play, bot, target, feet.z);
    const float depth_u = feet.z - target.z;
    float *rise = &ns_input_of(play, bot)->rise;
    if (order != NULL && order->go && is_over(play, bot, order->destination)) {
        *rise = -1.0f;
    } else if (depth_u < 0.0f) {
        *rise = is_under || !is_open ? 1.0f : 0.0f;
    } else if (!is_open) {
        *rise = body->on_ground ? 0.0f : -1.0f;
    } else {
        *rise = is_under && is_open_at(play, bot, target, feet.z + agent->step_u) ? 1.0f : 0.0f;
    }
}

static bool is_against_bot(const NsPlay *play, const NsBot *bot)
{
    return bot->body.blocker >= ns_scene_solid_of_body(&play->scene, 0) &&
           play->scene.tick - bot->body.blocked_tick <= bot->profile.think_ticks;
}

static void go_to(const NsPlay *play, const NsBot *bot, NsVec3 place, bool stops_there)
{
    const NsAgent *agent = &bot->profile.agent;
    const NsVec3 feet = bot->body.position;
    const NsVec3 heading = ns_heading(feet, place);
    const float left_u = ns_distance_2d(feet, place);
    if (stops_there && left_u <= IN_PLACE_U) {
        return;
    }
    const float speed =
        stops_there ? ns_max(left_u / SLOWING_S, SLOWEST_U_PER_S) : ns_top_speed(bot);
    /* Two who meet each keep to their right. */
    const NsVec3 way =
        is_against_bot(play, bot) ? ns_unit(ns_sub(heading, ns_left_of(heading))) : heading;
    ns_ask_for_velocity(play, bot, ns_scale(way, speed));
    ns_mind_depth(play, bot, place, NULL);
    if (bot->body.on_ground && !bot->body.jump_held && place.z > feet.z + agent->step_u &&
        ns_hit_something(ns_scene_probe(&play->scene, ns_agent_hull_above_step(agent), feet,
                                        ns_along(feet, heading, agent->half_width_u)))) {
        ns_input_of(play, bot)->keys |= NS_KEY_JUMP;
    }
}

static bool swim(const NsLink *link, const NsPlay *play, const NsBot *bot)
{
    const NsBody *body = &bot->body;
    const NsAgent *agent = &bot->profile.agent;
    const bool is_there = bot->area == link->to ||
                          ns_distance_2d(body->position, link->arrival) <= agent->half_width_u;
    const float above_u = body->position.z - link->arrival.z;
    if (is_there && above_u >= -agent->step_u &&
        (ns_body_swims(body) ? ns_play_in_view(play, body->position, link->arrival)
                             : body->on_ground && above_u <= agent->step_u)) {
        return false;
    }
    const NsVec3 beneath = ns_at_height(link->arrival, body->position.z);
    if (ns_body_swims(body) && above_u < -agent->height_u &&
        ns_play_in_view(play, body->position, beneath) &&
        !ns_play_in_view(play, beneath, link->arrival)) {
        /* The bank overhangs, so the way is up first. */
        go_to(play, bot, link->portal[0], true);
        ns_input_of(play, bot)->rise = 1.0f;
        return true;
    }
    /* A short cut from before the start may be round a corner. */
    const bool is_before =
        ns_dot(ns_sub(link->portal[0], body->position), link->outward) > IN_PLACE_U;
    go_to(play, bot, is_before ? link->portal[0] : link->arrival, false);
    return true;
}

typedef struct Ride {
    const NsLink *link;
    const NsMoverState *platform;
    NsVec3 deck; /* at no offset */
    bool is_aboard;
} Ride;

/* The offset at which the platform serves a landing. */
static NsVec3 stop_for(const Ride *ride, NsVec3 landing)
{
    const NsVec3 first = ns_platform_stop(ride->platform->mover, 0);
    const NsVec3 second = ns_platform_stop(ride->platform->mover, 1);
    return ns_distance(ns_add(ride->deck, first), landing) <=
                   ns_distance(ns_add(ride->deck, second), landing)
               ? first
               : second;
}

static bool is_at(const Ride *ride, NsVec3 landing)
{
    const bool bobs = ride->platform->mover->kind == NS_MOVER_BOBBING;
    return ns_within(ride->platform->offset, stop_for(ride, landing), bobs ? SWING_END_U : 1.0f);
}

/* A game's mesh may start the link in the shaft. */
static NsVec3 waiting_place(const Ride *ride, const NsAgent *agent)
{
    const NsVec3 start = ride->link->portal[0];
    const NsBox shaft =
        ns_box_grown(ns_box_moved(ride->platform->mover->volume.bounds, stop_for(ride, start)),
                     agent->half_width_u + IN_PLACE_U, 0.0f);
    const NsVec3 sides[] = {{shaft.min.x, start.y, start.z},
                            {shaft.max.x, start.y, start.z},
                            {start.x, shaft.min.y, start.z},
                            {start.x, shaft.max.y, start.z}};
    NsVec3 nearest = sides[0];
    for (int i = 1; i < NS_COUNT_OF(sides); i++) {
        nearest = ns_distance(sides[i], start) < ns_distance(nearest, start) ? sides[i] : nearest;
    }
    return ns_box_overlaps_2d(shaft, ns_box(start, start)) ? nearest : start;
}

/* True if it went to call a lift that would otherwise stay where it is. */
static bool call(const Ride *ride, const NsPlay *play, const NsBot *bot)
{
    const NsMoverState *lift = ride->platform;
    const NsVec3 start = ride->link->portal[0];
    if (lift->mover->kind == NS_MOVER_BOBBING || lift->phase != NS_MOVER_AT_REST ||
        lift->use_tick > 0 || lift->mover->trigger.min.x <= lift->mover->trigger.max.x ||
        (is_at(ride, start) && is_at(ride, ride->link->arrival))) {
        return false;
    }
    const NsBox caller =
        ns_platform_caller(play->stage->map, ride->link->mover, &bot->profile.agent, start);
    if (caller.min.x > caller.max.x) {
        return false;
    }
    go_to(play, bot, ns_at_height(ns_box_nearest(caller, bot->body.position), start.z), false);
    return true;
}

static bool take_ride(NsTransit *transit, const NsPlay *play, const NsBot *bot)
{
    const NsLink *link = transit->link;
    const NsBody *body = &bot->body;
    const NsAgent *agent = &bot->profile.agent;
    const NsMoverState *platform = &ns_movers_of(play)[link->mover];
    const Ride ride = {link, platform, ns_platform_deck(play->stage->map, platform->mover, agent),
                       ns_mover_under(play, body, agent->max_jump_u) == link->mover};
    const bool has_landed = (body->on_ground || ns_body_swims(body)) && !ride.is_aboard;
    if (has_landed && (transit->stage == NS_RIDE_LEAVE ||
                       fabsf(body->position.z - link->portal[0].z) > agent->height_u)) {
        return false;
    }
    if (ride.is_aboard || has_landed) {
        transit->stage = !ride.is_aboard               ? NS_RIDE_WAIT
                         : is_at(&ride, link->arrival) ? NS_RIDE_LEAVE
                                                       : NS_RIDE_ABOARD;
    }
    if (ns_play_contact(play, bot) < ns_scene_solid_of_body(&play->scene, 0)) {
        ns_report_wait(play, bot, platform->mover->volume.first_solid);
    }
    if (transit->stage == NS_RIDE_LEAVE) {
        go_to(play, bot, link->arrival, false);
    } else if (!call(&ride, play, bot)) {
        const bool boards = transit->stage == NS_RIDE_ABOARD || is_at(&ride, link->portal[0]);
        go_to(play, bot, boards ? ns_add(ride.deck, platform->offset) : waiting_place(&ride, agent),
              true);
    }
    return true;
}

bool ns_transit_is_near(const NsPlay *play, const NsBot *bot, const NsLink *link)
{
    const NsBody *body = &bot->body;
    const NsAgent *agent = &bot->profile.agent;
    if (link->kind == NS_LINK_RIDE && ns_mover_under(play, body, agent->step_u) == link->mover) {
        return true;
    }
    return ns_link_swims_or_rides(link) &&
           ns_distance_2d(body->position, link->portal[0]) <=
               NEAR_HALF_WIDTHS * agent->half_width_u &&
           (ns_body_swims(body) ||
            (body->on_ground && fabsf(body->position.z - link->portal[0].z) <= agent->max_jump_u));
}

NsTransit ns_transit_begin(const NsPlay *play, const NsBot *bot, const NsLink *link)
{
    const float seconds =
        link->kind == NS_LINK_RIDE
            ? ns_platform_patience_s(&play->stage->map->movers.items[link->mover])
            : SWIM_WALKS * ns_distance(link->portal[0], link->arrival) / ns_top_speed(bot) +
                  SPARE_S;
    return (NsTransit){link, NS_RIDE_WAIT, ns_play_after(play, seconds)};
}

bool ns_transit_steer(NsTransit *transit, const NsPlay *play, const NsBot *bot)
{
    const NsLink *link = transit->link;
    const bool rides = link->kind == NS_LINK_RIDE;
    const bool goes_on = rides ? take_ride(transit, play, bot) : swim(link, play, bot);
    const bool gives_up = goes_on && ns_play_due(play, transit->give_up_tick);
    if (gives_up && rides) {
        ns_record_stuck(play, bot, link->arrival);
    }
    transit->link = goes_on && !gives_up ? link : NULL;
    return transit->link != NULL;
}
