/* Whether the ground that one mesh reaches, and another does not, is enough to matter. */
#ifndef NS_MAP_LOST_GROUND_H
#define NS_MAP_LOST_GROUND_H

#include "nav/map/mesh.h"

typedef enum NsAreaFate {
    NS_AREA_NEVER_REACHED,
    NS_AREA_KEPT,
    NS_AREA_LOST,
    NS_AREA_LOST_PART, /* it lies over part of one that is kept */
} NsAreaFate;

/* The side of a small room. */
static inline float ns_room_side_u(const NsAgent *agent)
{
    return 8 * agent->half_width_u;
}

/* The lost areas that touch `first`, or each other, and were not listed. Release with free. */
NsIntList ns_lost_piece(const NsMesh *mesh, const NsAgent *agent, const NsAreaFate *fates,
                        int first, bool *is_listed);

/* The lost share of the ground that was reached, given a fate for each area. It is 0 if that is no
 * more than two tracings of one floor differ by: little in all, and no room's worth in one piece.
 */
double ns_share_lost(const NsMesh *mesh, const NsAgent *agent, const NsAreaFate *fates);

#endif
