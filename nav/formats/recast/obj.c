/* Wavefront OBJ: faces become solid triangles, named by their object or group.
 *
 * A triangle blocks from both sides but, as in Recast, only its anticlockwise side is ground.
 * Curved surfaces are refused. */
#include "nav/formats/recast/obj.h"

#include <string.h>

#include "nav/base/json.h"

enum { NAME_LENGTH_MAX = 200, LINES_TO_RECOGNISE = 64, CONCAVE_CORNERS_MAX = 256 };

/* How much better the other axis must look as "up", on each of two counts. */
static const double WRONG_AXIS_FACTOR = 1.5;

typedef struct Obj {
    const NsReading *reading;
    NsWords in;
    NsPointList vertices, corners;
    const char *name;
    int faces, triangles;
    /* The area that faces the chosen up axis, and the one that was not chosen. */
    double facing_up_u2, facing_other_u2;
} Obj;

static NsWords open_words(const NsFile *file, NsError *error)
{
    NsWords in = ns_words_open(file, error);
    in.continues = true;
    in.comment = '#';
    return in;
}

static bool is_among(NsWord word, const char *const *names)
{
    while (*names != NULL && !ns_word_is(word, *names)) {
        names++;
    }
    return *names != NULL;
}

/* Statements that say nothing about where surfaces are. */
static bool is_ignored(NsWord keyword)
{
    return is_among(keyword, NS_NAMES("vt", "vn", "vp", "vc", "s", "mg", "l", "p", "mtllib",
                                      "usemtl", "maplib", "usemap", "lod", "bevel", "c_interp",
                                      "d_interp", "shadow_obj", "trace_obj", "ctech", "stech"));
}

static bool recognise(const NsFile *file)
{
    NsError ignored;
    NsWords in = open_words(file, &ignored);
    for (int strange = 0; strange < LINES_TO_RECOGNISE && ns_words_next_line(&in);) {
        const NsWord keyword = ns_words_word(&in, "keyword");
        double x = 0;
        if (ns_word_is(keyword, "v")) {
            return strange == 0 || ns_word_number(ns_words_word(&in, "x"), &x);
        }
        strange += !is_ignored(keyword) && !is_among(keyword, NS_NAMES("o", "g"));
    }
    return false;
}

NsVec3 ns_obj_read_position(NsWords *in, NsFrame frame)
{
    const NsVec3 stored = ns_words_vector(in, "x", "y", "z");
    const NsVec3 point = ns_frame_to_world(frame, stored);
    if (!ns_in_range(point)) {
        ns_words_fail(in,
                      "(%g, %g, %g) is more than %g from zero; is the scale right? A file in "
                      "centimetres needs a scale of 0.01 to be in metres",
                      (double)stored.x, (double)stored.y, (double)stored.z,
                      (double)(NS_COORDINATE_MAX_U / frame.unit_u));
    }
    return in->failed ? ns_vec(0, 0, 0) : point;
}

static NsVec3 read_corner(Obj *obj)
{
    const NsWord word = ns_words_word(&obj->in, "corner");
    char *end = NULL;
    const long index = strtol(word.text, &end, 10);
    const int count = obj->vertices.count;
    if (end == word.text || (end != word.text + word.length && *end != '/')) {
        ns_words_fail(&obj->in, "corner %d of the face is not a vertex number",
                      obj->corners.count + 1);
    } else if (index == 0 || index > count || index < -count) {
        ns_words_fail(&obj->in,
                      "the face uses vertex %ld, but %d come before it, and they count from 1",
                      index, count);
    }
    return obj->in.failed ? ns_vec(0, 0, 0)
                          : obj->vertices.items[index > 0 ? index - 1 : count + index];
}

