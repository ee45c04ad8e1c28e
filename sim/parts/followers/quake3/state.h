/* One bot of the follower quake3: its state, and the steps of a think. Speeds here are the bots'
 * own, on which NS_Q3_FULL_SPEED is a full command. */
#ifndef NS_PARTS_FOLLOWERS_QUAKE3_STATE_H
#define NS_PARTS_FOLLOWERS_QUAKE3_STATE_H

#include "nav/plan/aas_goal.h"
#include "nav/plan/aas_routes.h"
#include "sim/parts/entities/movers.h"
#include "sim/parts/followers/common.h"
#include "sim/parts/followers/rule_calls.h"

#define NS_Q3_FULL_SPEED 400.0f

enum NsQ3Setting {
    NS_Q3_LINK_TIMEOUT,
    NS_Q3_RIDE_TIMEOUT,
    NS_Q3_AVOID_TIME,
    NS_Q3_AVOID_TRIES,
    NS_Q3_WALK_TURN,
    NS_Q3_GAP_REACH,
    NS_Q3_GAP_DEPTH,
    NS_Q3_GAP_SPEED,
    NS_Q3_BARRIER_HEIGHT,
    NS_Q3_BARRIER_TAKE_OFF,
    NS_Q3_RUN_UP,
    NS_Q3_TAKE_OFF,
    NS_Q3_LEDGE_TURN,
    NS_Q3_LEDGE_SPEED,
    NS_Q3_LEDGE_BEYOND,
    NS_Q3_AIR_GAIN,
    NS_Q3_BOARD,
    NS_Q3_ALIGHT,
    NS_Q3_BLOCKED_REACH,
    NS_Q3_BLOCKED_PENALTY,
    NS_Q3_GIVE_UP,
    NS_Q3_PRESSES_BUTTONS,
    NS_Q3_FORESIGHT,
    NS_Q3_LOOK_AHEAD,
    NS_Q3_SETTING_COUNT,
};

enum NsQ3Metric { NS_Q3_LINK_TIMEOUTS, NS_Q3_SIDESTEPS, NS_Q3_BUTTONS, NS_Q3_METRIC_COUNT };

enum { NS_Q3_TASKS_MAX = 4, NS_Q3_PITCH = 0, NS_Q3_YAW = 1 };

/* What a think asks for, which holds until the next. */
typedef struct NsQ3Wish {
    NsVec3 direction;
    float speed;
    bool jumps, crouches, goes_forward, rises;
    bool jumps_again; /* even though it jumped on the last think */
} NsQ3Wish;

/* What came of a think. */
typedef struct NsQ3Result {
    int blocker; /* a solid that is no part of the world, or NS_NO_SOLID */
    bool failed, is_on_blocker, is_lost, waits;
    bool has_look;
    NsVec3 look, heading;
} NsQ3Result;

/* A door that must be opened first, and where to go for that. */
typedef struct NsQ3Task {
    int door;
    int target; /* the mover to press or shoot, or NS_NO_MOVER for a switch */
    int opener; /* that mover, or after all movers the switch */
    NsAasGoal goal;
    NsBox done_in; /* for the feet */
    NsVec3 target_offset;
    int end_tick;
} NsQ3Task;

typedef struct NsQ3Bots {
    const NsAas *aas;
    const double *settings;
    double *metrics;
    const NsMoverState *movers;
    NsBoxSet pads; /* the bounds of the jump pads' areas */
    NsRuleCalls rules;
    NsAasRoutes *routes;    /* with the doors closed that some bot has gone to open */
    NsMoverSet left_closed; /* those that have been closed to routes and forgotten */
    struct NsQ3Bot *bots;
} NsQ3Bots;

