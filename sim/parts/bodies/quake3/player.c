#include "sim/parts/bodies/quake3/player.h"

#include "nav/base/trig.h"
#include "sim/core/body_kind.h"
#include "sim/parts/bodies/quake3/slide.h"

static const float GROUND_REACH_U = 0.25f;
static const float LIFT_OFF_U_PER_S = 10.0f;
static const float JARRING_U_PER_S = 200.0f;
static const float AT_REST_U_PER_S = 1.0f;
static const float SWIM_FACTOR = 0.5f, SINK_U_PER_S = 60.0f;
static const float WATER_FRICTION_PER_S = 1.0f, WATER_ACCELERATION_PER_S = 4.0f;
/* A bank is solid at the first of these heights, this far ahead, and clear at the second. */
static const float BANK_AHEAD_U = 30.0f, BANK_SOLID_U = 28.0f, BANK_CLEAR_U = 44.0f;
static const float WATER_JUMP_AHEAD_U_PER_S = 200.0f, WATER_JUMP_UP_U_PER_S = 350.0f;
/* How much of the harm of a landing is left, by how deep the water is. */
static const float LANDING_SHARES[] = {1.0f, 0.5f, 0.25f, 0.0f};
enum { JARRED_US = 250000, WATER_JUMP_US = 2000000 };
enum { JUMP_COMMAND_MIN = 10, PITCH_MAX = 16000 };

enum { ROUNDS, SETTING_COUNT };

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [ROUNDS] = NS_SWITCH("body.round_velocity", NS_SCOPE_ANY, false,
                         "Round velocity to whole numbers after each step, as Quake III does and "
                         "OpenArena does not")};

typedef struct Step {
    NsQ3Player *player;
    const NsProfile *profile;
    NsPlayerCommand command;
    NsVec3 level_ahead, ahead, right; /* of the view */
    float start_z, start_u_per_s;     /* the height and the rate of climb that it began with */
    NsQ3Slider slider;
} Step;

static const NsSolidInfo *info_of_ground(const Step *step)
{
    static const NsSolidInfo PLAIN;
    const NsSolidInfo *info =
        ns_scene_info_of(step->slider.around.scene, step->slider.ground.solid);
    return info != NULL ? info : &PLAIN;
}

static void stop_timer(Step *step)
{
    step->player->timer_us = 0;
    step->slider.body->glide_left_s = 0.0f;
    step->slider.body->water_jumping = false;
}

static void land(Step *step)
{
    NsBody *body = step->slider.body;
    const float squared = step->start_u_per_s * step->start_u_per_s +
                          2 * step->profile->gravity_u_per_s2 * (step->start_z - body->position.z);
    const float share = (body->crouched ? 2.0f : 1.0f) * LANDING_SHARES[body->water_level];
    if (!info_of_ground(step)->is_cushioned) {
        body->landing_u_per_s = sqrtf(ns_max(squared * share, 0.0f));
    }
    if (step->start_u_per_s < -JARRING_U_PER_S) {
        step->player->timer_us = JARRED_US;
    }
}

/* Most steps begin where the last ended, and need not look again. */
static NsHit look_down(Step *step)
{
    NsQ3Player *player = step->player;
    const NsVec3 feet = step->slider.body->position;
    if (!player->knows_ground || step->slider.around.has_movables ||
        !ns_within(feet, player->ground_found_at, 0.0f)) {
        player->ground = ns_q3_sweep(&step->slider.around, feet, ns_raised(feet, -GROUND_REACH_U));
        player->ground_found_at = feet;
        player->knows_ground = !step->slider.around.has_movables;
    }
    return player->ground;
}

