/* One bot's master follower: its state, and what the steps of an update may do to it. */
#ifndef NS_PARTS_FOLLOWERS_MASTER_STATE_H
#define NS_PARTS_FOLLOWERS_MASTER_STATE_H

#include "sim/parts/followers/crossings.h"
#include "sim/parts/followers/master/settings.h"
#include "sim/parts/followers/rule_calls.h"

/* How long each bot keeps its preferences among routes. */
#define NS_PREFERENCE_PERIOD_S 10.0f

enum NsMasterMetric { NS_MASTER_PROP_DETOURS, NS_MASTER_METRIC_COUNT };

enum { NS_DETOUR_CORNERS_MAX = 32, NS_DETOUR_GRID_SIDE_MAX = 97 };

/* Enough for one to each class. */
enum { NS_FASTEST_SEARCHES = 4 };

/* The fastest routes to a goal cost the same for every bot of one size and reach. */
typedef struct NsFastestSearch {
    NsBackwardSearch search;
    NsAgent agent;
    int used_tick;
} NsFastestSearch;

/* What all the bots of a match share. */
typedef struct NsMaster {
    const double *settings;
    double *metrics;
    NsRuleCalls rules;
    struct NsMasterBot *states;
    float *penalties;                      /* by area, learned from stuck events and deaths */
    uint16_t *reservations[NS_TEAM_COUNT]; /* by area */
    NsFrontier area_search, grid_search;
    NsWalks walks;
    NsBackwardSearch backward_search;
    NsFastestSearch fastest[NS_FASTEST_SEARCHES];
    uint8_t *grid_cells;
} NsMaster;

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

typedef struct NsMasterBot {
    NsMaster *shared;
    const NsPlay *play;
    const NsBot *bot;
    const NsOrder *order; /* of the current think */

    int goal; /* the point being steered at */
    int order_id, replan_tick, throttle_tick;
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
    NsTransit transit;
    NsRandom wiggle;
    NsPropDetour detour;
    int reserved_count, reserved_until_tick;
    int reserved[NS_PATH_POINTS_MAX];
    NsPath path;
} NsMasterBot;

static inline NsVec3 ns_master_bot_feet(const NsMasterBot *self)
{
    return self->bot->body.position;
}

static inline const NsAgent *ns_master_bot_agent(const NsMasterBot *self)
{
    return &self->bot->profile.agent;
}

static inline float ns_master_bot_setting(const NsMasterBot *self, enum NsMasterSetting setting)
{
    return (float)self->shared->settings[setting];
}

/* The tick at which a timer of that length would end. */
static inline int ns_master_bot_after(const NsMasterBot *self, enum NsMasterSetting setting)
{
    return ns_play_after(self->play, ns_master_bot_setting(self, setting));
}

/* The goal, or a point `offset` along the path from it. NULL beyond either end. */
static inline const NsPathPoint *ns_master_bot_point(const NsMasterBot *self, int offset)
{
    const int index = self->goal + offset;
    return index >= 0 && index < self->path.count ? &self->path.points[index] : NULL;
}

/* The path must be valid. */
static inline const NsPathPoint *ns_master_bot_goal(const NsMasterBot *self)
{
    return &self->path.points[self->goal];
}

static inline bool ns_master_bot_has_path(const NsMasterBot *self)
{
    return self->path.count > 0;
}

static inline bool ns_master_bot_detouring(const NsMasterBot *self)
{
    return self->detour.corner_count > 0;
}

static inline bool ns_master_bot_has_flag(const NsMasterBot *self, int area, uint32_t flag)
{
    return area != NS_NO_AREA && (ns_mesh_area(self->play->mesh, area)->flags & flag) != 0;
}

/* For the nth of the match's rules. */
NsCallMaker ns_master_bot_rule_call;

/* Also ends any prop detour, which had the goal pinned. */
void ns_master_bot_set_goal(NsMasterBot *self, int goal);

/* Drops the path, the Avoid timer and any detour, but not the stuck state. */
void ns_master_bot_invalidate(NsMasterBot *self);

void ns_master_bot_clear_stuck(NsMasterBot *self);

/* Adds the setting to what all bots pay for the bot's area. */
void ns_master_learn(NsMasterBot *self, enum NsMasterSetting penalty);

/* Records a stuck event, and adds to the area's learned penalty. */
void ns_master_bot_record_stuck(NsMasterBot *self);

/* Records fell_off, clears the stuck state and invalidates the path. */
void ns_master_bot_fall_off(NsMasterBot *self, const char *cause);

/* Presses the keys that lead along `heading`, which also keeps the stuck monitor running. Only a
 * body with analog moves can make less than a full `effort` of 1. */
void ns_master_bot_move(NsMasterBot *self, NsVec3 heading, float effort);
void ns_master_bot_approach(NsMasterBot *self, NsVec3 target);

/* With a `target`, the bot also steers at that until it lands. */
void ns_master_bot_jump(NsMasterBot *self, const NsVec3 *target);

#endif
