/* Findings that are already known, so that CI fails only on new ones. */
#ifndef NS_CHECK_BASELINE_H
#define NS_CHECK_BASELINE_H

#include "sim/check/check.h"

/* Reads what `map check --format json` wrote, and fills `is_new`, by finding. `fixed` is how many
 * of its findings are gone. */
bool ns_baseline_compare(const char *path, const NsMap *map, const NsFindingList *findings,
                         bool *is_new, int *fixed, NsError *error);

#endif
