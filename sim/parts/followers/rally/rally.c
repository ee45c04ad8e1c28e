/* Q3Rally's racing bot. This file holds its settings, and the order of one update. */
#include "sim/core/follower.h"
#include "sim/parts/followers/rally/driver.h"

extern const NsFollower NS_FOLLOWER_RALLY;

static const NsSetting SETTINGS[NS_RALLY_SETTING_COUNT] = {
    [NS_RALLY_LOOK_AHEAD] = NS_NUMBER("rally.look_ahead_u", NS_SCOPE_ANY, 400, 50, 5000, "u",
                                      "How far along the route a standing car aims"),
    [NS_RALLY_LOOK_AHEAD_TIME] = NS_NUMBER("rally.look_ahead_s", NS_SCOPE_ANY, 0.35, 0, 5, "s",
                                           "A moving car aims further by its speed times this"),
    [NS_RALLY_EDGE_MARGIN] = NS_NUMBER("rally.edge_margin_u", NS_SCOPE_ANY, 32, 0, 1000, "u",
                                       "How far inside a route's width a car keeps its middle"),
    [NS_RALLY_SPEED_FACTOR] =
        NS_NUMBER("rally.speed_factor", NS_SCOPE_ANY, 1, 0.1, 5, "", "Scales every target speed"),
    [NS_RALLY_SPEED_MIN] = NS_NUMBER("rally.min_speed_u_per_s", NS_SCOPE_ANY, 280, 0, 5000, "u/s",
                                     "The lowest target speed on nodes"),
    [NS_RALLY_SPEED_MAX] = NS_NUMBER("rally.max_speed_u_per_s", NS_SCOPE_ANY, 5000, 100, 5000,
                                     "u/s", "The highest target speed"),
    [NS_RALLY_THROTTLE_BELOW] = NS_NUMBER("rally.throttle_below_u_per_s", NS_SCOPE_ANY, 55, 0, 1000,
                                          "u/s", "On nodes, full throttle when this much too slow"),
    [NS_RALLY_BRAKE_ABOVE] = NS_NUMBER("rally.brake_above_u_per_s", NS_SCOPE_ANY, 95, 1, 1000,
                                       "u/s", "On nodes, brake when this much too fast"),
    [NS_RALLY_PROBES] = NS_SWITCH("rally.probes", NS_SCOPE_ANY, true,
                                  "Brake for a solid ahead, and turn to the freer side"),
    [NS_RALLY_OVERTAKE] = NS_SWITCH("rally.overtake", NS_SCOPE_ANY, true,
                                    "Change line and speed to overtake and to defend"),
    [NS_RALLY_GHOST_LOOK_AHEAD] = NS_NUMBER("rally.ghost_look_ahead_u", NS_SCOPE_ANY, 300, 100,
                                            5000, "u", "How far along a ghost a car aims, at most"),
    [NS_RALLY_GHOST_LOOK_AHEAD_TIME] =
        NS_NUMBER("rally.ghost_look_ahead_s", NS_SCOPE_ANY, 0.9, 0, 5, "s",
                  "How far along a ghost a car aims, in the ghost's time"),
    [NS_RALLY_GHOST_SPEED_CHANGE] =
        NS_NUMBER("rally.ghost_speed_change_u_per_s2", NS_SCOPE_ANY, 220, 1, 10000, "u/s²",
                  "How fast the target speed may change on a ghost"),
    [NS_RECOVERY_ENABLED] = NS_SWITCH("recovery.enabled", NS_SCOPE_ANY, true,
                                      "Notice being stuck or off the route, and recover"),
    [NS_RECOVERY_STUCK_DISTANCE] = NS_NUMBER("recovery.stuck_u", NS_SCOPE_ANY, 25, 1, 1000, "u",
                                             "A car that wants speed, and moves less, is stuck"),
    [NS_RECOVERY_STUCK_TIME] = NS_NUMBER("recovery.stuck_s", NS_SCOPE_ANY, 0.55, 0.1, 60, "s",
                                         "Time allowed for recovery.stuck_u"),
    [NS_RECOVERY_REVERSE_TIME] = NS_NUMBER("recovery.reverse_s", NS_SCOPE_ANY, 0.8, 0.1, 60, "s",
                                           "How long a stuck car reverses"),
    [NS_RECOVERY_OFF_ROUTE] = NS_NUMBER("recovery.off_route_u", NS_SCOPE_ANY, 260, 10, 20000, "u",
                                        "A car this far from its route must rejoin it"),
    [NS_RECOVERY_REJOIN_TIME] =
        NS_NUMBER("recovery.rejoin_s", NS_SCOPE_ANY, 3.5, 0.1, 600, "s",
                  "How long a car tries to rejoin its route before a reset"),
    [NS_RECOVERY_RESET_MOVES] =
        NS_SWITCH("recovery.reset_moves", NS_SCOPE_ANY, true,
                  "A reset moves the car to a free spot ahead; otherwise it only starts afresh"),
};

static const NsMetric METRICS[NS_RALLY_METRIC_COUNT] = {
    [NS_RALLY_MEAN_DEVIATION] = {"mean_deviation_u", NS_NEUTRAL,
                                 "Mean plan distance of a car from its base line"},
    [NS_RALLY_RECOVERIES] = {"recoveries", NS_LOWER_IS_BETTER, "Times that a car began to recover"},
    [NS_RALLY_RESETS] = {"resets", NS_LOWER_IS_BETTER,
                         "Recoveries that came to an emergency reset"},
};

