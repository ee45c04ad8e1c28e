/* Bots in real geometry, on the meshes that the games made for it. */
#include "tests/support/nav_writer.h"

static const char *const PAIRS[] = {"cstrike/maps/gg_fy_funtimes.bsp",
                                    "cstrike/maps/MkZk_fy_bighouse_v1.bsp",
                                    "csgo/maps/aim_map.bsp"};

TEST(a_lone_bot_arrives_on_each_pair)
{
    for (int i = 0; i < NS_COUNT_OF(PAIRS); i++) {
        const char *db = scratch("lone.db");
        assert_int_equal(navsweep("run", sample(PAIRS[i]), "--arms", "master", "--repeats", "2",
                                  "--set", "mode=trips", "--set", "bots=1", "--set",
                                  "trips.limit=50", "--set", "seconds=86400", "--set",
                                  "sweep.spawns=10", "-o", db, "--force")
                             .status,
                         0);
        assert_string_equal(query(db, "SELECT geometry FROM map_list"), "real\n");
        const double arrivals =
            strtod(query(db, "SELECT sum(value) FROM metric_list WHERE metric = 'arrivals'"), NULL);
        print_message("# %s: %g of 1000 trips arrive\n", PAIRS[i], arrivals);
        /* The rest end at areas that lean on a ledge, in water, or at doors that need a use. */
        assert_between(arrivals, 800, 1000);
    }
}

static void load_in(NsMap *map, const NavBytes *mesh, const char *solids)
{
    load_source(map,
                (NsMapSource){
                    .file = write_bytes("mesh.nav", mesh->bytes, mesh->size),
                    .geometry = write_json(
                        "world.json",
                        text_of("{'solids': [{'min': [-99, -99, -16], 'max': [999, 999, 0]}, %s]}",
                                solids))});
}

TEST(an_area_that_leans_on_a_ledge_keeps_its_corners)
{
    const NavBytes mesh =
        nav_bytes(&(NavFile){.areas = {{0, 0, 200, 200, 0, .east = 2},
                                       {200, 0, 223, 200, 0, .east = 3, .west = 1, .east_rise = 40},
                                       {223, 0, 400, 200, 40, .west = 2}}});
    NsMap map;
    load_in(&map, &mesh, "{'min': [216, 0, 0], 'max': [400, 200, 40]}");
    assert_near(ns_mesh_area(&map.mesh, 1)->bounds.min.z, 0, 0);
    assert_near(ns_mesh_find_link(&map.mesh, 0, 1)->rise_u, 0, 0.01);
    assert_near(ns_mesh_find_link(&map.mesh, 1, 2)->rise_u, 0, 0.01);
    assert_int_equal(ns_mesh_area(&map.mesh, 1)->flags, 0);
    ns_map_free(&map);
}

static uint32_t flags_on(int stored, const char *type)
{
    const NavBytes mesh =
        nav_bytes(&(NavFile){.areas = {{200, 0, 312, 200, 0, .flags = stored, .east_rise = 64}}});
    NsMap map;
    load_in(&map, &mesh,
            text_of("{%s, 'rises': '+x', 'min': [200, 0, 0], 'max': [312, 200, 64]}", type));
    const uint32_t flags = ns_mesh_area(&map.mesh, 0)->flags;
    ns_map_free(&map);
    return flags;
}

TEST(stairs_are_found_from_the_geometry_and_lose_their_other_marks)
{
    enum { STORED_PRECISE = 0x4, STORED_STAIRS = 0x1000 };
    assert_int_equal(flags_on(STORED_PRECISE, "'type': 'stairs', 'steps': 8"), NS_AREA_STAIRS);
    assert_int_equal(flags_on(STORED_PRECISE, "'type': 'stairs', 'steps': 16"), NS_AREA_PRECISE);
    assert_int_equal(flags_on(STORED_PRECISE | STORED_STAIRS, "'type': 'ramp'"), NS_AREA_PRECISE);
}

TEST(a_ladder_is_climbed_in_front_of_its_rungs)
{
    const NavBytes mesh =
        nav_bytes(&(NavFile){.areas = {{0, 0, 180, 200, 0}, {210, 0, 400, 200, 256}},
                             .ladder = {{200, 100, 0}, {200, 100, 256}, 3, 1, 2}});
    NsMap map;
    load_in(&map, &mesh,
            "{'min': [200, 0, 0], 'max': [400, 200, 256]}, {'min': [188, 60, 0], 'max': [200, 140, "
            "256]}");
    assert_between(map.mesh.ladders.items[0].column.x, 188 - 16 - 2, 188 - 16);
    assert_near(map.mesh.ladders.items[0].column.y, 100, 0);
    ns_map_free(&map);
}

RUN_TESTS(CASE(a_lone_bot_arrives_on_each_pair),
          CASE(an_area_that_leans_on_a_ledge_keeps_its_corners),
          CASE(stairs_are_found_from_the_geometry_and_lose_their_other_marks),
          CASE(a_ladder_is_climbed_in_front_of_its_rungs))
