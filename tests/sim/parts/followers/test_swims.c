/* Water in JSON maps: the walker's swimming, the links, and each follower that takes them. */
#include "tests/support/plugins.h"

static const char *const LONE[] = {"mode=trips", "bots=1", NULL};

/* A corridor whose floor is at 0, with a pool across it from x = 320. `more` are further solids. */
static const char *write_pool(int length_u, int bank_u, int depth_u, const char *more)
{
    const int bed = -bank_u - depth_u;
    const int far = 320 + length_u;
    return write_json(
        "pool.json",
        text_of("{'solids': [{'name': 'west bank', 'min': [0, 0, %d], 'max': [320, 256, 0]},"
                "{'min': [0, 0, %d], 'max': [%d, 256, %d]},"
                "{'name': 'east bank', 'min': [%d, 0, %d], 'max': [%d, 256, 0]},"
                "{'min': [0, -16, %d], 'max': [%d, 0, 400]},"
                "{'min': [0, 256, %d], 'max': [%d, 272, 400]}%s],"
                "'water': [{'name': 'pool', 'min': [320, 0, %d], 'max': [%d, 256, %d]}],"
                "'spawns': [{'position': [96, 128, 0]}],"
                "'objectives': [{'type': 'goal', 'position': [96, 128, 0]},"
                "{'type': 'goal', 'position': [%d, 128, 0]}]}",
                bed, bed - 16, far, bed, far, bed, far + 320, bed, far + 320, bed, far + 320, more,
                bed, far, -bank_u, far + 224));
}

static void assert_crosses(const char *map, const char *arm, const char *const *settings)
{
    Bed bed;
    open_bed(&bed, map, arm, settings);
    start_match(&bed, 0);
    play_seconds(&bed, 80);
    assert_between(metric(&bed, "arrivals"), 2, 40);
    assert_near(metric(&bed, "trips"), metric(&bed, "arrivals"), 0);
    assert_near(metric(&bed, "stuck") + metric(&bed, "fell_off") + metric(&bed, "stranded"), 0, 0);
    close_bed(&bed);
}

TEST(pools_of_any_depth_are_crossed_both_ways)
{
    /* Waded, barely swum, brim full, overflowing, with the highest bank, and too deep to drop into.
     */
    static const int BANKS_U[] = {4, 16, 14, 8, 0, -10, 32, 8};
    static const int DEPTHS_U[] = {12, 24, 30, 36, 100, 100, 152, 600};
    for (int i = 0; i < NS_COUNT_OF(BANKS_U); i++) {
        const char *map = write_pool(384, BANKS_U[i], DEPTHS_U[i], "");
        assert_crosses(map, "master", LONE);
        assert_crosses(map, "detour-corridor", LONE);
        assert_crosses(map, "detour-crowd", LONE);
    }
}

TEST(a_long_swim_is_made_at_the_surface)
{
    /* Along the bed, it would drown. */
    assert_crosses(write_pool(3000, 8, 152, ""), "master", LONE);
}

TEST(a_swimmer_dives_under_an_arch)
{
    const char *map = write_pool(600, 8, 152, ", {'min': [560, 0, -64], 'max': [680, 256, 400]}");
    assert_crosses(map, "master", LONE);
    assert_crosses(map, "detour-corridor", LONE);
}

TEST(a_swimmer_comes_up_beside_a_jetty_and_not_under_it)
{
    const char *map = write_pool(600, 8, 200, ", {'min': [760, 0, -24], 'max': [920, 256, 0]}");
    assert_crosses(map, "master", LONE);
}

TEST(those_on_foot_swim_between_ramps_and_climb_no_bank)
{
    const char *ramps =
        write_pool(800, 8, 152,
                   ", {'type': 'ramp', 'min': [320, 0, -160], 'max': [620, 256, 0], 'rises': '-x'},"
                   "{'type': 'ramp', 'min': [820, 0, -160], 'max': [1120, 256, 0], 'rises': '+x'}");
    assert_crosses(ramps, "funnel-portal", LONE);
    assert_crosses(ramps, "funnel-portal", NS_NAMES("mode=trips", "bots=1", "body.kind=disc"));
    Bed bed;
    open_bed(&bed, write_pool(384, 8, 152, ""), "funnel-portal", LONE);
    start_match(&bed, 0);
    play_seconds(&bed, 40);
    assert_between(metric(&bed, "no_path"), 1, 100);
    assert_between(bed.play->bots[0].body.position.x, 0, 320);
    close_bed(&bed);
}

TEST(a_released_plug_in_is_taken_through_the_water)
{
    const char *database = scratch("plugin.db");
    const Run run =
        navsweep("run", write_pool(384, 8, 600, ""), "--plugin",
                 plugin_path("0.2.0/examples/waypoints"), "--arms", "waypoints", "--set",
                 "mode=trips", "--set", "bots=1", "--repeats", "1", "-o", database);
    assert_int_equal(run.status, 0);
    assert_string_equal(query(database, "SELECT DISTINCT kind FROM events"), "arrival\n");
}

