#include "sim/parts/bodies/car/cars.h"

#include "nav/base/trig.h"
#include "nav/track/ghost.h"
#include "sim/parts/bodies/car/car_physics.h"

/* Our invention: a car is parked this inexactly. */
static const float JITTER_U = 4.0f;
static const float JITTER_DEGREES = 2.0f;

enum {
    MASS,
    GRIP,
    SLIDING_GRIP,
    LAUNCH,
    POWER,
    DRAG,
    ROLLING,
    BRAKING,
    REVERSE_UNDER,
    REVERSE_TOP,
    WHEELBASE,
    LOCK,
    STEER,
    STEER_HALVED,
    UNSTEER,
    TURBO_FACTOR,
    TURBO_MAX,
    FUEL,
    FUEL_USE,
    FUEL_SHARE,
    RESTITUTION,
    SCRAPE,
    SETTING_COUNT
};

#define FIGURE(key, fallback, low, high, unit, help)                                               \
    NS_NUMBER("car." key, NS_SCOPE_ANY, fallback, low, high, unit, help)

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [MASS] = FIGURE("mass_kg", 1400, 1, 100000, "kg",
                    "What a car weighs against a ball. The figures below are accelerations, and do "
                    "not change with it"),
    [GRIP] = FIGURE("grip_u_per_s2", 750, 1, 10000, "u/s²",
                    "The most that the tyres give, shared by turning, braking and driving"),
    [SLIDING_GRIP] = FIGURE("sliding_grip_ratio", 0.667, 0.01, 1, "",
                            "The share of the grip that is left in a slide"),
    [LAUNCH] = FIGURE("launch_u_per_s2", 500, 1, 10000, "u/s²", "The engine's pull at low speed"),
    [POWER] = FIGURE("power_u2_per_s3", 160000, 1, 10000000, "u²/s³",
                     "The engine's pull is at most this over the speed"),
    [DRAG] = FIGURE("drag_per_s", 0.045, 0.001, 10, "1/s",
                    "The share of its speed that a car loses in a second"),
    [ROLLING] =
        FIGURE("rolling_u_per_s2", 20, 0, 10000, "u/s²", "What also slows a car that coasts"),
    [BRAKING] =
        FIGURE("braking_u_per_s2", 550, 1, 10000, "u/s²", "Full braking, where the grip allows it"),
    [REVERSE_UNDER] = FIGURE("reverse_under_u_per_s", 40, 0, 1000, "u/s",
                             "Below this speed the brake becomes reverse gear"),
    [REVERSE_TOP] = FIGURE("reverse_top_u_per_s", 400, 0, 5000, "u/s", "The top speed in reverse"),
    [WHEELBASE] = FIGURE(
        "wheelbase_u", 62, 20, 100, "u",
        "Distance between the axles. The tightest radius is this over the tangent of the lock"),
    [LOCK] = FIGURE("lock_deg", 20, 1, 45, "deg", "The furthest that the front wheels turn"),
    [STEER] = FIGURE("steer_deg_per_s", 75, 1, 10000, "deg/s",
                     "How fast the wheels turn outward at rest"),
    [STEER_HALVED] = FIGURE("steer_halved_u_per_s", 800, 1, 100000, "u/s",
                            "The speed at which they turn outward half as fast"),
    [UNSTEER] = FIGURE("unsteer_deg_per_s", 90, 1, 10000, "deg/s", "How fast the wheels turn back"),
    [TURBO_FACTOR] =
        FIGURE("turbo_factor", 4.5, 1, 20, "", "Multiplies the engine's pull while turbo burns"),
    [TURBO_MAX] = FIGURE("turbo_max_s", 10, 0, 3600, "s", "Pick-ups add no turbo beyond this"),
    [FUEL] =
        NS_SWITCH("car.fuel", NS_SCOPE_ANY, 1,
                  "Whether cars burn fuel. The tank holds 100, and an empty one gives no drive"),
    [FUEL_USE] =
        FIGURE("fuel_per_s", 0.5, 0, 1000, "1/s", "What a player's car burns at full throttle"),
    [FUEL_SHARE] = FIGURE("bot_fuel_ratio", 0.1, 0, 1, "",
                          "The share of a player's fuel use that a bot's car has"),
    [RESTITUTION] =
        FIGURE("restitution", 0.2, 0, 1, "",
               "The share of the closing speed with which a car leaves a wall or another car"),
    [SCRAPE] = FIGURE("scrape_friction", 0.25, 0, 1, "",
                      "The friction of a car's side on a wall or another car"),
};

