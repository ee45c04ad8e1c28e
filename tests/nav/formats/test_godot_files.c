/* Godot's files: their syntax, their references, their meshes, and how bad ones are refused. */
#include <unistd.h>
#include <zstd.h>

#include "nav/formats/godot/document.h"
#include "tests/support/godot.h"

#define SAMPLES "../shared/data/godot/"

static NsMap map;

static void load(NsMapSource source)
{
    ns_map_free(&map);
    load_source(&map, source);
}

static void load_scene(const char *sections)
{
    load((NsMapSource){.file = write_scene("level.tscn", sections)});
}

static const char *scene_error(const char *sections)
{
    return map_error(write_scene("bad.tscn", sections));
}

/* From the square at the origin, to one that is mostly beyond x = 4. */
static int links_across(bool eastward)
{
    int count = 0;
    for (int i = 0; i < map.mesh.links.count; i++) {
        const NsLink *link = &map.mesh.links.items[i];
        const bool starts_west = ns_mesh_area(&map.mesh, link->from)->centre.x < 4 * 32;
        const bool ends_west = ns_mesh_area(&map.mesh, link->to)->centre.x < 4 * 32;
        count += starts_west == eastward && ends_west != eastward;
    }
    return count;
}

/* Scenes are laid out by hand, a node to a line. */
// clang-format off
TEST(a_scene_brings_its_own_mesh_and_agent)
{
    const char *path = write_scene("level.tscn", SQUARE_MESH "agent_radius = 0.3\n" FLOOR
        REGION("R"));
    const NsAgentSizes sizes = ns_map_agent_sizes(&(NsMapSource){.file = path});
    assert_true(sizes.radius_m == 0.3f && sizes.height_m == 1.5f && sizes.step_m == 0.25f &&
                sizes.slope_degrees == 45);
    load((NsMapSource){.file = path});
    assert_false(map.inferred);
    assert_int_equal(map.facts.areas, 2);
    assert_near(map.mesh.areas.items[0].centre.z, 0, 0.1);
    load((NsMapSource){.file = path, .mesh = NS_MESH_BAKED});
    assert_null(map.mesh_path);
    assert_true(map.facts.bounds.min.x < -8 * 32);
    load((NsMapSource){.file = path, .geometry = NS_GEOMETRY_INFERRED});
    assert_true(map.inferred);
}

TEST(an_empty_mesh_is_baked_and_a_lone_one_gets_walls)
{
    load_scene(INTERNAL("mesh", "NavigationMesh") "cell_size = 0.125\n" FLOOR REGION("R"));
    assert_null(map.mesh_path);
    assert_true(map.bake.values[NS_BAKE_CELL_U] == 4 &&
                map.bake.values[NS_BAKE_FILTER_LEDGES] == 0);
    load_scene(SQUARE_MESH INTERNAL("m", "BoxMesh") ROOT REGION("R")
               NODE("Target", "MeshInstance3D", ".") AT(9, 0, 0) "mesh = SubResource('m')");
    assert_true(map.has_made_up_walls);
    assert_int_equal(map.facts.areas, 2);
}

TEST(regions_join_within_the_margin)
{
    static const struct {
        const char *properties;
        bool joins;
    } CASES[] = {{AT(4, 0, 0), true},        {AT(4, 0, 1), true},
                 {AT(4.2, 0, 1), true},      {AT(3.9, 0, 1), true},
                 {AT(4.3, 0, 0), false},     {AT(4.2, 0, 0) "use_edge_connections = false", false},
                 {AT(4, 0, 0) "enabled = false", false},
                 {AT(4, 0, 0) "navigation_layers = 2", false}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        load_scene(text_of(SQUARE_MESH FLOOR REGION("A") REGION("B") "%s", CASES[i].properties));
        assert_int_equal(links_across(true), CASES[i].joins);
        assert_int_equal(links_across(false), CASES[i].joins);
        assert_true(!CASES[i].joins || map.facts.links == 6 + 2 * (map.facts.areas - 4));
    }
}

