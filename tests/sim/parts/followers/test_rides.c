/* Lifts in JSON maps, Quake III's movers in a baked mesh, and each follower that rides them. */
#include "tests/support/plugins.h"
#include "tests/support/quake3_writer.h"

static const char *const LONE[] = {"mode=trips", "bots=1", NULL};

#define FROM_BELOW "'min': [384, 64, 0], 'max': [512, 192, 8], 'travel': [0, 0, 248]"
#define FROM_ABOVE "'min': [384, 64, 248], 'max': [512, 192, 256], 'travel': [0, 0, -248]"
#define LOW_BUTTON ", 'button': [352, 16, 48]"
#define HIGH_BUTTON ", 'button': [560, 16, 304]"

/* A floor, and a deck that is too high to drop from. `more` are further solids. */
static const char *write_hall(const char *lift, const char *more)
{
    return write_json("hall.json",
                      text_of("{'solids': [{'min': [0, 0, -16], 'max': [768, 256, 0]},"
                              "{'name': 'deck', 'min': [512, 0, 0], 'max': [768, 256, 256]}%s],"
                              "'lifts': [%s], 'spawns': [{'position': [96, 128, 0]}],"
                              "'objectives': [{'type': 'goal', 'position': [96, 128, 0]},"
                              "{'type': 'goal', 'position': [672, 128, 256]}]}",
                              more, lift != NULL ? text_of("{'name': 'hoist', %s}", lift) : ""));
}

static void play(Bed *bed, const char *map, const char *arm)
{
    open_bed(bed, map, arm, LONE);
    start_match(bed, 0);
    while (step_match(bed)) {
    }
}

static void assert_rides(const char *map, const char *arm)
{
    Bed bed;
    play(&bed, map, arm);
    assert_between(metric(&bed, "arrivals"), 4, 60);
    assert_near(metric(&bed, "trips"), metric(&bed, "arrivals"), 0);
    assert_near(metric(&bed, "stuck") + metric(&bed, "fell_off") + metric(&bed, "stranded"), 0, 0);
    assert_near(metric(&bed, "lost_s"), 0, 0);
    assert_between(metric(&bed, "progress_ratio"), 0.05, 1);
    close_bed(&bed);
}

TEST(lifts_are_ridden_up_and_down)
{
    static const char *const LIFTS[] = {
        FROM_BELOW,
        FROM_BELOW LOW_BUTTON,
        FROM_BELOW HIGH_BUTTON,
        FROM_ABOVE,
        FROM_ABOVE LOW_BUTTON,
        FROM_ABOVE HIGH_BUTTON,
        FROM_BELOW ", 'speed_u_per_s': 30",
        FROM_BELOW ", 'speed_u_per_s': 600, 'wait_s': 1",
        "'min': [464, 104, 0], 'max': [512, 152, 8], 'travel': [0, 0, 248]"};
    for (int i = 0; i < NS_COUNT_OF(LIFTS); i++) {
        const char *map = write_hall(LIFTS[i], "");
        assert_rides(map, "master");
        assert_rides(map, "detour-corridor");
        assert_rides(map, "detour-crowd");
    }
}

TEST(a_bot_goes_to_the_button)
{
    Bed bed;
    open_bed(&bed, write_hall(FROM_BELOW LOW_BUTTON, ""), "master", LONE);
    start_match(&bed, 0);
    const NsBody *body = &bed.play->bots[0].body;
    float nearest_u = INFINITY;
    while (body->position.z < 50 && step_match(&bed)) {
        nearest_u = ns_min(nearest_u, ns_distance_2d(body->position, ns_vec(352, 16, 0)));
    }
    assert_between(nearest_u, 0, 46);
    close_bed(&bed);
}

TEST(a_bot_that_is_stuck_at_a_lift_has_it_named)
{
    const char *beam = ", {'in_mesh': false, 'min': [384, 64, 200], 'max': [512, 192, 210]}";
    const char *const arms[] = {"master", "detour-corridor"};
    for (int i = 0; i < 2 * NS_COUNT_OF(arms); i++) {
        Bed bed;
        play(&bed,
             i < 2 ? write_hall(FROM_BELOW, beam)
                   : write_hall(FROM_BELOW LOW_BUTTON ", 'wait_s': 0", ""),
             arms[i % 2]);
        assert_between(metric(&bed, "timeouts"), 1, 10);
        assert_string_equal(nth_event(&bed, "stuck", 0)->cause, "mover");
        assert_string_equal(nth_event(&bed, "stuck", 0)->blocker, "hoist");
        assert_string_equal(nth_event(&bed, "stall", 0)->blocker, "hoist");
        assert_string_equal(nth_event(&bed, "episode", 0)->cause, "mover");
        assert_between(metric(&bed, "lost_s"), 100, 180);
        close_bed(&bed);
    }
}

TEST(a_stop_that_cannot_be_used_is_warned_of)
{
    NsMap map;
    load_map(&map, write_hall(FROM_BELOW ", 'button': [352, 16, 150]", ""));
    assert_int_equal(map.warnings.count, 1);
    assert_contains(map.warnings.items[0], "\"hoist\" at (448, 128, 8), as its button");
    ns_map_free(&map);
    load_map(&map,
             write_hall("'min': [384, 64, 0], 'max': [512, 192, 8], 'travel': [0, 0, 150]", ""));
    assert_contains(map.warnings.items[0], "at (448, 128, 158), as the mesh has no ground");
    ns_map_free(&map);
}

