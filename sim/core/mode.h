/* A mode gives bots their goals and ends the match. */
#ifndef NS_CORE_MODE_H
#define NS_CORE_MODE_H

#include "sim/core/trace.h"

typedef struct NsMode {
    NsModule module;
    bool has_teams; /* bot n plays for team n mod 2, and starts at its base */
    bool
        has_combat; /* without it, bots have one class and weapon, and start at the match's spawn */
    /* Its maps have no mesh, and `prepare` gives the stage its spawns. Besides the core's metrics,
     * only its own and its followers' are measured. */
    bool drives;
    bool places_bots; /* `create` puts them down; otherwise they are at the spec's `starts` */
    bool teams_think_together; /* opposite numbers do, where a tick's lead would win matches */
    bool has_fixed_goals;      /* which every arm is given, so that motion can be measured */
    bool has_private_metrics;  /* they are left out of other modes' results, rather than zero */
    bool notes_influence;      /* see ns_match_notes_influence */
    bool unmeasured[NS_CORE_METRIC_COUNT]; /* the core's metrics that mean nothing in it */
    NsMarkerKind objective;                /* what starts at the match's spawn */
    /* Whether it can be played at this spawn; may be NULL. The error says what is missing. */
    bool (*check)(const NsStage *stage, int spawn, NsError *error);
    /* Returns the mode's state, allocated in the play's arena. */
    void *(*create)(NsPlay *play);
    /* Updates the order, which is kept between thinks. It may also aim the view and press keys. */
    void (*think)(void *state, NsBot *bot, NsOrder *order);
    void (*on_death)(void *state, NsBot *bot); /* may be NULL */
    /* NULL if the dead stay dead. */
    bool (*may_respawn)(const void *state, const NsBot *bot);
    /* In its place, if it `places_bots`: puts a dead one down again, if it may be and there is
     * room. */
    bool (*put_back)(void *state, NsBot *bot);
    /* NULL if only the clock ends it. */
    bool (*is_over)(const void *state);
    /* On every tick, before the thinks; may be NULL. */
    void (*tick)(void *state);
    /* After every tick, when all its events are in; may be NULL. */
    void (*after_tick)(void *state, bool is_last);
    /* Played when a scenario names no arms, ending with NULL; NULL for the walkers' three. */
    const char *const *usual_arms;
    /* Defaults that differ in this mode, ending with a NULL key; may be NULL. */
    const NsAssignment *usual;
    /* The names of those that can play it, ending with NULL; NULL for any. */
    const char *const *followers;
    /* Adds what all its matches on a map share to the stage, before any `check`; may be NULL. */
    bool (*prepare)(NsStage *stage, const NsSettings *settings, NsError *error);
    /* Adds its fields to a living bot's line, after the follower's; may be NULL. */
    void (*trace)(const void *state, const NsBot *bot, NsTraceLine *line);
} NsMode;

/* From the registry. NULL after the last. The first is the default. */
const NsMode *ns_mode_at(int index);

static inline const NsMode *ns_mode_of(const NsSettings *settings)
{
    return ns_mode_at((int)settings->values[NS_SET_MODE]);
}

/* Fills `starts`, a place for each bot. False if the map is so small that some must share one. */
bool ns_mode_place(const NsMode *mode, const NsStage *stage, int spawn, int bots, NsVec3 *starts);

/* Replaces the order with a new order, for which the follower will plan afresh. */
void ns_mode_send(NsBot *bot, NsOrder *order, NsOrder wanted);

/* Sends the bot on a new order, or moves the destination of the one that it has. */
void ns_mode_steer(NsBot *bot, NsOrder *order, bool is_new_order, NsOrder wanted);

/* The order to chase `leader`, and to halt beside it. */
NsOrder ns_mode_follow(const NsPlay *play, const NsBot *bot, int leader, float halt_u);

/* Within `range_u` of `point`, with no wall between. */
bool ns_mode_is_beside(const NsPlay *play, const NsBot *bot, NsVec3 point, float range_u);

/* A `check` for modes with teams. */
bool ns_mode_check_bases(const NsStage *stage, int spawn, NsError *error);

#endif
