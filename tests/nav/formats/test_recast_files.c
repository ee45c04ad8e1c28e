#include <sys/stat.h>

#include "nav/base/random.h"
#include "tests/support/detour.h"
#include "tests/support/recast.h"

#define SETTINGS(radius, tile)                                                                     \
    "s 0.3 0.2 2 " radius " 0.9 45 8 20 12 1.3 6.000000 6 1 0 0 0 0 20.5 1 10 " tile "\n"

static NsHit drop_line(const NsMap *map, float x, float z)
{
    return ns_world_sweep(&map->world, ns_hull(0, 0, 0),
                          ns_frame_to_world(map->frame, ns_vec(x, 9, z)),
                          ns_frame_to_world(map->frame, ns_vec(x, -9, z)));
}

static uint64_t shape_of(const char *path, NsMapSource source)
{
    NsMap map;
    source.file = path;
    load_source(&map, source);
    uint64_t hash = (uint64_t)map.mesh.links.count;
    for (int i = 0; i < map.mesh.areas.count; i++) {
        hash = ns_hash_vec(hash, map.mesh.areas.items[i].centre);
    }
    ns_map_free(&map);
    return hash;
}

TEST(an_obj_reads_the_same_however_it_was_saved)
{
    const uint64_t plain = shape_of(write_text("plain.obj", TWO_FLOORS), (NsMapSource){0});
    const char *fancy = write_text(
        "fancy.txt",
        "\xEF\xBB\xBF# saved by a tool\r\nmtllib absent.mtl\r\n\r\no West floor\r\n"
        "v 0 0 0 1\r\n\tv  0.0e0 +0 10 0.5 0.5 0.5\r\nv 10 0 10 # a corner\r\nv 10 0 0\r\n"
        "vt 0 0\r\nvn 0 1 0\r\nusemtl a\r\ns off\r\nf 1/1/1 2//1 \\\r\n 3/1 4\r\ng east\r\n"
        "v 10.5 0 0\r\nv 10.5 0 10\r\nv 20.5 0 10\r\nv 20.5 0 0\r\nl 1 2\r\nf -4 -3 -2 -1");
    assert_int_equal(shape_of(fancy, (NsMapSource){0}), plain);
    const char *halves = write_text("halves.obj", "v 0 0 0\nv 0 -20 0\nv 20 -20 0\nv 20 0 0\n"
                                                  "v 21 0 0\nv 21 -20 0\nv 41 -20 0\nv 41 0 0\n"
                                                  "f 1 2 3 4\nf 5 6 7 8\n");
    assert_int_equal(shape_of(halves, (NsMapSource){.scale = 0.5f, .up = NS_UP_Z}), plain);
    assert_contains(map_error(halves), "its up axis seems to be z");
    NsMap map;
    load_map(&map, fancy);
    assert_string_equal(map.world.infos.items[drop_line(&map, 5, 3).solid].name, "West floor");
    assert_string_equal(map.world.infos.items[drop_line(&map, 15, 3).solid].name, "east");
    ns_map_free(&map);
}

TEST(a_concave_face_does_not_fill_its_notch)
{
    NsMap map;
    load_map(&map, write_text("ell.obj", "v 0 0 20\nv 10 0 20\nv 10 0 10\nv 20 0 10\nv 20 0 0\n"
                                         "v 0 0 0\nf 2 3 4 5 6 1\n"));
    assert_false(ns_hit_something(drop_line(&map, 13, 13)));
    assert_true(area_near(&map, 5, 0, 15) && area_near(&map, 15, 0, 5) && area_near(&map, 5, 0, 5));
    ns_map_free(&map);
}

TEST(faults_in_text_files_name_the_line)
{
    write_text("floors.obj", TWO_FLOORS);
    write_text("broken.obj", "v 0 0 0\nf 1 1\n");
    static const char *const CASES[][2] = {
        {TWO_FLOORS "f 1 2 9\n", "line 11: the face uses vertex 9, but 8 come before it"},
        {TWO_FLOORS "f 1 2 0\n", "line 11: the face uses vertex 0"},
        {TWO_FLOORS "f 1 2 -9\n", "line 11: the face uses vertex -9"},
        {TWO_FLOORS "f 1 2 3.5\n", "line 11: corner 3 of the face is not a vertex number"},
        {TWO_FLOORS "f 1 2", "line 11: a face needs 3 corners"},
        {TWO_FLOORS "v 1 nan 2\n", "line 11"},
        {TWO_FLOORS "v 1 2", "line 11: the file ends before its z"},
        {TWO_FLOORS "surf 0 1 0 1 1 2 3 4\n", "curved surfaces are not supported"},
        {"v 0 0 0\n", "ends without a face"},
        {"v 0 0 0\nv 0 0 1\nv 1 0 1\nf 1 2 3\n", "are its scale and up axis right?"},
        {"f absent.obj\n", "line 1: absent.obj is not beside this file"},
        {"f broken.obj\n", "broken.obj: line 2: a face needs 3 corners"},
        {"f floors.obj\nf floors.obj\n", "line 2: this is a second OBJ"},
        {"f floors.obj\ns 0 0.2\n", "line 2: its cell size is 0"},
        {"f floors.obj\ns 0.3 0.2 2\n", "line 2: the line ends before its agent radius"},
        {"f floors.obj\nv 13 1 0 1\n", "line 2"},
        {"f floors.obj\nv 3 1 0 1\n0 0 0\n", "truncated?"},
        {"f floors.obj\nx 1\n", "line 2: expected a record"},
    };
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        assert_contains(map_error(write_text("bad", CASES[i][0])), CASES[i][1]);
    }
}

