#include "sim/parts/bodies/jostle.h"

/* Discs that meet squarely would stand for ever. So a disc that drives at another, and is off its
 * centre by less than this sine, glances off to its own right as if it were that far off. */
static const float GLANCE = 0.4f;

/* A wall can slide one disc a little way into another. They part at this share of it a tick. */
static const float SEPARATION_SHARE = 0.25f;
static const float ROUNDING_U_PER_S = 0.01f;

enum { CONTACTS_MAX = 16 };

typedef struct Contact {
    NsVec3 toward;
    float room_u_per_s; /* the fastest that it may go that way on this tick */
    int solid;
} Contact;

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

void ns_jostle(NsPlay *play, NsBot *bot)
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