static void find_ground(Step *step)
{
    NsBody *body = step->slider.body;
    const NsHit hit = look_down(step);
    const bool was_on_ground = body->on_ground;
    const bool leaves =
        hit.starts_inside ||
        (body->velocity.z > 0.0f && ns_dot(body->velocity, hit.normal) > LIFT_OFF_U_PER_S);
    step->slider.ground = leaves ? ns_no_hit() : hit;
    body->on_ground = ns_scene_is_ground(step->slider.around.scene, step->slider.ground);
    body->on_steep = ns_hit_something(step->slider.ground) && !body->on_ground;
    if (body->on_ground && body->water_jumping) {
        stop_timer(step);
    }
    if (body->on_ground && !was_on_ground) {
        land(step);
    }
}

static bool has_grip(const Step *step)
{
    return !info_of_ground(step)->is_slick && step->slider.body->glide_left_s <= 0.0f;
}

static void apply_friction(Step *step)
{
    NsBody *body = step->slider.body;
    const NsProfile *profile = step->profile;
    const float speed = ns_length(body->on_ground ? ns_flattened(body->velocity) : body->velocity);
    if (speed < AT_REST_U_PER_S) {
        body->velocity.x = body->velocity.y = 0.0f;
        return;
    }
    float loss = speed * WATER_FRICTION_PER_S * (float)body->water_level * profile->tick_s;
    if (body->on_ground && !ns_body_swims(body) && has_grip(step)) {
        loss +=
            ns_max(speed, profile->stop_speed_u_per_s) * profile->friction_per_s * profile->tick_s;
    }
    body->velocity = ns_scale(body->velocity, ns_max(speed - loss, 0.0f) / speed);
}

static float top_speed(const Step *step)
{
    return step->profile->normal_u_per_s * step->slider.body->speed_factor;
}

/* The largest part of a command sets the speed, which all three then share. */
static NsVec3 wished_velocity(const Step *step, NsVec3 ahead, NsVec3 right, bool rises)
{
    const NsVec3 parts = {step->command.forward, step->command.right, step->command.up};
    const float largest = ns_max(ns_max(fabsf(parts.x), fabsf(parts.y)), fabsf(parts.z));
    const NsVec3 way =
        ns_raised(ns_along(ns_scale(ahead, parts.x), right, parts.y), rises ? parts.z : 0.0f);
    return largest > 0.0f
               ? ns_scale(way, top_speed(step) * largest / (NS_COMMAND_FULL * ns_length(parts)))
               : way;
}

static void accelerate(Step *step, NsVec3 wish, float limit_u_per_s, float rate_per_s)
{
    NsBody *body = step->slider.body;
    const NsVec3 direction = ns_unit(wish);
    const float speed = ns_min(ns_length(wish), limit_u_per_s);
    const float gain = ns_clamp(speed - ns_dot(body->velocity, direction), 0.0f,
                                rate_per_s * step->profile->tick_s * speed);
    body->velocity = ns_along(body->velocity, direction, gain);
}

/* No speed is lost to a slope. */
static void turn_along_ground(Step *step)
{
    NsBody *body = step->slider.body;
    body->velocity = ns_scale(ns_unit(ns_q3_deflect(body->velocity, step->slider.ground.normal)),
                              ns_length(body->velocity));
}

static void fly(Step *step)
{
    NsBody *body = step->slider.body;
    apply_friction(step);
    accelerate(step, wished_velocity(step, step->level_ahead, step->right, false), INFINITY,
               step->profile->air_acceleration_per_s);
    body->velocity = ns_q3_deflect(body->velocity, step->slider.ground.normal);
    ns_q3_slide_or_step(&step->slider, true);
}