static NsHandling handling_of(const double *values)
{
    return (NsHandling){.mass_kg = (float)values[MASS],
                        .grip_u_per_s2 = (float)values[GRIP],
                        .sliding_grip_u_per_s2 = (float)(values[GRIP] * values[SLIDING_GRIP]),
                        .launch_u_per_s2 = (float)values[LAUNCH],
                        .power_u2_per_s3 = (float)values[POWER],
                        .drag_per_s = (float)values[DRAG],
                        .rolling_u_per_s2 = (float)values[ROLLING],
                        .braking_u_per_s2 = (float)values[BRAKING],
                        .reverse_under_u_per_s = (float)values[REVERSE_UNDER],
                        .reverse_top_u_per_s = (float)values[REVERSE_TOP],
                        .wheelbase_u = (float)values[WHEELBASE],
                        .lock_radians = (float)values[LOCK] * NS_RADIANS_PER_DEGREE,
                        .steer_radians_per_s = (float)values[STEER] * NS_RADIANS_PER_DEGREE,
                        .steer_halved_u_per_s = (float)values[STEER_HALVED],
                        .unsteer_radians_per_s = (float)values[UNSTEER] * NS_RADIANS_PER_DEGREE,
                        .turbo_factor = (float)values[TURBO_FACTOR],
                        .turbo_max_s = (float)values[TURBO_MAX],
                        .fuel_per_s = (float)(values[FUEL] * values[FUEL_USE] * values[FUEL_SHARE]),
                        .restitution = (float)values[RESTITUTION],
                        .scrape_friction = (float)values[SCRAPE]};
}

NsHandling ns_car_handling(const NsSettings *settings)
{
    return handling_of(ns_settings_of(settings, &NS_BODY_CAR.module));
}

/* One that has not been put down has no facing. */
static bool is_present(const NsBot *bot)
{
    return bot->alive && ns_dot(ns_car_of(bot)->facing, ns_car_of(bot)->facing) > 0.0f;
}

bool ns_car_fits(const NsPlay *play, const NsBot *bot, NsVec3 *point, NsVec3 facing)
{
    NsVec3 ends[NS_CAR_ENDS];
    if (!ns_car_find_ground(&play->scene, *point, facing, ends)) {
        return false;
    }
    const NsVec3 middle = ns_at_height(*point, (ends[NS_CAR_FRONT].z + ends[NS_CAR_REAR].z) / 2);
    for (int i = 0; i < play->bot_count; i++) {
        const NsBot *other = &play->bots[i];
        const NsVec3 there = other->body.position;
        if (other != bot && is_present(other) && fabsf(there.z - middle.z) < NS_CAR_HEIGHT_U &&
            ns_length(ns_cars_apart(middle, facing, there, ns_car_of(other)->facing)) <
                NS_CAR_WIDTH_U) {
            return false;
        }
    }
    *point = middle;
    return true;
}

void ns_car_place(NsPlay *play, NsBot *bot, NsVec3 point, NsVec3 facing)
{
    NsVec3 ends[NS_CAR_ENDS];
    if (!ns_car_find_ground(&play->scene, point, facing, ends)) {
        ends[NS_CAR_FRONT] = ns_along(point, facing, NS_CAR_ARM_U);
        ends[NS_CAR_REAR] = ns_along(point, facing, -NS_CAR_ARM_U);
    }
    ns_writable_car(bot)->facing = facing;
    ns_writable_car(bot)->driven_tick = -1;
    ns_car_stand(ns_writable_car(bot), &bot->body, &play->scene, ends);
    bot->last_ground = bot->body.position;
}

