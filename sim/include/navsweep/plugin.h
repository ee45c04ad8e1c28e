/* navsweep's plug-in interface, for C and C++. A plug-in is a shared library that defines
 * navsweep_plugin(), and links against nothing of navsweep's. See docs/plugins.md.
 *
 * A library built with this header loads in every later navsweep. To that end, structs that have a
 * size gain members only at their end, and all else stays as it is.
 *
 * Lengths are in world units (u), z is up, and "in plan" means as seen from above. */
#ifndef NAVSWEEP_PLUGIN_H
#define NAVSWEEP_PLUGIN_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It rises whenever something is added. A navsweep refuses one that is higher than its own. */
#define NSP_VERSION 2

/* In place of an area, a point or a solid. */
enum { NSP_NONE = -1 };

typedef struct NspVec {
    float x, y, z;
} NspVec;

static inline float nsp_plan_distance(NspVec a, NspVec b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline bool nsp_within(NspVec a, NspVec b, float radius_u)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z) <=
           radius_u * radius_u;
}

/* ---- What a plug-in is shown ---- */

/* As the bot was when the hook began. */
typedef struct NspBot {
    uint32_t size;
    int index, team;
    NspVec feet, velocity;
    int area; /* the last known one, or NSP_NONE */
    bool on_ground, on_ladder, crouched;
    /* For a rule, master's monitor has fired and is not yet cleared. For a follower, navsweep has
     * recorded a stuck event on this think. */
    bool stuck;
    float half_width_u, height_u, crouch_height_u, step_u, max_jump_u;

    /* The mode's order. */
    bool go;    /* it wants the bot at the destination; otherwise the bot may stay */
    bool chase; /* the destination is a bot, and moves */
    int errand; /* changes when the bot is sent somewhere new */
    NspVec destination;

    /* master's state, for a rule. */
    bool jumping, prop_detour;
    bool avoid_due; /* its side probes, which run twice a second, will on this think */
    float goal_tolerance_u;
} NspBot;

enum {
    NSP_POINT_ON_GROUND,
    NSP_POINT_DROP_DOWN,     /* the top; the next point is the landing */
    NSP_POINT_CLIMB_UP,      /* the launch; the next point is on the ledge */
    NSP_POINT_JUMP_OVER_GAP, /* the launch; the next point is the landing */
    NSP_POINT_LADDER,
    NSP_POINT_FLIGHT /* the start of a fall, jump, pad, teleport, swim or ride; the next is its end
                      */
};

typedef struct NspPoint {
    NspVec position;
    int area, kind;
} NspPoint;

typedef struct NspHit {
    int solid;      /* NSP_NONE if the way is clear */
    float fraction; /* of the way that is free */
    NspVec normal;
    bool is_prop;
} NspHit;

typedef struct NspArea {
    uint32_t id; /* the map file's own; everywhere else an area is an index */
    NspVec centre;
    int link_count;
    bool needs_crouch;
} NspArea;

typedef struct NspLink {
    int from, to;
    float length_u; /* between the areas' centres */
    float rise_u;   /* negative for a drop */
    float gap_u;    /* in plan */
    NspVec portal[2];
    bool is_ladder;
} NspLink;

/* It lasts until the hook returns, as does all that it points to but the states. */
typedef struct NspCall {
    uint32_t size;
    const struct NspHost *host;
    const NspBot *bot;
    void *state;            /* this bot's `state_size` bytes: zero at first, and after each death */
    const double *settings; /* in the order of the plug-in's table */
    int tick;
    float tick_s;
    /* Shared with the bot's team, and with all bots: see `shared_size`. Where there are no teams,
     * every bot is in team 0. */
    void *team_state, *match_state;
} NspCall;

/* ---- What it may ask and do ---- */

