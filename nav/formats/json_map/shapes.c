#include "nav/formats/json_map/lists.h"

#include <string.h>

static const float STAIR_RISE_U = 8.0f;
static const float DOOR_HEIGHT_U = 108.0f;
static const float DOOR_THICKNESS_U = 2.0f;
static const float TERRAIN_DEPTH_U = 32.0f;

enum { STEPS_MAX = 1000, TERRAIN_POINTS_ACROSS_MAX = 513 };

typedef struct Shape {
    NsJson *json;
    const cJSON *object;
    NsWorld *world;
    NsSolidInfo info;
} Shape;

NsVec3 ns_json_map_position(NsJson *json, const cJSON *object, const char *key)
{
    return ns_json_position(json, ns_json_require(json, object, key));
}

NsBox ns_json_map_box(NsJson *json, const cJSON *object)
{
    const NsVec3 min = ns_json_map_position(json, object, "min");
    const NsVec3 max = ns_json_map_position(json, object, "max");
    if (!(min.x < max.x && min.y < max.y && min.z < max.z)) {
        ns_json_fail(json, object, "\"max\" must be greater than \"min\" on every axis");
    }
    return ns_box(min, max);
}

NsVec3 ns_json_map_direction(NsJson *json, const cJSON *object, const char *key)
{
    static const NsVec3 DIRECTIONS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    return DIRECTIONS[ns_json_choice(json, ns_json_require(json, object, key),
                                     NS_NAMES("+x", "-x", "+y", "-y"), 0)];
}

const char *ns_json_map_name(NsJson *json, NsMap *map, const cJSON *object, const char *noun,
                             int index)
{
    const char *name = ns_json_text(json, ns_json_get(object, "name"), NULL);
    return name != NULL ? ns_arena_printf(&map->arena, "%s", name)
                        : ns_arena_printf(&map->arena, "%s %d", noun, index);
}

const char *ns_json_map_place(const NsJson *json, NsMap *map, const char *list, int index)
{
    return ns_arena_printf(&map->arena, "%s: %s[%d]", json->path, list, index);
}

static void add_hull(Shape *shape, const NsVec3 *points, int count)
{
    if (!shape->json->failed &&
        !ns_world_add(shape->world, 1u << NS_LAYER_REAL, points, count, shape->info)) {
        ns_json_fail(shape->json, shape->object,
                     "it is flat, or it has too many faces, or the map has too many solids");
    }
}

static void add_box(Shape *shape, NsBox box)
{
    if (!shape->json->failed && !ns_world_add_box(shape->world, box, shape->info)) {
        ns_json_fail(shape->json, shape->object, "the limit is %d solids", NS_SOLIDS_MAX);
    }
}

static void read_box(Shape *shape)
{
    add_box(shape, ns_json_map_box(shape->json, shape->object));
}

static void read_ramp(Shape *shape)
{
    const NsBox box = ns_json_map_box(shape->json, shape->object);
    const NsVec3 uphill = ns_json_map_direction(shape->json, shape->object, "rises");
    NsVec3 points[8];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const NsVec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                               box.min.z};
        points[count++] = corner;
        if (ns_dot(ns_sub(corner, ns_box_centre(box)), uphill) > 0.0f) {
            points[count++] = ns_at_height(corner, box.max.z);
        }
    }
    add_hull(shape, points, count);
}

static int count_steps(NsJson *json, const cJSON *object)
{
    const NsBox box = ns_json_map_box(json, object);
    const float usual = ns_clamp((box.max.z - box.min.z) / STAIR_RISE_U + 0.5f, 1, STEPS_MAX);
    return ns_json_integer(json, ns_json_get(object, "steps"), 1, STEPS_MAX, (int)usual);
}

