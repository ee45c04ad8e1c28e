/* A stored match, made ready to be played again. Play it with ns_match_observe(&replay.spec, ...),
 * as often as needed; a copy of the spec can be changed to ask what would have happened.
 *
 * A map's stored hash covers its mesh, its geometry and models, its overlay, every arm's mesh or
 * route file, and the ghost that is driven. Settings and the profile are in the stored scenario.
 * Format 1 stored no profile, and is played with today's. */
#ifndef NS_TOOLS_REPLAY_REPLAY_H
#define NS_TOOLS_REPLAY_REPLAY_H

#include <limits.h>

#include "nav/base/trig.h"
#include "sim/study/store/stored_match.h"
#include "sim/study/study.h"

/* It points into itself, so it must not be moved. */
typedef struct NsReplay {
    NsStoredMatch stored;
    NsScenario scenario; /* with every arm, but only this match's map */
    NsStudy study;
    NsMatchSpec spec;
    const char *plugin_doubt; /* a sentence for a digest that differs; NULL with no plug-in */
} NsReplay;

/* Refuses a game's match, a map that is missing or has changed, and an arm whose plug-in is not
 * loaded. The map's files are looked for under `map_folder` first, unless that is NULL. Release
 * with ns_replay_close, even after a failure. */
bool ns_replay_open(NsReplay *replay, const char *path, NsMatchChoice choice,
                    const char *map_folder, NsError *error);
void ns_replay_close(NsReplay *replay);

/* The first part of that. It leaves `spec` empty, and so needs no plug-in. */
bool ns_replay_open_map(NsReplay *replay, const char *path, NsMatchChoice choice,
                        const char *map_folder, NsError *error);

/* Another match on the same map. It borrows all from `replay` but `stored`, which the caller
 * releases with ns_stored_match_free, even after a failure. */
bool ns_replay_borrow(NsReplay *other, const NsReplay *replay, const char *path,
                      NsMatchChoice choice, NsError *error);

/* The same, of the match that `arm` played in the same pair. */
bool ns_replay_beside(NsReplay *other, const NsReplay *replay, const char *path, const char *arm,
                      NsError *error);

/* Another match of the run on the same map. False if there is none such. */
bool ns_replay_find(const NsReplay *replay, int arm, int spawn, int repeat, NsMatchSpec *spec);

static inline int ns_nearest_tick(const NsProfile *profile, double time_s)
{
    return (int)lround(fmax(fmin(time_s / ns_seconds(profile, 1), INT_MAX / 2.0), 0));
}

/* Anticlockwise from +x. It rests on libm, so it is for observers and never for a match. */
static inline float ns_degrees_2d(NsVec3 direction)
{
    return atan2f(direction.y, direction.x) / NS_RADIANS_PER_DEGREE;
}

/* The replayed event of that kind that has the chosen event's bot and time, or NULL. */
const NsEvent *ns_replay_chosen_event(const NsReplay *replay, const NsEventList *events,
                                      const char *kind);

typedef struct NsReplayCheck {
    bool same_digest, same_build, same_events;
    /* The first two events that differ. The kind is NULL on a side that has no event there. */
    NsStoredEvent stored, replayed;
} NsReplayCheck;

/* Compares the outcome of a whole match with what is stored. Texts last as long as the replay. */
NsReplayCheck ns_replay_check(const NsReplay *replay, const NsOutcome *outcome);

/* "match 3 (arm master, map tower, spawn 0, repeat 1)" */
const char *ns_describe_match(NsArena *arena, const NsStoredMatch *match);

/* "stuck (door) of bot 3 at 12.495 s, at 10 20 0" */
const char *ns_describe_event(NsArena *arena, const NsStoredEvent *event);

#endif