static void walk(Step *step)
{
    NsBody *body = step->slider.body;
    const NsProfile *profile = step->profile;
    const NsVec3 normal = step->slider.ground.normal;
    apply_friction(step);
    const float wading = 1.0f - (1.0f - SWIM_FACTOR) * (float)body->water_level / NS_UNDER_WATER;
    const float factor = ns_min(body->crouched ? profile->crouch_factor : INFINITY,
                                body->water_level > 0 ? wading : INFINITY);
    const bool grips = has_grip(step);
    accelerate(step,
               wished_velocity(step, ns_unit(ns_q3_deflect(step->level_ahead, normal)),
                               ns_unit(ns_q3_deflect(step->right, normal)), false),
               top_speed(step) * factor,
               grips ? profile->acceleration_per_s : profile->air_acceleration_per_s);
    body->velocity.z -= grips ? 0.0f : profile->gravity_u_per_s2 * profile->tick_s;
    turn_along_ground(step);
    if (body->velocity.x != 0.0f || body->velocity.y != 0.0f) {
        ns_q3_slide_or_step(&step->slider, false);
    }
}

static void jump_or_walk(Step *step)
{
    NsBody *body = step->slider.body;
    if (step->command.up < JUMP_COMMAND_MIN || body->jump_held) {
        step->command.up = (int8_t)(step->command.up < JUMP_COMMAND_MIN ? step->command.up : 0);
        walk(step);
        return;
    }
    body->jump_held = true;
    body->on_ground = false;
    body->velocity.z = step->profile->jump_u_per_s;
    step->slider.ground = ns_no_hit();
    fly(step);
}

/* It has no control until it begins to fall, and gravity counts twice. */
static void leap_from_water(Step *step)
{
    NsBody *body = step->slider.body;
    step->slider.keeps_velocity = true;
    ns_q3_slide_or_step(&step->slider, true);
    body->velocity.z -= step->profile->gravity_u_per_s2 * step->profile->tick_s;
    if (body->velocity.z < 0.0f) {
        stop_timer(step);
    }
}

static bool faces_bank(const Step *step)
{
    const NsScene *scene = step->slider.around.scene;
    const NsVec3 ahead = ns_along(step->slider.body->position, step->level_ahead, BANK_AHEAD_U);
    const NsVec3 low = ns_raised(ahead, BANK_SOLID_U);
    const NsVec3 high = ns_raised(ahead, BANK_CLEAR_U);
    const NsBox point = ns_hull(0.0f, 0.0f, 0.0f);
    const NsBox speck = ns_hull(1e-3f, 0.0f, 0.0f); /* which meets clip brushes too */
    return ns_scene_probe(scene, point, low, low).starts_inside &&
           !ns_scene_probe(scene, speck, high, high).starts_inside &&
           ns_scene_liquid_at(scene, high) == NULL;
}

static void swim(Step *step)
{
    NsBody *body = step->slider.body;
    const NsPlayerCommand *command = &step->command;
    const int pitch = command->pitch > PITCH_MAX    ? PITCH_MAX
                      : command->pitch < -PITCH_MAX ? -PITCH_MAX
                                                    : command->pitch;
    const NsVec3 tilt = ns_direction(pitch * NS_RADIANS_PER_COMMAND_ANGLE);
    const NsVec3 ahead = ns_raised(ns_scale(step->level_ahead, tilt.x), -tilt.y);
    if (step->player->timer_us == 0 && body->water_level < NS_UNDER_WATER && faces_bank(step)) {
        body->velocity =
            ns_at_height(ns_scale(ahead, WATER_JUMP_AHEAD_U_PER_S), WATER_JUMP_UP_U_PER_S);
        body->water_jumping = true;
        step->player->timer_us = WATER_JUMP_US;
        leap_from_water(step);
        return;
    }
    apply_friction(step);
    const bool is_idle = command->forward == 0 && command->right == 0 && command->up == 0;
    accelerate(step,
               is_idle ? ns_vec(0.0f, 0.0f, -SINK_U_PER_S)
                       : wished_velocity(step, ahead, step->right, true),
               top_speed(step) * SWIM_FACTOR, WATER_ACCELERATION_PER_S);
    if (ns_dot(body->velocity, step->slider.ground.normal) < 0.0f) {
        turn_along_ground(step);
    }
    ns_q3_slide(&step->slider, false);
}