static void read_stairs(Shape *shape)
{
    const NsBox box = ns_json_map_box(shape->json, shape->object);
    const NsVec3 uphill = ns_json_map_direction(shape->json, shape->object, "rises");
    const NsVec3 size = ns_sub(box.max, box.min);
    const int steps = count_steps(shape->json, shape->object);
    const float tread_u = fabsf(ns_dot(size, uphill)) / (float)steps;
    const bool ascending = uphill.x + uphill.y > 0.0f;
    for (int i = 0; i < steps; i++) {
        const float before_u = tread_u * (float)i;
        const float after_u = -tread_u * (float)(steps - 1 - i);
        NsBox step = {ns_along(box.min, uphill, ascending ? before_u : after_u),
                      ns_along(box.max, uphill, ascending ? after_u : before_u)};
        step.max.z = box.min.z + size.z * (float)(i + 1) / (float)steps;
        add_box(shape, step);
    }
}

static void read_convex(Shape *shape)
{
    const cJSON *list =
        ns_json_array(shape->json, ns_json_require(shape->json, shape->object, "points"));
    const int count = cJSON_GetArraySize(list);
    if (count < 4 || count > NS_CONVEX_POINTS_MAX) {
        ns_json_fail(shape->json, list, "expected 4 to %d points, not %d", NS_CONVEX_POINTS_MAX,
                     count);
        return;
    }
    NsVec3 points[NS_CONVEX_POINTS_MAX];
    for (int i = 0; i < count; i++) {
        points[i] = ns_json_position(shape->json, cJSON_GetArrayItem(list, i));
    }
    add_hull(shape, points, count);
}

static void read_door(Shape *shape)
{
    NsJson *json = shape->json;
    const NsVec3 hinge = ns_json_map_position(json, shape->object, "hinge");
    const NsVec3 tip = ns_at_height(ns_json_map_position(json, shape->object, "tip"), hinge.z);
    const float height_u =
        ns_json_number(json, ns_json_get(shape->object, "height"), 1, 4096, DOOR_HEIGHT_U);
    const float thickness_u =
        ns_json_number(json, ns_json_get(shape->object, "thickness"), 0.5f, 64, DOOR_THICKNESS_U);
    shape->info.hinge = hinge;
    shape->info.leaf_direction = ns_heading(hinge, tip);
    const NsVec3 side = ns_scale(ns_left_of(shape->info.leaf_direction), thickness_u / 2);
    NsVec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = ns_raised(ns_along(i & 1 ? tip : hinge, side, i & 2 ? 1.0f : -1.0f),
                              i & 4 ? height_u : 0.0f);
    }
    add_hull(shape, points, 8);
}

static void add_terrain_triangle(Shape *shape, NsVec3 a, NsVec3 b, NsVec3 c)
{
    const float base_z = ns_min(a.z, ns_min(b.z, c.z)) - TERRAIN_DEPTH_U;
    const NsVec3 points[6] = {
        a, b, c, ns_at_height(a, base_z), ns_at_height(b, base_z), ns_at_height(c, base_z)};
    add_hull(shape, points, 6);
}

