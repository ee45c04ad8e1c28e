/* Saves polygons as a Detour file. */
#ifndef NS_RECAST_DETOUR_H
#define NS_RECAST_DETOUR_H

#include <stdio.h>

#include "nav/base/frame.h"
#include "nav/recast/bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes baked polygons and their links as RecastDemo saves a mesh: with 32-bit references, in
 * `frame`, which has y up. Returns NULL, or why Detour cannot hold them. */
const char *ns_detour_save(const NsPolygons *polygons, const NsBakeGrid *grid,
                           const NsBakeSettings *settings, NsFrame frame, FILE *out);

/* The same for the polygons of a ready `mesh`, as one tile. False if they are too many. */
bool ns_detour_save_ready(const NsPolygons *polygons, const NsMesh *mesh, const NsAgent *agent,
                          NsFrame frame, FILE *out);

#ifdef __cplusplus
}
#endif

#endif
