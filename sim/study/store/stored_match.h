/* One match of a run, with all that is needed to play it again. */
#ifndef NS_STUDY_STORE_STORED_MATCH_H
#define NS_STUDY_STORE_STORED_MATCH_H

#include "sim/study/store/results.h"

/* A match by its own id, or by that of one of its events. */
typedef struct NsMatchChoice {
    long long id;
    bool is_event;
} NsMatchChoice;

typedef struct NsStoredEvent {
    long long id; /* 0 for one that is not stored */
    double time_s;
    int bot;
    const char *kind, *cause; /* the second may be empty */
    const char *blocker;      /* of one that is stored; may be empty */
    double position[3];       /* in the map file's coordinates */
} NsStoredEvent;

typedef struct NsStoredMatch {
    long long id;
    const char *arm, *map;
    int arm_index, map_index; /* in the scenario */
    int spawn, repeat;
    unsigned long long map_hash, digest;
    NS_LIST(NsStoredEvent) events;     /* in order of time; none if a game played it */
    const NsStoredEvent *chosen_event; /* NULL if the match was chosen by its own id */
    NsResults run;                     /* without its matches; the fields above borrow from it */
    NsArena arena;
} NsStoredMatch;

/* Release with ns_stored_match_free, even after a failure. */
bool ns_stored_match_load(NsStoredMatch *match, const char *path, NsMatchChoice choice,
                          NsError *error);
void ns_stored_match_free(NsStoredMatch *match);

/* Finds the id of the match that another arm played in the same pair. */
bool ns_find_partner(const char *path, const NsStoredMatch *match, const char *arm, long long *id,
                     NsError *error);

#endif
