/* glTF, GLB and FBX files, written here. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nav/base/child.h"
#include "nav/base/random.h"
#include "nav/formats/model/model.h"
#include "tests/support/recast.h"

/* A 10 m square that faces up, at y = 0. */
static const struct {
    float corners[4][3];
    uint16_t triangles[6], strip[4], stray[6], changed[2];
    float raised[3];
} SQUARE = {{{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}},
            {0, 1, 2, 0, 2, 3},
            {0, 1, 3, 2},
            {0, 1, 2, 0, 2, 9},
            {2},
            {10, 1, 10}};

static const char GLTF[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
    " 'nodes': [{'name': 'Floor', 'mesh': 0}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 0}]}],"
    " 'materials': [{'doubleSided': false, 'normalTexture': {'index': 0}}],"
    " 'textures': [{'source': 0}], 'images': [{'uri': 'missing.png'}],"
    " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
    "  {'bufferView': 0, 'byteOffset': 48, 'count': 6, 'componentType': 5123, 'type': 'SCALAR'}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 96}],"
    " 'buffers': [{'uri': 'level.bin', 'byteLength': 96}]}";

#define FLOOR_NODE "{'name': 'Floor', 'mesh': 0}"
#define INDICES "'byteOffset': 48, 'count': 6"

/* A 10 m square, in centimetres, with y up. */
static const char FBX[] =
    "; FBX 7.4.0 project file\n\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n  P: 'UpAxis', 'int', 'Integer', '',1\n"
    "  P: 'UnitScaleFactor', 'double', 'Number', '',1\n }\n}\n"
    "Objects: {\n Geometry: 1, 'Geometry::', 'Mesh' {\n"
    "  Vertices: *12 {\n   a: 0,0,0,0,0,1000,1000,0,1000,1000,0,0\n  }\n"
    "  PolygonVertexIndex: *4 {\n   a: 0,1,2,-4\n  }\n }\n"
    " Model: 2, 'Model::Floor', 'Mesh' {\n  Version: 232\n  Properties70: {\n"
    "   P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,200,0\n  }\n }\n"
    " Model: 3, 'Model::Level', 'Null' {\n  Version: 232\n }\n}\n"
    "Connections: {\n C: 'OO',3,0\n C: 'OO',2,3\n C: 'OO',1,2\n}\n";

/* `changes` are pairs: a text to find, and what to put there. */
static const char *changed(const char *text, const char *const *changes)
{
    for (; *changes != NULL; changes += 2) {
        const char *at = strstr(text, changes[0]);
        assert_non_null(at);
        text = text_of("%.*s%s%s", (int)(at - text), text, changes[1], at + strlen(changes[0]));
    }
    return text;
}

static const char *write_gltf(const char *const *changes)
{
    write_bytes("level.bin", &SQUARE, sizeof SQUARE);
    return write_json("level.gltf", changed(GLTF, changes));
}

#define GLTF_WITH(...) write_gltf(NS_NAMES(__VA_ARGS__))
#define FBX_WITH(...) write_json("level.fbx", changed(FBX, NS_NAMES(__VA_ARGS__)))

static const char *write_glb(void)
{
    const char *json = read_text(GLTF_WITH("'uri': 'level.bin', ", ""));
    const uint32_t length = (uint32_t)(strlen(json) + 3) / 4 * 4;
    FILE *out = ns_allocated(fopen(scratch("level.glb"), "wb"));
    fputs("glTF", out);
    fwrite((uint32_t[]){2, 28 + length + sizeof SQUARE, length}, 4, 3, out);
    fprintf(out, "JSON%-*s", (int)length, json);
    fwrite((uint32_t[]){sizeof SQUARE, 0x004E4942}, 4, 2, out);
    fwrite(&SQUARE, sizeof SQUARE, 1, out);
    fclose(out);
    return scratch("level.glb");
}

/* A record of a binary FBX: its name, its properties, and the records within it. */
typedef struct Record {
    const char *name, *properties;
    uint32_t count, size;
    const struct Record *children; /* ends with a zeroed one */
} Record;

#define RECORD(name, count, bytes, children)                                                       \
    {                                                                                              \
        name, bytes, count, sizeof(bytes) - 1, children                                            \
    }
#define WITHIN(...) ((const Record[]){__VA_ARGS__, {0}})
#define ID(number) "L" number "\0\0\0\0\0\0\0"
#define ZERO "\0\0\0\0\0\0\0\0"
#define DOUBLE_1000 "\0\0\0\0\0\x40\x8F\x40"

static void put_records(FILE *out, const Record *record)
{
    for (; record->name != NULL; record++) {
        const long start = ftell(out);
        fwrite((uint32_t[]){0, record->count, record->size}, 4, 3, out);
        fprintf(out, "%c%s", (int)strlen(record->name), record->name);
        fwrite(record->properties, 1, record->size, out);
        if (record->children != NULL) {
            put_records(out, record->children);
        }
        const uint32_t end = (uint32_t)ftell(out);
        fseek(out, start, SEEK_SET);
        fwrite(&end, 4, 1, out);
        fseek(out, 0, SEEK_END);
    }
    fwrite(ZERO ZERO, 1, 13, out);
}

static const char *write_binary_fbx(void)
{
    FILE *out = ns_allocated(fopen(scratch("binary.fbx"), "wb"));
    fwrite("Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 1, 27, out);
    const Record *square =
        WITHIN(RECORD("Vertices", 1,
                      "d\x0C\0\0\0\0\0\0\0\x60\0\0\0" ZERO ZERO ZERO ZERO ZERO DOUBLE_1000
                          DOUBLE_1000 ZERO DOUBLE_1000 DOUBLE_1000 ZERO ZERO,
                      NULL),
               RECORD("PolygonVertexIndex", 1,
                      "i\4\0\0\0\0\0\0\0\x10\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\xFC\xFF\xFF\xFF", NULL));
    const Record *objects =
        WITHIN(RECORD("Geometry", 3, ID("\1") "S\x0A\0\0\0\0\1GeometryS\4\0\0\0Mesh", square),
               RECORD("Model", 3, ID("\2") "S\x0C\0\0\0Floor\0\1ModelS\4\0\0\0Mesh",
                      WITHIN(RECORD("Version", 1, "I\xE8\0\0\0", NULL))));
    const Record *header = WITHIN(RECORD("FBXVersion", 1, "I\xE8\x1C\0\0", NULL));
    const Record *links = WITHIN(RECORD("C", 3, "S\2\0\0\0OO" ID("\2") ID("\0"), NULL),
                                 RECORD("C", 3, "S\2\0\0\0OO" ID("\1") ID("\2"), NULL));
    put_records(out,
                WITHIN(RECORD("FBXHeaderExtension", 0, "", header),
                       RECORD("Objects", 0, "", objects), RECORD("Connections", 0, "", links)));
    fclose(out);
    return scratch("binary.fbx");
}

/* That the file has ground at a point, in its own coordinates, and so many triangles. */
static void check_ground(const char *path, int triangles, float x, float y, float z)
{
    NsMap map;
    load_map(&map, path);
    assert_int_equal(map.world.infos.count, triangles);
    assert_non_null(area_near(&map, x, y, z));
    ns_map_free(&map);
}

static bool try_model(const NsFile *file, const char *root, NsError *error)
{
    NsArena arena = {0};
    NsModel model = {0};
    const bool ok = ns_assimp_read_model(&arena, file, root, &model, error);
    for (int i = 0; i < model.corners.count && ok; i++) {
        const NsVec3 corner = model.corners.items[i];
        assert_true(isfinite(corner.x) && isfinite(corner.y) && isfinite(corner.z));
    }
    ns_model_free(&model);
    ns_arena_free(&arena);
    return ok;
}

TEST(each_kind_of_file_gives_its_floor_in_metres)
{
    check_ground(GLTF_WITH(NULL), 2, 8, 0, 8);
    check_ground(write_glb(), 2, 8, 0, 8);
    check_ground(FBX_WITH(NULL), 2, 8, 2, 8);
    check_ground(write_binary_fbx(), 2, 8, 0, 8);
    check_ground(write_json("marked.gltf", text_of("\xEF\xBB\xBF%s", GLTF)), 2, 8, 0, 8);
    check_ground(write_json("marked.fbx", text_of("\xEF\xBB\xBF%s", FBX)), 2, 8, 2, 8);
    check_ground(FBX_WITH("'Number', '',1", "'Number', '',2.54"), 2, 22, 5.08f, 22);
    assert_int_equal(INFO("areas", write_text("floors.obj", TWO_FLOORS), "--mesh", write_glb()), 2);
    assert_int_equal(INFO("areas", write_binary_fbx(), "--geometry", "inferred"), 1);
}

TEST(an_fbx_with_z_up_keeps_its_axes_and_one_with_x_up_is_turned)
{
    const char *z_up = FBX_WITH("'Integer', '',1", "'Integer', '',2", "0,0,1000,1000,0,1000,1000",
                                "0,-1000,0,1000,-1000,0,1000", "0,200,0", "0,0,200");
    check_ground(z_up, 2, 8, -8, 2);
    NsMap map;
    load_source(&map, (NsMapSource){.file = z_up, .up = NS_UP_Z});
    assert_non_null(area_near(&map, 8, -8, 2));
    ns_map_free(&map);
    load_source(&map,
                (NsMapSource){.file = GLTF_WITH("'mesh': 0", "'mesh': 0, 'translation': [0, 2, 0]"),
                              .mesh = z_up});
    assert_non_null(area_near(&map, 8, 2, 8));
    ns_map_free(&map);
    check_ground(FBX_WITH("'Integer', '',1", "'Integer', '',0", "1000,0,1000,1000,0,0",
                          "0,-1000,1000,0,-1000,0", "0,200,0", "200,0,0"),
                 2, 8, 2, 8);
}

TEST(transforms_nest_and_a_mirrored_instance_is_still_ground)
{
    const char *path =
        GLTF_WITH(FLOOR_NODE, "{'children': [1, 2], 'translation': [100, 5, 0], 'rotation': [0, "
                              "0.7071068, 0, 0.7071068]},"
                              "{'mesh': 0, 'scale': [2, 1, 1]},"
                              "{'mesh': 0, 'matrix': [-1,0,0,0, 0,1,0,0, 0,0,1,0, -20,3,0,1]}");
    check_ground(path, 4, 105, 5, -17);
    check_ground(path, 4, 105, 8, 25);
    check_ground(FBX_WITH("0,200,0\n", "0,200,0\n P: 'Lcl Scaling', 'Lcl Scaling', '', 'A',-1,1,1\n"
                                       " P: 'ScalingPivot', 'Vector3D', 'Vector', '',2000,0,0\n"),
                 2, 35, 2, 5);
    assert_contains(navsweep("map", "info", scratch("level.fbx")).out, "- Level/Floor ");
}

TEST(strips_fans_and_sparse_accessors_are_read)
{
    check_ground(GLTF_WITH(INDICES, "'byteOffset': 60, 'count': 4", "'indices': 1",
                           "'indices': 1, 'mode': 5"),
                 2, 8, 0, 8);
    check_ground(GLTF_WITH("'indices': 1", "'mode': 6"), 2, 8, 0, 2);
    check_ground(
        GLTF_WITH(
            "'primitives': [",
            "'primitives': [{'attributes': {'POSITION': 0}, 'mode': 1}, {'attributes': {}}, "),
        2, 8, 0, 2);
    check_ground(GLTF_WITH("'count': 4",
                           "'count': 4, 'sparse': {'count': 1, 'indices': {'bufferView': 0, "
                           "'byteOffset': 80, 'componentType': 5123}, 'values': {'bufferView': 0, "
                           "'byteOffset': 84}}"),
                 2, 8.5f, 0.85f, 8.5f);
}

TEST(quantized_positions_are_read)
{
    /* Each corner is four bytes, of which the last is padding. */
    static const char BYTES[] = "data:application/gltf-buffer;base64,9gD2APYAAAAAAAAAAAD2AA==";
#define FAN "'indices': 1", "'mode': 6"
    check_ground(GLTF_WITH(FAN, "5126", "5120", "96}]", "16, 'byteStride': 4}]", "96}]", "16}]",
                           "level.bin", BYTES),
                 2, -8, 0, -8);
    const char *path = GLTF_WITH(FAN, "5126", "5123, 'normalized': true", FLOOR_NODE,
                                 "{'mesh': 0, 'scale': [20, 20, 20]}");
    const uint16_t shorts[48] = {0, 6554, 0, 0, 6554, 65535, 65535, 6554, 65535, 65535, 6554, 0};
    write_bytes("level.bin", shorts, sizeof shorts);
    check_ground(path, 2, 18, 2, 18);
}

TEST(a_floor_that_faces_down_is_ground_only_if_it_is_double_sided)
{
#define UPSIDE_DOWN "'mesh': 0", "'mesh': 0, 'rotation': [1, 0, 0, 0]"
    assert_contains(map_error(GLTF_WITH(UPSIDE_DOWN)), "no ground");
    check_ground(GLTF_WITH(UPSIDE_DOWN, "false", "true"), 2, 5, 0, -5);
    check_ground(GLTF_WITH("false", "true"), 2, 5, 0, 5);
}

TEST(a_skinned_mesh_is_left_out_with_a_warning)
{
    const char *path =
        GLTF_WITH(FLOOR_NODE, "{'mesh': 0, 'children': [1]}, {'mesh': 0, 'skin': 0}");
    check_ground(path, 2, 5, 0, 5);
    assert_contains(navsweep("map", "info", path).err, "1 skinned mesh is left out");
}

TEST(damage_and_what_is_not_supported_are_refused_with_the_place)
{
    static const char *const CASES[][3] = {
        {"level.bin", "gone.bin", "buffers[0].uri: "},
        {"'byteLength': 96}]}", "'byteLength': 960}]}", "buffers[0]: it should have 960 bytes"},
        {"'byteLength': 96", "'byteLength': 97", "bufferViews[0]: it runs past the end"},
        {"'count': 4", "'count': 2000000000", "accessors[0]: its 2000000000 elements need"},
        {"'indices': 1", "'indices': 7", "primitives[0].indices: there is no accessors[7]"},
        {"'byteOffset': 48", "'byteOffset': 68", "a face uses a vertex that its mesh lacks"},
        {"'mesh': 0", "'mesh': 0, 'children': [0]", "nodes[0].children[0]: nodes[0] is in the"},
        {"'mesh': 0", "'mesh': 0, 'scale': [1, 1]", "nodes[0].scale: expected 3 numbers"},
        {"'mesh': 0", "'mesh': 0, 'scale': [1e38, 1, 1]", "\"Floor\": a position is not a finite"},
        {"'mesh': 0", "'extensions': {'EXT_mesh_gpu_instancing': {}}", "without GPU instancing"},
        {"5126", "5125", "accessors[0]: positions cannot have"},
        {"level.bin", "data:;base64,A!", "buffers[0].uri: its data is not valid"},
        {"'scenes'", "'extensionsRequired': ['EXT_meshopt_compression'], 'scenes'",
         "extensionsRequired[0]: EXT_meshopt_compression is not supported"},
        {"2.0", "1.0", "asset: only version 2"},
        {"'byteLength': 96}]}", "", "not valid JSON"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const char *message = map_error(GLTF_WITH(CASES[i][0], CASES[i][1]));
        assert_contains(message, "level.gltf: ");
        assert_contains(message, CASES[i][2]);
    }
    assert_contains(map_error(FBX_WITH("0,1,2,-4", "0,1,9,-4")), "index out of range");
    assert_contains(map_error(FBX_WITH("'Number', '',1", "'Number', '',-1")), "UnitScaleFactor");
    assert_contains(map_error(FBX_WITH("7400", "6100")), "old format version");
    assert_contains(map_error(FBX_WITH(" C: 'OO',2,3\n", " C: 'OO',2,3\n C: 'OO',3,2\n")),
                    "level.fbx: the importer ");
}

TEST(a_small_file_cannot_ask_for_too_much)
{
    enum { NODES = 300 };
    const char *chain = "";
    for (int i = 1; i <= NODES; i++) {
        chain = text_of("%s{'mesh': 0, 'children': [%d]}, ", chain, i);
    }
    assert_contains(map_error(GLTF_WITH(FLOOR_NODE, text_of("%s{}", chain))),
                    "nodes[256]: nodes are nested deeper");
    const char *sparse = "'sparse': {'count': 1, 'indices': {'bufferView': 0, 'componentType': "
                         "5123}, 'values': {'bufferView': 0}}, 'componentType': 5126";
#define ZEROS(count)                                                                               \
    "'bufferView': 0, 'componentType': 5126", sparse, "'count': 4", count, "'indices': 1, ", ""
    assert_contains(map_error(GLTF_WITH(ZEROS("'count': 2000000000"))), "past the limit");
    assert_contains(map_error(GLTF_WITH(ZEROS("'count': 30000"), FLOOR_NODE, text_of("%s{}", chain),
                                        "'children': [250]", "'children': []")),
                    "they place 2500000 triangles, and the limit is 2000000");
}

TEST(no_reference_is_followed_out_of_the_folder)
{
    const char *outside = write_bytes("level.bin", &SQUARE, sizeof SQUARE);
    assert_int_equal(mkdir(scratch("level"), 0700) | mkdir(scratch("level/my data"), 0700) |
                         symlink(outside, scratch("level/link.bin")) |
                         mkfifo(scratch("level/pipe.bin"), 0600),
                     0);
    write_bytes("level/my data/a.bin", &SQUARE, sizeof SQUARE);
    const char *const CASES[][2] = {
        {"../level.bin", "leads out of"},    {"%2e%2E%2flevel.bin", "leads out of"},
        {"..\\\\level.bin", "leads out of"}, {"link.bin", "leads out of"},
        {outside, "not a relative path"},    {text_of("file://%s", outside), "not a relative path"},
        {"pipe.bin", "not a regular file"},  {"my%20data/a.bin%00", "cannot open"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        assert_contains(map_error(write_json("level/a.gltf",
                                             changed(GLTF, NS_NAMES("level.bin", CASES[i][0])))),
                        CASES[i][1]);
    }
    check_ground(
        write_json("level/a.gltf", changed(GLTF, NS_NAMES("level.bin", "my%20data/a.bin"))), 2, 5,
        0, 5);
    const char *path =
        write_json("level/a.gltf", changed(GLTF, NS_NAMES("level.bin", "../level.bin")));
    const char *text = read_text(path);
    NsError error;
    assert_true(
        try_model(&(NsFile){path, (const uint8_t *)text, strlen(text)}, scratch(""), &error));
}

TEST(a_scenario_may_have_a_map_called_asset)
{
    const char *text = "{\"arms\": [{\"edits\": {\"asset\": []}}], \"description\": \"asset\"}";
    assert_false(
        NS_FORMAT_GLTF.recognise(&(NsFile){"a.json", (const uint8_t *)text, strlen(text)}));
}

TEST(damaged_files_are_read_or_refused)
{
    const char *const paths[] = {write_glb(), GLTF_WITH(NULL), FBX_WITH(NULL), write_binary_fbx()};
    const int tries = from_environment("MUTATIONS", 120);
    int refused = 0;
    for (int seed = 0; seed < tries; seed++) {
        NsRandom random = ns_random_seeded((uint64_t)seed);
        NsArena arena = {0};
        NsFile file;
        NsError error;
        assert_true(ns_file_read(&arena, paths[seed % NS_COUNT_OF(paths)], &file, &error));
        uint8_t *bytes = (uint8_t *)file.bytes;
        for (int changes = 1 + ns_random_below(&random, 3); changes > 0; changes--) {
            uint8_t *byte = &bytes[ns_random_below(&random, (int)file.size)];
            *byte = (uint8_t)(*byte >= '0' && *byte <= '9' ? '0' + ns_random_below(&random, 10)
                                                           : ns_random_below(&random, 256));
        }
        if (ns_random_chance(&random, 0.1)) {
            file.size = (size_t)ns_random_below(&random, (int)file.size);
            bytes[file.size] = '\0';
        }
        if (!try_model(&file, scratch(""), &error)) {
            assert_int_equal(error.fault, NS_FAULT_INPUT);
            assert_contains(error.message, file.path);
            refused++;
        }
        ns_arena_free(&arena);
    }
    assert_between(refused, tries / 4.0, tries - 1);
}

static void misbehave(const void *how, FILE *out)
{
    static void *volatile held;
    fputs("begun", out);
    if (ns_name_is(how, "crash")) {
        raise(SIGSEGV);
    } else if (ns_name_is(how, "grow")) {
        held = ns_allocate(1, 1 << 30);
    }
    for (volatile bool spins = ns_name_is(how, "spin"); spins && held == NULL;) {
    }
}

TEST(a_child_that_crashes_grows_or_spins_only_fails)
{
    NsArena arena = {0};
    NsFile output;
    NsError error;
    assert_false(
        ns_run_in_child(&arena, &(NsChildJob){misbehave, "crash", 64, 1}, &output, &error));
    assert_string_equal(error.message, "crashed");
    assert_false(ns_run_in_child(&arena, &(NsChildJob){misbehave, "grow", 64, 1}, &output, &error));
    assert_false(ns_run_in_child(&arena, &(NsChildJob){misbehave, "spin", 64, 1}, &output, &error));
    assert_contains(error.message, "limit of 1 s");
    signal(SIGCHLD, SIG_IGN);
    assert_false(
        ns_run_in_child(&arena, &(NsChildJob){misbehave, "crash", 64, 1}, &output, &error));
    assert_true(ns_run_in_child(&arena, &(NsChildJob){misbehave, "end", 64, 1}, &output, &error));
    signal(SIGCHLD, SIG_DFL);
    assert_string_equal((const char *)output.bytes, "begun");
    ns_arena_free(&arena);
}

#define PLAY "--mode", "trips", "--bots", "1", "--seconds", "10", "--repeats", "2", "-o"

TEST(a_run_keeps_what_it_excludes_and_notices_a_changed_buffer)
{
    const char *path =
        GLTF_WITH(FLOOR_NODE, "{'name': 'Floor', 'mesh': 0, 'children': [1, 2]},"
                              "{'mesh': 0, 'translation': [-10, 0, 5]},"
                              "{'name': 'Mist \\u001b[2J', 'mesh': 0, 'translation': [5, 1, 0]}");
    const Run info = navsweep("map", "info", path);
    assert_contains(info.out, "- Floor/Mist ");
    assert_null(strchr(info.out, '\x1b'));
    assert_int_equal(INFO("triangles", path, "--exclude", "Mist*"), 4);
    const char *database = scratch("excluded.db");
    assert_int_equal(navsweep("run", path, "--exclude", "Mist*", PLAY, database).status, 0);
    assert_int_equal(navsweep("replay", database, "--match", "1", "-o", scratch("a.html")).status,
                     0);
    assert_contains(navsweep("run", path, PLAY, database).err, "exclude");
    const char *scenario =
        write_json("s.json", "{'maps': [{'file': 'level.gltf', 'exclude': ['Mist*']}]}");
    assert_int_equal(navsweep("run", scenario, PLAY, scratch("same.db")).status, 0);
    assert_string_equal(query(database, "SELECT digest FROM matches ORDER BY id"),
                        query(scratch("same.db"), "SELECT digest FROM matches ORDER BY id"));
    assert_contains(navsweep("run", scenario, "--exclude", "Floor").err, "this is a scenario");
    assert_contains(navsweep("map", "info", "maps/tower.json", "--exclude", "a").err,
                    "has no nodes");
    assert_contains(navsweep("map", "info", path, "--exclude", "Fog").err, "no node \"Fog\"");
    char bytes[sizeof SQUARE];
    memcpy(bytes, &SQUARE, sizeof bytes);
    bytes[sizeof bytes - 1]++;
    write_bytes("level.bin", bytes, sizeof bytes);
    assert_contains(navsweep("replay", database, "--match", "1", "-o", scratch("a.html")).err,
                    "hash");
}

TEST(numbered_copies_are_listed_as_one_pattern_that_excludes_them)
{
    const char *obj = TWO_FLOORS;
    for (int i = 0; i < 30; i++) {
        obj = text_of("%so Bush[a] (%d)\nf 1 2 3\n", obj, i);
    }
    const char *path = write_text("wood.obj", obj);
    const char *pattern = "Bush\\[a] ([0-9]*)";
    assert_contains(navsweep("map", "info", path).out,
                    text_of("largest_nodes\n  - %s  triangles 30  nodes 30\n  - mesh ", pattern));
    assert_null(strstr(navsweep("map", "info", path, "--exclude", pattern).out, "Bush"));
}

TEST(a_large_level_shows_its_steps_unless_told_to_be_quiet)
{
    FILE *out = ns_allocated(fopen(scratch("large.obj"), "w"));
    fputs(TWO_FLOORS "o Dust\n", out);
    for (int i = 0; i < 200000; i++) {
        fputs("f 1 1 1\n", out);
    }
    fclose(out);
    assert_contains(navsweep("map", "info", scratch("large.obj")).err,
                    "large.obj: making solids\n");
    assert_null(strstr(navsweep("run", scratch("large.obj"), "-q", PLAY, scratch("large.db")).err,
                       "solids"));
    assert_null(strstr(navsweep("map", "info", GLTF_WITH(NULL)).err, "solids"));
}

TEST(real_files_load)
{
    const char *level = needed("../shared/data/gltf/level.glb");
    assert_int_equal(INFO("triangles", level), 1612);
    assert_int_equal(INFO("areas", level, "--mesh", needed("../shared/data/gltf/level.nav.glb")),
                     552);
    assert_int_equal(
        INFO("areas", needed("../shared/data/gltf/basic/navmesh.gltf"), "--geometry", "inferred"),
        17);
}

RUN_TESTS(CASE(each_kind_of_file_gives_its_floor_in_metres),
          CASE(an_fbx_with_z_up_keeps_its_axes_and_one_with_x_up_is_turned),
          CASE(transforms_nest_and_a_mirrored_instance_is_still_ground),
          CASE(quantized_positions_are_read), CASE(strips_fans_and_sparse_accessors_are_read),
          CASE(a_floor_that_faces_down_is_ground_only_if_it_is_double_sided),
          CASE(a_skinned_mesh_is_left_out_with_a_warning),
          CASE(damage_and_what_is_not_supported_are_refused_with_the_place),
          CASE(a_small_file_cannot_ask_for_too_much),
          CASE(no_reference_is_followed_out_of_the_folder),
          CASE(a_scenario_may_have_a_map_called_asset), CASE(damaged_files_are_read_or_refused),
          CASE(a_child_that_crashes_grows_or_spins_only_fails),
          CASE(a_run_keeps_what_it_excludes_and_notices_a_changed_buffer),
          CASE(numbered_copies_are_listed_as_one_pattern_that_excludes_them),
          CASE(a_large_level_shows_its_steps_unless_told_to_be_quiet), CASE(real_files_load))
