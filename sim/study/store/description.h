/* All that results say of a run besides its matches. */
#ifndef NS_STUDY_STORE_DESCRIPTION_H
#define NS_STUDY_STORE_DESCRIPTION_H

#include "sim/study/store/database.h"
#include "sim/study/study.h"

void ns_description_write(NsDatabase *db, const NsStudy *study);

/* Takes a name and a hash. The game's world is whole, whatever we know of it. */
#define NS_ADD_GAME_MAP "INSERT INTO maps VALUES (NULL, ?, ?, 'game', 1, 0, 0)"

/* The part of it that imported results have too. */
void ns_description_write_run(NsDatabase *db, const char *scenario, int planned_matches,
                              NsShard shard);
void ns_description_write_warnings(NsDatabase *db, const char *const *warnings, int count);

#endif