TEST(links_reach_the_mesh_from_a_metre_away)
{
#define LINKED(end) SQUARE_MESH FLOOR REGION("A") REGION("B") AT(6, 0, 0) \
    NODE("L", "NavigationLink3D", ".") AT(5, 1.2, 2) "start_position = Vector3(-1.5, 0, 0)\n" \
    "end_position = Vector3(" #end ", 0, 0)\n"
    load_scene(LINKED(0.5));
    assert_true(links_across(true) == 1 && links_across(false) == 1);
    load_scene(LINKED(1.5) "bidirectional = false");
    assert_true(links_across(true) == 1 && links_across(false) == 0);
    load_scene(LINKED(1.5) "enabled = false");
    assert_int_equal(links_across(true), 0);
    load_scene(LINKED(9));
    assert_contains(lines_of(map.warnings), "1 of its off-mesh links end off the mesh");
}

TEST(a_lone_mesh_takes_its_regions_place)
{
    const char *mesh = write_in_project(
        "new.tres", "[gd_resource type='NavigationMesh' format=3]\n[resource]\n"
                    "vertices = PackedVector3Array(0, 0, 0, 3, 0, 0, 0, 0, 3)\n"
                    "polygons = [PackedInt32Array(0, 1, 2)]\n");
    const char *scene = write_scene("level.tscn", SQUARE_MESH FLOOR REGION("R") AT(5, 0, 0));
    load((NsMapSource){scene, .mesh = mesh});
    assert_int_equal(map.facts.areas, 1);
    assert_near(map.mesh.areas.items[0].centre.x, 6 * 32, 0.1);
    NsError error;
    ns_map_free(&map);
    write_scene("level.tscn", SQUARE_MESH FLOOR REGION("A") REGION("B") AT(4, 0, 0));
    assert_false(try_load(&map, &(NsMapSource){scene, .mesh = mesh}, &error));
    assert_contains(error.message, "the scene has 2 regions");
}

TEST(every_kind_of_value_is_read_past)
{
    load_scene(SQUARE_MESH FLOOR REGION("R") "; a comment\r\n"
               "[node name='a \\'b\\' ]' type='Node' parent='.' groups=['x'] unique_id=12\n"
               " node_paths=PackedStringArray('t')]\n"
               "t = NodePath('../R:x')\nname = &'n'\ntext = 'two\n[node] lines \\\\ \\u00e9'\n"
               "'odd key=' = [inf, -inf, inf_neg, nan, null, 1e-05, {1: Color(0, 0, 0, 1)},]\n"
               "list = Array[SubResource('mesh')]([])\nmap = Dictionary[int, String]({1: 'a'})\n"
               "event = Object(InputEventKey,'device':-1,'script':null)\n"
               "0:0/0 = PackedVector2Array()\nmetadata/a b = Callable()\n"
               "[connection signal='a' from='.' to='.' method='b' binds= [1]]\n");
    assert_int_equal(map.facts.areas, 2);
}

TEST(damage_is_refused_with_its_line)
{
    static const char *const CASES[][2] = {
        {ROOT "a = Vector3(1, 2", "line 3: the file ends where"},
        {ROOT "a = 'open\n\n", "line 3: the text that starts here has no closing quote"},
        {ROOT "<<<<<<< HEAD\n", "line 3: this is an unresolved merge conflict"},
        {ROOT "a = SubResource('x')", "line 3: SubResource(\"x\") is not declared"},
        {ROOT "a = Vector3(1, x, 2)", "line 3: expected a number"},
        {ROOT ROOT, "line 3: a scene's first node, and no other"},
        {"", "line 1: this is not a scene with a node in it"},
        {ROOT, "line 2: the scene has no static collision shape and draws no level"},
        {SQUARE_MESH "polygons = [PackedInt32Array(0, 1, 4)]\n" FLOOR REGION("R"),
         "line 2: NavigationMesh: polygon 0 uses vertex 4, but there are 4"},
        {INTERNAL("s", "BoxShape3D") "size = Vector3(nan, 1, 1)\n" ROOT BODY("A", "", "s"),
         "line 2: BoxShape3D: a position is not a finite number"},
        {INTERNAL("s", "HeightMapShape3D") "map_width = 9999\nmap_depth = 9999\n" ROOT BODY("A", "",
            "s"),
         "over the limit of 2000000 triangles"},
    };
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        assert_contains(scene_error(CASES[i][0]), CASES[i][1]);
    }
    char deep[1000] = "";
    assert_contains(scene_error(text_of(ROOT "a = %s", (char *)memset(deep, '[', sizeof deep - 1))),
                    "nested more than 64 deep");
    assert_contains(map_error(write_json("old.tscn", "[gd_scene load_steps=2 format=2]\n" ROOT)),
                    "old.tscn: line 1: this file is from Godot 3");
}