/* A link across the gap, one that misses the mesh, a disabled one, a hole and a pond. */
static const char *write_gset(void)
{
    mkdir(scratch("Meshes"), 0700);
    write_text("Meshes/level one.obj", TWO_FLOORS);
    return write_text(
        "Meshes/level.gset",
        "f Meshes\\level one.obj\r\n" SETTINGS(
            "1.2", "32.000000") "c 8 0 5  12.5 0 5  0.6 0 5 8\r\nc 8 0 3  40 0 3  0.6 1 5 8\r\n"
                                "c 8 0 7  12.5 0 7  0.6 1 5 16\r\n"
                                "v 4 0 -1 1\r\n3 0 3\r\n5 0 3\r\n5 0 5\r\n3 0 5\r\n"
                                "v 3 1 -1 1\r\n14 0 3\r\n18 0 3\r\n18 0 7\r\n");
}

TEST(a_gset_brings_its_settings_links_and_volumes)
{
    NsMap map;
    const char *path = write_gset();
    load_map(&map, path);
    assert_null(area_near(&map, 1.1f, 0, 5));
    assert_non_null(area_near(&map, 2, 0, 7));
    assert_null(area_near(&map, 4, 0, 4));
    assert_int_not_equal(area_near(&map, 17, 0, 4)->id, area_near(&map, 14, 0, 6)->id);
    assert_int_equal(map.facts.one_way_links, 1);
    assert_int_equal(map.warnings.count, 2);
    assert_contains(map.warnings.items[0], "a radius of 1.2 m, but the agent's is 0.6 m");
    assert_contains(map.warnings.items[1], "1 of its off-mesh links end off the mesh");
    const uint64_t hash = map.hash;
    ns_map_free(&map);

    NsMapSource source = {.file = path};
    ns_bake_set(&source.bake, NS_BAKE_AGENT_RADIUS_U, 9.6f);
    write_text("Meshes/level one.obj", TWO_FLOORS "# edited\n");
    load_source(&map, source);
    assert_non_null(area_near(&map, 1.1f, 0, 5));
    assert_int_not_equal(map.hash, hash);
    ns_map_free(&map);
}

TEST(the_sample_meshes_join_up_as_in_detour)
{
    const char *narrow = recast_sample("dungeon_all_tiles_navmesh_32bit.bin");
    const char *wide = recast_sample("dungeon_all_tiles_navmesh.bin");
    const float origin[3] = {0};
    NsMap map;
    load_source(&map, (NsMapSource){.file = wide, .geometry = recast_sample("dungeon.obj")});
    assert_int_equal(map.facts.areas, 143);
    assert_int_equal(map.facts.links, ask_detour(narrow, origin, origin).joined_pairs);
    assert_int_equal(map.facts.one_way_links + map.warnings.count, 0);
    ns_map_free(&map);
    assert_int_equal(shape_of(narrow, (NsMapSource){0}), shape_of(wide, (NsMapSource){0}));
    assert_contains(map_error(recast_sample("dungeon_all_tiles_tilecache.bin")), "tile cache");
}

static NsFile saved_mset(NsArena *arena)
{
    NsFile file;
    NsError error;
    assert_int_equal(navsweep("map", "bake", write_gset(), "-o", scratch("saved.bin")).status, 0);
    assert_true(ns_file_read(arena, scratch("saved.bin"), &file, &error));
    return file;
}

static const char *patched(const NsFile *file, size_t offset, const char *bytes, size_t size)
{
    uint8_t *copy = memcpy(NS_NEW(uint8_t, file->size), file->bytes, file->size);
    memcpy(copy + offset, bytes, size);
    const char *path = write_bytes("patched.bin", copy, file->size);
    free(copy);
    return path;
}

