/* The part of a match that parts can see; the referee is not in it. Modes, bodies and entities may
 * change it. Followers and rules get it as const. */
#ifndef NS_CORE_PLAY_H
#define NS_CORE_PLAY_H

#include "nav/base/random.h"
#include "nav/plan/aas_routes.h"
#include "sim/core/body.h"
#include "sim/core/event.h"
#include "sim/core/scene/view.h"
#include "sim/core/settings/core.h"
#include "sim/core/stage/stage.h"

enum { NS_NO_BOT = -1 };

/* What stands for a solid on a grid. The map's nth obstacle is NS_FIRST_OBSTACLE - n. */
enum { NS_BLOCKED_CELL = -2, NS_SEEDED_OBSTACLE = -3, NS_FIRST_OBSTACLE = -4 };

typedef enum NsRouteType {
    NS_ROUTE_DEFAULT,
    NS_ROUTE_FASTEST,
    NS_ROUTE_SAFEST,
    NS_ROUTE_RETREAT /* the default, without each bot's own preferences */
} NsRouteType;

/* What the mode asks of a bot. Only the mode writes it. */
typedef struct NsOrder {
    bool go; /* the mode wants the bot elsewhere; otherwise it may stay */
    NsVec3 destination;
    int order_id; /* changes when the bot is sent somewhere new, so that it plans afresh */
    NsRouteType route;
    bool skip_ahead;
    bool chase; /* the destination is a bot, and moves */
    bool keep_path_when_stuck;
    bool arrived; /* at the last destination, on this think */
} NsOrder;

/* What the follower says of an order. A mode may heed it; the referee does not. */
typedef enum NsReply {
    NS_REPLY_ON_ITS_WAY,
    NS_REPLY_BUSY,     /* with something that must come first, such as a button */
    NS_REPLY_AIMS,     /* it stands to shoot at such a thing, and goes on with that unasked */
    NS_REPLY_GIVES_UP, /* it would like another */
} NsReply;

typedef struct NsBot {
    int index, team;
    int number; /* which gives it its own routes: its index, unless a drill says otherwise */
    unsigned mode_keys; /* those that the mode pressed on its last think */
    bool alive;
    bool fighting; /* aiming, firing or reloading */
    float health, armour;
    int shield_tick; /* see ns_bot_is_shielded */
    int area;        /* the last known one, or NS_NO_AREA */
    int node_order;  /* on a route of nodes, this stands for the area; otherwise -1 */
    NsVec3 area_found_at;
    int last_stuck_tick;
    float planned_length_u; /* of the first path for this order; negative until there is one */
    NsReply reply;          /* on its last think */
    NsVec3 last_ground;
    NsProfile profile;
    NsInput input;
    NsView view;
    NsBody body;
    void *body_state; /* what its kind of body keeps besides */
} NsBot;

/* For asking what would have happened: the rule that acts on `bot` at `first_tick` is refused, then
 * and until `end_tick`. */
typedef struct NsWithholding {
    int bot, first_tick, end_tick;
    const void *rule;  /* once it has been refused */
    bool has_repeated; /* it was refused after `first_tick` too */
} NsWithholding;

typedef struct NsPlay {
    const NsStage *stage;
    const NsMesh *mesh;
    int mesh_index;           /* among the map's */
    const NsReach *reach;     /* by its areas */
    const NsProfile *profile; /* for what all bots share, such as the clock */
    const NsSettings *settings;
    const NsSettings *team_settings[NS_TEAM_COUNT]; /* the same, unless the mode gives others */
    const struct NsRuleSet *rules;                  /* for the follower to call */
    const void *prepared;                           /* see NsFollower */
    uint64_t seed;
    int spawn;
    bool has_teams;
    float clock_s; /* the game's at tick 0, as it has been running through any freeze */
    const float
        *route_costs;      /* by area: what the follower has learned by tick 0; NULL for nothing */
    const void *situation; /* see NsMatchSpec */
    NsScene scene;         /* holds the tick */
    NsTagged shared;       /* what the mode shows to other parts and to observers */
    const struct NsBodyKind *body_kind;
    struct NsEntities *entities; /* of each kind that the map has */
    int entity_kind_count;
    const NsBot *bots; /* see ns_play_bot */
    int bot_count;
    NsArena arena; /* holds all that changes in a match; stepping allocates nothing */

    NsMoverSet closed_movers; /* that routes avoid for now: see ns_aas_routes */
    NsWithholding withholding;
    NsSettingSet consulted; /* see ns_rule_setting */

    double metrics[NS_METRICS_MAX];
    int paths_metric;       /* its number, which is slow to look up */
    NsEventList new_events; /* of this tick, in room that is set aside */
    uint64_t digest;
} NsPlay;

/* Whoever may change the play may change its bots. */
static inline NsBot *ns_play_bot(NsPlay *play, int index)
{
    return (NsBot *)&play->bots[index];
}

static inline float ns_top_speed(const NsBot *bot)
{
    return bot->profile.normal_u_per_s * bot->body.speed_factor;
}

/* What the game expects of a bot that is not fighting. */
static inline float ns_run_speed(const NsBot *bot)
{
    return bot->profile.run_u_per_s * bot->body.speed_factor;
}

/* Whether a timer that was set to end at `tick` has run out. */
static inline bool ns_play_due(const NsPlay *play, int tick)
{
    return play->scene.tick >= tick;
}

static inline int ns_play_after(const NsPlay *play, float seconds)
{
    return play->scene.tick + ns_ticks(play->profile, seconds);
}

/* Whether no wall lies between two places on the floor, at waist height. */
bool ns_play_in_view(const NsPlay *play, NsVec3 feet, NsVec3 spot);

/* An event of `kind` where the bot is now, to be filled in further and logged. */
NsEvent ns_play_event(const NsPlay *play, const NsBot *bot, const char *kind);
NsEvent ns_play_event_toward(const NsPlay *play, const NsBot *bot, const char *kind, NsVec3 goal);

/* What last stopped the bot, within a second; otherwise NS_NO_SOLID. */
int ns_play_contact(const NsPlay *play, const NsBot *bot);

/* The cause of an event with no blocker, until ns_diagnose_unblocked finds a better. */
#define NS_UNBLOCKED "unblocked"

/* Sets the event's cause and blocker from a solid, or from whatever last stopped the bot. */
void ns_play_blame(const NsPlay *play, NsEvent *event, int solid);
void ns_play_blame_contact(const NsPlay *play, NsEvent *event, const NsBot *bot);

/* Logs a diagnostic, which stays out of the digest. */
void ns_play_note(NsPlay *play, NsEvent event);

/* Logs a stuck, fall, no-path or kill event: it adds to `metric` and to the digest. */
void ns_play_record(NsPlay *play, NsEvent event, NsCoreMetric metric);

/* Takes health; if that kills the bot, records `death` under `metric`. */
void ns_play_hurt(NsPlay *play, NsBot *bot, float damage, NsEvent death, NsCoreMetric metric);

#endif
