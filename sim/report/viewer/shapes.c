#include "sim/report/viewer/shapes.h"

#include <string.h>

#include "nav/base/json.h"

enum { SHAPE = 0, BOX = -1, FACE_CORNERS_MAX = 64 };

/* Corners nearer than this are one in the picture. */
static const float SAME_CORNER_U = 0.3f;

/* A triangle's planes pass through its edges, so rounding must not cut it away. */
static const float SWELL_U = 0.02f;

void ns_shapes_begin(NsShapes *shapes, long long id, const char *look, const char *name)
{
    int index = 0;
    while (index < shapes->looks.count && strcmp(shapes->looks.items[index], look) != 0) {
        index++;
    }
    if (index == shapes->looks.count) {
        NS_PUSH(shapes->looks, look);
    }
    name = name != NULL ? name : "";
    const bool is_new =
        shapes->names.count == 0 || strcmp(shapes->names.items[shapes->names.count - 1], name) != 0;
    if (is_new) {
        NS_PUSH(shapes->names, ns_arena_printf(&shapes->arena, "%s", name));
    }
    ns_series_write(&shapes->series, SHAPE);
    ns_series_write(&shapes->series, id - shapes->series.key);
    ns_series_write(&shapes->series, index);
    ns_series_write(&shapes->series, is_new);
    shapes->series.key = id;
}

static void add_points(NsShapes *shapes, int mark, const NsVec3 *points, int count)
{
    ns_series_write(&shapes->series, mark);
    for (int i = 0; i < count; i++) {
        ns_series_add_point(&shapes->series, points[i]);
    }
    ns_series_flush(&shapes->series, 3);
}

void ns_shapes_add_face(NsShapes *shapes, const NsVec3 *corners, int count)
{
    if (count > 0) {
        add_points(shapes, count, corners, count);
    }
}

void ns_shapes_add_box(NsShapes *shapes, NsBox box)
{
    add_points(shapes, BOX, (const NsVec3[]){box.min, box.max}, 2);
}

/* Bevels leave corners that are all but one. */
static void add_tidy_face(NsShapes *shapes, NsVec3 *corners, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept == 0 || (!ns_within(corners[i], corners[kept - 1], SAME_CORNER_U) &&
                          !ns_within(corners[i], corners[0], SAME_CORNER_U))) {
            corners[kept++] = corners[i];
        }
    }
    ns_shapes_add_face(shapes, corners, kept >= 3 ? kept : 0);
}

/* The triangles come as a fan for each face. */
static void add_convex(NsShapes *shapes, const NsWorld *world, const NsSolid *solid)
{
    NsPointList triangles = {0};
    NsVec3 face[FACE_CORNERS_MAX];
    int count = 0;
    ns_convex_triangles(solid, world->planes.items, &triangles);
    for (int i = 0; i < triangles.count; i += 3) {
        const NsVec3 *corners = &triangles.items[i];
        if (count == 0 || count == FACE_CORNERS_MAX || !ns_within(corners[0], face[0], 0.0f) ||
            !ns_within(corners[1], face[count - 1], 0.0f)) {
            add_tidy_face(shapes, face, count);
            face[0] = corners[0];
            face[1] = corners[1];
            count = 2;
        }
        face[count++] = corners[2];
    }
    add_tidy_face(shapes, face, count);
    free(triangles.items);
}

/* A triangle is kept only as planes. The first is its own, unless its bounds are flat. */
NsPlane ns_shapes_triangle_plane(const NsWorld *world, const NsSolid *solid)
{
    const NsVec3 size = ns_sub(solid->bounds.max, solid->bounds.min);
    const float least_u = ns_min(size.x, ns_min(size.y, size.z));
    if (least_u > SWELL_U && solid->plane_count > 0) {
        return world->planes.items[solid->first_plane];
    }
    const NsVec3 axis = size.z == least_u   ? ns_vec(0, 0, 1)
                        : size.x == least_u ? ns_vec(1, 0, 0)
                                            : ns_vec(0, 1, 0);
    return (NsPlane){axis, ns_dot(axis, solid->bounds.min)};
}

