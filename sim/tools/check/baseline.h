/* Findings that are already known, so that CI fails only on new ones. */
#ifndef NS_TOOLS_CHECK_BASELINE_H
#define NS_TOOLS_CHECK_BASELINE_H

#include "nav/base/json.h"
#include "nav/map/map.h"

/* Reads what `map check --format json` wrote, and adds to a check's `data` how many of its findings
 * are new, and how many of the file's are fixed. A reader wants only the news; a program may want
 * to keep the whole as the next baseline. */
bool ns_baseline_compare(const char *path, const NsMap *map, cJSON *data, bool for_programs,
                         int *new_count, NsError *error);

/* The same, with a baseline that is in memory. Returns how many are new. */
int ns_baseline_mark_news(NsJson *baseline, const NsMap *map, cJSON *data, bool for_programs);

#endif
