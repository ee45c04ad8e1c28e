/* What plays a study's matches. Pairing, storing and reporting do not depend on which it is. */
#ifndef NS_STUDY_RUNNER_H
#define NS_STUDY_RUNNER_H

#include "sim/study/study.h"

typedef struct NsPlayed {
    int match;
    NsOutcome outcome; /* of the simulator; its texts must outlast the run */
    struct NsLog *log; /* or of a game, from malloc, which may give that only a digest */
    int failed_tries;  /* before the one that wrote that */
} NsPlayed;

typedef struct NsRunner {
    /* Plays one match, and fills in the rest of `played`, which has only its index. Many
     * threads call it at once, each with its own `slot`, from 0. It returns false soon after `stop`
     * is set, or else with `error` filled. Either way the caller releases what it was given. */
    bool (*play)(void *context, const NsStudyMatch *match, int slot, const atomic_bool *stop,
                 NsPlayed *played, NsError *error);
    void *context;
} NsRunner;

extern const NsRunner NS_SIMULATOR;

#endif
