/* Inputs just past the limits of docs/database.md. make bench shows what refusing them costs. */
#include <unistd.h>

#include "nav/base/json.h"
#include "tests/support/support.h"

/* The item stands `count` times, with %d for its number. */
static const char *write_many(const char *name, const char *opening, const char *item,
                              const char *between, int count, const char *closing)
{
    FILE *out = ns_allocated(fopen(scratch(name), "w"));
    fputs(opening, out);
    for (int i = 0; i < count; i++) {
        fputs(i > 0 ? between : "", out);
        fprintf(out, item, i);
    }
    fputs(closing, out);
    fclose(out);
    return scratch(name);
}

static const char *refusal(const char *path)
{
    const Run run = navsweep("run", path, "-o", scratch("none.db"));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, path);
    assert_int_not_equal(access(scratch("none.db"), F_OK), 0);
    return run.err;
}

TEST(a_file_that_is_too_large_is_not_read)
{
    const char *path = write_bytes("large.bsp", "VBSP", 4);
    assert_int_equal(truncate(path, NS_FILE_MAX_BYTES + 1), 0);
    assert_contains(refusal(path), "larger than the limit of 256 MiB");
}

TEST(json_is_measured_before_it_is_parsed)
{
    assert_contains(refusal(write_many("deep.json", "{\n\"solids\":", "[", "", 1000, "")),
                    "line 2: it is nested too deeply");
    assert_contains(refusal(write_many("keys.json", "{\"maps\": [\"a\"], \"set\": {", "\"k%d\": 0",
                                       ",\n", NS_JSON_KEYS_MAX + 1, "}}")),
                    "line 10001: an object has too many keys");
    assert_contains(
        refusal(write_many("many.json", "{\"solids\": [", "{}", ",", NS_JSON_OBJECTS_MAX, "]}")),
        "line 1: it holds too much");
}

TEST(marks_within_a_text_count_for_nothing)
{
    NsMap map;
    load_map(&map, write_many("said.json", "{\"description\": \"\\\\\\\"", "[{:", "", 20000,
                              "\", \"solids\": [{\"min\": [0, 0, -9], \"max\": [99, 99, 0]}]}"));
    assert_int_equal(map.facts.brushes, 1);
    ns_map_free(&map);
}

TEST(solids_are_counted_before_they_are_made)
{
    /* Were they made, the fault in the first would be found first. */
    assert_contains(refusal(write_many("stairs.json", "{\"solids\": [{\"min\": 0},",
                                       "{\"type\": \"stairs\", \"min\": [0, 0, 0], \"max\": [9, 9, "
                                       "8000], \"rises\": \"+x\"}",
                                       ",", 2000, "]}")),
                    "solids[2000]: the limit is 2000000 solids");
    assert_contains(
        refusal(write_many("fan.obj", "v 0 0 0\nf 9 9", " 1", "", NS_SOLIDS_MAX + 1, "")),
        "line 2: the limit is 2000000 triangles");
}

TEST(a_grid_of_too_many_areas_is_refused_at_its_row)
{
    enum { SIDE = 640 };
    char row[SIDE + 2] = "";
    for (int x = 0; x <= SIDE; x++) {
        row[x] = ".@"[x % 2];
    }
    assert_contains(
        refusal(write_many("chequer.map", "type octile\nheight 640\nwidth 640\nmap\n",
                           text_of("%.640s\n%.640s\n", row, row + 1), "", SIDE / 2, "")),
        "line 630: it is over the limit of 200000 areas");
}

TEST(too_many_matches_are_refused_before_any_map_is_loaded)
{
    assert_contains(
        refusal(write_json("long.json", "{'maps': ['absent.nav'], 'profile': 'neo',"
                                        " 'sweep': {'spawns': 34, 'repeats': 100000}}")),
        "at least 10200000 matches; the limit is 10000000");
    write_json("yard.json", "{'solids': [{'min': [0, 0, -9], 'max': [2000, 2000, 0]}]}");
    assert_contains(refusal(write_many("wide.json",
                                       "{\"maps\": [\"yard.json\"], \"mode\": \"trips\","
                                       " \"sweep\": {\"repeats\": 100000}, \"arms\": [",
                                       "{\"name\": \"a%d\", \"from\": \"master\"}", ",", 11, "]}")),
                    "it comes to 11000000 matches");
}

/* Together they are in more cells than an int can count. */
TEST(many_vast_areas_are_all_found)
{
    enum { COUNT = 40000 };
    const NsVec3 corners[] = {
        {-6e4f, -6e4f, 0}, {6e4f, -6e4f, 0}, {6e4f, 6e4f, 0}, {-6e4f, 6e4f, 0}};
    NsMesh mesh = {0};
    for (int i = 0; i < COUNT; i++) {
        NS_PUSH(mesh.areas, ns_area_make((uint32_t)i, corners, 4));
    }
    ns_mesh_index(&mesh);
    NsAreaQuery query = ns_area_query(&mesh.index, ns_box(ns_vec(0, 0, 0), ns_vec(9e3f, 9e3f, 0)));
    int found = 0;
    while (ns_area_query_next(&query) != NS_NO_AREA) {
        found++;
    }
    assert_int_equal(found, COUNT);
    ns_mesh_free(&mesh);
}

RUN_TESTS(CASE(a_file_that_is_too_large_is_not_read), CASE(json_is_measured_before_it_is_parsed),
          CASE(marks_within_a_text_count_for_nothing),
          CASE(solids_are_counted_before_they_are_made),
          CASE(a_grid_of_too_many_areas_is_refused_at_its_row),
          CASE(too_many_matches_are_refused_before_any_map_is_loaded),
          CASE(many_vast_areas_are_all_found))
