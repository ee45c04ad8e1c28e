/* Laps of a track, through its checkpoints in order.
 *
 * A finished car leaves the track. A fallen one is put back where it passed its last checkpoint,
 * and not at that checkpoint's target as in the game. A missed checkpoint costs a lap. What
 * makes a crash is our own choice. */
#ifndef NS_PARTS_MODES_RACE_RACE_H
#define NS_PARTS_MODES_RACE_RACE_H

#include "sim/core/mode.h"

/* The one that race.variant names, or -1 for all. */
int ns_race_variant(const NsSettings *settings);

/* Gives the stage its courses, and a spawn for each slot of the grid. */
bool ns_race_prepare(NsStage *stage, const NsSettings *settings, NsError *error);

/* At spawn s, car n takes slot n + s, wrapping round. False if it does not fit there. */
bool ns_race_line_up(NsPlay *play, NsBot *bot);

#endif
