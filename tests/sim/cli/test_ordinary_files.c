/* Files that are compressed, spelt in another Unicode form, or in a format that we do not read. */
#include <string.h>

#include "nav/base/compressed.h"
#include "nav/base/names.h"
#include "nav/base/random.h"
#include "nav/base/unicode.h"
#include "tests/support/nav_writer.h"
#include "tests/support/plugins.h"
#include "tests/support/vbsp_writer.h"
#include "tests/support/writing.h"

#include <archive_entry.h>

#define NFC "caf\xC3\xA9"
#define NFD "cafe\xCC\x81"

static const NavFile YARD = {
    .areas = {{-400, -200, 8, 200, .east = 2}, {8, -200, 400, 200, .west = 1}}};

static const char FLOOR[] = "{'solids': [{'min': [0, 0, -16], 'max': [512, 512, 0]}]}";

static const char *compress(const char *name, const void *bytes, size_t size)
{
    make_folders(name);
    struct archive *out = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_write_add_filter_by_name(out, ns_ends_with(name, ".gz") ? "gzip" : "bzip2");
    archive_write_set_format_raw(out);
    assert_int_equal(archive_write_open_filename(out, scratch(name)), ARCHIVE_OK);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(out, entry);
    assert_int_equal(archive_write_data(out, bytes, size), size);
    archive_entry_free(entry);
    archive_write_free(out);
    return scratch(name);
}

static const char *digests_of(const char *map)
{
    const char *results = scratch("digests.db");
    const Run run = navsweep("run", map, "--mode", "trips", "--bots", "1", "--seconds", "3",
                             "--repeats", "1", "--arms", "master", "--force", "-q", "-o", results);
    assert_int_equal(run.status, 0);
    return text_of("%s%s", query(results, "SELECT name, hash, geometry FROM maps"),
                   query(results, "SELECT digest FROM matches ORDER BY digest"));
}

TEST(either_half_may_be_compressed_and_plays_the_same)
{
    const Blob *bsp = vbsp_blob(&(VbspFile){0});
    const NavBytes nav = nav_bytes(&YARD);
    const char *from_bsp = (write_nav("yard.nav", &YARD), digests_of(write_blob("yard.bsp", bsp)));
    const char *from_nav = digests_of(scratch("yard.nav"));
    assert_contains(from_nav, "|real");
    assert_null(strstr(from_nav, "error"));
    for (const char *const *ending = NS_NAMES("bz2", "gz"); *ending != NULL; ending++) {
        const char *packed_bsp =
            compress(text_of("a%s/yard.bsp.%s", *ending, *ending), bsp->bytes, bsp->size);
        const char *packed_nav =
            compress(text_of("b%s/yard.nav.%s", *ending, *ending), nav.bytes, nav.size);
        const char *plain_nav = write_nav(text_of("a%s/yard.nav", *ending), &YARD);
        const char *plain_bsp = write_blob(text_of("b%s/yard.bsp", *ending), bsp);
        assert_string_equal(digests_of(packed_bsp), from_bsp);
        assert_string_equal(digests_of(plain_bsp), from_bsp);
        assert_string_equal(digests_of(packed_nav), from_nav);
        assert_string_equal(digests_of(plain_nav), from_nav);
    }
    const char *json = read_text("maps/door-leaf.json");
    assert_string_equal(digests_of(compress("door-leaf.json.gz", json, strlen(json))),
                        digests_of("maps/door-leaf.json"));
}

TEST(damaged_compression_never_gives_other_bytes)
{
    const NavBytes nav = nav_bytes(&YARD);
    NsRandom random = ns_random_seeded(1);
    NsArena arena = {0};
    NsError error;
    for (const char *const *name = NS_NAMES("a.nav.bz2", "a.nav.gz"); *name != NULL; name++) {
        NsFile whole;
        NsFile read;
        assert_true(ns_file_read(&arena, compress(*name, nav.bytes, nav.size), &whole, &error));
        for (size_t at = 4; at < whole.size; at++) {
            assert_contains(map_error(write_bytes(*name, whole.bytes, at)), "truncated");
            uint8_t *bytes = (uint8_t *)ns_file_copy(&arena, &whole).bytes;
            bytes[at] ^= (uint8_t)(1 << ns_random_below(&random, 8));
            if (ns_file_read_uncompressed(&arena, write_bytes(*name, bytes, whole.size), &read,
                                          &error)) {
                assert_int_equal(read.size, nav.size);
                assert_memory_equal(read.bytes, nav.bytes, nav.size);
            }
        }
    }
    ns_arena_free(&arena);
}

