/* Off-mesh connections: ladders and jumps that a file gives by position, made into links. */
#ifndef NS_RECAST_CONNECTIONS_H
#define NS_RECAST_CONNECTIONS_H

#include "nav/map/map.h"

/* Links the map's ladders and jumps into one of its meshes, and indexes that again. */
bool ns_link_connections(NsMap *map, NsMesh *mesh, const NsAgent *agent, NsError *error);

/* Links one, and leaves the mesh to be indexed again. */
bool ns_link_connection(NsMesh *mesh, const NsConnection *connection, const NsAgent *agent,
                        NsError *error);

/* Add the links for the map's liquids or movers from the first on, and leave the mesh to be indexed
 * again. The first also marks the areas that are under water; the second may add warnings. */
void ns_link_swims(const NsMap *map, int first_liquid, NsMesh *mesh, const NsAgent *agent);
void ns_link_rides(NsMap *map, int first_mover, NsMesh *mesh, const NsAgent *agent);

/* As Detour would hold it. */
NsOffMeshLink ns_connection_as_link(const NsConnection *connection, const NsAgent *agent);

/* The area that Detour would tie an end of a link to, or NS_NO_AREA. */
int ns_off_mesh_end(const NsMesh *mesh, NsVec3 point, float radius_u, float step_u);

/* Adds those that are not disabled as jumps, and indexes the mesh again. As in Detour, one with an
 * end off the mesh is no error; returns how many there are. One that is too long for the tiles is
 * added closed. */
int ns_link_off_mesh(NsMesh *mesh, const NsOffMeshLink *links, int count, NsTileGrid tiles,
                     const NsAgent *agent);
void ns_warn_of_unlinked(NsMap *map, const char *path, int count);

#endif
