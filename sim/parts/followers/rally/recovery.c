/* Getting a car going again: coast, reverse, rejoin, and at last a reset.
 *
 * A car that wants speed and hardly moves enters stuck_detect, coasts, and goes on to
 * reverse_unwind, as does a slow one that is pressed against another. After reversing, or when
 * far off its line, it enters rejoin_route. If that takes too long, or on a third reverse
 * without progress, emergency_reset follows. The game resets on the third reverse in 4.5 s, and
 * only if other cars press it. */
#include "sim/parts/followers/rally/driver.h"

static const float ARM_S = 0.75f;
static const float SPAWN_GRACE_S = 1.5f;
static const float WANTS_MORE_U_PER_S = 80.0f;
static const float PRESSED_UNDER_U_PER_S = 80.0f;
static const float RACING_U_PER_S = 280.0f;
static const float COAST_S = 0.35f;
static const float REJOINED_SHARE = 0.58f; /* of the distance that is off the route */
static const float REVERSES_APART_S = 4.5f;
static const float PROGRESS_U = 38.0f;
static const float RESET_GAP_S = 8.0f;
static const float RESET_STEP_U = 100.0f;
static const float RESET_CLEAR_U = 200.0f;

enum { PRESSURE_TO_REVERSE = 4, REVERSES_MAX = 3, RESET_STEPS = 10 };

const char *const NS_RECOVERY_NAMES[] = {[NS_RECOVERY_NONE] = "none",
                                         [NS_RECOVERY_STUCK_DETECT] = "stuck_detect",
                                         [NS_RECOVERY_REVERSE_UNWIND] = "reverse_unwind",
                                         [NS_RECOVERY_REJOIN_ROUTE] = "rejoin_route",
                                         [NS_RECOVERY_EMERGENCY_RESET] = "emergency_reset"};

static bool has_lasted(const NsDriver *driver, int since_tick, float seconds)
{
    const NsPlay *play = driver->field->play;
    return ns_play_due(play, since_tick + ns_ticks(play->profile, seconds));
}

static void enter(NsDriver *driver, NsRecoveryState state, const char *trigger)
{
    NsField *field = driver->field;
    NsRecovery *recovery = &driver->recovery;
    field->metrics[NS_RALLY_RECOVERIES] += recovery->state == NS_RECOVERY_NONE;
    field->metrics[NS_RALLY_RESETS] += state == NS_RECOVERY_EMERGENCY_RESET;
    recovery->previous = recovery->state;
    recovery->state = state;
    recovery->trigger = trigger;
    recovery->entered_tick = recovery->sample_tick = field->play->scene.tick;
    recovery->sample = driver->bot->body.position;
    NsEvent event = ns_play_event_toward(field->play, driver->bot, "recovery", driver->aim_point);
    event.cause = NS_RECOVERY_NAMES[state];
    ns_note(field->play, event);
    if (state == NS_RECOVERY_STUCK_DETECT) {
        ns_record_stuck(field->play, driver->bot, driver->aim_point);
    }
}

/* Reverses are in a row for as long as the car gets no further than it was at the first. */
static void begin_reverse(NsDriver *driver, const char *trigger)
{
    NsRecovery *recovery = &driver->recovery;
    const NsVec3 position = driver->bot->body.position;
    if (recovery->reverses == 0 || has_lasted(driver, recovery->reversed_tick, REVERSES_APART_S) ||
        ns_dot(ns_sub(position, recovery->first_stuck_at), recovery->first_direction) >
            PROGRESS_U) {
        recovery->reverses = 0;
        recovery->first_stuck_at = position;
        recovery->first_direction = ns_driver_direction(driver);
    }
    recovery->reverses++;
    enter(driver, NS_RECOVERY_REVERSE_UNWIND, trigger);
}

/* Whether it has made too little way over the last whole sample. */
static bool has_stopped(NsDriver *driver)
{
    NsRecovery *recovery = &driver->recovery;
    const NsBot *bot = driver->bot;
    if (!ns_within(bot->body.position, recovery->sample,
                   ns_driver_setting(driver, NS_RECOVERY_STUCK_DISTANCE))) {
        recovery->sample = bot->body.position;
        recovery->sample_tick = driver->field->play->scene.tick;
    }
    return has_lasted(driver, recovery->sample_tick,
                      ns_driver_setting(driver, NS_RECOVERY_STUCK_TIME)) &&
           driver->target_u_per_s - ns_car_speed(bot) >= WANTS_MORE_U_PER_S;
}

/* Its lean toward another line is meant. */
static float astray_u(const NsDriver *driver)
{
    return driver->deviation_u - driver->lean_u;
}

static void watch(NsDriver *driver, bool may_be_stuck)
{
    const NsRecovery *recovery = &driver->recovery;
    const bool stopped = has_stopped(driver);
    if (!has_lasted(driver, recovery->entered_tick, ARM_S)) {
        return;
    }
    may_be_stuck &= has_lasted(driver, driver->spawn_tick, SPAWN_GRACE_S);
    if (may_be_stuck && stopped) {
        enter(driver, NS_RECOVERY_STUCK_DETECT, "no_progress");
    } else if (may_be_stuck && recovery->pressure >= PRESSURE_TO_REVERSE &&
               ns_length(driver->bot->body.velocity) < PRESSED_UNDER_U_PER_S) {
        begin_reverse(driver, "collision_pressure");
    } else if (astray_u(driver) > ns_driver_setting(driver, NS_RECOVERY_OFF_ROUTE)) {
        enter(driver, NS_RECOVERY_REJOIN_ROUTE, "off_route");
    }
}