TEST(a_bomb_is_refused)
{
    enum { SIZE_BYTES = 4 << 20 };
    uint8_t *zeros = NS_NEW(uint8_t, SIZE_BYTES);
    assert_contains(map_error(compress("bomb.bsp.bz2", zeros, SIZE_BYTES)), "more than the limit");
    NsArena arena = {0};
    NsFile inner;
    NsError error;
    assert_true(ns_file_read(&arena, scratch("bomb.bsp.bz2"), &inner, &error));
    assert_contains(map_error(compress("bomb.bsp.bz2.gz", inner.bytes, inner.size)), "twice");
    ns_arena_free(&arena);
    free(zeros);
}

TEST(only_a_goldsrc_mesh_may_end_in_stray_bytes)
{
    NavFile file = YARD;
    file.version = 5;
    NavBytes nav = nav_bytes(&file);
    memset(nav.bytes + nav.size, 7, 90);
    const char *path = write_bytes("tail.nav", nav.bytes, nav.size + 90);
    const Run edit =
        navsweep("map", "edit", path, "--edit", "unlink:1:2", "-o", scratch("out.nav"));
    assert_int_equal(edit.status, 0);
    NsMap map;
    load_map(&map, scratch("out.nav"));
    assert_int_equal(map.facts.links, 1);
    assert_contains(vbsp_warnings(&map), "ignoring 90 stray bytes");
    ns_map_free(&map);

    /* An area that nothing links to, left out of the count. */
    const size_t count_at = (size_t)((uint8_t *)memchr(nav.bytes + 12, 2, 99) - nav.bytes);
    file.areas[2] = (NavArea){500, 0, 600, 100, .z = 0};
    nav = nav_bytes(&file);
    assert_int_equal(nav.bytes[count_at]--, 3);
    assert_contains(map_error(write_bytes("low.nav", nav.bytes, nav.size)), "bytes are left over");
    file.version = 9;
    nav = nav_bytes(&file);
    assert_contains(map_error(write_bytes("v9.nav", nav.bytes, nav.size + 9)), "are left over");
}

TEST(a_real_goldsrc_mesh_loads)
{
    NsMap map;
    load_map(&map, sample("../goldsrc/cs_militia.nav"));
    assert_int_equal(map.facts.areas, 1251);
    assert_int_equal(map.facts.links, 4614);
    assert_contains(vbsp_warnings(&map), "ignoring 2003 stray bytes");
    ns_map_free(&map);
}

TEST(a_path_is_found_in_any_mix_of_forms)
{
    make_folders(NFD "/" NFC "/x");
    const char *path = write_text(NFD "/" NFC "/" NFD, "text");
    NsArena arena = {0};
    for (int mix = 0; mix < 8; mix++) {
        const char *typed = scratch(
            text_of("%s//%s/%s", mix & 1 ? NFC : NFD, mix & 2 ? NFC : NFD, mix & 4 ? NFC : NFD));
        NsFile file;
        NsError error;
        assert_true(ns_file_read(&arena, typed, &file, &error));
        assert_true(ns_is_same_file(path, typed));
    }
    assert_string_equal(ns_path_on_disk(&arena, scratch(NFC "/new\xFF")), scratch(NFD "/new\xFF"));
    assert_false(ns_is_regular_file(scratch("cafe/" NFC "/" NFD)));
    /* Where a disk has both, each is itself. */
    assert_false(ns_is_same_file(write_text(NFD "/" NFC "/" NFC, "other"), path));
    ns_arena_free(&arena);
}

