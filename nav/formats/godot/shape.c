#include "nav/formats/godot/shape.h"

#include "nav/formats/godot/transform.h"

enum { BOX_CORNERS = 8, HULL_COST_MAX = 2000 };

void ns_shape_add(NsGodotShape *shape, const NsVec3 *corners, int count, bool is_hull)
{
    if (count < 3 || shape->cost > NS_SOLIDS_MAX) {
        return;
    }
    const int64_t square = (int64_t)count * count / BOX_CORNERS;
    const int64_t hull_cost = square < HULL_COST_MAX ? square : HULL_COST_MAX + count;
    shape->cost += !is_hull ? count - 2 : count <= BOX_CORNERS ? 2 : hull_cost;
    ns_model_add_face(&shape->model, corners, count, is_hull);
}

const NsGodotShape *ns_shape_finish(NsArena *arena, NsGodotShape shape)
{
    NsGodotShape *kept = NS_ARENA_NEW(arena, NsGodotShape, 1);
    ns_arena_keep(arena, shape.model.corners.items);
    ns_arena_keep(arena, shape.model.faces.items);
    *kept = shape;
    return kept;
}

void ns_shape_place(NsModel *model, const NsGodotShape *from, const NsPose *pose)
{
    const bool is_mirrored = ns_transform_determinant(pose) < 0;
    for (int i = 0; i < from->model.faces.count; i++) {
        NsFace face = from->model.faces.items[i];
        const NsVec3 *corners = &from->model.corners.items[face.first_corner];
        face.first_corner = model->corners.count;
        face.node = model->nodes.count - 1;
        NS_PUSH(model->faces, face);
        for (int k = 0; k < face.corner_count; k++) {
            NS_PUSH(model->corners,
                    ns_transform_point(pose, corners[is_mirrored ? face.corner_count - 1 - k : k]));
        }
    }
}

/* Godot's faces are clockwise from the front. */
static bool add_triangles(NsGodotShape *shape, NsGodotValue data, bool is_two_sided, NsError *error)
{
    for (int i = 0; i + 9 <= data.count; i += 9) {
        const double *numbers = &data.numbers[i];
        const NsVec3 corners[3] = {ns_godot_point(numbers), ns_godot_point(numbers + 6),
                                   ns_godot_point(numbers + 3)};
        ns_shape_add(shape, corners, 3, false);
        shape->model.faces.items[shape->model.faces.count - 1].is_two_sided = is_two_sided;
    }
    return data.count % 9 == 0 || NS_FAIL(error, "its data is not a whole number of triangles");
}

static bool add_points(NsGodotShape *shape, NsGodotValue data, NsError *error)
{
    NsPointList points = {0};
    for (int i = 0; i + 3 <= data.count; i += 3) {
        NS_PUSH(points, ns_godot_point(&data.numbers[i]));
    }
    ns_shape_add(shape, points.items, points.count, true);
    free(points.items);
    return data.count % 3 == 0 || NS_FAIL(error, "its points are not in threes");
}

/* A height that is not a number makes a hole. */
static bool add_height_map(NsGodotShape *shape, NsGodotValue properties, NsGodotValue heights,
                           NsError *error)
{
    const double width = floor(ns_godot_number(properties, "map_width", 2));
    const double depth = floor(ns_godot_number(properties, "map_depth", 2));
    if (!(width >= 1 && depth >= 1) || (heights.count > 0 && heights.count != width * depth)) {
        return NS_FAIL(error, "it is %g by %g, but has %d heights", width, depth, heights.count);
    }
    if (2 * (width - 1) * (depth - 1) > NS_SOLIDS_MAX || width * depth > 2 * NS_SOLIDS_MAX) {
        return NS_FAIL(error, "%g by %g heights are over the limit of %d triangles", width, depth,
                       NS_SOLIDS_MAX);
    }
    static const int STEPS[2][3][2] = {{{0, 0}, {0, 1}, {1, 0}}, {{1, 0}, {0, 1}, {1, 1}}};
    const int columns = (int)width - 1;
    for (int i = 0; i < 2 * columns * ((int)depth - 1); i++) {
        NsVec3 corners[3];
        bool is_hole = false;
        for (int k = 0; k < 3; k++) {
            const int x = i / 2 % columns + STEPS[i % 2][k][0];
            const int z = i / 2 / columns + STEPS[i % 2][k][1];
            const double height = heights.count > 0 ? heights.numbers[z * (columns + 1) + x] : 0;
            corners[k] =
                ns_vec((float)(x - (width - 1) / 2), (float)height, (float)(z - (depth - 1) / 2));
            is_hole |= isnan(height) != 0;
        }
        ns_shape_add(shape, corners, is_hole ? 0 : 3, false);
    }
    return true;
}