bool ns_car_park(NsPlay *play, NsBot *bot, const NsSlot *slot, int turn)
{
    NsRandom random = ns_random_stream(play->seed, "start", bot->index, turn);
    const NsVec3 left = ns_left_of(slot->facing);
    const NsVec3 askew = ns_direction(ns_random_between(&random, -JITTER_DEGREES, JITTER_DEGREES) *
                                      NS_RADIANS_PER_DEGREE);
    NsVec3 facing = ns_unit(ns_along(ns_scale(slot->facing, askew.x), left, askew.y));
    NsVec3 point = ns_along(slot->position, left, ns_random_between(&random, -JITTER_U, JITTER_U));
    if (!ns_car_fits(play, bot, &point, facing)) {
        point = slot->position;
        facing = slot->facing;
        if (!ns_car_fits(play, bot, &point, facing)) {
            return false;
        }
    }
    ns_car_place(play, bot, point, facing);
    return true;
}

void ns_car_lift(NsPlay *play, NsBot *bot)
{
    ns_writable_car(bot)->facing = ns_vec(0.0f, 0.0f, 0.0f);
    ns_scene_set_body(&play->scene, bot->index, ns_box_empty());
}

void ns_car_trace_objective(NsTraceLine *line, const NsBot *bot)
{
    const NsVec3 origin =
        ns_frame_from_world(line->frame, ns_raised(bot->body.position, NS_GHOST_HEIGHT_U));
    ns_trace_text(line, "objectiveState", "none");
    ns_trace_integer(line, "kothOwner", 0);
    ns_trace_integer(line, "kothContested", 0);
    ns_trace_number(line, "ox", origin.x);
    ns_trace_number(line, "oy", origin.y);
    ns_trace_number(line, "oz", origin.z);
    line->has_origin = true;
}

static void block(const NsPlay *play, NsBot *bot, const NsBot *other)
{
    bot->body.blocker = ns_scene_solid_of_body(&play->scene, other->index);
    bot->body.blocked_tick = play->scene.tick;
}

static void meet(const NsPlay *play, NsBot *a, NsBot *b, const NsHandling *handling)
{
    const float tick_s = play->profile->tick_s;
    const NsVec3 offset = ns_sub(a->body.position, b->body.position);
    const NsVec3 drift = ns_sub(a->body.velocity, b->body.velocity);
    if (fabsf(offset.x) <= NS_CAR_LENGTH_U + fabsf(drift.x) * tick_s &&
        fabsf(offset.y) <= NS_CAR_LENGTH_U + fabsf(drift.y) * tick_s && b->alive &&
        ns_cars_meet((NsCar *const[]){ns_writable_car(a), ns_writable_car(b)},
                     (const NsBody *const[]){&a->body, &b->body}, handling, tick_s)) {
        block(play, a, b);
        block(play, b, a);
    }
}

/* All cars choose their velocities, and meet, before any moves. Taking turns would show a car
 * those with lower numbers a whole tick further on. */
static void drive_all(NsPlay *play, const NsHandling *handling)
{
    for (int i = 0; i < play->bot_count; i++) {
        NsBot *bot = ns_play_bot(play, i);
        NsCar *car = ns_writable_car(bot);
        car->driven_tick = play->scene.tick;
        car->wall_impact_u_per_s = car->car_impact_u_per_s = 0.0f;
        if (bot->alive) {
            ns_car_catch_up(car, &bot->body, &play->scene);
            ns_car_bear(car, &bot->body, play->profile);
            ns_car_drive(car, &bot->body, &bot->input.controls, handling, play->profile->tick_s);
        }
    }
    for (int i = 0; i < play->bot_count && play->scene.bodies_collide; i++) {
        for (int other = i + 1; other < play->bot_count && play->bots[i].alive; other++) {
            meet(play, ns_play_bot(play, i), ns_play_bot(play, other), handling);
        }
    }
}

static void step(NsPlay *play, NsBot *bot, const double *settings)
{
    const NsHandling handling = handling_of(settings);
    if (ns_car_of(bot)->driven_tick != play->scene.tick) {
        drive_all(play, &handling);
    }
    ns_car_move(ns_writable_car(bot), &bot->body, &play->scene, &handling);
}

const NsBodyKind NS_BODY_CAR = {
    .module = {"car", "A Q3Rally car, with grip, slides, reverse, turbo and fuel", SETTINGS,
               SETTING_COUNT, NULL, 0},
    .controls = NS_CONTROLS_WHEEL,
    .state_size = sizeof(NsCar),
    .ignores_mesh = true,
    .step = step,
    .place = ns_car_place};
