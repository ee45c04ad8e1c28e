/* Bodies steered by detour-corridor and detour-crowd. */
#include "tests/support/detour.h"
#include "tests/support/quake3_writer.h"
#include "tests/support/recast.h"

#define BOTH "detour-corridor,detour-crowd"
#define CLOISTER "maps/cloister.json"
#define DIGESTS "SELECT arm, spawn, repeat, digest FROM match_list ORDER BY 1, 2, 3"

static const char *const FOLLOWERS[] = {"detour-corridor", "detour-crowd"};

/* Bots go to and fro between (100, 100, 0) and `far`. */
static const char *write_course(const char *parts, const char *far)
{
    return write_json("course.json",
                      text_of("{%s, 'spawns': [{'position': [100, 100, 0]}], 'objectives': ["
                              "{'type': 'goal', 'position': [100, 100, 0]},"
                              "{'type': 'goal', 'position': [%s]}]}",
                              parts, far));
}

static void check_every_trip_arrives(const char *path, const char *setting)
{
    static const char *const ARMS[][2] = {{"detour-corridor", "body.kind=walker"},
                                          {"detour-crowd", "body.kind=walker"},
                                          {"detour-corridor", "body.kind=cylinder"},
                                          {"godot", "body.kind=cylinder"}};
    for (int i = 0; i < NS_COUNT_OF(ARMS); i++) {
        Bed bed;
        open_bed(&bed, path, ARMS[i][0], NS_NAMES("mode=trips", "bots=1", ARMS[i][1], setting));
        start_match(&bed, 0);
        play_seconds(&bed, 170);
        assert_between(metric(&bed, "arrivals"), 6, 200);
        assert_near(metric(&bed, "trips"), metric(&bed, "arrivals"), 0);
        assert_near(metric(&bed, "stuck") + metric(&bed, "no_path") + metric(&bed, "fell_off"), 0,
                    0);
        close_bed(&bed);
    }
}

#define FLOOR "{'min': [0, 0, -16], 'max': [800, 200, 0]}"

TEST(a_body_climbs_and_drops)
{
    check_every_trip_arrives(write_course("'solids': [" FLOOR
                                          ", {'min': [400, 0, 0], 'max': [800, 200, 40]}]",
                                          "700, 100, 40"),
                             NULL);
}

TEST(a_body_takes_a_ladder_both_ways)
{
    check_every_trip_arrives(
        write_course(
            "'solids': [" FLOOR ", {'min': [400, 0, 0], 'max': [800, 200, 400]}], "
            "'ladders': [{'bottom': [400, 100, 0], 'top': [400, 100, 400], 'faces': '-x'}]",
            "700, 100, 400"),
        NULL);
}

TEST(a_body_jumps_a_gap)
{
    check_every_trip_arrives(write_course("'solids': [" FLOOR
                                          ", {'min': [864, 0, -16], 'max': [1200, 200, 0]}], "
                                          "'jumps': [{'from': [780, 100, 0], 'to': [884, 100, 0]}]",
                                          "1100, 100, 0"),
                             NULL);
}

TEST(a_body_crouches_under_a_low_roof)
{
    check_every_trip_arrives(write_course("'solids': [" FLOOR
                                          ", {'min': [380, 0, 56], 'max': [420, 200, 300]}]",
                                          "700, 100, 0"),
                             NULL);
}

TEST(every_body_leaves_a_balcony_for_the_floor_beneath_it)
{
    const char *path = write_course(
        "'solids': [{'min': [0, 0, -16], 'max': [1400, 600, 0]}, "
        "{'min': [0, 0, 104], 'max': [300, 400, 120]}, {'min': [300, 284, 0], 'max': [1200, 300, "
        "300]}, "
        "{'min': [300, 400, 0], 'max': [1200, 416, 300]}, "
        "{'type': 'ramp', 'min': [300, 300, 0], 'max': [1200, 400, 120], 'rises': '-x'}]",
        "100, 100, 120");
    check_every_trip_arrives(path, NULL);
    check_every_trip_arrives(path, "body.kind=disc");
}

