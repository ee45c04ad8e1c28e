/* The answers of the `map` commands, as data for a document of fields. Positions and lengths are in
 * the map's own coordinates. The caller owns each result.
 *
 * In `map info`, "reachable_areas" is for the profile's first class. "spawns" and "ghost_spawns"
 * are those that the files declare. "movers" counts lifts, buttons, platforms, trains and sliding
 * doors, and those doors are in "doors" too. Each format adds counts of its own, and so does a
 * track or an arena. */
#ifndef NS_TOOLS_MAP_MAP_H
#define NS_TOOLS_MAP_MAP_H

#include "nav/plan/cells.h"
#include "nav/plan/queries.h"
#include "nav/recast/bake.h"
#include "sim/tools/check/data.h"

/* What it holds. `agent` is NULL if it was loaded for cars, with no mesh. `race` is a check that
 * has begun, and is needed only for NS_USE_RACING. */
cJSON *ns_map_info_data(const NsMap *map, const NsAgent *agent, NsMapUse use,
                        const NsTrackCheck *race);

typedef struct NsPathOptions {
    bool for_body;     /* it keeps to the links and lanes that bots use */
    bool on_cells;     /* of a grid, rather than on the mesh */
    bool cuts_corners; /* of those cells */
    bool with_route;   /* as well as its length */
} NsPathOptions;

/* A short path for each query. */
cJSON *ns_map_paths_data(const NsMap *map, const NsAgent *agent, const NsQueryList *queries,
                         NsPathOptions options);

/* Part of that: adds a path on the map's cells to the list `paths` for each query. */
void ns_add_cell_paths(cJSON *paths, const NsCells *cells, const NsQueryList *queries,
                       NsPathOptions options);

/* The first line of an OBJ from `map bake`. */
#define NS_BAKED_OBJ_HEADER "# A navmesh from navsweep map bake\n"

/* A baked mesh for a modelling tool: a face for each polygon, and a line for each off-mesh link. */
void ns_write_obj(FILE *out, const NsPolygons *polygons, NsFrame frame);

/* Adds nothing unless the level is a model. */
void ns_map_info_add_nodes(cJSON *info, const NsMap *map);

#endif
