/* Recast behind a C interface, in our axes (z up). */
#ifndef NS_RECAST_BRIDGE_H
#define NS_RECAST_BRIDGE_H

#include "nav/mesh/agent.h"
#include "nav/mesh/area.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { NS_GROUND_NONE = 0, NS_GROUND_TYPE_MAX = 62 };

typedef struct NsRecastPolygon {
    int ground_type;
    int corner_count;
    NsVec3 corners[NS_AREA_CORNERS_MAX]; /* anticlockwise from above */
    int neighbours[NS_AREA_CORNERS_MAX]; /* across the edge from each corner, or NS_NO_AREA */
} NsRecastPolygon;

typedef struct NsRecastJob {
    const NsVec3 *triangles; /* three points each, anticlockwise from outside */
    int triangle_count;
    NsBox bounds;
    float cell_u, cell_height_u;
    const NsAgent *agent;
    void *context;
    /* Gives each walkable cell a ground type. No polygon spans two types. */
    int (*classify)(void *context, NsVec3 point, float headroom_u);
    /* Receives the polygons in order. */
    void (*emit)(void *context, const NsRecastPolygon *polygon);
} NsRecastJob;

/* Returns NULL, or the name of the stage that failed. */
const char *ns_recast_build(const NsRecastJob *job);

#ifdef __cplusplus
}
#endif

#endif
