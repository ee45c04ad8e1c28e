#include "nav/formats/format.h"
#include "sim/core/scene/profiles.h"
#include "tests/support/nav_writer.h"

#define FLOOR "{'min': [-512, -512, -16], 'max': [512, 512, 0]}"

static double surface_at(const NsMap *map, float x, float y)
{
    const NsVec3 above = {x, y, 1000};
    const NsVec3 below = {x, y, -1000};
    return ns_hit_position(ns_world_sweep(&map->world, ns_hull(0, 0, 0), above, below), above,
                           below)
        .z;
}

static const NsArea *area_at(const NsMap *map, float x, float y, float z)
{
    const int area = ns_mesh_area_between(&map->mesh, ns_vec(x, y, z), z - 12, z + 12);
    return area != NS_NO_AREA ? ns_mesh_area(&map->mesh, area) : NULL;
}

TEST(every_shape_is_where_it_is_said_to_be)
{
    NsMap map;
    load_map(&map,
             write_json("shapes.json",
                        "{'solids': [" FLOOR ","
                        "{'type': 'ramp', 'min': [0, 0, 0], 'max': [200, 100, 100], 'rises': '-x'},"
                        "{'type': 'stairs', 'min': [0, 200, 0], 'max': [100, 400, 80], 'rises': "
                        "'-y', 'steps': 10},"
                        "{'type': 'convex', 'points': [[-300, 0, 0], [-200, 0, 0], [-300, 100, 0], "
                        "[-300, 0, 100]]},"
                        "{'type': 'height_field', 'origin': [-400, -400, 0], 'cell': 100, "
                        "'heights': [[0, 0], [0, 40], [0, 0]]},"
                        "{'type': 'door', 'hinge': [300, -300, 0], 'tip': [340, -260, 0]}]}"));
    assert_near(surface_at(&map, 50, 50), 75, 0.1);
    assert_near(surface_at(&map, 50, 390), 8, 0.1);
    assert_near(surface_at(&map, 50, 210), 80, 0.1);
    assert_near(surface_at(&map, -280, 20), 60, 0.1);
    assert_near(surface_at(&map, -325, -350), 20, 0.1);
    assert_near(surface_at(&map, 320, -280), 108, 0.1);
    assert_near(surface_at(&map, 320, -290), 0, 0.1);
    assert_non_null(area_at(&map, 50, 50, 75));
    assert_true(area_at(&map, 50, 300, 44)->flags & NS_AREA_STAIRS);
    assert_non_null(area_at(&map, 320, -280, 0)); /* The mesh knows nothing of the door. */
    assert_false(map.inferred);
    ns_map_free(&map);
}

static int count_links(const NsMap *map, float low_u, float high_u)
{
    int count = 0;
    for (int i = 0; i < map->mesh.links.count; i++) {
        count +=
            map->mesh.links.items[i].rise_u >= low_u && map->mesh.links.items[i].rise_u <= high_u;
    }
    return count;
}

TEST(the_bake_marks_low_roofs_and_links_ledges)
{
    NsMap map;
    load_map(&map,
             write_json("bake.json",
                        "{'solids': [" FLOOR ", {'min': [-400, -400, 0], 'max': [-200, -200, 40]},"
                        "{'min': [200, 200, 0], 'max': [400, 400, 150]}, {'min': [200, -400, 56], "
                        "'max': [400, -200, 400]}],"
                        "'hazards': [{'min': [-400, 200, 0], 'max': [-200, 400, 50]}]}"));
    assert_true(area_at(&map, 300, -300, 0)->flags & NS_AREA_CROUCH);
    assert_false(area_at(&map, 10, 10, 0)->flags & NS_AREA_CROUCH);
    assert_null(area_at(&map, 300, 300, 0));
    assert_null(area_at(&map, -300, 300, 0));
    assert_null(area_at(&map, 190, 300, 0));
    assert_true(count_links(&map, -41, -39) >= 4 && count_links(&map, 39, 41) >= 4);
    assert_true(count_links(&map, -151, -149) >= 4);
    assert_int_equal(count_links(&map, 70, 1000), 0);
    ns_map_free(&map);
}

