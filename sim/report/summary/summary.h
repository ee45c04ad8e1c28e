/* The short report, and the counts that the full one adds to it. */
#ifndef NS_REPORT_SUMMARY_SUMMARY_H
#define NS_REPORT_SUMMARY_SUMMARY_H

#include "sim/report/document/document.h"
#include "sim/report/verdict/verdicts.h"

/* The report's spec must have asked for it. */
void ns_report_add_summary(const NsReport *report, NsDocument *document);

/* The rest are parts of that. */
void ns_summary_add_overview(const NsReport *report, NsDocument *document);
void ns_summary_add_places(const NsReport *report, NsDocument *document);
void ns_summary_add_counts(const NsReport *report, NsDocument *document);
void ns_summary_add_event_counts(const NsReport *report, NsDocument *document);

/* With a column for each arm, each baseline before those that are compared with it. */
NsDocGrid ns_summary_grid(const NsReport *report, NsArena *arena, const char *title,
                          const char *corner);

/* The arm in that column. */
int ns_summary_arm(const NsReport *report, int column);

/* The arm's own contrast or, if it is a baseline, the first with it. */
const NsContrast *ns_summary_contrast(const NsReport *report, int arm);

/* The mark of a gain that a doubt, or a loss elsewhere, keeps from counting. */
#define NS_NOT_CREDITED "not credited"

/* An arm's mean in one table of that contrast and, unless it is the baseline, its change. */
NsDocCell ns_summary_cell(NsArena *arena, const NsReport *report, int arm, const NsTable *table,
                          int metric);

/* "in 21 of 24 matches" */
const char *ns_summary_share(NsArena *arena, int some, int matches);

#endif
