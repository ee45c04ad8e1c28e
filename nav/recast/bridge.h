/* Calls Recast, which is C++, from C, and converts between its axes and ours (z up). */
#ifndef NS_RECAST_BRIDGE_H
#define NS_RECAST_BRIDGE_H

#ifdef __cplusplus
extern "C" {
#endif

#include "nav/recast/polygons.h"

enum { NS_GROUND_NONE = 0, NS_GROUND_TYPE_MAX = 63, NS_RECAST_STAGES = 5 };

/* The cells of a bake. Tiles are numbered by rows along x, from the least x and greatest y. */
typedef struct NsBakeGrid {
    NsBox bounds;
    float cell_u, cell_height_u;
    int tile_columns, tile_rows;
    int tile_width_cells, tile_depth_cells;
} NsBakeGrid;

typedef struct NsRecastJob {
    const NsVec3 *triangles; /* three points each, anticlockwise from outside */
    int triangle_count;
    const NsBakeSettings *settings; /* with every value filled in, but perhaps the slope */
    float ground_normal_z_min;
    NsBakeGrid grid;
    void *context;
    /* Gives each walkable cell a ground type. No polygon spans two types. `area_type` is that of
     * the volume that it is in, or NS_AREA_TYPE_MAX. */
    int (*classify)(void *context, NsVec3 point, float headroom_u, int area_type);
    /* Receives the polygons in order, with their ground types as `area_type`, and with neighbours
     * counted from the first of their tile. */
    void (*emit)(void *context, const NsPolygon *polygon, const NsVec3 *detail);
    /* Called after each of a tile's stages. */
    void (*advance)(void *context);
} NsRecastJob;

/* The stage that fails where more floors than this lie above one another. */
enum { NS_RECAST_FLOORS_MAX = 63 };
extern const char NS_RECAST_TOO_MANY_FLOORS[];

/* Bakes one tile. Returns NULL, or the name of the stage that failed. */
const char *ns_recast_build(const NsRecastJob *job, int tile);

/* The file that Recast's code was loaded from. */
const char *ns_recast_library_path(void);

/* How far beyond a tile its bake looks. */
int ns_recast_border_cells(const NsRecastJob *job);

#ifdef __cplusplus
}
#endif

#endif
