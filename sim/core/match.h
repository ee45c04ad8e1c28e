/* One match, played a tick at a time. */
#ifndef NS_CORE_MATCH_H
#define NS_CORE_MATCH_H

#include <stdatomic.h>

#include "sim/core/diagnosis.h"
#include "sim/core/intent.h"
#include "sim/core/rule.h"
#include "sim/core/trace.h"

typedef struct NsMatch NsMatch;

/* Everything here is borrowed, only read, and must outlive the match. */
typedef struct NsMatchSpec {
    const NsStage *stage;
    const NsSettings *settings;
    const NsRuleSet *rules;
    const void *prepared;      /* by its follower */
    const struct NsMode *mode; /* NULL for the one that the settings name */
    int mesh;                  /* which of the map's to route on */
    int spawn, tier;
    const NsVec3 *starts;  /* from ns_mode_place */
    const void *situation; /* in their place, for a mode that is given one; otherwise NULL */
    uint64_t seed;
    int cut_tick; /* unless 0, the match ends here at the latest */
} NsMatchSpec;

/* Places the bots at tick 0. Equal specs give equal outcomes on any thread. */
NsMatch *ns_match_create(const NsMatchSpec *spec);

/* Plays one tick, and allocates nothing. False once the match is over. That tick's events are then
 * in the play's `new_events`. */
bool ns_match_step(NsMatch *match);

/* A copy of a match's whole state between two ticks, which is its arena. The match that it was
 * taken from can be put back to it any number of times, from an earlier tick or a later one, and
 * then plays on as it did. Release with free. */
typedef NsArenaCopy NsSnapshot;
NsSnapshot *ns_match_save(const NsMatch *match);
void ns_match_restore(NsMatch *match, const NsSnapshot *snapshot);

/* From now on the match ends at `tick` at the latest, though it plays at least one more. */
void ns_match_cut(NsMatch *match, int tick);

/* Whether one bot can affect another only where ns_scene_note_influence says so. A part promises
 * that with `notes_influence`, and then reads nothing else of other bots. */
bool ns_match_notes_influence(const NsMatch *match);

/* The bot is played no further and is in nothing's way, but no part is told of a death. */
void ns_match_leave_out(NsMatch *match, int bot);

/* Whether what befell the bot up to `tick` is final, its time in stalls too. A stall that is still
 * going on is logged when the match ends. */
bool ns_match_has_settled(const NsMatch *match, const NsBot *bot, int tick);

NsPlay *ns_match_play(NsMatch *match);
const void *ns_match_mode_state(const NsMatch *match);
void ns_match_destroy(NsMatch *match);

/* What the mode last asked of a bot. */
const NsOrder *ns_match_order(const NsMatch *match, const NsBot *bot);

/* For observers. */
const struct NsReferee *ns_match_referee(const NsMatch *match, const NsBot *bot);

/* For ns_diagnose. */
const NsGoalLog *ns_match_goal_log(const NsMatch *match, const NsBot *bot);

/* On the tick just played. */
bool ns_match_has_thought(const NsMatch *match, const NsBot *bot);

/* Empty if the follower does not say. */
NsIntent ns_match_intent(const NsMatch *match, const NsBot *bot);

/* Adds the follower's fields to a living bot's line, and then the mode's. It changes nothing. */
void ns_match_trace(const NsMatch *match, const NsBot *bot, NsTraceLine *line);

/* Plays a whole match, unless `stop` (which may be NULL) is set first; returns whether it did.
 * Either way the caller releases the outcome. */
bool ns_match_run(const NsMatchSpec *spec, const atomic_bool *stop, NsOutcome *outcome);

/* Is shown the match after every tick, the last too. False stops the match. */
typedef bool NsObserver(void *context, NsMatch *match);

/* As ns_match_run, but it is the observer that may stop it. */
bool ns_match_observe(const NsMatchSpec *spec, NsObserver *observer, void *context,
                      NsOutcome *outcome);

#endif