enum { NSP_KEY_JUMP = 1, NSP_KEY_CROUCH = 2, NSP_KEY_SPRINT = 4 };
enum { NSP_STUCK, NSP_FELL_OFF, NSP_NO_PATH, NSP_DEATH, NSP_ROUND_START };
/* The first has the bot's own taste in routes. The fastest has no taste and no added costs, and the
 * safest also keeps off the enemy's routes. A retreat has the costs, but no taste. */
enum { NSP_ROUTE_DEFAULT, NSP_ROUTE_FASTEST, NSP_ROUTE_SAFEST, NSP_ROUTE_RETREAT };
enum { NSP_PATH_NONE, NSP_PATH_PARTIAL, NSP_PATH_COMPLETE };

/* What taking a link costs. Less than its length counts as its length; negative refuses it. It may
 * look, but not act. */
typedef float NspLinkCost(const NspCall *call, const NspLink *link);

/* Texts are copied. A function that fills a struct returns false, and leaves it alone, if there is
 * no such thing. Any other bad argument, such as a NaN, ends the run with the reason. */
typedef struct NspHost {
    uint32_t size;

    /* The first whole number of ticks that lasts so long. */
    int (*ticks)(const NspCall *call, double seconds);
    /* From 0 up to 1, from a stream that only this bot and this plug-in draw on. */
    float (*random)(const NspCall *call);

    /* Moves a box, whose heights are above the points, until the world or a prop stops it. */
    NspHit (*sweep)(const NspCall *call, NspVec from, NspVec to, float half_width_u, float bottom_u,
                    float top_u);
    /* master's guess: a half-wide box gets there, and it is no climb. It looks for no floor. */
    bool (*walkable)(const NspCall *call, NspVec from, NspVec to);
    /* Walkable, and with a floor all the way. */
    bool (*passable)(const NspCall *call, NspVec from, NspVec to);
    /* Any living bot, by its index. */
    bool (*other_bot)(const NspCall *call, int index, NspVec *feet, NspVec *velocity);
    int (*bot_count)(const NspCall *call);

    /* The highest area whose surface is within these distances of the point, or NSP_NONE. */
    int (*area_at)(const NspCall *call, NspVec point, float below_u, float above_u);
    bool (*area)(const NspCall *call, int area, NspArea *found);
    bool (*link)(const NspCall *call, int area, int nth, NspLink *found);
    /* The nearest in plan. */
    bool (*nearest_in_area)(const NspCall *call, int area, NspVec point, NspVec *found);

    /* The bot's path: master's for a rule, and the last one found for a follower. */
    int (*goal)(const NspCall *call); /* the point being steered at; NSP_NONE with no path */
    bool (*point)(const NspCall *call, int index, NspPoint *found); /* 0 is where it began */
    bool (*nearest_on_path)(const NspCall *call, NspVec point, NspVec *found);
    void (*set_goal)(const NspCall *call, int index);
    void (*drop_path)(const NspCall *call); /* master then plans afresh on its next think */
    /* Followers only. Replaces the path, with 1 as its goal, and returns an NSP_PATH_ value. A
     * partial one ends as near as it can. `cost` may be NULL, for the shortest. */
    int (*find_path)(const NspCall *call, NspVec to, NspLinkCost *cost);

    /* Input is held until the bot's next think. `effort` is from 0 to 1. A rule may move only in
     * after_think, where it overrides master. */
    void (*move)(const NspCall *call, NspVec toward, float effort);
    void (*press)(const NspCall *call, unsigned keys);
    /* Followers only, in place of `move` while the goal is a ladder. False once it is climbed. */
    bool (*climb)(const NspCall *call);

    /* Rules only: ask this before each action. If the answer is no, as when a replay withholds the
     * action, change and remember nothing. If it is yes, the action has been logged as an event of
     * kind NAME and counted as NAME_actions. `cause` and `blocker` may be NULL. */
    bool (*act)(const NspCall *call, const char *cause, const NspHit *blocker);
    /* Records NSP_STUCK, NSP_FELL_OFF or NSP_NO_PATH, as the built-in followers do. For a rule,
     * NSP_FELL_OFF also clears the stuck state and drops the path. */
    void (*report)(const NspCall *call, int what);
    /* Logs an event of kind NAME.kind, which is no part of the digest. `cause` may be NULL. */
    void (*note)(const NspCall *call, const char *kind, const char *cause, double value);
    /* Adds to a counter, by its index in the plug-in's table. */
    void (*count)(const NspCall *call, int counter, double amount);
    /* Only in `trace`: adds NAME.key to the bot's line. */
    void (*field)(const NspCall *call, const char *key, double value);

    int (*area_count)(const NspCall *call);
} NspHost;

