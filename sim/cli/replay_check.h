/* Telling the user whether a match came out as it is stored. */
#ifndef NS_CLI_REPLAY_CHECK_H
#define NS_CLI_REPLAY_CHECK_H

#include "sim/replay/replay.h"

/* It leaves a digest that differs to ns_fail_as_different. */
void ns_write_replay_text(FILE *out, NsArena *arena, const NsStoredMatch *stored,
                          const NsReplayCheck *check);
void ns_write_replay_json(FILE *out, const NsStoredMatch *stored, const NsReplayCheck *check);

/* Returns false. */
bool ns_fail_as_different(NsArena *arena, const NsReplay *replay, const NsOutcome *outcome,
                          const NsReplayCheck *check, NsError *error);

#endif
