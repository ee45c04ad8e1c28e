/* One gate, and one comment, for all the meshes that differ between two git revisions, or whose
 * geometry does. */
#ifndef NS_LIBRARY_CHANGES_H
#define NS_LIBRARY_CHANGES_H

#include "sim/library/decision.h"
#include "sim/tools/changes/git.h"

/* Each changed mesh is a run of its own, as each may be another game's. */
typedef struct NsChangesSpec {
    NsOverrides overrides; /* its geometry is for the meshes that have none to be found */
    NsDecision decision;
    bool is_kept; /* the repository's scratch folder, which also gets the runs' databases */
    /* Gives a loaded run its workers, and plays it. */
    bool (*play)(void *context, NsRun *run, const char *mesh, NsError *error);
    void *context;
} NsChangesSpec;

/* From best to worst. */
typedef enum NsChangesOutcome {
    NS_CHANGES_PASS,
    NS_CHANGES_UNDECIDED,
    NS_CHANGES_FAIL,
    NS_CHANGES_ERROR, /* a mesh could not be played, as the comment says */
    NS_CHANGES_OUTCOMES
} NsChangesOutcome;

/* Release the comment with ns_document_free, even after a failure. */
bool ns_judge_changes(NsRepository *repository, const NsChangesSpec *spec, NsDocument *comment,
                      NsChangesOutcome *outcome, NsError *error);

#endif