typedef struct NsQ3Bot {
    NsQ3Bots *shared;
    const NsPlay *play;
    const NsBot *bot;
    const NsOrder *order;
    NsRandom random;
    NsAasRoutes *routes;
    NsAasGoal wanted; /* for the order */
    NsVec3 destination;
    bool has_wanted, swims;

    int area;                      /* when it last had its feet down; or NS_AAS_SOLID */
    int link, link_end_tick;       /* the one that it is taking, or NS_AAS_NO_LINK */
    int link_area;                 /* in which it chose that */
    int last_area, last_goal_area; /* on the think before that */
    bool has_taken_off, clears_barrier;
    int repeated_link, repeats, repeats_end_tick;

    NsQ3Wish wish;
    NsQ3Result result;
    bool jumped_last;
    float angles_deg[2], wanted_deg[2], turn_deg[2];
    NsVec3 level_ahead, tilt; /* of the view */

    int unblocked_tick;
    bool sidesteps_left;
    NsQ3Task tasks[NS_Q3_TASKS_MAX];
    int task_count, last_opener, last_opener_tick;
    int foreseen_area, foresee_tick;

    NsWatch watch;
    bool is_stuck;
    int path_link, path_goal_area; /* what the path was laid for */
    int point;                     /* of the path, that it is steering at */
    bool is_point_chosen;          /* by a rule, on this think */
    NsPath path;                   /* the link, and the next few */
} NsQ3Bot;

static inline float ns_q3_setting(const NsQ3Bot *self, enum NsQ3Setting setting)
{
    return (float)self->shared->settings[setting];
}

static inline NsVec3 ns_q3_feet(const NsQ3Bot *self)
{
    return self->bot->body.position;
}

/* The point being steered at or, with no path, the destination. */
static inline NsVec3 ns_q3_aim(const NsQ3Bot *self)
{
    return self->path.count > 0 ? self->path.points[self->point].position : self->destination;
}

/* NULL if it has none. */
static inline const NsAasLink *ns_q3_link(const NsQ3Bot *self)
{
    return self->link != NS_AAS_NO_LINK ? &self->shared->aas->links.items[self->link] : NULL;
}

static inline void ns_q3_move(NsQ3Bot *self, NsVec3 direction, float speed)
{
    self->wish.direction = self->result.heading = direction;
    self->wish.speed = ns_min(speed, NS_Q3_FULL_SPEED);
}

static inline void ns_q3_look(NsQ3Bot *self, NsVec3 direction)
{
    self->result.has_look = true;
    self->result.look = direction;
}

/* The key must be let go between two jumps. */
static inline void ns_q3_jump(NsQ3Bot *self)
{
    self->wish.jumps = !self->jumped_last;
}

/* route.c: chooses a link toward the goal, and takes it. */
void ns_q3_go(NsQ3Bot *self, NsAasGoal goal);
int ns_q3_next_link(const NsQ3Bot *self, int area, int goal_area);
void ns_q3_lay_path(NsQ3Bot *self, NsAasGoal goal);

/* travel.c and rides.c: each type of link, with the feet down or in water, and in the air. */
void ns_q3_travel(NsQ3Bot *self, const NsAasLink *link);
void ns_q3_travel_in_air(NsQ3Bot *self, const NsAasLink *link);
void ns_q3_approach(NsQ3Bot *self, NsVec3 goal);
void ns_q3_ride(NsQ3Bot *self, const NsAasLink *link);
void ns_q3_ride_in_air(NsQ3Bot *self, const NsAasLink *link);

/* probes.c */
bool ns_q3_is_grounded(const NsQ3Bot *self);
void ns_q3_feel_for_blocker(NsQ3Bot *self, NsVec3 direction);
/* How far ahead of `feet` the floor falls away; 0 if it does not within reach. */
float ns_q3_gap_u(const NsQ3Bot *self, NsVec3 feet, NsVec3 heading);
/* Jumps if there is something to get onto. */
bool ns_q3_tries_barrier(NsQ3Bot *self, NsVec3 direction, float speed);
/* Moves that way if it is safe and gets anywhere. */
bool ns_q3_tries_heading(NsQ3Bot *self, NsVec3 heading);

/* doors.c. These two return whether the bot now has a door to open. */
bool ns_q3_foresees_door(NsQ3Bot *self, NsAasGoal goal);
bool ns_q3_goes_to_open(NsQ3Bot *self, int door, bool is_blocked);
/* Drops the tasks that are done or late. Returns whether it stands and shoots for the next. */
bool ns_q3_works_at_task(NsQ3Bot *self);
void ns_q3_drop_task(NsQ3Bot *self);

/* command.c */
void ns_q3_face(NsQ3Bot *self, NsVec3 direction);
void ns_q3_choose_view(NsQ3Bot *self);
void ns_q3_give_command(NsQ3Bot *self);

/* rules.c */
void ns_q3_run_hook(NsQ3Bot *self, NsHook hook);
void ns_q3_trace_rules(NsQ3Bot *self, NsTraceLine *line);

#endif