static void survey(Step *step, const NsScene *scene)
{
    NsBody *body = step->slider.body;
    const NsProfile *profile = step->profile;
    const float gain_u_per_s = top_speed(step) * profile->acceleration_per_s * profile->tick_s;
    const float move_u = (ns_length(body->velocity) + gain_u_per_s) * profile->tick_s;
    const float climb_u = (fabsf(body->velocity.z) + gain_u_per_s) * profile->tick_s;
    ns_q3_survey(&step->slider.around, scene, body,
                 ns_vec(move_u, move_u, climb_u + profile->agent.step_u));
}

/* The feet stay put, and standing up needs room. */
static void take_stance(Step *step, const NsScene *scene)
{
    NsBody *body = step->slider.body;
    const bool was_crouched = body->crouched;
    body->crouched = step->command.up < 0;
    survey(step, scene);
    if (was_crouched && !body->crouched &&
        ns_q3_sweep(&step->slider.around, body->position, body->position).starts_inside) {
        body->crouched = true;
        survey(step, scene);
    }
    step->player->knows_ground &= body->crouched == was_crouched;
}

void ns_q3_player_step(NsBody *body, NsQ3Player *player, NsScene *scene, NsPlayerCommand command,
                       bool rounds)
{
    Step step;
    step.player = player;
    step.profile = body->profile;
    step.command = command;
    step.level_ahead = ns_direction(command.yaw * NS_RADIANS_PER_COMMAND_ANGLE);
    step.right = ns_scale(ns_left_of(step.level_ahead), -1.0f);
    step.start_z = body->position.z;
    step.start_u_per_s = body->velocity.z;
    step.slider.body = body;
    body->landing_u_per_s = 0.0f;
    body->jump_held &= command.up >= JUMP_COMMAND_MIN;
    ns_body_find_water(body, scene);
    take_stance(&step, scene);
    find_ground(&step);
    player->timer_us -= step.profile->tick_us;
    if (player->timer_us <= 0) {
        stop_timer(&step);
    }
    step.slider.keeps_velocity = player->timer_us > 0;
    (body->water_jumping   ? leap_from_water
     : ns_body_swims(body) ? swim
     : body->on_ground     ? jump_or_walk
                           : fly)(&step);
    find_ground(&step);
    if (rounds) {
        body->velocity = ns_vec(nearbyintf(body->velocity.x), nearbyintf(body->velocity.y),
                                nearbyintf(body->velocity.z));
    }
    ns_scene_set_body(scene, body->body, ns_body_box(body));
}

static void step(NsPlay *play, NsBot *bot, const double *settings)
{
    ns_q3_player_step(&bot->body, bot->body_state, &play->scene, bot->input.command,
                      settings[ROUNDS] != 0);
}

static void place(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 facing)
{
    ns_body_place(&bot->body, &play->scene, &bot->profile, bot->index, feet);
    bot->view = ns_view_make(facing);
    *(NsQ3Player *)bot->body_state = (NsQ3Player){0};
}

/* It is on the ground, or not, until its next step finds otherwise. */
static void launch(NsPlay *play, NsBot *bot, NsVec3 feet, NsVec3 velocity, float glide_s)
{
    const bool on_ground = bot->body.on_ground;
    ns_body_launch(&bot->body, &play->scene, feet, velocity,
                   ns_max(glide_s, bot->body.glide_left_s));
    bot->body.on_ground = on_ground;
    if (glide_s > 0.0f) {
        ((NsQ3Player *)bot->body_state)->timer_us = (int)(glide_s * 1e6f + 0.5f);
    }
}

const NsBodyKind NS_BODY_QUAKE3 = {
    .module = {.name = "quake3",
               .help = "Quake III's player, which also swims; only the follower quake3 steers it",
               .settings = SETTINGS,
               .setting_count = SETTING_COUNT},
    .controls = NS_CONTROLS_COMMAND,
    .state_size = sizeof(NsQ3Player),
    .step = step,
    .place = place,
    .launch = launch};