static void add_triangle(Obj *obj, NsVec3 a, NsVec3 b, NsVec3 c)
{
    const NsVec3 corners[3] = {a, b, c};
    const NsVec3 twice_area = ns_cross(ns_sub(b, a), ns_sub(c, a));
    const float size = ns_length(twice_area);
    const float level = obj->reading->agent->ground_normal_z_min * size;
    const float other = obj->reading->frame.y_up ? -twice_area.y : twice_area.y;
    obj->facing_up_u2 += twice_area.z > level ? size / 2 : 0.0f;
    obj->facing_other_u2 += other > level ? size / 2 : 0.0f;
    obj->triangles++;
    ns_world_add_triangle(&obj->reading->map->world, NS_BLOCKS_ALL, corners,
                          (NsSolidInfo){.in_mesh = true, .name = obj->name});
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

/* A fan, as RecastDemo makes, unless that would spill out of a concave face. */
static void add_face(Obj *obj)
{
    NsPointList *face = &obj->corners;
    NsVec3 *points = face->items;
    NsVec3 normal = {0, 0, 0};
    for (int i = 2; i < face->count; i++) {
        normal = ns_add(normal,
                        ns_cross(ns_sub(points[i - 1], points[0]), ns_sub(points[i], points[0])));
    }
    const float slack = 1e-4f * ns_length(normal);
    normal = ns_unit(normal);
    bool spills = false;
    for (int i = 2; i < face->count && face->count <= CONCAVE_CORNERS_MAX; i++) {
        spills |= turn(normal, points[0], points[i - 1], points[i]) < -slack;
    }
    for (int i = 1; spills && face->count > 3 && i < face->count; i++) {
        if (is_ear(face, normal, i)) {
            add_triangle(obj, points[i - 1], points[i], points[(i + 1) % face->count]);
            memmove(&points[i], &points[i + 1], (size_t)(--face->count - i) * sizeof *points);
            i = 0;
        }
    }
    for (int i = 2; i < face->count; i++) {
        add_triangle(obj, points[0], points[i - 1], points[i]);
    }
}

static void read_face(Obj *obj)
{
    obj->corners.count = 0;
    while (ns_words_more(&obj->in)) {
        const NsVec3 corner = read_corner(obj);
        NS_PUSH(obj->corners, corner);
    }
    if (obj->corners.count < 3) {
        ns_words_fail(&obj->in, "a face needs 3 corners, and this has %d", obj->corners.count);
    }
    if (!obj->in.failed) {
        add_face(obj);
        obj->faces++;
    }
}

static void read_statement(Obj *obj)
{
    NsWords *in = &obj->in;
    const NsWord keyword = ns_words_word(in, "keyword");
    if (ns_word_is(keyword, "v")) {
        const NsVec3 vertex = ns_obj_read_position(in, obj->reading->frame);
        NS_PUSH(obj->vertices, vertex);
    } else if (is_among(keyword, NS_NAMES("f", "fo"))) {
        read_face(obj);
    } else if (is_among(keyword, NS_NAMES("o", "g")) && ns_words_more(in)) {
        const NsWord name = ns_words_rest(in, "name");
        obj->name = ns_arena_printf(&obj->reading->map->arena, "%.*s",
                                    name.length < NAME_LENGTH_MAX ? name.length : NAME_LENGTH_MAX,
                                    name.text);
    } else if (ns_word_is(keyword, "surf")) {
        ns_words_fail(in, "curved surfaces are not supported; export them as polygons");
    }
}

/* A level is wider than it is high, and has more floor than wall on any one side. */
static bool check_up_axis(const Obj *obj)
{
    const NsReading *reading = obj->reading;
    const NsBox bounds = ns_box_of_points(obj->vertices.items, obj->vertices.count);
    const NsVec3 size = ns_sub(bounds.max, bounds.min);
    if (size.y * WRONG_AXIS_FACTOR >= ns_min(size.x, size.z) ||
        obj->facing_up_u2 * WRONG_AXIS_FACTOR >= obj->facing_other_u2) {
        return true;
    }
    const char *chosen = reading->frame.y_up ? "y" : "z";
    const char *other = reading->frame.y_up ? "z" : "y";
    if (reading->source->up != NS_UP_USUAL) {
        NS_MAP_WARN(reading->map, "%s is read with %s up, but its up axis seems to be %s.",
                    reading->file->path, chosen, other);
        return true;
    }
    return NS_FAIL(reading->error,
                   "%s: its up axis seems to be %s, not the usual %s; say which, with --up or the "
                   "map's \"up\"",
                   reading->file->path, other, chosen);
}

/* Counting takes far less than making them, and a triangle takes two bytes at least. */
static bool has_few_enough_triangles(const NsFile *file, NsError *error)
{
    NsWords in = open_words(file, error);
    for (int triangles = 0; file->size / 2 > NS_SOLIDS_MAX && ns_words_next_line(&in);) {
        const bool is_face = is_among(ns_words_word(&in, "keyword"), NS_NAMES("f", "fo"));
        for (int corners = 1; is_face && ns_words_more(&in); corners++) {
            ns_words_word(&in, "corner");
            if (corners >= 3 && ++triangles > NS_SOLIDS_MAX) {
                ns_words_fail(&in, "the limit is %d triangles", NS_SOLIDS_MAX);
            }
        }
    }
    return !in.failed;
}

static bool read_obj(const NsReading *reading)
{
    if (!has_few_enough_triangles(reading->file, reading->error)) {
        return false;
    }
    NsMap *map = reading->map;
    Obj obj = {.reading = reading, .in = open_words(reading->file, reading->error), .name = "mesh"};
    while (!map->world.full && ns_words_next_line(&obj.in)) {
        read_statement(&obj);
    }
    if (obj.faces == 0) {
        ns_words_fail(&obj.in, "the file ends without a face (truncated?)");
    }
    const bool ok = !obj.in.failed && check_up_axis(&obj);
    map->bake = ns_bake_settings_demo();
    ns_map_add_count(map, NULL, "vertices", obj.vertices.count);
    ns_map_add_count(map, NULL, "faces", obj.faces);
    ns_map_add_count(map, NULL, "triangles", obj.triangles);
    free(obj.vertices.items);
    free(obj.corners.items);
    return ok;
}

const NsFormat NS_FORMAT_OBJ = {.name = "obj",
                                .is_last_resort = true,
                                .profile = "recast",
                                .unitless = true,
                                .y_up = true,
                                .recognise = recognise,
                                .read = read_obj};