static bool add_navigation_mesh(NsGodotShape *shape, NsArena *arena, NsGodotValue vertices,
                                NsGodotValue polygons, NsError *error)
{
    NsPointList corners = {0};
    bool ok = true;
    for (int i = 0; ok && polygons.kind == NS_GODOT_ARRAY && i < polygons.count; i++) {
        const NsGodotValue indices = ns_godot_numbers(arena, polygons.items[i]);
        const int vertex_count = vertices.count / 3;
        corners.count = 0;
        for (int k = indices.count - 1; ok && k >= 0; k--) {
            const double index = indices.numbers[k];
            ok = (index >= 0 && index < vertex_count) ||
                 NS_FAIL(error, "polygon %d uses vertex %g, but there are %d", i, index,
                         vertex_count);
            if (ok) {
                NS_PUSH(corners, ns_godot_point(&vertices.numbers[3 * (size_t)index]));
            }
        }
        ns_shape_add(shape, corners.items, corners.count, false);
    }
    free(corners.items);
    return ok;
}

static NsGodotValue numbers_at(NsArena *arena, const NsGodotResource *resource, const char *key)
{
    return ns_godot_numbers(arena, ns_godot_get(resource->properties, key));
}

static bool add_resource(NsGodotShape *shape, NsArena *arena, const NsGodotResource *resource,
                         NsError *error)
{
    const NsGodotValue properties = resource->properties;
    if (strcmp(resource->type, "ConcavePolygonShape3D") == 0) {
        return add_triangles(shape, numbers_at(arena, resource, "data"),
                             ns_godot_number(properties, "backface_collision", 0) != 0, error);
    }
    if (strcmp(resource->type, "ConvexPolygonShape3D") == 0) {
        return add_points(shape, numbers_at(arena, resource, "points"), error);
    }
    if (strcmp(resource->type, "HeightMapShape3D") == 0) {
        return add_height_map(shape, properties, numbers_at(arena, resource, "map_data"), error);
    }
    if (strcmp(resource->type, "NavigationMesh") == 0) {
        return add_navigation_mesh(shape, arena, numbers_at(arena, resource, "vertices"),
                                   ns_godot_get(properties, "polygons"), error);
    }
    if (strcmp(resource->type, "ArrayMesh") == 0) {
        return ns_shape_add_array_mesh(shape, properties, error);
    }
    if (!ns_shape_add_primitive(shape, arena, resource->type, properties)) {
        shape->fate = ns_arena_printf(arena, "its %.60s is left out", resource->type);
    }
    return true;
}

const NsGodotShape *ns_shape_of_resource(NsGodotProject *project, NsGodotResource *resource)
{
    resource = ns_godot_follow(project, resource);
    if (resource == NULL || resource->shape != NULL) {
        return resource != NULL ? resource->shape : NULL;
    }
    NsGodotShape made = {0};
    bool ok = add_resource(&made, project->store.arena, resource, project->error);
    for (int i = 0; ok && i < made.model.corners.count; i++) {
        const NsVec3 corner = made.model.corners.items[i];
        ok = isfinite(corner.x + corner.y + corner.z) ||
             NS_FAIL(project->error, "a position is not a finite number");
    }
    const NsGodotShape *shape = ns_shape_finish(project->store.arena, made);
    ok = ok || NS_FAIL_WITHIN(project->error, "%s: %s %zu: %.60s", resource->place.file,
                              resource->place.unit, resource->place.number, resource->type);
    ok = ok && ns_godot_spend(project, resource->place,
                              (size_t)made.model.corners.count * sizeof(NsVec3));
    resource->shape = ok ? shape : NULL;
    return resource->shape;
}
