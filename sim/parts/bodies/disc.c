/* A body that is round in 2D. It chooses its velocity within its limits and among the other
 * discs; steps, slopes, props and falls are then as for the walker.
 *
 * With no friction, a shove carries it far. Discs slide past each other by contact, and do not
 * avoid, so opposed crowds jam in a corridor two or three discs wide. It has no direction keys,
 * so it does not dodge in a fight, and a drill's keys do not move it. */
#include "nav/base/trig.h"
#include "sim/core/body_kind.h"
#include "sim/parts/bodies/walker.h"

/* Discs that meet squarely would stand for ever. So a disc that drives at another, and is off its
 * centre by less than this sine, glances off to its own right as if it were that far off. */
static const float GLANCE = 0.4f;

/* A wall can slide one disc a little way into another. They part at this share of it a tick. */
static const float SEPARATION_SHARE = 0.25f;
static const float ROUNDING_U_PER_S = 0.01f;

enum { CONTACTS_MAX = 16 };
enum { ACCELERATION, TURN_RATE, SETTING_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ACCELERATION] = NS_NUMBER("disc.acceleration_u_per_s2", NS_SCOPE_ANY, 0, 0, 100000, "u/s²",
                               "The most that a disc's own effort changes its velocity by; 0 for "
                               "the profile's acceleration at its speed"),
    [TURN_RATE] = NS_NUMBER("disc.turn_deg_per_s", NS_SCOPE_ANY, 720, 1, 100000, "deg/s",
                            "The fastest that a moving disc turns its course"),
};

typedef struct Contact {
    NsVec3 toward;
    float room_u_per_s; /* the fastest that it may go that way on this tick */
    int solid;
} Contact;

static NsVec3 driven(const NsBot *bot, const double *settings)
{
    const NsProfile *profile = &bot->profile;
    const NsBody *body = &bot->body;
    const float top_u_per_s = ns_top_speed(bot);
    const float rate_u_per_s2 = settings[ACCELERATION] > 0
                                    ? (float)settings[ACCELERATION]
                                    : profile->acceleration_per_s * top_u_per_s;
    const float most_u_per_s = rate_u_per_s2 * profile->tick_s;
    const NsVec3 velocity = ns_flattened(body->velocity);
    const NsVec3 wish = ns_scale(ns_flattened(bot->input.move),
                                 top_u_per_s * (body->crouched ? profile->crouch_factor : 1.0f));
    NsVec3 change = ns_sub(wish, velocity);
    const float speed = ns_length(velocity);
    if (speed > most_u_per_s) {
        /* The turn is bounded at the slowest that it can be going by the end of the tick. */
        const NsVec3 left = ns_left_of(ns_unit(velocity));
        const float aside = ns_dot(change, left);
        const float limit = (speed - most_u_per_s) * (float)settings[TURN_RATE] *
                            NS_RADIANS_PER_DEGREE * profile->tick_s;
        change = ns_along(change, left, ns_clamp(aside, -limit, limit) - aside);
    }
    return ns_along(velocity, ns_unit(change), ns_min(ns_length(change), most_u_per_s));
}

/* Shares the closing speed between the two, as when equal masses meet without bouncing. */
static void bump(NsBot *bot, NsBody *other, NsVec3 toward, float room_u_per_s)
{
    NsBody *body = &bot->body;
    const NsVec3 closing = ns_flattened(ns_sub(body->velocity, other->velocity));
    const float excess_u_per_s = ns_dot(closing, toward) - room_u_per_s;
    if (excess_u_per_s <= 0.0f) {
        return;
    }
    const NsVec3 course = ns_unit(bot->input.move);
    NsVec3 push = toward;
    if (fabsf(ns_cross_2d(course, toward)) < GLANCE && ns_dot(course, push) > 0.0f) {
        push =
            ns_along(ns_scale(course, sqrtf(1.0f - GLANCE * GLANCE)), ns_left_of(course), GLANCE);
    }
    body->velocity = ns_along(body->velocity, push, -excess_u_per_s / 2);
    other->velocity = ns_along(other->velocity, push, excess_u_per_s / 2);
}

