/* Plays the same matches on several edited copies of a mesh, and keeps where time was lost. */
#ifndef NS_TOOLS_REPAIR_TRIALS_H
#define NS_TOOLS_REPAIR_TRIALS_H

#include "nav/formats/map_files.h"
#include "sim/study/study.h"

enum { NS_TRIALS_MAX = NS_ARMS_MAX - 1 };

/* A link that a bot was trying to take. */
typedef struct NsAttempt {
    int link; /* see links.h */
    float cost_s;
    int setbacks;
    bool led_here; /* it was taken before the trouble began */
} NsAttempt;

/* A stall, or time spent going round in circles. */
typedef struct NsSetback {
    NsEvent event;
    float cost_s; /* its time, as the search weighs it */
    int first_attempt, attempt_count;
} NsSetback;

typedef enum NsScore {
    NS_SCORE_COST_S, /* the next two, as the search weighs them */
    NS_SCORE_LOST_S,
    NS_SCORE_STALLED_S,
    NS_SCORE_JOURNEYS, /* items collected or arrivals; in other modes, progress */
    NS_SCORE_DEATHS,   /* that no bot caused */
    NS_SCORE_BOT_MINUTES,
    NS_SCORE_COUNT,
} NsScore;

typedef struct NsTrial {
    const char *const *edits; /* ending with NULL */
    bool is_survey;           /* so the attempts and the uses are kept too */
    bool cuts_ground;
    double *scores[NS_SCORE_COUNT]; /* by match */
    NS_LIST(NsSetback) setbacks;
    NS_LIST(NsAttempt) attempts;
    int *uses; /* by link: the times that a bot came to it */
} NsTrial;

/* Make one with NS_NEW. Its events and meshes last until it is destroyed. */
typedef struct NsTrials {
    NsTrial items[NS_TRIALS_MAX];
    int count, matches;
    NsScenario scenario;
    NsStudy study;
    NsArena arena;
} NsTrials;

typedef struct NsTrialSpec {
    const NsScenario *scenario; /* with one map; its first arm plays */
    const NsMapFiles *files;    /* of that map */
    int threads;
    /* Asked often, from any thread. */
    bool (*must_stop)(const void *context);
    const void *context;
} NsTrialSpec;

/* Plays `count` matches, from number `first` of a series that no study has. If it is told to stop,
 * it fails with NS_FAULT_INTERRUPTED. */
bool ns_trials_play(NsTrials *trials, const NsTrialSpec *spec, int first, int count,
                    NsError *error);
void ns_trials_destroy(NsTrials *trials);

const NsMesh *ns_trial_mesh(const NsTrials *trials, int trial);

/* The metric behind NS_SCORE_JOURNEYS. */
int ns_journey_metric(const NsSettings *settings);

/* A total, and its standard error. */
typedef struct NsEstimate {
    double value, error;
} NsEstimate;

double ns_trial_total(const NsTrials *trials, int trial, NsScore score);

/* One trial's total less that of another, which played the same matches. */
NsEstimate ns_trial_change(const NsTrial *trial, const NsTrial *before, int matches, NsScore score);

#endif
