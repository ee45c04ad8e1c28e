/* Tuning a bake: candidate settings are played as arms of one study, against the map's own mesh. */
#ifndef NS_TOOLS_TUNE_TUNE_H
#define NS_TOOLS_TUNE_TUNE_H

#include "sim/report/document/document.h"
#include "sim/report/verdict/verdicts.h"
#include "sim/study/study.h"

typedef enum NsTuned { NS_TUNED_RADIUS, NS_TUNED_CELL, NS_TUNED_CLIMB, NS_TUNED_COUNT } NsTuned;

typedef struct NsTunedSetting {
    NsBakeKey key;
    const char *name, *label; /* "radius", and as an engine has it, "agent radius" */
} NsTunedSetting;

extern const NsTunedSetting NS_TUNED_SETTINGS[NS_TUNED_COUNT];

/* Like all the settings here, they are in the profile's unit, as bake.* are. */
typedef struct NsTuneRange {
    double values[NS_ARMS_MAX];
    int count;
} NsTuneRange;

/* In the order that they are listed. */
typedef enum NsCandidateOutcome {
    NS_CANDIDATE_BETTER,
    NS_CANDIDATE_NOT_BETTER,
    NS_CANDIDATE_WORSE,
    NS_CANDIDATE_CLOSES_WAY,
    NS_CANDIDATE_LOSES_GROUND,
    NS_CANDIDATE_CANNOT_BAKE,
    NS_CANDIDATE_SAME_MESH,
} NsCandidateOutcome;

typedef struct NsBakeCandidate {
    double values[NS_TUNED_COUNT];
    const char *name;
    int rank; /* those that change fewer settings come first */
    int arm;  /* 0 if it is not played */
    NsCandidateOutcome outcome;
    const char *reason; /* or NULL */
    NsPaired lost_s;    /* its intervals hold for all candidates at once */
    double lost_s_per_bot_minute;
    bool has_better_figures;
} NsBakeCandidate;

typedef struct NsTuning {
    const char *map_name, *unit; /* "m" or "u" */
    bool has_mesh_file;
    double present[NS_TUNED_COUNT]; /* that the map is baked with, or would be */
    double cell_height;
    NS_LIST(NsBakeCandidate) candidates;
    int played; /* of those */

    const NsReport *report;
    double share_left_out;        /* of the goals, as some bakes do not reach them */
    double lost_s_per_bot_minute; /* by the baseline */
    const NsBakeCandidate *best;  /* NULL if none is shown to be better */
    /* If there is none: the best that would have been, had it not closed a way; or NULL. */
    const NsBakeCandidate *best_but_for_way;
    NsArena arena;
} NsTuning;

typedef struct NsTuneSpec {
    /* Each value is tried with every other. An empty range keeps the present value, but if all are
     * empty they are chosen to suit the agent. */
    NsTuneRange ranges[NS_TUNED_COUNT];
    void (*on_bake)(void *context, int done, int total); /* may be NULL */
    void *context;
} NsTuneSpec;

/* Bakes the candidates, and adds an arm for each new mesh to a scenario of one map and one arm.
 * Release with ns_tuning_free, even after a failure. */
bool ns_tuning_add_arms(NsTuning *tuning, NsScenario *scenario, const NsTuneSpec *spec,
                        NsError *error);
void ns_tuning_free(NsTuning *tuning);

/* Gives the candidates their outcomes, and puts the best first. Borrows the study's `report`. */
void ns_tuning_judge(NsTuning *tuning, const NsStudy *study, const NsReport *report);

/* "bake.agent_radius" */
const char *ns_tuned_key(NsTuned tuned);

NsDocument ns_tuning_document(const NsTuning *tuning);

#endif