static void read_height_field(Shape *shape)
{
    NsJson *json = shape->json;
    const NsVec3 origin = ns_json_map_position(json, shape->object, "origin");
    const float cell_u =
        ns_json_number(json, ns_json_require(json, shape->object, "cell"), 4, 4096, 4);
    const cJSON *rows = ns_json_array(json, ns_json_require(json, shape->object, "heights"));
    const int row_count = cJSON_GetArraySize(rows);
    const int columns = cJSON_GetArraySize(ns_json_array(json, cJSON_GetArrayItem(rows, 0)));
    if (row_count < 2 || columns < 2 || row_count > TERRAIN_POINTS_ACROSS_MAX ||
        columns > TERRAIN_POINTS_ACROSS_MAX) {
        ns_json_fail(json, rows, "expected 2 to %d rows of 2 to %d heights",
                     TERRAIN_POINTS_ACROSS_MAX, TERRAIN_POINTS_ACROSS_MAX);
    }
    NsVec3 lines[2][TERRAIN_POINTS_ACROSS_MAX];
    for (int y = 0; y < row_count && !json->failed; y++) {
        const cJSON *row = ns_json_array(json, cJSON_GetArrayItem(rows, y));
        if (cJSON_GetArraySize(row) != columns) {
            ns_json_fail(json, row, "has %d heights, but the first row has %d",
                         cJSON_GetArraySize(row), columns);
        }
        NsVec3 *line = lines[y % 2];
        const NsVec3 *before = lines[(y + 1) % 2];
        for (int x = 0; x < columns && !json->failed; x++) {
            const float height_u = ns_json_number(json, cJSON_GetArrayItem(row, x),
                                                  -NS_COORDINATE_MAX_U, NS_COORDINATE_MAX_U, 0.0f);
            line[x] = ns_add(origin, ns_vec(cell_u * (float)x, cell_u * (float)y, height_u));
            if (!ns_in_range(line[x])) {
                ns_json_fail(json, row, "reaches more than %g from zero",
                             (double)NS_COORDINATE_MAX_U);
            }
            if (x > 0 && y > 0) {
                add_terrain_triangle(shape, before[x - 1], before[x], line[x]);
                add_terrain_triangle(shape, before[x - 1], line[x], line[x - 1]);
            }
        }
    }
}

#define SHAPE_KEYS(...) NS_NAMES("type", "name", "in_mesh", __VA_ARGS__)

static const struct {
    const char *name;
    NsSolidKind kind;
    const char *const *keys;
    void (*read)(Shape *shape);
} TYPES[] = {
    {"box", NS_SOLID_PLAIN, SHAPE_KEYS("min", "max"), read_box},
    {"ramp", NS_SOLID_RAMP, SHAPE_KEYS("min", "max", "rises"), read_ramp},
    {"stairs", NS_SOLID_STAIRS, SHAPE_KEYS("min", "max", "rises", "steps"), read_stairs},
    {"convex", NS_SOLID_PLAIN, SHAPE_KEYS("points"), read_convex},
    {"door", NS_SOLID_DOOR, SHAPE_KEYS("hinge", "tip", "height", "thickness"), read_door},
    {"height_field", NS_SOLID_PLAIN, SHAPE_KEYS("origin", "cell", "heights"), read_height_field},
};

void ns_json_map_count_solids(NsJson *json, const cJSON *list)
{
    NsError ignored;
    long long count = 0;
    for (const cJSON *item = cJSON_GetArrayItem(list, 0); item != NULL; item = item->next) {
        const cJSON *rows = ns_json_get(item, "heights");
        const long long cells = (cJSON_GetArraySize(rows) - 1LL) *
                                (cJSON_GetArraySize(cJSON_GetArrayItem(rows, 0)) - 1);
        const char *type = cJSON_GetStringValue(ns_json_get(item, "type"));
        NsJson quiet = {json->path, (cJSON *)item, &ignored, false, json->frame};
        count += type != NULL && strcmp(type, "stairs") == 0 ? count_steps(&quiet, item)
                 : rows != NULL                              ? 2 * cells
                                                             : 1;
        if (count > NS_SOLIDS_MAX) {
            ns_json_fail(json, item, "the limit is %d solids", NS_SOLIDS_MAX);
            return;
        }
    }
}

void ns_json_map_read_solid(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    const char *names[NS_COUNT_OF(TYPES) + 1] = {NULL};
    for (int i = 0; i < NS_COUNT_OF(TYPES); i++) {
        names[i] = TYPES[i].name;
    }
    const int type = ns_json_choice(json, ns_json_get(object, "type"), names, 0);
    if (!ns_json_object(json, object, TYPES[type].keys)) {
        return;
    }
    Shape shape = {json, object, &map->world, {.kind = TYPES[type].kind}};
    shape.info.name = ns_json_map_name(json, map, object, TYPES[type].name, index);
    shape.info.in_mesh =
        ns_json_bool(json, ns_json_get(object, "in_mesh"), shape.info.kind != NS_SOLID_DOOR);
    TYPES[type].read(&shape);
    map->facts.brushes++;
}
