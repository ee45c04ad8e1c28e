/* A replay as a page. */
#ifndef NS_TOOLS_REPLAY_RECORDING_PAGE_H
#define NS_TOOLS_REPLAY_RECORDING_PAGE_H

#include "sim/tools/replay/divergence.h"
#include "sim/tools/replay/recording/recorder.h"

/* Plays `focus->arms` matches of one pair, and fills their outcomes, which the caller releases.
 * `divergence` is NULL for one. */
void ns_write_replay_page(FILE *out, const NsReplay *replays, const NsFocus *focus,
                          const NsDivergence *divergence, NsOutcome *outcomes);

#endif
