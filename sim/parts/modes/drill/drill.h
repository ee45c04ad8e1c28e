/* A drill: a small situation that is spelt out, and a spot at which its first bot may fail. Only
 * starts, orders and displacements are given; the rest is geometry and steering. Positions are the
 * world's, and the arrays are borrowed. See docs/traps.md. */
#ifndef NS_PARTS_MODES_DRILL_DRILL_H
#define NS_PARTS_MODES_DRILL_DRILL_H

#include "sim/core/match.h"
#include "sim/parts/entities/movers.h"

#define NS_DRILL_ARRIVAL_U 32.0f
#define NS_DRILL_RADIUS_U 100.0f
#define NS_DRILL_JITTER_U 8.0f
#define NS_DRILL_JITTER_DEGREES 10.0f

enum { NS_DRILL_JUGGERNAUT = -1 };

/* The first moment from `at_s` on at which the bot is within `within_u` of `near`. If `within_u` is
 * 0, anywhere will do. */
typedef struct NsCue {
    float at_s;
    NsVec3 near;
    float within_u;
} NsCue;

/* They are given in turn: each waits for the one before. */
typedef struct NsDrillOrder {
    NsCue cue;
    NsOrder order;     /* its order and `arrived` are not used */
    bool amends_order; /* it only moves the destination, or halts or resumes, so the path is kept */
    float arrival_u;   /* in 2D; with 0 the bot never arrives. Usually NS_DRILL_ARRIVAL_U. */
} NsDrillOrder;

typedef struct NsDrillPush {
    NsCue cue;
    NsVec3 velocity; /* added to the bot's */
} NsDrillPush;

typedef struct NsDrillFight {
    NsCue cue;
    float seconds;
    NsVec3 enemy;
    bool has_enemy;      /* to look at */
    bool armed;          /* so the bot counts as fighting */
    bool dodges;         /* at random, as in combat */
    const uint8_t *keys; /* NsKey directions that are held as well, one entry for each think */
    int key_count;
} NsDrillFight;

typedef struct NsDrillBot {
    NsVec3 position, velocity;
    float facing_degrees;       /* anticlockwise from +x */
    int class_index, weapon;    /* in the profile, from 0; or NS_DRILL_JUGGERNAUT */
    int number;                 /* with the clock, it gives master its route preferences */
    float speed_factor, health; /* 0 for the weapon's and the class's */
    bool carries_ghost;
    const NsDrillOrder *orders;
    const NsDrillPush *pushes;
    const NsDrillFight *fights;
    int order_count, push_count, fight_count;
} NsDrillBot;

typedef struct NsDrillMovedProp {
    int prop; /* among the map's own */
    NsVec3 position;
} NsDrillMovedProp;

typedef struct NsDrillDoor {
    int door;
    float open; /* 0 is shut and 1 open; below 0 it swings the other way */
} NsDrillDoor;

/* How far one of the map's movers has got. A team goes by its leader's. */
typedef struct NsDrillMover {
    int mover;
    NsMoverPhase phase;
    float elapsed_s; /* in that phase, since a train got to its corner, or of bobbing */
    int corner;
    float used_in_s; /* when something that has been fired will use it; 0 for never */
} NsDrillMover;

/* It stands for other bots' reservations and for learned penalties, in the area at a place. */
typedef struct NsDrillCost {
    NsVec3 position;
    float cost;
} NsDrillCost;

typedef enum NsDrillFailure {
    NS_DRILL_STUCK,
    NS_DRILL_STALL,
    NS_DRILL_FELL_OFF,
    NS_DRILL_FALL_DEATH,
    NS_DRILL_NO_PATH,
    NS_DRILL_NO_PROGRESS,
} NsDrillFailure;

/* The kinds of event, in that order, ending with NULL. */
extern const char *const NS_DRILL_FAILURES[];

typedef struct NsDrill {
    const NsDrillBot *bots; /* the first is judged */
    const NsProp *props;    /* boxes that are added to the map's */
    const NsDrillMovedProp *moved_props;
    const NsDrillDoor *doors;
    const NsDrillMover *movers;
    const NsDrillCost *costs;
    int bot_count, prop_count, moved_prop_count, door_count, mover_count, cost_count;
    bool without_scatter; /* the stage's scattered props are left out */
    float seconds;
    float clock_s; /* the game's, at the start */
    float jitter_u, jitter_degrees;
    NsDrillFailure failure;
    NsVec3 spot;
    float radius_u; /* may be INFINITY while the spot is being looked for, but not in a file */
} NsDrill;

static inline const NsDrill *ns_drill_of(const NsPlay *play)
{
    return play->situation;
}

typedef struct NsDrillResult {
    bool failed;    /* the metric `failures`: at the spot, or by not getting on */
    bool at_spot;   /* the metric `spot_failures`: by the event, or by being held there */
    bool has_event; /* of the drill's kind, at the spot */
    bool arrived;   /* at its last destination */
    NsEvent event;  /* the first such */
    int ticks;
} NsDrillResult;

/* A loop is logged only when the match ends, though the bot has arrived since. */
static inline bool ns_drill_is_settled(const NsDrill *drill, const NsDrillResult *result)
{
    return result->has_event || (result->arrived && drill->failure != NS_DRILL_NO_PROGRESS);
}

/* Whether the classes, props, doors and movers exist, and every bot has room to start. */
bool ns_drill_check(const NsDrill *drill, const NsStage *stage, NsError *error);

/* `arm` is any walkers' match of the wanted arm on the wanted map, as from ns_study_match; its
 * mode, bots, length, shoves and seed are not used. The spec borrows `settings`, which it fills. */
NsMatchSpec ns_drill_spec(const NsDrill *drill, const NsMatchSpec *arm, uint64_t seed,
                          NsSettings *settings);

/* Plays it until the result is settled. The seed jitters the starts. A drill must have passed
 * ns_drill_check. */
NsDrillResult ns_drill_play(const NsDrill *drill, const NsMatchSpec *arm, uint64_t seed);

/* So far, in a match that is a drill. */
const NsDrillResult *ns_drill_result(const NsMatch *match);

NsProfile ns_drill_profile(const NsGame *game, const NsDrillBot *bot);

#endif
