/* What can keep the figures of an arm and its baseline from being the whole truth. */
#ifndef NS_REPORT_VERDICT_DOUBTS_H
#define NS_REPORT_VERDICT_DOUBTS_H

#include "sim/report/verdict/selection.h"

/* Each rules out all that the one before does. */
typedef enum NsDoubtLevel {
    NS_DOUBT_NONE,
    NS_DOUBT_NO_PASS,    /* harm could lie outside the pairs */
    NS_DOUBT_NO_CREDIT,  /* they may flatter the arm, so it is not better or equivalent */
    NS_DOUBT_NO_VERDICT, /* they show nothing either way */
} NsDoubtLevel;

typedef struct NsDoubt {
    NsDoubtLevel level;
    const char *reason; /* "the run is incomplete" */
    const char *remedy; /* a sentence */
} NsDoubt;

/* The gravest doubt about the selected pairs. Its texts live in `arena`. */
NsDoubt ns_doubt_of(NsSelection *selection, NsArena *arena);

/* A program that plays two arms may ignore what tells them apart. Unless some figure differs, they
 * may have been one arm. */
NsDoubt ns_doubt_about_runner(NsSelection *selection, NsInference inference, NsArena *arena);

/* What the baseline can get to and the arm cannot, on the selected pairs' maps. */
typedef struct NsLoss {
    double share;            /* of the ground, on the map where that is most */
    int markers;             /* spawns and objectives */
    const char *description; /* NULL if nothing is lost */
} NsLoss;

NsLoss ns_loss_of(const NsSelection *selection, NsArena *arena);

#endif
