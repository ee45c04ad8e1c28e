/* A body that is round in 2D. It chooses its velocity within its limits and among the other
 * discs; steps, slopes, props and falls are then as for the walker.
 *
 * With no friction, a shove carries it far. Discs slide past each other by contact, and do not
 * avoid, so opposed crowds jam in a corridor two or three discs wide. It has no direction keys,
 * so it does not dodge in a fight, and a drill's keys do not move it. */
#include "nav/base/trig.h"
#include "sim/core/body_kind.h"
#include "sim/parts/bodies/jostle.h"
#include "sim/parts/bodies/walker.h"

enum { ACCELERATION, TURN_RATE, SETTING_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ACCELERATION] = NS_NUMBER("disc.acceleration_u_per_s2", NS_SCOPE_ANY, 0, 0, 100000, "u/s²",
                               "The most that a disc's own effort changes its velocity by; 0 for "
                               "the profile's acceleration at its speed"),
    [TURN_RATE] = NS_NUMBER("disc.turn_deg_per_s", NS_SCOPE_ANY, 720, 1, 100000, "deg/s",
                            "The fastest that a moving disc turns its course"),
};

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
        ns_jostle(play, bot);
    }
    ns_walker_step(body, &play->scene, &input, bot->view.facing);
}

const NsBodyKind NS_BODY_DISC = {
    .module = {"disc", "Round in plan, with limited acceleration and turn rate; it cannot jump",
               SETTINGS, SETTING_COUNT, NULL, 0},
    .controls = NS_CONTROLS_VELOCITY,
    .is_round = true,
    .step = step};