TEST(scenarios_runs_and_logs_take_either_form)
{
    write_blob("m" NFD "/" NFD ".bsp", vbsp_blob(&(VbspFile){0}));
    write_nav("m" NFD "/" NFC ".nav", &YARD);
    write_json("m" NFD "/o" NFD ".json", FLOOR);
    write_json("s.json",
               "{'mode': 'trips', 'bots': 1, 'seconds': 3, 'sweep': {'repeats': 1},"
               "'maps': [{'file': 'm" NFC "/" NFC ".bsp'}, 'm" NFC "/o" NFC ".json'],"
               "'arms': ['master', {'name': 'b', 'edits': {'" NFD "': ['mark:1:CROUCH']}}]}");
    const char *results = scratch("m" NFC "/r.db");
    assert_int_equal(navsweep("run", scratch("s.json"), "-q", "-o", results).status, 0);
    assert_string_equal(query(scratch("m" NFD "/r.db"), "SELECT name FROM maps ORDER BY name"),
                        NFC "\no" NFC "\n");
    assert_int_equal(navsweep("report", results, "--sphere", text_of("a=%s:0,0,0,99", NFD)).status,
                     0);
    assert_int_equal(run_in_shell("mv m" NFD " m" NFC), 0);
    assert_int_equal(navsweep("replay", results, "--match", "2").status, 0);

    write_text("log.csv", "arm,map,spawn,repeat,time_s,bot,kind\n"
                          "a," NFC ",0,0,9,,match_end\nb," NFD ",0,0,9,,match_end\n");
    assert_int_equal(navsweep("import", scratch("log.csv"), "-o", scratch("log.db")).status, 0);
    assert_string_equal(query(scratch("log.db"), "SELECT name FROM maps"), NFC "\n");
}

TEST(a_foreign_format_is_named_with_a_remedy)
{
    static const char *const FILES[][4] = {
        {"a", "BLENDER-v402", "Blender", ".glb"},
        {"b.BLEND", "\x28\xB5\x2F\xFD", "Blender", ".glb"},
        {"c", "%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n", "Unity scene", ".fbx"},
        {"d.unitypackage", "\x1F\x8B\x08", "Unity package", ".fbx"},
        {"e", "\xC1\x83\x2A\x9E", "Unreal level", ".fbx"},
        {"f.pak", "\1\2\3", "Unreal archive", ".fbx"},
        {"g.pak", "PACK....", "Quake", ".obj"},
        {"h", "GDPC\2", "Godot pack", ".tscn"},
        {"i.usdz", "PK\3\4", "USD", ".glb"},
        {"j.dae", "<?xml version=\"1.0\"?>", "COLLADA", ".glb"},
        {"k.stl", "solid a\n facet normal 0 0 1\n", "STL", ".glb"},
        {"l", "ply\nformat ascii 1.0\n", "PLY", ".glb"},
        {"m.3ds", "MM", "3DS", ".glb"},
        {"n.max", "\xD0\xCF\x11\xE0", "3ds Max", ".fbx"},
        {"o.mb", "FOR8", "Maya", ".fbx"},
        {"p.json", "{\"metadata\": {\"type\": \"Object\"}, \"object\": {}}", "three.js", ".glb"},
        {"q.vmf", "versioninfo\r\n{\r\n\"editorversion\" \"400\"\r\n}\r\n", "Hammer", ".bsp"},
        {"r.vmap", "<!-- dmx encoding binary 9 format vmap 35 -->", "Source 2", ".glb"},
        {"s.json", "version https://git-lfs.github.com/spec/v1\n", "Git LFS", "git lfs pull"},
    };
    for (int i = 0; i < NS_COUNT_OF(FILES); i++) {
        const char *path = write_text(FILES[i][0], FILES[i][1]);
        const char *const messages[] = {map_error(path), navsweep("run", path).err};
        for (int k = 0; k < NS_COUNT_OF(messages); k++) {
            assert_contains(messages[k], FILES[i][2]);
            assert_contains(messages[k], FILES[i][3]);
        }
    }
    assert_int_equal(run_in_shell("truncate -s 1G huge.pak"), 0);
    assert_contains(navsweep("run", scratch("huge.pak")).err, "Unreal archive");
    assert_contains(navsweep("run", scratch("absent.pak")).err, "No such file");
    /* Content decides before a name does. */
    assert_int_equal(navsweep("map", "info", write_json("floor.asset", FLOOR)).status, 0);
}

RUN_TESTS(CASE(either_half_may_be_compressed_and_plays_the_same),
          CASE(damaged_compression_never_gives_other_bytes), CASE(a_bomb_is_refused),
          CASE(only_a_goldsrc_mesh_may_end_in_stray_bytes), CASE(a_real_goldsrc_mesh_loads),
          CASE(a_path_is_found_in_any_mix_of_forms), CASE(scenarios_runs_and_logs_take_either_form),
          CASE(a_foreign_format_is_named_with_a_remedy))