TEST(a_body_rides_a_jump_pad_and_a_teleporter)
{
    Q3Map ring = Q3_COURSE;
    ring.brushes[1].box.max.x = 1000;
    ring.brushes[2].box = ns_box(ns_vec(1000, -85, 84), ns_vec(1545, 85, 100));
    ring.brushes[5].box = ns_box(ns_vec(1415, -85, 100), ns_vec(1545, 85, 200));
    check_every_trip_arrives(write_q3("ring", &ring, NULL), NULL);
}

TEST(tiles_are_joined)
{
    check_every_trip_arrives(CLOISTER, "bake.tile_size=32");
}

TEST(a_saved_mesh_is_played_alone_and_as_an_arm_beside_a_bake)
{
    const char *saved = scratch("floors.bin");
    const char *floor =
        write_text("floor.obj", "v 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nf 1 2 3 4\n");
    assert_int_equal(
        navsweep("map", "bake", floor, "--set", "bake.tile_size=32", "-o", saved).status, 0);
    check_every_trip_arrives(saved, NULL);
    const char *scenario = write_json(
        "swaps.json",
        "{'mode': 'trips', 'bots': 1, 'seconds': 60, 'maps': ['floor.obj'], 'sweep': {'repeats': "
        "1}, 'arms': ['detour-corridor',"
        "{'name': 'saved', 'from': 'detour-corridor', 'mesh': 'floors.bin'},"
        "{'name': 'wide', 'from': 'detour-corridor', 'set': {'bake.agent_radius': 0.9}}]}");
    const Run run = navsweep("run", scenario, "-o", scratch("swaps.db"));
    assert_string_equal(run.status == 0 ? "" : run.err, "");
    assert_string_equal(query(scratch("swaps.db"), "SELECT count(DISTINCT arm), min(value) > 4 "
                                                   "FROM metric_list WHERE metric = 'arrivals'"),
                        "3|1\n");
}

TEST(the_dungeon_s_tiled_mesh_has_a_path_to_every_goal)
{
    const char *db = scratch("dungeon.db");
    navsweep("run", recast_sample("dungeon_all_tiles_navmesh.bin"), "--geometry",
             recast_sample("dungeon.obj"), "--set", "mode=trips", "--set", "bots=1", "--repeats",
             "1", "--arms", BOTH, "-o", db);
    assert_string_equal(query(db,
                              "SELECT sum(value) FROM metric_list WHERE metric = 'no_path';"
                              "SELECT sum(value) > 200 FROM metric_list WHERE metric = 'arrivals'"),
                        "0.0\n1\n");
}

TEST(a_bot_that_is_shoved_off_its_path_finds_another)
{
    const char *path = write_course(
        "'solids': [{'min': [0, 0, -16], 'max': [1400, 600, 0]}, "
        "{'type': 'ramp', 'min': [200, 50, 0], 'max': [600, 150, 120], 'rises': '+x'}, "
        "{'min': [200, 150, 0], 'max': [600, 166, 300]}, "
        "{'min': [600, 50, 0], 'max': [1300, 150, 120]}]",
        "1250, 100, 120");
    for (int i = 0; i < NS_COUNT_OF(FOLLOWERS); i++) {
        Bed bed;
        open_bed(&bed, path, FOLLOWERS[i], NS_NAMES("mode=trips", "bots=1"));
        start_match(&bed, 0);
        NsBody *body = &ns_play_bot(bed.play, 0)->body;
        while (body->position.x < 700 && step_match(&bed)) {
        }
        body->velocity = ns_vec(0, 900, 0);
        play_seconds(&bed, 2);
        assert_near(body->position.z, 0, 1);
        assert_int_equal(count_events(&bed, "fell_off"), 1);
        play_seconds(&bed, 30);
        assert_near(nth_event(&bed, "arrival", 0)->position.z, 120, 1);
        close_bed(&bed);
    }
}

