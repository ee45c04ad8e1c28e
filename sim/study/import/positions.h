/* Bots' positions in a log, which the simulator's own referee judges. */
#ifndef NS_STUDY_IMPORT_POSITIONS_H
#define NS_STUDY_IMPORT_POSITIONS_H

#include "sim/study/import/log.h"

/* A bot with no position for longer is out of play meanwhile. */
#define NS_POSITION_GAP_MAX_S 1.5

/* Adds the referee's events and figures to each finished match, and frees the positions. Does
 * nothing if the logs have none. */
bool ns_judge_positions(NsLog *log, NsError *error);

#endif