TEST(loops_and_bombs_are_refused)
{
    write_scene("loop.tscn", EXTERNAL("1", "res://bad.tscn") ROOT INSTANCE("A", ".", "1"));
    assert_contains(scene_error(EXTERNAL("1", "res://loop.tscn") FLOOR INSTANCE("A", ".", "1")),
                    "bad.tscn: line 2: \"res://loop.tscn\" includes itself");
    const char *path = write_scene("0.tscn", INTERNAL("s", "HeightMapShape3D")
                                   "map_width = 99\nmap_depth = 99\n" ROOT BODY("A", "", "s"));
    for (int i = 1; i <= 30; i++) {
        path = write_scene(text_of("%d.tscn", i),
                           text_of(EXTERNAL("1", "res://%d.tscn") ROOT INSTANCE("A", ".", "1")
                                       INSTANCE("B", ".", "1"), i - 1));
    }
    NsError error;
    ns_map_free(&map);
    assert_contains(map_error(scratch("game/10.tscn")), "past the limit of 2000000 triangles");
    assert_false(try_load(&map, &(NsMapSource){.file = path, .mesh = NS_MESH_BAKED}, &error));
    assert_contains(error.message, "the scene passes the limit of 500000 nodes");
}

TEST(no_reference_leaves_the_project)
{
    const char *outside = write_json("outside.tscn", "[gd_scene format=3]\n" FLOOR);
    write_scene("level.tscn", FLOOR);
    assert_int_equal(symlink(outside, scratch("game/link.tscn")), 0);
    const char *const paths[] = {"res://../outside.tscn", "../outside.tscn", outside,
                                 "res://link.tscn",       "user://level.tscn"};
    for (int i = 0; i < NS_COUNT_OF(paths); i++) {
        assert_contains(scene_error(text_of(EXTERNAL("1", "%s") FLOOR INSTANCE("A", ".", "1"),
            paths[i])),
                        text_of("line 2: \"%s\" is outside the project", paths[i]));
    }
}

TEST(a_missing_scene_is_an_error_until_it_is_excluded)
{
    assert_contains(scene_error(EXTERNAL("1", "res://gone.tscn") SQUARE_MESH FLOOR REGION("R")
                                INSTANCE("Props", "R", "1")),
                    "\"res://gone.tscn\" is missing. If that is no part of the level, give "
                    "--exclude \"R/Props\"");
    const NsMapSource without = {scratch("game/bad.tscn"), .excluded = NS_NAMES("R/Props")};
    assert_true(ns_map_agent_sizes(&without).radius_m == 0.5f);
    load(without);
    assert_int_equal(map.facts.areas, 2);
    load_scene(EXTERNAL("1", "res://gone.glb") SQUARE_MESH FLOOR REGION("R") INSTANCE("Look",
        "Floor", "1"));
    assert_contains(lines_of(map.unmodelled), "its model cannot be read");
}

