/* Any map as one layer of cells.
 *
 * A cell is open if a body can stand at its centre, clear of props, hurt volumes, pads and
 * teleporters. Slopes and stairs are ground. Spawns and goals on another storey move to the
 * nearest cell of the one that is played. */
#ifndef NS_PARTS_MODES_CHASE_RASTER_H
#define NS_PARTS_MODES_CHASE_RASTER_H

#include "nav/plan/cells.h"
#include "sim/core/stage/stage.h"

/* Sets the stage's cells, which are ground or blocked. A map that has its own keeps their size. */
bool ns_stage_rasterise(NsStage *stage, float side_u, NsError *error);

#endif