static void add_triangle(NsShapes *shapes, const NsWorld *world, const NsSolid *solid)
{
    const NsPlane own = ns_shapes_triangle_plane(world, solid);
    const NsVec3 centre = ns_box_centre(solid->bounds);
    const NsVec3 half = ns_sub(solid->bounds.max, centre);
    const NsVec3 middle = ns_scale(own.normal, own.distance_u - ns_dot(own.normal, centre));
    const NsVec3 across =
        ns_scale(ns_unit(ns_cross(own.normal,
                                  fabsf(own.normal.z) < 0.5f ? ns_vec(0, 0, 1) : ns_vec(1, 0, 0))),
                 2 * ns_length(half));
    const NsVec3 along = ns_cross(own.normal, across);
    const NsPlane sides[] = {{{1, 0, 0}, half.x},  {{-1, 0, 0}, half.x}, {{0, 1, 0}, half.y},
                             {{0, -1, 0}, half.y}, {{0, 0, 1}, half.z},  {{0, 0, -1}, half.z}};
    NsVec3 faces[2][FACE_CORNERS_MAX] = {{ns_add(middle, across), ns_add(middle, along),
                                          ns_sub(middle, across), ns_sub(middle, along)}};
    const int cuts = NS_COUNT_OF(sides) + solid->plane_count;
    int count = 4;
    for (int i = 0; i < cuts; i++) {
        NsPlane cut = sides[i % NS_COUNT_OF(sides)];
        if (i >= NS_COUNT_OF(sides)) {
            cut = world->planes.items[solid->first_plane + i - NS_COUNT_OF(sides)];
            cut.distance_u -= ns_dot(cut.normal, centre);
        }
        cut.distance_u += SWELL_U;
        count = ns_cut_polygon(faces[i % 2], count, cut, faces[(i + 1) % 2], FACE_CORNERS_MAX);
    }
    for (int i = 0; i < count; i++) {
        faces[cuts % 2][i] = ns_add(faces[cuts % 2][i], centre);
    }
    add_tidy_face(shapes, faces[cuts % 2], count);
}

static const char *look_of(NsSolidKind kind, bool is_clip)
{
    return kind == NS_SOLID_DOOR || kind == NS_SOLID_SLIDING_DOOR              ? "door"
           : kind == NS_SOLID_MOVER                                            ? "lift"
           : kind == NS_SOLID_INFERRED_WALL || kind == NS_SOLID_INFERRED_FLOOR ? "inferred wall"
           : is_clip                                                           ? "clip"
           : kind == NS_SOLID_PROP                                             ? "fixed prop"
                                                                               : "solid";
}

void ns_shapes_add_solid(NsShapes *shapes, const NsWorld *world, int id, bool is_clip)
{
    const NsSolid *solid = &world->shapes.items[id];
    const NsSolidInfo *info = &world->infos.items[id];
    ns_shapes_begin(shapes, id, look_of(info->kind, is_clip), info->name);
    if (info->is_triangle) {
        add_triangle(shapes, world, solid);
    } else if (solid->plane_count == 0) {
        ns_shapes_add_box(shapes, solid->bounds);
    } else {
        add_convex(shapes, world, solid);
    }
}

static void add_texts(cJSON *object, const char *key, NsTextList texts)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < texts.count; i++) {
        cJSON_AddItemToArray(list, cJSON_CreateString(texts.items[i]));
    }
    free(texts.items);
}

cJSON *ns_shapes_finish(NsShapes *shapes)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "text", ns_series_finish(&shapes->series));
    add_texts(object, "looks", shapes->looks);
    add_texts(object, "names", shapes->names);
    ns_arena_free(&shapes->arena);
    *shapes = (NsShapes){0};
    return object;
}