TEST(faults_in_an_mset_name_the_byte)
{
    NsArena arena = {0};
    const NsFile file = saved_mset(&arena);
    const size_t tile = 48;
    const size_t polygon = tile + 100 + 12 * (size_t)file.bytes[tile + 28];
    const struct {
        size_t offset;
        const char *bytes, *message;
    } cases[] = {{0, "MSET", "byte 0: header: big-endian"},
                 {4, "\x02\x88", "byte 4: header: version 0x8802 is recast4j's own"},
                 {11, "\x7F", "byte 8: header: lists"},
                 {tile, "X", "byte 48: tile 1: it does not start as a Detour tile does"},
                 {tile + 4, "\x07\x88", "0x8807, which is recast4j's own,"},
                 {tile + 24, "\x20", "byte 48: tile 1: its counts need"},
                 {tile + 63, "\x44", "give the right scale or profile"},
                 {tile + 103, "\x60", "byte 148: tile (0, 0): polygon 0: a vertex is more than"},
                 {polygon + 5, "\x7F", "polygon 0: its vertex is 325"},
                 {polygon + 17, "\x7F", "polygon 0: its neighbour"},
                 {polygon + 30, "\x07", "its corner count is 7"}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        assert_contains(
            map_error(patched(&file, cases[i].offset, cases[i].bytes, strlen(cases[i].bytes))),
            cases[i].message);
    }
    NsMap map;
    load_map(&map, patched(&file, polygon + 4, "\x02", 1));
    assert_contains(map.warnings.items[0], "1 of its polygons are concave or folded over");
    ns_map_free(&map);
    load_map(&map, patched(&file, polygon + 28, "\x11", 1));
    assert_int_equal(map.mesh.areas.count, map.facts.areas - 1);
    assert_int_equal(map.mesh.areas.items[0].id, 2);
    assert_contains(map.warnings.items[0], "1 of its polygons");
    ns_map_free(&map);

    NsError error;
    const char *high = write_text("high.obj", "v 0 9 0\nv 0 9 30\nv 30 9 0\nf 1 2 3\n");
    assert_false(try_load(&map, &(NsMapSource){.file = high, .mesh = file.path}, &error));
    assert_contains(error.message, "none of it lies on the ground");
    ns_arena_free(&arena);
}

/* Returns how many of the damaged copies were refused. */
static int load_damaged(const NsFile *file, const char *name, int copies, const char *alphabet)
{
    NsRandom random = ns_random_seeded(file->size);
    int refused = 0;
    for (int i = 0; i < copies; i++) {
        uint8_t *copy = memcpy(NS_NEW(uint8_t, file->size), file->bytes, file->size);
        for (int k = 0; k <= i % 3; k++) {
            const int value = ns_random_below(&random, alphabet ? (int)strlen(alphabet) : 256);
            copy[ns_random_below(&random, (int)file->size)] = alphabet ? alphabet[value] : value;
        }
        const size_t size = i % 5 ? file->size : (size_t)ns_random_below(&random, (int)file->size);
        const char *path = write_bytes(name, copy, size);
        NsMap map;
        NsError error;
        if (try_load(&map, &(NsMapSource){.file = path}, &error)) {
            assert_true(map.mesh.areas.count > 0);
            ns_map_free(&map);
        } else {
            assert_contains(error.message, path);
            refused++;
        }
        free(copy);
    }
    return refused;
}

TEST(damaged_files_are_refused_or_read_and_never_crash)
{
    NsArena arena = {0};
    NsFile file = saved_mset(&arena);
    NsError error;
    assert_between(load_damaged(&file, "damaged.bin", 1000, NULL), 200, 950);
    assert_true(ns_file_read(&arena, write_gset(), &file, &error));
    assert_between(load_damaged(&file, "Meshes/damaged.gset", 300, "0159-. \n\\vc"), 60, 290);
    assert_true(ns_file_read(&arena, scratch("Meshes/level one.obj"), &file, &error));
    assert_between(load_damaged(&file, "damaged.obj", 200, "0159-./ \n\\vf"), 40, 195);
    ns_arena_free(&arena);
}

RUN_TESTS(CASE(an_obj_reads_the_same_however_it_was_saved),
          CASE(a_concave_face_does_not_fill_its_notch), CASE(faults_in_text_files_name_the_line),
          CASE(a_gset_brings_its_settings_links_and_volumes),
          CASE(the_sample_meshes_join_up_as_in_detour), CASE(faults_in_an_mset_name_the_byte),
          CASE(damaged_files_are_refused_or_read_and_never_crash))
