/* An area: one convex polygon of walkable ground, of which a navigation mesh is made. */
#ifndef NS_MAP_AREA_H
#define NS_MAP_AREA_H

#include <stdint.h>

#include "nav/base/vec.h"

enum { NS_AREA_CORNERS_MAX = 6, NS_NO_AREA = -1 };

enum NsAreaFlag {
    NS_AREA_CROUCH = 1 << 0,
    NS_AREA_PRECISE = 1 << 1,
    NS_AREA_AVOID = 1 << 2,
    NS_AREA_STAIRS = 1 << 3,
    NS_AREA_LADDER_TOP = 1 << 4,
    NS_AREA_UNDER_WATER = 1 << 5, /* too deep to wade */
};

typedef struct NsArea {
    NsBox bounds;
    NsVec3 centre;
    NsVec3 normal; /* of the best plane through the corners */
    int first_link, link_count;
    uint32_t id; /* the file's own */
    uint32_t flags;
    uint32_t attributes; /* as its format has them, if it has any */
    int visible_areas;   /* 0 where the file does not say */
    bool is_rectangle;   /* equal to `bounds` in 2D */
    bool is_planar;      /* otherwise the surface is a fan of triangles round the centre */
    int corner_count;
    NsVec3 corners[NS_AREA_CORNERS_MAX]; /* anticlockwise from above */
} NsArea;

/* `corners` are convex in 2D and may wind either way. */
NsArea ns_area_make(uint32_t id, const NsVec3 *corners, int corner_count);

static inline NsVec3 ns_area_corner(const NsArea *area, int index)
{
    return area->corners[index % area->corner_count];
}

/* The 2D direction out of the area across the edge that starts at corner `edge`. */
NsVec3 ns_area_outward(const NsArea *area, int edge);

double ns_area_size_u2(const NsArea *area);

bool ns_area_contains(const NsArea *area, NsVec3 point);

/* The point of the surface that is nearest in 2D: straight above or below, if there is one. */
NsVec3 ns_area_nearest(const NsArea *area, NsVec3 point);

/* ns_area_height, for a point that the area contains. */
float ns_area_height_inside(const NsArea *area, NsVec3 point);

static inline float ns_area_height(const NsArea *area, NsVec3 point)
{
    return ns_area_nearest(area, point).z;
}

/* The stretch of the line `origin + t * direction` that lies over the area grown by `margin_u`. */
NsSpan ns_area_clip_line(const NsArea *area, NsVec3 origin, NsVec3 direction, float margin_u);

/* The least and greatest distance of the area from `origin` along the 2D direction `axis`. */
NsSpan ns_area_extent(const NsArea *area, NsVec3 origin, NsVec3 axis);

/* Source's bots count an area as blocked if a solid reaches into this box. */
NsBox ns_area_block_box(const NsArea *area);

/* An entry in a table for finding an area's index by its id. */
typedef struct NsAreaId {
    uint32_t id;
    int area;
} NsAreaId;

void ns_sort_area_ids(NsAreaId *ids, int count);

/* NS_NO_AREA if the sorted table lacks it. */
int ns_area_with_id(const NsAreaId *ids, int count, uint32_t id);

#endif
