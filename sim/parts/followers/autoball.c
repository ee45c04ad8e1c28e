/* Q3Rally's Autoball driver. It has no route: it steers straight at where the mode sends it. */
#include "nav/base/trig.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"
#include "sim/parts/bodies/car/cars.h"

extern const NsFollower NS_FOLLOWER_AUTOBALL;

enum {
    HOLD_SPEED,
    COAST_ANGLE,
    COAST_SPEED,
    STUCK_SPEED,
    STUCK_TIME,
    REVERSE_TIME,
    REVERSE_ANGLE,
    SETTING_COUNT
};

static const NsSetting SETTINGS[SETTING_COUNT] = {
    [HOLD_SPEED] = NS_NUMBER("autoball.hold_u_per_s", NS_SCOPE_ANY, 280, 0, 5000, "u/s",
                             "A bot that is holding its spot brakes to this speed, and coasts"),
    [COAST_ANGLE] = NS_NUMBER("autoball.coast_deg", NS_SCOPE_ANY, 75, 0, 180, "deg",
                              "A fast car coasts when its aim is this far off its nose"),
    [COAST_SPEED] = NS_NUMBER("autoball.coast_u_per_s", NS_SCOPE_ANY, 1100, 0, 5000, "u/s",
                              "The speed above which a car coasts to turn"),
    [STUCK_SPEED] = NS_NUMBER("autoball.stuck_u_per_s", NS_SCOPE_ANY, 70, 0, 5000, "u/s",
                              "A car is stuck if it stays slower than this on the throttle"),
    [STUCK_TIME] = NS_NUMBER("autoball.stuck_s", NS_SCOPE_ANY, 1.2, 0.1, 3600, "s",
                             "How long a car must stay slow to be stuck"),
    [REVERSE_TIME] = NS_NUMBER("autoball.reverse_s", NS_SCOPE_ANY, 1, 0, 60, "s",
                               "How long a stuck car reverses"),
    [REVERSE_ANGLE] =
        NS_NUMBER("autoball.reverse_deg", NS_SCOPE_ANY, 50, 0, 90, "deg",
                  "How far aside a reversing car steers, to swing its nose toward its aim"),
};

typedef struct Driver {
    const double *settings;
    NsVec3 goal;
    int moving_tick; /* when it was last not straining */
    int reverse_end_tick;
    float reverse_side; /* 1 for left, -1 for right */
} Driver;

typedef struct Drivers {
    const NsPlay *play;
    Driver *each;
} Drivers;

static void *create(const NsPlay *play, NsArena *arena)
{
    Drivers *drivers = NS_ARENA_NEW(arena, Drivers, 1);
    *drivers = (Drivers){play, NS_ARENA_NEW(arena, Driver, play->bot_count)};
    for (int i = 0; i < play->bot_count; i++) {
        drivers->each[i].settings =
            ns_settings_of(play->team_settings[play->bots[i].team], &NS_FOLLOWER_AUTOBALL.module);
    }
    return drivers;
}

/* It stays on the throttle through a freeze. Otherwise whoever thinks first would start first. */
static float throttle_for(const Driver *driver, const NsBot *bot, const NsOrder *order, NsVec3 aim)
{
    const double *settings = driver->settings;
    const float speed = ns_car_speed(bot);
    if (order->arrived) {
        return speed > ns_max((float)settings[HOLD_SPEED], 1.0f) ? -1.0f : 0.0f;
    }
    const bool coasts =
        speed > settings[COAST_SPEED] &&
        ns_dot(ns_car_of(bot)->facing, aim) < ns_cos(settings[COAST_ANGLE] * NS_RADIANS_PER_DEGREE);
    return coasts ? 0.0f : 1.0f;
}

static void watch_for_stuck(const NsPlay *play, Driver *driver, const NsBot *bot,
                            const NsOrder *order)
{
    const double *settings = driver->settings;
    const NsControls *controls = &bot->input.controls;
    if (!order->go || controls->throttle <= 0.0f ||
        ns_length(ns_flattened(bot->body.velocity)) >= settings[STUCK_SPEED]) {
        driver->moving_tick = play->scene.tick;
    }
    if (ns_play_due(play,
                    driver->moving_tick + ns_ticks(play->profile, (float)settings[STUCK_TIME]))) {
        ns_record_stuck(play, bot, order->destination);
        driver->reverse_end_tick = ns_play_after(play, (float)settings[REVERSE_TIME]);
        driver->moving_tick = driver->reverse_end_tick;
        driver->reverse_side =
            ns_cross_2d(ns_car_of(bot)->facing, controls->aim) > 0.0f ? -1.0f : 1.0f;
    }
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    const Drivers *drivers = state;
    Driver *driver = &drivers->each[bot->index];
    NsControls *controls = &ns_input_of(drivers->play, bot)->controls;
    driver->goal = order->destination;
    controls->aim = ns_heading(bot->body.position, order->destination);
    controls->throttle = throttle_for(driver, bot, order, controls->aim);
    driver->reverse_end_tick = ns_car_of(bot)->held ? 0 : driver->reverse_end_tick;
    watch_for_stuck(drivers->play, driver, bot, order);
    if (!ns_play_due(drivers->play, driver->reverse_end_tick)) {
        const NsVec3 turn = ns_direction(driver->settings[REVERSE_ANGLE] * NS_RADIANS_PER_DEGREE);
        *controls = (NsControls){.throttle = -1.0f,
                                 .aim = ns_along(ns_scale(ns_car_of(bot)->facing, turn.x),
                                                 ns_left_of(ns_car_of(bot)->facing),
                                                 turn.y * driver->reverse_side)};
    }
}

static void on_death(void *state, const NsBot *bot)
{
    const Drivers *drivers = state;
    Driver *driver = &drivers->each[bot->index];
    driver->reverse_end_tick = 0;
    driver->moving_tick = ns_play_after(drivers->play, bot->profile.respawn_s);
}

static NsIntent intent(const void *state, const NsBot *bot)
{
    const Drivers *drivers = state;
    const Driver *driver = &drivers->each[bot->index];
    return (NsIntent){.activity = ns_play_due(drivers->play, driver->reverse_end_tick)
                                      ? NS_ACTIVITY_FOLLOW
                                      : NS_ACTIVITY_RECOVER,
                      .has_goal = true,
                      .goal = driver->goal};
}

static void trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    const bool reverses = intent(state, bot).activity == NS_ACTIVITY_RECOVER;
    ns_trace_number(line, "actualSpeed", ns_length(bot->body.velocity));
    ns_trace_text(line, "recoveryState", reverses ? "reverse_unwind" : "none");
    ns_trace_integer(line, "launchGate", ns_car_of(bot)->held);
}

static const char *misfit(const NsArmSetup *setup)
{
    return strcmp(ns_mode_of(setup->settings)->module.name, "autoball") != 0
               ? "it only plays Autoball"
               : NULL;
}

const NsFollower NS_FOLLOWER_AUTOBALL = {
    .module = {"autoball", "Q3Rally's Autoball bot, which steers straight and reverses when stuck",
               SETTINGS, SETTING_COUNT, NULL, 0},
    .controls = NS_CONTROLS_WHEEL,
    .create = create,
    .think = think,
    .on_death = on_death,
    .misfit = misfit,
    .trace = trace,
    .intent = intent};
