/* Arms that differ only in their rules' settings play the same match, unless it asks for one. */
#ifndef NS_STUDY_SAME_MATCH_H
#define NS_STUDY_SAME_MATCH_H

#include "sim/study/runner.h"

/* Whether the two matches could prove to be the same, so that one thread should take both. */
bool ns_may_be_same_match(const NsStudy *study, int match, int other);

/* If `played` is the same match as `other`, gives that a copy of its outcome. */
bool ns_copy_same_match(const NsStudy *study, const NsPlayed *played, NsPlayed *other);

#endif