TEST(a_funnel_follower_takes_no_lift)
{
    Bed bed;
    play(&bed, write_hall(FROM_BELOW, ""), "funnel-portal");
    assert_between(metric(&bed, "no_path"), 1, 200);
    assert_near(bed.play->bots[0].body.position.z, 0, 1);
    close_bed(&bed);
}

TEST(a_released_plug_in_rides_a_lift_of_an_overlay)
{
    const char *database = scratch("plugin.db");
    const Run run =
        navsweep("run", write_hall(NULL, ""), "--overlay",
                 write_json("lift.json", "{'lifts': [{" FROM_BELOW LOW_BUTTON "}]}"), "--plugin",
                 plugin_path("0.2.0/examples/waypoints"), "--arms", "waypoints", "--set",
                 "mode=trips", "--set", "bots=1", "--repeats", "1", "-o", database);
    assert_int_equal(run.status, 0);
    assert_string_equal(
        query(database, "SELECT DISTINCT kind, blocker FROM events WHERE kind != 'arrival'"), "");
    assert_string_equal(
        query(database, "SELECT count(*) > 3 FROM events WHERE kind = 'arrival' AND z > 250"),
        "1\n");
}

TEST(bad_lifts_are_refused)
{
    static const char *const CASES[][2] = {
        {"'min': [0, 0, 0], 'max': [64, 64, 8]", "travel"},
        {"'min': [0, 0, 0], 'max': [64, 64, 8], 'travel': [0, 0, 0]", "at least 1 u"},
        {"'min': [0, 0, 0], 'max': [64, 64, 8], 'travel': [0, 0, 900], 'speed_u_per_s': 1",
         "900 s"},
        {FROM_BELOW ", 'speed_u_per_s': 0", "lifts[0].speed_u_per_s"},
        {FROM_BELOW ", 'wait_s': -1", "lifts[0].wait_s"},
        {FROM_BELOW ", 'button': true", "lifts[0].button"},
        {FROM_BELOW ", 'speed': 100", "unknown key"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        assert_contains(map_error(write_hall(CASES[i][0], "")), CASES[i][1]);
    }
}

/* Two floors with a gap between them, where the first model is. */
static const char *write_gap(const char *entity, NsBox model)
{
    const Q3Map map = {.entities =
                           text_of("{'classname' 'info_player_deathmatch' 'origin' '100 100 24'}"
                                   "{'model' '*1' %s}",
                                   entity),
                       .brushes = {{{{0, 0, -16}, {300, 200, 0}}},
                                   {{{700, 0, -16}, {1000, 200, 0}}},
                                   {model, Q3_SOLID, 1}}};
    return write_q3("gap", &map, NULL);
}

static void assert_gets_across(const char *map)
{
    Bed bed;
    play(&bed, map, "master");
    int far = 0;
    for (int i = 0; i < count_events(&bed, "arrival"); i++) {
        far += nth_event(&bed, "arrival", i)->position.x > 700;
    }
    assert_between(far, 3, 200);
    assert_near(metric(&bed, "trips"), metric(&bed, "arrivals"), 0);
    close_bed(&bed);
}

TEST(a_bake_links_a_bobbing_platform)
{
    assert_gets_across(
        write_gap("'classname' 'func_bobbing' 'spawnflags' '1' 'height' '136' 'speed' '6'",
                  ns_box(ns_vec(436, 36, -16), ns_vec(564, 164, 0))));
}

TEST(a_bake_takes_a_flat_door_that_stays_shut_for_a_floor)
{
    assert_gets_across(write_gap("'classname' 'func_door' 'targetname' 'bridge'",
                                 ns_box(ns_vec(300, 0, -16), ns_vec(700, 200, 0))));
}

/* A wall across a room, with a door that waits for a button and perhaps a way round. */
static const char *write_shut_door(bool has_way_round)
{
    const Q3Map map = {.entities = "{'classname' 'info_player_deathmatch' 'origin' '100 50 24'}"
                                   "{'classname' 'func_door' 'model' '*1' 'targetname' 'gate'}",
                       .brushes = {{{{0, 0, -16}, {600, 800, 0}}},
                                   {{{292, 100, 0}, {308, has_way_round ? 700 : 800, 128}}},
                                   {{{292, 0, 0}, {308, 100, 128}}, Q3_SOLID, 1}}};
    return write_q3("shut", &map, NULL);
}

TEST(master_goes_round_a_shut_door_or_has_it_named)
{
    Bed bed;
    play(&bed, write_shut_door(true), "master");
    assert_between(metric(&bed, "arrivals"), 20, 400);
    assert_near(metric(&bed, "timeouts"), 0, 0);
    close_bed(&bed);
    play(&bed, write_shut_door(false), "master");
    assert_string_equal(nth_event(&bed, "stuck", 0)->cause, "door");
    assert_string_equal(nth_event(&bed, "stuck", 0)->blocker, "func_door *1");
    close_bed(&bed);
}

RUN_TESTS(CASE(lifts_are_ridden_up_and_down), CASE(a_bot_goes_to_the_button),
          CASE(a_bot_that_is_stuck_at_a_lift_has_it_named),
          CASE(a_stop_that_cannot_be_used_is_warned_of), CASE(a_funnel_follower_takes_no_lift),
          CASE(a_released_plug_in_rides_a_lift_of_an_overlay), CASE(bad_lifts_are_refused),
          CASE(a_bake_links_a_bobbing_platform),
          CASE(a_bake_takes_a_flat_door_that_stays_shut_for_a_floor),
          CASE(master_goes_round_a_shut_door_or_has_it_named))
