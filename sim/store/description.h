/* All that results say of a run besides its matches. */
#ifndef NS_STORE_DESCRIPTION_H
#define NS_STORE_DESCRIPTION_H

#include "sim/store/database.h"
#include "sim/sweep/plan.h"

void ns_description_write(NsDatabase *db, const NsPlan *plan);

/* The part of it that imported results have too. */
void ns_description_write_run(NsDatabase *db, const char *scenario, int planned_matches,
                              NsShard shard);

#endif
