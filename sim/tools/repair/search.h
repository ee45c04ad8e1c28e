/* What the steps of a repair share. */
#ifndef NS_TOOLS_REPAIR_SEARCH_H
#define NS_TOOLS_REPAIR_SEARCH_H

#include "sim/tools/repair/repair.h"

enum { NS_PRUNING_GROUPS = 3, NS_TRIALS_TO_ADOPT = 1 + NS_PRUNING_GROUPS + 3 };

/* A trap that was worked on in vain. */
typedef struct NsFailure {
    NsVec3 position;
    int matches, tried;
} NsFailure;

typedef struct NsSearch {
    NsRepair *repair;
    const NsRepairSpec *spec;
    NsError *error;
    NsMapFiles files;     /* which are read once, for all the trials */
    double share_allowed; /* of the time and the play, by the end of the step in hand */
    double match_bot_minutes, mesh_bot_minutes; /* the second stands for loading a mesh */
    int matches;                                /* of each trial */
    int next_match;                             /* the first that none has played */
    NsTrials *surveyed; /* its last trial is of the mesh with all the cures */
    int survey_first;   /* its first match */
    double survey_bot_minutes;
    NS_LIST(NsFailure) failures;
    bool is_suspect;     /* the cures together seem to do harm */
    NsPointList harmful; /* where those were that did */
} NsSearch;

static inline const NsTrial *ns_search_survey(const NsSearch *search)
{
    return &search->surveyed->items[search->surveyed->count - 1];
}

/* From match `first` on; or, if that is -1, on fresh ones. */
bool ns_search_play(NsSearch *search, NsTrials *trials, int first);

/* How many more trials of today's length there is time and play for. */
double ns_search_trials_left(const NsSearch *search);

/* Whether the mesh's format takes all these cures together. */
bool ns_search_accepts(const NsSearch *search, const NsCure *cures, int count);

/* Whether this much time, lost in one trial, is worth an edit. */
bool ns_search_matters(const NsSearch *search, double cost_s);

/* Over 1 if a trial cuts ground off, or shows slower journeys, more deaths or more time lost. */
double ns_trial_harm(const NsTrial *trial, const NsTrial *before, int matches);

static inline bool ns_trial_does_harm(const NsTrial *trial, const NsTrial *before, int matches)
{
    return ns_trial_harm(trial, before, matches) > 1;
}

/* Fills in its effect from two trials, and returns the time that it saves, in standard errors. */
double ns_measure_cure(NsCure *cure, const NsTrials *trials, int without, int with);

/* Tries candidates at each trap, and adds to `chosen` the best that helps and does no harm. */
bool ns_search_choose(NsSearch *search, const NsMeshTrap *traps, int count, NsCures *chosen);

/* Fills `chosen` with detours round the links that bots fail at. They are not yet measured. */
bool ns_search_follow(NsSearch *search, NsCures *chosen);

/* Measures again, on fresh matches, the cures that were last measured on up to `matches_max`, and
 * drops those that the others make needless. */
bool ns_search_prune(NsSearch *search, NsCures *cures, int matches_max);

/* If the cures together do harm, drops those that are most to blame. */
bool ns_search_drop_harmful(NsSearch *search);

bool ns_search_survey_anew(NsSearch *search);

/* Takes these cures in place of the repair's, if they do no worse on fresh matches. Either way the
 * list is no longer the caller's. */
bool ns_search_propose(NsSearch *search, NsCures proposed, bool *is_taken);

/* Proposes the repair's cures with these added; failing that, with the first half of them. */
bool ns_search_adopt(NsSearch *search, NsCures *chosen);

/* The repair's cures and then these, in a list that is the caller's. */
NsCures ns_search_cures_with(const NsSearch *search, const NsCure *more, int count);

void ns_trials_add(NsTrials *trials, const NsCures *cures);

#endif
