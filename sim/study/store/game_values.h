/* The metrics of a run that a game plays are whichever its logs show, so the list grows with them.
 */
#ifndef NS_STUDY_STORE_GAME_VALUES_H
#define NS_STUDY_STORE_GAME_VALUES_H

#include "sim/core/settings/module.h"
#include "sim/study/store/database.h"

/* Stores the figures of a match that has just been added. A count of events that only some matches
 * have is zero in the rest. Any other figure must be in all or none, or the database fails. */
void ns_game_values_write(NsDatabase *db, int match_id, const NsMetric *metrics,
                          const double *values, int count);

#endif
