/* What a run asked of its bots on each map, and which ground each mesh reached. With these, two
 * runs can be told to be pairs or not. */
#ifndef NS_STUDY_STORE_TASK_H
#define NS_STUDY_STORE_TASK_H

#include "sim/core/settings/module.h"
#include "sim/core/stage/stage.h"
#include "sim/study/store/database.h"
#include "sim/study/store/results.h"

/* Modes with combat choose their destinations without the stage's goals. */
uint64_t ns_task_hash(const NsStage *stage, const NsSettings *settings);

void ns_task_write(NsDatabase *db, int map_id, const NsStage *stage, const NsSettings *settings);

/* The scenario, and each arm's mesh, must be loaded first. */
void ns_tasks_load(NsResults *results, NsDatabase *db);

#endif