TEST(an_overlay_adds_to_a_mesh_and_leaves_its_routes)
{
    const NavFile hall = {.areas = {{0, 0, 200, 100, 0, .east = 2},
                                    {200, 0, 400, 100, 0, .west = 1},
                                    {0, -100, 200, -10, 150}}};
    NsMapSource source = {.file = write_nav("hall.nav", &hall)};
    source.overlay =
        write_json("more.json",
                   "{'name': 'ignored', 'solids': [{'min': [190, -50, 0], 'max': [210, 150, 100]}],"
                   "'ladders': [{'bottom': [100, 0, 0], 'top': [100, 0, 150], 'faces': '+y'}],"
                   "'props': [{'position': [300, 50, 0], 'size': [24, 24, 24]}], 'spawns': "
                   "[{'position': [50, 50, 0]}]}");
    NsMap map;
    NsError error;
    assert_true(ns_map_load(&map, &source, AGENT, &error));
    assert_string_equal(map.name, "hall");
    assert_true(map.inferred && map.props.count == 1 && map.markers.count == 1);
    assert_near(surface_at(&map, 200, 50), 100, 0.1);
    assert_int_equal(map.mesh.links.count, 4);
    assert_int_equal(map.closed_links, 0);
    ns_map_free(&map);
}

TEST(faults_name_the_field)
{
    static const char *const CASES[][2] = {
        {"{'solids': [" FLOOR "], 'prop': []}",
         "prop: unknown key \"prop\"; did you mean \"props\"?"},
        {"{'solids': [{'type': 'rmap'}]}",
         "solids[0].type: unknown value \"rmap\"; did you mean \"ramp\"?"},
        {"{'solids': [" FLOOR ", {'min': [0, 0, 0]}]}", "solids[1]: \"max\" is missing"},
        {"{'solids': [{'min': [0, 0], 'max': [1, 1, 1]}]}",
         "solids[0].min: expected three numbers"},
        {"{'solids': [{'min': [0, 0, 0], 'max': [1, 1e9, 1]}]}",
         "solids[0].max[1]: 1e+09 is out of range"},
        {"{'solids': [{'min': [0, 0, 0], 'max': [9, 9, 0]}]}", "greater than \"min\""},
        {"{'solids': [{'type': 'convex', 'points': [[0,0,0],[9,0,0],[0,9,0],[9,9,0]]}]}",
         "it is flat"},
        {"{'solids': [], 'solids': []}", "given twice"},
        {"{'solids': [7]}", "solids[0]: expected an object"},
        {"{'solids': [{'min': [0, 0, 0], 'max': [9, 9, 9]}]}", "no ground"},
        {"{'solids': [{'min': [-60000, -60000, 0], 'max': [60000, 60000, 9]}]}",
         "too much to bake"},
        {"{'spawns': []}", "is this file an overlay?"},
        {"{'version': 2}", "version: 2 is out of range"},
        {"{'solids': [" FLOOR
         "], 'ladders': [{'bottom': [0,0,0], 'top': [0,0,300], 'faces': '+x'}]}",
         "ladders[0]: there is no walkable ground within 48 u of its top"},
        {"{\n'solids': [\n" FLOOR ",\n]}", "line 4, column 1: not valid JSON"},
        {"{'solids': [", "truncated?"},
    };
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        assert_contains(map_error(write_json("bad.json", CASES[i][0])), CASES[i][1]);
    }
}

TEST(a_file_saved_on_windows_gives_the_same_map)
{
    NsMap plain;
    NsMap windows;
    load_map(&plain, write_json("plain.json", "{'solids': [" FLOOR "]}"));
    load_map(&windows, write_json("caf\xC3\xA9 yard.JSON",
                                  "\xEF\xBB\xBF{\r\n\t'solids': [" FLOOR "]\r\n}\r\n"));
    assert_string_equal(windows.name, "caf\xC3\xA9 yard");
    assert_int_equal(windows.mesh.links.count, plain.mesh.links.count);
    ns_map_free(&plain);
    ns_map_free(&windows);
}

#define PROFILE_OF(format, listed_as) (format).profile,

TEST(every_format_names_a_built_in_profile)
{
    const char *const profiles[] = {NS_FORMATS(PROFILE_OF)};
    for (int i = 0; i < NS_COUNT_OF(profiles); i++) {
        NsGame game;
        NsError error;
        assert_non_null(profiles[i]);
        cJSON *profile = ns_profile_load(&game, NULL, profiles[i], NULL, &error);
        assert_non_null(profile);
        cJSON_Delete(profile);
    }
}

RUN_TESTS(CASE(every_format_names_a_built_in_profile), CASE(every_shape_is_where_it_is_said_to_be),
          CASE(the_bake_marks_low_roofs_and_links_ledges),
          CASE(an_overlay_adds_to_a_mesh_and_leaves_its_routes), CASE(faults_name_the_field),
          CASE(a_file_saved_on_windows_gives_the_same_map))
