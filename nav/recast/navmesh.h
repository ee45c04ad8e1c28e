/* A dtNavMesh with a mesh's polygons and links, so that Detour has the routes that other followers
 * have. It is only read once it is made, so threads may share it.
 *
 * It is one tile, so a link of any length is kept, though a tiled mesh drops one that goes
 * beyond the next tile. All ground and links cost their length. */
#ifndef NS_RECAST_NAVMESH_H
#define NS_RECAST_NAVMESH_H

#include "nav/recast/bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct NsDetourMesh NsDetourMesh;

/* `mesh` was made from `polygons`, and is borrowed. The links that `agent` can pass and that are
 * not walks become off-mesh links: all of them if it is `agile`, or else drops off ledges alone.
 * NULL if it is too much for one tile. */
NsDetourMesh *ns_detour_mesh_create(const NsPolygons *polygons, const NsMesh *mesh,
                                    const NsAgent *agent, bool agile);
void ns_detour_mesh_destroy(NsDetourMesh *mesh);

/* Where a link that is not a walk begins and ends, on its two areas. */
NsVec3 ns_detour_link_start(const NsMesh *mesh, const NsLink *link);
NsVec3 ns_detour_link_end(const NsMesh *mesh, const NsLink *link);

#ifdef __cplusplus
}
#endif

#endif
