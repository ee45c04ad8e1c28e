/* Fitting the results at a path to the study that is played into them. When all is played they are
 * what one unbroken run would have stored, ids and all.
 *
 * For a new arm the file is copied, with the user's own tables, views and indexes, so it needs
 * room for two. */
#ifndef NS_STUDY_STORE_RESUME_H
#define NS_STUDY_STORE_RESUME_H

#include "sim/study/store/claim.h"
#include "sim/study/store/results.h"
#include "sim/study/study.h"

typedef struct NsResumption {
    NsClaim *claim;
    const NsStudy *study;
    int looks;
    const atomic_bool *stop;
} NsResumption;

/* Leaves results that ns_writer_reopen can add to. `stored` is what the path holds, or NULL to
 * start afresh. Results of another run are refused untouched. */
bool ns_resume_begin(const NsResumption *resumption, const NsResults *stored, NsError *error);

/* Numbers the events again, if a gap has been filled. */
bool ns_resume_end(const NsResumption *resumption, NsError *error);

#endif