static bool try_spot(NsDriver *driver, NsLinePlace place)
{
    const NsPlay *play = driver->field->play;
    const NsLine *line = ns_driver_line(driver);
    const NsVec3 facing = ns_unit(ns_flattened(line->points[place.point].direction));
    NsVec3 point = place.position;
    if (ns_length(facing) == 0.0f || !ns_car_fits(play, driver->bot, &point, facing)) {
        return false;
    }
    const NsVec3 eye = ns_raised(point, NS_CAR_HEIGHT_U / 2);
    const NsHit hit = ns_scene_probe(&play->scene, ns_hull(0.0f, 0.0f, 0.0f), eye,
                                     ns_along(eye, facing, RESET_CLEAR_U));
    if (ns_hit_something(hit) && !ns_scene_is_ground(&play->scene, hit)) {
        return false;
    }
    ns_ask_for_reset(play, driver->bot, point, facing);
    driver->places[0] = place;
    driver->deviation_u = 0.0f;
    return true;
}

/* The game's own last resort, which is counted in `resets`. */
static void reset(NsDriver *driver, const char *trigger)
{
    const NsPlay *play = driver->field->play;
    NsRecovery *recovery = &driver->recovery;
    enter(driver, NS_RECOVERY_EMERGENCY_RESET, trigger);
    recovery->reverses = recovery->pressure = 0;
    /* A dry car would go round on resets alone. */
    if (ns_driver_setting(driver, NS_RECOVERY_RESET_MOVES) == 0 ||
        ns_car_of(driver->bot)->fuel <= 0.0f || !ns_play_due(play, recovery->next_reset_tick)) {
        return;
    }
    for (int step = 1; step <= RESET_STEPS; step++) {
        if (try_spot(driver, ns_line_ahead(ns_driver_line(driver), driver->places[0],
                                           RESET_STEP_U * (float)step))) {
            recovery->next_reset_tick = ns_play_after(play, RESET_GAP_S);
            return;
        }
    }
}

static void end_reverse(NsDriver *driver)
{
    NsRecovery *recovery = &driver->recovery;
    recovery->reversed_tick = driver->field->play->scene.tick;
    if (recovery->reverses >= REVERSES_MAX) {
        reset(driver, "boxed_in");
    } else {
        enter(driver, NS_RECOVERY_REJOIN_ROUTE, "reversed");
    }
}

/* After a jump or a teleporter, it may be on another part of the route than the one that it left.
 */
static void look_for_route(NsDriver *driver)
{
    const NsVec3 position = driver->bot->body.position;
    const NsLinePlace nearest = ns_line_nearest(ns_driver_line(driver), position);
    if (ns_distance(nearest.position, position) < driver->deviation_u / 2 &&
        !ns_play_in_view(driver->field->play, position, driver->places[0].position) &&
        ns_play_in_view(driver->field->play, position, nearest.position)) {
        ns_driver_find_place(driver);
    }
}

static void rejoin(NsDriver *driver)
{
    const NsRecovery *recovery = &driver->recovery;
    const float off_route_u = ns_driver_setting(driver, NS_RECOVERY_OFF_ROUTE);
    if (driver->deviation_u > off_route_u) {
        look_for_route(driver);
    }
    /* Ours: a car that races on beside another is not held by it. */
    const bool is_free = recovery->pressure <= 1 || ns_car_speed(driver->bot) >= RACING_U_PER_S;
    if (astray_u(driver) <= REJOINED_SHARE * off_route_u && is_free) {
        enter(driver, NS_RECOVERY_NONE, "rejoined");
    } else if (has_lasted(driver, recovery->entered_tick,
                          ns_driver_setting(driver, NS_RECOVERY_REJOIN_TIME))) {
        reset(driver, "rejoin_timeout");
    }
}

void ns_recovery_update(NsDriver *driver, bool may_be_stuck)
{
    NsRecovery *recovery = &driver->recovery;
    recovery->pressure += driver->traffic.is_pressed ? 1 : recovery->pressure > 0 ? -1 : 0;
    switch (recovery->state) {
    case NS_RECOVERY_NONE:
        watch(driver, may_be_stuck);
        break;
    case NS_RECOVERY_STUCK_DETECT:
        if (has_lasted(driver, recovery->entered_tick, COAST_S)) {
            begin_reverse(driver, "stuck");
        }
        break;
    case NS_RECOVERY_REVERSE_UNWIND:
        if (has_lasted(driver, recovery->entered_tick,
                       ns_driver_setting(driver, NS_RECOVERY_REVERSE_TIME))) {
            end_reverse(driver);
        }
        break;
    case NS_RECOVERY_REJOIN_ROUTE:
        rejoin(driver);
        break;
    case NS_RECOVERY_EMERGENCY_RESET:
        enter(driver, NS_RECOVERY_NONE, "reset");
    }
}
