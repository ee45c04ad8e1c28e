#include "tests/support/recast.h"

#define FLOOR "o Level/Floor\nv -1 0 -1\nv -1 0 21\nv 21 0 21\nv 21 0 -1\nf -4 -3 -2 -1\n"
#define TABLE "o Level/Props/Table[1]\nv 4 1 4\nv 4 1 6\nv 6 1 6\nv 6 1 4\nf -4 -3 -2 -1\n"

static const char *rectangle(double x, double z, double width, double depth, double y)
{
    return text_of("v %f %f %f\nv %f %f %f\nv %f %f %f\nv %f %f %f\n", x, y, z, x, y, z + depth,
                   x + width, y, z + depth, x + width, y, z);
}

static void load_with_mesh(NsMap *map, const char *mesh)
{
    load_source(map, (NsMapSource){.file = write_text("floor.obj", FLOOR),
                                   .mesh = write_text("mesh.obj", mesh)});
}

TEST(a_mesh_joins_up_whatever_its_winding_and_however_often_it_repeats_itself)
{
    static const char *const FACES[] = {"f -4 -3 -2\nf -4 -2 -1\n", "f -2 -3 -4\nf -4 -2 -1\n",
                                        "f -4 -3 -2\nf -4 -2 -1\nf -2 -3 -4\nf -1 -2 -4\n"};
    for (int seed = 0; seed < 6; seed++) {
        const char *mesh = "";
        for (int i = 0; i < 16; i++) {
            const int cell = (i * (2 * seed + 1) + seed) % 16;
            const int row = cell / 4;
            mesh =
                text_of("%s%s%s", mesh, rectangle(cell % 4 * 5 + 0.001 * (i % 2), row * 5, 5, 5, 0),
                        FACES[(i + seed) % 3]);
        }
        NsMap map;
        load_with_mesh(&map, mesh);
        assert_int_equal(map.facts.areas, 32);
        assert_int_equal(map.facts.links, 2 * (16 + 24));
        assert_int_equal(map.facts.one_way_links, 0);
        ns_map_free(&map);
    }
}

TEST(an_edge_may_border_two_and_the_detour_followers_cross_it)
{
    const char *mesh =
        text_of("%sf -4 -3 -2 -1\n%sf -4 -3 -2 -1\n%sf -4 -3 -2 -1\n", rectangle(0, 0, 10, 20, 0),
                rectangle(10, 0, 10, 8, 0), rectangle(10, 12, 10, 8, 0));
    NsMap map;
    load_with_mesh(&map, mesh);
    assert_int_equal(map.facts.links, 4);
    ns_map_free(&map);
    const char *database = scratch("edge.db");
    assert_int_equal(navsweep("run", scratch("floor.obj"), "--mesh", scratch("mesh.obj"), "--mode",
                              "trips", "--bots", "1", "--seconds", "60", "--repeats", "2", "--arms",
                              "detour-corridor,detour-crowd", "-o", database)
                         .status,
                     0);
    assert_string_equal(query(database, "SELECT DISTINCT kind FROM events WHERE kind IN "
                                        "('arrival', 'no_path', 'stuck', 'timeout')"),
                        "arrival\n");
}

TEST(a_floating_mesh_is_lowered_and_one_for_another_level_is_refused)
{
    NsMap map;
    load_with_mesh(&map, text_of("%sf 1 2 3 4\n", rectangle(0, 0, 20, 20, 1.2)));
    assert_near(map.mesh.areas.items[0].centre.z, 0, 0.1);
    ns_map_free(&map);
    const Run run =
        navsweep("map", "info", scratch("floor.obj"), "--mesh",
                 write_text("other.obj", text_of("%sf 1 2 3 4\n", rectangle(50, 0, 20, 20, 0))));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "none of it lies on the ground");
}

TEST(a_mesh_for_a_smaller_agent_is_pointed_out)
{
    const char *mesh = write_text("wide.obj", text_of("%sf 1 2 3 4\n", rectangle(0, 0, 20, 20, 0)));
    for (int is_low = 0; is_low < 2; is_low++) {
        const char *roofed =
            text_of(FLOOR "%sf -1 -2 -3 -4\n", rectangle(0, 0, 20, 20, is_low ? 1.5 : 3));
        NsMap map;
        load_source(&map, (NsMapSource){.file = write_text("roofed.obj", roofed), .mesh = mesh});
        assert_int_equal(map.warnings.count, is_low);
        ns_map_free(&map);
    }
}

TEST(a_model_that_is_given_geometry_is_a_mesh)
{
    NsMap map;
    load_source(&map, (NsMapSource){.file = write_text("alone.obj", TWO_FLOORS),
                                    .geometry = NS_GEOMETRY_INFERRED});
    assert_true(map.has_made_up_walls);
    assert_int_equal(map.facts.areas, 2);
    assert_int_equal(map.facts.links, 0);
    ns_map_free(&map);
}

TEST(a_node_is_left_out_by_its_name_a_pattern_or_its_parent)
{
    const char *level = write_text("table.obj", FLOOR TABLE);
    const char *const patterns[] = {"Table[1]", "Tab*", "Props", "Level/Props", "*/Table?1?"};
    for (int i = 0; i < NS_COUNT_OF(patterns); i++) {
        NsMap map;
        load_source(&map, (NsMapSource){.file = level, .excluded = NS_NAMES(patterns[i])});
        assert_int_equal(map.world.infos.count, 2);
        assert_string_equal(map.world.infos.items[1].name, "Level/Floor");
        ns_map_free(&map);
    }
    NsMap map;
    NsError error;
    assert_false(
        try_load(&map, &(NsMapSource){.file = level, .excluded = NS_NAMES("Prop")}, &error));
    assert_contains(error.message, "has no node \"Prop\" to exclude");
}

TEST(a_far_level_loads_and_a_vast_one_is_refused)
{
    NsMap map;
    load_map(&map,
             write_text("far.obj", text_of("%sf 1 2 3 4\n", rectangle(5000, -9000, 20, 20, 30))));
    assert_non_null(area_near(&map, 5010, 30, -8990));
    ns_map_free(&map);
    assert_contains(
        map_error(
            write_text("vast.obj", text_of("o Hall\n%sf 1 2 3 4\n", rectangle(0, 0, 9000, 20, 0)))),
        "\"Hall\": (9000, 0, 20) is more than 2048 from the level's origin; is the scale right?");
}

RUN_TESTS(CASE(a_mesh_joins_up_whatever_its_winding_and_however_often_it_repeats_itself),
          CASE(an_edge_may_border_two_and_the_detour_followers_cross_it),
          CASE(a_floating_mesh_is_lowered_and_one_for_another_level_is_refused),
          CASE(a_mesh_for_a_smaller_agent_is_pointed_out),
          CASE(a_model_that_is_given_geometry_is_a_mesh),
          CASE(a_node_is_left_out_by_its_name_a_pattern_or_its_parent),
          CASE(a_far_level_loads_and_a_vast_one_is_refused))
