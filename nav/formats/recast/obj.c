/* Wavefront OBJ: faces become solid triangles, named by their object or group.
 *
 * A triangle blocks from both sides but, as in Recast, only its anticlockwise side is ground.
 * Curved surfaces are refused. */
#include "nav/formats/recast/obj.h"

#include "nav/base/json.h"
#include "nav/formats/model/model.h"

enum { LINES_TO_RECOGNISE = 64 };

typedef struct Obj {
    NsArena *arena;
    NsModel *model;
    NsWords in;
    NsPointList vertices, corners;
    int faces;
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
        ns_words_fail(
            in,
            "(%g, %g, %g) is more than %g from the level's origin; is the scale right? A file in "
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
        ns_model_add_face(obj->model, obj->corners.items, obj->corners.count, false);
        obj->faces++;
    }
}

static void read_statement(Obj *obj)
{
    NsWords *in = &obj->in;
    const NsWord keyword = ns_words_word(in, "keyword");
    if (ns_word_is(keyword, "v")) {
        const NsVec3 vertex = ns_words_vector(in, "x", "y", "z");
        NS_PUSH(obj->vertices, vertex);
    } else if (is_among(keyword, NS_NAMES("f", "fo"))) {
        read_face(obj);
    } else if (is_among(keyword, NS_NAMES("o", "g")) && ns_words_more(in)) {
        const NsWord name = ns_words_rest(in, "name");
        NS_PUSH(obj->model->nodes, ns_arena_printf(obj->arena, "%.*s", name.length, name.text));
    } else if (ns_word_is(keyword, "surf")) {
        ns_words_fail(in, "curved surfaces are not supported; export them as polygons");
    }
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

static bool parse(Obj *obj, const NsFile *file, NsError *error)
{
    if (!has_few_enough_triangles(file, error)) {
        return false;
    }
    obj->in = open_words(file, error);
    NS_PUSH(obj->model->nodes, "mesh");
    while (ns_words_next_line(&obj->in)) {
        read_statement(obj);
    }
    if (obj->faces == 0) {
        ns_words_fail(&obj->in, "the file ends without a face (truncated?)");
    }
    free(obj->vertices.items);
    free(obj->corners.items);
    return !obj->in.failed;
}

bool ns_obj_read_model(NsArena *arena, const NsFile *file, NsModel *model, NsError *error)
{
    return parse(&(Obj){.arena = arena, .model = model}, file, error);
}

static bool read_obj(const NsReading *reading)
{
    NsModel model = {0};
    Obj obj = {.arena = reading->scratch, .model = &model};
    const bool ok = parse(&obj, reading->file, reading->error) &&
                    ns_model_add_solids(reading, &model) &&
                    ns_model_check_up_axis(reading, &model, false);
    ns_map_add_count(reading->map, NULL, "vertices", obj.vertices.count);
    ns_map_add_count(reading->map, NULL, "faces", obj.faces);
    ns_map_add_count(reading->map, NULL, "triangles", model.corners.count - 2 * obj.faces);
    ns_model_free(&model);
    return ok;
}

static bool read_obj_mesh(const NsReading *reading)
{
    NsModel model = {0};
    const bool ok = ns_obj_read_model(reading->scratch, reading->file, &model, reading->error) &&
                    ns_model_check_up_axis(reading, &model, false) &&
                    ns_model_make_mesh(reading, &model, NULL, 0);
    ns_model_free(&model);
    return ok;
}

static const NsFormat OBJ_MESH = {.name = "obj",
                                  .holds_mesh = true,
                                  .is_ready_mesh = true,
                                  .profile = "recast",
                                  .unitless = true,
                                  .y_up = true,
                                  .read = read_obj_mesh};

const NsFormat NS_FORMAT_OBJ = {.name = "obj",
                                .is_last_resort = true,
                                .profile = "recast",
                                .unitless = true,
                                .y_up = true,
                                .as_mesh = &OBJ_MESH,
                                .recognise = recognise,
                                .read = read_obj};
