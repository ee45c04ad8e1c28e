/* Whether an arm's follower suits its body, its rules and the map. */
#ifndef NS_SWEEP_CASTING_H
#define NS_SWEEP_CASTING_H

#include "sim/follow/follower.h"

/* Whether a follower and a body, by name, take only walks and drops. Either may be NULL. */
bool ns_casting_is_on_foot(const char *follower, const char *body);

/* The error names the followers that would. */
bool ns_casting_check(const NsCasting *casting, NsError *error);

#endif