TEST(an_unreachable_goal_is_a_no_path_each_second_and_not_stuck)
{
    for (int i = 0; i < NS_COUNT_OF(FOLLOWERS); i++) {
        Bed bed;
        open_bed(&bed,
                 write_course("'solids': [" FLOOR ", {'min': [0, 400, -16], 'max': [200, 600, 0]}]",
                              "700, 100, 0"),
                 FOLLOWERS[i], NS_NAMES("mode=trips", "bots=1"));
        start_match(&bed, 0);
        NsBot *bot = ns_play_bot(bed.play, 0);
        ns_body_place(&bot->body, &bed.play->scene, &bot->profile, 0, ns_vec(100, 500, NS_SKIN_U));
        play_seconds(&bed, 15);
        assert_between(metric(&bed, "no_path"), 12, 15);
        assert_near(metric(&bed, "stuck") + metric(&bed, "arrivals"), 0, 0);
        assert_true(bot->alive);
        close_bed(&bed);
    }
}

TEST(a_crate_that_blocks_the_way_is_stuck_on)
{
    const char *path = write_course("'solids': [" FLOOR ", {'name': 'crate', 'in_mesh': false, "
                                    "'min': [380, -200, 0], 'max': [420, 400, 100]}]",
                                    "700, 100, 0");
    for (int i = 0; i < NS_COUNT_OF(FOLLOWERS); i++) {
        Bed bed;
        open_bed(&bed, path, FOLLOWERS[i], NS_NAMES("mode=trips", "bots=1"));
        start_match(&bed, 0);
        play_seconds(&bed, 25);
        assert_string_equal(nth_event(&bed, "stuck", 0)->blocker, "crate");
        assert_int_equal(count_events(&bed, "timeout"), 1);
        close_bed(&bed);
    }
}

TEST(a_tiny_node_pool_or_buffer_is_a_no_path)
{
    const char *const limits[] = {"corridor.nodes=4", "corridor.polygons=3"};
    for (int i = 0; i < NS_COUNT_OF(limits); i++) {
        Bed bed;
        open_bed(&bed, CLOISTER, "detour-corridor",
                 NS_NAMES("mode=trips", "bots=8", "shoves.per_minute=30", limits[i]));
        start_match(&bed, 0);
        play_seconds(&bed, 20);
        assert_between(metric(&bed, "no_path"), 8, 8 * 20);
        close_bed(&bed);
    }
}

TEST(the_dead_come_back_and_detour_allocates_nothing_meanwhile)
{
    for (int i = 0; i < NS_COUNT_OF(FOLLOWERS); i++) {
        Bed bed;
        open_bed(&bed, "maps/tower.json", FOLLOWERS[i],
                 NS_NAMES("mode=dm", "bots=20", "shoves.per_minute=20"));
        const long at_first = count_detour_allocations();
        start_match(&bed, 0);
        const long at_start = count_detour_allocations();
        play_seconds(&bed, 40);
        const double paths = metric(&bed, "paths");
        play_seconds(&bed, 20);
        assert_true(count_events(&bed, "respawn") > 20 && metric(&bed, "paths") > paths + 20);
        assert_true(at_start > at_first && count_detour_allocations() == at_start);
        close_bed(&bed);
    }
}

TEST(a_thousand_agents_set_off)
{
    const char *path =
        write_json("field.json", "{'bake': {'cell': 16, 'area_size': 512}, 'solids': [{'min': [0, "
                                 "0, -16], 'max': [4096, 4096, 0]}]}");
    for (int i = 0; i < NS_COUNT_OF(FOLLOWERS); i++) {
        Bed bed;
        open_bed(&bed, path, FOLLOWERS[i], NS_NAMES("mode=trips", "bots=1000", "sweep.spawns=1"));
        start_match(&bed, 0);
        play_seconds(&bed, 2);
        int moving = 0;
        for (int k = 0; k < bed.play->bot_count; k++) {
            moving += ns_length(bed.play->bots[k].body.velocity) > 20;
        }
        assert_between(moving, 500, 1000);
        assert_near(metric(&bed, "no_path"), 0, 0);
        close_bed(&bed);
    }
}

