/* Results with made-up figures, for tests of what reports conclude from them. */
#ifndef NS_TESTS_STUDY_H
#define NS_TESTS_STUDY_H

#include "tests/support/support.h"

/* Two arms, master and changed, on the maps yard and hall, with two spawns each. No match has a
 * digest in common, every metric but bot_minutes is zero, and there are no events. */
const char *blank_study(const char *name, int repeats, const char *more_keys);

/* `value` is SQL, in which `changed` is 0 or 1, `pair` counts from 0, and `luck` is from 0 to 9,
 * differs between the arms and has the same mean in both over each 20 pairs. The columns of
 * match_list can be used too. */
void set_metric(const char *db, const char *metric, const char *value);

/* The entry of a JSON list in a program's output that has this metric and, unless it is NULL, this
 * text under `key`. `list` may be "gate". */
const cJSON *entry_of(Run run, const char *list, const char *metric, const char *key,
                      const char *text);

#endif