static int meet_others(NsPlay *play, NsBot *bot, Contact contacts[CONTACTS_MAX])
{
    NsBody *body = &bot->body;
    const float tick_s = bot->profile.tick_s;
    const float stride_u = ns_length(ns_flattened(body->velocity)) * tick_s;
    const int *others = NULL;
    const int other_count =
        ns_scene_bodies_in(&play->scene, ns_box_grown(ns_body_box(body), stride_u, 0.0f), &others);
    int count = 0;
    for (int i = 0; i < other_count && count < CONTACTS_MAX; i++) {
        NsBot *other = ns_play_bot(play, others[i]);
        const float apart_u = ns_distance_2d(body->position, other->body.position);
        const float gap_u =
            apart_u - bot->profile.agent.half_width_u - other->profile.agent.half_width_u;
        if (other == bot || gap_u > stride_u) {
            continue;
        }
        const NsVec3 toward = apart_u > NS_SKIN_U
                                  ? ns_heading(body->position, other->body.position)
                                  : ns_vec(other->index > bot->index ? 1.0f : -1.0f, 0.0f, 0.0f);
        const float separation_u_per_s =
            ns_min(-gap_u * SEPARATION_SHARE / tick_s, bot->profile.normal_u_per_s);
        bump(bot, &other->body, toward, gap_u > 0.0f ? gap_u / tick_s : -separation_u_per_s);
        contacts[count++] = (Contact){toward, ns_max(gap_u, 0.0f) / tick_s,
                                      ns_scene_solid_of_body(&play->scene, other->index)};
    }
    return count;
}

static float excess_of(NsVec3 velocity, Contact contact)
{
    return ns_dot(velocity, contact.toward) - contact.room_u_per_s;
}

/* Slides along each disc in the way, and then stops short of any that it still would enter. */
static void crowd(NsPlay *play, NsBot *bot)
{
    NsBody *body = &bot->body;
    Contact contacts[CONTACTS_MAX];
    const int count = meet_others(play, bot, contacts);
    NsVec3 velocity = ns_flattened(body->velocity);
    for (int i = 0; i < count; i++) {
        const float excess_u_per_s = excess_of(velocity, contacts[i]);
        if (excess_u_per_s > 0.0f) {
            velocity = ns_along(velocity, contacts[i].toward, -excess_u_per_s);
            body->blocker = contacts[i].solid;
            body->blocked_tick = play->scene.tick;
        }
    }
    for (int i = 0; i < count; i++) {
        if (excess_of(velocity, contacts[i]) > ROUNDING_U_PER_S) {
            velocity =
                ns_scale(velocity, contacts[i].room_u_per_s / ns_dot(velocity, contacts[i].toward));
        }
    }
    body->velocity = ns_at_height(velocity, body->velocity.z);
}

static void step(NsPlay *play, NsBot *bot, const double *settings)
{
    NsBody *body = &bot->body;
    NsInput input = {.keys = bot->input.keys & NS_KEY_CROUCH, .rise = bot->input.rise};
    if (body->on_ground && !ns_body_swims(body)) {
        body->velocity = driven(bot, settings);
        /* Its limits stand in for friction. */
        body->glide_left_s = bot->profile.tick_s;
    } else {
        input.move = bot->input.move;
    }
    if (play->scene.bodies_collide) {
        crowd(play, bot);
    }
    ns_walker_step(body, &play->scene, &input, bot->view.facing);
}

const NsBodyKind NS_BODY_DISC = {
    .module = {"disc", "Round in plan, with limited acceleration and turn rate; it cannot jump",
               SETTINGS, SETTING_COUNT, NULL, 0},
    .controls = NS_CONTROLS_VELOCITY,
    .is_round = true,
    .step = step};