/* ---- What it declares ---- */

enum { NSP_NUMBER, NSP_INTEGER, NSP_SWITCH /* 0 or 1; it needs no range */ };

/* Set as ARM.name, where ARM is the plug-in's name unless --plugin gives another. */
typedef struct NspSetting {
    const char *name;
    int type;
    double usual, low, high;
    const char *help;
} NspSetting;

/* Reported as the metric NAME_name. */
typedef struct NspCounter {
    const char *name, *help;
} NspCounter;

/* The answers of high_goal. */
enum { NSP_LET_FAIL, NSP_CARRY_ON, NSP_FAIL_STILL_STUCK };

/* A follower's flags. */
enum {
    NSP_ON_FOOT = 1,          /* it takes no jumps, ladders or triggers, and needs no such route */
    NSP_OWN_STUCK_MONITOR = 2 /* it reports NSP_STUCK itself, so navsweep does not */
};

typedef struct NspStamp {
    uint32_t version, plugin_size, setting_size, counter_size;
} NspStamp;

#define NSP_STAMP                                                                                  \
    {                                                                                              \
        NSP_VERSION, sizeof(NspPlugin), sizeof(NspSetting), sizeof(NspCounter)                     \
    }

/* Hooks run on many threads at once, and a match must play the same each time. So keep all that
 * changes in the states, and use no clock and no rand(). Leave what you do not need zero. */
typedef struct NspPlugin {
    NspStamp stamp;      /* NSP_STAMP */
    const char *name;    /* letters, digits, _ and -, as are the names of its parts */
    const char *version; /* your own; it is stored with results */
    const char *help;
    const NspSetting *settings;
    int setting_count;
    const NspCounter *counters;
    int counter_count;
    size_t state_size;

    /* A rule has some of these, which master calls in this order as it thinks. All but the last
     * need a path. */
    void (*after_landing_check)(const NspCall *call);
    int (*high_goal)(const NspCall *call); /* master is about to give up on a goal overhead */
    void (*before_avoid)(const NspCall *call);
    void (*after_think)(const NspCall *call);

    /* A follower has this in their place. The bot's input has been cleared. */
    void (*think)(const NspCall *call);
    unsigned flags;

    /* Either may have this, for a replay's trace. It may look, but not act. */
    void (*trace)(const NspCall *call);

    /* Either may have this. It hears of its bot's NSP_STUCK, NSP_FELL_OFF and NSP_NO_PATH at the
     * end of that think, and of its NSP_DEATH. It hears of NSP_ROUND_START once a match, before all
     * else, with whichever bot is called first. It may not move the bot. */
    void (*on_event)(const NspCall *call, int what);
    /* A rule on master may have these, which are called for each search and may only look. The
     * first returns an NSP_ROUTE_ value in place of `route`. The second returns a cost in place of
     * `cost`: a negative one refuses the link, and a cut goes no lower than the link's length. */
    int (*choose_route)(const NspCall *call, int route);
    float (*link_cost)(const NspCall *call, const NspLink *link, float cost);
    /* Each shared state has the first, and then the second for each area. They are zero at first.
     */
    size_t shared_size, shared_size_per_area;
} NspPlugin;

/* Define this. What it returns must last. */
__attribute__((visibility("default"))) const NspPlugin *navsweep_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
