#include "nav/map/area.h"

#include "nav/base/memory.h"

#include <assert.h>

static const float PLANAR_TOLERANCE_U = 0.01f;

static NsVec3 winding_normal(const NsVec3 *corners, int count)
{
    NsVec3 sum = {0.0f, 0.0f, 0.0f};
    for (int i = 2; i < count; i++) {
        sum = ns_add(sum,
                     ns_cross(ns_sub(corners[i - 1], corners[0]), ns_sub(corners[i], corners[0])));
    }
    return ns_unit(sum);
}

static float plane_height(NsVec3 origin, NsVec3 normal, NsVec3 point)
{
    return origin.z -
           (normal.x * (point.x - origin.x) + normal.y * (point.y - origin.y)) / normal.z;
}

NsArea ns_area_make(uint32_t id, const NsVec3 *corners, int corner_count)
{
    assert(corner_count >= 3 && corner_count <= NS_AREA_CORNERS_MAX);
    NsArea area = {.id = id, .corner_count = corner_count, .is_planar = true};
    const bool clockwise = winding_normal(corners, corner_count).z < 0.0f;
    NsVec3 offset_sum = {0.0f, 0.0f, 0.0f};
    for (int i = 0; i < corner_count; i++) {
        area.corners[i] = corners[clockwise ? corner_count - 1 - i : i];
        offset_sum = ns_add(offset_sum, ns_sub(corners[i], corners[0]));
    }
    area.centre = ns_along(corners[0], offset_sum, 1.0f / (float)corner_count);
    area.bounds = ns_box_of_points(corners, corner_count);
    area.normal = winding_normal(area.corners, corner_count);
    if (area.normal.z <= 0.0f) {
        area.normal = ns_vec(0.0f, 0.0f, 1.0f);
    }
    area.is_rectangle = corner_count == 4;
    for (int i = 0; i < corner_count; i++) {
        const NsVec3 corner = area.corners[i];
        const NsVec3 next = ns_area_corner(&area, i + 1);
        area.is_rectangle &= corner.x == next.x || corner.y == next.y;
        area.is_planar &=
            fabsf(plane_height(area.centre, area.normal, corner) - corner.z) <= PLANAR_TOLERANCE_U;
    }
    return area;
}

NsVec3 ns_area_outward(const NsArea *area, int edge)
{
    return ns_left_of(ns_heading(ns_area_corner(area, edge + 1), ns_area_corner(area, edge)));
}

bool ns_area_contains(const NsArea *area, NsVec3 point)
{
    if (!ns_box_contains_2d(area->bounds, point)) {
        return false;
    }
    float least = 0.0f;
    NsVec3 corner = area->corners[area->corner_count - 1];
    for (int i = 0; i < area->corner_count && !area->is_rectangle; corner = area->corners[i++]) {
        least = ns_min(ns_cross_2d(ns_sub(area->corners[i], corner), ns_sub(point, corner)), least);
    }
    return least >= 0.0f;
}

float ns_area_height_inside(const NsArea *area, NsVec3 point)
{
    if (area->is_planar) {
        return plane_height(area->centre, area->normal, point);
    }
    const NsVec3 offset = ns_sub(point, area->centre);
    for (int i = 0; i < area->corner_count; i++) {
        const NsVec3 a = ns_sub(area->corners[i], area->centre);
        const NsVec3 b = ns_sub(ns_area_corner(area, i + 1), area->centre);
        const NsVec3 normal = ns_cross(a, b);
        if (ns_cross_2d(a, offset) >= 0.0f && ns_cross_2d(offset, b) >= 0.0f && normal.z > 0.0f) {
            return plane_height(area->centre, normal, point);
        }
    }
    return area->centre.z;
}

NsVec3 ns_area_nearest(const NsArea *area, NsVec3 point)
{
    if (area->is_rectangle) {
        point.x = ns_clamp(point.x, area->bounds.min.x, area->bounds.max.x);
        point.y = ns_clamp(point.y, area->bounds.min.y, area->bounds.max.y);
    }
    if (area->is_rectangle || ns_area_contains(area, point)) {
        return ns_at_height(point, ns_area_height_inside(area, point));
    }
    NsVec3 nearest = area->centre;
    float nearest_u = INFINITY;
    for (int i = 0; i < area->corner_count; i++) {
        const NsVec3 on_edge =
            ns_nearest_on_segment_2d(area->corners[i], ns_area_corner(area, i + 1), point);
        const float distance_u = ns_distance_2d(on_edge, point);
        if (distance_u < nearest_u) {
            nearest = on_edge;
            nearest_u = distance_u;
        }
    }
    return nearest;
}

NsSpan ns_area_clip_line(const NsArea *area, NsVec3 origin, NsVec3 direction, float margin_u)
{
    NsSpan span = {-INFINITY, INFINITY};
    for (int i = 0; i < area->corner_count; i++) {
        const NsVec3 outward = ns_area_outward(area, i);
        const float outside_u = ns_dot(outward, ns_sub(origin, area->corners[i])) - margin_u;
        const float rate = ns_dot(outward, direction);
        if (rate > 1e-6f) {
            span.high = ns_min(span.high, -outside_u / rate);
        } else if (rate < -1e-6f) {
            span.low = ns_max(span.low, -outside_u / rate);
        } else if (outside_u > 0.0f) {
            return (NsSpan){INFINITY, -INFINITY};
        }
    }
    return span;
}

NsSpan ns_area_extent(const NsArea *area, NsVec3 origin, NsVec3 axis)
{
    NsSpan span = {INFINITY, -INFINITY};
    for (int i = 0; i < area->corner_count; i++) {
        const float along_u = ns_dot(ns_flattened(ns_sub(area->corners[i], origin)), axis);
        span = (NsSpan){ns_min(span.low, along_u), ns_max(span.high, along_u)};
    }
    return span;
}

double ns_area_size_u2(const NsArea *area)
{
    double twice = 0;
    for (int i = 2; i < area->corner_count; i++) {
        twice += ns_cross_2d(ns_sub(area->corners[i - 1], area->corners[0]),
                             ns_sub(area->corners[i], area->corners[0]));
    }
    return twice / 2;
}

static const float LOW_U = 35.5f, HIGH_U = 59.0f, INSET_U = 5.0f, HALF_MAX_U = 16.0f;

NsBox ns_area_block_box(const NsArea *area)
{
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    const float half_x = ns_clamp(size.x / 2 - INSET_U, 1.0f, HALF_MAX_U);
    const float half_y = ns_clamp(size.y / 2 - INSET_U, 1.0f, HALF_MAX_U);
    return ns_box_moved(ns_box(ns_vec(-half_x, -half_y, LOW_U), ns_vec(half_x, half_y, HIGH_U)),
                        area->centre);
}

static int order_ids(const void *a, const void *b)
{
    return NS_ORDER(((const NsAreaId *)a)->id, ((const NsAreaId *)b)->id);
}

void ns_sort_area_ids(NsAreaId *ids, int count)
{
    ns_sort(ids, count, sizeof *ids, order_ids);
}

int ns_area_with_id(const NsAreaId *ids, int count, uint32_t id)
{
    const NsAreaId key = {id, 0};
    const NsAreaId *found = bsearch(&key, ids, (size_t)count, sizeof key, order_ids);
    return found != NULL ? found->area : NS_NO_AREA;
}
