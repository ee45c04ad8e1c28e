/* From a stored run, or two that are compared, to the report that answers a question about them. */
#ifndef NS_LIBRARY_REQUEST_H
#define NS_LIBRARY_REQUEST_H

#include "sim/report/report.h"

/* Its texts and lists are borrowed, and may be NULL. */
typedef struct NsReportRequest {
    const char *old_path;            /* of the run to compare with */
    const char *const *other_passes; /* to pool with the run */
    const char *baseline;
    const char *action_kind; /* the events that spec.after_s counts from; NULL for rules' actions */
    const char *const *tolerances, *const *spheres, *const *boxes; /* see questions.h */
    bool draws; /* so the maps and the events' places are loaded too */
    NsReportSpec spec;
} NsReportRequest;

/* Fills in the defaults, and what its fields imply. Call it before those below. */
bool ns_report_request_settle(NsReportRequest *request, NsError *error);

/* Whether the request can be met, with `metric` in it, from results like these, which need have no
 * matches. */
bool ns_report_request_check(const NsReportRequest *request, NsResults *results, const char *metric,
                             NsError *error);

/* A report, and all that it borrows. */
typedef struct NsMadeReport {
    NsResults old, new, both;
    NsResults *passes; /* that `new` pools, if it does */
    int pass_count;
    NsArena arena;
    NsQuestions questions;
    NsReport report;
} NsMadeReport;

/* Release with ns_made_report_free, even after a failure. */
bool ns_make_report(NsMadeReport *made, const char *path, const NsReportRequest *request,
                    NsError *error);
void ns_made_report_free(NsMadeReport *made);

#endif