static uint64_t digest_with(const char *follower, const char *setting)
{
    Bed bed;
    open_bed(&bed, CLOISTER, follower, NS_NAMES("mode=trips", "bots=12", setting));
    start_match(&bed, 0);
    play_seconds(&bed, 10);
    const uint64_t digest = bed.play->digest;
    close_bed(&bed);
    return digest;
}

TEST(each_setting_reaches_the_library)
{
    const char *const *const changes[] = {
        NS_NAMES("corridor.shortcut_radii=0", "corridor.optimise_topology=false"),
        NS_NAMES("crowd.anticipate_turns=false", "crowd.avoidance=false", "crowd.separation=true",
                 "crowd.optimise_visibility=false", "crowd.optimise_topology=false",
                 "crowd.avoidance_quality=0", "crowd.velocity_bias=0.2",
                 "crowd.acceleration_per_s=9", "crowd.neighbour_radii=4", "crowd.shortcut_radii=5",
                 "crowd.interval_s=0.1")};
    for (int i = 0; i < NS_COUNT_OF(FOLLOWERS); i++) {
        const uint64_t plain = digest_with(FOLLOWERS[i], NULL);
        assert_true(digest_with(FOLLOWERS[i], NULL) == plain);
        for (const char *const *change = changes[i]; *change != NULL; change++) {
            assert_string_equal(digest_with(FOLLOWERS[i], *change) == plain ? *change : "", "");
        }
    }
}

TEST(the_bundled_scenario_gives_the_same_results_on_any_number_of_threads)
{
    const char *const jobs[] = {"1", "3"};
    for (int i = 0; i < NS_COUNT_OF(jobs); i++) {
        assert_int_equal(navsweep("run", "scenarios/followers.json", "--set", "seconds=5", "-j",
                                  jobs[i], "-o", scratch(jobs[i]))
                             .status,
                         0);
    }
    assert_string_equal(query(scratch("1"), "SELECT count(DISTINCT digest) FROM match_list"),
                        "16\n");
    assert_string_equal(query(scratch("1"), DIGESTS), query(scratch("3"), DIGESTS));
}

TEST(a_game_s_own_mesh_is_refused_with_the_way_to_bake_one)
{
    const Run run = navsweep("run", write_q3("course", &Q3_COURSE, &Q3_COURSE_MESH), "--set",
                             "mode=trips", "--arms", BOTH, "-o", scratch("refused.db"));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "give --mesh baked");
    assert_contains(run.err, "Those that do: master");
}

RUN_TESTS(CASE(a_body_climbs_and_drops), CASE(a_body_takes_a_ladder_both_ways),
          CASE(a_body_jumps_a_gap), CASE(a_body_crouches_under_a_low_roof),
          CASE(every_body_leaves_a_balcony_for_the_floor_beneath_it),
          CASE(a_body_rides_a_jump_pad_and_a_teleporter), CASE(tiles_are_joined),
          CASE(a_saved_mesh_is_played_alone_and_as_an_arm_beside_a_bake),
          CASE(the_dungeon_s_tiled_mesh_has_a_path_to_every_goal),
          CASE(a_bot_that_is_shoved_off_its_path_finds_another),
          CASE(an_unreachable_goal_is_a_no_path_each_second_and_not_stuck),
          CASE(a_crate_that_blocks_the_way_is_stuck_on),
          CASE(a_tiny_node_pool_or_buffer_is_a_no_path),
          CASE(the_dead_come_back_and_detour_allocates_nothing_meanwhile),
          CASE(a_thousand_agents_set_off), CASE(each_setting_reaches_the_library),
          CASE(the_bundled_scenario_gives_the_same_results_on_any_number_of_threads),
          CASE(a_game_s_own_mesh_is_refused_with_the_way_to_bake_one))
