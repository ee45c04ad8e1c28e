/* Any map as one layer of cells. */
#ifndef NS_MODE_CHASE_RASTER_H
#define NS_MODE_CHASE_RASTER_H

#include "nav/plan/cells.h"
#include "sim/stage/stage.h"

/* Sets the stage's cells, which are ground or blocked. A map that has its own keeps their size. */
bool ns_stage_rasterise(NsStage *stage, float side_u, NsError *error);

#endif
