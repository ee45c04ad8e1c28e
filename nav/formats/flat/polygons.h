/* Builds a mesh for the flat formats, whose convex polygons reach right up to the walls.
 *
 * Either winding is read. A polygon of over six corners becomes several areas with its id, which
 * is its number in the file. One that is not convex, or a portal that is off its edges, by over
 * 4 u is an error. */
#ifndef NS_FORMATS_FLAT_POLYGONS_H
#define NS_FORMATS_FLAT_POLYGONS_H

#include "nav/base/words.h"
#include "nav/formats/format.h"

enum { NS_FLAT_CORNERS_MAX = 4096 };

/* Positions are in the file's units, with the height as z. */
typedef struct NsFlatPolygon {
    uint32_t id;
    int first_corner, corner_count; /* no corners if it is not walkable */
    int line;
} NsFlatPolygon;

/* A way from one polygon into another, by their places in the list. */
typedef struct NsFlatPortal {
    int from, to;
    NsVec3 ends[2];
    int line;
} NsFlatPortal;

typedef struct NsFlatMesh {
    NsWords in;
    NsPointList vertices, corners;
    NS_LIST(NsFlatPolygon) polygons;
    NS_LIST(NsFlatPortal) portals;
} NsFlatMesh;

/* Reads x and y, and appends them to the vertices. */
void ns_flat_read_vertex(NsFlatMesh *flat);

/* Reads a vertex's number, the first being `base`. */
NsVec3 ns_flat_read_vertex_number(NsFlatMesh *flat, int base);

/* Reads a counted list of vertex numbers, and appends the polygon that they make. */
NsFlatPolygon *ns_flat_read_polygon(NsFlatMesh *flat, int base);

/* Unless reading has failed, makes the map's mesh and facts. Either way it releases `flat`. */
bool ns_flat_finish(NsFlatMesh *flat, const NsReading *reading);

#endif