static const char *const DECISION_NAMES[] = {[NS_DECISION_FOLLOW] = "follow",
                                             [NS_DECISION_PREPARE_OVERTAKE] = "prepare_overtake",
                                             [NS_DECISION_OVERTAKE_INSIDE] = "overtake_inside",
                                             [NS_DECISION_OVERTAKE_OUTSIDE] = "overtake_outside",
                                             [NS_DECISION_DEFEND_LINE] = "defend_line",
                                             [NS_DECISION_ABORT_OVERTAKE] = "abort_overtake"};

static void on_death(void *state, const NsBot *bot)
{
    NsField *field = state;
    field->drivers[bot->index] = (NsDriver){.field = field, .bot = bot};
}

static void *create(const NsPlay *play, NsArena *arena)
{
    NsField *field = NS_ARENA_NEW(arena, NsField, 1);
    *field = (NsField){.play = play,
                       .course = &play->stage->courses[play->mesh_index],
                       .settings = ns_settings_of(play->settings, &NS_FOLLOWER_RALLY.module),
                       .metrics = ns_counters_of(play, &NS_FOLLOWER_RALLY.module),
                       .wheelbase_u = ns_car_handling(play->settings).wheelbase_u,
                       .drivers = NS_ARENA_NEW(arena, NsDriver, play->bot_count)};
    for (int i = 0; i < play->bot_count; i++) {
        on_death(field, &play->bots[i]);
    }
    return field;
}

static void think(void *state, const NsBot *bot, const NsOrder *order)
{
    NsField *field = state;
    NsDriver *driver = &field->drivers[bot->index];
    if (!driver->is_placed) {
        ns_driver_find_place(driver);
        driver->recovery.entered_tick = field->play->scene.tick;
        driver->spawn_tick = field->play->scene.tick;
    }
    driver->spawn_tick = order->go ? driver->spawn_tick : field->play->scene.tick;
    driver->traffic = ns_traffic_around(driver);
    if (ns_driver_setting(driver, NS_RECOVERY_ENABLED) != 0) {
        ns_recovery_update(driver, order->go);
    }
    ns_driver_plan(driver);
}

static void tick(void *state)
{
    NsField *field = state;
    for (int i = 0; i < field->play->bot_count; i++) {
        NsDriver *driver = &field->drivers[i];
        if (driver->bot->alive && driver->is_placed) {
            ns_driver_drive(driver);
            field->deviation_sum_u += driver->deviation_u;
            field->deviation_count++;
        }
    }
    field->metrics[NS_RALLY_MEAN_DEVIATION] =
        field->deviation_sum_u / fmax((double)field->deviation_count, 1);
}

static void trace_recovery(const NsDriver *driver, NsTraceLine *line)
{
    const NsRecovery *recovery = &driver->recovery;
    const char *state = NS_RECOVERY_NAMES[recovery->state];
    const bool is_new =
        recovery->trigger != NULL && recovery->entered_tick + 1 == driver->field->play->scene.tick;
    char change[64];
    snprintf(change, sizeof change, "%s->%s", NS_RECOVERY_NAMES[recovery->previous], state);
    ns_trace_text(line, "recoveryState", state);
    ns_trace_text(line, "recoveryTransition", is_new ? change : state);
    ns_trace_text(line, "recoveryEvent", NULL);
    ns_trace_text(line, "recoveryTrigger", is_new ? recovery->trigger : NULL);
}

static void trace(const void *state, const NsBot *bot, NsTraceLine *line)
{
    const NsField *field = state;
    const NsDriver *driver = &field->drivers[bot->index];
    const NsLine *base = ns_driver_line(driver);
    const int behind = base->points[driver->places[0].point].node;
    const int ahead = behind + 1 < base->node_count ? behind + 1 : base->closed ? 0 : behind;
    const int aimed = base->points[driver->aim.point].node;
    ns_trace_integer(line, "routeIndex", ahead);
    ns_trace_number(line, "targetSpeed", driver->target_u_per_s);
    ns_trace_number(line, "actualSpeed", ns_length(bot->body.velocity));
    ns_trace_text(line, "decisionState", DECISION_NAMES[driver->decision]);
    ns_trace_integer(line, "collisionRisk", driver->traffic.has_risk);
    trace_recovery(driver, line);
    ns_trace_number(line, "routeDeviation", driver->deviation_u);
    ns_trace_integer(line, "pathId", field->course->lines[driver->role].path_id);
    ns_trace_integer(line, "nodeIndex", ahead);
    ns_trace_integer(line, "lookaheadIndex", aimed == behind ? ahead : aimed);
    ns_trace_integer(line, "widthClampEvent", driver->is_clamped);
    ns_trace_integer(line, "autoSpeedActive",
                     !driver->is_speed_given && !ns_driver_on_ghost(driver));
    ns_trace_integer(line, "targetSpeedOverrideActive", driver->is_speed_given);
    ns_trace_integer(line, "launchGate", ns_car_of(bot)->held);
}

static NsIntent intent(const void *state, const NsBot *bot)
{
    const NsDriver *driver = &((const NsField *)state)->drivers[bot->index];
    return (NsIntent){.activity = driver->recovery.state == NS_RECOVERY_NONE ? NS_ACTIVITY_FOLLOW
                                                                             : NS_ACTIVITY_RECOVER,
                      .has_goal = driver->is_placed,
                      .goal = driver->aim_point};
}

static const char *misfit(const NsArmSetup *setup)
{
    return setup->stage->courses == NULL ? "it only races" : NULL;
}

const NsFollower NS_FOLLOWER_RALLY = {
    .module = {"rally", "Q3Rally's racing bot, which follows node routes or a ghost", SETTINGS,
               NS_RALLY_SETTING_COUNT, METRICS, NS_RALLY_METRIC_COUNT},
    .controls = NS_CONTROLS_WHEEL,
    .create = create,
    .think = think,
    .on_death = on_death,
    .misfit = misfit,
    .tick = tick,
    .trace = trace,
    .intent = intent};