TEST(a_uid_finds_a_file_that_has_moved_and_every_file_is_hashed)
{
    const char *part = "[gd_scene format=3 uid='uid://b2x']\n" SQUARE_MESH FLOOR REGION("R");
    write_in_project("new/place.tscn", part);
    write_scene("stale.tscn", ROOT);
    write_in_project("project.godot",
        "config_version=5\n[application]\nrun/main_scene='uid://b2x'\n");
    load((NsMapSource){.file = scratch("game")});
    assert_string_equal(map.name, "place");
    const char *const fields[] = {"path='res://gone.tscn'", "path='res://stale.tscn'", ""};
    for (int i = 0; i < NS_COUNT_OF(fields); i++) {
        load_scene(text_of("[ext_resource uid='uid://b2x' %s id='1']\n" ROOT INSTANCE("A", ".",
            "1"),
                           fields[i]));
        assert_int_equal(map.facts.areas, 2);
    }
    const uint64_t hash = map.hash;
    write_in_project("new/place.tscn", text_of("%s" AT(1, 0, 0), part));
    load((NsMapSource){.file = scratch("game/level.tscn")});
    assert_true(map.hash != hash);
}
// clang-format on

typedef struct Bytes {
    uint8_t data[2048];
    size_t size;
} Bytes;

static void put(Bytes *out, const void *bytes, size_t size)
{
    memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

#define PUT(out, Type, ...) put(out, (Type[]){__VA_ARGS__}, sizeof(Type[]){__VA_ARGS__})
#define WORDS(out, ...) PUT(out, uint32_t, __VA_ARGS__)

static void put_text(Bytes *out, const char *text)
{
    WORDS(out, (uint32_t)strlen(text) + 1);
    put(out, text, strlen(text) + 1);
}

static void put_texts(Bytes *out, const char *const *texts)
{
    WORDS(out, (uint32_t)ns_text_count(texts));
    while (*texts != NULL) {
        put_text(out, *texts++);
    }
}

static void put_key(Bytes *out, const char *key)
{
    WORDS(out, 5);
    put_text(out, key);
}

/* A binary scene of a root and a region, which holds a mesh of one triangle and is raised by 2 m.
 * Offsets count from `start`, where the header is to go. */
static Bytes binary_scene(uint32_t start, uint32_t major)
{
    Bytes out = {.size = start};
    WORDS(&out, 0, 0, major, 3, 6);
    put_text(&out, "PackedScene");
    WORDS(&out, 0, 0, 3, 77, 0);
    out.size += 44;
    put_texts(&out, NS_NAMES("vertices", "polygons", "_bundled"));
    WORDS(&out, 0, 2);
    const size_t table = out.size;
    WORDS(&out, 0, (uint32_t)table + 24, 0, 0, 0, 0);
    put_text(&out, "NavigationMesh");
    WORDS(&out, 2, 0, 35, 3);
    PUT(&out, float, 0, 0, 0, 6, 0, 0, 0, 0, 6);
    WORDS(&out, 1, 30, 1, 32, 3, 0, 1, 2);
    memcpy(out.data + table + 16, &out.size, 4);
    put_text(&out, "PackedScene");
    WORDS(&out, 1, 2, 26, 4);
    put_key(&out, "names");
    WORDS(&out, 34);
    put_texts(&out, NS_NAMES("Node3D", "NavigationRegion3D", "navigation_mesh", "transform"));
    put_key(&out, "variants");
    WORDS(&out, 30, 2, 24, 2, 0, 17);
    PUT(&out, float, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0);
    put_key(&out, "node_count");
    WORDS(&out, 3, 2);
    put_key(&out, "nodes");
    WORDS(&out, 32, 18, ~0u, ~0u, 0, 0, ~0u, 0, 0, 0, 0, 1, 1, ~0u, 2, 2, 0, 3, 1, 0);
    memcpy(out.data, "RSRC", start);
    return out;
}

static Bytes compressed(Bytes plain, uint32_t block)
{
    Bytes out = {"RSCC", 4};
    WORDS(&out, 2, block, (uint32_t)plain.size);
    out.size += 4 * (plain.size / block + 1);
    for (size_t i = 0; i <= plain.size / block; i++) {
        const size_t left = plain.size - i * block;
        const size_t size = ZSTD_compress(out.data + out.size, sizeof out.data - out.size,
                                          plain.data + i * block, left < block ? left : block, 1);
        memcpy(out.data + 16 + 4 * i, &size, 4);
        out.size += size;
    }
    return out;
}

TEST(binary_scenes_are_read_whole_or_refused)
{
    const Bytes files[] = {binary_scene(4, 4), compressed(binary_scene(0, 4), 256)};
    for (int i = 0; i < NS_COUNT_OF(files); i++) {
        load(
            (NsMapSource){.file = write_bytes(text_of("%d.scn", i), files[i].data, files[i].size)});
        assert_int_equal(map.facts.areas, 1);
        assert_near(map.mesh.areas.items[0].centre.z, 64, 0.1);
    }
    for (int i = 0; i < NS_COUNT_OF(files); i++) {
        for (size_t size = 4; size < files[i].size; size += 3) {
            assert_contains(map_error(write_bytes("cut.scn", files[i].data, size)),
                            "cut.scn: byte ");
        }
    }
    Bytes mixed = files[0];
    mixed.data[28] = 'p';
    assert_contains(map_error(write_bytes("mixed.scn", mixed.data, mixed.size)),
                    "not the header's");
    const Bytes old = binary_scene(4, 3);
    assert_contains(map_error(write_bytes("old.scn", old.data, old.size)), "is from Godot 3");
    assert_contains(map_error(write_bytes("huge.res", "RSCC\2\0\0\0\0\20\0\0\0\0\0\177", 16)),
                    "byte 12: compression: it unpacks to more than the limit");
}

TEST(another_scene_can_be_an_arms_mesh)
{
    const char *old =
        write_scene("old.tscn", SQUARE_MESH FLOOR REGION("A") REGION("B") AT(4, 0, 0));
    const char *new = write_scene("new.tscn", SQUARE_MESH FLOOR REGION("A"));
    const Run run = navsweep("run", old, "--try-mesh", new, "--mode", "trips", "--bots", "1",
                             "--seconds", "5", "--repeats", "2", "-o", scratch("run.db"));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "worse");
}

