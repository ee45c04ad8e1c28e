/* Figures and rows as the reports for people show them. Texts live in the arena. */
#ifndef NS_REPORT_CELLS_H
#define NS_REPORT_CELLS_H

#include <math.h>

#include "sim/report/report.h"

/* "x0.45 [0.23, 0.77]" or "+0.8 [-0.1, +1.7]". A figure that does not exist is "-", and an interval
 * that does not is left out. */
const char *ns_cell_mean(NsArena *arena, double value);
const char *ns_cell_ratio(NsArena *arena, double ratio, NsInterval interval);
const char *ns_cell_diff(NsArena *arena, double diff, NsInterval interval);
const char *ns_cell_rates(NsArena *arena, const NsComparison *comparison);

/* The notes that verdicts have referred to, numbered from 1. Release with free(list.items). */
typedef NS_LIST(const char *) NsFootnotes;

/* "inconclusive, about 120 more pairs (2)" */
const char *ns_cell_verdict(NsArena *arena, const NsComparison *comparison, NsFootnotes *footnotes);

/* "40 pairs, routing only, 3 of them identical" */
const char *ns_cell_pairs(NsArena *arena, const NsContrast *contrast, const NsTable *table);

/* The metrics that get a row, those with a better direction first; a breakdown has only those.
 * Release with free(list.items). */
NsIntList ns_table_rows(const NsReport *report, const NsContrast *contrast, const NsTable *table);

/* "Zero throughout: no_path, kills", for the metrics that get no row; or NULL. */
const char *ns_table_zeros(NsArena *arena, const NsReport *report, const NsTable *table);

#endif
