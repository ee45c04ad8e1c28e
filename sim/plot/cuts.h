/* Solids in plan, cut at the height where they stop a body. That height follows the ground. */
#ifndef NS_PLOT_CUTS_H
#define NS_PLOT_CUTS_H

#include "nav/formats/track.h"
#include "nav/mesh/area.h"
#include "nav/world/world.h"
#include "sim/plot/canvas.h"

#define NS_LEVEL_STEP_U 4.0f

/* The height of the ground at each cell of the view: -INFINITY where nothing is to be cut. Release
 * with free(z). */
typedef struct NsLevels {
    NsBox view;
    float cell_u;
    int columns, rows;
    float *z;
} NsLevels;

NsLevels ns_levels_new(NsBox view);

/* The highest ground nearby counts, so that what it stands on is not taken for a wall. */
void ns_levels_raise(const NsLevels *levels, const NsArea *area, float margin_u);
void ns_levels_raise_at(const NsLevels *levels, NsVec3 ground);

/* Cells without a height take a neighbour's, or else `z`. */
void ns_levels_spread(NsLevels *levels);
void ns_levels_fill(const NsLevels *levels, float z);

enum { NS_CUT_CORNERS_MAX = 64 };

typedef struct NsCut {
    NsVec3 corners[NS_CUT_CORNERS_MAX];
    int count;
} NsCut;

/* The solid at height `z`, within `window` in plan. It has no corners if there is nothing there. */
NsCut ns_cut_solid(const NsWorld *world, const NsSolid *solid, NsBox window, float z);

/* Whether its cut is the same at every height. */
bool ns_solid_is_upright(const NsWorld *world, const NsSolid *solid);

/* A volume has a piece for each solid, cut half-way up it, or one for its bounds. */
static inline int ns_volume_piece_count(const NsVolume *volume)
{
    return volume->solid_count > 0 ? volume->solid_count : 1;
}

NsCut ns_cut_volume(const NsWorld *world, const NsVolume *volume, int piece);

/* The same, but a derived gate is only what lies between its posts. */
NsCut ns_cut_checkpoint(const NsWorld *world, const NsCheckpoint *checkpoint, int piece);

typedef struct NsWallCutter {
    const NsWorld *world;
    NsLevels levels;
    float knee_u, head_u; /* above the ground; the second is for what clears the first */
    void (*take)(void *context, NsInk ink, const char *name, const NsCut *cut);
    void *context;
} NsWallCutter;

/* Hands over the cuts in the order that they are to be drawn. */
void ns_cut_walls(const NsWallCutter *cutter);

#endif
