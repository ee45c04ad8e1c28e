#include "nav/formats/model/faces.h"

#include <string.h>

enum { CONCAVE_CORNERS_MAX = 256 };

static bool check_range(const NsReading *reading, const NsModel *model, const NsFace *face,
                        NsFrame frame)
{
    for (int i = 0; i < face->corner_count; i++) {
        const NsVec3 point = model->corners.items[face->first_corner + i];
        if (!ns_in_range(ns_frame_to_world(frame, point))) {
            return NS_FAIL(reading->error,
                           "%s: \"%.200s\": (%g, %g, %g) is more than %g from the level's origin; "
                           "is the scale right? A file in centimetres needs a scale of 0.01 to be "
                           "in metres",
                           reading->file->path, model->nodes.items[face->node], (double)point.x,
                           (double)point.y, (double)point.z,
                           (double)(NS_COORDINATE_MAX_U / frame.unit_u));
        }
    }
    return true;
}

bool ns_faces_frame(const NsReading *reading, const NsModel *model, const char *const *names,
                    bool may_move_origin, NsFrame *frame)
{
    NsBox bounds = ns_box_empty();
    for (int i = 0; i < model->faces.count; i++) {
        const NsFace *face = &model->faces.items[i];
        if (names[face->node] != NULL) {
            bounds =
                ns_box_union(bounds, ns_box_of_points(&model->corners.items[face->first_corner],
                                                      face->corner_count));
        }
    }
    *frame = may_move_origin ? ns_frame_holding(reading->frame, bounds) : reading->frame;
    if (may_move_origin) {
        reading->map->frame.origin = frame->origin;
    }
    for (int i = 0; i < model->faces.count; i++) {
        const NsFace *face = &model->faces.items[i];
        if (names[face->node] != NULL && !check_range(reading, model, face, *frame)) {
            return false;
        }
    }
    return true;
}

void ns_face_corners(const NsModel *model, const NsFace *face, NsFrame frame, NsPointList *corners)
{
    corners->count = 0;
    for (int i = 0; i < face->corner_count; i++) {
        NS_PUSH(*corners, ns_frame_to_world(frame, model->corners.items[face->first_corner + i]));
    }
}

NsVec3 ns_face_normal(const NsVec3 *corners, int count)
{
    NsVec3 normal = {0, 0, 0};
    for (int i = 2; i < count; i++) {
        normal = ns_add(
            normal, ns_cross(ns_sub(corners[i - 1], corners[0]), ns_sub(corners[i], corners[0])));
    }
    return normal;
}

static float turn(NsVec3 normal, NsVec3 a, NsVec3 b, NsVec3 c)
{
    return ns_dot(normal, ns_cross(ns_sub(b, a), ns_sub(c, a)));
}

/* Whether the triangle at this corner lies within the face. */
static bool is_ear(const NsPointList *face, NsVec3 normal, int corner)
{
    const NsVec3 a = face->items[corner - 1];
    const NsVec3 b = face->items[corner];
    const NsVec3 c = face->items[(corner + 1) % face->count];
    for (int i = 0; i < face->count; i++) {
        const NsVec3 p = face->items[i];
        if (turn(normal, a, b, p) > 0 && turn(normal, b, c, p) > 0 && turn(normal, c, a, p) >= 0 &&
            !ns_within(p, a, 0) && !ns_within(p, c, 0)) {
            return false;
        }
    }
    return turn(normal, a, b, c) >= 0;
}

static void add_triangle(NsPointList *triangles, NsVec3 a, NsVec3 b, NsVec3 c)
{
    NS_PUSH(*triangles, a);
    NS_PUSH(*triangles, b);
    NS_PUSH(*triangles, c);
}

void ns_face_triangulate(NsPointList *corners, NsPointList *triangles)
{
    NsVec3 *points = corners->items;
    NsVec3 normal = ns_face_normal(points, corners->count);
    const float slack = 1e-4f * ns_length(normal);
    normal = ns_unit(normal);
    bool spills = false;
    for (int i = 2; i < corners->count && corners->count <= CONCAVE_CORNERS_MAX; i++) {
        spills |= turn(normal, points[0], points[i - 1], points[i]) < -slack;
    }
    triangles->count = 0;
    for (int i = 1; spills && corners->count > 3 && i < corners->count; i++) {
        if (is_ear(corners, normal, i)) {
            add_triangle(triangles, points[i - 1], points[i], points[(i + 1) % corners->count]);
            memmove(&points[i], &points[i + 1], (size_t)(--corners->count - i) * sizeof *points);
            i = 0;
        }
    }
    for (int i = 2; i < corners->count; i++) {
        add_triangle(triangles, points[0], points[i - 1], points[i]);
    }
}
