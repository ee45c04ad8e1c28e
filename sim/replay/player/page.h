/* The player: one page that needs nothing else. See docs/replay.md. */
#ifndef NS_REPLAY_PLAYER_PAGE_H
#define NS_REPLAY_PLAYER_PAGE_H

#include "sim/replay/parting.h"
#include "sim/replay/player/recorder.h"

/* Plays `focus->arms` matches of one pair, and fills their outcomes, which the caller releases.
 * `parting` is NULL for one. */
void ns_write_player(FILE *out, const NsReplay *replays, const NsFocus *focus,
                     const NsParting *parting, NsOutcome *outcomes);

#endif