TEST(real_projects_load)
{
    static const struct {
        const char *path;
        int polygons;
        bool is_inferred;
    } REAL[] = {{"navigation/project.godot", 137, false},
                {"navigation/navmesh.res", 137, true},
                {"navmesh-compressed.res", 137, true},
                {"platforms/main.tscn", 62, false}};
    for (int i = 0; i < NS_COUNT_OF(REAL); i++) {
        load((NsMapSource){.file = needed(text_of(SAMPLES "%s", REAL[i].path))});
        assert_int_equal(map.facts.areas, REAL[i].polygons);
        assert_int_equal(map.inferred, REAL[i].is_inferred);
        assert_int_equal(map.unmodelled.count, 0);
    }
    NsFile file;
    NsError error;
    NsGodotResource main;
    assert_true(ns_file_read(&map.arena, SAMPLES "navigation/navmesh.res", &file, &error) &&
                ns_godot_peek(&map.arena, &file, &main));
    assert_true(main.uid == ns_godot_uid("uid://ii7ckx3dvrs2"));
}

RUN_TESTS(CASE(a_scene_brings_its_own_mesh_and_agent),
          CASE(an_empty_mesh_is_baked_and_a_lone_one_gets_walls),
          CASE(regions_join_within_the_margin), CASE(links_reach_the_mesh_from_a_metre_away),
          CASE(a_lone_mesh_takes_its_regions_place), CASE(every_kind_of_value_is_read_past),
          CASE(damage_is_refused_with_its_line), CASE(loops_and_bombs_are_refused),
          CASE(no_reference_leaves_the_project),
          CASE(a_missing_scene_is_an_error_until_it_is_excluded),
          CASE(a_uid_finds_a_file_that_has_moved_and_every_file_is_hashed),
          CASE(binary_scenes_are_read_whole_or_refused), CASE(another_scene_can_be_an_arms_mesh),
          CASE(real_projects_load))
