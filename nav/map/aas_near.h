/* What bots ask of an AAS by the dozen on every think, all of it close to one point. What is found
 * out about each small cell of the map is kept, and any thread may ask. */
#ifndef NS_MAP_AAS_NEAR_H
#define NS_MAP_AAS_NEAR_H

#include "nav/map/aas.h"

#define NS_AAS_DROP_MAX_U 80.0f

/* As ns_aas_trace for a crouched player, straight down by at most that, to within 0.01 u. */
NsAasHit ns_aas_drop(const NsAas *aas, NsVec3 from, float depth_u);

/* Points at even steps along a heading, all at the start's height. The start is number 0. */
typedef struct NsAasRow {
    NsVec3 start, heading;
    float step_u;
    int last;
} NsAasRow;

static inline NsVec3 ns_aas_row_point(const NsAasRow *row, int index)
{
    return ns_at_height(ns_along(row->start, row->heading, row->step_u * (float)index),
                        row->start.z);
}

/* Passes over points from `first` on whose drops are sure to start inside a solid or to land at
 * `rest_z`, which must be well within a drop of the row. Returns the next, or one past the last. */
int ns_aas_skip_level_drops(const NsAas *aas, const NsAasRow *row, int first, float rest_z);

/* The area that a bot routes from: the one that it is in or, if that has no links, one close by. */
int ns_aas_start_area(const NsAas *aas, NsVec3 feet);

#endif
