/* One bot's master follower: its state, and what its parts and rules may do to it. */
#ifndef NS_FOLLOW_MASTER_PILOT_H
#define NS_FOLLOW_MASTER_PILOT_H

#include "nav/plan/path.h"
#include "sim/follow/rule.h"
#include "sim/match/play.h"

/* How long each bot keeps its preferences among routes. */
#define NS_PREFERENCE_PERIOD_S 10.0f

enum NsMasterSetting {
    NS_MASTER_GOAL_TOLERANCE,
    NS_MASTER_SKIP_AHEAD,
    NS_MASTER_SKIP_PROBE_WIDTH,
    NS_MASTER_SKIP_PROBE_TALL,
    NS_MASTER_AVOID,
    NS_MASTER_AVOID_INTERVAL,
    NS_MASTER_LANDING_CHECK,
    NS_MASTER_PROP_DETOUR,
    NS_MASTER_PROP_DETOUR_INTERVAL,
    NS_MASTER_SETTING_COUNT,
};

enum NsMasterMetric { NS_MASTER_PATHS, NS_MASTER_PROP_DETOURS, NS_MASTER_METRIC_COUNT };

enum { NS_DETOUR_CORNERS_MAX = 32, NS_DETOUR_GRID_SIDE_MAX = 97 };

/* What all the bots of a match share. */
typedef struct NsCrew {
    NsPlay *play;
    const double *settings;
    double *metrics;
    const NsRuleSet *rules;
    NsRuleCall rule_calls[NS_RULES_MAX]; /* with `state` for the first bot */
    struct NsPilot *pilots;
    float *penalties;                      /* by area, learned from stuck events and deaths */
    uint16_t *reservations[NS_TEAM_COUNT]; /* by area */
    NsFrontier area_search, grid_search;
    uint8_t *grid_cells;
} NsCrew;

typedef struct NsPropDetour {
    int corner_count; /* 0 when there is no detour */
    int next_corner;
    int earlier_goal;
    int due_tick;
    NsBox region; /* round the props in the way */
    NsVec3 rejoin;
    NsVec3 corners[NS_DETOUR_CORNERS_MAX];
} NsPropDetour;

typedef struct NsLadderClimb {
    const NsLink *link; /* NULL unless the ladder behaviour has taken over */
    bool mounted;
    int give_up_tick, progress_tick;
    NsVec3 progress_at, look_at;
} NsLadderClimb;

typedef struct NsFlight {
    bool active;
    const NsLink *link; /* NULL if there is nowhere to steer for */
    int give_up_tick;
} NsFlight;

typedef struct NsStuckMonitor {
    NsVec3 anchor;
    int anchored_tick, approached_tick, repeat_tick;
    bool stuck;
} NsStuckMonitor;

typedef enum NsHighGoal {
    NS_HIGH_GOAL_NONE,
    NS_HIGH_GOAL_FAILS,
    NS_HIGH_GOAL_FAILS_STILL_STUCK
} NsHighGoal;

typedef struct NsPilot {
    NsCrew *crew;
    NsPlay *play;
    NsBot *bot;
    const NsOrder *order; /* of the current think */

    int goal; /* the point being steered at */
    int errand, replan_tick, throttle_tick;
    int avoid_tick, duck_tick, crouch_until_tick;
    bool was_airborne;
    bool jumping, has_jump_target;
    int jump_end_tick, blind_jumps;
    NsVec3 jump_target;
    int skipped_drop;     /* the top of a drop whose landing was skipped in the air, or 0 */
    NsHighGoal high_goal; /* what the check has decided, which a rule may change */
    NsStuckMonitor monitor;
    NsLadderClimb ladder;
    NsFlight flight;
    NsRandom wiggle;
    NsPropDetour detour;
    int reserved_count, reserved_until_tick;
    int reserved[NS_PATH_POINTS_MAX];
    NsPath path;
} NsPilot;

static inline NsVec3 ns_pilot_feet(const NsPilot *pilot)
{
    return pilot->bot->body.position;
}

static inline const NsAgent *ns_pilot_agent(const NsPilot *pilot)
{
    return &pilot->bot->profile.agent;
}

static inline float ns_pilot_setting(const NsPilot *pilot, enum NsMasterSetting setting)
{
    return (float)pilot->crew->settings[setting];
}

/* The goal, or a point `offset` along the path from it. NULL beyond either end. */
static inline const NsPathPoint *ns_pilot_point(const NsPilot *pilot, int offset)
{
    const int index = pilot->goal + offset;
    return index >= 0 && index < pilot->path.count ? &pilot->path.points[index] : NULL;
}

/* The path must be valid. */
static inline const NsPathPoint *ns_pilot_goal(const NsPilot *pilot)
{
    return &pilot->path.points[pilot->goal];
}

static inline bool ns_pilot_has_path(const NsPilot *pilot)
{
    return pilot->path.count > 0;
}

static inline bool ns_pilot_detouring(const NsPilot *pilot)
{
    return pilot->detour.corner_count > 0;
}

static inline bool ns_pilot_has_flag(const NsPilot *pilot, int area, uint32_t flag)
{
    return area != NS_NO_AREA && (ns_mesh_area(pilot->play->mesh, area)->flags & flag) != 0;
}

/* For the crew's nth rule. */
static inline NsRuleCall ns_pilot_rule_call(NsPilot *pilot, int nth)
{
    const size_t state_size = pilot->crew->rules->rules[nth]->state_size;
    NsRuleCall call = pilot->crew->rule_calls[nth];
    call.pilot = pilot;
    call.state = (char *)call.state + (size_t)pilot->bot->index * state_size;
    return call;
}

/* Also ends any prop detour, which had the goal pinned. */
void ns_pilot_set_goal(NsPilot *pilot, int goal);

/* Drops the path, the Avoid timer and any detour, but not the stuck state. */
void ns_pilot_invalidate(NsPilot *pilot);

void ns_pilot_clear_stuck(NsPilot *pilot);

/* The goal or, with no path, the destination. */
NsVec3 ns_pilot_aim(const NsPilot *pilot);

/* An event that carries that. */
NsEvent ns_pilot_event(const NsPilot *pilot, const char *kind);

/* Records a stuck event, and adds to the area's learned penalty. */
void ns_pilot_record_stuck(NsPilot *pilot);

/* Records fell_off, clears the stuck state and invalidates the path. */
void ns_pilot_fall_off(NsPilot *pilot, const char *cause);

/* Presses the keys that lead along `heading`, which also keeps the stuck monitor running. Only a
 * body with analog moves can make less than a full `effort` of 1. */
void ns_pilot_move(NsPilot *pilot, NsVec3 heading, float effort);
void ns_pilot_approach(NsPilot *pilot, NsVec3 target);

/* With a `target`, the bot steers at that until it lands. */
void ns_pilot_jump(NsPilot *pilot, const NsVec3 *target);

#endif
