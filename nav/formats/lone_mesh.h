/* A map's mesh without its world, for editing and comparing. */
#ifndef NS_FORMATS_LONE_MESH_H
#define NS_FORMATS_LONE_MESH_H

#include "nav/formats/format.h"

/* The file that holds the map's mesh: its own, the one in or beside it, or else its bake as map
 * bake would save it, under the geometry's path. It lives in `arena`. */
bool ns_map_open_mesh(NsArena *arena, const NsMapSource *source, const NsAgent *agent,
                      NsMapFile *mesh, NsError *error);

/* The same bake, of a map that is loaded already, from `source` and with no overlay. */
bool ns_map_open_bake(NsArena *arena, const NsMap *map, const NsMapSource *source,
                      const NsAgent *agent, NsMapFile *mesh, NsError *error);

/* If the `mesh` of that source is a ready one, replaces it with a Detour file of it as it is
 * played, under the same path. */
bool ns_map_make_editable(NsArena *arena, const NsMapSource *source, const NsAgent *agent,
                          NsMapFile *mesh, NsError *error);

/* Reads a mesh into a map that has nothing else. A Detour mesh does not state its unit, so with no
 * scale given, one that does not suit the profile's is tried in u. Release with ns_map_free, even
 * after a failure. */
bool ns_map_read_mesh(NsMap *map, const NsMapFile *mesh, const NsMapSource *source,
                      const NsAgent *agent, NsError *error);

/* The same, from the origin of another mesh's frame unless this one is out of its range. */
bool ns_map_read_mesh_at(NsMap *map, const NsMapFile *mesh, NsVec3 origin,
                         const NsMapSource *source, const NsAgent *agent, NsError *error);

#endif
