/* A mesh as Recast makes it and Detour saves it, in world coordinates.
 *
 * A polygon whose detail mesh strays over half a step from its corners' surface is routed as its
 * detail triangles, which keep its id. */
#ifndef NS_RECAST_POLYGONS_H
#define NS_RECAST_POLYGONS_H

#include "nav/map/bake_settings.h"
#include "nav/map/mesh.h"

/* Across an edge, where it is no polygon's index or NS_NO_AREA. */
enum { NS_TILE_BORDER = -2 };

/* RecastDemo's flags, and ours, which count only in tiles with our user id. */
enum {
    NS_DETOUR_WALK = 0x01,
    NS_DETOUR_SWIM = 0x02,
    NS_DETOUR_DOOR = 0x04,
    NS_DETOUR_JUMP = 0x08,
    NS_DETOUR_DISABLED = 0x10,
    NS_DETOUR_CROUCH = 0x100,
    NS_DETOUR_STAIRS = 0x200,
    NS_DETOUR_OUR_USER_ID = 0x5753564E,
};

/* Whether RecastDemo's filter lets paths use a polygon or link with these flags. */
static inline bool ns_detour_flags_allow(int flags)
{
    return flags != 0 && (flags & NS_DETOUR_DISABLED) == 0;
}

/* RecastDemo's area types. */
enum { NS_TYPE_GROUND = 0, NS_TYPE_WATER = 1, NS_TYPE_DOOR = 3, NS_TYPE_JUMP = 5 };

typedef struct NsPolygon {
    uint32_t id, flags; /* as NsArea has them */
    int area_type;
    int tile; /* a tile's polygons follow each other */
    int corner_count;
    NsVec3 corners[NS_AREA_CORNERS_MAX]; /* anticlockwise from above */
    int neighbours[NS_AREA_CORNERS_MAX]; /* across the edge from each corner */
    int first_detail, detail_count;      /* points, three to a triangle; there may be none */
} NsPolygon;

/* A zeroed value is empty. */
typedef struct NsPolygons {
    NS_LIST(NsPolygon) list;
    NS_LIST(NsVec3) detail;
    NS_LIST(NsOffMeshLink) links;
} NsPolygons;

void ns_polygons_free(NsPolygons *polygons);

/* Hands them over to `arena`. */
const NsPolygons *ns_polygons_move(NsArena *arena, NsPolygons *polygons);

/* Takes out the polygons whose entry in `kept` is false. The rest keep their ids. */
void ns_polygons_keep(NsPolygons *polygons, const bool *kept);

/* The edge of `polygon` that the segment a-b lies along in 2D, or -1. */
int ns_polygon_edge_along(const NsPolygon *polygon, NsVec3 a, NsVec3 b);

/* Fills and indexes an empty mesh with the polygons, of which there is at least one, and the walks
 * between them. One whose detail strays from its corners' surface by over half a step becomes
 * an area for each triangle. `climb_u` is the bake's. Off-mesh links are left to the caller. */
bool ns_polygons_to_mesh(const NsPolygons *polygons, float climb_u, const NsAgent *agent,
                         NsMesh *mesh, NsError *error);

/* For polygons that were not baked here. Their borders join within two climbs, which is a step. */
static inline float ns_ready_climb_u(const NsAgent *agent)
{
    return agent->step_u / 2;
}

/* Counts the pairs of polygons that links lead between, not of the areas that they were cut into.
 */
void ns_count_polygon_links(const NsMesh *mesh, int *links, int *one_way_links);

#endif
