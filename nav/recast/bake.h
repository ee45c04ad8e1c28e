/* Baking: Recast makes a navigation mesh for a map that has only geometry.
 *
 * Every bake leaves out hurt volumes and the shafts of lifts, measures headroom and lowers
 * corners onto the ground. It looks through the doors that a player could open. A map that
 * Recast cannot take in one piece is baked in tiles, unless bake.tile_size is set. */
#ifndef NS_RECAST_BAKE_H
#define NS_RECAST_BAKE_H

#include "nav/base/file.h"
#include "nav/map/map.h"
#include "nav/recast/bridge.h"

/* Fills and indexes the map's empty mesh from the solids that are `in_mesh`. `chosen` goes over the
 * map's own settings, which stay as they are. */
bool ns_bake_mesh(NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent, NsError *error);

/* A bake and all that it was made from. It borrows from the map and the agent. */
typedef struct NsBake {
    NsMap *map;
    const NsAgent *agent;
    NsBakeSettings settings; /* the map's and the chosen, with what they leave open filled in */
    NsBakeGrid grid;
    NsWorld world;       /* the solids that the mesh knows of */
    bool owns_tree;      /* or else its world has the map's */
    NsPolygons polygons; /* its links are the mesh's ledges and the settings' links */
    NsMesh mesh;
    int unlinked;          /* off-mesh links that miss the mesh */
    bool is_beyond_recast; /* it failed on a tile, and might not on smaller ones */
} NsBake;

/* Changes nothing in the map but its warnings. Release with ns_bake_free, even after a failure. */
bool ns_bake(NsBake *bake, NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent,
             NsError *error);
void ns_bake_free(NsBake *bake);

/* Adds the map's ladders and jumps to the bake's links, as a saved bake has them. */
void ns_bake_add_connections(NsBake *bake);

/* The bake as a Detour file in the unit and from the origin of `frame`, under its geometry's path,
 * in `arena`. */
bool ns_bake_save(NsArena *arena, const NsBake *bake, NsFrame frame, NsFile *file, NsError *error);

/* Bakes, and does both of those. */
bool ns_bake_file(NsArena *arena, NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent,
                  NsFrame frame, NsFile *file, NsError *error);

/* Replaces `file`, which a ready mesh was read from, with a Detour file of that mesh under the same
 * path. Its areas keep their ids. */
bool ns_ready_mesh_file(NsArena *arena, const NsMesh *mesh, const NsAgent *agent, NsFrame frame,
                        NsFile *file, NsError *error);

/* The jump pad or teleporter that a body standing there would set off, or NULL. */
const NsTrigger *ns_trigger_at(const NsMap *map, const NsAgent *agent, NsVec3 feet);

/* Replaces the links out of the areas in such triggers with flights, and indexes the mesh again. */
void ns_link_triggers(const NsMap *map, NsMesh *mesh, const NsAgent *agent);

/* So that classes taller than the one baked for keep out of low places. */
void ns_measure_headroom(NsMesh *mesh, const NsWorld *world, const NsAgent *agent);

#endif
