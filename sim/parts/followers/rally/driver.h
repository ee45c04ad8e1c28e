/* One bot's rally follower: its state, and its parts.
 *
 * Q3Rally's own figures are the look-ahead, the throttle and brake bands, the probes, the
 * blending of lines, the risk of collision, and the recovery's times and distances. The think of
 * 0.1 s and the reset's reach and gap are inferred from other figures. Steering along an arc is
 * ours. The probes do not see cars.
 *
 * A car leans toward the second route to overtake, and toward the third to defend or recover. */
#ifndef NS_PARTS_FOLLOWERS_RALLY_DRIVER_H
#define NS_PARTS_FOLLOWERS_RALLY_DRIVER_H

#include "sim/core/actions.h"
#include "sim/parts/bodies/car/cars.h"

enum NsRallySetting {
    NS_RALLY_LOOK_AHEAD,
    NS_RALLY_LOOK_AHEAD_TIME,
    NS_RALLY_EDGE_MARGIN,
    NS_RALLY_SPEED_FACTOR,
    NS_RALLY_SPEED_MIN,
    NS_RALLY_SPEED_MAX,
    NS_RALLY_THROTTLE_BELOW,
    NS_RALLY_BRAKE_ABOVE,
    NS_RALLY_PROBES,
    NS_RALLY_OVERTAKE,
    NS_RALLY_GHOST_LOOK_AHEAD,
    NS_RALLY_GHOST_LOOK_AHEAD_TIME,
    NS_RALLY_GHOST_SPEED_CHANGE,
    NS_RECOVERY_ENABLED,
    NS_RECOVERY_STUCK_DISTANCE,
    NS_RECOVERY_STUCK_TIME,
    NS_RECOVERY_REVERSE_TIME,
    NS_RECOVERY_OFF_ROUTE,
    NS_RECOVERY_REJOIN_TIME,
    NS_RECOVERY_RESET_MOVES,
    NS_RALLY_SETTING_COUNT,
};

enum NsRallyMetric {
    NS_RALLY_MEAN_DEVIATION,
    NS_RALLY_RECOVERIES,
    NS_RALLY_RESETS,
    NS_RALLY_METRIC_COUNT
};

enum { NS_EDGE_MARKS = 3 };

typedef enum NsDecision {
    NS_DECISION_FOLLOW,
    NS_DECISION_PREPARE_OVERTAKE,
    NS_DECISION_OVERTAKE_INSIDE,
    NS_DECISION_OVERTAKE_OUTSIDE,
    NS_DECISION_DEFEND_LINE,
    NS_DECISION_ABORT_OVERTAKE,
} NsDecision;

typedef enum NsRecoveryState {
    NS_RECOVERY_NONE,
    NS_RECOVERY_STUCK_DETECT,
    NS_RECOVERY_REVERSE_UNWIND,
    NS_RECOVERY_REJOIN_ROUTE,
    NS_RECOVERY_EMERGENCY_RESET,
} NsRecoveryState;

extern const char *const NS_RECOVERY_NAMES[];

typedef struct NsRecovery {
    NsRecoveryState state, previous;
    const char *trigger; /* of the last change */
    int entered_tick;
    int pressure;
    int sample_tick; /* when it was last at `sample`, for the test of being stuck */
    NsVec3 sample;
    int reverses, reversed_tick; /* in a row, and when the last one ended */
    NsVec3 first_stuck_at, first_direction;
    int next_reset_tick;
} NsRecovery;

/* What it sees of the other cars. */
typedef struct NsTraffic {
    bool has_risk, aborts, is_pressed;
    bool closes_on_leader, is_closed_on;
    float leader_side_u; /* to the left */
} NsTraffic;

/* What all the bots of a match share. */
typedef struct NsField {
    const NsPlay *play;
    const NsCourse *course;
    const double *settings;
    double *metrics;
    struct NsDriver *drivers;
    float wheelbase_u;
    double deviation_sum_u;
    long long deviation_count;
} NsField;

typedef struct NsDriver {
    NsField *field;
    const NsBot *bot;
    bool is_placed; /* on its lines, since it last spawned */
    int spawn_tick;
    NsLinePlace places[NS_LINES_MAX];
    NsLinePlace aim;
    NsVec3 aim_point;
    NsVec3 left_edge[NS_EDGE_MARKS], right_edge[NS_EDGE_MARKS]; /* on the way to the aim */
    float deviation_u, offset_u;
    float lean_u; /* the offset's size, within the width */
    float target_u_per_s;
    NsLineRole role;
    NsDecision decision;
    NsTraffic traffic;
    float probe_turn; /* 1 for left, -1 for right */
    bool probe_brakes, is_clamped, is_speed_given, is_gaining;
    NsRecovery recovery;
} NsDriver;

static inline float ns_driver_setting(const NsDriver *driver, enum NsRallySetting setting)
{
    return (float)driver->field->settings[setting];
}

static inline const NsLine *ns_driver_line(const NsDriver *driver)
{
    return &driver->field->course->lines[NS_LINE_BASE];
}

static inline bool ns_driver_on_ghost(const NsDriver *driver)
{
    return ns_driver_line(driver)->path_id == NS_GHOST_PATH_ID;
}

/* Of the route where the car is, in 2D. */
static inline NsVec3 ns_driver_direction(const NsDriver *driver)
{
    return ns_unit(ns_flattened(ns_driver_line(driver)->points[driver->places[0].point].direction));
}

/* Searches all of its lines for where it is. */
void ns_driver_find_place(NsDriver *driver);

/* On each think: the line, the offset and the target speed, and what the probes say. */
void ns_driver_plan(NsDriver *driver);

/* On each think: the places between which its arc to the aim must pass. */
void ns_driver_mark_edges(NsDriver *driver);

/* On each tick: where it is, what it aims at, and the controls. */
void ns_driver_drive(NsDriver *driver);

NsTraffic ns_traffic_around(const NsDriver *driver);

/* On each think. `may_be_stuck` is false before the start. */
void ns_recovery_update(NsDriver *driver, bool may_be_stuck);

#endif