TEST(a_pool_with_high_banks_is_a_trap)
{
    const char *map = write_pool(384, 40, 152, "");
    assert_contains(navsweep("map", "check", map).out, "- trap");
    Bed bed;
    open_bed(&bed, map, "master", LONE);
    start_match(&bed, 0);
    play_seconds(&bed, 120);
    assert_between(metric(&bed, "stranded"), 1, 2);
    assert_string_equal(nth_event(&bed, "stuck", 0)->blocker, "pool");
    assert_between(nth_event(&bed, "timeout", 0)->position.x, 320, 704);
    close_bed(&bed);
}

TEST(no_derived_spawn_or_goal_is_under_water)
{
    Bed bed;
    open_bed(&bed,
             write_json("bare.json", "{'solids': [{'min': [0, 0, -116], 'max': [900, 256, -100]},"
                                     "{'min': [0, 0, -100], 'max': [300, 256, 0]}],"
                                     "'water': [{'min': [300, 0, -100], 'max': [900, 256, -8]}]}"),
             "master", LONE);
    start_match(&bed, 0);
    const NsStage *stage = bed.play->stage;
    assert_int_equal(ns_stage_reach_at(stage, 0, ns_vec(600, 128, -100)), NS_REACH_INSIDE);
    for (int i = 0; i < stage->goals.count; i++) {
        assert_near(stage->goals.items[i].z, 0, 1);
    }
    for (int i = 0; i < stage->spawns.count; i++) {
        assert_near(stage->spawns.items[i].z, 0, 1);
    }
    close_bed(&bed);
}

static NsBody *hold(Bed *bed, NsVec3 feet, NsInput input, int ticks)
{
    NsBody *body = &ns_play_bot(bed->play, 0)->body;
    ns_body_launch(body, &bed->play->scene, feet, ns_vec(0, 0, 0), 0);
    for (int i = 0; i < ticks; i++) {
        ns_body_find_water(body, &bed->play->scene);
        ns_walker_step(body, &bed->play->scene, &input, ns_vec(1, 0, 0));
        assert_near(body->landing_u_per_s, 0, 0);
    }
    return body;
}

TEST(the_walker_swims_by_the_rules_of_source)
{
    Bed bed;
    open_bed(&bed, write_pool(384, 8, 600, ""), "master", LONE);
    start_match(&bed, 0);
    const NsVec3 deep = {400, 128, -300};
    const float swim_u_per_s = 0.8f * ns_top_speed(&bed.play->bots[0]);
    assert_near(hold(&bed, deep, (NsInput){0}, 60)->velocity.z, -48, 0.01);
    const NsBody *body = hold(&bed, deep, (NsInput){.keys = NS_KEY_FORWARD}, 60);
    assert_near(body->velocity.x, swim_u_per_s, 0.01);
    assert_near(body->position.z, deep.z, 0);
    assert_near(hold(&bed, deep, (NsInput){.rise = 1}, 60)->velocity.z, swim_u_per_s, 0.01);
    assert_between(hold(&bed, deep, (NsInput){.keys = NS_KEY_JUMP}, 60)->velocity.z, 90, 100);
    /* Even a puddle breaks a fall. */
    close_bed(&bed);
    open_bed(&bed, write_pool(384, 8, 4, ""), "master", LONE);
    start_match(&bed, 0);
    assert_true(hold(&bed, ns_vec(500, 128, 390), (NsInput){0}, 100)->on_ground);
    close_bed(&bed);
}

TEST(an_overlay_floods_a_pit)
{
    const char *pit =
        write_json("pit.json", "{'solids': [{'min': [0, 0, -116], 'max': [900, 256, -100]},"
                               "{'min': [0, 0, -100], 'max': [300, 256, 0]},"
                               "{'min': [600, 0, -100], 'max': [900, 256, 0]}]}");
    const char *flood =
        write_json("flood.json", "{'water': [{'min': [300, 0, -100], 'max': [600, 256, -8]}]}");
    assert_contains(navsweep("map", "check", pit).out, "- trap");
    const Run run = navsweep("map", "check", pit, "--overlay", flood, "--gate");
    assert_int_equal(run.status, 0);
    assert_null(strstr(run.out, "- trap"));
}

TEST(bad_water_is_refused)
{
    assert_contains(map_error(write_json("w.json", "{'water': [{'min': [0, 0, 0]}]}")), "water[0]");
    assert_contains(
        map_error(write_json("w.json", "{'water': [{'min': [0, 0, 0], 'max': [9, 9, 0]}]}")),
        "\"max\" must be greater");
}

RUN_TESTS(CASE(pools_of_any_depth_are_crossed_both_ways), CASE(a_long_swim_is_made_at_the_surface),
          CASE(a_swimmer_dives_under_an_arch),
          CASE(a_swimmer_comes_up_beside_a_jetty_and_not_under_it),
          CASE(those_on_foot_swim_between_ramps_and_climb_no_bank),
          CASE(a_released_plug_in_is_taken_through_the_water),
          CASE(a_pool_with_high_banks_is_a_trap), CASE(no_derived_spawn_or_goal_is_under_water),
          CASE(the_walker_swims_by_the_rules_of_source), CASE(an_overlay_floods_a_pit),
          CASE(bad_water_is_refused))
