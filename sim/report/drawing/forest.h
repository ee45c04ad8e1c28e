/* The plot in a report's page: each metric's ratio to the baseline, on one axis. */
#ifndef NS_REPORT_DRAWING_FOREST_H
#define NS_REPORT_DRAWING_FOREST_H

#include <stdio.h>

#include "sim/report/verdict/verdicts.h"

/* It writes nothing if there is no ratio to show. */
void ns_draw_forest(FILE *out, const NsReport *report, NsArena *arena);

#endif
